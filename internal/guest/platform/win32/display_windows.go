package win32

import (
	"fmt"
	"runtime"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// Display is the desktop of the session that this process runs in.
type Display struct {
	activity *desktop.Activity
	// own is a window that is never shown. It holds the clipboard.
	own    winapi.Window
	screen screen
	input  input
	// clipboard is held while the clipboard is open.
	clipboard sync.Mutex

	mu sync.Mutex
	// announced holds when each top-level window last told of a change.
	announced map[winapi.Window]time.Time
}

// Open reports the desktop's changes to activity for as long as the process lives.
func Open(activity *desktop.Activity) (*Display, error) {
	winapi.UsePhysicalPixels()
	d := &Display{activity: activity, announced: map[winapi.Window]time.Time{}}
	d.screen.provoked = make(chan struct{}, 1)
	started := make(chan error)
	go d.follow(started)
	if err := <-started; err != nil {
		return nil, err
	}
	go d.watchScreen()
	return d, nil
}

// follow is the thread that has our window and receives WinEvents.
func (d *Display) follow(started chan<- error) {
	runtime.LockOSThread()
	const messageOnly = ^uintptr(2) // -3
	own, _, err := winapi.CreateWindowEx.Call(0, uintptr(unsafe.Pointer(&winapi.Units("STATIC")[0])), 0, 0, 0, 0, 0, 0, messageOnly, 0, 0, 0)
	if own == 0 {
		started <- fmt.Errorf("this session has no desktop: %w", err)
		return
	}
	d.own = winapi.Window(own)
	hear := syscall.NewCallback(func(_, event uintptr, w winapi.Window, object, child, _, _ uintptr) uintptr {
		d.hear(uint32(event), w, int32(object), int32(child))
		return 0
	})
	const foreground, minimizeEnd, objectDestroy, objectUncloaked, skipOwnProcess = 0x3, 0x17, 0x8001, 0x8018, 0x2
	winapi.SetWinEventHook.Do(foreground, minimizeEnd, 0, hear, 0, 0, skipOwnProcess)
	winapi.SetWinEventHook.Do(objectDestroy, objectUncloaked, 0, hear, 0, 0, skipOwnProcess)
	started <- nil
	pump()
}

func (d *Display) hear(event uint32, w winapi.Window, object, child int32) {
	const caret, cursor, most = -8, -9, 1000
	root := w.Root()
	if object == caret || object == cursor || !root.Visible() {
		return
	}
	d.mu.Lock()
	if len(d.announced) > most {
		clear(d.announced)
	}
	d.announced[root] = time.Now()
	d.mu.Unlock()
	d.activity.Stirred(fmt.Sprint(w, event, object, child))
}

// Changed reports whether a window has told of a change, or its process has drawn, since a time. all comes front first.
func (d *Display) Changed(w desktop.Window, all []desktop.Window, since time.Time) bool {
	d.mu.Lock()
	told := d.announced[winapi.Window(w.ID)]
	d.mu.Unlock()
	return !told.Before(since) || d.activity.Redrawn(w.PID, all, since)
}
