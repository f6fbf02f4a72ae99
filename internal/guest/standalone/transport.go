package standalone

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"

	"github.com/cubicle-computer/cubicle/internal/link/transport/sharedfile"
	"github.com/cubicle-computer/cubicle/internal/link/transport/socket"
	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
)

// A connector returns the next connection to the daemon. It may wait for one, or fail and be called again.
type connector func() (net.Conn, error)

// errAbandoned from a [connector] ends the seat.
var errAbandoned = errors.New("the seat's computer has been removed")

// transport holds the flags that say how the daemon is reached.
type transport struct {
	socket, mailbox, door, secretFile string
	// close lets go of what the seat's successor needs. It is set by open, and called only while no connector waits.
	close func()
}

func (t *transport) declare(flags *flag.FlagSet) {
	flags.StringVar(&t.socket, "dial", "", "connect to the daemon's unix `socket`")
	flags.StringVar(&t.mailbox, "mailbox", "", "meet the daemon in a `folder` that it shares with this machine")
	flags.StringVar(&t.door, "door", "", "let the daemon connect to this TCP `address`")
	flags.StringVar(&t.secretFile, "secret-file", "", "the `file` with the door's keys")
}

func (t *transport) open() (connector, error) {
	t.close = func() {}
	switch {
	case t.socket != "":
		return t.dial, nil
	case t.mailbox != "":
		end := sharedfile.Guest(t.mailbox)
		t.close = end.Close
		return func() (net.Conn, error) { return end.Connect(context.Background()) }, nil
	case t.door != "" && t.secretFile != "":
		return t.keepDoor()
	}
	return nil, errors.New("say how to reach the daemon, with --dial, with --mailbox, or with --door and --secret-file")
}

// cutOff reports whether the seat is in a machine whose one way out is the link.
func (t *transport) cutOff() bool { return t.socket == "" }

func (t *transport) keepDoor() (connector, error) {
	var secret wstls.Secret
	text, err := os.ReadFile(t.secretFile)
	if err := cmp.Or(err, json.Unmarshal(text, &secret)); err != nil {
		return nil, fmt.Errorf("the door's keys cannot be read: %w", err)
	}
	port, err := net.Listen("tcp4", t.door)
	if err != nil {
		return nil, err
	}
	kept, err := wstls.Listen(port, secret, setClock)
	if err != nil {
		return nil, errors.Join(err, port.Close())
	}
	t.close = func() { _ = kept.Close() }
	return func() (net.Conn, error) { return kept.Accept(context.Background()) }, nil
}

func (t *transport) dial() (net.Conn, error) {
	if _, err := os.Stat(filepath.Dir(t.socket)); errors.Is(err, fs.ErrNotExist) {
		return nil, errAbandoned
	}
	return socket.Dial(context.Background(), t.socket)
}
