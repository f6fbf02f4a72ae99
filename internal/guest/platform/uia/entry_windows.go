package uia

import (
	"fmt"
	"unsafe"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// listMessages are the numbers by which a list box, or a combo box, knows the same messages and styles.
type listMessages struct {
	count, textLength, text uintptr
	ownerDrawn, hasStrings  uint32
}

var (
	listBox  = listMessages{0x18b, 0x18a, 0x189, 0x30, 0x40}
	comboBox = listMessages{0x146, 0x149, 0x148, 0x30, 0x200}
)

const lbGetSel, lbGetTopIndex, lbSetTopIndex, lbGetItemRect, cbGetCurSel, cbSetCurSel = 0x187, 0x18e, 0x197, 0x198, 0x147, 0x14e

// entry is a line of a list box, or an option of a combo box. An option is always hidden: the open list is a list box.
type entry struct {
	list  control
	kind  listMessages
	index uintptr
}

func (c control) entries(deep bool) (entries []Element) {
	kind, first, most := listBox, 0, 5000
	if c.role() == "combobox" {
		kind = comboBox
	}
	// Where the owner draws the lines, what they hold may be anything but text.
	if style := c.window.Style(); style&kind.ownerDrawn != 0 && style&kind.hasStrings == 0 || kind == comboBox && !deep {
		return nil
	}
	if !deep {
		first, most = max(c.ask(lbGetTopIndex, 0, 0), 0), 200
	}
	for i, end := first, min(c.ask(kind.count, 0, 0), first+most); i < end; i++ {
		entries = append(entries, entry{c, kind, uintptr(i)})
	}
	return entries
}

func (e entry) Describe(bool) (desktop.Node, error) {
	name, err := e.Text()
	n := desktop.Node{Key: fmt.Sprint("entry ", e.list.window, e.index), Role: "option", Name: name}
	if e.kind == comboBox {
		n.State = stateOf(map[desktop.State]bool{desktop.Hidden: true, desktop.Selected: e.list.ask(cbGetCurSel, 0, 0) == int(e.index)})
		return n, err
	}
	var r winapi.Rect
	e.list.ask(lbGetItemRect, e.index, uintptr(unsafe.Pointer(&r)))
	client := e.list.window.Client()
	n.Role, n.Bounds = "listitem", r.Image().Add(client.Min).Intersect(client).Sub(winapi.VirtualScreen().Min)
	n.State = stateOf(map[desktop.State]bool{desktop.Hidden: n.Bounds.Empty() || !e.list.window.Visible(), desktop.Selected: e.list.ask(lbGetSel, e.index, 0) > 0})
	return n, err
}

func (e entry) Text() (string, error) {
	length := e.list.ask(e.kind.textLength, e.index, 0)
	if length < 0 {
		return "", desktop.ErrGone
	}
	// The message takes no size, and the line may have changed since it was measured.
	units := make([]uint16, length+4096)
	e.list.ask(e.kind.text, e.index, uintptr(unsafe.Pointer(&units[0])))
	return winapi.Text(units), nil
}

func (e entry) Do(op desktop.Op, _ string) error {
	switch w := e.list.window; {
	case op == desktop.Reveal && e.kind == listBox:
		e.list.ask(lbSetTopIndex, e.index, 0)
	case op == desktop.Select && e.kind == comboBox:
		e.list.ask(cbSetCurSel, e.index, 0)
		const selectionAccepted, selectionChanged = 9, 1 // The box tells its parent of neither, unless a person chose.
		for _, news := range []uintptr{selectionAccepted, selectionChanged} {
			w.Parent().Post(wmCommand, uintptr(w.ControlID())|news<<16, uintptr(w))
		}
	default:
		return desktop.ErrCannot
	}
	return nil
}

func (entry) Children(bool) ([]Element, error) { return nil, nil }

func (entry) Release() {}
