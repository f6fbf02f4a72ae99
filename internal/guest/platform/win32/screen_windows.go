package win32

import (
	"image"
	"runtime"
	"sync"
	"time"
	"unsafe"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

const (
	// oneFrame is the least time between two looks for changes.
	oneFrame = 16 * time.Millisecond
	// watchFor is how long after an input the screen is looked at unasked.
	watchFor = 2 * time.Second
)

var errUnreachable = action.Errorf(action.Unavailable,
	"the desktop is out of reach: it is locked, shows a UAC prompt, or its remote session is minimized or disconnected").
	Then("ask a person to bring it back")

// screen finds out what was drawn by comparing captures, since Windows does not tell.
type screen struct {
	mu sync.Mutex
	// shown has the latest capture, and spare takes the next.
	shown, spare bitmap
	at           time.Time
	provoked     chan struct{}
}

// bitmap is memory that GDI can draw into.
type bitmap struct {
	picture.Frame
	handle uintptr
}

func (b *bitmap) resize(size image.Point) bool {
	if b.handle != 0 && b.Rect.Size() == size {
		return true
	}
	if b.handle != 0 {
		winapi.DeleteObject.Do(b.handle)
	}
	header := struct {
		size, width, height int32
		planes, depth       uint16
		_                   [7]uint32
	}{size: 40, width: int32(size.X), height: -int32(size.Y), planes: 1, depth: 32} // A negative height puts the top row first.
	var pix *byte
	*b = bitmap{handle: winapi.CreateDIBSection.Do(0, uintptr(unsafe.Pointer(&header)), 0, uintptr(unsafe.Pointer(&pix)), 0, 0)}
	if b.handle == 0 {
		return false
	}
	b.Frame = picture.Frame{Pix: unsafe.Slice(pix, 4*size.X*size.Y), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	return true
}

// copyScreen goes without CAPTUREBLT, which makes the pointer flicker. A composited desktop shows layered windows all the same.
func (b *bitmap) copyScreen(area image.Rectangle) bool {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	from := winapi.GetDC.Do(0)
	defer winapi.ReleaseDC.Do(0, from)
	to := winapi.CreateCompatibleDC.Do(from)
	defer winapi.DeleteDC.Do(to)
	defer winapi.SelectObject.Do(to, winapi.SelectObject.Do(to, b.handle))
	defer winapi.GdiFlush.Do()
	const sourceCopy = 0x00cc0020
	return winapi.BitBlt.Int(to, 0, 0, uintptr(area.Dx()), uintptr(area.Dy()), from, uintptr(area.Min.X), uintptr(area.Min.Y), sourceCopy) != 0
}

// Bounds implements [desktop.Screen].
func (d *Display) Bounds() image.Rectangle {
	return image.Rectangle{Max: winapi.VirtualScreen().Size()}
}

// Capture implements [desktop.Screen].
func (d *Display) Capture(use func(picture.Frame)) error {
	d.screen.mu.Lock()
	defer d.screen.mu.Unlock()
	if !d.scan() {
		return errUnreachable
	}
	use(d.screen.shown.Frame)
	return nil
}

// scan captures the screen and reports what has changed. The caller holds the lock.
func (d *Display) scan() bool {
	s, area := &d.screen, winapi.VirtualScreen()
	if !s.spare.resize(area.Size()) || !s.spare.copyScreen(area) {
		return false
	}
	if s.shown, s.spare = s.spare, s.shown; s.shown.Rect != s.spare.Rect {
		d.activity.Drawn(s.shown.Rect)
	} else {
		for _, changed := range changes(s.spare.Frame, s.shown.Frame) {
			d.activity.Drawn(changed)
		}
	}
	s.at = time.Now()
	return true
}

// noticeDrawing reports what has been drawn, up to a frame ago.
func (d *Display) noticeDrawing() {
	d.screen.mu.Lock()
	defer d.screen.mu.Unlock()
	if time.Since(d.screen.at) >= oneFrame {
		d.scan()
	}
}

// watchScreen follows what each input sets off, for a quarter of the time at most. An idle desktop costs nothing.
func (d *Display) watchScreen() {
	for range d.screen.provoked {
		for until := time.Now().Add(watchFor); time.Now().Before(until) && len(d.screen.provoked) == 0; {
			start := time.Now()
			d.noticeDrawing()
			time.Sleep(max(oneFrame, 3*time.Since(start)))
		}
	}
}

func (s *screen) markInput() {
	select {
	case s.provoked <- struct{}{}:
	default:
	}
}
