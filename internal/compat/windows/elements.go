package windows

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

type elements struct {
	Handle       int      `json:"window_handle" arg:"required"`
	Operation    string   `json:"operation" arg:"required" enum:"list,info,click,double_click,right_click,hover,set_text,get_text,wait,exists,rect,visible,enabled,verify_text"`
	ControlID    string   `json:"control_id,omitempty" doc:"From list or info"`
	AutoID       string   `json:"auto_id,omitempty" arg:"extra"`
	Title        string   `json:"title,omitempty" doc:"The control's whole name, in any letter case"`
	ControlType  string   `json:"control_type,omitempty" doc:"Such as Button, Edit, CheckBox or MenuItem"`
	ClassName    string   `json:"class_name,omitempty" arg:"extra"`
	X            *int     `json:"x,omitempty" doc:"From the window's corner, unless absolute"`
	Y            *int     `json:"y,omitempty"`
	Absolute     bool     `json:"absolute,omitempty"`
	Monitor      *int     `json:"monitor_index,omitempty" doc:"With absolute: measure from this monitor's corner"`
	Text         *string  `json:"text,omitempty" doc:"For set_text"`
	ExpectedText *string  `json:"expected_text,omitempty" doc:"For verify_text"`
	ExactMatch   bool     `json:"exact_match,omitempty"`
	Button       string   `json:"button,omitempty" enum:"left,right,middle"`
	Duration     *float64 `json:"duration,omitempty" doc:"Seconds that hover stays"`
	SnapshotID   string   `json:"snapshot_id,omitempty" doc:"From get_window_state"`
	ElementIndex *int     `json:"element_index,omitempty"`
	Dispatch     string   `json:"dispatch,omitempty" enum:"foreground,background" doc:"Only set_text works in the background"`
	Verify       bool     `json:"verify,omitempty" doc:"Fail unless the action has a visible effect"`
	VerifyText   string   `json:"verify_text,omitempty" doc:"Fail unless this text shows afterwards"`
	MaxDepth     *int     `json:"max_depth,omitempty" doc:"For list. Default 2"`
	Timeout      *float64 `json:"timeout,omitempty" doc:"Seconds to wait for the control, or for verify_text. Default 10; exists does not wait unless this is given"`
}

func (o *elements) points() bool {
	return slices.Contains([]string{"click", "double_click", "right_click", "hover"}, o.Operation)
}

func (o *elements) named() bool { return o.ControlID+o.Title+o.ControlType+o.SnapshotID != "" }

func (o *elements) check() error {
	switch {
	case o.Operation == "list":
	case o.AutoID+o.ClassName != "" && o.ControlID+o.Title+o.SnapshotID == "":
		return action.Errorf(action.Unsupported, "Cubicle does not find controls by auto_id or class_name").
			Then("give title and control_type, or a control_id from the operation list")
	case (o.SnapshotID == "") != (o.ElementIndex == nil):
		return missing("a snapshot's element", "both snapshot_id and element_index")
	case !o.named() && (!o.points() || o.X == nil || o.Y == nil):
		return missing(o.Operation, "title, control_type, control_id, or snapshot_id and element_index")
	case o.Operation == "set_text" && o.Text == nil:
		return missing("set_text", "text")
	case o.Operation == "verify_text" && o.ExpectedText == nil:
		return missing("verify_text", "expected_text")
	case o.Dispatch == "background" && o.points():
		return action.Errorf(action.Denied, "nothing was done, because %s uses the real pointer and cannot happen in the background", o.Operation).
			Then("use dispatch foreground")
	}
	return nil
}

func (o *elements) run(ctx context.Context, c *call) *result {
	c.fail(o.check())
	patience := c.span("timeout", o.Timeout, 10)
	c.ignore(o.AutoID+o.ClassName != "", "auto_id or class_name", "the other fields choose the control")
	w := c.window(ctx, o.Handle)
	switch {
	case c.err != nil:
		return failure(c.err)
	case o.Operation == "list":
		outline := c.controls(ctx, w, *cmp.Or(o.MaxDepth, new(2))+1)
		return success(object{"window_handle": o.Handle, "elements": nest(outline)}, "Found %s.", action.Plural(len(outline), "control"))
	case !o.named():
		area := w.Bounds
		if o.Absolute {
			area = c.monitorArea(ctx, o.Monitor)
		}
		return o.act(ctx, c, w, pointIn(area, *o.X, *o.Y), patience)
	case o.Operation == "exists" && o.Timeout == nil:
		patience = 0
	}
	found := o.find(ctx, c, w, patience)
	switch {
	case o.Operation == "exists":
		if action.Is(c.err, action.StaleRef) {
			c.err = nil
		}
		return success(object{"exists": len(found) > 0}, "Found %s.", action.Plural(len(found), "control"))
	case len(found) == 0:
		return failure(action.Errorf(action.NotFound, "%s has no such control", action.Quote(w.Title)).Then("get_window_state shows what it has"))
	case len(found) > 1 && o.Operation != "wait":
		var names []string
		for _, e := range found {
			names = append(names, fmt.Sprintf("%s (%s %s)", e.Ref, controlType(e.Role), action.Quote(e.Name)))
		}
		return failure(action.Errorf(action.Ambiguous, "several controls match: %s", strings.Join(names, ", ")).Then("give one of those as control_id"))
	case o.points() || o.Operation == "set_text":
		return o.act(ctx, c, w, action.Target{Ref: found[0].Ref}, patience)
	}
	return o.describe(ctx, c, found[0])
}

