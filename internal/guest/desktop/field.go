package desktop

import (
	"context"
	"errors"
	"unicode/utf8"
)

// Field is a [Handle] whose text can be read and selected exactly. Its methods fail with [ErrCannot] for an element that holds no such text.
type Field interface {
	Contents(ctx context.Context) (Contents, error)
	// SelectText selects the characters from start up to end. If the two are equal, it places the caret.
	SelectText(ctx context.Context, start, end int) error
}

// Contents is what a [Field] holds at one moment.
type Contents struct {
	// Text has \n for each line end. A password has one bullet for each character.
	Text string
	// Start and End bound the selection, in characters. Both are -1 if it is not known.
	Start, End int
	Multiline  bool
	// Focused says that keys would reach the field.
	Focused bool
	// Proxy says that it is the unseen field through which an editor takes keys. Its text is not the editor's.
	Proxy bool
}

func (c Contents) length() int { return utf8.RuneCountInString(c.Text) }

// split returns the text before, in and after the selection. One that is not known counts as a caret at the end.
func (c Contents) split() (before, selected, after string) {
	text := []rune(c.Text)
	if c.Start < 0 || c.Start > c.End || c.End > len(text) {
		return c.Text, "", ""
	}
	return string(text[:c.Start]), string(text[c.Start:c.End]), string(text[c.End:])
}

// PageKeyboard is the browser's part in typing.
type PageKeyboard interface {
	// Strike presses a key for each character. It fails with [ErrCannot] unless a page has the keyboard.
	Strike(ctx context.Context, text string) error
	// Owns reports whether a window is one of the browser's.
	Owns(w Window) bool
	// Dialog returns the dialog that keeps keys from the current page, or nil.
	Dialog() *PageDialog
}

// PageDialog is an alert, a confirm, a prompt or a beforeunload that the browser shows for a page.
type PageDialog struct {
	Tab, Kind, Message string
}

// isField reports whether an element holds a text of its own that typing changes.
func (it *item) isField() bool {
	return it != nil && it.is(Editable) && it.Role != "terminal" && it.Role != "cell" && it.Role != "table"
}

// contents reads a field afresh.
func (t *turn) contents(it *item) (Contents, error) {
	field, ok := it.node.Handle.(Field)
	if !ok {
		return Contents{}, ErrCannot
	}
	return field.Contents(t.ctx)
}

// selectText selects a part of a field, and fails with [ErrCannot] if the field is then seen to have another selection.
func (t *turn) selectText(it *item, start, end int) error {
	field, ok := it.node.Handle.(Field)
	if !ok {
		return ErrCannot
	}
	t.markInput()
	if err := field.SelectText(t.ctx, start, end); err != nil {
		return err
	}
	now, err := field.Contents(t.ctx)
	if err != nil || now.Start < 0 || now.Start == start && now.End == end {
		return err
	}
	if isInFrame(it) && start == end && now.Start == end-1 {
		return t.stepRight(it, end)
	}
	return ErrCannot
}

// unreadable reports whether an error only says that a field cannot be read, or no longer can.
func unreadable(err error) bool { return errors.Is(err, ErrCannot) || errors.Is(err, ErrGone) }
