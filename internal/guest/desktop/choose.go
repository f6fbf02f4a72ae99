package desktop

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

func isOption(it *item) bool { return entries[it.Role] || it.Role == "menuitem" }

// isOpen reports whether an element is showing its list or its menu.
func (v *view) isOpen(it *item) bool {
	now := v.byKey[it.key]
	return it.is(Expanded) || now != nil && !it.floats && slices.ContainsFunc(v.under(now), func(child *item) bool { return child.floats })
}

// optionsNamed returns the options that a name, or failing that a value, can mean.
func optionsNamed(options []*item, name string) []*item {
	if foldName(name) == "" {
		return keep(options, func(it *item) bool { return isOption(it) && foldName(it.Name) == "" })
	}
	found := named(options, name, "")
	if !slices.ContainsFunc(found, func(it *item) bool { return foldName(it.Name) == foldName(name) }) {
		if byValue := keep(options, func(it *item) bool { return it.Value == name }); len(byValue) > 0 {
			return byValue
		}
	}
	// An option may wrap a link or a check box of the same name.
	return keep(found, func(it *item) bool {
		return !slices.ContainsFunc(found, func(outer *item) bool { return outer != it && it.within(outer) && outer.Name == it.Name })
	})
}

// oneOption is the only one of found, or the reason that there is none to take.
func oneOption(list *item, name string, found, options []*item) (*item, *action.Error) {
	switch {
	case len(found) > 1:
		return nil, action.Errorf(action.Ambiguous, "%d options match %s:%s", len(found), action.Quote(name), listItems(found)).Then("give more of its name")
	case len(found) == 0 && len(options) == 0:
		return nil, action.Errorf(action.NotFound, "%s showed no options", list.Label()).Then("click it, and look at what it offers")
	case len(found) == 0:
		return nil, action.Errorf(action.NotFound, "%s has no option %s. It has:%s", list.Label(), action.Quote(name), listItems(prefer(options, isOption))).
			Then("give one of those")
	case found[0].is(Disabled):
		return nil, action.Errorf(action.Disabled, "%s is disabled", found[0].Label()).Then("do what enables it, or choose another")
	}
	return found[0], nil
}

// choose selects the option of a list, a combo box or a menu by its name.
func (t *turn) choose(list *item, name string) error {
	// Qt leaves its list open when the option that it shows is chosen again.
	isShutDropDown := list.Role == "combobox" && !list.is(InPage|Editable) && !t.latest.isOpen(list)
	if isShutDropDown && name != "" && list.Value == name {
		t.reply.Result = action.Donef("%s is selected in %s already.", action.Quote(name), list.Label())
		t.expectsNothing = true
		return nil
	}

	// In LibreOffice, only the arrow beside a combo box's text opens its list.
	arrows := keep(t.latest.items, func(it *item) bool { return it.Role == "combobox" && !it.is(InPage) && it.parent.key == list.key })
	if list.Role == "combobox" && len(arrows) == 1 {
		arrow := *arrows[0]
		arrow.Name = list.Name
		return t.chooseFromDropDown(&arrow, name)
	}

	options, err := t.deep(t.ctx, list)
	if err != nil {
		return err
	}
	// A closed menu may be filled only when it opens, and a page's own list is often drawn elsewhere.
	listed := holdsOptions(list, options) && (list.Role != "menu" || list.is(InPage))
	if !listed && t.opensList(list) {
		return t.chooseFromDropDown(list, name)
	}
	if !listed && !containers[list.Role] && len(options) == 0 {
		return ErrCannot
	}

	found := optionsNamed(options, name)
	if len(found) == 0 && list.is(InPage) && list.Role != "combobox" && t.latest.byKey[list.key] != nil {
		if found, err = t.leafFor(list, name); err != nil {
			return err
		}
	}
	option, refusal := oneOption(list, name, found, options)
	if refusal != nil {
		return refusal
	}
	if option.is(InPage) && option.Role == "option" && option.is(Checked) {
		t.reply.Result = action.Donef("%s is selected in %s already.", action.Quote(option.Name), list.Label())
		return nil
	}
	t.reply.Result = action.Donef("Selected %s in %s.", action.Quote(option.Name), list.Label())
	option = cmp.Or(t.latest.byKey[option.key], option)
	if list.Role == "combobox" && list.Value != "" {
		t.expect(list, "show "+action.Quote(option.Name), func(now *item) bool { return now.Value != list.Value || showsChoice(now, option) })
	}
	switch {
	case list.Role == "combobox" && option.area.Empty() && !(list.is(InPage) && t.latest.isOpen(list)):
		if err := t.ask(option, Select, ""); !errors.Is(err, ErrCannot) {
			return err
		}
		return t.chooseFromDropDown(list, name)
	case option.is(InPage) && option.Role == "option":
		return t.pick(option)
	}
	if list.Role != "combobox" {
		t.expectSelection(option)
	}
	return t.clickOn(option)
}

// holdsOptions reports whether a list's options are among its parts. Those that a closed drop-down shows are only what is chosen.
func holdsOptions(list *item, parts []*item) bool {
	isClosed := list.Role == "combobox" && list.is(InPage) && list.is(Expandable) && !list.is(Expanded)
	isFace := func(it *item) bool {
		return isClosed && !it.is(Hidden) || list.Role == "combobox" && !it.is(InPage|Hidden) && !it.floats && centre(it.node.Bounds).In(list.node.Bounds)
	}
	return slices.ContainsFunc(parts, func(it *item) bool { return isOption(it) && !isFace(it) })
}

func showsChoice(list, option *item) bool {
	return len(holding([]*item{list}, option.Name, "")) > 0
}

// opensList reports whether a click on an element is meant to show choices. A plain button might do anything.
func (t *turn) opensList(it *item) bool {
	if it.is(InPage) && it.Role != "combobox" && !it.is(Expandable) {
		return t.isListButton(it) || it.Role == "clickable"
	}
	return it.Role == "combobox" || it.Role == "menu" || it.inMenuBar() || it.is(Expandable|HasPopup) || it.Role == "togglebutton"
}

// isListButton reports whether an element of a page says that it opens a list or a menu, and takes no text.
func (t *turn) isListButton(it *item) bool {
	h := hitTesterOf(it)
	if h == nil || it.is(Editable) {
		return false
	}
	opens, _ := h.OpensList(t.ctx) // An element that is gone opens nothing.
	return opens
}
