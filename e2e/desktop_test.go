package e2e_test

import "testing"

// TestDesktop runs the desktop's cases on one computer. The first must come first: it needs a new one.
func TestDesktop(t *testing.T) {
	d := newDesk(t)
	for _, c := range []struct {
		name string
		test func(desk)
	}{
		{"each toolkit shows its controls at once, and takes input after a move", toolkits},
		{"element actions change the controls", elementActions},
		{"Qt takes input in the named cell, in a submenu, and not behind an alert", qtViews},
		{"GTK takes input in a row, in a popover, and not behind a dialog", gtkViews},
		{"what is scrolled away is reached", scrolledAway},
		{"a nameless control is known by what is around it", namelessControls},
		{"a ref never moves to another element", staleRefs},
		{"what is read ahead is never stale", readAhead},
		{"a wrong target is refused and nothing is pressed", wrongTargets},
		{"a frozen application leaves a partial answer", frozenApplication},
		{"any text is typed exactly", typing},
		{"the clipboard works both ways", clipboard},
		{"keys and buttons go down and up", pressAndRelease},
		{"a point in any screenshot maps back", screenshots},
		{"drags follow their paths", drags},
		{"OCR gives refs that go stale", ocr},
		{"effects are reported, late ones with the next call", effects},
		{"a selection and a submenu under the pointer are effects", nativeEffects},
		{"an expect is met only by a terminal's new output", freshOutput},
		{"OCR takes over on a canvas", drawnWords},
		{"a film does not hold an effect", film},
		{"every condition can be waited for", waits},
		{"windows are arranged", windows},
		{"menus are listed and followed", menus},
		{"open says what went wrong", opening},
		{"two clients' texts do not interleave", twoTypists},
		{"the desktop outlives its agent, and comes back after its X server", restarts},
	} {
		d.run(c.name, c.test)
	}
}
