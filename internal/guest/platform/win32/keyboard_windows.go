package win32

import (
	"cmp"
	"context"
	"slices"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// keyEvent is an INPUT that holds a KEYBDINPUT.
type keyEvent struct {
	kind        uint64
	key, scan   uint16
	flags, _, _ uint32
	tag         uintptr
	_           uint64
}

const keyboardEvent, flagExtended, flagUp, flagUnicode = 1, 0x1, 0x2, 0x4

// layout returns the keyboard layout of the window in front. Each thread has its own.
func layout() uintptr {
	thread, _ := winapi.Window(windows.GetForegroundWindow()).Creator()
	return uintptr(windows.GetKeyboardLayout(thread))
}

func (d *Display) key(key virtualKey, down bool) error {
	code := key &^ extended
	event := keyEvent{kind: keyboardEvent, key: uint16(code), scan: uint16(winapi.MapVirtualKeyEx.Do(uintptr(code), 0, layout())), tag: Tag}
	if key&extended != 0 {
		event.flags |= flagExtended
	}
	if !down {
		event.flags |= flagUp
	}
	if err := send(d, event); err != nil {
		return err
	}
	d.input.keys = slices.DeleteFunc(d.input.keys, func(other virtualKey) bool { return other == key })
	if down {
		d.input.keys = append(d.input.keys, key)
	}
	return nil
}

// character sends c as itself, whatever the layout and Caps Lock.
func (d *Display) character(c rune) error {
	var events []keyEvent
	for _, unit := range utf16.AppendRune(nil, c) {
		events = append(events, keyEvent{kind: keyboardEvent, scan: unit, flags: flagUnicode, tag: Tag},
			keyEvent{kind: keyboardEvent, scan: unit, flags: flagUnicode | flagUp, tag: Tag})
	}
	return send(d, events...)
}

// keyboardOwner returns the window that keys will go to, once a click just before has had time to give it the keyboard.
func (d *Display) keyboardOwner(ctx context.Context) (winapi.Window, error) {
	if clicked := d.input.clicked; clicked != 0 {
		d.input.clicked = 0
		catchUp(ctx, clicked)
	}
	front := winapi.Foreground()
	return front, reachable(front)
}

// Key implements [desktop.Input].
func (d *Display) Key(ctx context.Context, name string, down bool) (err error) {
	d.input.mu.Lock()
	defer d.input.mu.Unlock()
	if down {
		if _, err := d.keyboardOwner(ctx); err != nil {
			return err
		}
	}
	keys := []virtualKey{virtualKeys[name]}
	if c, _ := utf8.DecodeRuneInString(name); keys[0] == 0 {
		scan := int16(-1)
		if utf16.RuneLen(c) == 1 {
			scan = int16(winapi.VkKeyScanEx.Do(uintptr(c), layout()))
		}
		if keys = keysFor(c, scan); keys == nil && down {
			return d.character(c)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	// The modifiers that a character needs are down only while its key goes down, so none can be left behind.
	for _, modifier := range keys[:len(keys)-1] {
		if down && !slices.Contains(d.input.keys, modifier) {
			err = cmp.Or(err, d.key(modifier, true))
			defer func() { err = cmp.Or(err, d.key(modifier, false)) }()
		}
	}
	return cmp.Or(err, d.key(keys[len(keys)-1], down))
}

// Type implements [desktop.Input].
func (d *Display) Type(ctx context.Context, text string) (typed int, err error) {
	d.input.mu.Lock()
	defer d.input.mu.Unlock()
	front, err := d.keyboardOwner(ctx)
	for _, c := range text {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			break
		}
		if c == '\n' || c == '\t' {
			err = cmp.Or(d.key(virtualKeys[string(c)], true), d.key(virtualKeys[string(c)], false))
		} else {
			err = d.character(c)
		}
		if err == nil {
			typed++
		}
		// An application that falls behind can read every waiting character as the latest one.
		front.Answers(250 * time.Millisecond)
	}
	return typed, err
}
