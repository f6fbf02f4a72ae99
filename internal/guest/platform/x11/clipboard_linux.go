package x11

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/cubicle-computer/cubicle/action"
)

// ownerLimit is how long the clipboard's owner gets to send each part.
const ownerLimit = 3 * time.Second

var textTargets = []string{"UTF8_STRING", "text/plain;charset=utf-8", "text/plain", "TEXT", "STRING"}

// clipboard is our end of the CLIPBOARD selection. X keeps no content: its owner serves each paste.
type clipboard struct {
	text    atomic.Pointer[string]
	reading sync.Mutex
	events  chan xgb.Event
}

func (c *clipboard) hear(e xgb.Event) {
	select {
	case c.events <- e:
	default:
	}
}

// WriteClipboard implements [desktop.Clipboard].
func (d *Display) WriteClipboard(text string) error {
	d.clipboard.text.Store(&text)
	return xproto.SetSelectionOwnerChecked(d.conn, d.own, d.atom("CLIPBOARD"), xproto.TimeCurrentTime).Check()
}

func (d *Display) serveClipboard(e xproto.SelectionRequestEvent) {
	answer := xproto.SelectionNotifyEvent{Time: e.Time, Requestor: e.Requestor, Selection: e.Selection, Target: e.Target, Property: e.Property}
	switch text := d.clipboard.text.Load(); {
	case e.Target == d.atom("TARGETS"):
		names := append([]string{"TARGETS"}, textTargets...)
		list := make([]byte, 4*len(names))
		for i, name := range names {
			xgb.Put32(list[4*i:], uint32(d.atom(name)))
		}
		xproto.ChangeProperty(d.conn, xproto.PropModeReplace, e.Requestor, e.Property, xproto.AtomAtom, 32, uint32(len(names)), list)
	case text != nil && d.has([]uint32{uint32(e.Target)}, textTargets...):
		kind := e.Target
		if kind == d.atom("TEXT") || kind == xproto.AtomString {
			kind = d.atom("UTF8_STRING")
		}
		xproto.ChangeProperty(d.conn, xproto.PropModeReplace, e.Requestor, e.Property, kind, 8, 0, nil)
		const underRequestLimit = 200_000
		for part := range slices.Chunk([]byte(*text), underRequestLimit) {
			xproto.ChangeProperty(d.conn, xproto.PropModeAppend, e.Requestor, e.Property, kind, 8, uint32(len(part)), part)
		}
	default:
		answer.Property = 0
	}
	xproto.SendEvent(d.conn, false, e.Requestor, 0, string(answer.Bytes()))
}

// ReadClipboard implements [desktop.Clipboard]. It returns at least limit bytes if there are as many.
func (d *Display) ReadClipboard(ctx context.Context, limit int) (string, error) {
	c := &d.clipboard
	c.reading.Lock()
	defer c.reading.Unlock()
	for len(c.events) > 0 {
		<-c.events
	}
	place := d.atom("CUBICLE_PASTE")
	xproto.DeleteProperty(d.conn, d.own, place)
	xproto.ConvertSelection(d.conn, d.own, d.atom("CLIPBOARD"), d.atom("UTF8_STRING"), place, xproto.TimeCurrentTime)
	var text []byte
	// A long text comes in parts: each time we delete the property, the owner writes the next.
	for inParts := false; ; {
		select {
		case event := <-c.events:
			if _, answered := event.(xproto.SelectionNotifyEvent); answered == inParts {
				continue
			}
		case <-time.After(ownerLimit):
			return "", action.Errorf(action.Unavailable, "the application that holds the clipboard does not answer").Then("wait for it, or copy again")
		case <-ctx.Done():
			return "", ctx.Err()
		}
		part, err := xproto.GetProperty(d.conn, true, d.own, place, xproto.GetPropertyTypeAny, 0, 1<<22).Reply()
		switch {
		case err != nil || part == nil:
			return "", errLost
		case part.Type == d.atom("INCR"):
			inParts = true
			continue
		case len(text) < limit:
			text = append(text, part.Value...)
		}
		if !inParts || len(part.Value) == 0 && part.Type != 0 {
			return strings.ToValidUTF8(string(text), "\uFFFD"), nil
		}
	}
}
