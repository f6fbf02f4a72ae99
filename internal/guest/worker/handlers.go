package worker

import (
	"context"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
	"github.com/cubicle-computer/cubicle/internal/guest/media"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// screenOperations are the guard's and the desktop's, but for two that the worker wraps otherwise.
var screenOperations = slices.DeleteFunc(append(desktop.Operations(), "hud"), func(name string) bool {
	return name == "look.save" || name == "thumbnail"
})

// Register serves all that runs as the desktop's user, but for [link.Configure], which every part of the agent takes.
func (w *Worker) Register(mux *dispatch.Mux) {
	// An agent's calls also report what an earlier input has changed since.
	w.registerFiles(mux)
	mux.Handle(w.withLateEffects(w.serveScreen), screenOperations...)
	mux.Handle(w.withLateEffects(dispatch.Typed(w.saveLook)), "look.save")
	mux.Handle(w.withLateEffects(func(context.Context, *action.Call) (*action.Reply, error) { return done(nil) }), link.Earlier.Name)

	mux.Handle(onScreen(w, func(ctx context.Context, call *action.Call, _ *action.DevToolsRequest) (*action.Reply, error) {
		return dispatch.Reply(w.browser.Attach(ctx, call.Streams))
	}), "devtools")
	mux.Handle(onScreen(w, func(ctx context.Context, _ *action.Call, r *action.SignInRequest) (*action.Reply, error) {
		return dispatch.Reply(w.browser.SignIn(ctx, r))
	}), dispatch.Operations(action.SignIn)...)

	// An agent notices nothing of those who watch.
	mux.Handle(onScreen(w, func(ctx context.Context, call *action.Call, r *link.FilmRequest) (*action.Reply, error) {
		return dispatch.Reply(media.Film(ctx, call, files.Resolve(r.Path), w.desktop.Glimpse))
	}), link.Film.Name)
	mux.Handle(onScreen(w, func(ctx context.Context, call *action.Call, r *link.MonitorRequest) (*action.Reply, error) {
		return dispatch.Reply(w.guard.Monitor(ctx, r, call.Streams.Out))
	}), link.Monitor.Name)
	mux.Handle(onScreen(w, func(ctx context.Context, call *action.Call, _ *action.SoundRequest) (*action.Reply, error) {
		return dispatch.Reply(media.Listen(ctx, w.Env(), call.Streams.Out))
	}), "sound")
	mux.Handle(onScreen(w, func(ctx context.Context, call *action.Call, _ *action.ThumbnailRequest) (*action.Reply, error) {
		return w.desktop.Handle(ctx, call)
	}), "thumbnail")

	// Without a desktop there is nothing for these to do.
	ifReady := func(verb *action.Verb, do func(context.Context) error) {
		mux.Handle(func(ctx context.Context, _ *action.Call) (*action.Reply, error) {
			if w.screenIfReady() == nil {
				return done(nil)
			}
			return done(do(ctx))
		}, verb.Name)
	}
	ifReady(link.LetGo, func(ctx context.Context) error { return w.desktop.LetGo(ctx) })
	ifReady(link.Corner, func(ctx context.Context) error { return w.guard.AwaitFailsafe(ctx) })
	ifReady(link.Shutdown, func(ctx context.Context) error { return w.browser.Close(ctx) })
	ifReady(link.Checkpoint, func(ctx context.Context) error { return w.browser.Checkpoint(ctx) })
	ifReady(link.Forget, func(context.Context) error {
		w.browser.ForgetRequests()
		return nil
	})
	ifReady(link.AwaitManager, func(context.Context) error { return w.desktop.Windows.AwaitManager() })
	dispatch.Handle(mux, w.frame, link.Frame.Name)
	mux.Handle(onScreen(w, func(ctx context.Context, _ *action.Call, r *link.StrikeRequest) (*action.Reply, error) {
		return done(w.desktop.Strike(ctx, r.Text))
	}), link.Strike.Name)
}

// Operations names those that [Worker.Register] serves.
func Operations() []string {
	mux := dispatch.NewMux()
	new(Worker).Register(mux)
	return mux.Served()
}

// Rest is the [dispatch.Middleware] that has the process give memory back once calls stop coming.
func (w *Worker) Rest(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		defer w.rest.Reset(restAfter)
		return next(ctx, call)
	}
}

