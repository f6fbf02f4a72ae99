package uia

import (
	"context"
	"errors"
	"strings"
	"unicode/utf16"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// editBox is an [Element] that may be one of Windows' own edit controls, whose selection messages can read and set.
// Its methods fail with [desktop.ErrCannot] if it is not.
type editBox interface {
	Contents() (desktop.Contents, error)
	SelectText(start, end int) error
}

// Contents implements [desktop.Field].
func (h handle) Contents(ctx context.Context) (desktop.Contents, error) {
	answer, err := h.ask(ctx, request{Verb: readContents})
	if errors.Is(err, desktop.ErrFrozen) { // It may be the reader that hung, and that has been replaced now.
		answer, err = h.ask(ctx, request{Verb: readContents})
	}
	return answer.Contents, err
}

// SelectText implements [desktop.Field].
func (h handle) SelectText(ctx context.Context, start, end int) error {
	defer h.tree.deeds.Add(1)
	_, err := h.ask(ctx, request{Verb: selectText, Start: start, End: end})
	return err
}

// contentsOf reads an edit control exactly, and any other field without its selection.
func contentsOf(e Element, n desktop.Node) (c desktop.Contents, err error) {
	err = desktop.ErrCannot
	if box, ok := e.(editBox); ok {
		c, err = box.Contents()
	}
	if err != nil && n.Role != "password" {
		c = desktop.Contents{Start: -1, End: -1}
		c.Text, err = e.Text()
		c.Text = plainLines(c.Text)
		c.Multiline = strings.Contains(c.Text, "\n")
	}
	c.Focused = n.Is(desktop.Focused)
	return c, err
}

// unitsBefore converts an offset in characters to one in UTF-16 units, of which a line end has lineEnd.
func unitsBefore(text string, characters, lineEnd int) (units int) {
	runes := []rune(text)
	for _, c := range runes[:min(characters, len(runes))] {
		units += unitsOf(c, lineEnd)
	}
	return units
}

// charactersBefore is the reverse of unitsBefore.
func charactersBefore(text string, units, lineEnd int) (characters int) {
	for _, c := range text {
		units -= unitsOf(c, lineEnd)
		if units < 0 {
			break
		}
		characters++
	}
	return characters
}

func unitsOf(c rune, lineEnd int) int {
	if c == '\n' {
		return lineEnd
	}
	return utf16.RuneLen(c)
}
