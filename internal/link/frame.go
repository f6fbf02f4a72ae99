// Package link carries calls between processes: from a client to the daemon,
// from the daemon to a guest agent, and from there to its worker. Each call is
// one stream of a yamux session, so a slow call never delays another.
package link

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"sync"
)

// A frame is one byte of kind, four of length, and the body. Kinds are never
// renumbered, and a reader skips those that it does not know.
type kind byte

const (
	kindCall     kind = 'C'
	kindProgress kind = 'P'
	// kindIn carries input. An empty one ends it.
	kindIn     kind = 'I'
	kindOut    kind = 'O'
	kindErr    kind = 'E'
	kindResize kind = 'W'
	// kindTaken says that the handler has read one frame of input.
	kindTaken kind = 'T'
	// kindImage carries the bytes of the image in the reply that follows.
	kindImage   kind = 'B'
	kindReply   kind = 'R'
	kindFailure kind = 'F'
	// kindGesture carries an [action.Gesture], in a call that has a pace.
	kindGesture kind = 'G'
	// kindQuestion carries an [action.Question], to a caller that prompts.
	kindQuestion kind = 'Q'
	// kindDial opens a [Tunnel].
	kindDial kind = 'D'
)

// MaxFrame bounds what a peer can make this process hold for one call.
const MaxFrame = 64 << 20

const chunkBytes = 256 << 10

// inputWindow is how many frames of input may wait for the handler. Were the stream
// itself to fill up, the caller's leaving would go unnoticed behind the unread input.
const inputWindow = 16

// readHead returns a frame's kind, and the size of the body that follows.
func readHead(r io.Reader) (kind, int, error) {
	var head [5]byte
	_, err := io.ReadFull(r, head[:])
	return kind(head[0]), int(binary.BigEndian.Uint32(head[1:])), err
}

func readFrame(r io.Reader) (kind, []byte, error) {
	k, size, err := readHead(r)
	if err != nil {
		return 0, nil, err
	}
	if size > MaxFrame {
		return 0, nil, fmt.Errorf("a frame of %d bytes is over the limit of %d", size, MaxFrame)
	}
	// Memory grows with what arrives, not with what the peer announces.
	body := make([]byte, 0, min(size, chunkBytes))
	for len(body) < size {
		have := len(body)
		body = append(body, make([]byte, min(size-have, max(have, chunkBytes)))...)
		if _, err := io.ReadFull(r, body[have:]); err != nil {
			return 0, nil, err
		}
	}
	return k, body, nil
}

// frameWriter lets several goroutines send whole frames on one stream.
type frameWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (f *frameWriter) send(k kind, body []byte) error {
	return f.sendInPlace(k, append(make([]byte, 5, 5+len(body)), body...))
}

// sendInPlace sends frame[5:] without copying it.
func (f *frameWriter) sendInPlace(k kind, frame []byte) error {
	frame[0] = byte(k)
	binary.BigEndian.PutUint32(frame[1:], uint32(len(frame)-5))
	f.mu.Lock()
	defer f.mu.Unlock()
	_, err := f.w.Write(frame)
	return err
}

func (f *frameWriter) sendJSON(k kind, v any) error {
	frame := bytes.NewBuffer(make([]byte, 5, 512))
	encoder := json.NewEncoder(frame)
	encoder.SetEscapeHTML(false) // A script's value is passed on as it is written here.
	if err := encoder.Encode(v); err != nil {
		return err
	}
	return f.sendInPlace(k, frame.Bytes())
}

// frameStream writes bytes as frames of one kind.
type frameStream struct {
	frames *frameWriter
	kind   kind
}

func (s frameStream) Write(p []byte) (int, error) {
	for sent := 0; sent < len(p); sent += chunkBytes {
		if err := s.frames.send(s.kind, p[sent:min(sent+chunkBytes, len(p))]); err != nil {
			return sent, err
		}
	}
	return len(p), nil
}
