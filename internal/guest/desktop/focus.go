package desktop

import (
	"context"
	"image"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	// switchTime is how long after an input that switches windows, and whose effect nobody waited for, a switch is put down to it.
	switchTime = 600 * time.Millisecond
	// focusTime bounds the wait for a focus that is on its way.
	focusTime = time.Second
)

// focusGuard knows which window the agent takes to have the keyboard.
type focusGuard struct {
	on atomic.Bool

	mu sync.Mutex
	// known is that window, among the windows that there were then. They are nil until the agent has looked or acted.
	known   Window
	windows []Window
	// awaited says that the agent has clicked on known, which has not yet been seen to have the focus.
	awaited bool
	// switched is the time of the agent's latest input that may bring any window forward,
	// and provoked of the latest that may open or close one of known's application.
	switched, provoked time.Time
	// opening says that the agent has started a program, and not waited for its window.
	opening bool
}

// GuardFocus switches the focus guard on or off. It refuses keyboard input after a move of the focus that the agent neither made nor saw.
func (d *Desktop) GuardFocus(on bool) {
	if d.focus.on.Swap(on) != on {
		d.focus.note(nil)
	}
}

func activeOf(windows []Window) Window {
	if i := slices.IndexFunc(windows, func(w Window) bool { return w.Active }); i >= 0 {
		return windows[i]
	}
	return Window{}
}

// note records the windows that the agent has been shown.
func (f *focusGuard) note(windows []Window) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.take(windows)
	f.switched = time.Time{}
}

func (f *focusGuard) take(windows []Window) {
	f.known, f.windows, f.awaited, f.opening = activeOf(windows), windows, false, false
}

// aim records that the agent has chosen a window.
func (f *focusGuard) aim(w Window) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.known, f.awaited, f.switched = w, true, time.Time{}
}

// admits reports whether the focus is where the agent has left it or sent it, and else whether it may be on its way.
func (f *focusGuard) admits(windows []Window) (ok, soon bool, known Window) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := activeOf(windows)
	among := func(windows []Window, w Window) bool {
		return slices.ContainsFunc(windows, func(other Window) bool { return other.ID == w.ID })
	}
	isNew, late := !among(f.windows, now), now.ID != 0 && time.Since(f.provoked) < LateLimit
	switch {
	case now.ID == f.known.ID, f.windows == nil && !f.awaited:
	case f.awaited && now.Modal && now.Owner == f.known.ID:
	case now.ID != 0 && time.Since(f.switched) < switchTime:
	case late && now.PID == f.known.PID && (isNew || !among(windows, f.known)):
	case late && f.opening && isNew:
	default:
		return false, f.awaited || now.ID == 0, f.known
	}
	opening := f.opening && !isNew
	f.take(windows)
	f.opening = opening
	return true, false, f.known
}

// markInput records an input that may open or close a window of the same application.
func (f *focusGuard) markInput() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.provoked = time.Now()
}

// maySwitch records an input that may bring any window forward. Unless the agent sees the outcome first, what has the focus after switchTime is its doing.
func (d *Desktop) maySwitch() {
	f, at := &d.focus, time.Now()
	f.mu.Lock()
	defer f.mu.Unlock()
	f.switched, f.provoked = at, at
	time.AfterFunc(switchTime, func() {
		windows, err := d.Windows.List()
		f.mu.Lock()
		defer f.mu.Unlock()
		if opening := f.opening; err == nil && f.switched.Equal(at) && activeOf(windows).ID != 0 {
			f.take(windows)
			f.opening = opening
		}
	})
}

// looking returns a function to call once a look has succeeded.
func (d *Desktop) looking(call *action.Call) (looked func()) {
	if !d.focus.on.Load() || call.Actor.Person != "" {
		return func() {}
	}
	note := func(windows []Window, err error) {
		if err == nil {
			d.focus.note(windows)
		}
	}
	looks := call.Verb == action.Find
	switch r := call.Request.(type) {
	case *action.LookRequest:
		looks = r.Shows() != "pixel"
	case *action.WindowRequest:
		looks = r.Action == "list"
	case *action.WaitRequest:
		if r.Until == "window" || r.Until == "element" || r.Until == "text" || r.Until == "gone" {
			return func() { note(d.Windows.List()) }
		}
	}
	if !looks {
		return func() {}
	}
	windows, err := d.Windows.List() // Before, since a move during the look may not be in it.
	return func() { note(windows, err) }
}

