package fleet

import (
	"context"
	"io"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet/export"
)

func (f *Fleet) exportSnapshot(ctx context.Context, call *action.Call, r *action.ExportRequest) (*action.Reply, error) {
	s, b, release, err := f.borrow(ctx, r.Name)
	if err != nil {
		return nil, err
	}
	defer release()
	manifest := export.Manifest{Computer: s.Source.Spec.Name, Template: s.Template, Created: s.Created}
	missing, err := export.Write(call.Streams.Out, manifest, func(path string, w io.Writer) error {
		return b.Pack(ctx, backend.Disk{Snapshot: s.ID}, path, w)
	})
	if err != nil {
		return nil, err
	}
	reply := snapshotReply(s, "Exported the home and the workspace of snapshot %s. Packages and other files are not in it.", s.Name)
	reply.Result.(*action.SnapshotResult).MemoryKept = false
	for _, path := range missing {
		reply.Notef("The snapshot has no %s.", path)
	}
	reply.Notes = append(reply.Notes, export.Warning)
	return reply, nil
}
