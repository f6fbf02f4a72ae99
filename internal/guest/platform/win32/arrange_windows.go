package win32

import (
	"context"
	"image"
	"time"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// catchUpLimit bounds the wait for an application that may be frozen.
const catchUpLimit = 3 * time.Second

// Arrange implements [desktop.Windows]. It only queues requests, so a hung window cannot hold it up.
func (d *Display) Arrange(w desktop.Window, what string, frame image.Rectangle) error {
	id := winapi.Window(w.ID)
	if err := reachable(id); err != nil && what != "focus" {
		return err
	}
	d.screen.markInput()
	const keepSize, keepPlace, keepOrder, keepFocus, queued = 0x1, 0x2, 0x4, 0x10, 0x4000
	show := func(how uintptr) { winapi.ShowWindowAsync.Do(uintptr(id), how) }
	if what == "restore" || w.Minimized && what != "minimize" && what != "close" {
		show(windows.SW_RESTORE)
	}
	switch what {
	case "focus":
		if winapi.SetForegroundWindow.Int(uintptr(id)) == 0 {
			// Windows grants this to the process that sent the latest input, even if that did nothing.
			if err := send(d, mouseEvent{tag: Tag}); err != nil {
				return err
			}
			winapi.SetForegroundWindow.Do(uintptr(id))
		}
		winapi.SetWindowPos.Do(uintptr(id), 0, 0, 0, 0, 0, keepSize|keepPlace|keepFocus|queued)
	case "minimize":
		show(windows.SW_MINIMIZE)
	case "maximize":
		show(windows.SW_MAXIMIZE)
	case "close":
		const systemCommand, closeWindow = 0x112, 0xf060
		id.Post(systemCommand, closeWindow, 0)
	case "move", "resize":
		to := frame.Add(winapi.VirtualScreen().Min)
		if outer, seen := id.Bounds(), frameOf(id); !w.Minimized {
			to = image.Rectangle{Min: to.Min.Add(outer.Min.Sub(seen.Min)), Max: to.Max.Add(outer.Max.Sub(seen.Max))}
		}
		winapi.SetWindowPos.Do(uintptr(id), 0, uintptr(to.Min.X), uintptr(to.Min.Y), uintptr(to.Dx()), uintptr(to.Dy()), keepOrder|keepFocus|queued)
	}
	return nil
}

// CatchUp implements [desktop.Windows].
func (d *Display) CatchUp(ctx context.Context) { catchUp(ctx, winapi.Foreground()) }

// AwaitManager implements [desktop.Windows]. Windows holds no click back.
func (d *Display) AwaitManager() error { return nil }

// catchUp cannot rely on one answer, since a message that is sent overtakes the input that waits.
// It takes a thread to have caught up once it has answered twice, with its focus and caret in the same place.
func catchUp(ctx context.Context, w winapi.Window) {
	ctx, cancel := context.WithTimeout(ctx, catchUpLimit)
	defer cancel()
	var last windows.GUIThreadInfo
	for ctx.Err() == nil && w.Visible() {
		var now windows.GUIThreadInfo
		if w.Answers(100 * time.Millisecond) {
			const caretBlinks = 0x1
			now = w.InputState()
			now.Flags &^= caretBlinks
			if now == last {
				return
			}
		}
		last = now
		time.Sleep(5 * time.Millisecond)
	}
}
