package testbed

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"
)

// The colours by which a test finds what the guard draws.
const (
	WorkingColour, StoppedColour, PanelColour, BannerColour = 0xf5b83d, 0x1f8a5b, 0x171b24, 0xc81e2b
)

// Person sits at an X display that the test has started. Nothing that they do or see passes through Cubicle.
type Person struct {
	t      TB
	conn   *xgb.Conn
	screen *xproto.ScreenInfo
}

// SitAt connects to a display until the test ends.
func SitAt(t TB, display string) *Person {
	t.Helper()
	xgb.Logger.SetOutput(io.Discard)
	conn, err := xgb.NewConnDisplay(display)
	if err == nil {
		t.Cleanup(conn.Close)
		err = xtest.Init(conn)
	}
	if err != nil {
		t.Fatalf("sitting at %s: %v", display, err)
	}
	return &Person{t, conn, xproto.Setup(conn).DefaultScreen(conn)}
}

func (p *Person) send(kind, detail byte, at image.Point) {
	p.t.Helper()
	if err := xtest.FakeInputChecked(p.conn, kind, detail, 0, p.screen.Root, int16(at.X), int16(at.Y), 0).Check(); err != nil {
		p.t.Fatalf("a person's input: %v", err)
	}
}

// Move moves the pointer.
func (p *Person) Move(x, y int) { p.send(xproto.MotionNotify, 0, image.Pt(x, y)) }

// Click clicks the left button at a place.
func (p *Person) Click(x, y int) {
	p.Move(x, y)
	p.send(xproto.ButtonPress, 1, image.Point{})
	p.send(xproto.ButtonRelease, 1, image.Point{})
}

// Press presses the key of a keysym, which for a small Latin letter is the letter.
func (p *Person) Press(sym xproto.Keysym) {
	p.t.Helper()
	setup := xproto.Setup(p.conn)
	keys, err := xproto.GetKeyboardMapping(p.conn, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if err != nil || !slices.Contains(keys.Keysyms, sym) {
		p.t.Fatalf("there is no key %#x: %v", sym, err)
	}
	code := byte(setup.MinKeycode) + byte(slices.Index(keys.Keysyms, sym)/int(keys.KeysymsPerKeycode))
	p.send(xproto.KeyPress, code, image.Point{})
	p.send(xproto.KeyRelease, code, image.Point{})
}

// Screen returns what is on the screen.
func (p *Person) Screen() *image.RGBA {
	p.t.Helper()
	width, height := p.screen.WidthInPixels, p.screen.HeightInPixels
	reply, err := xproto.GetImage(p.conn, xproto.ImageFormatZPixmap, xproto.Drawable(p.screen.Root), 0, 0, width, height, ^uint32(0)).Reply()
	if err != nil {
		p.t.Fatalf("looking at the screen: %v", err)
	}
	for pix := reply.Data; len(pix) >= 4; pix = pix[4:] {
		pix[0], pix[2], pix[3] = pix[2], pix[0], 0xff
	}
	return &image.RGBA{Pix: reply.Data, Stride: 4 * int(width), Rect: image.Rect(0, 0, int(width), int(height))}
}

// Sees bounds the patches of a colour on the screen.
func (p *Person) Sees(rgb uint32) image.Rectangle { return Patches(p.Screen(), rgb) }

// Photograph saves a part of the screen as a PNG.
func (p *Person) Photograph(area image.Rectangle, path string) {
	p.t.Helper()
	file, err := os.Create(path)
	if err == nil {
		defer file.Close()
		err = png.Encode(file, p.Screen().SubImage(area))
	}
	if err != nil {
		p.t.Fatalf("saving a picture: %v", err)
	}
}

// Patches bounds the runs of a colour in a picture that are wider than an icon.
func Patches(img image.Image, rgb uint32) (area image.Rectangle) {
	const least = 40
	want := color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
	for y := range img.Bounds().Dy() {
		for x, run := 0, 0; x < img.Bounds().Dx(); x++ {
			if color.RGBAModel.Convert(img.At(x, y)) != want {
				run = 0
				continue
			}
			run++
			if run >= least {
				area = area.Union(image.Rect(x+1-least, y, x+1, y+1))
			}
		}
	}
	return area
}

// Focused reports whether the title of the window manager's active window holds part.
func (p *Person) Focused(part string) bool {
	read := func(w xproto.Window, name string) []byte {
		atom, _ := xproto.InternAtom(p.conn, false, uint16(len(name)), name).Reply()
		if atom != nil {
			if value, _ := xproto.GetProperty(p.conn, false, w, atom.Atom, xproto.AtomAny, 0, 1024).Reply(); value != nil {
				return value.Value
			}
		}
		return nil
	}
	active := read(p.screen.Root, "_NET_ACTIVE_WINDOW")
	return len(active) >= 4 && strings.Contains(string(read(xproto.Window(xgb.Get32(active)), "_NET_WM_NAME")), part)
}
