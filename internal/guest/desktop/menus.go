package desktop

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// menuStep joins the names in a path through menus.
const menuStep = " > "

// inMenuBar reports whether an item is a menu's title in the bar. Chromium calls a popup a menu bar too.
func (it *item) inMenuBar() bool {
	return it.parent != nil && it.parent.Role == "menubar" && !it.floats
}

// menuPath returns the names that lead from a menu bar to it, or nil if it is in no menu bar.
func menuPath(it *item) (path []string) {
	for ; it != nil && isMenuEntry(it); it = it.parent {
		path = slices.Insert(path, 0, it.Name)
		if it.inMenuBar() {
			return path
		}
	}
	return nil
}

// followMenus opens the menus along a path, and returns its last item.
func (t *turn) followMenus(path []string, window string) (*item, error) {
	it, err := t.firstMenu(path[0], window)
	if err != nil {
		return nil, err
	}
	closed := t.latest
	for _, name := range path[1:] {
		next, refusal := t.itemIn(it, name)
		if refusal != nil {
			t.backOut(closed)
			return nil, refusal
		}
		it = next
	}
	if refusal := enabled(it); refusal != nil {
		t.backOut(closed)
		return nil, refusal
	}
	return it, nil
}

// firstMenu finds where a path starts: in a menu that is open, or else at something that opens one.
func (t *turn) firstMenu(name, window string) (*item, error) {
	v, err := t.look()
	if err != nil {
		return nil, err
	}
	root, err := t.window(v, window)
	if err != nil {
		return nil, err
	}
	// A context menu's items come first, but not those of a menu of the bar, which may repeat the bar's names.
	inContextMenu := func(it *item) bool { return it.floats && menuPath(it) == nil }
	found := keep(named(v.under(root), name, ""), t.opensMenu)
	found = prefer(prefer(found, inContextMenu), (*item).inMenuBar)
	found = v.likeliest(found, name, "")
	if len(found) == 0 {
		// It may be a menu within a closed one.
		it, err := t.byName(t.ctx, v, action.Target{Name: name, Window: window})
		if err == nil && !t.opensMenu(it) {
			err = action.Errorf(action.NotFound, "there is no menu %s: %s opens none", action.Quote(name), it.Label()).Then("look show=menus lists them all")
		}
		return it, err
	}
	if len(found) > 1 {
		return nil, action.Errorf(action.Ambiguous, "there are %d menus %s:%s", len(found), action.Quote(name), listItems(found)).
			Then("give the window, or click one by its ref and then name the item")
	}
	if inContextMenu(found[0]) || v.popups() == 0 {
		return found[0], nil
	}
	if err := t.closeMenus(); err != nil {
		return nil, err
	}
	if path := menuPath(found[0]); len(path) > 1 {
		return t.followMenus(path, found[0].window.item.Ref)
	}
	return t.again(found[0])
}

// opensMenu reports whether a press on an element may show a menu, rather than do something.
func (t *turn) opensMenu(it *item) bool {
	return it.node != nil && t.opensList(it)
}

// itemIn opens a menu, and returns its item of a name.
func (t *turn) itemIn(menu *item, name string) (*item, error) {
	if err := enabled(menu); err != nil {
		return nil, err
	}
	// An item that may be a command is only pointed at. That opens its menu if it has one.
	open := t.dropDown
	if !t.opensMenu(menu) || menu.floats {
		open = t.pointAtMenu
	}
	shown, err := open(menu)
	if err != nil {
		return nil, err
	}
	if len(shown) == 0 && t.opensMenu(menu) && menu.floats {
		if shown, err = t.dropDown(menu); err != nil {
			return nil, err
		}
	}
	if len(shown) == 0 {
		return nil, action.Errorf(action.Invalid, "%s has no menu under it", menu.Label()).Then("end the path there")
	}
	shown = prefer(shown, func(it *item) bool { return it.floats || it.Role == "menuitem" })
	found := withoutWrappers(named(shown, name, ""))
	if len(found) != 1 {
		return nil, action.Errorf(action.NotFound, "%s does not have one item %s. It has:%s", menu.Label(), action.Quote(name), listItems(shown)).
			Then("look show=menus lists them all")
	}
	return found[0], nil
}

