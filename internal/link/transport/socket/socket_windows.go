package socket

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"sync"
	"unsafe"

	"github.com/Microsoft/go-winio"
	"golang.org/x/sys/windows"
)

// prefix starts every pipe's name. Its number is the version of the file that holds the name.
const prefix = `\\.\pipe\cubicle-1-`

// pipe is a named pipe that is open for overlapped I/O, which gives it deadlines, and lets a write pass a read.
type pipe struct{ *os.File }

func (p pipe) LocalAddr() net.Addr  { return &net.UnixAddr{Net: "npipe"} }
func (p pipe) RemoteAddr() net.Addr { return &net.UnixAddr{Net: "npipe", Name: p.Name()} }

// listener is not go-winio's: under Wine 10, that one's first client connects and is never accepted.
type listener struct {
	name     string
	security *windows.SecurityAttributes
	// closing is an event, which ends an Accept.
	closing windows.Handle
	close   func()

	mu sync.Mutex
	// next is the instance that the next client gets. There is one until Close, so the name is never free to take.
	next windows.Handle
}

// Listen listens at path, in place of whatever did before. The file stays when the listener closes.
func Listen(path string) (net.Listener, error) {
	descriptor, err := describe("O:%[1]sD:P(A;;GA;;;%[1]s)")
	if err != nil {
		return nil, err
	}
	l := &listener{name: prefix + rand.Text(), security: &windows.SecurityAttributes{SecurityDescriptor: descriptor}}
	l.security.Length = uint32(unsafe.Sizeof(*l.security))
	if l.next, err = l.instance(windows.FILE_FLAG_FIRST_PIPE_INSTANCE); err != nil {
		return nil, err
	}
	if l.closing, err = windows.CreateEvent(nil, 1, 0, nil); err != nil {
		return nil, errors.Join(err, windows.CloseHandle(l.next))
	}
	l.close = sync.OnceFunc(func() {
		_ = windows.SetEvent(l.closing)
		l.mu.Lock()
		defer l.mu.Unlock()
		_, _ = windows.CloseHandle(l.next), windows.CloseHandle(l.closing)
		l.next = 0
	})
	if err := os.WriteFile(path, []byte(l.name), 0o600); err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func (l *listener) instance(flags uint32) (windows.Handle, error) {
	const size = 256 << 10
	handle, err := windows.CreateNamedPipe(windows.StringToUTF16Ptr(l.name), flags|windows.PIPE_ACCESS_DUPLEX|windows.FILE_FLAG_OVERLAPPED,
		windows.PIPE_REJECT_REMOTE_CLIENTS, windows.PIPE_UNLIMITED_INSTANCES, size, size, 0, l.security)
	return handle, os.NewSyscallError("CreateNamedPipe", err)
}

func (l *listener) Accept() (net.Conn, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.next == 0 {
		return nil, net.ErrClosed
	}
	if err := l.awaitClient(); err != nil {
		return nil, err
	}
	next, err := l.instance(0)
	if err != nil {
		return nil, err
	}
	conn := pipe{os.NewFile(uintptr(l.next), l.name)}
	l.next = next
	return conn, nil
}

// pending is on the heap, where it stays put while the kernel holds its address.
var pending = sync.Pool{New: func() any { return new(windows.Overlapped) }}

func (l *listener) awaitClient() error {
	connected, err := windows.CreateEvent(nil, 1, 0, nil)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(connected) }()
	request := pending.Get().(*windows.Overlapped)
	defer pending.Put(request)
	*request = windows.Overlapped{HEvent: connected}
	err = windows.ConnectNamedPipe(l.next, request)
	if errors.Is(err, windows.ERROR_IO_PENDING) {
		which, _ := windows.WaitForMultipleObjects([]windows.Handle{connected, l.closing}, false, windows.INFINITE)
		if which != windows.WAIT_OBJECT_0 {
			_ = windows.CancelIoEx(l.next, request)
		}
		err = windows.GetOverlappedResult(l.next, request, new(uint32), true)
		if which != windows.WAIT_OBJECT_0 {
			return net.ErrClosed
		}
	}
	// A client may have come, and even gone, before the call.
	if errors.Is(err, windows.ERROR_PIPE_CONNECTED) || errors.Is(err, windows.ERROR_NO_DATA) {
		return nil
	}
	return err
}

func (l *listener) Close() error   { l.close(); return nil }
func (l *listener) Addr() net.Addr { return &net.UnixAddr{Net: "npipe", Name: l.name} }

// Dial connects to the listener at path. Whoever serves the pipe cannot act as this user.
func Dial(ctx context.Context, path string) (net.Conn, error) {
	name, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(string(name), prefix) {
		return nil, fmt.Errorf("%s names no pipe", path)
	}
	conn, err := winio.DialPipeContext(ctx, string(name))
	if err != nil {
		return nil, err
	}
	// Anyone can list the names of pipes, and take one whose listener has gone.
	if !isOurs(windows.Handle(conn.(interface{ Fd() uintptr }).Fd())) {
		_ = conn.Close()
		return nil, fmt.Errorf("the pipe that %s names is another user's", path)
	}
	return conn, nil
}
