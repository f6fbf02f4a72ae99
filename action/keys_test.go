package action

import (
	"fmt"
	"strings"
	"testing"
)

func TestChords(t *testing.T) {
	for keys, want := range map[Keys]string{
		"Enter":              `[["Return"]]`,
		"ctrl+l  Return":     `[["Control_L" "l"] ["Return"]]`,
		"CTRL+S":             `[["Control_L" "s"]]`,
		"Ctrl + Shift + T":   `[["Control_L" "Shift_L" "t"]]`,
		"ctrl-alt-Delete":    `[["Control_L" "Alt_L" "Delete"]]`,
		"A a":                `[["A"] ["a"]]`,
		"ctrl++":             `[["Control_L" "+"]]`,
		"ctrl+-":             `[["Control_L" "-"]]`,
		"ctrl--":             `[["Control_L" "-"]]`,
		"+":                  `[["+"]]`,
		"_":                  `[["_"]]`,
		"Page_Down page-up":  `[["Next"] ["Prior"]]`,
		"cmd+ArrowLeft f12":  `[["Super_L" "Left"] ["F12"]]`,
		"space ñ 美":          `[[" "] ["ñ"] ["美"]]`,
		"shift+Tab KP_Enter": `[["Shift_L" "Tab"] ["KP_Enter"]]`,
	} {
		chords, err := keys.Chords()
		if got := fmt.Sprintf("%q", chords); err != nil || got != want {
			t.Errorf("%q gave %s, %v; want %s", keys, got, err, want)
		}
	}
}

func TestChordsRefused(t *testing.T) {
	for keys, want := range map[Keys]string{
		"Retrun":  `did you mean "return"`,
		"hello":   "use type",
		"ctrl+":   "ends with",
		"ctrl+ s": "ends with",
		"\x01":    "no key",
	} {
		if chords, err := keys.Chords(); !Is(err, Invalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %q, %v; want %s", keys, chords, err, want)
		}
	}
}

func TestHeld(t *testing.T) {
	for _, keys := range []Keys{"ctrl+shift", "ctrl shift", "Control, Shift"} {
		if held, err := keys.Held(); err != nil || fmt.Sprint(held) != "[Control_L Shift_L]" {
			t.Errorf("%q gave %v, %v", keys, held, err)
		}
	}
}
