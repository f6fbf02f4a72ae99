package uia

import (
	"strings"
	"unsafe"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

const (
	emGetSel    = 0x00b0
	esMultiline = 0x4
)

// lineEnd returns how many units of the control's offsets a line end takes.
func (c control) lineEnd() int {
	if strings.Contains(strings.ToLower(c.window.Class()), "richedit") {
		return 1
	}
	return 2
}

func (c control) Contents() (desktop.Contents, error) {
	var text string
	switch c.role() {
	case "textbox":
		text = plainLines(c.text(maxText))
	case "password":
		text = strings.Repeat("•", max(c.ask(wmGetTextLength, 0, 0), 0))
	default:
		return desktop.Contents{}, desktop.ErrCannot
	}
	var start, end uint32
	if _, answered := c.window.Send(callLimit, emGetSel, uintptr(unsafe.Pointer(&start)), uintptr(unsafe.Pointer(&end))); !answered {
		return desktop.Contents{}, desktop.ErrFrozen
	}
	return desktop.Contents{
		Text:      text,
		Start:     charactersBefore(text, int(start), c.lineEnd()),
		End:       charactersBefore(text, int(end), c.lineEnd()),
		Multiline: c.window.Style()&esMultiline != 0,
	}, nil
}

func (c control) SelectText(start, end int) error {
	now, err := c.Contents()
	if err == nil {
		c.ask(emSetSel, uintptr(unitsBefore(now.Text, start, c.lineEnd())), uintptr(unitsBefore(now.Text, end, c.lineEnd())))
	}
	return err
}

func (e *element) Contents() (desktop.Contents, error) { return control{window: e.window()}.Contents() }

func (e *element) SelectText(start, end int) error {
	return control{window: e.window()}.SelectText(start, end)
}
