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
	if home == nil || home.key == field.key || field.is(InPage) || !fields[field.Role] || field.window == nil || field.window.ID != home.window.ID {
		return stay
	}
	if entries[home.Role] { // The focus would select it.
		home = enclosingList(home)
	}
	now, err := t.contents(field)
	// In a document or a browser, the focus cannot be put back just where it was.
	if err != nil || now.Multiline || home == nil || home.node == nil || home.Role == "paragraph" || field.window.reading.Page != nil {
		return stay
	}
	was, err := t.contents(home)
	isLine := err == nil && home.isField() && !was.Multiline && was.Start >= 0
	if t.ask(field, Focus, "") != nil { // GTK 4 cannot.
		return stay
	}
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
