package cli

import (
	"context"
	"debug/elf"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/cubicle-computer/cubicle/internal/daemon"
)

// install puts a binary at the path that client entries use, and reports whether
// that is the build that is running. Guests run the same file, so one that needs
// the host's C library is built again without it, if its source is at hand.
func (a *app) install(ctx context.Context) (path string, isSelf bool, _ error) {
	self, err := daemon.InstallAgent(a.cfg.Home)
	if err != nil {
		return "", false, err
	}
	path = a.installedPath()
	if installed, err := daemon.Identify(path); err == nil && installed.Build == self.Build {
		return path, true, nil
	}
	if source := sourceFolder(); source != "" && needsLibc(self.Path) {
		a.sayf("Building a static binary from %s", source)
		err := a.buildStatic(ctx, source, path)
		if err == nil || ctx.Err() != nil {
			return path, false, err
		}
		a.sayf("That failed (%v), so this binary is installed as it is.", err)
	}
	return path, true, daemon.CopyBinary(self.Path, path)
}

func (a *app) installedPath() string { return filepath.Join(a.cfg.Home, "bin", daemon.BinaryName()) }

func needsLibc(path string) bool {
	f, err := elf.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	return slices.ContainsFunc(f.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP })
}

// sourceFolder returns the checkout that this binary was compiled from, if it is
// still there. The working folder is not tried: it may be anyone's.
func sourceFolder() string {
	_, file, _, _ := runtime.Caller(0)
	root := filepath.Join(filepath.Dir(file), "..", "..")
	if _, err := os.Stat(filepath.Join(root, "go.mod")); err != nil || !filepath.IsAbs(root) {
		return ""
	}
	return root
}

// compiler returns nil if the source is not at hand.
func (a *app) compiler() func(ctx context.Context, system, arch, path string) error {
	source := sourceFolder()
	if source == "" {
		return nil
	}
	return func(ctx context.Context, system, arch, path string) error {
		return a.buildStatic(ctx, source, path, "GOOS="+system, "GOARCH="+arch)
	}
}

func (a *app) buildStatic(ctx context.Context, source, path string, env ...string) error {
	scratch, err := os.MkdirTemp(a.cfg.Home, "build-")
	if err != nil {
		return err
	}
	built := filepath.Join(scratch, "cubicle")
	cmd := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-o", built, "./cmd/cubicle")
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = source, slices.Concat(os.Environ(), env, []string{"CGO_ENABLED=0"}), a.err, a.err
	if err = cmd.Run(); err == nil {
		err = daemon.CopyBinary(built, path)
	}
	return errors.Join(err, os.RemoveAll(scratch))
}

// handOver runs the same command line with another binary.
func (a *app) handOver(ctx context.Context, path string) error {
	cmd := exec.CommandContext(ctx, path, a.args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = a.in, a.out, a.err
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	err := cmd.Run()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit(max(failed.ExitCode(), exitFailed))
	}
	return err
}
