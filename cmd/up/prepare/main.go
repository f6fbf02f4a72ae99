// Command prepare gets the host and the first image ready while up compiles the program. It takes up's arguments,
// and prints a line once it has finished changing the host. It shows the build's progress until its input ends, when the program takes that over.
// It reports no failure: the program tries again, and says why.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"sync/atomic"
	"syscall"

	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/backend/local"
	"github.com/cubicle-computer/cubicle/internal/cli/meter"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/doctor"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

func main() {
	args := os.Args[1:]
	if code, handled := local.Reexec(args); handled {
		os.Exit(code)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	cfg, yes := settings(args)
	if cfg == nil {
		return
	}
	agent := filepath.Join(cfg.Home, "agents", "up", "cubicle")
	if !prepareHost(ctx, doctor.Env{Config: cfg, Agent: agent}, yes) {
		return
	}
	fmt.Fprintf(os.Stderr, "Getting the %s image ready meanwhile.\n", cfg.Template)
	fmt.Println("the host is ready")
	buildImage(ctx, cfg, agent)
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
	var takenOver atomic.Bool
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		takenOver.Store(true)
	}()
	// It writes whole lines to a terminal too, since the compiler's come between them.
	lines := meter.New(struct{ io.Writer }{os.Stderr})
	_, err = b.Prepare(ctx, cfg.Template, false, func(stage string, done float64) {
		if !takenOver.Load() {
			lines.Show(stage, done)
		}
	})
	if err == nil && !takenOver.Load() {
		fmt.Fprintln(os.Stderr, "The image is ready. Cubicle is still being compiled.")
	}
}
