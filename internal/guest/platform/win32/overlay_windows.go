package win32

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// Flags of SetWindowPos.
const (
	overlayTopmost = ^uintptr(0)
	overlayInPlace = 0x1 | 0x2
	overlayPassive = 0x10
	overlayShow    = 0x40
	overlayHide    = 0x80
)

// overlay is a window with a thread of its own.
type overlay struct {
	window  winapi.Window
	clicked func()
	face    atomic.Pointer[picture.Frame]
	gone    chan struct{}
}

// overlays holds each by its window.
var overlays sync.Map

func ownModule() uintptr {
	var module windows.Handle
	_ = windows.GetModuleHandleEx(windows.GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, nil, &module) // A process has its own.
	return uintptr(module)
}

var overlayClass = sync.OnceValue(func() uintptr {
	const arrow = 32512
	class := struct {
		style, handle, _, module, _, cursor, _, _ uintptr
		name                                      *uint16
	}{handle: syscall.NewCallback(handleOverlay), module: ownModule(), cursor: winapi.LoadCursor.Do(0, arrow), name: &winapi.Units("CubicleOverlay")[0]}
	return winapi.RegisterClass.Do(uintptr(unsafe.Pointer(&class))) & 0xffff
})

func handleOverlay(w winapi.Window, message, a, b uintptr) uintptr {
	const destroy, paint, mouseActivate, leftDown, rightDown, stayInactive = 0x2, 0xf, 0x21, 0x201, 0x204, 3
	found, _ := overlays.Load(w)
	o, known := found.(*overlay)
	switch message := uint32(message); {
	case !known:
	case message == paint:
		o.paint()
		return 0
	case message == mouseActivate:
		return stayInactive
	case (message == leftDown || message == rightDown) && o.clicked != nil:
		o.clicked()
	case message == destroy:
		winapi.PostQuitMessage.Do(0)
	}
	return winapi.DefWindowProc.Do(uintptr(w), message, a, b)
}

func (o *overlay) paint() {
	var painting [9]uint64 // A PAINTSTRUCT.
	dc := winapi.BeginPaint.Do(uintptr(o.window), uintptr(unsafe.Pointer(&painting)))
	defer winapi.EndPaint.Do(uintptr(o.window), uintptr(unsafe.Pointer(&painting)))
	f := o.face.Load()
	if f == nil {
		return
	}
	width, height := f.Rect.Dx(), f.Rect.Dy()
	header := [11]int32{40, int32(width), -int32(height), 32<<16 | 1} // One plane of 32 bits, the top row first.
	winapi.SetDIBitsToDevice.Do(dc, 0, 0, uintptr(width), uintptr(height), 0, 0, 0, uintptr(height),
		uintptr(unsafe.Pointer(&f.Pix[0])), uintptr(unsafe.Pointer(&header)), 0)
}

// NewOverlay implements [desktop.Oversight].
func (d *Display) NewOverlay(title string, clicked func()) (desktop.Overlay, error) {
	o, made := &overlay{clicked: clicked, gone: make(chan struct{})}, make(chan error)
	go func() {
		defer close(o.gone)
		runtime.LockOSThread() // The thread ends with the window.
		const topmost, transparent, toolWindow, layered, neverActive, byAlpha = 0x8, 0x20, 0x80, 0x80000, 0x8000000, 2
		style := uintptr(topmost | toolWindow | layered | neverActive)
		if clicked == nil {
			style |= transparent
		}
		w, _, err := winapi.CreateWindowEx.Call(style, overlayClass(), uintptr(unsafe.Pointer(&winapi.Units(title)[0])),
			winapi.StylePopup, 0, 0, 1, 1, 0, 0, ownModule(), 0)
		if w == 0 {
			made <- fmt.Errorf("making a window: %w", err)
			return
		}
		winapi.SetLayeredWindowAttributes.Do(w, 0, 255, byAlpha)
		o.window = winapi.Window(w)
		overlays.Store(o.window, o)
		defer overlays.Delete(o.window)
		made <- nil
		pump()
	}()
	if err := <-made; err != nil {
		return nil, err
	}
	return o, nil
}

// pump handles the thread's messages until it is told to quit.
func pump() {
	var message [6]uint64 // A MSG.
	for winapi.GetMessage.Int(uintptr(unsafe.Pointer(&message)), 0, 0, 0) > 0 {
		winapi.DispatchMessage.Do(uintptr(unsafe.Pointer(&message)))
	}
}

// there reports whether the window is still ours. Another program can close it, and its handle may then be used again.
func (o *overlay) there() bool {
	found, _ := overlays.Load(o.window)
	return found == o
}

func (o *overlay) Show(f picture.Frame, radius int) error {
	if !o.there() {
		return errors.New("its window was closed")
	}
	face, w := new(picture.Frame), uintptr(o.window)
	face.CopyFrom(f)
	if was := o.face.Swap(face); was == nil || was.Rect != f.Rect {
		at, width, height := f.Rect.Min.Add(winapi.VirtualScreen().Min), uintptr(f.Rect.Dx()), uintptr(f.Rect.Dy())
		winapi.SetWindowPos.Do(w, overlayTopmost, uintptr(at.X), uintptr(at.Y), width, height, overlayPassive)
		// The window owns the region, which leaves out its last row and column.
		winapi.SetWindowRgn.Do(w, winapi.CreateRoundRectRgn.Do(0, 0, width+1, height+1, uintptr(2*radius), uintptr(2*radius)), 0)
	}
	winapi.SetWindowPos.Do(w, overlayTopmost, 0, 0, 0, 0, overlayInPlace|overlayPassive|overlayShow)
	const invalidate, now = 0x1, 0x100
	winapi.RedrawWindow.Do(w, 0, 0, invalidate|now)
	return nil
}

func (o *overlay) Raise() {
	if o.there() {
		winapi.SetWindowPos.Do(uintptr(o.window), overlayTopmost, 0, 0, 0, 0, overlayInPlace|overlayPassive)
	}
}

func (o *overlay) Hide() {
	if o.there() {
		winapi.SetWindowPos.Do(uintptr(o.window), overlayTopmost, 0, 0, 0, 0, overlayInPlace|overlayPassive|overlayHide)
	}
}

func (o *overlay) Close() {
	const closeWindow = 0x10
	if o.there() && winapi.PostMessage.Int(uintptr(o.window), closeWindow, 0, 0) != 0 {
		<-o.gone
	}
}
