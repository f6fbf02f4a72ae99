package desktop

// Many fields take a text, or correct it, only when they lose the focus. So one that is set without keys is entered and left all the same.

// setAndLeave asks a control to take a value.
func (t *turn) setAndLeave(field *item, value string) error {
	leave := t.visit(field)
	defer leave()
	return t.ask(field, SetValue, value)
}

// visit gives the focus to a one-line field of the active application, and returns a function that gives it back.
// A field that has the focus keeps it, since it may be an editor that would end with it.
func (t *turn) visit(field *item) (leave func()) {
	stay := func() {}
	home := t.latest.focus()
	// In a document or a browser, the focus cannot be put back just where it was.
	if !fields[field.Role] || field.window == nil || !field.window.Active || field.window.reading.Page != nil || home != nil && home.Role == "paragraph" {
		return stay
	}
	now, err := t.contents(field)
	if err != nil || now.Multiline || now.Focused {
		return stay
	}
	leave = t.wayBack(home, field)
	// GTK 4 takes no such request. A click enters its field, which is left at the next, as a person's would be.
	if t.ask(field, Focus, "") != nil {
		if field.Role == "textbox" || field.Role == "password" {
			_, _ = t.giveKeyboard(field) // It can be set all the same.
		}
		return stay
	}
	return leave
}

// wayBack returns a function that takes the focus from a field to where it is now, with the selection that it has there.
func (t *turn) wayBack(home, field *item) func() {
	if home != nil && entries[home.Role] { // The focus would select it.
		home = enclosingList(home)
	}
	if home == nil || home.node == nil || home.key == field.key {
		return func() {}
	}
	was, err := t.contents(home)
	isLine := err == nil && home.isField() && !was.Multiline && was.Start >= 0
	return func() {
		if t.ask(home, Focus, "") == nil && isLine { // GTK then selects all of it.
			_ = t.selectText(home, was.Start, was.End)
		}
	}
}

// commit has a page leave the field that was set last and come back to it, so that the final check sees what was made of its text.
func (t *turn) commit(field *item) {
	if field.is(InPage) && field.isField() && field.Role != "combobox" {
		_ = t.ask(field, Commit, "") // The field may have gone.
	}
}
