package action

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Keys is a list of chords split by spaces, such as "ctrl+l Return".
type Keys string

// Chord is a set of keys that go down in order and come up in reverse. Each is
// one character or one of [KeyNames].
type Chord []string

// KeyNames lists the keys that are not characters, by their X11 names.
var KeyNames = func() []string {
	names := strings.Fields(`Control_L Shift_L Alt_L Super_L Control_R Shift_R Alt_R Super_R ISO_Level3_Shift
		Return Tab Escape BackSpace Delete Insert Home End Prior Next Left Right Up Down
		Menu Print Pause Caps_Lock Num_Lock Scroll_Lock
		KP_Enter KP_Add KP_Subtract KP_Multiply KP_Divide KP_Decimal`)
	for n := 1; n <= 24; n++ {
		names = append(names, fmt.Sprint("F", n))
	}
	for n := range 10 {
		names = append(names, fmt.Sprint("KP_", n))
	}
	return names
}()

// keySpellings maps a name, in lower case and without _ and -, to its key.
var keySpellings = func() map[string]string {
	m := map[string]string{}
	for _, name := range KeyNames {
		m[foldKey(name)] = name
	}
	for key, spellings := range map[string]string{
		"Control_L": "ctrl control ctl ctrlleft controlleft", "Shift_L": "shift shiftleft", "Alt_L": "alt option opt altleft",
		"Super_L": "super meta win windows cmd command metal", "ISO_Level3_Shift": "altgr",
		"Return": "enter ret", "Escape": "esc", "Delete": "del", "Insert": "ins", "BackSpace": "bksp",
		"Prior": "pageup pgup", "Next": "pagedown pgdn pgdown", "Menu": "contextmenu apps", "Print": "printscreen prtsc",
		"Left": "arrowleft leftarrow", "Right": "arrowright rightarrow", "Up": "arrowup uparrow", "Down": "arrowdown downarrow",
		" ": "space spacebar", "+": "plus", "-": "minus hyphen dash", "=": "equal equals", ",": "comma", ".": "period dot",
		"/": "slash", `\`: "backslash", ";": "semicolon", ":": "colon", "'": "apostrophe quote", `"`: "quotedbl",
		"`": "grave backquote backtick", "~": "asciitilde tilde", "[": "bracketleft", "]": "bracketright",
		"{": "braceleft", "}": "braceright", "(": "parenleft", ")": "parenright", "<": "less", ">": "greater",
		"!": "exclam", "?": "question", "@": "at", "#": "numbersign", "$": "dollar", "%": "percent",
		"^": "asciicircum", "&": "ampersand", "*": "asterisk", "_": "underscore", "|": "bar",
	} {
		for spelling := range strings.FieldsSeq(spellings) {
			m[spelling] = key
		}
	}
	return m
}()

var keyJoiners = strings.NewReplacer("_", "", "-", "")

func foldKey(name string) string { return keyJoiners.Replace(strings.ToLower(name)) }

// IsModifier reports whether a key of a [Chord] only alters other keys.
func IsModifier(key string) bool { return slices.Contains(KeyNames[:9], key) }

// Chords parses the keys. Letter case counts only for a letter that stands
// alone, so CTRL+S is ctrl+s.
func (k Keys) Chords() ([]Chord, error) {
	var chords []Chord
	for word := range strings.FieldsSeq(strings.ReplaceAll(string(k), " + ", "+")) {
		var chord Chord
		for rest := word; rest != ""; {
			// The search starts after the first byte so that a key can be + or - itself.
			name := rest
			if i := strings.IndexByte(rest[1:], '+'); i >= 0 {
				name = rest[:i+1]
			}
			if head, _, dashed := strings.Cut(name, "-"); dashed && IsModifier(keySpellings[foldKey(head)]) {
				name = head
			}
			if len(rest) == len(name)+1 {
				return nil, Errorf(Invalid, "%q ends with no key", Shorten(word, 40)).Then(`write a chord without spaces, as "ctrl+s"; the + key is "plus"`)
			}
			rest = rest[min(len(name)+1, len(rest)):]
			key, known := keySpellings[foldKey(name)]
			if c, size := utf8.DecodeRuneInString(name); size == len(name) && unicode.IsGraphic(c) {
				key, known = name, true
				if len(chord) > 0 {
					key = strings.ToLower(name)
				}
			}
			if !known {
				return nil, Errorf(Invalid, "there is no key %q", Shorten(name, 40)).
					Then("did you mean %q? To enter text, use type", Nearest(name, slices.Sorted(maps.Keys(keySpellings))))
			}
			chord = append(chord, key)
		}
		chords = append(chords, chord)
	}
	return chords, nil
}

// Held parses the keys as one set, to be held during a pointer action.
func (k Keys) Held() (Chord, error) {
	chords, err := Keys(strings.ReplaceAll(string(k), ",", " ")).Chords()
	return slices.Concat(chords...), err
}

func (k Keys) check() error {
	_, err := k.Held()
	return err
}
