// Package keysym maps X11's numbers for keys, which RFB uses too, to and from the keys of an action.Chord.
package keysym

import (
	"fmt"
	"unicode"
	"unicode/utf8"
)

// The keysyms that callers test for.
const (
	ShiftL   = 0xffe1
	ShiftR   = 0xffe2
	ControlL = 0xffe3
	ControlR = 0xffe4
	CapsLock = 0xffe5
	AltL     = 0xffe9
	// Unicode is added to a character's code point.
	Unicode = 0x01000000
)

var byName = func() map[string]uint32 {
	m := map[string]uint32{
		"Shift_L": ShiftL, "Shift_R": ShiftR, "Control_L": ControlL, "Control_R": ControlR, "Alt_L": AltL, "Alt_R": 0xffea,
		"Super_L": 0xffeb, "Super_R": 0xffec, "ISO_Level3_Shift": 0xfe03,
		"Return": 0xff0d, "Tab": 0xff09, "Escape": 0xff1b, "BackSpace": 0xff08, "Delete": 0xffff, "Insert": 0xff63,
		"Home": 0xff50, "Left": 0xff51, "Up": 0xff52, "Right": 0xff53, "Down": 0xff54, "Prior": 0xff55, "Next": 0xff56, "End": 0xff57,
		"Menu": 0xff67, "Print": 0xff61, "Pause": 0xff13, "Caps_Lock": CapsLock, "Num_Lock": 0xff7f, "Scroll_Lock": 0xff14,
		"KP_Enter": 0xff8d, "KP_Multiply": 0xffaa, "KP_Add": 0xffab, "KP_Subtract": 0xffad, "KP_Decimal": 0xffae, "KP_Divide": 0xffaf,
	}
	for n := range uint32(24) {
		m[fmt.Sprint("F", n+1)] = 0xffbe + n
	}
	for n := range uint32(10) {
		m[fmt.Sprint("KP_", n)] = 0xffb0 + n
	}
	return m
}()

var names = func() map[uint32]string {
	m := map[uint32]string{}
	for name, sym := range byName {
		m[sym] = name
	}
	return m
}()

// twins are other keysyms that viewers send for a key: Meta, Tab with Shift, and the keypad without Num Lock.
var twins = map[uint32]string{
	0xffe7: "Super_L", 0xffe8: "Super_R", 0xfe20: "Tab", 0xff9e: "Insert", 0xff9f: "Delete",
	0xff95: "Home", 0xff96: "Left", 0xff97: "Up", 0xff98: "Right", 0xff99: "Down", 0xff9a: "Prior", 0xff9b: "Next", 0xff9c: "End",
}

// Of returns the keysym of a key's name, or of a character.
func Of(key string) uint32 {
	if sym, named := byName[key]; named {
		return sym
	}
	switch c, _ := utf8.DecodeRuneInString(key); {
	case c == '\n':
		return byName["Return"]
	case c == '\t':
		return byName["Tab"]
	case c < utf8.RuneSelf:
		return uint32(c)
	default:
		return Unicode | uint32(c)
	}
}

// Name returns the name of the key that has this very keysym, or "".
func Name(sym uint32) string { return names[sym] }

// Typed returns what a viewer means by a keysym: a character, or else a key's name, or neither.
// AltGr and the locks mean nothing, since a character's keysym says all that they have done.
func Typed(sym uint32) (c rune, name string) {
	const keypadTimes, keypadNine, euro = 0xffaa, 0xffb9, 0x20ac
	switch {
	case sym <= unicode.MaxLatin1, sym == euro:
		c = rune(sym)
	case sym >= Unicode && sym <= Unicode+unicode.MaxRune:
		c = rune(sym - Unicode)
	case sym >= keypadTimes && sym <= keypadNine:
		c = rune(sym - keypadTimes + '*')
	case twins[sym] != "":
		return 0, twins[sym]
	}
	if c != 0 && !unicode.IsControl(c) {
		return c, ""
	}
	switch name = names[sym]; name {
	case "ISO_Level3_Shift", "Caps_Lock", "Num_Lock", "Scroll_Lock":
		return 0, ""
	}
	return 0, name
}
