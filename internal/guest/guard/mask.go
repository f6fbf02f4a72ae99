package guard

import (
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// focusLag is how long after a stroke an application may take to move its focus, and a stroke to be heard.
const focusLag = 100 * time.Millisecond

// shiftKeys choose, while they are held, which character another key writes.
var shiftKeys = []string{"Shift_L", "Shift_R", "ISO_Level3_Shift"}

// reading is one round of the monitor: some strokes, and where the keyboard was found to be after them.
type reading struct {
	desktop.Keyboard
	began, ended time.Time
	strokes      []stroke
	// lost says that strokes are missing.
	lost bool
	// agentActive says that the agent may have made some of the strokes, and agentHides that it may have typed a secret.
	// agentBusy says that it has sent input since the last reading.
	agentActive, agentHides, agentBusy bool
}

// teller turns strokes into events, and masks them.
//
// The focus can only be read some time after a key, and by then Tab or Enter may have left a password field.
// So a character is told only if one plain field was seen to have the focus both before it and after it,
// with nothing ahead of it that could have moved the focus.
type teller struct {
	releases bool
	last     reading
	// plainSince is when last's field was first seen to be plain and at rest, or zero. moved is the time of the latest stroke that may move the focus.
	plainSince, moved time.Time
	// down holds the keys and buttons that are.
	down []pressed
}

type pressed struct {
	desktop.Stroke
	event action.InputEvent
	told  bool
}

func (t *teller) tell(r reading) (events []action.InputEvent) {
	if r.Key != t.last.Key || !r.Plain || r.lost {
		t.plainSince = time.Time{}
	}
	byAgent := r.agentBusy
	for _, s := range r.strokes {
		if e, told := t.event(s, r); told && !s.unseen {
			events, byAgent = append(events, e), e.Agent
		}
	}
	if r.lost {
		t.down, t.moved = nil, r.ended
	}
	if t.plainSince.IsZero() && r.Plain && r.began.Sub(t.moved) >= focusLag {
		t.plainSince = r.ended
	}
	if r.Window.ID != t.last.Window.ID || r.Key != t.last.Key {
		events = append(events, action.InputEvent{Time: r.ended, Kind: action.InputFocus, Window: action.Shorten(r.Window.Title, 200),
			Field: action.Shorten(r.Label, 200), Agent: byAgent && !t.last.ended.IsZero()})
	}
	t.last, t.last.strokes = r, nil
	return events
}

func (t *teller) event(s stroke, r reading) (e action.InputEvent, told bool) {
	i := slices.IndexFunc(t.down, func(p pressed) bool { return p.Code == s.Code && p.Button == s.Button })
	if i >= 0 && !s.Down {
		p := t.down[i]
		t.down = slices.Delete(t.down, i, i+1)
		p.event.Time, p.event.Released = s.at, true
		if s.Button != "" {
			p.event.X, p.event.Y = s.At.X, s.At.Y
			t.plainSince, t.moved = time.Time{}, s.at
		}
		return p.event, p.told && t.releases
	}
	if !s.Down {
		return e, false
	}
	var chord action.Chord
	for _, p := range t.down {
		if action.IsModifier(p.Key) && p.Code != s.Code {
			chord = append(chord, p.Key)
		}
	}
	e, told = action.InputEvent{Time: s.at, Kind: action.InputKey, Agent: s.Own && r.agentActive}, i < 0 // A key that is held repeats.
	shifts := slices.Contains(shiftKeys, s.Key) || s.Key == "Caps_Lock"
	chord = append(chord, s.Key+string(s.Button))
	writes := s.Button == "" && desktop.Writes(chord)
	secret := r.Password || t.last.Password || s.Own && r.agentHides
	plain := !t.plainSince.IsZero() && s.at.Sub(t.plainSince) >= focusLag/2
	switch e.Key = desktop.ChordText(chord); {
	case s.Button != "":
		e.Kind, e.X, e.Y = action.InputButton, s.At.X, s.At.Y
	case shifts && (secret || !plain): // They would give away which characters are capitals.
		told = false
	case secret || writes && !plain:
		e.Key, e.Masked = action.MaskedKey, true
	case writes && len(chord) == 2 && slices.Contains(shiftKeys, chord[0]):
		e.Key = desktop.ChordText(chord[1:])
	}
	if !writes && !shifts && s.Key != "BackSpace" {
		t.plainSince, t.moved = time.Time{}, s.at
	}
	if i < 0 {
		t.down = append(t.down, pressed{s.Stroke, e, told && !s.unseen})
	}
	return e, told
}
