package windows

import (
	"context"
	"reflect"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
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

func (o *system) run(ctx context.Context, c *call) (*result, error) {
	switch o.Operation {
	case "help":
		return c.help(), nil
	case "wait":
		if o.Seconds == nil {
			return nil, missing("wait", "seconds")
		}
		seconds, err := span("seconds", o.Seconds, 0)
		if err != nil {
			return nil, err
		}
		return success(object{"waited_seconds": seconds}, "Waited %g s.", seconds), poll.Sleep(ctx, seconds.Or(0))
	case "wait_for_window":
		return o.waitForWindow(ctx, c)
	case "start_app":
		return o.start(ctx, c)
	case "clipboard_get":
		clipboard, err := alias.Ask[*action.ClipboardResult](ctx, c.caller, &action.ClipboardRequest{})
		if err != nil {
			return nil, err
		}
		return success(object{"content": clipboard.Content}, "Read the clipboard."), nil
	case "clipboard_set":
		if o.Text == nil {
			return nil, missing("clipboard_set", "text")
		}
		_, err := c.caller.Call(ctx, &action.ClipboardRequest{Text: o.Text})
		return success(object{"characters_copied": utf8.RuneCountInString(*o.Text)}, "The clipboard is set."), err
	}
	d, err := c.desktop(ctx)
	if err != nil {
		return nil, err
	}
	status, err := alias.Ask[*action.ComputerResult](ctx, c.caller, &action.ComputerRequest{Action: "status"})
	if err != nil {
		return nil, err
	}
	if len(status.Computers) != 1 {
		return nil, action.Errorf(action.Failed, "the computer was not described")
	}
	computer := status.Computers[0]
	if o.Operation == "status" {
		return success(object{"ready": computer.State == action.StateRunning, "computer": computer.Name, "backend": computer.Backend}, "%s", computer.Text()), nil
	}
	return success(object{"info": object{"computer": computer, "screen": d.Screen, "monitors": d.Monitors}}, "%s", computer.Text()), nil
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

func (o *system) waitForWindow(ctx context.Context, c *call) (*result, error) {
	patience, err := span("timeout", o.Timeout, 10)
	if err != nil {
		return nil, err
	}
	if o.Title == "" {
		return nil, missing("wait_for_window", "title")
	}
	found, err := alias.Ask[*action.FindResult](ctx, c.caller, &action.FindRequest{
		Role:    "window",
		Name:    o.Title,
		Exact:   o.ExactMatch,
		Limit:   1,
		Until:   "present",
		Timeout: patience,
	})
	if err != nil {
		return nil, err
	}
	if len(found.Elements) == 0 {
		return nil, action.Errorf(action.Timeout, "no window had the title %s within %g s", action.Quote(action.Shorten(o.Title, 80)), patience).
			Then("see what is open with automation_windows, or give a longer timeout")
	}
	w := found.Elements[0]
	return success(object{"window_title": w.Name, "window_handle": handleOf(w.Ref)}, "%s is open.", action.Quote(w.Name)), nil
}

func (o *system) start(ctx context.Context, c *call) (*result, error) {
	patience, err := span("timeout", o.Timeout, 0)
	switch {
	case err != nil:
		return nil, err
	case o.AppPath == "":
		return nil, missing("start_app", "app_path")
	case o.WorkDir != "":
		return nil, action.Errorf(action.Unsupported, "start_app cannot set work_dir").Then("leave it out, and name files by their whole paths")
	}
	reply, err := c.caller.Call(ctx, &action.OpenRequest{Target: o.AppPath, Kind: "app", Timeout: patience})
	if err != nil {
		return nil, err
	}
	data := object{"process_id": nil, "window_handle": nil}
	if reply.Target != nil {
		// It has started, even if its first window has gone again.
		if w, err := c.window(ctx, handleOf(reply.Target.Ref)); err == nil {
			data = object{"process_id": alias.OrNull(w.PID), "window_handle": handleOf(w.Ref), "window_title": w.Title}
		}
	}
	return success(data, "%s", reply.Result.Text()), nil
}