// Configure serves [link.Configure].
func (w *Worker) Configure(ctx context.Context, _ *action.Call, settings *link.Settings) (*action.Reply, error) {
	before := w.settings.Swap(settings)
	w.refs.Skip(settings.LastRef)
	// A computer whose desktop is broken still runs commands, with which it can be mended.
	d, _ := w.screen(ctx)
	switch {
	case d == nil:
		return done(nil)
	case settings.Halted:
		return done(d.LetGo(ctx))
	case w.ReopensTabs.Swap(false):
		w.browser.Reopen()
	case before.Warm && !settings.Warm:
		w.browser.LoadFailed()
	}
	if settings.Warm { // Only a computer whose tabs are there is ready for the pool.
		return done(w.browser.AwaitReopened(ctx))
	}
	return done(nil)
}

func (w *Worker) withLateEffects(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		reply, err := next(ctx, call)
		d := w.screenIfReady()
		if err == nil && d != nil && call.Op().Class != action.Input && !call.Verb.Streams && call.Actor.Person == "" {
			reply.Earlier = d.Earlier(ctx, call.Budget.After(reply))
		}
		return reply, err
	}
}

// registerFiles serves the operations on files, which need no desktop.
func (w *Worker) registerFiles(mux *dispatch.Mux) {
	handle := func(name string, handler action.Handler) { mux.Handle(w.withLateEffects(handler), name) }
	limits := func() action.Limits { return w.settings.Load().Limits }

	handle("read_file", dispatch.Typed(func(ctx context.Context, call *action.Call, r *action.ReadFileRequest) (*action.Reply, error) {
		return files.Read(ctx, r, limits().TextBytes(call.Budget), limits())
	}))
	handle("list_files", dispatch.Typed(func(_ context.Context, call *action.Call, r *action.ListFilesRequest) (*action.Reply, error) {
		return dispatch.Reply(files.List(r, limits().TextBytes(call.Budget), files.SharedWith(call.Actor)))
	}))
	handle("write_file", dispatch.Typed(func(_ context.Context, _ *action.Call, r *action.WriteFileRequest) (*action.Reply, error) {
		return dispatch.Reply(files.Write(r))
	}))
	handle("edit_file", dispatch.Typed(func(_ context.Context, _ *action.Call, r *action.EditFileRequest) (*action.Reply, error) {
		return dispatch.Reply(files.Edit(r, limits()))
	}))
	handle("upload", dispatch.Typed(func(_ context.Context, call *action.Call, r *action.UploadRequest) (*action.Reply, error) {
		return dispatch.Reply(files.Upload(r, call.Streams))
	}))
	handle("download", dispatch.Typed(func(_ context.Context, call *action.Call, r *action.DownloadRequest) (*action.Reply, error) {
		return dispatch.Reply(files.SharedWith(call.Actor).Download(r, call.Streams))
	}))
	handle("wait.file", dispatch.Typed(func(ctx context.Context, call *action.Call, r *action.WaitRequest) (*action.Reply, error) {
		return dispatch.Reply(files.Wait(ctx, r, call.Budget))
	}))
}
func (w *Worker) serveScreen(ctx context.Context, call *action.Call) (*action.Reply, error) {
	if _, err := w.screen(ctx); err != nil {
		return nil, err
	}
	if err := w.browser.AwaitReopened(ctx); err != nil {
		return nil, err
	}
	return w.guard.Handle(ctx, call)
}

func (w *Worker) saveLook(ctx context.Context, call *action.Call, r *action.LookRequest) (*action.Reply, error) {
	reply, err := w.serveScreen(ctx, call)
	if err != nil || reply.Image == nil {
		return reply, err
	}
	path := files.Resolve(r.SaveTo)
	if err := files.Replace(path, reply.Image.Data); err != nil {
		return nil, files.Explain(path, err)
	}
	reply.Notef("Saved as %s.", path)
	return reply, nil
}

// onScreen makes a handler that runs once the desktop is connected.
func onScreen[R action.Request](w *Worker, serve func(context.Context, *action.Call, R) (*action.Reply, error)) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		if _, err := w.screen(ctx); err != nil {
			return nil, err
		}
		return serve(ctx, call, call.Request.(R))
	}
}
func (w *Worker) frame(_ context.Context, _ *action.Call, r *link.FrameRequest) (reply *action.Reply, err error) {
	reply = &action.Reply{Result: &action.Done{}}
	if d := w.screenIfReady(); d != nil {
		reply.Image, err = d.Frame(r.ID)
	}
	return reply, err
}

func done(err error) (*action.Reply, error) { return dispatch.Reply(&action.Done{}, err) }
