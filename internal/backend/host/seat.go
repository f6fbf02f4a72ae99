package host

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link/lease"
	"github.com/cubicle-computer/cubicle/internal/link/transport/socket"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	startLimit = time.Minute
	// leaveLimit is what a seat gets to end its jobs and its browser, and to put the keyboard back.
	leaveLimit = 15 * time.Second
)

// command prepares `cubicle guest seat ARGS` on the operator's desktop.
func (b *Backend) command(ctx context.Context, args ...string) (*exec.Cmd, error) {
	env, err := sessionEnv(b.opts.Display)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, b.agent, append([]string{"guest", "seat"}, args...)...)
	cmd.Env, cmd.Dir, cmd.SysProcAttr = env, b.home, backend.Detached()
	return cmd, nil
}

// Check looks at the desktop as a seat would, and changes nothing there.
func (b *Backend) Check(ctx context.Context) (status lease.Status, _ error) {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	cmd, err := b.command(ctx, "--check")
	if err != nil {
		return status, err
	}
	var said bytes.Buffer
	cmd.Stderr, cmd.WaitDelay = &said, time.Second
	out, err := cmd.Output()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return status, refusal(said.String(), err)
	}
	return status, json.Unmarshal(out, &status)
}

// refusal passes on the error that a seat prints as its last line, or else whatever it said.
func refusal(said string, ended error) error {
	said = strings.TrimSpace(said)
	var cause action.Error
	if json.Unmarshal([]byte(said[strings.LastIndexByte(said, '\n')+1:]), &cause) != nil {
		cause.Message = said[max(0, len(said)-1500):]
	}
	if cause.Message == "" {
		cause.Message = "the seat ended: " + cmp.Or(ended, errors.New("it gave no reason")).Error()
	}
	return action.Errorf(action.NotReady, "the operator's desktop cannot be driven: %s", cause.Message).
		Then("%s", cmp.Or(cause.Next, "`cubicle doctor` checks the desktop"))
}

// Start starts the seat, and waits until it has the desktop.
func (b *Backend) Start(ctx context.Context, spec backend.Spec) error {
	m, err := b.machine(spec.ID)
	if err == nil {
		_, err = b.records().Get(spec.ID)
	}
	if err != nil || m.runs() {
		return err
	}

	cmd, err := b.command(context.WithoutCancel(ctx), "--state", m.state(), "--dial", m.socket())
	if err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(m.link(), 0o700), socket.Private(string(m))); err != nil {
		return err
	}
	log, err := os.Create(m.log())
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	lease.Forget(m.state())
	cmd.Stderr = log
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	if !poll.Within(ctx, startLimit, pollInterval, func() bool { return len(ended) > 0 || lease.Read(m.state()).PID != 0 }) {
		_ = cmd.Process.Kill()
		poll.Within(context.WithoutCancel(ctx), leaveLimit, pollInterval, func() bool { return len(ended) > 0 })
		return cmp.Or(ctx.Err(), refusal("it does not answer", nil))
	}
	if len(ended) > 0 && !m.runs() {
		said, _ := os.ReadFile(m.log())
		return refusal(string(said), <-ended)
	}
	return nil
}

// Stop ends the seat, and with it its jobs and its browser. Applications that it opened
// stay, since they may hold the operator's work.
func (b *Backend) Stop(ctx context.Context, id string) error {
	m, err := b.machine(id)
	if err != nil {
		return err
	}
	poll.Within(ctx, time.Second, pollInterval, func() bool { err = os.RemoveAll(m.link()); return err == nil }) // On Windows the seat may be reading in it.
	b.hangUp(m)
	stopped := func() bool { return !m.runs() }
	if err == nil && poll.Within(ctx, leaveLimit, pollInterval, stopped) {
		return nil
	}
	if pid := lease.Read(m.state()).PID; pid != 0 && m.runs() {
		if seat, err := os.FindProcess(pid); err == nil {
			_, _ = seat.Kill(), seat.Release()
		}
	}
	if !poll.Within(ctx, leaveLimit, pollInterval, stopped) {
		return action.Errorf(action.Failed, "the seat on the operator's desktop does not end").Then("end the process `cubicle guest seat`; its log is %s", m.log())
	}
	return nil
}
