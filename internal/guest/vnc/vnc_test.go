package vnc

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
	"github.com/cubicle-computer/cubicle/internal/link/rfb"
)

// paper is a desktop that writes down what is done to it.
type paper struct {
	desktop.Input
	desktop.Activity
	mu        sync.Mutex
	frame     picture.Frame
	clipboard string
	done      []string
}

func (p *paper) with(do func()) { p.mu.Lock(); defer p.mu.Unlock(); do() }
func (p *paper) note(words ...any) {
	p.with(func() { p.done = append(p.done, strings.TrimSpace(fmt.Sprintln(words...))) })
}

func (p *paper) Bounds() (r image.Rectangle)           { p.with(func() { r = p.frame.Rect }); return r }
func (p *paper) Capture(use func(picture.Frame)) error { p.with(func() { use(p.frame) }); return nil }
func (p *paper) Move(to image.Point)                   { p.note("move", to) }
func (p *paper) Button(b desktop.Button, down bool)    { p.note(b, down) }
func (p *paper) Flush() error                          { return nil }
func (p *paper) Key(_ context.Context, key string, down bool) error {
	p.note(key, down)
	return nil
}

func (p *paper) Type(_ context.Context, text string) (int, error) {
	p.note("type", text)
	if text == "©" {
		p.with(func() { p.clipboard = "Привет" })
	}
	return 1, nil
}

func (p *paper) ReadClipboard(context.Context, int) (text string, _ error) {
	p.with(func() { text = p.clipboard })
	return text, nil
}

func (p *paper) WriteClipboard(text string) error {
	p.with(func() { p.clipboard = text })
	p.note("clipboard", text)
	return nil
}

