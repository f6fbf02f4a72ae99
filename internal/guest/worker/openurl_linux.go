package worker

import (
	"context"
	"encoding/json"
	"errors"
	"github.com/cubicle-computer/cubicle/internal/guest/session"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/guest/browser"
)

// browserSocket is where the `chromium` command asks the worker to open URLs. It
// sends a JSON list of them, and gets back an error's text or nothing.
const browserSocket = session.RunDir + "/browser"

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

// AskForBrowser is `cubicle guest browser ARGS`, which the chromium command tries first. It fails if ARGS ask for a browser of their own.
func AskForBrowser(args []string) error {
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
