package gate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// Credentials knows which grants still hold.
type Credentials interface {
	// Bind returns a context that ends with the credential, or an error if that has ended.
	Bind(ctx context.Context, id string) (_ context.Context, release func(), _ error)
}

// granted passes a call on if its caller's credential allows it, for as long as that lasts.
func (g *Gate) granted(ctx context.Context, call *action.Call, next action.Handler) (*action.Reply, error) {
	grant := call.Actor.Grant
	if grant == nil {
		return next(ctx, call)
	}
	ctx, release, err := g.opts.Credentials.Bind(ctx, grant.ID)
	if err != nil {
		return nil, err
	}
	defer release()
	if !allows(grant.Scope, call) {
		if grant.Scope == action.ScopeRead || grant.Scope == action.ScopeUse {
			return nil, action.Errorf(action.Denied, "a token with the scope %s does not allow this use of %s", grant.Scope, call.Verb.Name).
				Then("ask the operator for a token with a wider scope")
		}
		return nil, action.Errorf(action.Denied, "a %s link does not allow this use of %s", grant.Scope, call.Verb.Name).Then("ask for a link that does")
	}
	if call.Actor.Confined() {
		next = g.confine(next)
	}
	reply, err := next(ctx, call)
	if cause := context.Cause(ctx); action.Is(cause, action.Denied) && (err != nil || call.Op().Is(action.Lasting)) {
		return nil, cause
	}
	return reply, err
}

func allows(scope string, call *action.Call) bool {
	switch scope {
	case action.ScopeOperator:
		return true
	case action.ScopeUse:
		return !call.Verb.Operator
	case action.ScopeRead:
		return !call.Verb.Operator && reads(call.Request)
	case action.LinkView:
		return views(call.Request)
	case action.LinkControl:
		return views(call.Request) || controls(call.Request)
	case action.LinkWork:
		return views(call.Request) || controls(call.Request) || works(call.Request)
	case action.ShareFile, action.ShareFolder:
		return call.Verb == action.Download || call.Verb == action.ListFiles
	case action.ShareTrace:
		return call.Verb == action.Trace
	case action.SharePort:
		return call.Verb == action.Port
	}
	return false
}

func reads(request action.Request) bool {
	switch r := request.(type) {
	case *action.WatchRequest:
		return !r.Input
	case *action.SayRequest, *action.HUDRequest:
		return false
	case *action.MonitorRequest:
		return r.Action == "status"
	case *action.ConsoleRequest:
		return r.Action == "status" || r.Action == "link" && r.Mode == action.LinkView
	}
	return action.OpOf(request).Class == action.Read
}

func views(request action.Request) bool {
	switch r := request.(type) {
	case *action.WatchRequest:
		return !r.Input
	case *action.EventsRequest:
		return r.ScreenOnly && !r.Work
	case *action.ThumbnailRequest:
		return true
	case *action.ConsoleRequest:
		return r.Action == "status"
	}
	return false
}

func controls(request action.Request) bool {
	switch r := request.(type) {
	case *action.WatchRequest, *action.SoundRequest, *action.ClipboardRequest:
		return true
	case *action.ConsoleRequest:
		return slices.Contains([]string{"take", "release", "pace", "visible", "care"}, r.Action)
	case *action.ComputerRequest:
		return r.Action == "status" || r.Action == "network"
	}
	return false
}

func works(request action.Request) bool {
	switch r := request.(type) {
	case *action.EventsRequest:
		return r.ScreenOnly
	case *action.ConsoleRequest:
		return r.Action == "desktop"
	case *action.ExecRequest:
		return len(r.Secrets) == 0 // The command could print them in disguise.
	case *action.AttachRequest, *action.ProcessRequest, *action.ReadFileRequest, *action.WriteFileRequest, *action.EditFileRequest,
		*action.ListFilesRequest, *action.UploadRequest, *action.DownloadRequest:
		return true
	}
	return false
}

func outOfReach(actor action.Actor, what, next string) error {
	names := actor.Grant.Computers
	return action.Errorf(action.Denied, "this credential is only for %s, so it cannot %s", strings.Join(names, ", "), what).
		Then("%s", cmp.Or(next, "give computer="+strings.Join(names, " or ")))
}
