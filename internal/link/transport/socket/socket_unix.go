//go:build unix

package socket

import (
	"context"
	"net"
	"os"
)

// Listen listens at path, in place of whatever did before. The file stays when the listener closes.
func Listen(path string) (net.Listener, error) {
	_ = os.Remove(path)
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: path})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false)
	return listener, nil
}

// Dial connects to the listener at path.
func Dial(ctx context.Context, path string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "unix", path)
}

// Private keeps other users out of a folder.
func Private(folder string) error { return os.Chmod(folder, 0o700) }
