package image

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/filelock"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

//go:embed build.sh
var buildScript string

//go:embed build-on-base.sh
var buildOnBaseScript string

//go:embed pack.sh
var packScript string

// Builder builds images into a cache.
type Builder struct {
	Cache Cache
	// Base is a reference to Debian's base image, to build on. Empty means that mmdebstrap builds from nothing.
	Base string
	// Mirror is a Debian mirror's URL. Empty means mmdebstrap's default.
	Mirror string
	// AsRoot makes a command that runs as root, if only of a user namespace.
	// All its descendants must end with it, and with this process.
	AsRoot func(ctx context.Context, argv ...string) *exec.Cmd
	// Built, if it is set, gets the folder that a new image was packed from, and may move files out of it before it is deleted.
	Built func(id ID, root string)
}

// scratch is private, for the root in it holds setuid programs.
func scratch(work string) string { return filepath.Join(work, "tmp") }

func rootIn(work string) string { return filepath.Join(scratch(work), "root") }

func logIn(work string) string { return filepath.Join(work, "build.log") }

// dropScratch deletes files that may belong to other users. That is slow, so a cancelled build leaves them to the next, or to [Builder.DropInterrupted].
func (b Builder) dropScratch(ctx context.Context, work string) {
	if backend.Exists(scratch(work)) {
		_ = b.AsRoot(ctx, "rm", "-rf", "--", scratch(work)).Run()
	}
}

// Build makes a new image of r, unless the cache has or meanwhile gets one that
// is newer than after. While another process builds r, it waits and reports that
// build's progress.
func (b Builder) Build(ctx context.Context, r Recipe, after ID, progress func(stage string, done float64)) (ID, error) {
	key := r.Key()
	work := b.Cache.path("builds", key)
	log := follower{report: progress}
	unlock, err := b.lock(ctx, work, &log)
	if err != nil {
		return "", cmp.Or[error](context.Cause(ctx), action.Errorf(action.NotReady, "cannot build the %s image in the cache: %v", r.Template, err).
			Then("set CUBICLE_CACHE to a folder that you can write"))
	}
	defer unlock()

	previous := b.Cache.Newest(key)
	if previous > after {
		return previous, nil
	}
	b.dropScratch(ctx, work)
	defer b.dropScratch(ctx, work)
	if err := b.bootstrap(ctx, r, work, &log); err != nil {
		return "", err
	}
	id := NewID(key)
	if err := os.Rename(filepath.Join(work, "image"), b.Cache.path("images", string(id))); err != nil {
		return "", err
	}
	if b.Built != nil && r.OCI == nil {
		b.Built(id, rootIn(work))
	}
	if previous != "" {
		b.Cache.forget(previous)
	}
	return id, nil
}

// lock waits for another process's build in a folder, and follows its log meanwhile.
func (b Builder) lock(ctx context.Context, work string, log *follower) (unlock func(), _ error) {
	for _, dir := range []string{work, b.Cache.path("images"), b.Cache.path("debs")} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return nil, err
		}
	}
	err := poll.Until(ctx, pollEvery, func() (_ bool, err error) {
		unlock, err = filelock.TryLock(filepath.Join(work, "lock"))
		if !errors.Is(err, filelock.ErrLocked) {
			return true, err
		}
		log.poll(work)
		return false, nil
	})
	return unlock, err
}

// DropInterrupted deletes what interrupted builds have left, but for their logs. It passes over builds that are under way, or another user's.
func (b Builder) DropInterrupted(ctx context.Context) {
	builds, _ := os.ReadDir(b.Cache.path("builds"))
	for _, build := range builds {
		work := b.Cache.path("builds", build.Name())
		left := slices.DeleteFunc([]string{scratch(work), work + "/image", work + "/base.tar"}, func(path string) bool { return !backend.Exists(path) })
		if len(left) == 0 {
			continue
		}
		unlock, err := filelock.TryLock(filepath.Join(work, "lock"))
		if err != nil {
			continue
		}
		_ = b.AsRoot(ctx, append([]string{"rm", "-rf", "--"}, left...)...).Run()
		unlock()
	}
}

