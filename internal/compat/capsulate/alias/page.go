package alias

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

var (
	fields      = strings.Fields("textbox searchbox password spinbutton combobox")
	interactive = append(strings.Fields("button togglebutton clickable link checkbox radio switch slider listbox "+
		"option tab menuitem menuitemcheckbox menuitemradio treeitem"), fields...)
)

// Target names an element of the page.
type Target struct {
	Ref      string `json:"ref,omitempty" doc:"From a snapshot, such as e12"`
	Selector string `json:"selector,omitempty" doc:"CSS"`
	Text     string `json:"text,omitempty" doc:"Text that it shows"`
}

// plan makes the call that build gives for the target. Of several ways to name it
// the surest counts, and of several elements with its text one of the roles.
func (t Target) plan(roles []string, build func(action.Target) *Plan) (*Plan, error) {
	switch {
	case t.Ref != "":
		return build(action.Target{Ref: t.Ref}), nil
	case t.Selector != "":
		return t.bySelector(build), nil
	case t.Text == "":
		return nil, action.Errorf(action.Invalid, "no element was named").Then("give ref, selector or text")
	}
	look := &action.LookRequest{Window: action.Page, Find: t.Text}
	return Then(look, func(ctx context.Context, c *Caller, reply *action.Reply) (*Outcome, error) {
		found := slices.DeleteFunc(reply.Result.(*action.LookResult).Elements, func(e action.Element) bool { return e.Role == "document" })
		if len(found) == 0 {
			return nil, action.Errorf(action.NotFound, "nothing in the page shows %s", action.Quote(action.Shorten(t.Text, 100))).Then("take a snapshot, and give a ref")
		}
		doubt := func(e action.Element) (n int) {
			if !slices.Contains(roles, e.Role) {
				n += 2
			}
			if !strings.EqualFold(e.Name, strings.TrimSpace(t.Text)) {
				n++
			}
			return n
		}
		best := slices.MinFunc(found, func(a, b action.Element) int { return doubt(a) - doubt(b) })
		return build(action.Target{Ref: best.Ref}).Run(ctx, c)
	}), build(action.Target{Ref: "e1"}).Request.Validate()
}

// bySelector takes the first of several elements that the selector matches.
func (t Target) bySelector(build func(action.Target) *Plan) *Plan {
	direct := build(action.Target{Selector: t.Selector, Window: action.Page})
	return &Plan{direct.Request, func(ctx context.Context, c *Caller) (*Outcome, error) {
		out, ambiguous := direct.Run(ctx, c)
		if !action.Is(ambiguous, action.Ambiguous) {
			return out, ambiguous
		}
		reply, err := c.Call(ctx, &action.WaitRequest{Until: "element", Selector: t.Selector, Window: action.Page, Timeout: 0.001})
		if err != nil || reply.Result.(*action.WaitResult).Element == nil {
			return nil, ambiguous
		}
		return build(action.Target{Ref: reply.Result.(*action.WaitResult).Element.Ref}).Run(ctx, c)
	}}
}

// BrowserClick clicks an element of the page.
type BrowserClick struct {
	Target
	Clicks int    `json:"clicks,omitempty" doc:"2 double-clicks"`
	Button string `json:"button,omitempty" enum:"left,right,middle"`
}

// Plan implements [Op].
func (o *BrowserClick) Plan(after action.After) (*Plan, error) {
	return o.plan(interactive, func(t action.Target) *Plan {
		return done(&action.ClickRequest{Target: t, Button: o.Button, Count: new(cmp.Or(o.Clicks, 1)), After: after})
	})
}

// BrowserFill replaces a field's text.
type BrowserFill struct {
	Target
	Value  string `json:"value" arg:"required"`
	Submit bool   `json:"submit,omitempty" doc:"Then press Enter"`
}

// Plan implements [Op].
func (o *BrowserFill) Plan(after action.After) (*Plan, error) {
	return o.plan(fields, func(t action.Target) *Plan {
		return done(&action.TypeRequest{Text: o.Value, Target: t, Clear: true, Submit: o.Submit, After: after})
	})
}

// BrowserSelect chooses an option of a drop-down list.
type BrowserSelect struct {
	Target
	Option string `json:"option" arg:"required" doc:"Its label or its value"`
}

// Plan implements [Op].
func (o *BrowserSelect) Plan(after action.After) (*Plan, error) {
	return o.plan([]string{"combobox", "listbox"}, func(t action.Target) *Plan {
		return done(&action.ElementRequest{Action: "select", Target: t, Value: &o.Option, After: after})
	})
}

