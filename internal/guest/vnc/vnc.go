// Package vnc serves a desktop over RFB 3.8, where the display has no such server of its own.
// It asks for no authentication: its only way in is the link.
package vnc

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

const version = "RFB 003.008\n"

// The messages of a client.
const (
	setPixelFormat = 0
	setEncodings   = 2
	updateRequest  = 3
	keyEvent       = 4
	pointerEvent   = 5
	clientCutText  = 6
	// A server sends a fence too, in answer.
	fenceMessage = 248
)

// The messages of a server.
const (
	framebufferUpdate = 0
	serverCutText     = 3
)

// The encodings that are used if the client knows them.
const (
	encRaw               = 0
	encTight             = 7
	encDesktopSize       = -223
	encExtendedClipboard = -0x3f5e1a32
)

var be = binary.BigEndian

// Server shows one desktop to any number of viewers.
type Server struct {
	Screen desktop.Screen
	// Input must be safe for several viewers, and the agent, to use at once.
	Input     desktop.Input
	Clipboard desktop.Clipboard
	// Strike, if set, types the characters beyond ASCII, as the agent's are typed.
	Strike func(ctx context.Context, text string) error
	// Changed returns a channel that closes at the desktop's next change. The screen is compared now and then without it too.
	Changed func() <-chan struct{}

	// due is the time until which a text that a viewer has offered is waited for, or nil.
	due atomic.Pointer[time.Time]
}

// viewer is one conversation.
type viewer struct {
	*Server
	in *bufio.Reader

	writing sync.Mutex
	out     io.Writer

	// mu guards wants, and asked wakes the painter when it has changed.
	mu    sync.Mutex
	wants wants
	asked chan struct{}
	// touched wakes the painter after an input.
	touched chan struct{}
}

// wants is what a client has asked of the picture.
type wants struct {
	// update says that it waits for one, and whole that this must hold every pixel.
	update, whole  bool
	tight, resizes bool
	// order gives the places of red, green and blue among a pixel's four bytes.
	order [3]int
}

// Serve talks to one viewer until in or ctx ends. Whatever the viewer held down is let go by then.
// A read of in must not outlast ctx for long.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	v := &viewer{Server: s, in: bufio.NewReader(in), out: out, wants: wants{order: [3]int{2, 1, 0}},
		asked: make(chan struct{}, 1), touched: make(chan struct{}, 1)}
	p := &painter{viewer: v, size: s.Screen.Bounds().Size()}
	err := v.greet(p.size.X, p.size.Y)
	if err == nil {
		ctx, end := context.WithCancelCause(ctx)
		inputs := make(chan any, 64)
		c := &clipboard{viewer: v, stirred: make(chan struct{}, 1)}
		h := &hands{viewer: v, clipboard: c, down: map[uint32]string{}}
		var working sync.WaitGroup
		working.Go(func() { end(p.paint(ctx)) })
		working.Go(func() { end(c.follow(ctx)) })
		working.Go(func() { end(h.work(ctx, inputs)) })
		go func() {
			// What came before the end is still carried out.
			defer close(inputs)
			if err := v.listen(ctx, c, inputs); !left(err) {
				end(err)
			}
		}()
		working.Wait()
		err = context.Cause(ctx)
	}
	if left(err) {
		return nil
	}
	return err
}

func left(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.ErrClosedPipe) || errors.Is(err, context.Canceled)
}

func (v *viewer) send(message []byte) error {
	v.writing.Lock()
	defer v.writing.Unlock()
	_, err := v.out.Write(message)
	return err
}

func (v *viewer) read(n int) ([]byte, error) {
	field := make([]byte, n)
	_, err := io.ReadFull(v.in, field)
	return field, err
}

func (v *viewer) greet(width, height int) error {
	const oneWayWhichIsNone, accepted, name = "\x01\x01", "\x00\x00\x00\x00", "Cubicle"
	for _, step := range []struct{ say, hear string }{{version, version}, {oneWayWhichIsNone, "\x01"}} {
		if err := v.send([]byte(step.say)); err != nil {
			return err
		}
		if heard, err := v.read(len(step.hear)); err != nil {
			return err
		} else if string(heard) != step.hear {
			return errors.New("the viewer does not speak RFB 3.8 with no authentication")
		}
	}
	if err := v.send([]byte(accepted)); err != nil {
		return err
	}
	if _, err := v.read(1); err != nil { // The screen is shared, whatever it asks.
		return err
	}
	const blueFirst = "\x20\x18\x00\x01\x00\xff\x00\xff\x00\xff\x10\x08\x00\x00\x00\x00"
	hello := append(be.AppendUint16(be.AppendUint16(nil, uint16(width)), uint16(height)), blueFirst...)
	return v.send(append(be.AppendUint32(hello, uint32(len(name))), name...))
}

var headSizes = map[byte]int{setPixelFormat: 20, setEncodings: 4, updateRequest: 10, keyEvent: 8, pointerEvent: 6, clientCutText: 8, fenceMessage: 9}

// listen reads the client's messages. It passes input on, so that a slow application does not hold up the picture.
func (v *viewer) listen(ctx context.Context, c *clipboard, inputs chan<- any) error {
	for {
		kind, err := v.in.Peek(1)
		if err != nil {
			return err
		}
		if headSizes[kind[0]] == 0 {
			return fmt.Errorf("the viewer sent a message of type %d, which was not offered", kind[0])
		}
		m, err := v.read(headSizes[kind[0]])
		if err != nil {
			return err
		}
		var input any
		switch m[0] {
		case setPixelFormat:
			err = v.setFormat(m[4:])
		case setEncodings:
			err = v.setEncodings(int(be.Uint16(m[2:])), c)
		case updateRequest:
			v.want(func(w *wants) { w.update, w.whole = true, w.whole || m[1] == 0 })
		case keyEvent:
			input = key{be.Uint32(m[4:]), m[1] != 0}
		case pointerEvent:
			input = pointer{int(be.Uint16(m[2:])), int(be.Uint16(m[4:])), m[1]}
		case clientCutText:
			input, err = c.hear(int32(be.Uint32(m[4:])))
		case fenceMessage:
			const isRequest = 0x80
			var mark []byte
			mark, err = v.read(int(m[8]))
			if m[4]&isRequest != 0 {
				input = fence(mark)
			}
		}
		if err != nil {
			return err
		}
		if input != nil {
			select {
			case inputs <- input:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
}

func (v *viewer) want(change func(*wants)) {
	v.mu.Lock()
	defer v.mu.Unlock()
	change(&v.wants)
	nudge(v.asked)
}

func nudge(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (v *viewer) setFormat(f []byte) error {
	if f[0] != 32 || f[1] != 24 || f[3] == 0 || string(f[4:10]) != "\x00\xff\x00\xff\x00\xff" || (f[10]|f[11]|f[12])&^24 != 0 {
		return errors.New("a view of this screen has 32 bits a pixel, 8 for each colour")
	}
	v.want(func(w *wants) {
		for i, shift := range f[10:13] {
			w.order[i] = int(shift / 8)
			if f[2] != 0 {
				w.order[i] = 3 - w.order[i]
			}
		}
	})
	return nil
}

func (v *viewer) setEncodings(count int, c *clipboard) error {
	list, err := v.read(4 * count)
	if err != nil {
		return err
	}
	knows := map[int32]bool{}
	for ; len(list) > 0; list = list[4:] {
		knows[int32(be.Uint32(list))] = true
	}
	v.want(func(w *wants) { w.tight, w.resizes = knows[encTight], knows[encDesktopSize] })
	if knows[encExtendedClipboard] {
		return c.extend()
	}
	return nil
}