func (b Builder) bootstrap(ctx context.Context, r Recipe, work string, log *follower) error {
	if r.OCI != nil {
		if err := os.MkdirAll(filepath.Join(work, "image"), 0o755); err != nil {
			return err
		}
		return r.OCI.WriteRoot(ctx, filepath.Join(work, "image", "rootfs.tar"), log.report)
	}
	if err := r.write(work); err != nil {
		return err
	}
	if b.Base != "" {
		return b.buildOnBase(ctx, r, work, log)
	}
	keyring := b.Cache.Keyring()
	if keyring == "" {
		return action.Errorf(action.NotReady, "this host lacks the keys that sign Debian %s", Suite).Then("run `cubicle up`")
	}
	return b.run(ctx, r, work, log, buildScript, "--keyring="+keyring, "--include="+strings.Join(r.Packages, ","))
}

func (b Builder) buildOnBase(ctx context.Context, r Recipe, work string, log *follower) error {
	log.report("fetching the base image", 0)
	archive, err := os.Create(filepath.Join(work, "base.tar"))
	if err != nil {
		return err
	}
	defer os.Remove(archive.Name())
	base := OCI{Reference: b.Base}
	_, err = base.flatten(ctx, archive)
	err = errors.Join(err, archive.Close())
	if err != nil {
		unusable := action.Errorf(action.Failed, "this host has no mmdebstrap, and the base image %s cannot be used: %.500s", b.Base, err.Error()).
			Then("set docker_base to a Debian %s image in a registry that you can reach, or install mmdebstrap", Suite)
		return cmp.Or[error](ctx.Err(), unusable)
	}
	return b.run(ctx, r, work, log, buildOnBaseScript)
}

// run follows a build's script to its end.
func (b Builder) run(ctx context.Context, r Recipe, work string, log *follower, script string, args ...string) error {
	out, err := os.Create(logIn(work))
	if err != nil {
		return err
	}
	defer out.Close()
	cmd := b.AsRoot(ctx, append([]string{"sh", "-c", script + packScript, "build.sh"}, args...)...)
	cmd.Env = append(cmd.Environ(), "LC_ALL=C.UTF-8", "WORK="+work, "ROOT="+rootIn(work), "DEBS="+b.Cache.path("debs"), "SUITE="+Suite, "MIRROR="+b.Mirror)
	cmd.Stdout, cmd.Stderr = out, out
	ended := make(chan error, 1)
	go func() { ended <- cmd.Run() }()
	for {
		log.poll(work)
		select {
		case <-time.After(pollEvery):
		case err := <-ended:
			if err == nil || ctx.Err() != nil {
				return ctx.Err()
			}
			text, _ := os.ReadFile(logIn(work))
			return action.Errorf(action.Failed, "building the %s image failed (%v): %s", r.Template, err, cause(string(text))).
				Then("read %s, then run `cubicle image build %s`", logIn(work), r.Template)
		}
	}
}

// write lays the recipe out as the scripts expect it.
func (r Recipe) write(work string) error {
	if err := os.RemoveAll(filepath.Join(work, "image")); err != nil {
		return err
	}
	for name, data := range r.DockerContext() {
		path := filepath.Join(work, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
	}
	return errors.Join(os.Mkdir(scratch(work), 0o700), os.Mkdir(filepath.Join(work, "image"), 0o755))
}

const pollEvery = 250 * time.Millisecond

// poll reads on in a build's log, whichever process writes it.
func (f *follower) poll(work string) {
	file, err := os.Open(logIn(work))
	if err != nil {
		return
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.Size() < int64(f.offset) || f.offset == 0 {
		f.offset, f.meter = 0, meter{stage: "starting the build"}
	}
	if _, err := file.Seek(int64(f.offset), io.SeekStart); err == nil {
		rest, _ := io.ReadAll(file)
		f.follow(string(rest))
	}
}
