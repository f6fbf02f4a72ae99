package fleet

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// ready returns a call's computer and its session, making and starting it if need be.
func (f *Fleet) ready(ctx context.Context, call *action.Call) (*computer, *link.Session, error) {
	f.mu.Lock()
	c, err := f.findOrPlan(action.ComputerOf(call.Request), "")
	var session *link.Session
	var j *job
	if err == nil {
		f.touch(c)
		if session, err = c.linked(), c.buildFailure; session == nil && err == nil {
			j = f.start(c)
		}
	}
	f.mu.Unlock()
	if j == nil {
		return c, session, err
	}
	switch err := j.await(ctx, call.Budget.Patience, call.Report); {
	case errors.Is(err, errOutlasted):
		progress, _ := j.latest()
		return nil, nil, action.Errorf(action.NotReady, "%s was not carried out: computer %s is still being prepared, at %s", call.Verb.Name, c.name, progress).
			Then("call wait with until=job and job=%s, then repeat this call", j.id)
	case err != nil:
		return nil, nil, err
	}
	if session = c.linked(); session == nil {
		return nil, nil, action.Errorf(action.Unavailable, "computer %s stopped answering as soon as it had started", c.name).Then("call again")
	}
	return c, session, nil
}

// forward passes a call to its computer's guest agent. A read that a lost link cut
// off is made once more; a change never is.
func (f *Fleet) forward(ctx context.Context, call *action.Call) (*action.Reply, error) {
	if err := f.permit(call); err != nil {
		return nil, err
	}
	began := time.Now()
	inner := *call
	spend := func() {
		if spent := time.Since(began); call.Budget.Patience > 0 && spent > 10*time.Millisecond {
			inner.Budget.Patience = max(call.Budget.Patience-spent, min(call.Budget.Patience, time.Second))
		}
	}
	for again := call.Op().Class == action.Read && call.Streams == nil; ; again = false {
		c, session, err := f.ready(ctx, &inner)
		if err != nil {
			return nil, err
		}
		spend()
		f.mu.Lock()
		work := c.work
		f.mu.Unlock()
		mark := c.egress.Mark()
		done := f.use(c)
		reply, err := f.callGuest(ctx, session, inner)
		done()
		err = f.explainCut(c, err)
		if call.Verb != action.Port { // Nobody reads its answers.
			if reply, err = reportNetwork(c, mark, reply, err); err == nil && c.refreshed.Swap(false) {
				reply.Notef("The computer had stopped, and has started again. Its earlier programs are gone.")
				f.noteFreshRoot(reply, c)
			}
		}
		switch {
		case err == nil:
			c.noteFrame(reply.Frame)
			return reply, nil
		// Once work has ended, the link was closed by a stop, which trying again would undo.
		case !again || !action.Is(err, action.Unavailable) || !isClosed(session) || work.Err() != nil:
			return nil, err
		}
		spend()
	}
}

// noteFrame queues a frame to be stored. The guest holds only its latest, so that replaces any other.
func (c *computer) noteFrame(id string) {
	if id == "" {
		return
	}
	select {
	case <-c.frame:
	default:
	}
	select {
	case c.frame <- id:
	default:
	}
}

func (f *Fleet) keepFrame(c *computer, session *link.Session, id string) {
	err := f.opts.Frames.KeepFrame(c.name, id, func() (*action.Image, error) {
		reply, err := control(f.ctx, session, link.Frame, &link.FrameRequest{ID: id}, 10*time.Second)
		if err != nil {
			return nil, err
		}
		if reply.Image == nil {
			return nil, errors.New("the reply holds no image")
		}
		return reply.Image, checkImage(reply.Image, action.Budget{})
	})
	if err != nil {
		slog.Debug("a frame was not stored", "computer", c.name, "error", err)
	}
}
