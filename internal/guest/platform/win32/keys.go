package win32

import "fmt"

// virtualKey is a key as Windows numbers it, with extended added for those that have a twin elsewhere on the keyboard.
type virtualKey uint16

const extended virtualKey = 0x100

const (
	keyShift   virtualKey = 0xa0
	keyControl virtualKey = 0xa2
	keyAlt     virtualKey = 0xa4
)

var virtualKeys = func() map[string]virtualKey {
	m := map[string]virtualKey{
		"Control_L": keyControl, "Control_R": 0xa3 | extended, "Shift_L": keyShift, "Shift_R": 0xa1, "Alt_L": keyAlt, "Alt_R": 0xa5 | extended,
		"Super_L": 0x5b | extended, "Super_R": 0x5c | extended, "ISO_Level3_Shift": 0xa5 | extended,
		"Return": 0x0d, "\n": 0x0d, "Tab": 0x09, "\t": 0x09, "Escape": 0x1b, "BackSpace": 0x08, "Delete": 0x2e | extended, "Insert": 0x2d | extended,
		"Prior": 0x21 | extended, "Next": 0x22 | extended, "End": 0x23 | extended, "Home": 0x24 | extended,
		"Left": 0x25 | extended, "Up": 0x26 | extended, "Right": 0x27 | extended, "Down": 0x28 | extended,
		"Menu": 0x5d | extended, "Print": 0x2c | extended, "Pause": 0x13, "Caps_Lock": 0x14, "Num_Lock": 0x90 | extended, "Scroll_Lock": 0x91,
		"KP_Enter": 0x0d | extended, "KP_Multiply": 0x6a, "KP_Add": 0x6b, "KP_Subtract": 0x6d, "KP_Decimal": 0x6e, "KP_Divide": 0x6f | extended,
	}
	for n := range 24 {
		m[fmt.Sprint("F", n+1)] = 0x70 + virtualKey(n)
	}
	for n := range 10 {
		m[fmt.Sprint("KP_", n)] = 0x60 + virtualKey(n)
	}
	return m
}()

// keysFor returns the keys that give a character, modifiers first, or none if no key does. scan is VkKeyScan's answer.
func keysFor(c rune, scan int16) (keys []virtualKey) {
	switch {
	case scan != -1 && scan>>8 < 8:
		for bit, modifier := range []virtualKey{keyShift, keyControl, keyAlt} {
			if scan>>8&(1<<bit) != 0 {
				keys = append(keys, modifier)
			}
		}
		return append(keys, virtualKey(scan&0xff))
	case c >= 'a' && c <= 'z': // Shortcuts go by these on a layout with no Latin letters too.
		return []virtualKey{virtualKey(c - 'a' + 'A')}
	}
	return nil
}
