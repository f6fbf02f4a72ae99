package worker

import (
	"context"
	"errors"
	"net"
	"os"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/guest/apps"
	"github.com/cubicle-computer/cubicle/internal/guest/browser"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/atspi"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/x11"
	"github.com/cubicle-computer/cubicle/internal/guest/process"
	"github.com/cubicle-computer/cubicle/internal/guest/session"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// Run returns when the supervisor, the X server or the accessibility bus has gone.
func Run() error {
	conn, err := net.FileConn(os.Stdin)
	if err != nil {
		return err
	}
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NPROC, &limit) == nil {
		_ = unix.Setrlimit(unix.RLIMIT_NPROC, &unix.Rlimit{Cur: limit.Max, Max: limit.Max})
	}
	process.ReserveThreads()
	w := New(link.StateDir, session.Env())
	w.ReopensTabs.Store(true)
	ended := make(chan error, 2)
	if session.HasDesktop() {
		go func() { ended <- runDesktop(w) }()
	} else {
		w.Headless = session.ErrHeadless
	}
	mux := dispatch.NewMux()
	w.Register(mux)
	dispatch.Handle(mux, w.Configure, link.Configure.Name)
	mux.Start(w.Rest)
	go func() {
		link.Server(conn).Serve(context.Background(), link.GuestVerbs, mux.Do)
		ended <- nil
	}()
	return <-ended
}

func runDesktop(w *Worker) error {
	ctx, cancel := context.WithTimeout(context.Background(), ReadyLimit)
	defer cancel()
	activity := new(desktop.Activity)
	session.AwaitSocket(session.XSocket)
	x, err := x11.Open(session.Display, activity)
	if err != nil {
		return err
	}
	session.AwaitSocket(session.BusSocket)
	bus, err := atspi.Connect(ctx, session.Bus, activity)
	if err != nil {
		return err
	}
	var b *browser.Browser
	b = browser.New(func() (*browser.Process, error) { return LaunchChromium([]string{"chromium"}, b, w.Env()) }, activity)
	d := w.Attach(desktop.Platform{Screen: x, Input: x, Windows: x, Clipboard: x, Tree: bus, Oversight: x,
		Programs: apps.Programs{Env: w.Env}, ExitCode: session.ExitCode}, b, activity)
	if err := errors.Join(x.Release(), serveBrowser(b), d.AwaitSession(ctx, ReadyLimit/3)); err != nil {
		return err
	}
	w.Ready()
	go d.ReadAhead(context.Background())
	select {
	case <-x.Lost():
		return errors.New("the X server has gone")
	case <-bus.Lost():
		return errors.New("the accessibility bus has gone")
	}
}
