package windows

import (
	"context"
	"reflect"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

type system struct {
	Operation  string   `json:"operation" arg:"required" enum:"status,help,wait,info,wait_for_window,clipboard_get,clipboard_set,start_app"`
	Seconds    *float64 `json:"seconds,omitempty" doc:"For wait"`
	Title      string   `json:"title,omitempty" doc:"For wait_for_window: a part of it"`
	Timeout    *float64 `json:"timeout,omitempty" doc:"Seconds to wait for a window. Default 10; for start_app 30"`
	ExactMatch bool     `json:"exact_match,omitempty" doc:"The title must match whole"`
	Text       *string  `json:"text,omitempty" doc:"For clipboard_set"`
	AppPath    string   `json:"app_path,omitempty" doc:"For start_app: a program's name or path"`
	WorkDir    string   `json:"work_dir,omitempty" arg:"extra"`
	Filter     string   `json:"filter,omitempty" arg:"extra"`
}

func (o *system) run(ctx context.Context, c *call) *result {
	switch o.Operation {
	case "help":
		return c.help()
	case "wait":
		if o.Seconds == nil {
			return failure(missing("wait", "seconds"))
		}
		seconds := c.span("seconds", o.Seconds, 0)
		c.sleep(ctx, seconds)
		return success(object{"waited_seconds": seconds}, "Waited %g s.", seconds)
	case "wait_for_window":
		return o.waitForWindow(ctx, c)
	case "start_app":
		return o.start(ctx, c)
	case "clipboard_get":
		clipboard := ask[action.ClipboardResult](ctx, c, &action.ClipboardRequest{})
		return success(object{"content": clipboard.Content}, "Read the clipboard.")
	case "clipboard_set":
		if o.Text == nil {
			return failure(missing("clipboard_set", "text"))
		}
		c.do(ctx, &action.ClipboardRequest{Text: o.Text})
		return success(object{"characters_copied": utf8.RuneCountInString(*o.Text)}, "The clipboard is set.")
	}
	d := c.desktop(ctx)
	status := ask[action.ComputerResult](ctx, c, &action.ComputerRequest{Action: "status"})
	if len(status.Computers) != 1 {
		return failure(action.Errorf(action.Failed, "the computer was not described"))
	}
	computer := status.Computers[0]
	if o.Operation == "status" {
		return success(object{"ready": computer.State == action.StateRunning, "computer": computer.Name, "backend": computer.Backend}, "%s", computer.Text())
	}
	return success(object{"info": object{"computer": computer, "screen": d.Screen, "monitors": d.Monitors}}, "%s", computer.Text())
}

func (c *call) help() *result {
	operations := map[string][]string{}
	for _, t := range offered(c.opts) {
		operations[t.name] = []string{}
		if field := action.SchemaOf(reflect.TypeOf(t.newOp())).Properties["operation"]; field != nil {
			operations[t.name] = field.Enum
		}
	}
	return success(object{
		"server":           "cubicle",
		"face_tool_active": c.opts.Face,
		"operations":       operations["automation_system"],
		"tools":            operations,
	}, "%s", instructions)
}

func (o *system) waitForWindow(ctx context.Context, c *call) *result {
	patience := c.span("timeout", o.Timeout, 10)
	if o.Title == "" {
		return failure(missing("wait_for_window", "title"))
	}
	found := ask[action.FindResult](ctx, c, &action.FindRequest{
		Role:    "window",
		Name:    o.Title,
		Exact:   o.ExactMatch,
		Limit:   1,
		Until:   "present",
		Timeout: patience,
	})
	if len(found.Elements) == 0 {
		return failure(action.Errorf(action.Timeout, "no window had the title %s within %g s", action.Quote(action.Shorten(o.Title, 80)), patience).
			Then("see what is open with automation_windows, or give a longer timeout"))
	}
	w := found.Elements[0]
	return success(object{"window_title": w.Name, "window_handle": handleOf(w.Ref)}, "%s is open.", action.Quote(w.Name))
}

func (o *system) start(ctx context.Context, c *call) *result {
	patience := c.span("timeout", o.Timeout, 0)
	switch {
	case o.AppPath == "":
		return failure(missing("start_app", "app_path"))
	case o.WorkDir != "":
		return failure(action.Errorf(action.Unsupported, "start_app cannot set work_dir").Then("leave it out, and name files by their whole paths"))
	}
	reply := c.do(ctx, &action.OpenRequest{Target: o.AppPath, Kind: "app", Timeout: patience})
	data := object{"process_id": nil, "window_handle": nil}
	if reply.Target != nil {
		if w := c.window(ctx, handleOf(reply.Target.Ref)); c.err == nil {
			data = object{"process_id": alias.OrNull(w.PID), "window_handle": handleOf(w.Ref), "window_title": w.Title}
		}
		c.err = nil // It has started, even if its first window has gone again.
	}
	return success(data, "%s", reply.Result.Text())
}
