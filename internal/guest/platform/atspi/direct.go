package atspi

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
)

// direct is a connection to an application's own socket. A walk makes a thousand
// small calls, on which the D-Bus library spends twice the time that the
// application takes to answer them. This sends them in batches, and leaves only
// the rare shapes of message to the library.
type direct struct {
	conn net.Conn

	mu      sync.Mutex
	serial  uint32
	waiting map[uint32]awaited
	pending []byte
	sending bool
	closed  bool
}

type awaited struct {
	call *dbus.Call
	// keep takes back the call's cancellation.
	keep func() bool
}

func dialDirect(ctx context.Context, path string) (*direct, error) {
	conn, err := net.Dial("unix", path)
	if err != nil {
		return nil, err
	}
	keep := context.AfterFunc(ctx, func() { _ = conn.Close() })
	in := bufio.NewReaderSize(conn, 32<<10)
	_, _ = fmt.Fprintf(conn, "\x00AUTH EXTERNAL %x\r\n", strconv.Itoa(os.Getuid()))
	if answer, _ := in.ReadString('\n'); !keep() || !strings.HasPrefix(answer, "OK") {
		_ = conn.Close()
		return nil, fmt.Errorf("the application answers %q", answer)
	}
	d := &direct{conn: conn, waiting: map[uint32]awaited{}, pending: []byte("BEGIN\r\n")}
	go d.receive(in)
	return d, nil
}

// call never blocks, so a frozen application holds up no caller.
func (d *direct) call(ctx context.Context, path dbus.ObjectPath, method string, args []any) *dbus.Call {
	call := &dbus.Call{Done: make(chan *dbus.Call, 1)}
	message, err := encodeCall(path, method, args)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		err = dbus.ErrClosed
	}
	call.Err = err
	if err != nil {
		call.Done <- call
		return call
	}
	d.serial++
	serial := d.serial
	order.PutUint32(message[serialAt:], serial)
	d.waiting[serial] = awaited{call, context.AfterFunc(ctx, func() { d.finish(serial, nil, ctx.Err()) })}
	d.pending = append(d.pending, message...)
	if !d.sending {
		d.sending = true
		go d.send()
	}
	return call
}

func (d *direct) send() {
	for {
		runtime.Gosched() // Lets the other callers that are ready join this batch.
		d.mu.Lock()
		data := d.pending
		d.pending, d.sending = nil, len(data) > 0
		d.mu.Unlock()
		if len(data) == 0 {
			return
		}
		if _, err := d.conn.Write(data); err != nil {
			_ = d.conn.Close()
		}
	}
}

func (d *direct) receive(in io.Reader) {
	for {
		message, err := readMessage(in)
		if err != nil {
			break
		}
		d.finish(decodeReply(message))
	}
	_ = d.conn.Close()
	d.mu.Lock()
	left := d.waiting
	d.waiting, d.closed = nil, true
	d.mu.Unlock()
	for _, a := range left {
		a.end(nil, dbus.ErrClosed)
	}
}

func (d *direct) finish(serial uint32, body []any, err error) {
	d.mu.Lock()
	a, waiting := d.waiting[serial]
	delete(d.waiting, serial)
	d.mu.Unlock()
	if waiting {
		a.end(body, err)
	}
}

func (a awaited) end(body []any, err error) {
	a.keep()
	a.call.Body, a.call.Err = body, err
	a.call.Done <- a.call
}
