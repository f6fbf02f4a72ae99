package win32

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// hook is the process's pair of low-level hooks. Windows holds up all input while they run.
type hook struct {
	hear func(desktop.Stroke)
	// high is the first half of a character that comes as two.
	high rune
}

// hookedKey is a KBDLLHOOKSTRUCT.
type hookedKey struct {
	key, scan, flags, _ uint32
	tag                 uintptr
}

// hookedMouse is an MSLLHOOKSTRUCT.
type hookedMouse struct {
	at         winapi.Point
	data, _, _ uint32
	tag        uintptr
}

var hooked atomic.Pointer[hook]

// A callback is never freed, so they are made once.
var hookCallbacks = sync.OnceValues(func() (keyboard, mouse uintptr) {
	return syscall.NewCallback(func(code, message uintptr, e *hookedKey) uintptr {
			if h := hooked.Load(); h != nil && int32(code) == 0 {
				h.key(*e)
			}
			return winapi.CallNextHookEx.Do(0, code, message, uintptr(unsafe.Pointer(e)))
		}), syscall.NewCallback(func(code, message uintptr, e *hookedMouse) uintptr {
			if h := hooked.Load(); h != nil && int32(code) == 0 {
				h.button(uint32(message), *e)
			}
			return winapi.CallNextHookEx.Do(0, code, message, uintptr(unsafe.Pointer(e)))
		})
})

// Hook implements [desktop.Oversight].
func (d *Display) Hook(ctx context.Context, hear func(desktop.Stroke)) (<-chan struct{}, error) {
	if !hooked.CompareAndSwap(nil, &hook{hear: hear}) {
		return nil, errors.New("a hook is installed already")
	}
	installed, removed := make(chan error), make(chan struct{})
	go func() {
		defer close(removed)
		defer hooked.Store(nil)
		runtime.LockOSThread() // The thread ends with the hooks.
		const firstLowLevel, quit = 13, 0x12
		keyboard, mouse := hookCallbacks()
		for i, callback := range []uintptr{keyboard, mouse} {
			handle, _, err := winapi.SetWindowsHookEx.Call(uintptr(firstLowLevel+i), callback, ownModule(), 0)
			if handle == 0 {
				installed <- fmt.Errorf("installing a hook: %w", err)
				return
			}
			defer winapi.UnhookWindowsHookEx.Do(handle)
		}
		thread := uintptr(windows.GetCurrentThreadId())
		winapi.PostThreadMessage.Do(thread, 0, 0, 0) // It gives the thread a queue.
		defer context.AfterFunc(ctx, func() { winapi.PostThreadMessage.Do(thread, quit, 0, 0) })()
		installed <- nil
		pump()
	}()
	return removed, <-installed
}

func (h *hook) key(e hookedKey) {
	const isExtended, isUp, packet = 0x1, 0x80, 0xe7
	key := virtualKey(e.key)
	if e.flags&isExtended != 0 {
		key |= extended
	}
	s := desktop.Stroke{Code: int(key), Down: e.flags&isUp == 0, Own: e.tag == Tag}
	switch c := rune(e.scan); {
	case e.key != packet:
		s.Key = keyName(key, e.scan)
	case c >= 0xd800 && c < 0xdc00:
		h.high = c
		return
	case utf16.IsSurrogate(c):
		s.Key = string(utf16.DecodeRune(h.high, c))
	default:
		s.Key = string(c)
	}
	h.hear(s)
}

// keyName returns a key's name, or the character that it gives now in the window in front.
func keyName(key virtualKey, scan uint32) string {
	for _, twin := range []virtualKey{key, key ^ extended} {
		for _, name := range action.KeyNames {
			if virtualKeys[name] == twin {
				return name
			}
		}
	}
	const shift, control, alt, capsLock, down, keepDeadKeys = 0x10, 0x11, 0x12, 0x14, 0x80, 0x4
	held := func(key uintptr) bool { return int16(winapi.GetAsyncKeyState.Do(key)) < 0 }
	for _, altGr := range []bool{held(control) && held(alt), false} {
		var state [256]byte
		var text [8]uint16
		state[capsLock] = byte(winapi.GetKeyState.Do(capsLock) & 1)
		if held(shift) {
			state[shift] = down
		}
		if altGr {
			state[control], state[alt] = down, down
		}
		written := winapi.ToUnicodeEx.Int(uintptr(key&^extended), uintptr(scan), uintptr(unsafe.Pointer(&state)), uintptr(unsafe.Pointer(&text)),
			uintptr(len(text)-1), keepDeadKeys, layout())
		if written != 0 {
			return windows.UTF16ToString(text[:])
		}
	}
	return fmt.Sprintf("key %#x", uint16(key&^extended))
}

func (h *hook) button(message uint32, e hookedMouse) {
	const move, extraDown, extraUp, wheel, sideWheel = 0x200, 0x20b, 0x20c, 0x20a, 0x20e
	if message == move {
		return
	}
	s, detail := desktop.Stroke{At: e.at.Image().Sub(winapi.VirtualScreen().Min), Own: e.tag == Tag}, int16(e.data>>16)
	either := func(first bool, a, b desktop.Button) desktop.Button {
		if first {
			return a
		}
		return b
	}
	switch message {
	case 0x201, 0x202, 0x204, 0x205, 0x207, 0x208: // Down, up and double click, for each in turn.
		s.Button, s.Down = []desktop.Button{"left", "right", "middle"}[(message-0x201)/3], (message-0x201)%3 == 0
	case extraDown, extraUp:
		s.Button, s.Down = either(detail == 1, "back", "forward"), message == extraDown
	case wheel, sideWheel:
		s.Button, s.Down = either(message == wheel, either(detail > 0, "wheel up", "wheel down"), either(detail > 0, "wheel right", "wheel left")), true
		h.hear(s)
		s.Down = false
	default:
		return
	}
	h.hear(s)
}
