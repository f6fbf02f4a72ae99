// Command up is `cubicle up` for a checkout: go run ./cmd/up --yes.
//
// It compiles the program once, without cgo as guests need it, and builds the first image meanwhile. To begin soon, it
// imports only what that takes. It then hands its arguments to the program's own up, which joins the image's build.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"

	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/backend/local"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/doctor"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

func main() {
	args := os.Args[1:]
	if code, handled := local.Reexec(args); handled {
		os.Exit(code)
	}
	err := run(args)
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(max(failed.ExitCode(), 1))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "up:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var work sync.WaitGroup
	defer work.Wait()
	defer stop()
	scratch, err := os.MkdirTemp("", "cubicle-up-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, "cubicle")
	if runtime.GOOS == "windows" {
		program += ".exe"
	}

	fmt.Fprintln(os.Stderr, "Compiling Cubicle. The first time, that takes a minute or two.")
	// What only a debugger reads is left out. The standard library is compiled already, and would be again with other flags.
	compile := command(ctx, "go", "build", "-buildvcs=false", "-gcflags=all=-dwarf=false", "-gcflags=std=", "-ldflags=-w",
		"-o", program, "github.com/cubicle-computer/cubicle/cmd/cubicle")
	// The compiler is a fifth quicker if it collects its garbage less often.
	compile.Env = append(os.Environ(), "CGO_ENABLED=0", "GOGC=300")
	if err := startYielding(compile); err != nil {
		return err
	}
	// If the image cannot be built now, the program tries again, and says why.
	cfg, yes := settings(args)
	if cfg != nil {
		agent := filepath.Join(cfg.Home, "agents", "up", "cubicle")
		if prepareHost(ctx, doctor.Env{Config: cfg, Agent: agent}, yes) {
			fmt.Fprintf(os.Stderr, "Getting the %s image ready meanwhile.\n", cfg.Template)
			work.Go(func() { buildImage(ctx, cfg, agent) })
		}
	}
	if err := compile.Wait(); err != nil {
		return err
	}

	up := command(ctx, program, append([]string{"up"}, args...)...)
	up.Stdin = os.Stdin
	return up.Run()
}

func command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	return cmd
}

// settings returns nil unless it understands every argument and setting, and the backend is local.
func settings(args []string) (_ *config.Config, yes bool) {
	flags := flag.NewFlagSet("up", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&yes, "yes", false, "")
	flags.BoolVar(&yes, "y", false, "")
	template := flags.String("template", "", "")
	if flags.Parse(args) != nil || flags.NArg() > 0 || !local.Driver.Default {
		return nil, false
	}
	cfg, err := driver.Set{local.Driver}.Load(map[string]string{"template": *template}, os.Getenv)
	if err != nil || cfg.DryRun || cfg.Backend != local.Driver.Name {
		return nil, false
	}
	return cfg, yes
}

// prepareHost reports whether an image can be built, after applying the doctor's cures if that is allowed.
// It copies this binary among the home's agents, since only those may make user namespaces where AppArmor restricts them.
func prepareHost(ctx context.Context, env doctor.Env, cure bool) bool {
	path, err := os.Executable()
	if err != nil {
		return false
	}
	self, err := os.Open(path)
	if err != nil {
		return false
	}
	defer self.Close()
	if os.MkdirAll(env.Config.Home, 0o700) != nil || atomicfile.WriteProgram(env.Agent, self) != nil {
		return false
	}

	// One cure can uncover another fault.
	for tried := map[string]bool{}; ; {
		var next *doctor.Finding
		blocked := false
		for _, f := range local.Driver.Check(ctx, env) {
			blocked = blocked || f.Blocking
			if next == nil && f.Fix != nil && !tried[f.Name] {
				next = &f
			}
		}
		if next == nil || !cure {
			return !blocked && next == nil
		}
		tried[next.Name] = true
		fmt.Fprintf(os.Stderr, "%s: %s\n", next.Name, next.Detail)
		_ = next.Fix(ctx, os.Stderr) // The next check shows whether it helped.
	}
}

func buildImage(ctx context.Context, cfg *config.Config, agent string) {
	b, err := local.Driver.Open(cfg, agent)
	if err != nil {
		return
	}
	defer b.Close()
	_, _ = b.Prepare(ctx, cfg.Template, false, nil)
}
