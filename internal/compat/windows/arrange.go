package windows

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

type windows struct {
	Operation string `json:"operation" arg:"required" enum:"list,find,manage,focus,get_active,maximize,minimize,restore,close,activate,position,rect,title,state"`
	Handle    *int   `json:"handle,omitempty" doc:"From list, find or get_active"`
	Title     string `json:"title,omitempty" doc:"For find"`
	ProcessID int    `json:"process_id,omitempty" doc:"For find"`
	ClassName string `json:"class_name,omitempty" doc:"For find: the application's name"`
	Partial   *bool  `json:"partial,omitempty" doc:"Match a part, in any letter case. Default true"`
	Action    string `json:"action,omitempty" enum:"maximize,minimize,restore,close,activate,focus" doc:"For manage"`
	X         *int   `json:"x,omitempty"`
	Y         *int   `json:"y,omitempty"`
	Width     *int   `json:"width,omitempty"`
	Height    *int   `json:"height,omitempty"`
	Monitor   *int   `json:"monitor_index,omitempty" doc:"Measure x and y from this monitor's corner"`
}

func has(w action.Window, state string) bool { return slices.Contains(w.States, state) }

func windowRecord(w action.Window) object {
	return object{"handle": handleOf(w.Ref), "title": w.Title, "class_name": w.App, "process_id": alias.OrNull(w.PID),
		"is_visible": !has(w, "minimized"), "is_enabled": !has(w, "not responding"), "rect": edges(w.Bounds)}
}

func (o *windows) run(ctx context.Context, c *call) *result {
	switch {
	case o.Operation == "find" && o.Handle == nil && o.ProcessID == 0 && o.Title+o.ClassName == "":
		return failure(missing("find", "title, class_name, process_id or handle"))
	case o.Operation == "list", o.Operation == "find", o.Operation == "get_active":
		return o.search(ctx, c)
	case o.Handle == nil:
		return failure(action.Errorf(action.Invalid, "%s needs handle", o.Operation).Then("get one with list or find"))
	case o.Operation == "manage" && o.Action == "":
		return failure(missing("manage", "action"))
	case o.Operation == "position" && (o.X == nil || o.Y == nil || o.Width == nil || o.Height == nil):
		return failure(missing("position", "x, y, width and height"))
	}
	w := c.window(ctx, *o.Handle)
	request, data := &action.WindowRequest{Action: o.Operation, Window: w.Ref, After: atOnce}, object{"handle": *o.Handle, "operation": o.Operation}
	switch o.Operation {
	case "title":
		return success(object{"title": w.Title}, "The title is %s.", action.Quote(w.Title))
	case "rect":
		return success(edges(w.Bounds), "The window is %s.", w.Bounds)
	case "state":
		return success(object{"is_visible": !has(w, "minimized"), "is_enabled": !has(w, "not responding"), "has_focus": has(w, "active"),
			"is_minimized": has(w, "minimized"), "is_maximized": has(w, "maximized")}, "%s", w.Line())
	case "manage":
		request.Action, data = o.Action, object{"handle": *o.Handle, "action": o.Action}
	case "position":
		area := c.monitorArea(ctx, o.Monitor)
		corner := pointIn(area, *o.X, *o.Y)
		request.Action, request.X, request.Y, request.Width, request.Height = "move", corner.X, corner.Y, o.Width, o.Height
		data = object{"x": o.X, "y": o.Y, "width": o.Width, "height": o.Height}
	}
	if request.Action == "activate" {
		request.Action = "focus"
	}
	done := ask[action.WindowResult](ctx, c, request)
	return success(data, "%s", done.Summary)
}

func (o *windows) search(ctx context.Context, c *call) *result {
	d := c.desktop(ctx)
	if o.Operation == "get_active" {
		if i := slices.IndexFunc(d.Windows, func(w action.Window) bool { return has(w, "active") }); i >= 0 {
			return success(object{"window": windowRecord(d.Windows[i])}, "%s is active.", action.Quote(d.Windows[i].Title))
		}
		return success(object{"window": nil}, "No window is active.")
	}
	records := []object{}
	for _, w := range d.Windows {
		if o.Operation == "list" || o.matches(w) {
			records = append(records, windowRecord(w))
		}
	}
	return success(object{"count": len(records), "windows": records, "timestamp": epoch(time.Now())}, "Found %s.", action.Plural(len(records), "window"))
}

func (o *windows) matches(w action.Window) bool {
	exact := o.Partial != nil && !*o.Partial
	return (o.Title == "" || textMatches(w.Title, o.Title, exact)) && (o.ClassName == "" || textMatches(w.App, o.ClassName, exact)) &&
		(o.Handle == nil || *o.Handle == handleOf(w.Ref)) && (o.ProcessID == 0 || o.ProcessID == w.PID)
}

// textMatches compares whole and by letter case, or else looks for a part in any case.
func textMatches(text, want string, exact bool) bool {
	if exact {
		return text == want
	}
	return strings.Contains(strings.ToLower(text), strings.ToLower(want))
}
