//go:build linux || windows

package process

import (
	"context"
	"io"

	"github.com/cubicle-computer/cubicle/action"
)

// Attach runs a command on the caller's streams, and kills it if the caller leaves.
func (r *Runner) Attach(ctx context.Context, req *action.AttachRequest, streams *action.Streams) (*action.Output, error) {
	argv, extra := req.Argv, req.Env
	if req.Terminal != nil {
		extra = append(action.Env{"TERM=xterm-256color"}, extra...)
	}
	env := r.env(extra)
	if len(argv) == 0 {
		argv = loginShell(env)
	}
	cmd, err := Command(argv, req.Cwd, env)
	if err != nil {
		return nil, err
	}
	var family Family
	var p *pipes
	if req.Terminal == nil {
		if family, p, err = startPiped(cmd, true, streams.Out, streams.Err); err == nil {
			go func() {
				_, _ = io.Copy(p.stdin, streams.In)
				_ = p.stdin.Close()
			}()
		}
	} else {
		family, p, err = startOnTerminal(ctx, cmd, *req.Terminal, streams)
	}
	if err != nil {
		return nil, err
	}
	defer r.track(family)()
	killed := waitOrKill(ctx, cmd, family, req.Timeout.Or(0))
	p.finish()
	out := Status(cmd.ProcessState)
	out.TimedOut = killed
	return &out, ctx.Err()
}

// steer passes the caller's keys and changes of size to a terminal.
func steer(ctx context.Context, streams *action.Streams, keys io.Writer, resize func(action.TerminalSize)) {
	go func() { _, _ = io.Copy(keys, streams.In) }()
	go func() {
		for {
			select {
			case size := <-streams.Resize:
				resize(size)
			case <-ctx.Done():
				return
			}
		}
	}()
}
