package link

import (
	"errors"
	"io"
	"net"

	"github.com/cubicle-computer/cubicle/internal/link/transport/socket"
)

// RelayReady is the byte that a relay writes once the agent has connected.
const RelayReady = '+'

// Relay stands in for the daemon's listener, in a machine that can share no socket with the host.
// It joins the agent's next connection to in and out, and returns when either end closes.
func Relay(path string, in io.Reader, out io.Writer) error {
	// This leaves the name behind, which by the time that the relay ends may be a later one's.
	listener, err := socket.Listen(path)
	if err != nil {
		return err
	}
	defer listener.Close()
	fromHost, toAgent := io.Pipe()
	go func() {
		_, _ = io.Copy(toAgent, in)
		_ = toAgent.Close()
		_ = listener.Close()
	}()
	conn, err := listener.Accept()
	if errors.Is(err, net.ErrClosed) {
		return nil
	} else if err != nil {
		return err
	}
	defer conn.Close()
	_ = listener.Close()
	if _, err := out.Write([]byte{RelayReady}); err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(conn, fromHost)
		_ = conn.Close()
	}()
	_, _ = io.Copy(out, conn) // Either end's leaving is how a link ends.
	return nil
}

// AwaitRelay reads a relay's [RelayReady].
func AwaitRelay(r io.Reader) error {
	var first [1]byte
	_, err := io.ReadFull(r, first[:])
	if err == nil && first[0] != RelayReady {
		return errors.New("its answer is malformed")
	}
	return err
}
