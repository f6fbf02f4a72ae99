package win32

import (
	"errors"
	"path/filepath"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// programName returns the name of a process's file without its ending, or "" if we may not know.
func programName(pid uint32) string {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return ""
	}
	defer func() { _ = windows.CloseHandle(process) }()
	var path [1024]uint16
	size := uint32(len(path))
	if windows.QueryFullProcessImageName(process, 0, &path[0], &size) != nil {
		return ""
	}
	name := filepath.Base(winapi.Text(path[:size]))
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// reachable refuses a window that has more rights than we do. Windows would drop our input without a word.
func reachable(w winapi.Window) error {
	if w == 0 {
		return nil
	}
	_, pid := w.Creator()
	above, err := elevated(pid)
	if err != nil { // The process is another account's, as when a standard user has given an administrator's password.
		above = refusesMessages(w)
	} else if windows.GetCurrentProcessToken().IsElevated() {
		above = false
	}
	if !above {
		return nil
	}
	return action.Errorf(action.Unsupported, "%s runs as administrator, and Windows keeps Cubicle's input from it", action.Quote(w.Title())).
		Then("ask a person to do this step, or to start the application without those rights")
}

func elevated(pid uint32) (bool, error) {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return false, err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	var token windows.Token
	if err := windows.OpenProcessToken(process, windows.TOKEN_QUERY, &token); err != nil {
		return false, err
	}
	defer func() { _ = token.Close() }()
	return token.IsElevated(), nil
}

// refusesMessages posts a message that means nothing to anyone. The rule that stops input stops that too, and says so.
func refusesMessages(w winapi.Window) bool {
	message := winapi.RegisterWindowMessage.Int(uintptr(unsafe.Pointer(&winapi.Units("Cubicle.Nothing")[0])))
	posted, _, err := winapi.PostMessage.Call(uintptr(w), uintptr(message), 0, 0)
	return int32(posted) == 0 && errors.Is(err, windows.ERROR_ACCESS_DENIED)
}