// find returns the first few controls that the fields can mean.
func (o *elements) find(ctx context.Context, c *call, w action.Window, patience action.Seconds) []action.Element {
	if o.SnapshotID != "" {
		ref, err := c.snapshots.ref(o.SnapshotID, *o.ElementIndex, w)
		c.fail(err)
		// Unlike a search, this knows the words of OCR, and says so if the control has gone.
		seen := ask[action.LookResult](ctx, c, &action.LookRequest{Ref: ref})
		return seen.Elements[:min(len(seen.Elements), 1)]
	}
	// The first search does not wait, since it also finds what is scrolled away or in a closed menu.
	request := &action.FindRequest{Ref: o.ControlID, Name: o.Title, Role: roleOf(o.ControlType), Exact: true, Window: w.Ref, Limit: 10, Hidden: true}
	found := ask[action.FindResult](ctx, c, request)
	if len(found.Elements) == 0 && patience > 0 {
		request.Until, request.Timeout = "present", patience
		found = ask[action.FindResult](ctx, c, request)
	}
	return slices.DeleteFunc(found.Elements, func(e action.Element) bool { return e.Ref == w.Ref && len(found.Elements) > 1 })
}

func (o *elements) describe(ctx context.Context, c *call, e action.Element) *result {
	switch o.Operation {
	case "info", "wait":
		return success(controlRecord(e), "%s", e.Line())
	case "rect":
		return success(edges(e.Bounds), "It is %s.", e.Bounds)
	case "visible":
		return success(object{"visible": visible(e)}, "%s", e.Line())
	case "enabled":
		return success(object{"enabled": !e.Has("disabled")}, "%s", e.Line())
	}
	text := shownText(e)
	if e.Value != "" { // An outline has only a part of a long one.
		text = ask[action.LookResult](ctx, c, &action.LookRequest{Show: "text", Ref: e.Ref}).Content
	}
	if o.Operation == "get_text" {
		return success(object{"text": text}, "Read %s.", e.Label())
	}
	r := success(object{"expected": *o.ExpectedText, "actual": text}, "The text is as expected.")
	if !textMatches(text, *o.ExpectedText, o.ExactMatch) {
		r.status, r.message = statusError, "The text is not as expected."
	}
	return r
}

func (o *elements) act(ctx context.Context, c *call, w action.Window, at action.Target, patience action.Seconds) *result {
	rest := c.span("duration", o.Duration, 0)
	after, data := action.After{NoWait: !o.Verify}, object{}
	click := clickOf(o.Operation, o.Button, 1, at)
	click.After = after
	var request action.Request = click
	switch {
	case o.Operation == "set_text":
		request, data["method"] = &action.ElementRequest{Action: "set_value", Target: at, Value: o.Text, After: after}, "direct"
	case at.X != nil:
		data = object{"x": at.X, "y": at.Y, "absolute": true}
	case o.ElementIndex != nil:
		data["element_index"] = *o.ElementIndex
	}
	reply := c.do(ctx, request)
	if o.Operation == "hover" {
		c.sleep(ctx, rest)
	}
	r := success(data, "%s", reply.Result.Text())
	unverified := func(kind, detail string) *result {
		r.status, r.message, r.tip = statusBlocked, r.message+" "+detail, "The input was sent. Read the window before you send it again."
		data["verify"] = object{"verify": kind, "detail": detail}
		return r
	}
	switch e := reply.Effect; {
	case o.VerifyText != "":
		// Any window counts, since a click may well open a dialog.
		shown := ask[action.FindResult](ctx, c, &action.FindRequest{Contains: o.VerifyText, Limit: 1, Until: "present", Timeout: patience})
		if !shown.Met {
			return unverified("text_not_found", fmt.Sprintf("But %s did not appear.", action.Quote(o.VerifyText)))
		}
	case o.Verify && e != nil && !e.Structural() && e.Pixels == nil:
		return unverified("no_effect", fmt.Sprintf("But nothing changed in %s, or elsewhere.", action.Quote(w.Title)))
	}
	return r
}
