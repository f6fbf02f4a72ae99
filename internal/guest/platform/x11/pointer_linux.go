package x11

import (
	"image"
	"time"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

var buttonNumbers = map[desktop.Button]byte{
	"left": 1, "middle": 2, "right": 3, "wheel up": 4, "wheel down": 5, "wheel left": 6, "wheel right": 7, "back": 8, "forward": 9,
}

// Move implements [desktop.Input].
func (d *Display) Move(to image.Point) {
	xtest.FakeInput(d.conn, xproto.MotionNotify, 0, 0, d.root, int16(to.X), int16(to.Y), 0)
}

// Button implements [desktop.Input].
func (d *Display) Button(b desktop.Button, down bool) {
	kind := byte(xproto.ButtonRelease)
	if down {
		kind = xproto.ButtonPress
		if held := d.awaitClicks(); held || d.maskless || time.Since(d.releasedAt) < 30*time.Millisecond {
			d.awaitManager(200 * time.Millisecond)
		}
	}
	xtest.FakeInput(d.conn, kind, buttonNumbers[b], 0, d.root, 0, 0, 0)
	mask := xproto.ButtonMask1 << (buttonNumbers[b] - 1) & mainButtons
	d.released &^= mask
	if !down {
		d.released |= mask
		d.releasedAt = time.Now()
		release := d.releases.Add(1)
		time.AfterFunc(20*time.Millisecond, func() { d.noteArrival(release) })
	} else {
		d.maskless = mask == 0
	}
}

const mainButtons = xproto.ButtonMask1 | xproto.ButtonMask2 | xproto.ButtonMask3

// noteArrival asks in spare time what awaitClicks would have to ask before the next input.
func (d *Display) noteArrival(release uint64) {
	if release != d.releases.Load() {
		return
	}
	if state, _ := xproto.QueryPointer(d.conn, d.root).Reply(); state != nil && state.Mask&mainButtons == 0 {
		d.arrived.Store(release)
	}
}

// awaitClicks waits until the clicks sent so far have reached their window. The
// window manager holds each one back while it raises the window, and a key would
// overtake it. Until then the server shows the button as still down.
func (d *Display) awaitClicks() (held bool) {
	if d.arrived.Load() == d.releases.Load() {
		d.released = 0
	}
	for deadline := time.Now().Add(time.Second); d.released != 0 && time.Now().Before(deadline); time.Sleep(200 * time.Microsecond) {
		if state, _ := xproto.QueryPointer(d.conn, d.root).Reply(); state == nil || int(state.Mask)&d.released == 0 {
			break
		}
		held = true
	}
	d.released = 0
	return held
}

// Pointer implements [desktop.Input].
func (d *Display) Pointer() (image.Point, error) {
	reply, err := xproto.QueryPointer(d.conn, d.root).Reply()
	if err != nil || reply == nil {
		return image.Point{}, errLost
	}
	return image.Pt(int(reply.RootX), int(reply.RootY)), nil
}

// Flush implements [desktop.Input].
func (d *Display) Flush() error { return d.drain() }

// Release implements [desktop.Input]. It asks the server what is down, so it
// also lets go of what an earlier worker was holding when it died.
func (d *Display) Release() error {
	keys, err := xproto.QueryKeymap(d.conn).Reply()
	if err != nil || keys == nil {
		return errLost
	}
	for code := range 256 {
		if keys.Keys[code/8]&(1<<(code%8)) != 0 {
			d.keyEvent(xproto.Keycode(code), false)
		}
	}
	// The server drops the release of a button that is up.
	for b := range buttonNumbers {
		d.Button(b, false)
	}
	return d.Flush()
}

// AwaitManager implements [desktop.Windows].
func (d *Display) AwaitManager() error {
	// The round trip lets the server take the clicks that came by another connection.
	if err := d.drain(); err != nil {
		return err
	}
	d.awaitManager(time.Second)
	return nil
}

// awaitManager waits until the window manager has finished with the last click, or it would swallow the next.
// It answers a question about a window's border in turn, by setting a property.
func (d *Display) awaitManager(limit time.Duration) {
	answer, echo := uint32(d.atom("_NET_FRAME_EXTENTS")), make(chan struct{})
	d.echoes.Store(answer, echo)
	defer d.echoes.Delete(answer)
	d.message(d.root, d.own, xproto.EventMaskSubstructureRedirect|xproto.EventMaskSubstructureNotify, "_NET_REQUEST_FRAME_EXTENTS")
	select {
	case <-echo:
	case <-time.After(limit):
	}
}
