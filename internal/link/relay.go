package link

import (
	"errors"
	"io"
	"net"
	"os"
)

// RelayReady is the byte that a relay writes once the agent has connected.
const RelayReady = '+'

// Relay stands in for the daemon's listener, in a machine that can share no socket with the host.
// It joins the agent's next connection to in and out, and returns when either end closes.
func Relay(socket string, in io.Reader, out io.Writer) error {
	_ = os.Remove(socket)
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: socket, Net: "unix"})
	if err != nil {
		return err
	}
	// By the time that this relay ends, the name may be a later one's.
	listener.SetUnlinkOnClose(false)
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
