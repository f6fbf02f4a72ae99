package fleet

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// existing returns a call's computer once it has a disk. It starts only one that is new.
func (f *Fleet) existing(ctx context.Context, call *action.Call) (*Computer, error) {
	c, err := f.FindOrPlan(ctx, call)
	if err == nil && !c.is(made) {
		_, err = c.ready(ctx, call)
	}
	return c, err
}

// ready returns the computer's session, making and starting it if need be.
func (c *Computer) ready(ctx context.Context, call *action.Call) (*link.Session, error) {
	if session := c.Session(); session != nil {
		return session, nil
	}
	if err := c.buildErr.Load(); err != nil {
		return nil, err
	}
	job := c.Start()
	switch err := job.Await(ctx, call.Budget.Patience, call.Report); {
	case errors.Is(err, dispatch.ErrOutlasted):
		return nil, action.Errorf(action.NotReady, "%s was not carried out: computer %s is still being prepared, at %s", call.Verb.Name, c.Name, job.Progress()).
			Then("call wait with until=job and job=%s, then repeat this call", job.ID)
	case err != nil:
		return nil, err
	}
	return c.StartedSession()
}

// StartedSession returns the session of a computer whose start has just ended well.
func (c *Computer) StartedSession() (*link.Session, error) {
	if session := c.Session(); session != nil {
		return session, nil
	}
	return nil, action.Errorf(action.Unavailable, "computer %s stopped answering as soon as it had started", c.Name).Then("call again")
}

// forward passes a call to its computer's guest agent. A read that a lost link cut off is made once more; a change never is.
func (f *Fleet) forward(ctx context.Context, call *action.Call) (*action.Reply, error) {
	c, err := f.FindOrPlan(ctx, call)
	if err != nil {
		return nil, err
	}
	defer c.Use()()
	began := time.Now()
	inner := *call
	for again := call.Op().Class == action.Read && call.Streams == nil; ; again = false {
		session, err := c.ready(ctx, &inner)
		if err != nil {
			return nil, err
		}
		inner.Budget = call.Budget.Left(began)
		work := c.Work()
		reply, err := c.call(ctx, session, inner)
		// Once work has ended, the link was closed by a stop, which trying again would undo.
		if !again || !action.Is(err, action.Unavailable) || !session.IsClosed() || work.Err() != nil {
			return reply, err
		}
		inner.Budget = call.Budget.Left(began)
	}
}

// call makes one call, and adds to its answer what only the daemon knows.
func (c *Computer) call(ctx context.Context, session *link.Session, call action.Call) (*action.Reply, error) {
	mark := c.egress.Mark()
	reply, err := callGuest(ctx, session, call, c.fleet.Limits)
	if err != nil {
		failure := action.AsError(err)
		c.noteFrame(failure.Frame)
		if why := c.DiskErr(); why != nil { // The call failed because the computer filled the disk.
			explained := *action.AsError(why)
			explained.Code = failure.Code
			err = &explained
		}
	}
	if call.Verb == action.Port { // Nobody reads its answers.
		return reply, err
	}
	reply, err = c.reportNetwork(mark, reply, err)
	if err != nil {
		return nil, err
	}
	if c.rebooted.Swap(false) {
		reply.Notef("The computer had stopped, and has started again. Its earlier programs are gone.")
		c.noteFreshRoot(reply)
	}
	c.noteFrame(reply.Frame)
	return reply, nil
}

// noteFrame queues a frame to be stored. The guest holds only its latest, so that replaces any other.
func (c *Computer) noteFrame(id string) {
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

func (c *Computer) keepFrame(session *link.Session, id string) {
	err := c.fleet.Frames.KeepFrame(c.Name, id, func() (*action.Image, error) {
		reply, err := Control(c.fleet.ctx, session, link.Frame, &link.FrameRequest{ID: id}, 10*time.Second)
		if err != nil {
			return nil, err
		}
		if reply.Image == nil {
			return nil, errors.New("the reply holds no image")
		}
		return reply.Image, checkImage(reply.Image, action.Budget{})
	})
	if err != nil {
		slog.Debug("a frame was not stored", "computer", c.Name, "error", err)
	}
}