func (p *paper) resize(width, height int) {
	p.with(func() {
		p.frame = picture.Frame{Pix: bytes.Repeat([]byte{9, 99, 199, 0}, width*height), Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	})
}

// client is a viewer, written from the protocol's description.
type client struct {
	t       *testing.T
	conn    net.Conn
	from    io.Reader
	picture *image.RGBA
	ended   chan error
}

func connect(t *testing.T, p *paper, filtered bool, encodings ...int32) *client {
	ours, theirs := net.Pipe()
	ours.SetDeadline(time.Now().Add(time.Minute))
	c := &client{t: t, conn: ours, from: ours, ended: make(chan error, 1)}
	t.Cleanup(func() { ours.Close() })
	go func() {
		c.ended <- (&Server{Screen: p, Input: p, Clipboard: p, Changed: p.Changed}).Serve(t.Context(), theirs, theirs)
		theirs.Close()
	}()
	if filtered {
		from, to := io.Pipe()
		c.from = from
		go func() { to.CloseWithError(rfb.CopyScreen(to, ours)) }()
	}
	c.send(string(c.read(12)))
	c.send(c.read(2)[1:])
	c.read(4)
	c.send("\x01")
	hello := c.read(24)
	c.picture = image.NewRGBA(image.Rect(0, 0, int(be.Uint16(hello)), int(be.Uint16(hello[2:]))))
	c.read(int(be.Uint32(hello[20:])))
	c.send("\x00\x00\x00\x00\x20\x18\x00\x01\x00\xff\x00\xff\x00\xff\x00\x08\x10\x00\x00\x00", "\x02\x00", uint16(len(encodings)), encodings)
	return c
}

func (c *client) send(fields ...any) {
	var message bytes.Buffer
	for _, field := range fields {
		if text, ok := field.(string); ok {
			field = []byte(text)
		}
		binary.Write(&message, be, field)
	}
	c.conn.Write(message.Bytes())
}

func (c *client) read(n int) []byte {
	c.t.Helper()
	field := make([]byte, n)
	if _, err := io.ReadFull(c.from, field); err != nil {
		c.t.Fatal(err)
	}
	return field
}

// update asks for one, draws it, and returns how many pixels it held.
func (c *client) update() (pixels int) {
	c.send("\x03\x01\x00\x00\x00\x00\xff\xff\xff\xff")
	for range be.Uint16(c.read(4)[2:]) {
		head := c.read(12)
		x, y, w, h := int(be.Uint16(head)), int(be.Uint16(head[2:])), int(be.Uint16(head[4:])), int(be.Uint16(head[6:]))
		var data []byte
		step := 3
		switch encoding := int32(be.Uint32(head[8:])); {
		case encoding == encDesktopSize:
			c.picture = image.NewRGBA(image.Rect(0, 0, w, h))
			continue
		case encoding == encRaw:
			data, step = c.read(4*w*h), 4
		case w > 2048:
			c.t.Fatalf("an area is %d wide", w)
		case c.read(1)[0] == 0x80:
			data = bytes.Repeat(c.read(3), w*h)
		case 3*w*h < 12:
			data = c.read(3 * w * h)
		default:
			size := 0
			for shift, more := 0, true; more; shift += 7 {
				b := int(c.read(1)[0])
				if more = b >= 0x80 && shift < 14; more {
					b -= 0x80
				}
				size |= b << shift
			}
			r, _ := zlib.NewReader(bytes.NewReader(c.read(size)))
			data, _ = io.ReadAll(r)
		}
		for i := range w * h {
			copy(c.picture.Pix[c.picture.PixOffset(x+i%w, y+i/w):], append(data[step*i:step*i+3:step*i+3], 255))
		}
		pixels += w * h
	}
	return pixels
}

func TestThePictureFollowsTheScreen(t *testing.T) {
	for _, encoding := range []int32{encRaw, encTight} {
		random, p := rand.New(rand.NewPCG(1, 2)), new(paper)
		p.resize(130, 70)
		c := connect(t, p, true, encoding, encDesktopSize)
		scribble := func(area image.Rectangle) {
			p.with(func() {
				part := p.frame.Crop(area)
				for y := part.Rect.Min.Y; y < part.Rect.Max.Y; y++ {
					for i := range part.Row(y) {
						part.Row(y)[i] = byte(random.Uint32())
					}
				}
			})
			p.Drawn(area)
		}
		check := func(what string, most int) {
			t.Helper()
			if pixels := c.update(); pixels > most || !bytes.Equal(c.picture.Pix, p.frame.RGBA().Pix) {
				t.Fatalf("encoding %d, %s: the picture differs, or took %d pixels", encoding, what, pixels)
			}
		}
		check("at first", 130*70)
		for _, size := range []image.Point{{65, 65}, {66, 65}, {2200, 80}} {
			p.resize(size.X, size.Y)
			scribble(image.Rectangle{Max: size})
			c.update()
			check("after a new size", size.X*size.Y)
			for range 3 {
				at := image.Pt(random.IntN(size.X), random.IntN(size.Y))
				scribble(image.Rectangle{at, at.Add(image.Pt(9, 9))})
				check("after a small change", 4*tileSize*tileSize)
			}
		}
	}
}

func TestInput(t *testing.T) {
	const shift, control, altGr, right = 0xffe1, 0xffe3, 0xfe03, 0xff53
	press := func(keysym int32) []any { return []any{"\x04\x01\x00\x00", keysym} }
	lift := func(keysym int32) []any { return []any{"\x04\x00\x00\x00", keysym} }
	for name, c := range map[string]struct {
		sent [][]any
		want string
	}{
		"characters whatever the layout": {
			[][]any{press(shift), press('1'), lift('1'), press(right), lift(right), lift(shift), press(altGr), press(0x10020ac), press(0xe9), press(0xffb7)},
			"Shift_L true; Shift_L false; type 1; Shift_L true; Right true; Right false; Shift_L false; type €; type é; type 7",
		},
		"a shortcut": {[][]any{press(control), press('S'), lift('S'), lift(control)}, "Control_L true; s true; s false; Control_L false"},
		"leaving with all down": {
			[][]any{press(control), {"\x05\x05\x00\x02\xff\xff"}},
			"Control_L true; move (2,9); left true; right true; Control_L false; left false; right false",
		},
		"what is no key":         {[][]any{press(0), press(0x1b), press(0x1110000), lift('a')}, ""},
		"a clipboard in Latin-1": {[][]any{{"\x06\x00\x00\x00\x00\x00\x00\x02a\xe9"}}, "clipboard aé"},
	} {
		p := new(paper)
		p.resize(10, 10)
		viewer := connect(t, p, false)
		for _, message := range c.sent {
			viewer.send(message...)
		}
		viewer.conn.Close()
		if err := <-viewer.ended; err != nil || strings.Join(p.done, "; ") != c.want {
			t.Errorf("%s: %v\n got %s\nwant %s", name, err, strings.Join(p.done, "; "), c.want)
		}
	}
}

func TestTheClipboard(t *testing.T) {
	p := &paper{clipboard: "the operator's password"}
	p.resize(10, 10)
	c := connect(t, p, false, encExtendedClipboard)
	hear := func(want uint32) []byte {
		t.Helper()
		body := c.read(-int(int32(be.Uint32(c.read(8)[4:]))))
		if be.Uint32(body)&want != want {
			t.Fatalf("the flags are %x, without %x", body[:4], want)
		}
		return body[4:]
	}
	tell := func(flags uint32, body []byte) { c.send("\x06\x00\x00\x00", int32(-4-len(body)), flags|isText, body) }
	fetch := func() paste {
		tell(request, nil)
		text, _ := unpack(hear(provide))
		return text
	}
	hear(caps)
	p.with(func() { p.clipboard = "the operator's next password" })
	c.send("\x04\x01\x00\x00", int32('x'))
	time.Sleep(2 * copyPoll) // An offer would have come by now.
	if text := fetch(); text != "" {
		t.Errorf("a viewer got %q, which they did not copy", text)
	}

	tell(notify, nil)
	hear(request)
	c.send("\x04\x01\x00\x00", int32('v'))
	tell(provide, pack("naïve 日本\nline"))
	c.send("\xf8\x00\x00\x00\x80\x00\x00\x01\x01!")
	c.read(10)
	p.with(func() {
		if got := strings.Join(p.done, "; "); got != "type x; clipboard naïve 日本\nline; type v" {
			t.Errorf("the key did not wait for the text: %q", got)
		}
	})
	c.send("\x04\x01\x00\x00", int32('©'))
	hear(notify)
	if fetch() != "Привет" {
		t.Error("what the viewer copied did not reach them")
	}
}

func TestMalformedMessagesEndTheView(t *testing.T) {
	for _, message := range []string{"\x63", "\x06\x00\x00\x00\x7f\xff\xff\xff", "\x06\x00\x00\x00\x80\x00\x00\x00", "\x06\x00\x00\x00\xff\xff\xff\xff",
		"\x06\x00\x00\x00\xff\xff\xff\xfa\x10\x00\x00\x01no", "\x00\x00\x00\x00\x08\x08" + strings.Repeat("\x00", 14)} {
		p := new(paper)
		p.resize(10, 10)
		c := connect(t, p, false)
		c.send(message)
		if <-c.ended == nil {
			t.Errorf("%q gave no error", message)
		}
	}
}

// ledger writes down what a relay sends to the server and asks of the desktop.
type ledger []string

func (l *ledger) Strike(string) error { return nil }
func (l *ledger) AwaitManager()       { *l = append(*l, "wait") }
func (l *ledger) Write(message []byte) (int, error) {
	if kind := map[byte]string{keyEvent: "key", pointerEvent: "buttons"}[message[0]]; kind != "" {
		*l = append(*l, fmt.Sprint(kind, message[1]))
	}
	return len(message), nil
}

func TestARelayLetsEachPressLandBeforeTheNextPressOrKey(t *testing.T) {
	input := []byte(version + "\x01\x01")
	for _, buttons := range []byte{0, 16, 0, 16, 0, 1, 1, 0} {
		input = append(input, rfb.Pointer{Buttons: buttons}.Bytes()...)
	}
	input = append(input, bytes.Repeat(rfb.Key{Keysym: 'a', Down: true}.Bytes(), 2)...)

	var got ledger
	_ = Relay(bytes.NewReader(input), &got, &got)
	const want = "buttons0 buttons16 buttons0 wait buttons16 buttons0 wait buttons1 buttons1 buttons0 wait key1 key1"
	if strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
