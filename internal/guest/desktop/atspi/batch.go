package atspi

import (
	"bufio"
	"net"
	"runtime"
	"sync"

	"github.com/godbus/dbus/v5"
)

// dialBatched connects to an application's own socket. The library's transport
// makes four system calls for each call of a walk, and wakes the application for each.
func dialBatched(path string) (*dbus.Conn, error) {
	conn, err := net.Dial("unix", path)
	if err != nil {
		return nil, err
	}
	return dbus.NewConn(&batched{Conn: conn, in: bufio.NewReaderSize(conn, 32<<10)})
}

// batched reads through a buffer, and sends together what is written close together.
type batched struct {
	net.Conn
	in *bufio.Reader

	mu      sync.Mutex
	pending []byte
	sending bool
}

func (b *batched) Read(p []byte) (int, error) { return b.in.Read(p) }

// Write never blocks, so a frozen application holds up no caller. A failure closes the connection.
func (b *batched) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.pending = append(b.pending, p...); !b.sending {
		b.sending = true
		go b.send()
	}
	return len(p), nil
}

func (b *batched) send() {
	for {
		runtime.Gosched()
		b.mu.Lock()
		data := b.pending
		b.pending, b.sending = nil, len(data) > 0
		b.mu.Unlock()
		if len(data) == 0 {
			return
		}
		if _, err := b.Conn.Write(data); err != nil {
			_ = b.Close()
		}
	}
}
