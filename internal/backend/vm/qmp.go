//go:build unix

package vm

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/vminit"
)

// qmp is a connection to QEMU's monitor. QEMU serves one at a time, so its holder also holds m.change.
type qmp struct {
	conn    net.Conn
	replies *json.Decoder
	close   func()
}

func (m *machine) openQMP(ctx context.Context) (*qmp, error) {
	conn, done, err := m.connect(ctx, monitorSocket)
	if err != nil {
		return nil, err
	}
	mon := &qmp{conn, json.NewDecoder(conn), done}
	if err := mon.do("qmp_capabilities", nil, nil); err != nil {
		done()
		return nil, err
	}
	return mon, nil
}

// do runs a command, and decodes what it returns into result unless that is nil.
func (mon *qmp) do(command string, arguments map[string]any, result any) error {
	// A reply that was meant for an earlier connection can reach this one.
	id := rand.Text()
	request := map[string]any{"execute": command, "id": id}
	if arguments != nil {
		request["arguments"] = arguments
	}
	for err := json.NewEncoder(mon.conn).Encode(request); ; {
		var reply struct {
			ID     string
			Return json.RawMessage
			Error  *struct{ Desc string }
		}
		if err == nil {
			err = mon.replies.Decode(&reply)
		}
		switch {
		case err != nil:
			return fmt.Errorf("QEMU did not answer %s: %w", command, err)
		case reply.ID != id:
		case reply.Error != nil:
			return fmt.Errorf("QEMU refused %s: %s", command, reply.Error.Desc)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(reply.Return, result)
		}
	}
}

// command runs one on a connection of its own.
func (m *machine) command(ctx context.Context, command string, arguments map[string]any) error {
	mon, err := m.openQMP(ctx)
	if err != nil {
		return err
	}
	defer mon.close()
	return mon.do(command, arguments, nil)
}

// What vminit gets to answer. Emulation on a busy host is very slow.
const (
	bootTime = 5 * time.Minute
	// restTime is for a desktop to come up. One that is saved before it has would go on starting in every copy.
	restTime = 20 * time.Minute
	wakeTime = time.Minute
	// holdTime is for writing out what the guest has cached. After it, the guest is stopped as by a power cut.
	holdTime = 30 * time.Second
)

// ask gives vminit an order. Root in the guest can take vminit over, so its reply is bounded.
func (m *machine) ask(ctx context.Context, r vminit.Request, limit time.Duration) (reply vminit.Reply, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the guest did not answer within %s", limit))
	defer cancel()
	err = m.asking.Do(ctx, func() error {
		conn, done, err := m.connect(ctx, controlSocket)
		if err != nil {
			return err
		}
		defer done()
		r.Nonce, r.Time = cmp.Or(r.Nonce, rand.Text()), time.Now().UnixNano()
		line, _ := json.Marshal(r)
		if _, err := fmt.Fprintf(conn, "\n%s\n", line); err != nil {
			return err
		}
		for lines := bufio.NewScanner(io.LimitReader(conn, 1<<20)); lines.Scan(); {
			if reply = (vminit.Reply{}); json.Unmarshal(lines.Bytes(), &reply) != nil || reply.Nonce != r.Nonce {
				continue
			}
			if reply.Error != "" {
				return errors.New(action.Quote(action.Shorten(reply.Error, 500)))
			}
			return nil
		}
		return errors.New("the machine ended")
	})
	if err != nil {
		return reply, cmp.Or(context.Cause(ctx), err)
	}
	return reply, nil
}

// wake lets a guest that was held go on, as the machine that identity names.
func (m *machine) wake(ctx context.Context, identity vminit.Identity) error {
	if m.isWindows() {
		return m.awaitAgent(ctx, wakeTime) // The next link tells it the time.
	}
	_, err := m.ask(ctx, vminit.Request{Op: vminit.OpWake, Identity: identity, Entropy: entropy()}, wakeTime)
	return err
}

func entropy() []byte {
	seed := make([]byte, 64)
	_, _ = rand.Read(seed) // It never fails.
	return seed
}
