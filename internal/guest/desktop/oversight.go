package desktop

import (
	"context"
	"image"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

// Oversight is what a platform adds for the person who sits at the desktop. Places are in screen pixels.
type Oversight interface {
	// NewOverlay makes a hidden overlay. Clicks go through it, unless clicked is given, which then hears of them.
	NewOverlay(title string, clicked func()) (Overlay, error)
	// Hook passes every key and button of the desktop to hear, which must not wait. It returns once it is installed,
	// and lasts until ctx ends. The channel is closed when it has been removed, or has failed.
	Hook(ctx context.Context, hear func(Stroke)) (removed <-chan struct{}, _ error)
}

// Overlay is a picture above all windows. It never takes the focus, and [Windows.List] leaves it out.
// Its methods return once the display has carried them out.
type Overlay interface {
	// Show puts f on the screen at f.Rect, with its corners rounded.
	Show(f picture.Frame, radius int) error
	// Raise brings it above all else, if it is shown.
	Raise()
	Hide()
	Close()
}

// Stroke is a key or a button going down or up.
type Stroke struct {
	// Code tells the keys of the keyboard apart. Key is as in an [action.Chord] if it can be, and else any text.
	Code int
	Key  string
	// Button is set instead of Key, with the pointer's place.
	Button Button
	At     image.Point
	Down   bool
	// Own says that this process's [Input] made it.
	Own bool
}

// HUD is a display of the agent's input. While it is up, [Screen] gives the pixels that were last seen beneath it.
type HUD interface {
	// Note tells it of the keys or the text that the agent is about to send.
	Note(action.Gesture)
	// Uncover reads afresh what lies beneath it, if it overlaps area, and returns where that has changed.
	Uncover(area image.Rectangle) (changed image.Rectangle)
	// Refresh uncovers it if something has been drawn around it, which is likely to go on beneath.
	Refresh()
}

type noHUD struct{}

func (noHUD) Note(action.Gesture)                     {}
func (noHUD) Uncover(image.Rectangle) image.Rectangle { return image.Rectangle{} }
func (noHUD) Refresh()                                {}

// SetHUD must come before the first call.
func (d *Desktop) SetHUD(h HUD) { d.hud = h }

// capture is for pixels that are read, not only compared: those in area are the present ones.
func (d *Desktop) capture(area image.Rectangle, use func(picture.Frame)) error {
	d.hud.Uncover(area)
	return d.Screen.Capture(use)
}

// beneathHUD returns the pixels that have changed out of sight, but for a caret.
func (d *Desktop) beneathHUD() *action.Rect {
	if area := d.hud.Uncover(d.Screen.Bounds()); area.Dx() > 3 {
		return new(action.RectOf(area))
	}
	return nil
}

// noteText tells the HUD of a text, as far as it is known to go into a field that does not hide it.
func (t *turn) noteText(r *action.TypeRequest, field *item) {
	text := r.Text
	if i := strings.IndexAny(text, "\t\r\n"); i >= 0 { // The rest may go to another field.
		text = text[:i] + "…"
	}
	if r.Hide || field == nil || field.Role == "password" {
		text = action.Hidden
	}
	t.hud.Note(action.Gesture{Kind: "type", Text: action.Shorten(text, action.GestureCharacters)})
}

// noteKeys tells the HUD of a chord. One that writes a character is masked unless the field is known not to hide it.
func (t *turn) noteKeys(chord action.Chord) {
	text := ChordText(chord)
	if Writes(chord) && (t.latest == nil || t.latest.at.Before(t.sent) || t.latest.focus() == nil || t.latest.focus().Role == "password") {
		text = action.MaskedKey
	}
	t.hud.Note(action.Gesture{Kind: "keys", Text: text})
}

var shortKeys = map[string]string{
	"Control_L": "ctrl", "Control_R": "ctrl", "Shift_L": "shift", "Shift_R": "shift", "Alt_L": "alt", "Alt_R": "alt",
	"Super_L": "super", "Super_R": "super", "ISO_Level3_Shift": "altgr", " ": "space", "+": "plus",
}

// ChordText writes a chord as [action.Key] takes it.
func ChordText(chord action.Chord) string {
	names := slices.Clone(chord)
	for i, key := range names {
		if short := shortKeys[key]; short != "" {
			names[i] = short
		}
	}
	return strings.Join(names, "+")
}

// holds reports whether a chord has a modifier, on either side.
func holds(chord action.Chord, modifier string) bool {
	return slices.ContainsFunc(chord, func(key string) bool { return shortKeys[key] == modifier })
}

// Writes reports whether a chord may put a character into a field. A key that has no name is taken to.
func Writes(chord action.Chord) bool {
	// Control with Alt is AltGr on Windows.
	if holds(chord, "super") || holds(chord, "ctrl") != holds(chord, "alt") && !holds(chord, "altgr") && !altCode(chord) {
		return false
	}
	return slices.ContainsFunc(chord, func(key string) bool {
		return utf8.RuneCountInString(key) == 1 || !slices.Contains(action.KeyNames, key) || strings.HasPrefix(key, "KP_") && key != "KP_Enter"
	})
}

// altCode reports whether a chord spells a character by its number, as Windows allows.
func altCode(chord action.Chord) bool {
	return holds(chord, "alt") && strings.HasPrefix(chord[len(chord)-1], "KP_")
}

// Keyboard is where keys go at one moment.
type Keyboard struct {
	// Window is the active one, if any is.
	Window Window
	// Key is the same for as long as one element has the focus, and Label names it. Both are empty if none says so.
	Key, Label string
	// Password says that the element hides its text, and Plain that it is a text field which is known not to.
	Password, Plain bool
}

// Keyboard finds where keys go, once the application has handled those sent so far. The agent's calls notice nothing of it.
func (d *Desktop) Keyboard(ctx context.Context) (k Keyboard) {
	soon, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	d.Windows.CatchUp(soon)
	caughtUp := soon.Err() == nil
	v, err := d.observe(ctx)
	if err != nil {
		return k
	}
	if s := v.firstWindow(func(s *surface) bool { return s.Active }); s != nil {
		k.Window = s.Window
	}
	it := v.focus()
	if it == nil {
		return k
	}
	if k.Key, k.Label, k.Password = it.key, it.Label(), it.Role == "password"; k.Password {
		k.Label = it.Role
		return k
	}
	// A terminal does not say when it asks for a password, and a popup may have taken the keyboard.
	if caughtUp && it.is(Editable) && it.Role != "terminal" && it.node.Handle != nil && v.popups() == 0 {
		now, err := it.node.Handle.Read(ctx, false) // The view may come from a cache.
		k.Plain = err == nil && now.Is(Focused) && now.Role != "password"
	}
	return k
}
