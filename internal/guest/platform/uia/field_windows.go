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

// field returns the edit control within a combo box that takes text, and otherwise the control itself.
// The box's style does not tell: one with icons is a plain list, with an edit control laid over it.
func (c control) field() control {
	if c.role() != "combobox" {
		return c
	}
	for _, w := range c.window.Children() {
		if child := (control{window: w}); child.role() == "textbox" {
			return child
		}
	}
	return c
}

func (c control) Contents() (desktop.Contents, error) {
	c = c.field()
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
	c = c.field()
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
