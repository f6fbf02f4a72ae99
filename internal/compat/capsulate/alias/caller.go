package alias

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// ErrDryRun says that a call was held back, or was not made because an earlier one had been.
var ErrDryRun = errors.New("DRY RUN: nothing was done. The operator has switched on dry run")

// Caller makes the calls of one tool call, or of one run of steps.
type Caller struct {
	Do       action.Handler
	Actor    action.Actor
	Budget   action.Budget
	Progress func(action.Progress)
	// Computer, if set, is the computer of every call.
	Computer string
	Backlog  *Backlog

	// Replies collects every reply, for the effects and notes that outcomes leave out.
	Replies []*action.Reply
	// Driven lists the computers that were sent input.
	Driven []string
	// DryRun is set once a call has been held back.
	DryRun bool
}

// Call makes one call. Unless that is input, it first lets the desktop catch up.
func (c *Caller) Call(ctx context.Context, r action.Request) (*action.Reply, error) {
	if c.Computer != "" {
		action.SetComputer(r, c.Computer)
	}
	if err := action.FoldComputer(r); err != nil {
		return nil, err
	}
	computer, class := action.ComputerOf(r), action.OpOf(r).Class
	switch {
	case c.DryRun && class == action.Read: // It would see a desktop on which nothing has happened.
		return nil, ErrDryRun
	case class != action.Input:
		c.catchUp(ctx, computer)
	case !slices.Contains(c.Driven, computer):
		c.Driven = append(c.Driven, computer)
	}
	reply, err := c.Do(ctx, &action.Call{Verb: action.VerbOf(r), Request: r, Actor: c.Actor, Budget: c.Budget, Progress: c.Progress})
	if err != nil {
		return nil, err
	}
	if reply.DryRun {
		c.DryRun = true
		return nil, ErrDryRun
	}
	if class == action.Input && reply.Effect == nil {
		c.Backlog.add(computer)
	}
	c.Replies = append(c.Replies, reply)
	return reply, nil
}

// Ask makes a call whose result has the type R.
func Ask[R action.Result](ctx context.Context, c *Caller, request action.Request) (result R, _ error) {
	reply, err := c.Call(ctx, request)
	if err != nil {
		return result, err
	}
	result, ok := reply.Result.(R)
	if !ok {
		return result, action.Errorf(action.Failed, "%s gave no result", action.VerbOf(request).Name)
	}
	return result, nil
}

// Picture makes a look whose answer is an image.
func (c *Caller) Picture(ctx context.Context, request *action.LookRequest) (*action.Image, error) {
	reply, err := c.Call(ctx, request)
	if err != nil {
		return nil, err
	}
	if reply.Image == nil {
		return nil, action.Errorf(action.Failed, "the computer sent no image")
	}
	return reply.Image, nil
}

// CatchUp waits until the caller's computer has taken the input that did not wait.
func (c *Caller) CatchUp(ctx context.Context) {
	c.catchUp(ctx, cmp.Or(c.Computer, action.DefaultComputer))
}

func (c *Caller) catchUp(ctx context.Context, computer string) {
	if !c.Backlog.take(computer) {
		return
	}
	// Whatever fails this will fail the call that follows, if it matters there.
	ctx, cancel := context.WithTimeout(ctx, backlogTime)
	defer cancel()
	call := &action.Call{Verb: action.CatchUp, Request: &action.CatchUpRequest{On: action.On{Computer: computer}}, Actor: c.Actor, Budget: c.Budget}
	if reply, err := c.Do(ctx, call); err == nil {
		c.Replies = append(c.Replies, reply)
	}
}

// Remarks returns what replies tell beside their results: a refused host, a dialog, a download.
func Remarks(replies []*action.Reply) (remarks []string) {
	for _, reply := range replies {
		for _, effect := range []*action.Effect{reply.Earlier, reply.Effect} {
			if effect != nil {
				remarks = append(remarks, effect.Events...)
			}
		}
		remarks = append(remarks, reply.Notes...)
	}
	return slices.Compact(remarks)
}

// backlogTime is how long input can be left to take effect by itself.
const backlogTime = 2 * time.Second

// Backlog knows the computers that may still be working on input. Callers can share one.
type Backlog struct {
	mu   sync.Mutex
	sent map[string]time.Time
}

func (b *Backlog) add(computer string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.sent == nil {
		b.sent = map[string]time.Time{}
	}
	maps.DeleteFunc(b.sent, func(_ string, at time.Time) bool { return time.Since(at) > backlogTime })
	b.sent[computer] = time.Now()
}

func (b *Backlog) take(computer string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	defer delete(b.sent, computer)
	return time.Since(b.sent[computer]) < backlogTime
}
