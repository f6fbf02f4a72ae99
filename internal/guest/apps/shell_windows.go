package apps

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
	"github.com/cubicle-computer/cubicle/internal/guest/process"
)

var shellExecuteEx = windows.NewLazySystemDLL("shell32.dll").NewProc("ShellExecuteExW")

// shellRequest is SHELLEXECUTEINFOW.
type shellRequest struct {
	size, mask                  uint32
	_                           uintptr
	_, file, parameters, folder *uint16
	show                        int32
	_, _, _, _                  uintptr
	_                           uint32
	_                           uintptr
	process                     windows.Handle
}

// promptTime is how long a failure may take to come back. After that the shell is asking a person something.
const promptTime = 5 * time.Second

// shellOpen opens a document, a URL, a shortcut or a console program, as a double click would.
func shellOpen(argv []string, what string) (*desktop.Launch, error) {
	if strings.ContainsRune(strings.Join(argv, ""), 0) {
		return nil, action.Errorf(action.Invalid, "%s holds a NUL character", what).Then("leave it out")
	}
	started, ended, failure := make(chan error, 1), make(chan struct{}), ""
	go func() {
		defer close(ended)
		handle, err := execute(argv)
		started <- err
		if err != nil {
			failure = fmt.Sprintf("did not start: %v", err)
		}
		if handle == 0 { // A program that was running has taken it.
			return
		}
		defer func() { _ = windows.CloseHandle(handle) }()
		var code uint32
		_, _ = windows.WaitForSingleObject(handle, windows.INFINITE)
		if windows.GetExitCodeProcess(handle, &code) == nil && code != 0 && (code != 1 || !isExplorer(argv[0])) {
			status := process.StatusOf(code)
			failure = fmt.Sprintf("failed (%s).", status.Status())
		}
	}()
	var err error
	select {
	case err = <-started:
	case <-time.After(promptTime):
	}
	switch {
	case errors.Is(err, windows.ERROR_NO_ASSOCIATION):
		return nil, action.Errorf(action.NotFound, "no application is set to open %s", what).Then("name one before it, as in: notepad FILE")
	case err != nil:
		return nil, action.Errorf(action.Failed, "%s did not start: %v", what, err).Then("try it with exec")
	}
	return &desktop.Launch{What: what, Ended: ended, Failure: func() string { return failure }}, nil
}

// execute returns the process that it has started, if there is one.
func execute(argv []string) (windows.Handle, error) {
	// The shell's extensions need a thread in an apartment of its own.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED|windows.COINIT_DISABLE_OLE1DDE) == nil {
		defer windows.CoUninitialize()
	}
	const keepProcess, finishFirst, noErrorDialog = 0x40, 0x100, 0x400
	request := &shellRequest{mask: keepProcess | finishFirst | noErrorDialog, file: windows.StringToUTF16Ptr(argv[0]), show: windows.SW_SHOWNORMAL}
	request.size = uint32(unsafe.Sizeof(*request))
	if !strings.HasSuffix(strings.ToLower(argv[0]), ".lnk") { // A shortcut names its own.
		request.folder = windows.StringToUTF16Ptr(files.Workspace)
	}
	if len(argv) > 1 {
		request.parameters = windows.StringToUTF16Ptr(strings.TrimPrefix(windows.ComposeCommandLine(append([]string{"_"}, argv[1:]...)), "_ "))
	}
	if done, _, err := shellExecuteEx.Call(uintptr(unsafe.Pointer(request))); done == 0 {
		return 0, err
	}
	return request.process, nil
}

// isExplorer knows the one program that ends with code 1 when all is well.
func isExplorer(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return name == "explorer.exe" || name == "file explorer.lnk"
}
