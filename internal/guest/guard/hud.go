package guard

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

const (
	// linger is how long the HUD stays after the agent's last input.
	linger = 5 * time.Second
	// stoppedFor is how long at most it says that the failsafe has tripped.
	stoppedFor = time.Minute
	// hudBeat is how often it is brought up to date.
	hudBeat = 80 * time.Millisecond
)

var errNoOverlays = errors.New("this desktop has no overlays")

// hud is the telemetry display. It hears of input only from the agent's calls, so it cannot show a person's keys.
// As a [desktop.Screen] it is the screen without itself.
type hud struct {
	desktop.Screen
	platform desktop.Platform
	activity *desktop.Activity

	// up lets input pass by the lock, which a screenshot holds, while there is no overlay.
	up      atomic.Bool
	mu      sync.Mutex
	overlay desktop.Overlay
	// working counts the agent's calls under way. The times are when each reason to show ends.
	working                               int
	askedUntil, workedUntil, stoppedUntil time.Time
	// now is what it should show, and shown what face does.
	now, shown panel
	face       picture.Frame

	// area is empty while it is down. beneath was seen there at seenAt, and patched is room for a screen with it.
	area             image.Rectangle
	scale            float64
	beneath, patched picture.Frame
	seenAt           time.Time
}

func (h *hud) showFor(span time.Duration) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.askedUntil = time.Now().Add(span)
	return h.raise()
}

// work shows that the agent is at work, until done is called and a little longer. The work goes on if it cannot be shown.
func (h *hud) work(failsafe bool) (done func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.working++
	h.now.failsafe, h.stoppedUntil = failsafe, time.Time{}
	_ = h.raise()
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.working--
		h.workedUntil = time.Now().Add(linger)
	}
}

// stopped tells the person that the failsafe has taken hold.
func (h *hud) stopped() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stoppedUntil = time.Now().Add(stoppedFor)
	_ = h.raise()
}

// resumed takes that back.
func (h *hud) resumed() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stoppedUntil = time.Time{}
}

// raise puts the HUD up, unless it is.
func (h *hud) raise() (err error) {
	if h.overlay != nil {
		return nil
	}
	if h.platform.Oversight == nil {
		return errNoOverlays
	}
	if h.overlay, err = h.platform.Oversight.NewOverlay("Cubicle HUD", nil); err != nil {
		return err
	}
	h.up.Store(true)
	if !h.update() {
		return errors.New("the display does not take it")
	}
	go func() {
		for up := true; up; {
			time.Sleep(hudBeat)
			h.mu.Lock()
			up = h.update()
			h.mu.Unlock()
		}
	}()
	return nil
}

// update redraws the HUD, or takes it down and forgets what it showed. It reports whether it is still up.
func (h *hud) update() bool {
	now, wanted := time.Now(), true
	switch {
	case now.Before(h.stoppedUntil):
		h.now.mood = moodStopped
	case h.working > 0 || now.Before(h.workedUntil):
		h.now.mood = moodWorking
	default:
		h.now.mood, wanted = moodWatching, now.Before(h.askedUntil)
	}
	if at, err := h.platform.Input.Pointer(); err == nil {
		h.now.pointer = at
	}
	if wanted && h.place(h.now.pointer) == nil && h.draw() == nil {
		return true
	}
	h.leave()
	h.overlay.Close()
	h.up.Store(false)
	h.overlay, h.now, h.shown, h.face, h.beneath, h.patched = nil, panel{}, panel{}, picture.Frame{}, picture.Frame{}, picture.Frame{}
	return false
}

func (h *hud) draw() error {
	if h.now == h.shown && h.face.Rect == h.area {
		h.overlay.Raise()
		return nil
	}
	h.shown, h.face = h.now, h.now.paint(h.area, h.scale)
	return h.overlay.Show(h.face, scaled(cornerRadius, h.scale))
}

// avoid gets out of the way of the agent's pointer, before that moves.
func (h *hud) avoid(to image.Point) {
	if !h.up.Load() {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.overlay != nil && h.near(to) && h.place(to) == nil {
		_ = h.draw() // The next update deals with a failure.
	}
}

// Note implements [desktop.HUD].
func (h *hud) Note(g action.Gesture) {
	if g.Kind == "type" {
		h.add("type", g.Text)
	} else {
		h.add("key", g.Text)
	}
}

func (h *hud) noteButton(b desktop.Button, at image.Point) {
	if direction, wheel := strings.CutPrefix(string(b), "wheel "); wheel {
		h.add("scroll", direction)
	} else {
		h.add("click", fmt.Sprintf("%s at %d, %d", b, at.X, at.Y))
	}
}

func (h *hud) add(kind, text string) {
	if !h.up.Load() {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	switch rows := &h.now.rows; {
	case h.overlay == nil:
	case rows[0].kind == kind && rows[0].text == text:
		rows[0].times++
	default:
		copy(rows[1:], rows[:])
		rows[0] = row{kind, text, 1}
	}
}
