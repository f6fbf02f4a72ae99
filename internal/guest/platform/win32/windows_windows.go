package win32

import (
	"image"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

var kinds = map[string]desktop.Kind{
	winapi.MenuClass: desktop.Popup, "ComboLBox": desktop.Popup,
	"Shell_TrayWnd": desktop.Panel, "Shell_SecondaryTrayWnd": desktop.Panel,
	"Progman": desktop.Background, "WorkerW": desktop.Background,
}

// passive are the classes of windows that take no input. The last is the title of a minimized window where there is no task bar.
var passive = map[string]bool{"tooltips_class32": true, "SysShadow": true, "#32772": true}

// List implements [desktop.Windows]. It sends no message, so a hung window cannot hold it up.
func (d *Display) List() (list []desktop.Window, _ error) {
	d.noticeDrawing()
	front, corner, programs := winapi.Foreground(), winapi.VirtualScreen().Min, map[uint32]string{}
	for _, id := range winapi.TopLevel() {
		if !id.Visible() || cloaked(id) {
			continue
		}
		_, pid := id.Creator()
		style, owner := id.Style(), id.Owner()
		w := desktop.Window{
			ID: uint64(id), PID: int(pid), Title: id.Title(), Owner: uint64(owner), Frame: frameOf(id).Sub(corner), Client: id.Client().Sub(corner),
			Active: id == front, Minimized: style&winapi.StyleMinimized != 0, Maximized: style&winapi.StyleMaximized != 0,
		}
		if w.Minimized { // Windows parks it at -32000.
			w.Frame = restoredBounds(id).Sub(corner)
			w.Client, w.Active = w.Frame, false
		}
		var listed bool
		if w.Kind, listed = classify(id, w, front); !listed {
			continue
		}
		if _, known := programs[pid]; !known {
			programs[pid] = programName(pid)
		}
		w.App, w.Modal = programs[pid], w.Kind == desktop.Application && owner != 0 && owner.Style()&winapi.StyleDisabled != 0
		list = append(list, w)
	}
	return list, nil
}

func classify(id winapi.Window, w desktop.Window, front winapi.Window) (_ desktop.Kind, listed bool) {
	const clickThrough, toolWindow, neverActive = 0x80020, 0x80, 0x8000000
	// Some applications draw their shadows and borders as thin windows.
	const thinnest = 16
	class, exStyle, framed := id.Class(), id.ExStyle(), id.Style()&winapi.StyleCaption == winapi.StyleCaption
	if kind, known := kinds[class]; known {
		return kind, !w.Frame.Empty()
	}
	_, frontPID := front.Creator()
	switch {
	case passive[class], exStyle&clickThrough == clickThrough, w.PID == 0, w.Frame.Dx() < thinnest, w.Frame.Dy() < thinnest:
		return 0, false
	case framed:
		return desktop.Application, true
	case w.PID == os.Getpid(): // What Cubicle shows to the operator.
		return 0, false
	case w.Active || exStyle&(toolWindow|neverActive) == 0:
		return desktop.Application, true
	case w.PID == int(frontPID) && id.InputState().Capture != 0: // A toolkit's own menu.
		return desktop.Popup, true
	}
	return desktop.Application, w.PID == int(frontPID)
}

// cloaked reports whether a window is on another virtual desktop, or is that of a suspended app.
func cloaked(w winapi.Window) bool {
	var reason uint32
	return windows.DwmGetWindowAttribute(windows.HWND(w), windows.DWMWA_CLOAKED, unsafe.Pointer(&reason), 4) == nil && reason != 0
}

// frameOf leaves out the invisible border by which a window is resized.
func frameOf(w winapi.Window) image.Rectangle {
	var r winapi.Rect
	err := windows.DwmGetWindowAttribute(windows.HWND(w), windows.DWMWA_EXTENDED_FRAME_BOUNDS, unsafe.Pointer(&r), uint32(unsafe.Sizeof(r)))
	if err != nil || r.Image().Empty() {
		return w.Bounds()
	}
	return r.Image()
}

func restoredBounds(w winapi.Window) image.Rectangle {
	placement := struct {
		size   uint32
		_      [6]uint32
		normal winapi.Rect
	}{size: 44}
	winapi.GetWindowPlacement.Do(uintptr(w), uintptr(unsafe.Pointer(&placement)))
	return placement.normal.Image()
}
