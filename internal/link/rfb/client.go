// Package rfb reads the two halves of an RFB 3.8 conversation, as far as is
// needed to decide which messages go through.
package rfb

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

// The messages of a client.
const (
	setPixelFormat    = 0
	setEncodings      = 2
	updateRequest     = 3
	keyEvent          = 4
	pointerEvent      = 5
	clientCutText     = 6
	continuousUpdates = 150
	fence             = 248
	setDesktopSize    = 251
)

// The encodings that [CopyScreen] can find the end of.
const (
	encRaw                 = 0
	encCopyRect            = 1
	encTight               = 7
	encZRLE                = 16
	encDesktopSize         = -223
	encLastRect            = -224
	encCursor              = -239
	encDesktopName         = -307
	encExtendedDesktopSize = -308
	encFence               = -312
	encContinuousUpdates   = -313
)

// The further encodings of a client that gives input. Key codes are left out, so that
// a key means the same whatever the layouts of the two keyboards.
const (
	encAlphaCursor       = 0x574d5664
	encExtendedClipboard = -0x3f5e1a32
	// Without encLEDState, the server guesses at the client's Caps Lock and turns its own on.
	encLEDState = -261
)

const (
	version = "RFB 003.008\n"
	// maxClipboard is what TigerVNC takes.
	maxClipboard = 256 << 10
)

var be = binary.BigEndian

// Key is a key going down or up.
type Key struct {
	Keysym uint32
	Down   bool
}

// Bytes encodes the message.
func (k Key) Bytes() []byte {
	down := byte(0)
	if k.Down {
		down = 1
	}
	return be.AppendUint32([]byte{keyEvent, down, 0, 0}, k.Keysym)
}

// Pointer is the pointer's place, and a bit for each button that is down.
type Pointer struct {
	X, Y    uint16
	Buttons byte
}

// Bytes encodes the message.
func (p Pointer) Bytes() []byte {
	return be.AppendUint16(be.AppendUint16([]byte{pointerEvent, p.Buttons}, p.X), p.Y)
}

// Clipboard is a message about the clipboard.
type Clipboard struct {
	Raw []byte
	// Claims says that the client offers its own clipboard, and Fills that it sends what it has offered.
	Claims, Fills bool
}

// Other is a message that only concerns the picture.
type Other []byte

// Client reads what a client sends.
type Client struct {
	r     *bufio.Reader
	input bool
	stage int
}

// NewClient reads from r. Without input, the client is held to the formats that [CopyScreen] knows.
func NewClient(r io.Reader, input bool) *Client { return &Client{r: bufio.NewReader(r), input: input} }

// Next returns a [Key], a [Pointer], a [Clipboard] or an [Other].
func (c *Client) Next() (any, error) {
	if c.stage < 3 {
		return c.greeting()
	}
	for {
		if message, err := c.message(); message != nil || err != nil {
			return message, err
		}
	}
}

func (c *Client) greeting() (any, error) {
	// The version, no authentication, and a screen that is shared whatever the client asks.
	want := []string{version, "\x01", "\x01"}[c.stage]
	got, err := c.more(nil, len(want))
	c.stage++
	if err == nil && c.stage < 3 && string(got) != want {
		err = errors.New("the client does not speak RFB 3.8 with no authentication")
	}
	return Other(want), err
}

func (c *Client) more(message []byte, n int) ([]byte, error) {
	message = append(message, make([]byte, n)...)
	_, err := io.ReadFull(c.r, message[len(message)-n:])
	return message, err
}

var headSizes = map[byte]int{setPixelFormat: 20, setEncodings: 4, updateRequest: 10, keyEvent: 8, pointerEvent: 6,
	clientCutText: 8, continuousUpdates: 10, fence: 9, setDesktopSize: 8}

// message returns nil for one that is dropped.
func (c *Client) message() (any, error) {
	kind, err := c.r.Peek(1)
	if err != nil {
		return nil, err
	}
	size, known := headSizes[kind[0]]
	if !known {
		return nil, fmt.Errorf("the client sent a message of type %d, which is not taken", kind[0])
	}
	m, err := c.more(nil, size)
	if err != nil {
		return nil, err
	}
	switch m[0] {
	case keyEvent:
		return Key{be.Uint32(m[4:]), m[1] != 0}, nil
	case pointerEvent:
		return Pointer{be.Uint16(m[2:]), be.Uint16(m[4:]), m[1] & 0x7f}, nil
	case clientCutText:
		return c.clipboard(m)
	case setEncodings:
		return c.encodings(m)
	case setPixelFormat:
		if !c.input && !isFullColour(m[4:]) {
			return nil, errors.New("a view of the screen has 32 bits a pixel, 8 for each colour")
		}
	case fence:
		m, err = c.more(m, int(m[8]))
	case setDesktopSize: // The agent's coordinates depend on the size.
		_, err = c.r.Discard(16 * int(m[6]))
		return nil, err
	}
	return Other(m), err
}

func isFullColour(format []byte) bool {
	return format[0] == 32 && format[1] == 24 && format[3] != 0 && string(format[4:10]) == "\x00\xff\x00\xff\x00\xff" &&
		(format[10]|format[11]|format[12])%8 == 0
}

func (c *Client) clipboard(m []byte) (any, error) {
	size := int64(int32(be.Uint32(m[4:])))
	extended := size < 0
	if size = max(size, -size); size > maxClipboard || extended && size < 4 {
		_, err := io.CopyN(io.Discard, c.r, size)
		return nil, err
	}
	m, err := c.more(m, int(size))
	if !extended {
		return Clipboard{Raw: m, Claims: true}, err
	}
	const caps, notify, provide = 1, 1 << 3, 1 << 4
	if m[8]&caps != 0 {
		return Clipboard{Raw: m}, err
	}
	return Clipboard{Raw: m, Claims: m[8]&notify != 0, Fills: m[8]&provide != 0}, err
}

func (c *Client) encodings(m []byte) (any, error) {
	m, err := c.more(m, 4*int(be.Uint16(m[2:])))
	kept := slices.Clone(m[:4])
	for wire := range slices.Chunk(m[4:], 4) {
		switch e := int32(be.Uint32(wire)); e {
		case encRaw, encCopyRect, encTight, encZRLE, encDesktopSize, encLastRect, encCursor, encDesktopName,
			encExtendedDesktopSize, encFence, encContinuousUpdates:
			kept = append(kept, wire...)
		default:
			quality, compression := e >= -32 && e <= -23, e >= -256 && e <= -247
			if quality || compression || c.input && (e == encAlphaCursor || e == encExtendedClipboard || e == encLEDState) {
				kept = append(kept, wire...)
			}
		}
	}
	be.PutUint16(kept[2:], uint16(len(kept)/4-1))
	return Other(kept), err
}
