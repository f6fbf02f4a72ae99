package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/cubicle-computer/cubicle/action"
)

func (a *app) shellCommand() *cobra.Command {
	request := &action.AttachRequest{}
	cmd := a.computerCommand("shell [NAME] [-- PROGRAM [ARGUMENT...]]", "Open a terminal in a computer")
	a.attachFlags(cmd, request)
	cmd.Flags().SetInterspersed(true)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			args, request.Argv = args[:dash], args[dash:]
		}
		if request.Computer != "" {
			return cobra.NoArgs(cmd, args)
		}
		request.Computer = strings.Join(args, "")
		return cobra.MaximumNArgs(1)(cmd, args)
	}
	cmd.RunE = a.runs(func(ctx context.Context, _ []string) error {
		if a.json || !isTerminal(a.in) || !isTerminal(a.out) {
			return a.attach(ctx, request)
		}
		// Starting may take minutes, and Ctrl-C works only until the terminal is raw.
		_, err := a.call(ctx, &action.ProcessRequest{Action: "list", On: request.On})
		if err != nil {
			return err
		}
		reply, err := a.onTerminal(ctx, request)
		if err != nil {
			return err
		}
		return a.finishAttach(reply)
	})
	return cmd
}

func (a *app) onTerminal(ctx context.Context, request *action.AttachRequest) (*action.Reply, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	resized := make(chan os.Signal, 1)
	notifyResize(resized)
	defer signal.Stop(resized)
	sizes := make(chan action.TerminalSize)
	go func() {
		for {
			select {
			case <-resized:
			case <-ctx.Done():
				return
			}
			select {
			case sizes <- terminalSize(a.out):
			case <-ctx.Done():
			}
		}
	}()
	request.Terminal = new(terminalSize(a.out))
	// The guest knows the common terminals only, and nearly all others act as this one.
	request.Env = append(action.Env{"TERM=xterm-256color"}, request.Env...)

	before, err := term.MakeRaw(int(a.in.Fd()))
	if err != nil {
		return nil, err
	}
	defer func() { _ = term.Restore(int(a.in.Fd()), before) }()
	return a.stream(ctx, request, &action.Streams{In: a.in, Out: a.out, Err: a.err, Resize: sizes})
}

func terminalSize(terminal io.Writer) action.TerminalSize {
	cols, rows, err := term.GetSize(int(terminal.(*os.File).Fd()))
	if err != nil || cols == 0 || rows == 0 {
		cols, rows = 80, 24
	}
	return action.TerminalSize{Rows: uint16(rows), Cols: uint16(cols)}
}
