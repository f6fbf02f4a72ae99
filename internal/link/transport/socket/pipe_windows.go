package socket

import (
	"context"
	"errors"
	"net"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// pipe is a named pipe that is open for overlapped I/O, which gives it deadlines, and lets a write pass a read.
type pipe struct{ *os.File }

func (p pipe) LocalAddr() net.Addr  { return &net.UnixAddr{Net: "npipe"} }
func (p pipe) RemoteAddr() net.Addr { return &net.UnixAddr{Net: "npipe", Name: p.Name()} }

// DialPipe connects to another program's named pipe.
func DialPipe(ctx context.Context, name string) (net.Conn, error) {
	handle, err := open(ctx, name)
	if err != nil {
		return nil, err
	}
	return pipe{os.NewFile(uintptr(handle), name)}, nil
}

func open(ctx context.Context, path string) (windows.Handle, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return 0, err
	}
	// The last two keep whoever serves the pipe from acting as this user.
	const flags = windows.FILE_FLAG_OVERLAPPED | windows.SECURITY_SQOS_PRESENT | windows.SECURITY_ANONYMOUS
	for {
		handle, err := windows.CreateFile(name, windows.GENERIC_READ|windows.GENERIC_WRITE, 0, nil, windows.OPEN_EXISTING, flags, 0)
		if !errors.Is(err, windows.ERROR_PIPE_BUSY) || ctx.Err() != nil {
			return handle, err
		}
		time.Sleep(10 * time.Millisecond)
	}
}
