package daemon

import (
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link/transport/socket"
)

// detached keeps the client's console and its signals from the daemon.
func detached() *syscall.SysProcAttr {
	attr := backend.Detached()
	// A terminal or an MCP client may hold its children in a job object that ends with it.
	var job windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	err := windows.QueryInformationJobObject(0, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&job)), uint32(unsafe.Sizeof(job)), nil)
	if err == nil && job.BasicLimitInformation.LimitFlags&windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK != 0 {
		attr.CreationFlags |= windows.CREATE_BREAKAWAY_FROM_JOB
	}
	return attr
}

// makeHome makes a new home private, since a file's mode means nothing here, and a folder outside
// the user's profile is open to all. A folder that is already in use is left as its owner set it.
func makeHome(home string) error {
	if err := os.MkdirAll(home, 0o700); err != nil {
		return err
	}
	entries, err := os.ReadDir(home)
	if err != nil || len(entries) > 1 || len(entries) == 1 && entries[0].IsDir() {
		return err
	}
	return socket.Private(home) // It holds the config file at most.
}
