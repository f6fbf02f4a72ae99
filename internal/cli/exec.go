package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
)

func (a *app) execCommand() *cobra.Command {
	request := &action.AttachRequest{}
	cmd := &cobra.Command{
		Use:   "exec [-c NAME] -- PROGRAM [ARGUMENT...]",
		Short: "Run a program in a computer, passing on its input, output and exit code",
		Example: `  cubicle exec -- uname -a
  cubicle exec -c work -- bash -c 'ls | wc -l'`,
		Args: cobra.MinimumNArgs(1), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: a.runs(func(ctx context.Context, args []string) error {
			request.Argv = args
			return a.attach(ctx, request)
		}),
	}
	a.attachFlags(cmd, request)
	cmd.Flags().Var(timeout{seconds{&request.Timeout}}, "timeout", "kill it, with its children, after this long, such as 90s or 5m")
	return cmd
}

// timeout also takes a bare number of seconds, as timeout(1) does.
type timeout struct{ seconds }

func (t timeout) Set(text string) error {
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		*t.p = action.Seconds(n)
		return nil
	}
	return t.seconds.Set(text)
}

func (a *app) attachFlags(cmd *cobra.Command, request *action.AttachRequest) {
	// What follows the program's name is the program's.
	cmd.Flags().SetInterspersed(false)
	a.computerFlag(cmd, &request.Computer)
	cmd.Flags().StringVar(&request.Cwd, "cwd", "", "the folder to run in (default: the workspace)")
	cmd.Flags().StringArrayVarP((*[]string)(&request.Env), "env", "e", nil, "NAME=value; may be repeated")
}

// attach runs a program on this process's streams. With --json its output is gathered instead.
func (a *app) attach(ctx context.Context, request *action.AttachRequest) error {
	streams := &action.Streams{In: a.in, Out: a.out, Err: a.err}
	stdout, stderr := &capped{room: a.cfg.Limits.OutputBytes}, &capped{room: a.cfg.Limits.OutputBytes}
	if a.json {
		streams.Out, streams.Err = stdout, stderr
	}
	reply, err := a.stream(ctx, request, streams)
	if err != nil {
		return err
	}
	if output, ok := reply.Result.(*action.Output); ok && a.json {
		output.Stdout, output.Stderr = string(stdout.kept), string(stderr.kept)
		if lost := stdout.lost + stderr.lost; lost > 0 {
			reply.Notef("The last %d bytes of output were left out (output_bytes). Without --json all of it is passed on.", lost)
		}
	}
	return a.finishAttach(reply)
}

// finishAttach turns a program's end into this process's.
func (a *app) finishAttach(reply *action.Reply) error {
	if a.json {
		if err := writeJSON(a.out, reply); err != nil {
			return err
		}
	}
	output, ran := reply.Result.(*action.Output)
	if ran && !a.json {
		for _, note := range reply.Notes {
			a.sayf("cubicle: %s", note)
		}
	}
	switch {
	case !ran:
		a.sayf("%s", reply.Text())
		return exit(exitNotRun)
	case output.TimedOut:
		a.sayf("cubicle: the command %s", output.Status())
		return exit(exitTimedOut)
	case output.ExitCode < 0 || output.ExitCode > 255:
		return exit(exitFailed) // Only the low byte would be passed on, and it may be zero.
	}
	return exit(output.ExitCode)
}

// capped keeps the start of what is written to it.
type capped struct {
	kept       []byte
	room, lost int
}

func (c *capped) Write(p []byte) (int, error) {
	n := min(len(p), c.room-len(c.kept))
	c.kept, c.lost = append(c.kept, p[:n]...), c.lost+len(p)-n
	return len(p), nil
}
