package virtualcomputer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

var stateNames = map[string][]string{"active": {"focused"}, "modal": {"modal"}, "minimized": {"hidden"}, "maximized": {"maximized_vert", "maximized_horz"}}

// windowID is the number of the window's ref, which unlike an id of X is never given to another.
func windowID(w action.Window) string {
	n, _ := strconv.Atoi(strings.TrimPrefix(w.Ref, "e"))
	return fmt.Sprintf("0x%08x", n)
}

func record(w action.Window) object {
	states := []string{}
	for _, state := range w.States {
		states = append(states, stateNames[state]...)
	}
	return object{"window_id": windowID(w), "desktop": 0, "x": w.Bounds.X, "y": w.Bounds.Y, "width": w.Bounds.Width, "height": w.Bounds.Height,
		"wm_class": w.App, "title": w.Title, "active": slices.Contains(w.States, "active"), "states": states}
}

type listWindows struct{}

func (*listWindows) run(ctx context.Context, c *call) error {
	list, err := alias.Ask[*action.WindowResult](ctx, c.caller, &action.WindowRequest{Action: "list"})
	if err != nil {
		return err
	}
	c.out["windows"] = alias.Each(list.Windows, record)
	return nil
}

// choose finds the one window that an id, a title or a class, or else a part of one of those two, means.
func (c *call) choose(ctx context.Context, name string) (action.Window, error) {
	list, err := alias.Ask[*action.WindowResult](ctx, c.caller, &action.WindowRequest{Action: "list"})
	if err != nil {
		return action.Window{}, err
	}
	name = strings.ToLower(strings.TrimSpace(name))
	either := func(match func(text, name string) bool) func(action.Window) bool {
		return func(w action.Window) bool {
			return name != "" && (match(strings.ToLower(w.Title), name) || match(strings.ToLower(w.App), name))
		}
	}
	ways := []func(action.Window) bool{either(strings.EqualFold), either(strings.Contains)}
	if id, err := strconv.ParseUint(name, 0, 32); err == nil {
		ways = []func(action.Window) bool{func(w action.Window) bool { return w.Ref == fmt.Sprint("e", id) }}
	}
	for _, matches := range ways {
		switch found := slices.DeleteFunc(slices.Clone(list.Windows), func(w action.Window) bool { return !matches(w) }); len(found) {
		case 0:
		case 1:
			return found[0], nil
		default:
			names := alias.Each(found[:min(len(found), 8)], func(w action.Window) string { return windowID(w) + " " + action.Quote(w.Title) })
			return action.Window{}, action.Errorf(action.Ambiguous, "%d windows match %s: %s", len(found), action.Quote(name), strings.Join(names, ", ")).
				Then("give one by its id")
		}
	}
	return action.Window{}, action.Errorf(action.NotFound, "no window matches %s", action.Quote(name)).Then("list_windows shows them")
}

type arrange struct {
	Window string `json:"window" arg:"required" doc:"An id, a title or a class"`

	tool, action string
}

func (o *arrange) run(ctx context.Context, c *call) error {
	w, err := c.choose(ctx, o.Window)
	if err != nil {
		return err
	}
	steps := []string{o.action}
	if o.action == "restore" {
		// One restore brings a window back from the panel as it was, which may be maximised.
		steps = []string{"restore", "focus"}
		if slices.Contains(w.States, "minimized") && slices.Contains(w.States, "maximized") {
			steps = []string{"restore", "restore", "focus"}
		}
	}
	for _, step := range steps {
		if _, err := c.caller.Call(ctx, &action.WindowRequest{Action: step, Window: w.Ref, After: atOnce}); err != nil {
			return err
		}
	}
	c.add(object{"ok": true, "action": o.tool, "window": record(w)})
	return nil
}

type moveWindow struct {
	Window string `json:"window" arg:"required" doc:"An id, a title or a class"`
	X      int    `json:"x" arg:"required"`
	Y      int    `json:"y" arg:"required"`
	Width  *int   `json:"width,omitempty"`
	Height *int   `json:"height,omitempty"`
}

func (o *moveWindow) run(ctx context.Context, c *call) error {
	const least, most = 50, 16000
	if err := cmp.Or(alias.InRange("width", o.Width, 1, most), alias.InRange("height", o.Height, 1, most)); err != nil {
		return err
	}
	w, err := c.choose(ctx, o.Window)
	if err != nil {
		return err
	}
	request := &action.WindowRequest{Action: "move", Window: w.Ref, X: &o.X, Y: &o.Y, After: atOnce}
	if o.Width != nil || o.Height != nil {
		request.Width, request.Height = new(max(*cmp.Or(o.Width, &w.Bounds.Width), least)), new(max(*cmp.Or(o.Height, &w.Bounds.Height), least))
	}
	_, err = c.caller.Call(ctx, request)
	c.add(object{"ok": true, "action": "move_window", "window": record(w)})
	return err
}
