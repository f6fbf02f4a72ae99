package win32

import (
	"cmp"
	"image"
	"slices"
	"sync"
	"unsafe"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// Tag is the dwExtraInfo of every event that this package sends, by which a hook can tell them from a person's.
const Tag = 0x43554249

// input is what we hold down. Events are sent at once, and the first failure is kept for Flush.
type input struct {
	mu      sync.Mutex
	keys    []virtualKey
	buttons []desktop.Button
	// clicked is the window of the latest click, until a key follows.
	clicked winapi.Window
	failure error
}

// mouseEvent is an INPUT that holds a MOUSEINPUT.
type mouseEvent struct {
	_           uint64 // Its kind, which is 0.
	x, y, data  int32
	flags, _, _ uint32
	tag         uintptr
}

var buttons = map[desktop.Button]struct {
	down, up uint32
	data     int32
}{
	"left": {0x2, 0x4, 0}, "right": {0x8, 0x10, 0}, "middle": {0x20, 0x40, 0}, "back": {0x80, 0x100, 1}, "forward": {0x80, 0x100, 2},
	"wheel up": {0x800, 0, 120}, "wheel down": {0x800, 0, -120}, "wheel left": {0x1000, 0, -120}, "wheel right": {0x1000, 0, 120},
}

func send[E mouseEvent | keyEvent](d *Display, events ...E) error {
	d.screen.markInput()
	if winapi.SendInput.Int(uintptr(len(events)), uintptr(unsafe.Pointer(&events[0])), unsafe.Sizeof(events[0])) != len(events) {
		return errUnreachable
	}
	return nil
}

// Move implements [desktop.Input].
func (d *Display) Move(to image.Point) {
	d.input.mu.Lock()
	defer d.input.mu.Unlock()
	const moveOverAllMonitors = 0xc001
	size := d.Bounds().Size()
	d.input.failure = cmp.Or(d.input.failure, send(d, mouseEvent{x: absolute(to.X, size.X), y: absolute(to.Y, size.Y), flags: moveOverAllMonitors, tag: Tag}))
}

// Button implements [desktop.Input].
func (d *Display) Button(b desktop.Button, down bool) {
	d.input.mu.Lock()
	defer d.input.mu.Unlock()
	if !down || d.input.failure == nil { // After a move that failed, a press would land somewhere else.
		d.input.failure = cmp.Or(d.input.failure, d.button(b, down))
	}
}

func (d *Display) button(b desktop.Button, down bool) error {
	in, physical := &d.input, b
	// SendInput names the buttons by their place, and a left-handed mouse has them the other way round.
	if swapped := uintptr(23); winapi.GetSystemMetrics.Int(swapped) != 0 {
		physical = cmp.Or(map[desktop.Button]desktop.Button{"left": "right", "right": "left"}[b], b)
	}
	kind, held := buttons[physical], slices.Contains(in.buttons, b)
	if !down && !held { // A stray release of the right button would open a menu.
		return nil
	}
	event := mouseEvent{flags: kind.up, data: kind.data, tag: Tag}
	if down {
		var at winapi.Point
		winapi.GetCursorPos.Do(uintptr(unsafe.Pointer(&at)))
		in.clicked = winapi.Window(winapi.WindowFromPoint.Do(uintptr(uint32(at.X)) | uintptr(uint32(at.Y))<<32)).Root()
		if err := reachable(in.clicked); err != nil {
			return err
		}
		event.flags = kind.down
	}
	if err := send(d, event); err != nil {
		return err
	}
	in.buttons = slices.DeleteFunc(in.buttons, func(other desktop.Button) bool { return other == b })
	if down && kind.up != 0 {
		in.buttons = append(in.buttons, b)
	}
	return nil
}

// Pointer implements [desktop.Input].
func (d *Display) Pointer() (image.Point, error) {
	var at winapi.Point
	if winapi.GetCursorPos.Int(uintptr(unsafe.Pointer(&at))) == 0 {
		return image.Point{}, errUnreachable
	}
	return at.Image().Sub(winapi.VirtualScreen().Min), nil
}

// Flush implements [desktop.Input].
func (d *Display) Flush() (err error) {
	d.input.mu.Lock()
	defer d.input.mu.Unlock()
	err, d.input.failure = d.input.failure, nil
	return err
}

// Release implements [desktop.Input]. It lets go of any modifier that is down too, which an agent may have held when it died.
// What cannot be released now, as on a locked desktop, is tried again the next time.
func (d *Display) Release() (err error) {
	d.input.mu.Lock()
	defer d.input.mu.Unlock()
	for _, b := range slices.Clone(d.input.buttons) {
		err = cmp.Or(err, d.button(b, false))
	}
	for _, key := range slices.Backward(slices.Clone(d.input.keys)) {
		err = cmp.Or(err, d.key(key, false))
	}
	for _, name := range action.KeyNames {
		if key := virtualKeys[name]; action.IsModifier(name) && int16(winapi.GetAsyncKeyState.Do(uintptr(key&^extended))) < 0 {
			err = cmp.Or(err, d.key(key, false))
		}
	}
	return err
}
