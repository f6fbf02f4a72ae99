// Package standalone is the guest agent as one process, on a desktop that it did not start: the
// operator's own, or that of a Windows machine. It runs as whoever started it.
//
// The agent of a Linux computer answers calls with the same handlers, in two processes.
package standalone

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/guest/browser"
	"github.com/cubicle-computer/cubicle/internal/guest/commands"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
	"github.com/cubicle-computer/cubicle/internal/guest/network"
	"github.com/cubicle-computer/cubicle/internal/guest/vnc"
	"github.com/cubicle-computer/cubicle/internal/guest/worker"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/lease"
)

// display is what each operating system's openDesktop returns.
type display struct {
	// Platform has all its parts but Programs and Pages.
	desktop.Platform
	// lost is closed when the desktop has gone. It may be nil.
	lost <-chan struct{}
	// leave undoes what the seat has changed on the desktop. It may be nil.
	leave func()
	// claim reports whether no other seat has the desktop, and keeps others off it. It may be nil.
	claim func() bool
	lacks []lease.Lack
}

// system is what each operating system's openSystem returns.
type system struct {
	runner   commands.Runner
	programs desktop.Programs
	// launch starts the browser with b.Profile for its data, and its output in b.Log.
	launch func(b *browser.Browser) (*browser.Process, error)
}

func (d display) status() lease.Status {
	size := d.Screen.Bounds().Size()
	return lease.Status{Screen: fmt.Sprintf("%dx%d", size.X, size.Y), Lacks: d.lacks}
}

type seat struct {
	display
	mux     *dispatch.Mux
	worker  *worker.Worker
	runner  commands.Runner
	browser *browser.Browser
	viewers *vnc.Server
	// network is nil where programs have a way out of their own.
	network *network.Network
}

// open takes a seat at this process's desktop, and keeps its own files in the folder state.
func open(ctx context.Context, state string) (*seat, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	files.Home, files.Workspace = home, home
	s := &seat{mux: dispatch.NewMux(), worker: worker.New(state, os.Environ())}
	sys, err := openSystem(state, s.worker.Env)
	if err != nil {
		return nil, err
	}
	activity := new(desktop.Activity)
	ctx, cancel := context.WithTimeout(ctx, worker.ReadyLimit)
	defer cancel()
	if s.display, err = openDesktop(ctx, activity); err != nil {
		return nil, err
	}
	if s.claim != nil && !s.claim() {
		return nil, action.Errorf(action.NotReady, "another Cubicle has a computer on this desktop").
			Then("stop that one first: `cubicle down`, with its CUBICLE_HOME")
	}
	var b *browser.Browser
	b = browser.New(func() (*browser.Process, error) { return sys.launch(b) }, activity)
	b.Profile, b.Log = filepath.Join(state, "browser"), filepath.Join(state, "browser.log")
	s.Programs, s.Input = programs{sys.programs, s.worker}, &sharedInput{Input: s.Input}
	s.viewers = &vnc.Server{Screen: s.Screen, Input: s.Input, Clipboard: s.Clipboard, Changed: activity.Changed}
	s.Clipboard = s.viewers
	d := s.worker.Attach(s.Platform, b, activity)
	s.viewers.Strike = d.Strike
	s.worker.Ready()
	s.runner, s.browser = sys.runner, b

	commands.Register(s.mux, s.runner, d.Earlier)
	s.worker.Register(s.mux)
	s.mux.Handle(s.serveScreen, link.Screen.Name)
	dispatch.Handle(s.mux, s.configure, link.Configure.Name)
	s.mux.Start(s.worker.Rest)
	return s, nil
}

func (s *seat) serveScreen(ctx context.Context, call *action.Call) (*action.Reply, error) {
	return dispatch.Reply(&action.Done{}, s.viewers.Serve(ctx, call.Streams.In, call.Streams.Out))
}

func (s *seat) configure(ctx context.Context, call *action.Call, settings *link.Settings) (*action.Reply, error) {
	settings.MaxProcesses = 0 // It would count all of the user's.
	if s.network != nil {
		settings.Env = slices.Concat(s.network.Variables(), settings.Env)
	}
	s.runner.Configure(*settings)
	s.browser.AllowDownloads(!settings.NoFiles)
	return s.worker.Configure(ctx, call, settings)
}

// letGo releases what a caller that is now lost was holding down.
func (s *seat) letGo() {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	_, _ = s.mux.Do(ctx, &action.Call{Verb: link.LetGo, Request: &link.Nothing{}}) // Nobody is left to tell.
}

// endJobs ends the commands and the browser, which nobody could reach once the seat has gone.
func (s *seat) endJobs() {
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Second)
	defer cancel()
	var ending sync.WaitGroup
	ending.Go(func() { _ = s.browser.Close(ctx) }) // It also ends when its pipe closes.
	if all, err := s.runner.Process(ctx, &action.ProcessRequest{Action: "list"}, action.Budget{}); err == nil {
		for _, job := range all.Jobs {
			// What a job that has ended has left running is an application like those that were opened.
			if job.Status == (&action.Output{Running: true}).Status() {
				ending.Go(func() {
					_, _ = s.runner.Process(ctx, &action.ProcessRequest{Action: "kill", Job: job.ID}, action.Budget{})
				})
			}
		}
	}
	ending.Wait()
}
