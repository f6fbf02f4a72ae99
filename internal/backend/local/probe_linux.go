package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/doctor"
	"github.com/cubicle-computer/cubicle/internal/image"
)

type probeRequest struct {
	IDs IDs
	// Dir is an empty folder to try an overlay in. Without it, only namespaces are tried.
	Dir string
}

func check(ctx context.Context, env doctor.Env) []doctor.Finding {
	cfg := env.Config
	recipe, _ := image.FindRecipe(cfg.Home, cfg.Template, cfg.Packages) // The launch says what is wrong with it.
	needs := BuildNeeds()
	needs.Programs = []doctor.Program{{Name: "runc", Package: "runc"}}
	needs.Builds = recipe.OCI == nil
	needs.Controllers = Limitable
	needs.TryOverlay = func(ctx context.Context, agent string) error {
		b := &Backend{opts: Options{Home: cfg.Home, Agent: agent}}
		return b.probeDisk(ctx)
	}
	return needs.Check(ctx, env)
}

// BuildNeeds is what the host must have for [AsRoot] to build images.
func BuildNeeds() doctor.Linux {
	_, noIDs := HostIDs()
	try := func(ctx context.Context, agent string) error {
		b := &Backend{opts: Options{Agent: agent}}
		return b.runProbe(ctx, "")
	}
	return doctor.Linux{Builds: true, IDCount: IDCount, NoIDs: noIDs, TryNamespaces: try}
}

// probeDisk mounts a small disk under the home as a start would, and reports what went wrong.
func (b *Backend) probeDisk(ctx context.Context) error {
	if err := os.MkdirAll(b.path(), 0o700); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(b.path(), "probe")
	if err != nil {
		return err
	}
	defer os.Remove(dir)
	return b.runProbe(ctx, dir)
}

func (b *Backend) runProbe(ctx context.Context, dir string) error {
	ids, err := HostIDs()
	if err != nil {
		return err
	}
	return b.runPrivileged(ctx, "trying it", "probe", encode(probeRequest{IDs: ids, Dir: dir}))
}

func probe(r probeRequest) error {
	if r.Dir != "" {
		return probeOverlay(r)
	}
	if err := openStage(); err != nil {
		return err
	}
	uid, gid := r.IDs.inner()
	cmd := exec.Command("/bin/sh", "-c", ":")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: uid, Size: IDCount}},
		GidMappings: []syscall.SysProcIDMap{{HostID: gid, Size: IDCount}},
	}
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("cannot make a user namespace: %w", err)
	}
	return nil
}

// probeOverlay replaces a folder of the lower layer, which takes both a whiteout and an extended attribute.
func probeOverlay(r probeRequest) error {
	if err := os.Chdir(r.Dir); err != nil {
		return err
	}
	defer func() {
		_ = unix.Unmount(stage+"/root", 0)
		for _, name := range []string{"base", "upper", "upper.new", "work"} {
			_ = os.RemoveAll(name)
		}
	}()
	if err := os.MkdirAll("base/folder/old", 0o755); err != nil {
		return err
	}
	base, err := os.Open("base")
	if err != nil {
		return err
	}
	defer base.Close()
	if err := openStage(); err != nil {
		return err
	}
	if err := mountRoot(base, r.IDs); err != nil {
		return err
	}
	folder := filepath.Join(stage, "root", "folder")
	if err := errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o755)); err != nil {
		return err
	}
	if backend.Exists(filepath.Join(folder, "old")) {
		return errors.New("deleted files come back")
	}
	return nil
}
