package wsb

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os/exec"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	program     = "wsb"
	commandTime = 2 * time.Minute
	logonPause  = 10 * time.Second
	// firstBuild is Windows 11 24H2, which brought the command line.
	firstBuild = 26100
)

// windows describes the host's. Its build is zero on another system.
type windows struct {
	build   int
	edition string
	// feature says whether Windows Sandbox is switched on.
	feature bool
}

// whyMissing gives the reason that a host has no wsb program, and the cure.
func (w windows) whyMissing() error {
	lacks := func(cause string, args ...any) *action.Error { return action.Errorf(action.NotReady, cause, args...) }
	switch {
	case w.build == 0:
		return lacks("Windows Sandbox needs a Windows host").Then("use the windows template of the vm backend")
	case strings.HasPrefix(w.edition, "Core"), strings.HasPrefix(w.edition, "Server"):
		return lacks("this edition of Windows (%s) has no Sandbox: Home and Server lack it", w.edition).
			Then("upgrade to Pro, Enterprise or Education, or use another backend")
	case w.build < firstBuild:
		return lacks("Windows Sandbox has no command line in build %d", w.build).Then("update to Windows 11 24H2 (build %d) or later", firstBuild)
	case !w.feature:
		return lacks("the feature Windows Sandbox is switched off").Then("turn on virtualisation in the firmware, run `Enable-WindowsOptionalFeature -Online " +
			"-FeatureName Containers-DisposableClientVM -All` in PowerShell as an administrator, and restart")
	}
	return lacks("Windows Sandbox is on, but its program wsb is not on PATH").
		Then(`open Windows Sandbox once from the Start menu, so that it updates itself, and keep %s on PATH`, `%LOCALAPPDATA%\Microsoft\WindowsApps`)
}

// command runs wsb to its end, and returns what it printed.
func command(ctx context.Context, args ...string) ([]byte, error) {
	path, err := exec.LookPath(program)
	if err != nil {
		return nil, thisWindows().whyMissing()
	}
	bounded, cancel := context.WithTimeout(ctx, commandTime)
	defer cancel()
	var out, said bytes.Buffer
	cmd := exec.CommandContext(bounded, path, append(args, "--raw")...)
	// A server that wsb starts may keep its output open.
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay, cmd.SysProcAttr = &out, &said, time.Second, backend.Detached()
	if err := cmd.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		cause := cmp.Or(strings.TrimSpace(said.String()), strings.TrimSpace(out.String()), cmp.Or(bounded.Err(), err).Error())
		return nil, cmp.Or(ctx.Err(), error(action.Errorf(action.Failed, "wsb %s failed: %s", args[0], action.Quote(action.Shorten(cause, 600))).
			Then("see whether Windows Sandbox opens from the Start menu; `cubicle doctor --backend wsb` checks the host")))
	}
	return out.Bytes(), nil
}

// Sandboxes returns the ids of the user's that run, whoever started them. Its error has the cure for a host that can run none.
func Sandboxes(ctx context.Context) (ids []string, _ error) {
	out, err := command(ctx, "list")
	if err != nil {
		return nil, err
	}
	var list struct {
		WindowsSandboxEnvironments []struct{ ID string }
	}
	if json.Unmarshal(out, &list) != nil || list.WindowsSandboxEnvironments == nil {
		return nil, action.Errorf(action.Failed, "wsb list gave no list, but %s", action.Quote(action.Shorten(string(out), 200))).
			Then("update Windows Sandbox and Cubicle")
	}
	for _, s := range list.WindowsSandboxEnvironments {
		ids = append(ids, strings.ToLower(s.ID))
	}
	return ids, nil
}

// repeatLogon runs the logon command from outside until ctx ends, since some releases of Windows Sandbox never run it.
// That fails until the user has logged on. If the command runs already, the second one ends at once.
func repeatLogon(ctx context.Context, id string) {
	for poll.Sleep(ctx, logonPause) == nil {
		// It lasts as long as the agent, and so outlives this process as the window does.
		cmd := exec.Command(program, "exec", "--id", id, "--run-as", "ExistingLogin", "--command", logonCommand)
		cmd.SysProcAttr = backend.Detached()
		_ = cmd.Run() // The wait for the agent has its own error.
	}
}

// openWindow logs the Sandbox's user on, which nothing else does. The window outlives this process.
// The channel gets an error if wsb ends with one.
func openWindow(id string) <-chan error {
	failed := make(chan error, 1)
	cmd := exec.Command(program, "connect", "--id", id)
	cmd.SysProcAttr = backend.Detached()
	go func() {
		if err := cmd.Run(); err != nil {
			failed <- action.Errorf(action.Failed, "the Sandbox's window did not open: wsb connect: %v", err).
				Then("run Cubicle on a desktop that is logged on, not as a service or over SSH")
		}
	}()
	return failed
}
