package screenshare

import (
	"cmp"
	"context"
	"io"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// video is a recording, which lasts as long as its call to the guest.
type video struct {
	path string
	// orders holds the latest order that the guest has not been sent. Closing it ends the video.
	orders          chan byte
	paused, stopped bool
	// started is closed once frames are being taken. summary and err may be read once done is.
	started, done chan struct{}
	summary       string
	err           error
}

func (v *video) Read(p []byte) (int, error) {
	order, open := <-v.orders
	if !open {
		return 0, io.EOF
	}
	p[0] = order
	return 1, nil
}

// pause and stop are called with [Screens.mu] held.
func (v *video) pause(paused bool) {
	if v.stopped || v.paused == paused {
		return
	}
	select {
	case <-v.orders:
	default:
	}
	v.paused = paused
	if paused {
		v.orders <- link.FilmPause
	} else {
		v.orders <- link.FilmResume
	}
}

func (v *video) stop() {
	if !v.stopped {
		v.stopped = true
		close(v.orders)
	}
}

func (s *Screens) record(ctx context.Context, call *action.Call, r *action.ConsoleRequest) (*action.ConsoleResult, error) {
	if r.Mode != "stop" {
		if err := s.wake(ctx, call); err != nil {
			return nil, err
		}
	}
	var v *video
	stops := false
	err := s.change(action.ComputerOf(r), func(sc *screen) (err error) {
		switch v = sc.video; {
		case v == nil && r.Mode == "stop":
			return action.Errorf(action.NotFound, "no video is being recorded").Then("start one with mode=start; one that ended by itself is whole, where it was to be")
		case v == nil:
			v, err = s.startVideo(sc, r)
			return err
		case r.Mode == "start":
			return action.Errorf(action.Exists, "a video is being recorded already, to %s", v.path).Then("end it with mode=stop")
		}
		stops = true
		v.stop()
		return nil
	})
	if err != nil {
		return nil, err
	}
	started := v.started
	if stops {
		started = nil
	}
	select {
	case <-started:
		return &action.ConsoleResult{Summary: "Recording to " + v.path + ", until it is stopped (mode=stop, or `cubicle record stop`).", Path: v.path}, nil
	case <-v.done:
		return &action.ConsoleResult{Summary: v.summary + " Use share for a link to it.", Path: v.path}, v.err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (s *Screens) startVideo(sc *screen, r *action.ConsoleRequest) (*video, error) {
	file := cmp.Or(strings.TrimSpace(r.Path), "videos/"+time.Now().Format("2006-01-02-150405")+".webm")
	if !strings.EqualFold(path.Ext(file), ".webm") {
		return nil, action.Errorf(action.Invalid, "a video is a WebM file, and %s would hide that", action.Quote(file)).Then("end path in .webm")
	}
	if !path.IsAbs(file) && !link.IsWindowsPath(file) && !strings.HasPrefix(file, "~") {
		file = path.Join(link.Workspace, file)
	}
	v := &video{path: file, orders: make(chan byte, 1), started: make(chan struct{}), done: make(chan struct{})}
	sc.video = v
	s.background.Go(func() {
		defer close(v.done)
		started := sync.OnceFunc(func() { close(v.started) })
		reply, err := s.opts.Computers.Running(s.ctx, &action.Call{Verb: link.Film, Request: &link.FilmRequest{Path: file, Reading: action.Reading{On: r.On}},
			Streams: &action.Streams{In: v}, Progress: func(action.Progress) { started() }})
		v.err = err
		if err == nil {
			v.summary = reply.Text()
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		v.stop()
		sc.video = nil
		if s.screens[sc.name] == sc && s.ctx.Err() == nil {
			s.settle(sc)
		}
	})
	return v, nil
}
