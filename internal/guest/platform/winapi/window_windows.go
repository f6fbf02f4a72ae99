package winapi

import (
	"image"
	"strings"
	"syscall"
	"time"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Window is an HWND. None of its methods waits for the window's thread, except Send and Answers.
type Window uintptr

// Window styles.
const (
	StylePopup     = 0x80000000
	StyleMinimized = 0x20000000
	StyleDisabled  = 0x08000000
	StyleMaximized = 0x01000000
	StyleCaption   = 0x00c00000
)

// MenuClass is the class of the window in which Windows shows a menu.
const MenuClass = "#32768"

// A callback is never freed, so there is only this one.
var collect = syscall.NewCallback(func(w Window, list *[]Window) uintptr {
	*list = append(*list, w)
	return 1
})

// TopLevel returns the top-level windows, front first.
func TopLevel() (list []Window) {
	EnumWindows.Do(collect, uintptr(unsafe.Pointer(&list)))
	return list
}

// Foreground returns the window that has the keyboard. For a moment, while that changes, none has.
func Foreground() Window {
	for range 3 {
		if w := windows.GetForegroundWindow(); w != 0 {
			return Window(w)
		}
		time.Sleep(5 * time.Millisecond)
	}
	return 0
}

// Children returns the windows directly inside w, in the order of the Tab key.
func (w Window) Children() (list []Window) {
	const next, first, most = 2, 5, 5000 // Windows that change places meanwhile could make a ring.
	for child := GetWindow.Do(uintptr(w), first); child != 0 && len(list) < most; child = GetWindow.Do(child, next) {
		list = append(list, Window(child))
	}
	return list
}

// Owner returns the window that a dialog belongs to.
func (w Window) Owner() Window { return Window(GetWindow.Do(uintptr(w), 4)) }

// Parent returns the window that w lies in.
func (w Window) Parent() Window { return Window(GetAncestor.Do(uintptr(w), 1)) }

// Root returns the top-level window that w lies in, or w.
func (w Window) Root() Window { return Window(GetAncestor.Do(uintptr(w), 2)) }

// Exists reports whether the window is still there.
func (w Window) Exists() bool { return windows.IsWindow(windows.HWND(w)) }

// Visible reports whether neither it nor what it lies in is hidden.
func (w Window) Visible() bool { return windows.IsWindowVisible(windows.HWND(w)) }

func (w Window) long(index int) uint32 { return uint32(GetWindowLong.Do(uintptr(w), uintptr(index))) }

// Style returns its styles.
func (w Window) Style() uint32 { return w.long(-16) }

// ExStyle returns its extended styles.
func (w Window) ExStyle() uint32 { return w.long(-20) }

// ControlID returns the number by which a control's parent knows it.
func (w Window) ControlID() uint16 { return uint16(w.long(-12)) }

// Creator returns the ids of its thread and its process.
func (w Window) Creator() (thread, process uint32) {
	thread, _ = windows.GetWindowThreadProcessId(windows.HWND(w), &process) // Both are 0 once it has gone.
	return thread, process
}

// InputState tells where its thread has the focus, the caret and the mouse.
func (w Window) InputState() windows.GUIThreadInfo {
	info := windows.GUIThreadInfo{Size: uint32(unsafe.Sizeof(windows.GUIThreadInfo{}))}
	if thread, _ := w.Creator(); thread != 0 {
		_ = windows.GetGUIThreadInfo(thread, &info) // Then it has none of them.
	}
	return info
}

// Class returns the name of its class.
func (w Window) Class() string {
	var name [256]uint16
	n, _ := windows.GetClassName(windows.HWND(w), &name[0], int32(len(name))) // It is empty once the window has gone.
	return Text(name[:n])
}

// Title returns the text that Windows itself keeps for it.
func (w Window) Title() string {
	var title [512]uint16
	InternalGetWindowText.Do(uintptr(w), uintptr(unsafe.Pointer(&title)), uintptr(len(title)))
	return Text(title[:])
}

// Bounds returns its place on the screen, with any invisible border.
func (w Window) Bounds() image.Rectangle {
	var r Rect
	GetWindowRect.Do(uintptr(w), uintptr(unsafe.Pointer(&r)))
	return r.Image()
}

// Client returns the place on the screen of what is inside its frame.
func (w Window) Client() image.Rectangle {
	var r Rect
	var corner Point
	GetClientRect.Do(uintptr(w), uintptr(unsafe.Pointer(&r)))
	ClientToScreen.Do(uintptr(w), uintptr(unsafe.Pointer(&corner)))
	if mirrored := uint32(0x400000); w.ExStyle()&mirrored != 0 {
		corner.X -= r.Max.X
	}
	return r.Image().Add(corner.Image())
}

// Send sends a message, and reports whether it was answered within the limit.
//
//go:uintptrescapes
func (w Window) Send(limit time.Duration, message, wParam, lParam uintptr) (result uintptr, answered bool) {
	const abortIfHung, errorOnExit = 0x2, 0x20
	answered = SendMessageTimeout.Do(uintptr(w), message, wParam, lParam, abortIfHung|errorOnExit,
		uintptr(max(limit.Milliseconds(), 1)), uintptr(unsafe.Pointer(&result))) != 0
	return result, answered
}

// Answers reports whether its thread takes a message within the limit. One that we may not ask counts as awake.
func (w Window) Answers(limit time.Duration) bool {
	const abortIfHung = 0x2
	answered, _, err := SendMessageTimeout.Call(uintptr(w), 0, 0, 0, abortIfHung, uintptr(max(limit.Milliseconds(), 1)), 0)
	return answered != 0 || err == windows.ERROR_ACCESS_DENIED //nolint:errorlint // Call returns a bare Errno.
}

// Post queues a message.
func (w Window) Post(message, wParam, lParam uintptr) bool {
	return PostMessage.Int(uintptr(w), message, wParam, lParam) != 0
}

// Text decodes UTF-16 up to its first NUL. Half a surrogate pair becomes U+FFFD.
func Text(units []uint16) string {
	for i, unit := range units {
		if unit == 0 {
			units = units[:i]
			break
		}
	}
	return string(utf16.Decode(units))
}

// Units encodes text as UTF-16 with a NUL at its end, and no other.
func Units(text string) []uint16 {
	return utf16.Encode([]rune(strings.ReplaceAll(text, "\x00", "") + "\x00"))
}

// WithCRLF gives text the line ends that Windows' controls need.
var WithCRLF = strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace
