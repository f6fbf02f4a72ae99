// Package worker answers the calls that are carried out as the desktop's user: files, the screen and the browser.
// In a Linux computer it is a process of its own, since the session bus and the X server's shared memory refuse root.
package worker

import (
	"context"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/browser"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/guard"
	"github.com/cubicle-computer/cubicle/internal/guest/serial"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	// ReadyLimit is how long a call waits for a desktop that is starting.
	ReadyLimit = 30 * time.Second
	// restAfter is how long after its last call the worker gives memory back.
	restAfter = 3 * time.Second
)

// Worker holds the desktop, once there is one, and the computer's settings.
type Worker struct {
	// Headless, if it is set before the first call, is the answer to those that need a screen.
	Headless error
	// ReopensTabs has the first settings that are not halted bring back the browser, if it was open.
	ReopensTabs atomic.Bool

	baseEnv  []string
	settings atomic.Pointer[link.Settings]
	// ready is closed once desktop and browser are set.
	ready   chan struct{}
	desktop *desktop.Desktop
	guard   *guard.Guard
	browser *browser.Browser
	rest    *time.Timer
	refs    *serial.Counter
}

// New makes a Worker that keeps its counter in the folder state, and whose programs start from env.
func New(state string, env []string) *Worker {
	w := &Worker{
		baseEnv: env,
		refs:    serial.Open(filepath.Join(state, "refs"), 100),
		ready:   make(chan struct{}),
		rest:    time.AfterFunc(restAfter, debug.FreeOSMemory),
	}
	w.settings.Store(&link.Settings{Limits: action.DefaultLimits})
	return w
}

// Env returns the environment that applications get now.
func (w *Worker) Env() []string { return slices.Concat(w.baseEnv, w.settings.Load().Env) }

// Settings returns those that the daemon sent last.
func (w *Worker) Settings() *link.Settings { return w.settings.Load() }

// Attach gives the worker its desktop, once. Calls reach that after [Worker.Ready].
func (w *Worker) Attach(p desktop.Platform, b *browser.Browser, activity *desktop.Activity) *desktop.Desktop {
	p.Pages = b
	w.guard = guard.New(p, activity, w.refs.Next)
	w.browser, w.desktop = b, w.guard.Desktop
	return w.desktop
}

// Ready lets calls through to the desktop.
func (w *Worker) Ready() { close(w.ready) }

// screen returns the desktop once it is ready.
func (w *Worker) screen(ctx context.Context) (*desktop.Desktop, error) {
	if d := w.screenIfReady(); d != nil {
		return d, nil
	}
	if w.Headless != nil {
		return nil, w.Headless
	}
	select {
	case <-w.ready:
		return w.screenIfReady(), nil
	case <-time.After(ReadyLimit):
		return nil, action.Errorf(action.Unavailable, "the desktop does not start").Then("read /tmp/cubicle-*.log with exec, or stop and start the computer")
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (w *Worker) screenIfReady() *desktop.Desktop {
	select {
	case <-w.ready:
		w.guard.Configure(w.settings.Load)
		return w.desktop
	default:
		return nil
	}
}
