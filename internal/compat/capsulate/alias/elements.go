package alias

import (
	"cmp"
	"context"

	"github.com/cubicle-computer/cubicle/action"
)

// longestWait bounds a wait on the desktop, in milliseconds.
const longestWait = 120_000

// Selector picks elements of the desktop.
type Selector struct {
	Role   string `json:"role,omitempty" doc:"Such as button or text"`
	Name   string `json:"name,omitempty" doc:"A part of the name"`
	Text   string `json:"text,omitempty" doc:"A part of the name or the value"`
	Exact  bool   `json:"exact,omitempty" doc:"Match the whole, not a part"`
	State  string `json:"state,omitempty" doc:"Such as focused, checked or enabled"`
	Window string `json:"window,omitempty" doc:"A part of a window's title"`
}

func (s Selector) find(until string, limit int, wait action.Seconds) *action.FindRequest {
	return &action.FindRequest{
		Role:     s.Role,
		Name:     s.Name,
		Contains: s.Text,
		Exact:    s.Exact,
		State:    s.State,
		Window:   s.Window,
		Until:    until,
		Limit:    limit,
		Timeout:  wait,
	}
}

func (s Selector) String() string { return action.Shorten(action.JSON(s), 300) }

// pick finds the match at an index, and goes on with it.
func (s Selector) pick(r *action.FindRequest, index int, then func(context.Context, *Caller, action.Element) (*Outcome, error)) *Plan {
	return Then(r, func(ctx context.Context, c *Caller, reply *action.Reply) (*Outcome, error) {
		switch found := reply.Result.(*action.FindResult).Elements; {
		case index < len(found):
			return then(ctx, c, found[index])
		case len(found) > 0:
			return nil, action.Errorf(action.NotFound, "index is %d, but %s matches only %s", index, s, action.Plural(len(found), "element")).Then("count from 0")
		}
		return nil, action.Errorf(action.NotFound, "no element matches %s", s).Then("read the tree, to see what there is")
	})
}

// Tree reads the accessibility tree.
type Tree struct {
	MaxDepth    *int   `json:"maxDepth,omitempty" doc:"Windows are at depth 0"`
	Window      string `json:"window,omitempty" doc:"A part of a window's title"`
	Interesting *bool  `json:"interesting,omitempty" doc:"false keeps the nodes that only lay others out. Default true"`
}

// Plan implements [Op].
func (o *Tree) Plan(action.After) (*Plan, error) {
	r := &action.FindRequest{Window: o.Window, MaxDepth: o.MaxDepth, Raw: o.Interesting != nil && !*o.Interesting}
	return Single(r, func(r *action.FindResult) any {
		return Object{"backend": "atspi", "roots": nest(r.Elements), "nodeCount": len(r.Elements), "truncated": r.Truncated}
	}), nil
}

// FindElement lists the elements that match.
type FindElement struct {
	Selector
	Limit int `json:"limit,omitempty" doc:"Default 50"`
}

// Plan implements [Op].
func (o *FindElement) Plan(action.After) (*Plan, error) {
	return Single(o.find("present", cmp.Or(o.Limit, 50), 0), func(r *action.FindResult) any {
		return Object{"elements": Each(r.Elements, elementOf), "count": len(r.Elements)}
	}), nil
}

// WaitElement waits for an element to appear.
type WaitElement struct {
	Selector
	TimeoutMS *int `json:"timeoutMs,omitempty" doc:"Default 10000"`
}

// Plan implements [Op].
func (o *WaitElement) Plan(action.After) (*Plan, error) {
	wait, err := milliseconds("timeoutMs", o.TimeoutMS, 10_000, longestWait)
	return o.pick(o.find("present", 1, wait), 0, func(_ context.Context, _ *Caller, e action.Element) (*Outcome, error) {
		return &Outcome{Value: Object{"found": true, "element": elementOf(e)}, Text: "There is " + e.Line()}, nil
	}), err
}

// ClickElement waits for an element, and clicks it.
type ClickElement struct {
	Selector
	Button string `json:"button,omitempty" enum:"left,right,middle"`
	Count  int    `json:"count,omitempty" doc:"2 double-clicks"`
	WaitMS *int   `json:"waitMs,omitempty" doc:"How long it may take to appear. Default 5000"`
}

// Plan implements [Op].
func (o *ClickElement) Plan(after action.After) (*Plan, error) {
	wait, err := milliseconds("waitMs", o.WaitMS, 5000, longestWait)
	return o.pick(o.find("present", 1, wait), 0, func(ctx context.Context, c *Caller, e action.Element) (*Outcome, error) {
		reply, err := c.Call(ctx, &action.ClickRequest{Target: action.Target{Ref: e.Ref}, Button: o.Button, Count: new(cmp.Or(o.Count, 1)), After: after})
		if err != nil {
			return nil, err
		}
		return &Outcome{Value: Object{"ok": true, "element": elementOf(e)}, Text: reply.Result.Text()}, nil
	}), cmp.Or(err, InRange("count", &o.Count, 0, 10))
}

// Element works a control without the pointer.
type Element struct {
	Action string `json:"action" arg:"required" enum:"set_value,clear,toggle,expand,collapse,invoke,select,focus,scroll_into_view"`
	Selector
	Value *string `json:"value,omitempty" doc:"For set_value, or the option to select"`
	Index int     `json:"index,omitempty" doc:"Which of several matches, from 0"`
}

// Plan implements [Op]. It always waits for the effect, since its result is the element afterwards.
func (o *Element) Plan(action.After) (*Plan, error) {
	request := func(ref string) *action.ElementRequest {
		return &action.ElementRequest{Action: o.Action, Target: action.Target{Ref: ref}, Value: o.Value}
	}
	find := o.find("present", o.Index+1, 0)
	find.Hidden = true
	return o.pick(find, o.Index, func(ctx context.Context, c *Caller, e action.Element) (*Outcome, error) {
		reply, err := c.Call(ctx, request(e.Ref))
		if err != nil {
			return nil, err
		}
		// An element that has gone is given as it was.
		if now, err := c.Call(ctx, &action.FindRequest{Ref: e.Ref}); err == nil {
			e = append(now.Result.(*action.FindResult).Elements, e)[0]
		}
		return &Outcome{Value: Object{"ok": true, "element": elementOf(e)}, Text: reply.Result.Text()}, nil
	}), cmp.Or(InRange("index", &o.Index, 0, 100_000), request("e1").Validate())
}