// BrowserScroll scrolls the page, or brings an element into view.
type BrowserScroll struct {
	DY int `json:"dy,omitempty" doc:"Pixels; below 0 is up. Default 600"`
	Target
}

// Plan implements [Op].
func (o *BrowserScroll) Plan(after action.After) (*Plan, error) {
	if o.Target == (Target{}) {
		return done(&action.BrowserRequest{Action: "scroll", DY: cmp.Or(o.DY, 600), After: after}), nil
	}
	return o.plan(nil, func(t action.Target) *Plan {
		return done(&action.ElementRequest{Action: "scroll_into_view", Target: t, After: after})
	})
}

// BrowserWait waits for an element, a text or the page's load.
type BrowserWait struct {
	Target
	State     string `json:"state,omitempty" enum:"visible,hidden" doc:"Default visible"`
	TimeoutMS *int   `json:"timeoutMs,omitempty" doc:"Default 10000, at most 110000"`
}

// Plan implements [Op].
func (o *BrowserWait) Plan(action.After) (*Plan, error) {
	wait, err := milliseconds("timeoutMs", o.TimeoutMS, 10_000, 110_000)
	if err != nil {
		return nil, err
	}
	r := &action.WaitRequest{Until: "element", Window: action.Page, Timeout: wait}
	switch {
	case o.Ref != "":
		r.Ref, r.Window = o.Ref, ""
	case o.Selector != "":
		r.Selector = o.Selector
	case o.Text != "":
		r.Until, r.Value = "text", o.Text
	default:
		r.Until = "load"
	}
	if o.State == "hidden" && r.Until != "load" {
		r.Until = "gone"
	}
	return Single(r, func(r *action.WaitResult) any { return waited{Met: true, WaitedMS: r.WaitedMS} }), nil
}

// BrowserText reads the text of the page, or of one element.
type BrowserText struct {
	Target
	Max int `json:"max,omitempty" doc:"Characters. Default 20000"`
}

// Plan implements [Op].
func (o *BrowserText) Plan(action.After) (*Plan, error) {
	if err := InRange("max", &o.Max, 0, 1<<30); err != nil {
		return nil, err
	}
	read := func(t action.Target) *Plan {
		return prose(&action.LookRequest{Show: "text", Ref: t.Ref, Selector: t.Selector, Window: t.Window}, func(r *action.LookResult) string {
			return action.Shorten(r.Content, cmp.Or(o.Max, 20_000))
		})
	}
	if o.Target == (Target{}) {
		return read(action.Target{Window: action.Page}), nil
	}
	return o.plan(nil, read)
}

// prose plans a look whose result is a text.
func prose(r *action.LookRequest, write func(*action.LookResult) string) *Plan {
	return Then(r, func(_ context.Context, _ *Caller, reply *action.Reply) (*Outcome, error) {
		text := write(reply.Result.(*action.LookResult))
		return &Outcome{Value: text, Text: text}, nil
	})
}

// BrowserSnapshot outlines the page.
type BrowserSnapshot struct {
	Interactive bool   `json:"interactive,omitempty" doc:"Only what takes input"`
	Max         int    `json:"max,omitempty" doc:"Elements. Default 400"`
	Tab         string `json:"tab,omitempty" doc:"Default: the current one"`
}

// Plan implements [Op].
func (o *BrowserSnapshot) Plan(after action.After) (*Plan, error) {
	plan := prose(&action.LookRequest{Window: action.Page}, o.outline)
	return inTab(o.Tab, after, plan), InRange("max", &o.Max, 0, 1<<30)
}

func (o *BrowserSnapshot) outline(r *action.LookResult) string {
	if len(r.Elements) == 0 {
		return r.Content
	}
	page, elements := r.Elements[0], r.Elements[1:]
	if o.Interactive {
		elements = slices.DeleteFunc(elements, func(e action.Element) bool { return !slices.Contains(interactive, e.Role) })
	}
	shown := min(len(elements), cmp.Or(o.Max, 400))
	lines := []string{fmt.Sprintf("%s %s", action.Quote(page.Name), strings.Join(strings.Fields(page.Value), "%20"))}
	for _, e := range elements[:shown] {
		if e.Offscreen {
			e.States = append(e.States, "off-screen")
		}
		lines = append(lines, e.Line())
	}
	if more := len(elements) - shown + r.Remaining; more > 0 {
		lines = append(lines, fmt.Sprintf("Left out: %s. Raise max, or scroll.", action.Plural(more, "more element")))
	}
	return strings.Join(lines, "\n")
}
