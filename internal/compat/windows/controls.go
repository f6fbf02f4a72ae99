package windows

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// controlTypes gives UI Automation's name for the roles where that is more than a capital letter.
var controlTypes = map[string]string{
	"togglebutton": "Button", "clickable": "Button", "checkbox": "CheckBox", "switch": "CheckBox", "radio": "RadioButton", "textbox": "Edit", "password": "Edit",
	"combobox": "ComboBox", "spinbutton": "Spinner", "link": "Hyperlink", "tab": "TabItem", "tablist": "Tab", "menu": "MenuItem", "menuitem": "MenuItem",
	"menubar": "MenuBar", "toolbar": "ToolBar", "progressbar": "ProgressBar", "listitem": "ListItem",
	"option": "ListItem", "icon": "ListItem", "treeitem": "TreeItem", "cell": "DataItem",
}

func controlType(role string) string {
	if role == "" {
		return "Custom"
	}
	return cmp.Or(controlTypes[role], strings.ToUpper(role[:1])+role[1:])
}

// roleOf leaves to the verbs the names that they know.
func roleOf(controlType string) string {
	roles := map[string]string{"tab": "tablist", "dataitem": "cell", "datagrid": "table", "pane": "group", "splitbutton": "button"}
	return cmp.Or(roles[strings.ToLower(strings.TrimSpace(controlType))], controlType)
}

// shownText is a field's contents, or else a control's label.
func shownText(e action.Element) string {
	if e.Role == "textbox" || e.Role == "password" {
		return e.Value
	}
	return cmp.Or(e.Value, e.Name)
}

func visible(e action.Element) bool {
	return !e.Offscreen && !e.Has("hidden") && !e.Bounds.Bounds().Empty()
}

func controlRecord(e action.Element) object {
	return object{
		"control_id": e.Ref, "name": e.Name, "text": shownText(e), "control_type": controlType(e.Role),
		"states": append([]string{}, e.States...), "is_visible": visible(e), "is_enabled": !e.Has("disabled"), "rect": edges(e.Bounds),
		"x": e.Bounds.X, "y": e.Bounds.Y, "width": e.Bounds.Width, "height": e.Bounds.Height,
	}
}

// controls reads a window's outline down to a depth, where the window's own children are at 1.
func (c *call) controls(ctx context.Context, w action.Window, depth int) []action.Element {
	found := ask[action.FindResult](ctx, c, &action.FindRequest{Window: w.Ref, MaxDepth: &depth, Limit: maxControls})
	if found.Truncated {
		c.notes = append(c.notes, "The window has more controls than are listed. A title or a control_type finds those too.")
	}
	return slices.DeleteFunc(found.Elements, func(e action.Element) bool { return e.Ref == w.Ref })
}

const maxControls = 400

// nest turns an outline into records that hold their children.
func nest(outline []action.Element) []object {
	records := []object{}
	for len(outline) > 0 {
		end := 1
		for end < len(outline) && outline[end].Depth > outline[0].Depth {
			end++
		}
		record := controlRecord(outline[0])
		record["children"] = nest(outline[1:end])
		records, outline = append(records, record), outline[end:]
	}
	return records
}

// snapshot numbers the refs that one call of get_window_state gave.
type snapshot struct {
	id, window string
	refs       []string
}

// snapshots holds the latest few.
type snapshots struct {
	mu     sync.Mutex
	latest []snapshot
}

func (s *snapshots) add(window string, refs []string) (id string) {
	const kept = 32
	s.mu.Lock()
	defer s.mu.Unlock()
	id = strings.ToLower(rand.Text()[:12])
	s.latest = append(s.latest[max(len(s.latest)-kept+1, 0):], snapshot{id, window, refs})
	return id
}

func (s *snapshots) ref(id string, index int, w action.Window) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.latest, func(known snapshot) bool { return known.id == id })
	switch {
	case i < 0:
		return "", action.Errorf(action.NotFound, "there is no snapshot %s", action.Quote(action.Shorten(id, 40))).Then("call get_window_state again")
	case s.latest[i].window != w.Ref:
		return "", action.Errorf(action.Invalid, "that snapshot is of another window").Then("give window_handle %d", handleOf(s.latest[i].window))
	case index < 0 || index >= len(s.latest[i].refs):
		return "", action.Errorf(action.NotFound, "element_index is %d, and that snapshot has %s", index, action.Plural(len(s.latest[i].refs), "element")).
			Then("give an index that it lists")
	}
	return s.latest[i].refs[index], nil
}

type windowState struct {
	Handle         int     `json:"window_handle" arg:"required"`
	Mode           string  `json:"capture_mode,omitempty" enum:"ax,som,vision" doc:"ax is the controls, vision the picture, and som (default) both"`
	OCR            bool    `json:"use_ocr,omitempty" doc:"Also list the words in its pixels, as elements to click"`
	MaxDepth       *int    `json:"max_depth,omitempty" doc:"Default 10"`
	ElementTimeout float64 `json:"element_timeout,omitempty" arg:"extra"`
}

func (o *windowState) run(ctx context.Context, c *call) *result {
	w := c.window(ctx, o.Handle)
	mode := cmp.Or(o.Mode, "som")
	var outline []action.Element
	if mode != "vision" {
		outline = c.controls(ctx, w, *cmp.Or(o.MaxDepth, new(10)))
	}
	if o.OCR {
		seen := ask[action.LookResult](ctx, c, &action.LookRequest{Show: "ocr", Window: w.Ref})
		outline = append(outline, seen.Words...)
	}
	if c.err != nil { // A snapshot of nothing would push a good one out.
		return failure(c.err)
	}
	records, refs := []object{}, []string{}
	for i, e := range outline {
		record := object{"element_index": i, "type": controlType(e.Role), "name": e.Name, "bounds": e.Bounds, "is_enabled": !e.Has("disabled")}
		if e.Value != "" {
			record["value"] = e.Value
		}
		if len(e.States) > 0 {
			record["states"] = e.States
		}
		records, refs = append(records, record), append(refs, e.Ref)
	}
	id := c.snapshots.add(w.Ref, refs)
	r := success(object{
		"snapshot_id": id, "window_handle": o.Handle, "capture_mode": mode, "elements": records,
		"element_count": len(records), "timestamp": epoch(time.Now()),
	}, "%s has %s, in snapshot %s.", action.Quote(w.Title), action.Plural(len(records), "element"), id)
	if mode != "ax" {
		r.image = c.picture(ctx, &action.LookRequest{Show: "screenshot", Window: w.Ref})
	}
	return r
}
