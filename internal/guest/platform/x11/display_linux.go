// Package x11 gives the desktop its screen, input, windows and clipboard, over
// one connection to an X server: MIT-SHM, DAMAGE, XTEST and the EWMH hints.
package x11

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/shm"
	"github.com/jezek/xgb/xinerama"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

func init() { xgb.Logger = log.New(io.Discard, "", 0) }

// Display is a connection to an X server.
type Display struct {
	conn *xgb.Conn
	name string
	root xproto.Window
	// own is a window that is never shown. It holds the clipboard and receives messages.
	own      xproto.Window
	activity *desktop.Activity
	atoms    sync.Map
	bounds   atomic.Pointer[image.Rectangle]
	lost     chan struct{}
	// hasMonitors says that the server has Xinerama.
	hasMonitors bool
	// overlays holds their windows, which are no part of the desktop's activity.
	overlays sync.Map

	// echoes holds a channel for each token that was sent out and is to come back as an event.
	echoes    sync.Map
	lastToken atomic.Uint32

	screen    segment
	keyboard  keyboard
	clipboard clipboard
	// released holds the masks of the buttons that went up since the last key.
	released   int
	releasedAt time.Time
	// releases counts them, and arrived is the latest that is known to have reached its window.
	releases, arrived atomic.Uint64
	// maskless says that the last click since then was of the wheel or a side button, which released cannot show.
	maskless bool
}

var errLost = action.Errorf(action.Unavailable, "the X server has ended").Then("call again in a moment")

// Open connects to a display, and reports its changes to activity from then on.
func Open(name string, activity *desktop.Activity) (_ *Display, err error) {
	conn, err := xgb.NewConnDisplay(name)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			conn.Close()
		}
	}()
	screen := xproto.Setup(conn).DefaultScreen(conn)
	d := &Display{conn: conn, name: name, root: screen.Root, activity: activity, lost: make(chan struct{})}
	d.clipboard.events = make(chan xgb.Event, 16)
	d.bounds.Store(new(image.Rect(0, 0, int(screen.WidthInPixels), int(screen.HeightInPixels))))
	d.screen.apart = shm.Init(conn) != nil
	if xtest.Init(conn) != nil {
		return nil, errors.New("it lacks the extension XTEST, which gives input")
	}
	if damage.Init(conn) != nil {
		return nil, errors.New("it lacks the extension DAMAGE, which tells what was drawn")
	}
	d.hasMonitors = xinerama.Init(conn) == nil
	if _, err := damage.QueryVersion(conn, 1, 1).Reply(); err != nil {
		return nil, err
	}
	watcher, err := damage.NewDamageId(conn)
	if err != nil {
		return nil, err
	}
	if d.own, err = xproto.NewWindowId(conn); err != nil {
		return nil, err
	}
	if err := errors.Join(
		xproto.CreateWindowChecked(conn, 0, d.own, d.root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0,
			xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange}).Check(),
		xproto.ChangeWindowAttributesChecked(conn, d.root, xproto.CwEventMask,
			[]uint32{xproto.EventMaskStructureNotify | xproto.EventMaskSubstructureNotify | xproto.EventMaskPropertyChange}).Check(),
		damage.CreateChecked(conn, watcher, xproto.Drawable(d.root), damage.ReportLevelRawRectangles).Check(),
	); err != nil {
		return nil, err
	}
	go d.follow()
	return d, nil
}

// Lost is closed when the server has gone.
func (d *Display) Lost() <-chan struct{} { return d.lost }

// follow passes events on. It makes no request itself: the reply could be stuck behind the events.
func (d *Display) follow() {
	defer close(d.lost)
	for {
		event, err := d.conn.WaitForEvent()
		if d.ofOverlay(event) {
			continue
		}
		switch e := event.(type) {
		case nil:
			// An error here is of a request for a window that has just closed.
			if err == nil {
				return
			}
		case damage.NotifyEvent:
			d.activity.Drawn(rect(e.Area.X, e.Area.Y, e.Area.Width, e.Area.Height))
		case xproto.ConfigureNotifyEvent:
			if e.Window == d.root {
				d.bounds.Store(new(rect(0, 0, e.Width, e.Height)))
			}
			d.activity.Stirred(fmt.Sprint(e.Window))
		case xproto.CreateNotifyEvent, xproto.MapNotifyEvent, xproto.UnmapNotifyEvent:
			d.activity.Stirred("windows")
		case xproto.MappingNotifyEvent:
			d.keyboard.stale.Store(true)
		case xproto.ClientMessageEvent:
			d.echo(e.Data.Data32[1])
		case xproto.PropertyNotifyEvent:
			if e.Window == d.root {
				d.activity.Stirred(fmt.Sprint("property ", e.Atom))
			} else if e.State == xproto.PropertyNewValue && !d.echo(uint32(e.Atom)) {
				d.clipboard.hear(e)
			}
		case xproto.SelectionNotifyEvent:
			d.clipboard.hear(e)
		case xproto.SelectionRequestEvent:
			go d.serveClipboard(e)
		}
	}
}

// expectEcho returns a token, and a channel that closes when a client message comes with the token as its second value.
func (d *Display) expectEcho() (token uint32, echo chan struct{}) {
	token, echo = 1<<31|d.lastToken.Add(1), make(chan struct{})
	d.echoes.Store(token, echo)
	return token, echo
}

// echo wakes whoever waits for a token or an atom, and reports whether anyone did.
func (d *Display) echo(token uint32) bool {
	echo, awaited := d.echoes.LoadAndDelete(token)
	if awaited {
		close(echo.(chan struct{}))
	}
	return awaited
}

// drain returns once every event that the server has sent so far has been passed on.
func (d *Display) drain() error {
	token, echo := d.expectEcho()
	d.message(d.own, d.own, 0, "CUBICLE_ECHO", 0, token)
	select {
	case <-echo:
		return nil
	case <-d.lost:
		return errLost
	}
}

func (d *Display) message(to, about xproto.Window, mask uint32, kind string, data ...uint32) {
	event := xproto.ClientMessageEvent{Format: 32, Window: about, Type: d.atom(kind),
		Data: xproto.ClientMessageDataUnionData32New(append(data, 0, 0, 0, 0, 0)[:5])}
	xproto.SendEvent(d.conn, false, to, mask, string(event.Bytes()))
}

// atom returns 0 once the connection is lost.
func (d *Display) atom(name string) xproto.Atom {
	if known, ok := d.atoms.Load(name); ok {
		return known.(xproto.Atom)
	}
	reply, err := xproto.InternAtom(d.conn, false, uint16(len(name)), name).Reply()
	if err != nil || reply == nil {
		return 0
	}
	d.atoms.Store(name, reply.Atom)
	return reply.Atom
}

func rect(x, y int16, width, height uint16) image.Rectangle {
	return image.Rect(int(x), int(y), int(x)+int(width), int(y)+int(height))
}
