package x11

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/record"
	"github.com/jezek/xgb/xproto"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/link/keysym"
)

// hook turns a recording into strokes. It records this display's own XTEST requests too:
// the events that they make look like any other program's.
type hook struct {
	conn *xgb.Conn
	hear func(desktop.Stroke)
	at   image.Point
	// asked holds the presses that were requested and have not yet been seen.
	asked []press
}

type press struct {
	kind, detail byte
	at           time.Time
}

// Hook implements [desktop.Oversight].
func (d *Display) Hook(ctx context.Context, hear func(desktop.Stroke)) (_ <-chan struct{}, err error) {
	conn, err := xgb.NewConnDisplay(d.name)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			conn.Close()
		}
	}()
	go func() { // Every connection is told of changes to the key map, and stalls if they pile up.
		for event, err := conn.WaitForEvent(); event != nil || err != nil; {
			event, err = conn.WaitForEvent()
		}
	}()
	opcode, err := extend(conn, "RECORD")
	if err != nil {
		return nil, err
	}
	xtest, err := extend(conn, "XTEST")
	if err != nil {
		return nil, err
	}
	id, err := record.NewContextId(conn)
	if err != nil {
		return nil, err
	}
	const fakeInput = 2
	if err := record.CreateContextChecked(conn, id, 0, 1, 1, []record.ClientSpec{record.ClientSpec(d.own)}, []record.Range{{
		DeviceEvents: record.Range8{First: xproto.KeyPress, Last: xproto.MotionNotify},
		ExtRequests:  record.ExtRange{Major: record.Range8{First: xtest, Last: xtest}, Minor: record.Range16{First: fakeInput, Last: fakeInput}},
	}}).Check(); err != nil {
		return nil, err
	}
	r, err := openRecording(ctx, conn.DisplayNumber, opcode, uint32(id))
	if err != nil {
		return nil, err
	}
	h, removed := &hook{conn: conn, hear: hear}, make(chan struct{})
	h.at, _ = d.Pointer() // The first move corrects it.
	stop := context.AfterFunc(ctx, func() { _ = r.Close() })
	go func() {
		defer close(removed)
		h.follow(r)
		stop()
		_ = r.Close()
		conn.Close()
	}()
	return removed, nil
}

func (h *hook) follow(r recording) {
	const requestBytes, eventBytes = 36, 32
	for {
		category, data, err := r.next()
		switch {
		case err != nil || category > recordingStarted:
			return
		case category == recordedRequests:
			for ; len(data) >= requestBytes; data = data[requestBytes:] {
				if kind := data[4]; kind == xproto.KeyPress || kind == xproto.ButtonPress {
					h.asked = append(h.asked, press{kind, data[5], time.Now()})
				}
			}
		case category == recordedEvents:
			for ; len(data) >= eventBytes; data = data[eventBytes:] {
				h.event(xproto.KeyPressEventNew(data).(xproto.KeyPressEvent), data[0]&0x7f) // All five kinds have this layout.
			}
		}
	}
}

func (h *hook) event(e xproto.KeyPressEvent, kind byte) {
	if kind == xproto.MotionNotify {
		h.at = image.Pt(int(e.RootX), int(e.RootY))
		return
	}
	s := desktop.Stroke{Code: int(e.Detail), Down: kind == xproto.KeyPress || kind == xproto.ButtonPress}
	// The server drops the press of what is down already.
	h.asked = slices.DeleteFunc(h.asked, func(p press) bool { return time.Since(p.at) > time.Second })
	if i := slices.IndexFunc(h.asked, func(p press) bool { return p.kind == kind && p.detail == byte(e.Detail) }); i >= 0 {
		s.Own, h.asked = true, slices.Delete(h.asked, i, i+1)
	}
	if kind == xproto.KeyPress || kind == xproto.KeyRelease {
		s.Key = h.keyOf(e.Detail, e.State)
	} else {
		s.Button, s.At = desktop.Button(fmt.Sprint("button ", e.Detail)), h.at
		for name, number := range buttonNumbers {
			if number == byte(e.Detail) {
				s.Button = name
			}
		}
	}
	h.hear(s)
}

// keyOf asks for the key's meaning each time, since typing binds keys for a moment.
func (h *hook) keyOf(code xproto.Keycode, state uint16) string {
	reply, _ := xproto.GetKeyboardMapping(h.conn, code, 1).Reply()
	if reply == nil {
		return fmt.Sprint("key ", code)
	}
	syms := append(reply.Keysyms, make([]xproto.Keysym, 6)...)
	if name := nameOf(syms[0]); slices.Contains(action.KeyNames, name) && !strings.HasPrefix(name, "KP_") {
		return name
	}
	const secondGroup, keypad = 1 << 13, 0xff80
	column, shifted := 0, state&xproto.ModMaskShift != 0
	switch {
	case state&secondGroup != 0 && syms[2] != 0:
		column = 2
	case state&xproto.ModMask5 != 0 && syms[4] != 0:
		column = 4
	}
	letter := nameOf(syms[column]) != nameOf(syms[column+1]) && strings.EqualFold(nameOf(syms[column]), nameOf(syms[column+1]))
	if letter && state&xproto.ModMaskLock != 0 || syms[0]&^0x3f == keypad && state&xproto.ModMask2 != 0 {
		shifted = !shifted
	}
	if shifted && syms[column+1] != 0 {
		column++
	}
	return nameOf(syms[column])
}

func nameOf(sym xproto.Keysym) string {
	if sym >= ' ' && sym <= 0xff || sym&0xff000000 == keysym.Unicode {
		return string(rune(sym &^ keysym.Unicode))
	}
	if name := keysym.Name(uint32(sym)); name != "" {
		return name
	}
	return fmt.Sprintf("keysym %#x", uint32(sym))
}
