package atspi

import (
	"context"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

const stateMultiLine = 17

// Contents implements [desktop.Field].
func (h handle) Contents(ctx context.Context) (desktop.Contents, error) {
	ctx, cancel, err := h.begin(ctx)
	defer cancel()
	if err != nil {
		return desktop.Contents{}, err
	}
	k, err := h.kind(ctx)
	if err != nil {
		return desktop.Contents{}, explain(err)
	}
	if !k.has("Text") {
		return desktop.Contents{}, desktop.ErrCannot
	}
	state := h.call(ctx, "Accessible.GetState")
	length, err := result[int32](h.get(ctx, "Text", "CharacterCount"))
	if err != nil {
		return desktop.Contents{}, explain(err)
	}

	s := statesOf(state)
	c := desktop.Contents{Multiline: s.has(stateMultiLine), Focused: s.has(stateFocused)}
	if roleNames[k.role] == "password" {
		c.Text = strings.Repeat("•", int(length))
	} else if length > 0 {
		if c.Text, err = result[string](h.call(ctx, "Text.GetText", int32(0), length)); err != nil {
			return c, explain(err)
		}
	}
	if h.app.gtk && !h.app.office && utf8.RuneCountInString(c.Text) < int(length) {
		c.Text = h.withGaps(ctx, 0, length)
	}
	if h.app.gecko && strings.Contains(c.Text, embedded) {
		c.Text, c.Start, c.End = h.wholeText(ctx, 0), -1, -1
		return c, explain(ctx.Err())
	}
	start, end := h.selection(ctx)
	c.Start, c.End = charactersBefore(c.Text, int(length), int(start)), charactersBefore(c.Text, int(length), int(end))
	return c, explain(ctx.Err())
}

// embedded stands in a text of Thunderbird or Firefox for a child, such as a paragraph or a link.
const embedded = "\uFFFC"

// withGaps returns a part of a GTK text with a stand-in for each picture, widget or hidden character. GTK leaves those out, but counts them in offsets.
func (o object) withGaps(ctx context.Context, start, end int32) string {
	text := await[string](o.call(ctx, "Text.GetText", start, end))
	switch {
	case text == "":
		return strings.Repeat(embedded, int(end-start))
	case utf8.RuneCountInString(text) >= int(end-start):
		return text
	}
	middle := (start + end) / 2
	return o.withGaps(ctx, start, middle) + o.withGaps(ctx, middle, end)
}

// wholeText returns an object's text with those of its children in their places.
func (o object) wholeText(ctx context.Context, depth int) string {
	text := await[string](o.call(ctx, "Text.GetText", int32(0), int32(-1)))
	if depth == maxDepth || !strings.Contains(text, embedded) {
		return text
	}
	for _, child := range await[[]reference](o.call(ctx, "Accessible.GetChildren")) {
		inner := object{o.app, child.Path}
		part := inner.wholeText(ctx, depth+1)
		if await[map[string]string](inner.call(ctx, "Accessible.GetAttributes"))["display"] != "inline" {
			part = strings.TrimSuffix(part, "\n") + "\n"
		}
		text = strings.Replace(text, embedded, part, 1)
	}
	return text
}

// selection returns the offsets of what is selected, or twice the caret's, which is -1 if the text has none.
func (h handle) selection(ctx context.Context) (start, end int32) {
	caret := h.get(ctx, "Text", "CaretOffset")
	if await[int32](h.call(ctx, "Text.GetNSelections")) > 0 {
		call := <-h.call(ctx, "Text.GetSelection", int32(0)).Done
		if call.Store(&start, &end) == nil && start != end {
			return min(start, end), max(start, end)
		}
	}
	start = await[int32](caret)
	return start, start
}

// Qt and LibreOffice count UTF-16 units where the others count characters. That shows in a text's length.

func charactersBefore(text string, length, offset int) int {
	if offset < 0 || length == utf8.RuneCountInString(text) {
		return offset
	}
	characters := 0
	for _, c := range text {
		offset -= utf16.RuneLen(c)
		if offset < 0 {
			break
		}
		characters++
	}
	return characters
}

func offsetOf(text string, length, characters int) int32 {
	runes := []rune(text)
	if length == len(runes) || characters > len(runes) {
		return int32(characters)
	}
	return int32(len(utf16.Encode(runes[:characters])))
}

// SelectText implements [desktop.Field].
func (h handle) SelectText(ctx context.Context, first, last int) error {
	now, err := h.Contents(ctx)
	if err != nil {
		return err
	}
	if now.Start < 0 && h.app.gecko {
		return desktop.ErrCannot
	}
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	defer h.app.events.Add(1)
	length := int(await[int32](h.get(ctx, "Text", "CharacterCount")))
	start, end := offsetOf(now.Text, length, first), offsetOf(now.Text, length, last)

	// Moving the caret ends a selection, also one in another paragraph. Toolkits differ on what these calls return.
	<-h.call(ctx, "Text.SetCaretOffset", end).Done
	selected := await[int32](h.call(ctx, "Text.GetNSelections")) > 0
	switch {
	case start == end && selected:
		<-h.call(ctx, "Text.RemoveSelection", int32(0)).Done
	case start == end:
	case selected:
		<-h.call(ctx, "Text.SetSelection", int32(0), start, end).Done
	default:
		<-h.call(ctx, "Text.AddSelection", start, end).Done
	}
	return explain(ctx.Err())
}

// insert does as typing does: it replaces the selection, and leaves the caret after the text.
func (h handle) insert(ctx context.Context, text string) error {
	start, end := h.selection(ctx)
	if start < 0 || h.app.gecko { // Gecko says that it has inserted a text, and has not.
		return desktop.ErrCannot
	}
	if start < end {
		if err := succeeded(h.call(ctx, "EditableText.DeleteText", start, end)); err != nil {
			return err
		}
	}
	if h.app.office && strings.Contains(text, "\n") {
		return h.insertParagraphs(ctx, start, text)
	}
	before := await[int32](h.get(ctx, "Text", "CharacterCount"))
	length := len(text)
	if h.app.qt { // It would pad the text to a length in bytes, with whatever is in memory.
		length = len(utf16.Encode([]rune(text)))
	}
	if err := succeeded(h.call(ctx, "EditableText.InsertText", start, text, int32(length))); err != nil {
		return err
	}
	added := await[int32](h.get(ctx, "Text", "CharacterCount")) - before
	<-h.call(ctx, "Text.SetCaretOffset", start+added).Done
	return nil
}

// insertParagraphs is insert for LibreOffice, where \r starts a paragraph and \n only breaks a line. The caret moves along by itself.
func (h handle) insertParagraphs(ctx context.Context, at int32, text string) error {
	if k, err := h.kind(ctx); err == nil && roleNames[k.role] == "paragraph" {
		text = strings.ReplaceAll(text, "\n", "\r")
	}
	return succeeded(h.call(ctx, "EditableText.InsertText", at, text, int32(len(text))))
}
