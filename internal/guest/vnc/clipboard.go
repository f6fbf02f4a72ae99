package vnc

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/internal/sys/poll"
	"github.com/klauspost/compress/zlib"
)

const (
	// maxClipboard bounds a message, and maxText what it may hold.
	maxClipboard, maxText = 256 << 10, 4 << 20
	// After a key or a click, the clipboard is read this often and for this long.
	copyPoll, copyPolls = 150 * time.Millisecond, 10
)

// The flags of the extended clipboard, which unlike the plain one carries Unicode.
const (
	isText  = 1
	caps    = 1 << 24
	request = 1 << 25
	notify  = 1 << 27
	provide = 1 << 28
)

type (
	// offer says that a [paste] has been asked for.
	offer struct{}
	// paste is the text of the viewer's clipboard.
	paste string
)

// ReadClipboard first waits for a text that a viewer has offered. With it a Server is the [desktop.Clipboard]
// of everyone else, so that a lesson records what a person pastes, and not what was there before.
func (s *Server) ReadClipboard(ctx context.Context, limit int) (string, error) {
	for due := s.due.Load(); due != nil && time.Now().Before(*due); due = s.due.Load() {
		select {
		case <-time.After(5 * time.Millisecond):
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	return s.Clipboard.ReadClipboard(ctx, limit)
}

// WriteClipboard implements [desktop.Clipboard].
func (s *Server) WriteClipboard(text string) error { return s.Clipboard.WriteClipboard(text) }

// clipboard shares the desktop's clipboard with one viewer. The desktop may be someone's own,
// so a viewer is sent nothing of it but what changes just after their own key or click.
type clipboard struct {
	*viewer
	stirred   chan struct{}
	stirredAt time.Time

	mu       sync.Mutex
	extended bool
	// known is what the viewer has, or was there before they acted. offered is what they may fetch.
	known, offered string
	// fills counts the viewer's pastes, each of which makes a reading under way out of date.
	fills int
}

// stir comes before each key or click. After a rest it first notes what someone else may have copied meanwhile.
func (c *clipboard) stir(ctx context.Context) {
	if time.Since(c.stirredAt) > copyPoll*copyPolls {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		known, _ := c.Clipboard.ReadClipboard(ctx, maxClipboard) // One that cannot be read holds nothing to keep back.
		c.mu.Lock()
		c.known = known
		c.mu.Unlock()
	}
	c.stirredAt = time.Now()
	nudge(c.stirred)
}

func (c *clipboard) extend() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.extended = true
	return c.tell(caps|request|notify|provide|isText, make([]byte, 4))
}

func (c *clipboard) tell(flags uint32, body []byte) error {
	head := be.AppendUint32([]byte{serverCutText, 0, 0, 0}, uint32(-4-len(body)))
	return c.send(append(be.AppendUint32(head, flags), body...))
}

// hear reads the rest of a client's message, and returns the input that it is, if any.
func (c *clipboard) hear(length int32) (input any, _ error) {
	size := max(int64(length), -int64(length))
	if size > maxClipboard || length < 0 && size < 4 {
		return nil, fmt.Errorf("the viewer sent a clipboard message of %d bytes", size)
	}
	body, err := c.read(int(size))
	if err != nil {
		return nil, err
	}
	if length >= 0 {
		latin1 := make([]rune, len(body))
		for i, b := range body {
			latin1[i] = rune(b)
		}
		return paste(latin1), nil
	}
	switch flags := be.Uint32(body); {
	case flags&caps != 0 || flags&isText == 0:
	case flags&notify != 0:
		c.due.Store(new(time.Now().Add(offerLimit)))
		return offer{}, c.tell(request|isText, nil)
	case flags&provide != 0:
		return unpack(body[4:])
	case flags&request != 0:
		c.mu.Lock()
		defer c.mu.Unlock()
		return nil, c.tell(provide|isText, pack(c.offered))
	}
	return nil, nil
}

func unpack(packed []byte) (paste, error) {
	var size [4]byte
	var text []byte
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err == nil {
		_, err = io.ReadFull(r, size[:])
	}
	if err == nil {
		text = make([]byte, min(be.Uint32(size[:]), maxText))
		_, err = io.ReadFull(r, text)
	}
	if err != nil {
		return "", fmt.Errorf("the viewer's clipboard is malformed: %v", err)
	}
	return paste(strings.ToValidUTF8(strings.ReplaceAll(strings.TrimSuffix(string(text), "\x00"), "\r\n", "\n"), "\uFFFD")), nil
}

func pack(text string) []byte {
	text = strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(text) + "\x00"
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(append(be.AppendUint32(nil, uint32(len(text))), text...)) // A buffer takes every write.
	_ = w.Close()
	return packed.Bytes()
}

// fill puts the viewer's text on the desktop's clipboard.
func (c *clipboard) fill(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.due.Store(nil)
	c.known, c.fills = text, c.fills+1
	if err := c.Clipboard.WriteClipboard(text); err != nil {
		slog.Warn("a viewer's clipboard was not taken", "error", err)
	}
}

// follow sends the viewer what they have copied.
func (c *clipboard) follow(ctx context.Context) error {
	for polls := 0; ; polls-- {
		if polls == 0 || len(c.stirred) > 0 {
			select {
			case <-c.stirred:
				polls = copyPolls
			case <-ctx.Done():
				return nil
			}
		}
		if poll.Sleep(ctx, copyPoll) != nil {
			return nil
		}
		c.mu.Lock()
		fills := c.fills
		c.mu.Unlock()
		if text, err := c.Clipboard.ReadClipboard(ctx, maxClipboard); err == nil && text != "" && len(text) < maxClipboard {
			if err := c.announce(text, fills); err != nil {
				return err
			}
		}
	}
}

func (c *clipboard) announce(text string, fills int) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if text == c.known || fills != c.fills {
		return nil
	}
	c.known, c.offered = text, text
	if c.extended {
		return c.tell(notify|isText, nil)
	}
	var latin1 []byte
	for _, r := range text {
		if r > 0xff {
			r = '?'
		}
		latin1 = append(latin1, byte(r))
	}
	return c.send(append(be.AppendUint32([]byte{serverCutText, 0, 0, 0}, uint32(len(latin1))), latin1...))
}
