package docker

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// commitLimit bounds the changes that are made into an image. The engine writes out the holes
// of sparse files, so a file that takes no room could otherwise fill its disk.
const commitLimit = 32 << 30

// commit makes an image of a machine's files, holding the machine still meanwhile, and syncs it.
// owner is the machine or snapshot that the image is for. It returns the size of the new layer.
func (b *Backend) commit(ctx context.Context, s session, id, owner string, m machine, name string) (int64, error) {
	changed, err := b.changedBytes(ctx, s, id, m)
	if err != nil {
		return 0, err
	}
	if changed > commitLimit {
		return 0, action.Errorf(action.LimitExceeded,
			"the computer's changed files come to %d GiB, with the holes of sparse files, and this engine is asked to copy at most %d",
			changed>>30, commitLimit>>30).Then("delete the largest, or keep them in a volume")
	}
	err = s.Do(context.WithoutCancel(ctx), "POST /commit?pause=true&container="+m.Container+"&"+repoAndTag(name), object{}, nil)
	if err != nil && strings.Contains(err.Error(), "max depth") {
		return 0, action.Errorf(action.LimitExceeded, "the computer descends from more snapshots than the engine has layers for").
			Then("copy its files to a new computer with `cubicle cp`")
	}
	if err != nil {
		return 0, err
	}
	return changed, b.tool(ctx, s, owner, nil, []string{"sync"}, func(io.Reader) error { return nil })
}

// errTooLarge ends a walk early.
var errTooLarge = errors.New("too large to commit")

// changedBytes measures a machine's changes with the holes of sparse files, at least until they pass [commitLimit].
func (b *Backend) changedBytes(ctx context.Context, s session, id string, m machine) (int64, error) {
	var sizes struct{ SizeRw, SizeRootFs int64 }
	err := s.Do(ctx, "GET /containers/"+m.Container+"/json?size=1", nil, &sizes)
	if err != nil {
		return 0, err
	}
	can, err := s.info(ctx)
	if err != nil || !can.containerdStore() {
		return sizes.SizeRw, err
	}

	// This store counts blocks. So add up the lengths of all files, less the image's share.
	changed := sizes.SizeRw - sizes.SizeRootFs
	err = b.Walk(ctx, backend.Disk{Machine: id}, func(f backend.File) error {
		changed += f.Size
		if changed > commitLimit {
			changed = max(changed, f.Size) // Some of the image's files may be yet to come.
			return errTooLarge
		}
		return nil
	})
	if err != nil && !errors.Is(err, errTooLarge) {
		return 0, err
	}
	return max(changed, sizes.SizeRw), nil
}
