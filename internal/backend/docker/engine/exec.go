package engine

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// Command is a process to start in a container that runs.
type Command struct {
	Cmd  []string
	User string
}

// Attach starts a command, and returns a connection to its standard input and output.
// Closing it ends the command's input. ctx bounds only the start.
func (c *Client) Attach(ctx context.Context, container string, command Command) (net.Conn, error) {
	conn, _, err := c.exec(ctx, container, command, true)
	return conn, err
}

// Run runs a command, and returns its exit code.
func (c *Client) Run(ctx context.Context, container string, command Command) (int, error) {
	conn, id, err := c.exec(ctx, container, command, false)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	_, _ = io.Copy(io.Discard, conn)
	var state struct {
		Running  bool
		ExitCode int
	}
	err = poll.Until(ctx, 10*time.Millisecond, func() (bool, error) {
		err := c.Do(ctx, "GET /exec/"+id+"/json", nil, &state)
		return !state.Running, err
	})
	return state.ExitCode, err
}

func (c *Client) exec(ctx context.Context, container string, command Command, input bool) (net.Conn, string, error) {
	var made struct{ ID string }
	err := c.Do(ctx, "POST /containers/"+container+"/exec", struct {
		Command
		AttachStdin, AttachStdout bool
	}{command, input, true}, &made)
	if err != nil {
		return nil, "", err
	}
	r, err := c.request(ctx, "POST /exec/"+made.ID+"/start", struct{ Detach, Tty bool }{})
	if err != nil {
		return nil, "", err
	}
	r.Header.Set("Connection", "Upgrade")
	r.Header.Set("Upgrade", "tcp")
	conn, err := dial(ctx, c.Address)
	if err != nil {
		return nil, "", err
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	in := bufio.NewReaderSize(conn, 64<<10)
	var reply *http.Response
	if err = r.Write(conn); err == nil {
		reply, err = http.ReadResponse(in, r) //nolint:bodyclose // The body is the connection.
	}
	if err == nil && reply.StatusCode >= http.StatusBadRequest {
		err = refusal(reply)
	}
	if err != nil {
		_ = conn.Close()
		return nil, "", err
	}
	return attached{conn, Unframe(in, nil)}, made.ID, nil
}

type attached struct {
	net.Conn
	output io.Reader
}

func (a attached) Read(p []byte) (int, error) { return a.output.Read(p) }

// Unframe returns the content of a container's output, which the engine sends in frames. Standard error goes to complaints, unless that is nil.
func Unframe(r io.Reader, complaints io.Writer) io.Reader {
	return &frames{in: bufio.NewReader(r), complaints: complaints}
}

type frames struct {
	in         *bufio.Reader
	left       int64
	complaints io.Writer
}

// Read takes a header only once it is whole, so that a deadline never loses the place.
func (f *frames) Read(p []byte) (int, error) {
	const headerSize = 8
	for f.left == 0 {
		header, err := f.in.Peek(headerSize)
		if err != nil {
			return 0, err
		}
		f.left = int64(binary.BigEndian.Uint32(header[4:]))
		complaint := header[0] == 2 && f.complaints != nil
		_, _ = f.in.Discard(headerSize)
		if complaint {
			if _, err := io.CopyN(f.complaints, f.in, f.left); err != nil {
				return 0, err
			}
			f.left = 0
		}
	}
	n, err := f.in.Read(p[:min(int64(len(p)), f.left)])
	f.left -= int64(n)
	return n, err
}
