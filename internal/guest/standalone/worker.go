package standalone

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
	"github.com/cubicle-computer/cubicle/internal/guest/files"
	"github.com/cubicle-computer/cubicle/internal/guest/guard"
	"github.com/cubicle-computer/cubicle/internal/guest/media"
	"github.com/cubicle-computer/cubicle/internal/guest/serial"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	// ReadyLimit is how long a call waits for a desktop that is starting.
	ReadyLimit = 30 * time.Second
	// restAfter is how long after its last call the worker gives memory back.
	restAfter = 3 * time.Second
)

// Worker answers the calls that are carried out as the desktop's user: files, the screen and the browser.
type Worker struct {
	// Headless, if it is set before the first call, is the answer to those that need a screen.
	Headless error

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

// NewWorker makes a Worker that keeps its counter in the folder state, and whose programs start from env.
func NewWorker(state string, env []string) *Worker {
	w := &Worker{baseEnv: env, refs: serial.Open(filepath.Join(state, "refs"), 100), ready: make(chan struct{}), rest: time.AfterFunc(restAfter, debug.FreeOSMemory)}
	w.settings.Store(&link.Settings{Limits: action.DefaultLimits})
	return w
}

// Env returns the environment that applications get now.
func (w *Worker) Env() []string { return slices.Concat(w.baseEnv, w.settings.Load().Env) }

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

// Handle implements [action.Handler] for every verb that [Commands] passes on.
func (w *Worker) Handle(ctx context.Context, call *action.Call) (*action.Reply, error) {
	defer w.rest.Reset(restAfter)
	if call.Verb == link.Film || call.Verb == link.Monitor || call.Verb == action.Sound || call.Verb == action.Thumbnail {
		return w.present(ctx, call)
	}
	if !call.Verb.Guest && call.Verb != link.Earlier {
		return w.control(ctx, call)
	}
	reply, err := w.answer(ctx, call)
	if d := w.screenIfReady(); err == nil && d != nil && call.Op().Class != action.Input && !call.Verb.Streams && call.Actor.Person == "" {
		reply.Earlier = d.Earlier(ctx, call.Budget.After(reply))
	}
	return reply, err
}

func (w *Worker) answer(ctx context.Context, call *action.Call) (*action.Reply, error) {
	limits := w.settings.Load().Limits
	switch r := call.Request.(type) {
	case *link.Nothing:
		return replyOf(&action.Done{}, nil)
	case *action.ReadFileRequest:
		return files.Read(ctx, r, limits.TextBytes(call.Budget), limits)
	case *action.ListFilesRequest:
		return replyOf(files.List(r, limits.TextBytes(call.Budget)))
	case *action.WriteFileRequest:
		return replyOf(files.Write(r))
	case *action.EditFileRequest:
		return replyOf(files.Edit(r, limits))
	case *action.UploadRequest:
		return replyOf(files.Upload(r, call.Streams))
	case *action.DownloadRequest:
		return replyOf(files.Download(r, call.Streams))
	case *action.WaitRequest:
		if r.Until == "file" {
			return replyOf(files.Wait(ctx, r, call.Budget))
		}
	}
	if _, err := w.screen(ctx); err != nil {
		return nil, err
	}
	reply, err := w.guard.Handle(ctx, call)
	if look, ok := call.Request.(*action.LookRequest); ok && err == nil && look.SaveTo != "" && reply.Image != nil {
		path := files.Resolve(look.SaveTo)
		if err := files.Replace(path, reply.Image.Data); err != nil {
			return nil, files.Explain(path, err)
		}
		reply.Notef("Saved as %s.", path)
	}
	return reply, err
}

// present answers those who watch, of whom the agent's calls notice nothing.
func (w *Worker) present(ctx context.Context, call *action.Call) (*action.Reply, error) {
	d, err := w.screen(ctx)
	if err != nil {
		return nil, err
	}
	switch r := call.Request.(type) {
	case *link.FilmRequest:
		return replyOf(media.Film(ctx, call, files.Resolve(r.Path), d.Glimpse))
	case *link.MonitorRequest:
		return replyOf(w.guard.Monitor(ctx, r, call.Streams.Out))
	case *action.SoundRequest:
		return replyOf(media.Listen(ctx, w.Env(), call.Streams.Out))
	}
	return d.Handle(ctx, call)
}

func (w *Worker) control(ctx context.Context, call *action.Call) (reply *action.Reply, err error) {
	reply = &action.Reply{Result: &action.Done{}}
	settings, _ := call.Request.(*link.Settings)
	if settings != nil {
		w.settings.Store(settings)
		w.refs.Skip(settings.LastRef)
		// A computer whose desktop is broken still runs commands, with which it can be mended.
		_, _ = w.screen(ctx)
	}
	switch d := w.screenIfReady(); {
	case d == nil:
	case call.Verb == link.LetGo || settings != nil && settings.Halted:
		err = d.LetGo(ctx)
	case call.Verb == link.Corner:
		err = w.guard.AwaitFailsafe(ctx)
	case call.Verb == link.Shutdown:
		err = w.browser.Close(ctx)
	case call.Verb == link.Checkpoint:
		err = w.browser.Checkpoint(ctx)
	case call.Verb == link.Frame:
		reply.Image, err = d.Frame(call.Request.(*link.FrameRequest).ID)
	}
	return reply, err
}

func replyOf[R action.Result](result R, err error) (*action.Reply, error) {
	return &action.Reply{Result: result}, err
}
