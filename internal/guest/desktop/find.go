package desktop

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// shownCandidates bounds the list in an error.
const shownCandidates = 10

func keep(items []*item, match func(*item) bool) []*item {
	return slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return !match(it) })
}

// prefer narrows items to those that match, if any does.
func prefer(items []*item, match func(*item) bool) []*item {
	if some := keep(items, match); len(some) > 0 {
		return some
	}
	return items
}

func listItems(items []*item) string {
	var out strings.Builder
	for _, it := range items[:min(len(items), shownCandidates)] {
		e := it.Element
		e.Value = action.Shorten(e.Value, 60)
		out.WriteString("\n  " + e.Line())
		if it.window != nil && !it.isWindow() {
			out.WriteString(" in " + it.window.item.Label())
		}
	}
	if more := len(items) - shownCandidates; more > 0 {
		fmt.Fprintf(&out, "\n  and %d more", more)
	}
	return out.String()
}

// windowsNamed returns the windows that a ref, a title, a part of one or an application's name can mean.
func (v *view) windowsNamed(name string) []*item {
	if foldText(name) == action.Page && v.page != nil {
		return []*item{v.page}
	}
	windows := keep(v.items, (*item).isWindow)
	if byRef := keep(windows, func(it *item) bool { return it.Ref == tidyRef(name) }); len(byRef) > 0 {
		return byRef
	}
	name = foldText(name)
	found := keep(windows, func(it *item) bool {
		if it.window.Kind != Application {
			return it.Role == name
		}
		return strings.Contains(foldText(it.window.Title), name) || strings.Contains(foldText(it.window.App), name)
	})
	return prefer(found, func(it *item) bool { return foldText(it.window.Title) == name })
}

// window returns the one window that name means, or nil for "".
func (d *Desktop) window(v *view, name string) (*item, error) {
	if name == "" {
		return nil, nil
	}
	found := v.windowsNamed(name)
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		if foldText(name) == action.Page {
			return nil, errNoPage
		}
		if r, err := d.refs.find(name); err == nil && r.label.Role == "window" {
			return nil, r.stale()
		}
		open := keep(v.items, func(it *item) bool { return it.isWindow() && it.window.Kind == Application })
		if len(open) == 0 {
			return nil, action.Errorf(action.NotFound, "no window matches %s: none is open", action.Quote(name)).Then("start the app with open")
		}
		return nil, action.Errorf(action.NotFound, "no window matches %s. These are open:%s", action.Quote(name), listItems(open)).Then("give one by its ref")
	}
	return nil, action.Errorf(action.Ambiguous, "%d windows match %s:%s", len(found), action.Quote(name), listItems(found)).Then("give one by its ref")
}

// byRef returns the element behind a ref. One that exists but is not on the screen has an empty area.
func (d *Desktop) byRef(ctx context.Context, v *view, ref string) (*item, error) {
	r, err := d.refs.find(ref)
	switch {
	case err != nil:
		return nil, err
	case r.word != nil:
		return d.wordItem(ctx, r)
	case v.byKey[r.key] != nil:
		return v.byKey[r.key], nil
	case r.handle == nil:
		return nil, r.stale()
	}
	n, err := r.handle.Read(ctx, entries[r.label.Role])
	if err == nil {
		n = slices.Concat(joinRows([]*Node{n}), []*Node{n})[0]
		n = namedByContent(n)
	}
	if errors.Is(err, ErrGone) || err == nil && !r.standsFor(n) {
		return nil, r.stale()
	}
	if err != nil {
		return nil, err
	}
	it := &item{Element: elementOf(n, 0), key: r.key, node: n}
	it.Ref, it.Offscreen = r.ref, n.Is(InPage) && !n.Is(Hidden)
	if n.Role == "group" { // It has no line now, so it is named as it last was.
		it.Role, it.Name = r.label.Role, r.label.Name
	}
	return it, nil
}

// named returns the elements that have a name, or failing that, whose name starts with it.
func named(items []*item, name, role string) []*item {
	found := prefer(withNameStart(items, name, role), func(it *item) bool { return foldName(it.Name) == foldName(name) })
	return prefer(found, func(it *item) bool { return controls[it.Role] || entries[it.Role] })
}

// holding returns the elements whose name or value holds a text.
func holding(items []*item, text, role string) []*item {
	text = foldName(text)
	return keep(items, func(it *item) bool {
		return roleMatches(role, it.Role) && (strings.Contains(foldText(it.Name), text) || strings.Contains(foldText(it.Value), text))
	})
}

// byName returns the one element that a name and a role mean. What is in front
// wins over what is behind, and what is on the screen over what is not.
func (d *Desktop) byName(ctx context.Context, v *view, t action.Target) (*item, error) {
	v, err := d.readEnough(ctx, v, t)
	if err != nil {
		return nil, err
	}
	root, err := d.window(v, t.Window)
	if err != nil {
		return nil, err
	}
	items := v.under(root)
	found := v.likeliest(items, t.Name, t.Role)
	if bare, isMarked := strings.CutSuffix(t.Name, "?"); len(found) == 0 && isMarked && bare != "" { // As a line shows a guessed name.
		found = v.likeliest(keep(items, func(it *item) bool { return it.Has(action.NameGuessed) }), bare, t.Role)
	}
	if popup := v.blankPopup(); popup != nil && t.Name != "" {
		if drawn := d.drawnName(ctx, v, []*item{popup.item}, t.Name); len(drawn) > 0 {
			found = drawn
		} else if len(found) == 0 { // An item of that name in a closed menu is another command.
			return nil, action.Errorf(action.NotFound, "the open menu does not describe its items, and OCR does not read %s in it", action.Quote(t.Name)).
				Then("use look show=ocr or a screenshot, or close the menu with the Escape key")
		}
	}
	if active := v.active(); root == nil && active != nil {
		root = active.item
	}
	if len(found) == 0 && t.Name != "" && root != nil && root.window.reading.Page == nil {
		hidden, err := d.deep(ctx, root)
		if err != nil && !errors.Is(err, ErrFrozen) {
			return nil, err
		}
		found = keep(named(hidden, t.Name, t.Role), func(it *item) bool { return foldName(it.Name) == foldName(t.Name) })
		found = prefer(found, func(it *item) bool { return menuPath(it) == nil })
		found = prefer(found, func(it *item) bool { return !entries[it.Role] }) // A row of settings has the name of its switch.
	}
	if len(found) == 0 && t.Name != "" {
		found = d.drawnName(ctx, v, v.under(root), t.Name)
	}
	what := strings.TrimSpace(t.Role + " named " + action.Quote(action.Shorten(t.Name, maxName)))
	if t.Name == "" {
		what = "with the role " + t.Role
	}
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		hint := ""
		if near := holding(items, t.Name, ""); len(near) > 0 && t.Name != "" {
			hint = ". These come close:" + listItems(near)
		}
		return nil, v.missing(root, what, hint)
	}
	return nil, action.Errorf(action.Ambiguous, "there are %d elements %s:%s", len(found), what, listItems(found)).Then("give one by its ref")
}

// deep outlines all that lies under an element, on the screen or not.
func (d *Desktop) deep(ctx context.Context, root *item) ([]*item, error) {
	if root == nil || root.node == nil {
		return nil, nil
	}
	n, err := root.node.Handle.Read(ctx, true)
	if err != nil {
		return nil, err
	}
	o := outliner{refs: &d.refs, view: &view{byKey: map[string]*item{}}, screen: d.Screen.Bounds(), withHidden: true}
	o.children(n, root, root.area, root.floats)
	return o.view.items, nil
}
