package desktop

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

// clickAt clicks the left button once at a bare point.
func (t *turn) clickAt(p image.Point) {
	t.moveTo(p)
	t.takeIn(p)
	t.markInput()
	t.tap("left", 1)
}

// clickOn clicks the left button once on an element.
func (t *turn) clickOn(it *item) error {
	_, err := t.pressOn(it, func() error {
		t.tap("left", 1)
		return nil
	})
	return err
}

func (t *turn) tap(b Button, times int) {
	for range times {
		t.setButton(b, true)
		t.setButton(b, false)
	}
}

// holding runs do with keys down, and lets go of them whatever happens.
func (t *turn) holding(keys action.Chord, do func() error) (err error) {
	for _, key := range keys {
		if err := t.Input.Key(t.ctx, key, true); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, t.Input.Key(t.ctx, key, false)) }()
	}
	return do()
}

// locateOrPointer is locate for a target that may be left out.
func (t *turn) locateOrPointer(target action.Target) (spot, error) {
	if target.Given() {
		return t.locate(target)
	}
	p, err := t.Input.Pointer()
	return spot{Point: p}, err
}

func (t *turn) click(r *action.ClickRequest) error {
	button := Button(cmp.Or(r.Button, "left"))
	keys, _ := r.Modifiers.Held()
	press := func() error {
		return t.holding(keys, func() error {
			if r.Hold != "" {
				t.setButton(button, r.Hold == "press")
			} else {
				t.tap(button, r.Clicks())
			}
			return nil
		})
	}

	var at spot
	var err error
	presses := r.Hold == "press" || r.Hold == "" && r.Clicks() > 0
	if presses && r.Given() && r.X == nil {
		at, err = t.clickElement(r, press)
	} else {
		at, err = t.locateOrPointer(r.Target)
		if err == nil && presses {
			err = t.keepApart(at.Point, "")
		}
		if err == nil {
			t.moveTo(at.Point)
			if !r.NoWait && (presses || r.Hold != "") {
				t.takeIn(at.Point)
				t.markInput()
			}
			err = press()
		}
	}
	if errors.Is(err, ErrCannot) { // An option of a page's drop-down has no place of its own.
		return t.element(&action.ElementRequest{Action: "select", Target: r.Target})
	}
	t.reply.Result = action.Donef("%s %s.", clickWords(r, button), at)
	return err
}

func (t *turn) clickElement(r *action.ClickRequest, press func() error) (spot, error) {
	it, err := t.find(r.Target)
	if err != nil {
		return spot{}, err
	}
	if err := enabled(it); err != nil {
		return spot{}, err
	}
	if r.Modifiers == "" && r.Clicks() == 1 {
		t.expectSelection(it)
	}
	return t.pressOn(it, press)
}

func clickWords(r *action.ClickRequest, button Button) string {
	switch {
	case r.Hold == "press":
		return "Pressed the " + string(button) + " button, until you release it, on"
	case r.Hold == "release":
		return "Released the " + string(button) + " button on"
	case r.Clicks() == 0:
		return "Moved the pointer to"
	case r.Clicks() == 2:
		return "Double-clicked"
	case button == "right":
		return "Right-clicked"
	}
	return "Clicked"
}

func (t *turn) scroll(r *action.ScrollRequest) error {
	at, err := t.scrollSpot(r.Target)
	if err != nil {
		return err
	}
	amount := cmp.Or(r.Amount, 3)
	t.reply.Result = action.Donef("Scrolled %s by %d over %s.", r.Direction, amount, at)
	keys, _ := r.Modifiers.Held()
	t.markInput()
	t.Input.Move(at.Point)
	return t.holding(keys, func() error {
		t.tap(Button("wheel "+r.Direction), amount)
		return nil
	})
}

// scrollSpot picks, for want of a target, the pointer if it is in the active window, or else that window's middle.
func (t *turn) scrollSpot(target action.Target) (spot, error) {
	if !target.Given() && target.Window != "" {
		it, err := t.windowOrActive(target.Window)
		if err != nil {
			return spot{}, err
		}
		return t.reach(it)
	}
	at, err := t.locateOrPointer(target)
	if err != nil || target.Given() {
		return at, err
	}
	windows, err := t.Windows.List()
	front := slices.IndexFunc(windows, func(w Window) bool { return w.Kind == Popup || w.Active && w.Kind == Application })
	if front >= 0 && !at.In(windows[front].Client) {
		at.Point = centre(windows[front].Client.Intersect(t.Screen.Bounds()))
	}
	return at, err
}
