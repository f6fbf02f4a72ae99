package guest

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/browser"
	"github.com/cubicle-computer/cubicle/internal/guest/process"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// browserSocket is where the `chromium` command asks the worker to open URLs. It
// sends a JSON list of them, and gets back an error's text or nothing.
const browserSocket = userRunDir + "/browser"

// launchChromium starts the user's browser with the DevTools protocol on a pair of pipes. No port is opened.
func launchChromium(env []string) (*browser.Process, error) {
	cmd, err := process.Command([]string{"chromium", "--remote-debugging-pipe",
		// Pages are read through the protocol, and a person must be able to sign in as in any browser.
		"--disable-renderer-accessibility", "--disable-blink-features=AutomationControlled",
		// A page that came back from this cache would report its old errors again.
		"--disable-back-forward-cache",
		// No policy stops it from asking these services about accounts and push messages. It refuses to dial port 1.
		"--gaia-url=https://127.0.0.1:1/", "--gcm-checkin-url=https://127.0.0.1:1/",
		"--user-data-dir=" + link.UserHome + "/.config/chromium", "about:blank",
	}, "", append(env, "CUBICLE_BROWSER=1"))
	if err != nil {
		return nil, err
	}
	theirIn, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	out, theirOut, err := os.Pipe()
	if err == nil {
		cmd.ExtraFiles = []*os.File{theirIn, theirOut}
		if log, err := os.Create("/tmp/cubicle-browser.log"); err == nil {
			defer func() { _ = log.Close() }()
			cmd.Stdout, cmd.Stderr = log, log
		}
		_, err = process.Spawn(cmd)
	}
	if _, _ = theirIn.Close(), theirOut.Close(); err != nil {
		_, _ = in.Close(), out.Close()
		return nil, action.Errorf(action.Failed, "the browser did not start: %v", err).Then("check that the computer has memory and processes to spare")
	}
	go func() { _ = cmd.Wait() }() // Its end shows as the pipe's.
	return &browser.Process{PID: cmd.Process.Pid, In: in, Out: out}, nil
}

// serveBrowser opens the browser for the menu, xdg-open and the shell, so that there is never one that we cannot drive.
func serveBrowser(b *browser.Browser) error {
	_ = os.Remove(browserSocket)
	listener, err := net.Listen("unix", browserSocket)
	if err != nil {
		return err
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer func() { _ = conn.Close() }()
				var urls []string
				err := json.NewDecoder(conn).Decode(&urls)
				for _, url := range urls {
					err = errors.Join(err, b.Open(context.Background(), url))
				}
				if err != nil {
					_, _ = io.WriteString(conn, err.Error())
				}
			}()
		}
	}()
	return nil
}

// askForBrowser is `cubicle guest browser ARGS`, which the chromium command tries first. It fails if ARGS ask for a browser of their own.
func askForBrowser(args []string) error {
	var urls []string
	for _, arg := range args {
		flag, _, _ := strings.Cut(arg, "=")
		switch _, missing := os.Stat(arg); {
		case slices.Contains([]string{"--user-data-dir", "--temp-profile", "--headless", "--version", "--product-version", "--help", "-h"}, flag),
			strings.HasPrefix(flag, "--remote-debugging"):
			return errors.New("that is not for the user's browser")
		case strings.HasPrefix(arg, "-"):
		case missing == nil:
			path, _ := filepath.Abs(arg)
			urls = append(urls, path)
		default:
			urls = append(urls, arg)
		}
	}
	if urls == nil {
		urls = []string{""}
	}
	conn, err := net.Dial("unix", browserSocket)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	if err := json.NewEncoder(conn).Encode(urls); err != nil {
		return err
	}
	// A page that did not load is no reason to start a second browser.
	_, err = io.Copy(os.Stdout, conn)
	return err
}
