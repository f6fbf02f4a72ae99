package desktop

import (
	"context"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// Operations names those that [Desktop.Handle] serves.
func Operations() []string { return new(Desktop).routes().Served() }

// routes gives each of the desktop's operations its handler.
func (d *Desktop) routes() *dispatch.Mux {
	mux := dispatch.NewMux()

	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.LookRequest) (*action.Reply, error) {
		if r.Show == "table" {
			return d.lookAtTable(ctx, r, call.Budget)
		}
		return d.look(ctx, r, d.limits().TextBytes(call.Budget))
	})
	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.WaitRequest) (*action.Reply, error) {
		return d.wait(ctx, r, call.Budget)
	}, "wait.text", "wait.element", "wait.gone", "wait.enabled", "wait.window", "wait.stable", "wait.load", "wait.download")
	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.FindRequest) (*action.Reply, error) {
		return d.selectElements(ctx, r, call.Budget)
	})
	dispatch.Handle(mux, func(_ context.Context, _ *action.Call, r *action.ThumbnailRequest) (*action.Reply, error) {
		return d.thumbnail(r)
	})
	dispatch.Handle(mux, func(ctx context.Context, _ *action.Call, r *action.InspectRequest) (*action.Reply, error) {
		return d.inspect(ctx, r)
	})
	dispatch.Handle(mux, func(ctx context.Context, _ *action.Call, _ *action.CatchUpRequest) (*action.Reply, error) {
		return d.catchUp(ctx)
	})
	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.ClipboardRequest) (*action.Reply, error) {
		return d.clipboard(ctx, r, d.limits().TextBytes(call.Budget))
	})
	dispatch.Handle(mux, func(ctx context.Context, _ *action.Call, _ *action.WindowRequest) (*action.Reply, error) {
		return d.listWindows(ctx)
	}, "window.list")

	dispatch.Handle(mux, d.fill)
	dispatch.Handle(mux, d.browse)
	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.ClickRequest) (*action.Reply, error) {
		byAddress(&r.Target)
		return inTurn(d, (*turn).click)(ctx, call, r)
	})
	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.TypeRequest) (*action.Reply, error) {
		byAddress(&r.Target)
		return inTurn(d, (*turn).typeText)(ctx, call, r)
	})
	dispatch.Handle(mux, inTurn(d, (*turn).key))
	dispatch.Handle(mux, inTurn(d, (*turn).scroll))
	dispatch.Handle(mux, inTurn(d, (*turn).drag))
	dispatch.Handle(mux, func(ctx context.Context, call *action.Call, r *action.ElementRequest) (*action.Reply, error) {
		byAddress(&r.Target)
		return inTurn(d, (*turn).element)(ctx, call, r)
	})
	dispatch.Handle(mux, inTurn(d, (*turn).open))
	dispatch.Handle(mux, inTurn(d, (*turn).arrange),
		"window.focus", "window.minimize", "window.maximize", "window.restore", "window.close", "window.move", "window.resize")
	return mux
}

// inTurn makes the handler of an input that is sent in one turn, and answered with its effect.
func inTurn[R action.Request](d *Desktop, send func(*turn, R) error) func(context.Context, *action.Call, R) (*action.Reply, error) {
	return func(ctx context.Context, call *action.Call, r R) (*action.Reply, error) {
		return d.act(ctx, call, *action.AfterOf(r), func(t *turn) error { return send(t, r) })
	}
}
