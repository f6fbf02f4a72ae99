package browser

import (
	"context"
	"errors"
	"strings"
	"unicode"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// Strike implements [desktop.PageKeyboard].
func (b *Browser) Strike(ctx context.Context, text string) error {
	t, err := b.current()
	if err != nil {
		return desktop.ErrCannot
	}
	main := t.currentMain()
	if main == nil || !main.hasKeyboard(ctx) {
		return desktop.ErrCannot
	}
	return t.strike(ctx, text)
}

// strike presses a key for each character, and waits until the page has taken the last. A key may bring up a dialog
// or another page, which is no failure.
func (t *tab) strike(ctx context.Context, text string) error {
	const method = "Input.dispatchKeyEvent"
	var events []params
	for _, c := range text {
		down, up := keyOf(c), keyOf(c)
		down["type"] = "keyDown"
		down["text"] = string(c)
		up["type"] = "keyUp"
		events = append(events, down, up)
	}
	if len(events) == 0 {
		return nil
	}

	last := len(events) - 1
	for _, event := range events[:last] {
		t.pipe.send(t.session, method, event, nil)
	}
	if err := t.ask(ctx, t.session, method, events[last], nil); errors.Is(err, errClosed) {
		return explain(err)
	}
	return ctx.Err()
}

// punctuation holds the keys of a US keyboard that are no letter or digit. Each has its character, and then the one with Shift.
var punctuation = []struct {
	characters, code string
	keyCode          int
}{
	{" ", "Space", 32}, {";:", "Semicolon", 186}, {"=+", "Equal", 187}, {",<", "Comma", 188},
	{"-_", "Minus", 189}, {".>", "Period", 190}, {"/?", "Slash", 191}, {"`~", "Backquote", 192},
	{"[{", "BracketLeft", 219}, {`\|`, "Backslash", 220}, {"]}", "BracketRight", 221}, {`'"`, "Quote", 222},
}

// shiftHeld is the protocol's bit for Shift.
const shiftHeld = 8

// keyOf describes the key that gives a character on a US keyboard. For a character that has none, it gives no code.
func keyOf(c rune) params {
	key := params{"key": string(c)}
	found := func(code string, keyCode int, shift bool) params {
		key["code"] = code
		key["windowsVirtualKeyCode"] = keyCode
		if shift {
			key["modifiers"] = shiftHeld
		}
		return key
	}
	if upper := unicode.ToUpper(c); c <= unicode.MaxASCII && unicode.IsLetter(c) {
		return found("Key"+string(upper), int(upper), c == upper)
	}
	if i := strings.IndexRune("0123456789)!@#$%^&*(", c); i >= 0 {
		digit := '0' + rune(i%10)
		return found("Digit"+string(digit), int(digit), i >= 10)
	}
	for _, p := range punctuation {
		if i := strings.IndexRune(p.characters, c); i >= 0 {
			return found(p.code, p.keyCode, i == 1)
		}
	}
	return key
}

func (f *frame) hasKeyboard(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	var e evaluation
	err := f.tab.ask(ctx, f.session, "Runtime.evaluate", params{"expression": "document.hasFocus()", "contextId": f.context}, &e)
	return err == nil && e.Result.String() == "true"
}

// Owns implements [desktop.PageKeyboard].
func (b *Browser) Owns(w desktop.Window) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return w.PID != 0 && w.PID == b.pid
}

// Dialog implements [desktop.PageKeyboard].
func (b *Browser) Dialog() *desktop.PageDialog {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, t := range b.tabs {
		// The question whether to leave a page holds up the whole browser, and the others only their tab.
		if t.dialog != nil && (t == b.front() || t.dialog.kind == "beforeunload") {
			return &desktop.PageDialog{Tab: t.id, Kind: t.dialog.kind, Message: action.Shorten(t.dialog.message, 300)}
		}
	}
	return nil
}
