package presence

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// ask is what an agent waits for the operator to do. It is open for as long as the agent waits.
type ask struct {
	action.FaceAsk
	answers chan answer
}

type answer struct {
	declined bool
	distance float64
}

// answer closes the open ask, if the operator has just done what it asks. The caller holds c.mu.
func (c *Check) answer(did *action.FaceRequest, distance float64) {
	if a := c.asked; a != nil && (did.Action == "decline" || did.Action == a.Action && strings.EqualFold(did.Name, a.Name)) {
		a.answers <- answer{did.Action == "decline", distance}
		c.asked = nil
	}
}

func (c *Check) forAgent(ctx context.Context, call *action.Call, r *action.PresenceRequest) (*action.PresenceResult, error) {
	if !c.Enabled() {
		return nil, errOff()
	}
	c.mu.Lock()
	faces, err := c.faces.read()
	c.mu.Unlock()
	switch {
	case err != nil:
		return nil, err
	case r.Action == "status":
		result := &action.PresenceResult{Present: c.Present(), Faces: listed(faces)}
		result.Summary = "By the latest check the operator is " + presence(result.Present) + ". " + action.Plural(len(faces), "face") + " enrolled."
		return result, nil
	case r.Action == "delete" && !slices.ContainsFunc(faces, named(r.Name)):
		return nil, errNoFace(r.Name)
	case r.Action != "delete" && !Installed(c.opts.Home):
		return nil, action.Errorf(action.NotReady, "the face library is not installed").Then("the operator can run `cubicle presence install`")
	case r.Action == "check" && len(faces) == 0:
		return nil, action.Errorf(action.NotReady, "no face is enrolled").Then("the operator can enrol on the console's Presence page")
	}
	got, err := c.put(ctx, call, r)
	const where = "`cubicle presence open` shows them the console's Presence page"
	switch {
	case err != nil:
		return nil, err
	case r.Action == "check" && got == nil:
		return &action.PresenceResult{Summary: "The operator is absent: nobody answered. Tell them, and ask again; " + where + "."}, nil
	case r.Action == "check":
		present := !got.declined && got.distance <= *cmp.Or(r.Tolerance, new(action.FaceTolerance))
		return &action.PresenceResult{Present: present, Summary: "The operator is " + presence(present) + "."}, nil
	case got == nil:
		return nil, action.Errorf(action.Timeout, "only the operator can %s a face, and they have not done so", r.Action).Then("tell them; %s", where)
	case got.declined:
		return nil, action.Errorf(action.Denied, "the operator declined").Then("do not ask again unless they tell you to")
	}
	return &action.PresenceResult{Present: c.Present(), Summary: "The operator has done so."}, nil
}

func presence(present bool) string {
	if present {
		return "present"
	}
	return "absent"
}

// put shows an ask in the console, and waits. The answer is nil if none came in time.
func (c *Check) put(ctx context.Context, call *action.Call, r *action.PresenceRequest) (*answer, error) {
	patience := r.Wait.Or(action.CoreBudget.Patience)
	patience = min(patience, cmp.Or(call.Budget.Patience, patience))
	mine := &ask{
		action.FaceAsk{Action: r.Action, Name: r.Name, Camera: r.Camera, By: action.Shorten(call.Actor.Name, 40), Expires: time.Now().Add(patience)},
		make(chan answer, 1),
	}
	c.mu.Lock()
	if c.asked != nil {
		c.mu.Unlock()
		return nil, action.Errorf(action.Unavailable, "the operator is being asked something else").Then("call again once they have answered")
	}
	c.asked = mine
	c.mu.Unlock()
	c.changed()
	defer c.changed()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.asked == mine {
			c.asked = nil
		}
	}()
	call.Report("waiting for the operator, on the console's Presence page", 0)
	select {
	case got := <-mine.answers:
		return &got, nil
	case <-time.After(patience):
		return nil, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
