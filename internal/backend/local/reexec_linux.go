package local

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/cubicle-computer/cubicle/action"
)

// hidden is the first argument of every command that the backend runs through its own binary.
const hidden = "__local"

// Reexec runs the backend's hidden subcommands. Call it first in main, with
// os.Args[1:], and exit with code if handled.
func Reexec(args []string) (code int, handled bool) {
	if len(args) < 2 || args[0] != hidden {
		return 0, false
	}
	err := dispatch(args[1], args[2:])
	if exit, ok := err.(*exec.ExitError); ok { //nolint:errorlint // Only a bare status has been explained by the child already.
		return max(exit.ExitCode(), 1), true
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1, true
	}
	return 0, true
}

func dispatch(name string, args []string) error {
	switch name {
	case "enter":
		return enter(args)
	case "detach":
		return detach(args)
	case "hold":
		return withRequest(args, hold)
	}
	// The other jobs are the first process of their namespace, so all that they
	// started ends when they do. They end when enter does.
	syscall.CloseOnExec(3)
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(3, "lifeline"))
		os.Exit(1)
	}()
	switch {
	case name == "unpack":
		return withRequest(args, unpack)
	case layerJobs[name] != nil:
		return withRequest(args, func(r copyRequest) error {
			bytes, err := layerJobs[name](context.Background(), r)
			return errors.Join(err, json.NewEncoder(os.Stdout).Encode(bytes))
		})
	case name == "holdings" && len(args) == 1:
		return json.NewEncoder(os.Stdout).Encode(holdings(args[0]))
	case name == "view":
		return withRequest(args, view)
	case name == "probe":
		return withRequest(args, probe)
	case name == "run" && len(args) > 0:
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
		return cmd.Run()
	}
	return fmt.Errorf("unknown subcommand %q", name)
}

func withRequest[T any](args []string, job func(T) error) error {
	var request T
	if len(args) != 1 {
		return errors.New("expected one request")
	}
	if err := json.Unmarshal([]byte(args[0]), &request); err != nil {
		return err
	}
	return job(request)
}

// encode is for requests, which hold only strings and finite numbers.
func encode(request any) string {
	data, _ := json.Marshal(request)
	return string(data)
}

// privileged makes a command that runs a hidden job with power over guests' files.
// The job ends with ctx, and with this process.
func (b *Backend) privileged(ctx context.Context, job ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, b.opts.Agent, append([]string{hidden, "enter"}, job...)...)
	cmd.Dir = "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
	return cmd
}

// runPrivileged runs a job to its end. doing completes "failed while".
func (b *Backend) runPrivileged(ctx context.Context, doing string, job ...string) error {
	return b.askPrivileged(ctx, doing, nil, job...)
}

// askPrivileged also decodes what the job prints, unless answer is nil.
func (b *Backend) askPrivileged(ctx context.Context, doing string, answer any, job ...string) error {
	if err := needTools(); err != nil {
		return err
	}
	var said bytes.Buffer
	cmd := b.privileged(ctx, job...)
	cmd.Stderr = &said
	out, err := cmd.Output()
	if err == nil && answer != nil {
		err = json.Unmarshal(out, answer)
	}
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	why := cmp.Or(strings.TrimSpace(said.String()), err.Error())
	return action.Errorf(action.Failed, "failed while %s: %.1000s", doing, why).Then("run `cubicle doctor`")
}
