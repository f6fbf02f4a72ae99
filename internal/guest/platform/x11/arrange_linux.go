package x11

import (
	"context"
	"image"
	"time"

	"github.com/jezek/xgb/xproto"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

const (
	// pingLimit bounds the wait for an application that may be frozen.
	pingLimit = 3 * time.Second
	// noPingPause stands in for the answer of an application that takes no pings.
	noPingPause = 30 * time.Millisecond
)

// Arrange implements [desktop.Windows].
func (d *Display) Arrange(w desktop.Window, what string, frame image.Rectangle) error {
	id := xproto.Window(w.ID)
	tell := func(kind string, data ...uint32) {
		d.message(d.root, id, xproto.EventMaskSubstructureRedirect|xproto.EventMaskSubstructureNotify, kind, data...)
	}
	const onUsersBehalf, remove, add, iconic = 2, 0, 1, 3
	maximized := func(change uint32) {
		tell("_NET_WM_STATE", change, uint32(d.atom("_NET_WM_STATE_MAXIMIZED_VERT")), uint32(d.atom("_NET_WM_STATE_MAXIMIZED_HORZ")), onUsersBehalf)
	}
	if what == "focus" || w.Minimized && what != "minimize" && what != "close" {
		tell("_NET_ACTIVE_WINDOW", onUsersBehalf)
	}
	switch what {
	case "minimize":
		tell("WM_CHANGE_STATE", iconic)
	case "maximize":
		maximized(add)
	case "restore":
		if !w.Minimized {
			maximized(remove)
		}
	case "close":
		tell("_NET_CLOSE_WINDOW", 0, onUsersBehalf)
	case "move", "resize":
		// With this gravity the place is the frame's, but the size is still the client's.
		const northWest, allFour = 1, 0xf << 8
		outer := d.ask(id, "_GTK_FRAME_EXTENTS").grow(frame, 1)
		size := outer.Size().Sub(w.Frame.Size().Sub(w.Client.Size()))
		tell("_NET_MOVERESIZE_WINDOW", northWest|allFour|onUsersBehalf<<12, uint32(outer.Min.X), uint32(outer.Min.Y), uint32(size.X), uint32(size.Y))
	}
	return d.drain()
}

// CatchUp implements [desktop.Windows]. An application answers a ping in turn, after the events before it.
func (d *Display) CatchUp(ctx context.Context) {
	active := xproto.Window(d.ask(d.root, "_NET_ACTIVE_WINDOW").number())
	if active == 0 {
		return
	}
	token, echo := d.expectEcho()
	defer d.echoes.Delete(token)
	limit := noPingPause
	if d.has(d.ask(active, "WM_PROTOCOLS").numbers(), "_NET_WM_PING") {
		limit = pingLimit
		d.message(active, active, 0, "WM_PROTOCOLS", uint32(d.atom("_NET_WM_PING")), token, uint32(active))
	}
	for expired := time.After(limit); ; {
		select {
		case <-time.After(10 * time.Millisecond):
			// A window that the input closed never answers.
			if a, _ := xproto.GetWindowAttributes(d.conn, active).Reply(); a != nil && a.MapState == xproto.MapStateViewable {
				continue
			}
		case <-echo:
		case <-expired:
		case <-ctx.Done():
		}
		return
	}
}
