package desktop

import (
	"cmp"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// chooseFromDropDown opens a list and clicks the option. If there is none, it puts the list back as it was.
func (t *turn) chooseFromDropDown(list *item, name string) (err error) {
	d := &openList{turn: t, opener: list, closed: t.latest}
	if d.wasOpen = t.latest.isOpen(list); !d.wasOpen {
		if _, err := t.dropDown(list.arrow()); err != nil {
			return err
		}
	}
	options := d.options(t.latest)
	found := optionsNamed(options, name)
	if len(found) == 0 {
		if found, err = d.search(name); err != nil {
			return err
		}
	}
	option, refusal := oneOption(list, name, found, options)
	if refusal != nil {
		left, err := d.putBack()
		refusal.Message += left
		return cmp.Or[error](err, refusal)
	}
	// A click would take it out of a list that holds several choices.
	if option.is(Checked) || option.is(Selected) && list.is(InPage) && foldName(list.Value) == foldName(option.Name) || d.shows(option.Name) {
		t.reply.Result = action.Donef("%s is selected in %s already.", action.Quote(option.Name), list.Label())
		_, err := d.putBack()
		return err
	}
	t.reply.Result = action.Donef("Selected %s in %s.", action.Quote(option.Name), list.Label())
	if list.Role == "combobox" && !list.is(InPage) {
		return d.takeFromPopup(option, options)
	}
	return d.take(option)
}

// takeFromPopup clicks an option of an application's drop-down, and fails the verb if that then shows another of its options.
func (d *openList) takeFromPopup(option *item, options []*item) error {
	taken := func(list *item) bool {
		if list.Value == "" { // All that tells is that the list has closed.
			return d.latest.byKey[option.key] == nil || option.is(Checkable)
		}
		return list.Value == option.Name || !slices.ContainsFunc(options, func(other *item) bool { return isOption(other) && other.Name == list.Value })
	}
	d.expect(d.opener, "show "+action.Quote(option.Name), taken)
	if err := d.clickOn(option); err != nil {
		return err
	}
	if _, err := d.settle(d.latest); err != nil {
		return err
	}
	// Now and then GTK 4 only marks the row.
	if list, now := d.latest.byKey[d.opener.key], d.latest.byKey[option.key]; list != nil && now != nil && now.is(Selected) && !taken(list) {
		return d.clickOn(now)
	}
	return nil
}

// arrow returns the part of a drop-down that opens it. The rest of one that takes text only places the caret.
func (it *item) arrow() *item {
	const width = 16
	if it.Role != "combobox" || it.is(InPage) || !it.is(Editable) || it.area.Dx() < 2*width {
		return it
	}
	arrow := *it
	arrow.area.Min.X = arrow.area.Max.X - width
	return &arrow
}

// shows reports whether a page's drop-down shows an option as chosen, outside its own field.
func (d *openList) shows(option string) bool {
	h := hitTesterOf(d.opener)
	return h != nil && option != "" && h.ShowsChoice(d.ctx, option)
}

// take clicks an option. A page's drop-down that stays open is closed, unless the option has only led to others.
func (d *openList) take(option *item) error {
	before := d.latest
	isDropDown := d.opener.is(InPage) && (d.opener.Role == "combobox" || option.Role == "option")
	if err := d.clickOn(option); err != nil || !isDropDown {
		return err
	}
	if _, err := d.settle(before); err != nil {
		return err
	}
	opener, now := d.latest.byKey[d.opener.key], d.latest.byKey[option.key]
	// A list that is modal hides its opener.
	if isOpen := opener == nil && now != nil || opener != nil && opener.is(Expanded); !isOpen {
		return nil
	}

	further := keep(d.latest.items, func(it *item) bool { return isOption(it) && before.byKey[it.key] == nil })
	taken := now == nil || now.is(Checked|Selected) || opener != nil && showsChoice(opener, option) || d.shows(option.Name)
	if len(further) > 0 && !taken {
		return action.Errorf(action.Mismatch, "%s is not chosen in %s. It has opened more options:%s", option.Label(), d.opener.Label(), listItems(further)).
			Then("click one of those")
	}
	d.field = nil // What it holds now is the page's doing.
	left, err := d.putBack()
	if left != "" {
		d.reply.Notef("%s is still open.", d.opener.Label())
	}
	return err
}

// openList is a list that was opened to choose from it.
type openList struct {
	*turn
	opener *item
	// closed is the desktop before it opened, unless wasOpen.
	closed  *view
	wasOpen bool
	// field is the search field that has been written in, as it was before.
	field *item
}

// options returns what the list shows.
func (d *openList) options(v *view) []*item {
	shown := keep(v.items, func(it *item) bool {
		if d.wasOpen {
			return it.key != d.opener.key && (it.floats || it.Role == "option" || it.Role == "menuitem" || it.within(v.byKey[d.opener.key]))
		}
		// A message for screen readers repeats the options.
		return d.closed.byKey[it.key] == nil && !it.isWindow() && it.Role != "status" && it.Role != "alert"
	})
	if slices.ContainsFunc(shown, isOption) && d.opener.is(InPage) {
		return keep(shown, func(it *item) bool { return it.Role != "text" })
	}
	return shown
}

// search looks beyond what the list shows: by its search field if it has one, and else by scrolling.
func (d *openList) search(name string) ([]*item, error) {
	field := d.latest.focus()
	ownField := field != nil && (field.key == d.opener.key || field.within(d.latest.byKey[d.opener.key]) || d.closed.byKey[field.key] == nil)
	if ownField && field.is(Editable) && field.is(InPage) {
		d.field = field
		before := d.latest
		if err := d.ask(field, SetValue, name); err != nil {
			return nil, err
		}
		if _, err := d.until(reactLimit, func(v *view) bool { return len(d.offered(v, name)) > 0 }); err != nil {
			return nil, err
		}
		_, err := d.settle(before)
		if found := d.offered(d.latest, name); err != nil || len(found) > 0 || len(d.options(d.latest)) != len(d.options(before)) {
			return found, err
		}
	}
	// It has no field, or one that filters nothing.
	if options := keep(d.options(d.latest), isOption); len(options) > 0 && enclosingList(options[0]) != nil {
		return d.leafFor(enclosingList(options[0]), name)
	}
	return nil, nil
}

// offered returns the options that a search has found. Its field, and a text that says that it found nothing, repeat the name.
func (d *openList) offered(v *view, name string) []*item {
	return optionsNamed(keep(d.options(v), func(it *item) bool { return !it.is(Editable) && it.Role != "text" }), name)
}

// leafFor scrolls through a list that holds only the options in view.
func (t *turn) leafFor(list *item, name string) (found []*item, err error) {
	began := time.Now()
	err = t.leafThrough(list, func(v *view) bool {
		found = optionsNamed(keep(v.under(v.byKey[list.key]), isOption), name)
		return len(found) > 0
	})
	if err == nil && len(found) == 0 && time.Since(began) >= t.within {
		err = action.Errorf(action.Timeout, "%s was not searched to its end within %v", list.Label(), t.within).Then("scroll it further, and choose again")
	}
	return found, err
}

// putBack undoes the search and closes the list. It returns a sentence on what it could not undo.
func (d *openList) putBack() (left string, err error) {
	if d.field != nil {
		if d.ask(d.field, SetValue, d.field.Value) != nil {
			return "\nThe name was put into its search field, and may still be there.", nil
		}
		if _, err := d.settle(d.latest); err != nil {
			return "", err
		}
	}
	if d.wasOpen {
		return "", nil
	}
	inPopup := d.latest.popups() > 0
	if err := d.closeMenus(); err != nil || inPopup && d.latest.popups() == 0 {
		return "", err
	}
	isShut := func(v *view) bool {
		if opener := v.byKey[d.opener.key]; opener != nil && opener.is(Expandable) {
			return !opener.is(Expanded)
		}
		return len(d.options(v)) == 0
	}
	// Escape comes last, since it may close the dialog around the list too.
	for _, shut := range []func() error{
		func() error { return d.clickOn(cmp.Or(d.latest.byKey[d.opener.key], d.opener)) },
		func() error { return d.press("Escape") },
	} {
		if isShut(d.latest) || shut() != nil {
			continue
		}
		if _, err := d.until(reactLimit/3, isShut); err != nil {
			return "", err
		}
	}
	if !isShut(d.latest) {
		return "\nIt was clicked to see its options, and is still open.", nil
	}
	return "", nil
}

// dropDown clicks something that opens a menu or a list, and returns what appeared.
func (t *turn) dropDown(it *item) ([]*item, error) {
	before := t.latest
	appeared := func(v *view) []*item {
		return keep(v.items, func(it *item) bool { return before.byKey[it.key] == nil && !it.isWindow() })
	}
	if err := t.clickOn(it); err != nil {
		return nil, err
	}
	if _, err := t.until(reactLimit, func(v *view) bool { return len(appeared(v)) > 0 }); err != nil {
		return nil, err
	}
	_, err := t.settle(before)
	return appeared(t.latest), err
}
