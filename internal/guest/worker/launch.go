//go:build linux || windows

package worker

import (
	"os"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/browser"
	"github.com/cubicle-computer/cubicle/internal/guest/process"
)

// LaunchChromium starts a command of the Chromium family as b's browser, with the DevTools protocol on a pair of pipes.
// No port is opened.
func LaunchChromium(command []string, b *browser.Browser, env []string) (*browser.Process, error) {
	cmd, err := process.Command(append(command, "--remote-debugging-pipe",
		// Pages are read through the protocol, and a person must be able to sign in as in any browser.
		"--disable-renderer-accessibility", "--disable-platform-accessibility-integration", "--disable-blink-features=AutomationControlled",
		// A page that came back from this cache would report its old errors again.
		"--disable-back-forward-cache",
		// No policy stops it from asking these services about accounts and push messages. It refuses to dial port 1.
		"--gaia-url=https://127.0.0.1:1/", "--gcm-checkin-url=https://127.0.0.1:1/",
		"--user-data-dir="+b.Profile, "about:blank",
	), "", append(env, "CUBICLE_BROWSER=1"))
	if err != nil {
		return nil, err
	}
	theirIn, in, err := process.PipeToChild()
	if err != nil {
		return nil, err
	}
	out, theirOut, err := process.PipeFromChild()
	if err == nil {
		if log, err := os.Create(b.Log); err == nil {
			defer func() { _ = log.Close() }()
			cmd.Stdout, cmd.Stderr = log, log
		}
		err = startWithPipes(cmd, theirIn, theirOut)
	}
	_, _ = theirIn.Close(), theirOut.Close()
	if err != nil {
		_, _ = in.Close(), out.Close()
		return nil, action.Errorf(action.Failed, "the browser did not start: %v", err).Then("check that the computer has memory and processes to spare")
	}
	go func() { _ = cmd.Wait() }() // Its end shows as the pipe's.
	return &browser.Process{PID: cmd.Process.Pid, In: in, Out: out}, nil
}
