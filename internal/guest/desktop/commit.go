package desktop

// Many fields take a text, or correct it, only when they lose the focus. So one that is set without keys is entered and left all the same.

// isLine reports whether an element is a one-line field of the active application's own.
func (t *turn) isLine(it *item) bool {
	if it.is(InPage) || !it.isField() || !fields[it.Role] || it.window == nil || !it.window.Active || it.window.reading.Page != nil {
		return false
	}
	now, err := t.contents(it)
	return err == nil && !now.Multiline
}

// enterQuietly gives the focus to an application's field that is about to be set. A page's field takes it by itself.
func (t *turn) enterQuietly(it *item) {
	if t.isLine(it) && !t.hasKeyboard(it) {
		_ = t.ask(it, Focus, "") // GTK 4 cannot.
	}
}

// commit leaves the field that was set last and comes back to it, so that the final check sees what was made of its text.
// An application's field that had the focus before may be an editor that ends with it, and is spared.
func (t *turn) commit(it *item) {
	if it.is(InPage) && it.isField() && it.Role != "combobox" {
		_ = t.ask(it, Commit, "") // The field may have gone.
		return
	}
	if t.before == nil || !t.isLine(it) {
		return
	}
	other := t.before.focus()
	if other == nil || other.node == nil || other.key == it.key {
		return
	}
	if t.ask(other, Focus, "") != nil || t.drain() != nil || t.ask(it, Focus, "") != nil {
		return
	}
	// The focus selects all of it, and the next key would replace that.
	if now, err := t.contents(it); err == nil {
		_ = t.selectText(it, now.length(), now.length())
	}
}
