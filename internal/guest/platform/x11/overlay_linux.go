package x11

import (
	"fmt"
	"image"
	"math"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/xproto"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

// extend makes an extension's requests usable, and returns their opcode. The library's own Init
// also writes to tables that every open connection reads without a lock.
func extend(conn *xgb.Conn, name string) (byte, error) {
	conn.ExtLock.RLock()
	opcode := conn.Extensions[name]
	conn.ExtLock.RUnlock()
	if opcode != 0 {
		return opcode, nil
	}
	reply, _ := xproto.QueryExtension(conn, uint16(len(name)), name).Reply()
	if reply == nil || !reply.Present {
		return 0, fmt.Errorf("the X server lacks the extension %s", name)
	}
	conn.ExtLock.Lock()
	defer conn.ExtLock.Unlock()
	conn.Extensions[name] = reply.MajorOpcode
	return reply.MajorOpcode, nil
}

// overlay is a window that bypasses the window manager. Its picture is its background, which the server
// repaints by itself. It has a connection of its own, since killing a window ends its connection.
type overlay struct {
	display *Display
	conn    *xgb.Conn
	window  xproto.Window
	depth   byte
	// The library does not reuse ids, so these serve for every picture.
	pixmap xproto.Pixmap
	gc     xproto.Gcontext
	area   image.Rectangle
}

// NewOverlay implements [desktop.Oversight].
func (d *Display) NewOverlay(title string, clicked func()) (_ desktop.Overlay, err error) {
	conn, err := xgb.NewConnDisplay(d.name)
	if err != nil {
		return nil, err
	}
	o := &overlay{display: d, conn: conn, depth: xproto.Setup(conn).DefaultScreen(conn).RootDepth}
	defer func() {
		if err != nil {
			o.Close()
		}
	}()
	var ids [3]uint32
	for i := range ids {
		if ids[i], err = conn.NewId(); err != nil {
			return nil, err
		}
	}
	if _, err := extend(conn, "SHAPE"); err != nil {
		return nil, err
	}
	o.window, o.pixmap, o.gc = xproto.Window(ids[0]), xproto.Pixmap(ids[1]), xproto.Gcontext(ids[2])
	d.overlays.Store(o.window, true)
	if err := xproto.CreateWindowChecked(conn, 0, o.window, d.root, 0, 0, 1, 1, 0, xproto.WindowClassInputOutput, 0,
		xproto.CwOverrideRedirect|xproto.CwEventMask, []uint32{1, xproto.EventMaskButtonPress}).Check(); err != nil {
		return nil, err
	}
	xproto.CreateGC(conn, o.gc, xproto.Drawable(o.window), 0, nil)
	kind := make([]byte, 4)
	xgb.Put32(kind, uint32(d.atom("_NET_WM_WINDOW_TYPE_NOTIFICATION")))
	xproto.ChangeProperty(conn, xproto.PropModeReplace, o.window, d.atom("_NET_WM_WINDOW_TYPE"), xproto.AtomAtom, 32, 1, kind)
	xproto.ChangeProperty(conn, xproto.PropModeReplace, o.window, xproto.AtomWmName, xproto.AtomString, 8, uint32(len(title)), []byte(title))
	if clicked == nil {
		shape.Rectangles(conn, shape.SoSet, shape.SkInput, xproto.ClipOrderingUnsorted, o.window, 0, 0, nil)
	}
	go func() {
		for {
			event, err := conn.WaitForEvent()
			if event == nil && err == nil {
				return
			}
			if _, pressed := event.(xproto.ButtonPressEvent); pressed && clicked != nil {
				clicked()
			}
		}
	}()
	return o, nil
}

func (o *overlay) Show(f picture.Frame, radius int) error {
	width, height := uint16(f.Rect.Dx()), uint16(f.Rect.Dy())
	xproto.CreatePixmap(o.conn, o.depth, o.pixmap, xproto.Drawable(o.display.root), width, height)
	const requestBytes = 1 << 17
	for y, rows := 0, max(requestBytes/(4*int(width)), 1); y < int(height); y += rows {
		var band picture.Frame
		band.CopyFrom(f.Crop(image.Rect(0, y, int(width), y+rows).Add(f.Rect.Min)))
		xproto.PutImage(o.conn, xproto.ImageFormatZPixmap, xproto.Drawable(o.pixmap), o.gc, width, uint16(band.Rect.Dy()), 0, int16(y), 0, o.depth, band.Pix)
	}
	xproto.ChangeWindowAttributes(o.conn, o.window, xproto.CwBackPixmap, []uint32{uint32(o.pixmap)})
	xproto.FreePixmap(o.conn, o.pixmap)
	if o.area != f.Rect {
		o.area = f.Rect
		xproto.ConfigureWindow(o.conn, o.window, xproto.ConfigWindowX|xproto.ConfigWindowY|xproto.ConfigWindowWidth|xproto.ConfigWindowHeight,
			[]uint32{uint32(f.Rect.Min.X), uint32(f.Rect.Min.Y), uint32(width), uint32(height)})
		shape.Rectangles(o.conn, shape.SoSet, shape.SkBounding, xproto.ClipOrderingUnsorted, o.window, 0, 0, rounded(int(width), int(height), radius))
	}
	xproto.ConfigureWindow(o.conn, o.window, xproto.ConfigWindowStackMode, []uint32{xproto.StackModeAbove})
	xproto.ClearArea(o.conn, false, o.window, 0, 0, 0, 0)
	return xproto.MapWindowChecked(o.conn, o.window).Check()
}

func rounded(width, height, radius int) []xproto.Rectangle {
	rows := []xproto.Rectangle{{Y: int16(radius), Width: uint16(width), Height: uint16(height - 2*radius)}}
	for y := range radius {
		r, dy := float64(radius), float64(radius-y)-0.5
		inset := int(math.Round(r - math.Sqrt(r*r-dy*dy)))
		for _, at := range []int{y, height - 1 - y} {
			rows = append(rows, xproto.Rectangle{X: int16(inset), Y: int16(at), Width: uint16(width - 2*inset), Height: 1})
		}
	}
	return rows
}

// A window that has been destroyed needs neither raising nor hiding, so these drop their errors.

func (o *overlay) Raise() {
	_ = xproto.ConfigureWindowChecked(o.conn, o.window, xproto.ConfigWindowStackMode, []uint32{xproto.StackModeAbove}).Check()
}

func (o *overlay) Hide() { _ = xproto.UnmapWindowChecked(o.conn, o.window).Check() }

func (o *overlay) Close() {
	o.Hide()
	o.conn.Close()
	_ = o.display.drain() // A display that is lost has no more events.
	o.display.overlays.Delete(o.window)
}

// ofOverlay reports whether an event only tells of an overlay's coming or going.
func (d *Display) ofOverlay(event xgb.Event) bool {
	var window xproto.Window
	switch e := event.(type) {
	case xproto.CreateNotifyEvent:
		window = e.Window
	case xproto.ConfigureNotifyEvent:
		window = e.Window
	case xproto.MapNotifyEvent:
		window = e.Window
	case xproto.UnmapNotifyEvent:
		window = e.Window
	default:
		return false
	}
	_, ours := d.overlays.Load(window)
	return ours
}
