// Package sharedfile carries the link through a folder, for a machine that shares nothing else with its host.
//
// The folder has two files of a fixed size, and each end writes only its own: a head, and then a ring of bytes.
// Nothing is made, renamed or listed on the way, because a guest caches all of that for a shared folder.
// Running machines hold old agents, so the files' layout never changes.
package sharedfile

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"
)

const hostFile, guestFile = "from-host", "from-guest"

// Make creates a mailbox, in a folder that no guest has had yet.
func Make(dir string) error {
	err := os.Mkdir(dir, 0o700)
	for _, name := range []string{hostFile, guestFile} {
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), make([]byte, fileSize), 0o600)
		}
	}
	return err
}

// End is one side of a mailbox. It has one connection at a time.
type End struct {
	// Gone may be set before the first Connect. It is asked about a peer that has missed a few beats, which need then not miss them all.
	Gone func() bool

	dir  string
	host bool
	// beat is how often a head is written at the least. A peer that misses lostBeats of them is lost.
	beat time.Duration

	mu   sync.Mutex
	last *conn
}

const doubtBeats, lostBeats = 2, 30

// Host returns the daemon's end. It trusts nothing in dir, and removes what does not belong there.
func Host(dir string) *End { return &End{dir: dir, host: true, beat: time.Second} }

// Guest returns the agent's end.
func Guest(dir string) *End { return &End{dir: dir, beat: time.Second} }

// Connect ends the last connection, and waits until the other end connects too. ctx bounds only that.
func (e *End) Connect(ctx context.Context) (net.Conn, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.hangUp()
	f, err := openFiles(e.dir, e.host)
	if err != nil {
		return nil, err
	}
	own, err := e.meet(ctx, f)
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	e.last = start(f, own, e.beat, e.Gone)
	return e.last, nil
}

// Close ends the last connection, and returns once the files are let go. It waits for a Connect that is under way.
func (e *End) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.hangUp()
}

func (e *End) hangUp() {
	if e.last != nil {
		_ = e.last.Close()
		<-e.last.done
		e.last = nil
	}
}

// meet agrees on a connection. Each end names itself anew and goes on only when the other has repeated that name,
// so nothing that a dead process left counts, and no ring is written while the other still reads an earlier connection from it.
func (e *End) meet(ctx context.Context, f *files) (head, error) {
	own := head{Self: newName()}
	err := f.writeHead(own)
	for began := time.Now(); err == nil; {
		var other head
		var whole bool
		switch other, whole, err = f.readHead(); {
		case err != nil || !whole:
		case other.Peer == own.Self && (other.Self == own.Peer || e.host):
			own.Peer = other.Self
			return own, f.writeHead(own)
		case !e.host && other.Peer == 0 && other.Self != own.Peer:
			own = head{Self: newName(), Peer: other.Self}
			err = f.writeHead(own)
		}
		select {
		case <-ctx.Done():
			return own, ctx.Err()
		case <-time.After(pause(began)):
		}
	}
	return own, err
}

// pause is the wait between two looks at a file. No notice of a change crosses a shared folder.
func pause(quietSince time.Time) time.Duration {
	return min(max(time.Since(quietSince)/50, time.Millisecond), 25*time.Millisecond)
}

// newName is never zero, which stands for no end.
func newName() uint64 { return rand.Uint64() | 1 }
