package desktop

import (
	"image"
	"time"
)

const (
	// Two presses within doubleClickTime and doubleClickReach are a double click to some toolkit. Chromium and Windows allow the most time.
	doubleClickTime  = 520 * time.Millisecond
	doubleClickReach = 8
)

// buttonPress is a mouse button's going down.
type buttonPress struct {
	at image.Point
	// on is the key of the element that it was for, or empty for a bare point.
	on    string
	drags bool
}

// keepApart waits until a press cannot make a double click with the one before. That would start no drag, or open
// what has slid under the pointer. Only a click on the same target again goes at once, as a person's would.
func (t *turn) keepApart(at image.Point, on string) error {
	last := t.lastPress
	t.lastPress = buttonPress{at, on, t.drags}
	near := at.In(image.Rectangle{last.at, last.at}.Inset(-doubleClickReach))
	if !near || on == last.on && !t.drags && !last.drags {
		return nil
	}
	return pause(t.ctx, doubleClickTime-time.Since(t.pressedAt))
}

// setButton puts a button down, or lets it up.
func (t *turn) setButton(b Button, down bool) {
	t.Input.Button(b, down)
	if down {
		t.pressedAt = time.Now()
	}
}
