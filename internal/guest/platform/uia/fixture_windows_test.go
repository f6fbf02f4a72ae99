package uia

import (
	"fmt"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

func init() {
	children["reader"] = func() { Main() }
	// Wine shows a menu only to the process that made it, so the fixture is a reader too.
	children["fixture"] = func() {
		winapi.UsePhysicalPixels()
		shown := make(chan struct{})
		go showFixture(shown)
		<-shown
		Main()
	}
}

var user32 = windows.NewLazySystemDLL("user32.dll")

// api takes numbers, strings and pointers.
func api(name string, args ...any) uintptr {
	var pins runtime.Pinner
	defer pins.Unpin()
	words := make([]uintptr, len(args))
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			arg = unsafe.Pointer(&winapi.Units(text)[0])
		}
		switch arg := arg.(type) {
		case int:
			words[i] = uintptr(arg)
		case uintptr:
			words[i] = arg
		case unsafe.Pointer:
			pins.Pin(arg)
			words[i] = uintptr(arg)
		}
	}
	result, _, _ := user32.NewProc(name).Call(words...)
	return result
}

// showFixture runs a window of standard controls and menus, which tells in its title what it last heard.
func showFixture(shown chan<- struct{}) {
	runtime.LockOSThread()
	newMenu := func(kind string, items ...any) uintptr {
		m := api(kind)
		for i := 0; i < len(items); i += 3 {
			api("AppendMenuW", m, items[i], items[i+1], items[i+2])
		}
		return m
	}
	const sub, grayed, checked, separator = 0x10, 0x1, 0x8, 0x800
	recent := newMenu("CreatePopupMenu", 0, 103, "Cats && dogs 😀")
	file := newMenu("CreatePopupMenu", 0, 101, "&Save\tCtrl+S", grayed, 102, "&Print", separator, 0, "", sub, recent, "&Recent")
	bar := newMenu("CreateMenu", sub, file, "&File", sub, newMenu("CreatePopupMenu", checked, 104, "&Wrap"), "&View")
	context := newMenu("CreatePopupMenu", 0, 105, "Re&name")
	class := struct {
		style         uint32
		procedure     uintptr
		_             [4]uintptr
		background, _ uintptr
		name          *uint16
	}{background: 16, name: &winapi.Units("Fixture")[0]}
	class.procedure = syscall.NewCallback(func(w, message, wParam, lParam uintptr) uintptr {
		tell := func(what ...any) { api("SetWindowTextW", w, "Fixture: "+fmt.Sprint(what...)) }
		const contextMenu, hang, ask = 0x7b, 8, 9
		switch id, news := uint16(wParam), uint16(wParam>>16); {
		case uint32(message) == contextMenu:
			api("TrackPopupMenu", context, 0, int(int16(lParam)), int(int16(lParam>>16)), 0, w, 0)
		case uint32(message) == wmHScroll:
			tell("slid to ", api("SendMessageW", lParam, tbmGetPos, 0, 0))
		case uint32(message) != wmCommand || news > 1:
			return api("DefWindowProcW", w, message, wParam, lParam)
		case id == hang:
			select {}
		case id == ask:
			tell("answer ", api("MessageBoxW", w, "Really?", "Question", windows.MB_YESNO))
		default:
			tell("command ", id)
		}
		return 0
	})
	api("RegisterClassW", unsafe.Pointer(&class))
	windows.NewLazySystemDLL("comctl32.dll").NewProc("InitCommonControls").Call()
	corner := winapi.VirtualScreen().Min
	w := api("CreateWindowExW", 0, "Fixture", "Fixture", 0x10cf0000, corner.X+60, corner.Y+40, 500, 560, 0, bar, 0, 0)
	y := 0
	for id, c := range []struct {
		class, text   string
		style, height int
	}{
		{"Static", "&Name:", 0, 24}, {"Edit", "", 0x800080, 24}, {"Static", "PIN", 0, 24}, {"Edit", "1234", 0x800020, 24}, {"Button", "&Gift wrap", 3, 24},
		{"ComboBox", "", 3, 120}, {"ListBox", "", 0xa00001, 60}, {"msctls_trackbar32", "", 0, 30}, {"Button", "Hang", 0, 24}, {"Button", "Ask", 1, 24},
	} {
		control := api("CreateWindowExW", 0, c.class, c.text, 0x50010000|c.style, 10, y, 200, c.height, w, id, 0, 0)
		for i := range 30 {
			if add := map[string]int{"ComboBox": 0x143, "ListBox": 0x180}[c.class]; add != 0 {
				api("SendMessageW", control, add, 0, fmt.Sprint(c.class[:4], " ", i))
			}
		}
		y += min(c.height, 60) + 4
	}
	api("SetForegroundWindow", w)
	close(shown)
	for message := unsafe.Pointer(new([6]uint64)); int32(api("GetMessageW", message, 0, 0, 0)) > 0; api("DispatchMessageW", message) {
		api("TranslateMessage", message)
	}
}