// pointAtMenu rests the pointer on an item of a menu, and returns the items of the menu that this shows.
func (t *turn) pointAtMenu(menu *item) ([]*item, error) {
	before := t.latest
	shown := func(v *view) []*item {
		own := keep(v.items, func(it *item) bool { return it.key != menu.key && it.within(v.byKey[menu.key]) && !it.area.Empty() })
		own = keep(own, isMenuEntry)
		if len(own) > 0 {
			return own
		}
		return keep(v.items, func(it *item) bool { return before.byKey[it.key] == nil && isMenuEntry(it) })
	}
	at, err := t.pressOn(menu, nil)
	if err != nil {
		return nil, err
	}
	if !menu.is(InPage) { // Qt ignores the move that enters a menu.
		t.moveTo(at.Add(image.Pt(1, 0)))
	}
	if _, err := t.until(reactLimit, func(v *view) bool { return len(shown(v)) > 0 }); err != nil {
		return nil, err
	}
	_, err = t.settle(before)
	return shown(t.latest), err
}

// backOut closes the menus that have opened since a view. A refusal is being reported, so its own errors are not.
func (t *turn) backOut(closed *view) {
	_ = t.closeMenus()
	inPage := func(v *view) int {
		return len(keep(v.items, func(it *item) bool { return it.is(InPage) && it.Role == "menuitem" && closed.byKey[it.key] == nil }))
	}
	for open := inPage(t.latest); open > 0; open = inPage(t.latest) {
		if t.press("Escape") != nil {
			return
		}
		if fewer, _ := t.until(reactLimit/2, func(v *view) bool { return inPage(v) < open }); !fewer {
			return
		}
	}
}

func (v *view) popups() (n int) {
	for _, s := range v.windows {
		if s.Kind == Popup {
			n++
		}
	}
	return n
}

func (t *turn) closeMenus() error {
	v, err := t.look()
	if err != nil {
		return err
	}
	for open := v.popups(); open > 0; open = t.latest.popups() {
		if err := t.press("Escape"); err != nil {
			return err
		}
		if closed, err := t.until(reactLimit/2, func(v *view) bool { return v.popups() < open }); err != nil || !closed {
			return err
		}
	}
	return nil
}

// menus lists every item in a window's menu bar. It opens each menu, since some applications fill them only then.
func (d *Desktop) menus(ctx context.Context, window string) ([]string, error) {
	if err := d.takeTurn(ctx); err != nil {
		return nil, err
	}
	defer d.endTurn()
	t := d.newTurn(ctx)
	if err := t.closeMenus(); err != nil {
		return nil, err
	}
	root, err := t.windowOrActive(window)
	if err != nil {
		return nil, err
	}
	tops := keep(t.latest.under(root), func(it *item) bool { return it.inMenuBar() && !it.is(Disabled) })
	if len(tops) == 0 {
		return nil, action.Errorf(action.NotFound, "%s has no menu bar", root.Label()).Then("look for a menu button in its outline, or right-click")
	}
	var lines []string
	for _, top := range tops {
		if now := t.latest.byKey[top.key]; now != nil {
			top = now
		}
		shown, err := t.dropDown(top)
		if err != nil {
			return nil, err
		}
		items, err := t.deep(ctx, top)
		if err != nil {
			return nil, err
		}
		if len(items) == 0 {
			items = shown
		}
		lines = append(lines, top.Name)
		for _, it := range keep(items, func(it *item) bool { return it.Name != "" }) {
			lines = append(lines, menuLine(it, it.Depth-top.Depth))
		}
		if err := t.closeMenus(); err != nil {
			return nil, err
		}
	}
	return lines, nil
}

func menuLine(it *item, depth int) string {
	details := slices.DeleteFunc(slices.Clone(it.States), func(s string) bool { return s != "checked" && s != "disabled" })
	if it.node.Shortcut != "" {
		details = slices.Insert(details, 0, it.node.Shortcut)
	}
	line := strings.Repeat(" ", max(depth, 1)) + strings.Join(strings.Fields(it.Name), " ")
	if len(details) > 0 {
		line += " (" + strings.Join(details, ", ") + ")"
	}
	return line
}
