// Package dispatch takes each call to the one handler of its operation. It also holds what
// handlers share: the jobs that outlast calls, the calls under way, the events and the metrics.
package dispatch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

// Middleware wraps a handler. It can refuse a call, or pass it on.
type Middleware func(next action.Handler) action.Handler

// Mux finds the handler of a call's operation. It is made before the parts that it serves, so each of them
// can keep [Mux.Do] for calls of its own. Those wait until [Mux.Start] has put the checks in place.
type Mux struct {
	handlers map[string]action.Handler
	// repeated holds the operations that were registered more than once.
	repeated []string

	started chan struct{}
	entry   action.Handler
}

// NewMux makes a mux without handlers.
func NewMux() *Mux {
	return &Mux{handlers: map[string]action.Handler{}, started: make(chan struct{})}
}

// Handle registers the handler of some operations. It must be called before [Mux.Start].
func (m *Mux) Handle(handler action.Handler, operations ...string) {
	for _, name := range operations {
		if m.handlers[name] != nil {
			m.repeated = append(m.repeated, name)
		}
		m.handlers[name] = handler
	}
}

// Handle registers a handler that takes its request by type. If no operations are named, it serves all of the request's verb.
func Handle[R action.Request](m *Mux, handler func(context.Context, *action.Call, R) (*action.Reply, error), operations ...string) {
	if len(operations) == 0 {
		var request R
		operations = Operations(action.VerbOf(request))
	}
	m.Handle(Typed(handler), operations...)
}

// Typed adapts a handler that takes its request by type.
func Typed[R action.Request](handler func(context.Context, *action.Call, R) (*action.Reply, error)) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		return handler(ctx, call, call.Request.(R))
	}
}

// Result is [Handle] for a handler whose whole reply is its result.
func Result[R action.Request, Res action.Result](m *Mux, handler func(context.Context, *action.Call, R) (Res, error), operations ...string) {
	Handle(m, func(ctx context.Context, call *action.Call, request R) (*action.Reply, error) {
		return Reply(handler(ctx, call, request))
	}, operations...)
}

// Reply makes a handler's answer of a result, or of an error.
func Reply[Res action.Result](result Res, err error) (*action.Reply, error) {
	if err != nil {
		return nil, err
	}
	return &action.Reply{Result: result}, nil
}

// Operations names all the operations of some verbs.
func Operations(verbs ...*action.Verb) []string {
	var names []string
	for _, verb := range verbs {
		if verb.Internal {
			names = append(names, verb.Name)
		}
		for _, op := range verb.Ops() {
			names = append(names, op.Name)
		}
	}
	return names
}

// Served names the operations that have a handler.
func (m *Mux) Served() []string { return slices.Sorted(maps.Keys(m.handlers)) }

// Verify fails unless each of the operations has exactly one handler, and no other has any.
func (m *Mux) Verify(operations []string) error {
	var faults []error
	for _, name := range m.repeated {
		faults = append(faults, fmt.Errorf("the operation %s has two handlers", name))
	}
	for _, name := range operations {
		if m.handlers[name] == nil {
			faults = append(faults, fmt.Errorf("the operation %s has no handler", name))
		}
	}
	for name := range m.handlers {
		if !slices.Contains(operations, name) {
			faults = append(faults, fmt.Errorf("%s has a handler, but is not an operation here", name))
		}
	}
	return errors.Join(faults...)
}

// Start lets calls in. Each passes the middleware in the order given, and then reaches its handler.
func (m *Mux) Start(middleware ...Middleware) {
	m.entry = m.route
	for _, wrap := range slices.Backward(middleware) {
		m.entry = wrap(m.entry)
	}
	close(m.started)
}

// Do implements [action.Handler]. A panic ends that call alone.
func (m *Mux) Do(ctx context.Context, call *action.Call) (reply *action.Reply, err error) {
	select {
	case <-m.started:
	default:
		// Only here does the context count. A stop must take hold even if its caller has left.
		select {
		case <-m.started:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
	defer action.Recover(call.Verb.Name, &err)
	return m.entry(ctx, call)
}

func (m *Mux) route(ctx context.Context, call *action.Call) (*action.Reply, error) {
	name := call.Op().Name
	handler := m.handlers[name]
	if handler == nil {
		return nil, action.Errorf(action.Unsupported, "nothing here carries out %s", name)
	}
	return handler(ctx, call)
}
