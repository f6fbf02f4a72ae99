//go:build unix

package daemon

import (
	"os"
	"syscall"
)

// detached keeps the client's terminal and its signals from the daemon.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func makeHome(home string) error { return os.MkdirAll(home, 0o700) }
