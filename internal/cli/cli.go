// Package cli is the command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/cli/meter"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/daemon"
)

// Exit codes. exec and shell pass on their command's, so their own failures need one that commands leave alone.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitDryRun      = 3
	exitWaits       = 4 // A run has stopped to wait for someone.
	exitTimedOut    = 124
	exitNotRun      = 125
	exitInterrupted = 130
)

// exit ends a command that has said all it has to say.
type exit int

func (e exit) Error() string { return fmt.Sprint("exit code ", int(e)) }

// app is what the commands share.
type app struct {
	// isEntry says that an MCP client has started this process, with the settings of its entry.
	isEntry  bool
	drivers  driver.Set
	args     []string
	in       *os.File
	out, err io.Writer

	json, dryRun bool
	// flags holds the flags that are settings, by key.
	flags  map[string]*string
	cfg    *config.Config
	client *daemon.Client
	// failureCode is the exit code of an error. It is exitUsage until a command has begun.
	failureCode int
}

// Main runs a command line, and returns its exit code.
func Main(args []string, drivers driver.Set) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	a := &app{drivers: drivers, in: os.Stdin, out: os.Stdout, err: os.Stderr}
	return a.run(ctx, args)
}

func (a *app) run(ctx context.Context, args []string) int {
	a.args, a.failureCode = args, exitUsage
	root := a.root()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if a.client != nil {
		a.client.Close()
	}
	if code, ok := errors.AsType[exit](err); ok || err == nil {
		return int(code)
	}
	if a.failureCode == exitUsage {
		next := fmt.Sprintf("see `%s --help`", cmd.CommandPath())
		if cmd.Use != cmd.Name() {
			next = fmt.Sprintf("use `%s`, or %s", cmd.UseLine(), next)
		}
		err = action.Errorf(action.Invalid, "%v", err).Then("%s", next)
	}
	a.printError(err)
	if ctx.Err() != nil {
		return exitInterrupted
	}
	return a.failureCode
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:           "cubicle",
		Short:         "A computer of its own for an AI agent",
		Long:          "Cubicle gives an AI agent an isolated desktop, over MCP. Start with `cubicle up`.",
		Version:       daemon.Release,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.out)
	root.SetErr(a.err)
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print the result, or the error, as JSON")
	flags.BoolVar(&a.dryRun, "dry-run", false, "check and record changes, but do not carry them out")
	a.flags = map[string]*string{
		"home":    flags.String("home", "", "folder for computers and their records (default ~/.cubicle)"),
		"cache":   flags.String("cache", "", "folder for built images (default: the user's cache)"),
		"backend": flags.String("backend", "", "what runs new computers (default: "+a.drivers.Default().Name+")"),
	}
	a.addDriverFlags(flags)
	a.addCommands(root)
	return root
}

// runner is what cobra runs for a command.
type runner = func(*cobra.Command, []string) error

// runs wraps a command's work, so that it has the settings and a client. The command's words go into fields, in order.
func (a *app) runs(work func(ctx context.Context, args []string) error, fields ...*string) runner {
	return func(cmd *cobra.Command, args []string) error {
		a.failureCode = exitFailed
		if cmd.Name() == "exec" || cmd.Name() == "shell" {
			a.failureCode = exitNotRun
		}
		if err := a.load(); err != nil {
			// A slip in the settings must not keep anyone from stopping what runs.
			stops := cmd.Name() == "stop-all" || cmd.Name() == "down" || cmd.CommandPath() == "cubicle approve revoke"
			if !stops || a.client == nil || a.client.Status(cmd.Context()) == nil {
				return err
			}
			a.sayf("cubicle: %v", err)
		}
		// A daemon that this command happens to start must not put every new computer on the operator's desktop. Only up asks for that.
		if *a.flags["backend"] != "" && a.cfg.Traits.Real {
			a.cfg.Safety.Carried = append(a.cfg.Safety.Carried, "backend")
		}
		for i := range min(len(args), len(fields)) {
			*fields[i] = args[i]
		}
		return work(cmd.Context(), args)
	}
}

func (a *app) load() (err error) {
	flags := map[string]string{}
	for key, value := range a.flags {
		flags[key] = *value
	}
	if a.dryRun {
		flags["dry_run"] = "true"
	}
	a.cfg, err = a.drivers.Load(flags, os.Getenv)
	if a.cfg == nil {
		return err
	}
	if a.isEntry && restoreEnvironment(a.cfg.Home) {
		return a.load() // The cache may be elsewhere.
	}
	warn := func(text string) { a.sayf("cubicle: %s", text) }
	if a.isEntry {
		if warning := a.cfg.BoundNetwork(); warning != "" {
			warn(warning)
		}
	}
	a.client = daemon.NewClient(a.cfg, warn)
	return err
}

var operator = action.Actor{Name: "cli", Operator: true}

// stream makes a call as the operator, and shows its progress.
func (a *app) stream(ctx context.Context, request action.Request, streams *action.Streams) (*action.Reply, error) {
	bar := meter.New(a.err)
	defer bar.Clear()
	if streams != nil {
		streams.Out, streams.Err = bar.Before(streams.Out), bar.Before(streams.Err)
	}
	actor := operator
	actor.Backend = a.cfg.Overrides["backend"]
	show := func(p action.Progress) { bar.Show(inert(p.Stage), p.Done) }
	return a.client.Do(ctx, &action.Call{Verb: action.VerbOf(request), Request: request, Actor: actor, Progress: show, Streams: streams})
}

// call is [app.stream] for a verb without streams.
func (a *app) call(ctx context.Context, request action.Request) (*action.Reply, error) {
	return a.stream(ctx, request, nil)
}

// callFor makes a call whose result the command goes on with. A dry run has no result, so it is printed and ends the command.
func callFor[R action.Result](ctx context.Context, a *app, request action.Request) (_ *action.Reply, result R, _ error) {
	reply, err := a.call(ctx, request)
	if err != nil || reply.DryRun {
		return nil, result, a.printOutcome(reply, err)
	}
	return reply, reply.Result.(R), nil
}

// callAndPrint makes a call, and prints its reply.
func (a *app) callAndPrint(ctx context.Context, request action.Request) error {
	return a.printOutcome(a.call(ctx, request))
}

// sends is all that most commands do: it puts their words into fields of a request, in order, and calls and prints.
func (a *app) sends(request action.Request, fields ...*string) runner {
	return a.runs(func(ctx context.Context, _ []string) error { return a.callAndPrint(ctx, request) }, fields...)
}

// shows is [app.sends] for a command that prints the result in its own way.
func shows[R action.Result](a *app, request action.Request, show func(*action.Reply, R) error, fields ...*string) runner {
	return a.runs(func(ctx context.Context, _ []string) error {
		reply, result, err := callFor[R](ctx, a, request)
		if err != nil {
			return err
		}
		return show(reply, result)
	}, fields...)
}
