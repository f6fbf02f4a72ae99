package win32

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"
	"unsafe"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

const (
	// ownerLimit is how long another application may keep the clipboard from us.
	ownerLimit  = 3 * time.Second
	unicodeText = 13
)

var errClipboardHeld = action.Errorf(action.Unavailable, "the application that holds the clipboard does not answer").Then("wait for it, or copy again")

// withClipboard runs use on a thread that has the clipboard open. An owner that hangs holds up only that thread.
func (d *Display) withClipboard(ctx context.Context, use func() (string, error)) (string, error) {
	limited, cancel := context.WithTimeoutCause(ctx, ownerLimit, errClipboardHeld)
	defer cancel()
	var text string
	done := make(chan error, 1)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		d.clipboard.Lock() // Windows would let all our threads in at once.
		defer d.clipboard.Unlock()
		for ; limited.Err() == nil; time.Sleep(10 * time.Millisecond) {
			if winapi.OpenClipboard.Int(uintptr(d.own)) != 0 {
				var err error
				text, err = use()
				winapi.CloseClipboard.Do()
				done <- err
				return
			}
		}
	}()
	select {
	case err := <-done:
		return text, err
	case <-limited.Done():
		return "", context.Cause(limited)
	}
}

// lock returns the content of a block of global memory, until GlobalUnlock.
func lock(memory uintptr) []uint16 {
	address := winapi.GlobalLock.Do(memory)
	if address == 0 {
		return nil
	}
	return unsafe.Slice(*(**uint16)(unsafe.Pointer(&address)), winapi.GlobalSize.Do(memory)/2)
}

// ReadClipboard implements [desktop.Clipboard]. It returns at least limit bytes if there are as many, with \n for line ends.
func (d *Display) ReadClipboard(ctx context.Context, limit int) (string, error) {
	return d.withClipboard(ctx, func() (string, error) {
		if winapi.IsClipboardFormatAvailable.Int(unicodeText) == 0 {
			return "", nil
		}
		memory := winapi.GetClipboardData.Do(unicodeText)
		if memory == 0 {
			return "", errClipboardHeld
		}
		units := lock(memory)
		defer winapi.GlobalUnlock.Do(memory)
		if len(units)/2 > limit {
			units = units[:2*limit+2]
		}
		return strings.ReplaceAll(winapi.Text(units), "\r\n", "\n"), nil
	})
}

// WriteClipboard implements [desktop.Clipboard].
func (d *Display) WriteClipboard(text string) error {
	units := winapi.Units(winapi.WithCRLF(text))
	_, err := d.withClipboard(context.Background(), func() (string, error) {
		const movable = 0x2
		memory, _, err := winapi.GlobalAlloc.Call(movable, uintptr(2*len(units)))
		if memory != 0 {
			copy(lock(memory), units)
			winapi.GlobalUnlock.Do(memory)
			winapi.EmptyClipboard.Do()
			var taken uintptr
			if taken, _, err = winapi.SetClipboardData.Call(unicodeText, memory); taken != 0 {
				return "", nil // The memory is now the system's.
			}
			winapi.GlobalFree.Do(memory)
		}
		return "", fmt.Errorf("setting the clipboard: %w", err)
	})
	return err
}
