package virtualcomputer

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

const (
	maxStdin     = 2 << 20
	exitTimedOut = 124
)

type execute struct {
	Command   string   `json:"command,omitempty" doc:"A line for the shell. Give this or args"`
	Args      []string `json:"args,omitempty" doc:"A program and its arguments, with no shell"`
	Stdin     string   `json:"stdin,omitempty"`
	Directory string   `json:"working_directory,omitempty" doc:"An absolute path"`
	Timeout   *int     `json:"timeout,omitempty" doc:"Seconds"`
}

func (o *execute) check(c *call) error {
	c.add(object{"computer_id": c.opts.ID, "desktop_environment": !c.virtual.Load()}) // A failure has these too.
	switch {
	case (o.Command == "") == (len(o.Args) == 0):
		return action.Errorf(action.Invalid, "exactly one of command and args is needed").Then("give one of them")
	case o.Directory != "" && !path.IsAbs(o.Directory):
		return action.Errorf(action.Invalid, "working_directory %s is not absolute", action.Quote(o.Directory)).Then("start it with /")
	case len(o.Stdin) > maxStdin:
		return action.Errorf(action.LimitExceeded, "stdin has %d bytes, over the limit of %d", len(o.Stdin), maxStdin).Then("send it in parts")
	}
	return alias.InRange("timeout", o.Timeout, 1, 365*24*3600)
}

func (o *execute) run(ctx context.Context, c *call) error {
	seconds := *cmp.Or(o.Timeout, &c.opts.Timeout)
	request := &action.ExecRequest{Command: o.Command, Argv: o.Args, Stdin: o.Stdin, Cwd: o.Directory, Timeout: action.Seconds(seconds)}
	if o.Command != "" && c.opts.Shell != bash {
		request.Command, request.Argv = "", []string{c.opts.Shell, "-c", o.Command}
	}
	c.caller.Budget.TextBytes = c.opts.OutputLimit
	began := time.Now()
	output, err := alias.Ask[*action.Output](ctx, c.caller, request)
	if err != nil {
		return err
	}
	if output.TimedOut {
		output.ExitCode = exitTimedOut
		output.Stderr = strings.TrimPrefix(fmt.Sprintf("%s\n[timed out after %d s, and was killed with its children]", output.Stderr, seconds), "\n")
	}
	c.addState()
	c.add(object{"stdout": output.Stdout, "stderr": output.Stderr, "exit_code": output.ExitCode, "exec_duration_ms": time.Since(began).Milliseconds()})
	return nil
}