// guardFocus has the turn's input followed, and returns a function to call once it has succeeded.
func (t *turn) guardFocus(call *action.Call) (acted func()) {
	if t.guarded = t.focus.on.Load() && call.Actor.Person == ""; !t.guarded {
		return func() {}
	}
	t.Input = &followed{Input: t.Input, turn: t}
	return func() {
		switch call.Verb {
		case action.Type, action.Key, action.Click, action.Drag, action.Scroll:
		default:
			t.maySwitch()
		}
		if t.reply.Effect != nil {
			windows := make([]Window, len(t.latest.windows))
			for i, s := range t.latest.windows {
				windows[i] = s.Window
			}
			t.focus.note(windows)
		} else if call.Verb == action.Open {
			t.focus.mu.Lock()
			defer t.focus.mu.Unlock()
			t.focus.opening = true
		}
	}
}

// aimAt records that the agent has named a window, or an element of it, for its keys.
func (t *turn) aimAt(s *surface) {
	if t.guarded && s != nil && s.Kind == Application {
		t.focus.aim(s.Window)
	}
}

// checkFocus comes before keyboard input. sent says how much of it has gone already.
func (t *turn) checkFocus(sent string) error {
	for deadline := time.Now().Add(focusTime); t.guarded; {
		windows, err := t.Windows.List()
		if err != nil {
			return err
		}
		ok, soon, known := t.focus.admits(windows)
		if ok {
			break
		}
		if !soon || time.Now().After(deadline) {
			return action.Errorf(action.FocusMoved, "the focus has moved from %s to %s since you last acted or looked, so %s",
				titleOf(known), titleOf(activeOf(windows)), sent).
				Then("a person may be using the desktop: look, and then name the window or the field that the keys are for")
		}
		if err := pause(t.ctx, quiet/2); err != nil {
			return err
		}
	}
	return nil
}

func titleOf(w Window) string {
	switch {
	case w.ID == 0:
		return "no window"
	case w.Kind != Application:
		return "the " + windowRoles[w.Kind]
	}
	return "window " + action.Quote(action.Shorten(w.Title, maxName))
}

// followed is input that tells the focus guard what the agent has set off.
type followed struct {
	Input
	turn *turn
	at   image.Point
	held action.Chord
}

func (f *followed) Move(to image.Point) {
	f.at = to
	f.Input.Move(to)
}

func (f *followed) Button(b Button, down bool) {
	if down {
		windows, _ := f.turn.Windows.List() // With none, the click may lead anywhere.
		i := slices.IndexFunc(windows, func(w Window) bool { return w.Kind == Popup || !w.Minimized && f.at.In(w.Frame) })
		f.turn.focus.markInput()
		if i >= 0 && windows[i].Kind == Application && b == "left" {
			f.turn.focus.aim(windows[i])
		} else {
			f.turn.maySwitch()
		}
	}
	f.Input.Button(b, down)
}

func (f *followed) Key(ctx context.Context, key string, down bool) error {
	chord := append(slices.Clone(f.held), key)
	// These edit a field, as type does before its text.
	edits := holds(chord, "ctrl") && len(chord) == 2 && slices.Contains([]string{"a", "e", "u", "End"}, key) || key == "BackSpace"
	switch {
	case !down:
		f.held = slices.DeleteFunc(f.held, func(other string) bool { return other == key })
		if shortKeys[key] == "alt" || shortKeys[key] == "super" { // A switcher acts when they go up.
			f.turn.maySwitch()
		}
	case action.IsModifier(key):
		f.held = chord
	case edits:
	case holds(chord, "ctrl") || holds(chord, "alt") || holds(chord, "super"):
		f.turn.maySwitch()
	default:
		f.turn.focus.markInput()
	}
	return f.Input.Key(ctx, key, down)
}

func (f *followed) Type(ctx context.Context, text string) (int, error) {
	if strings.Contains(text, "\n") {
		f.turn.focus.markInput()
	}
	return f.Input.Type(ctx, text)
}
