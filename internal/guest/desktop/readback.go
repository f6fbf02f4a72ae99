package desktop

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	// echoLimit is how long a field that answers may go on holding another text than was written.
	echoLimit = time.Second
	// quotedText bounds what an error or a note quotes of a field.
	quotedText = 200
)

// write is a text on its way into a field.
type write struct {
	field *item
	text  string
	// before is what the field held, with the selection that the text replaces.
	before Contents
	// hidden forbids quoting the text, or what the field makes of it.
	hidden bool
}

// outcome is how a field's text compares with a write.
type outcome int

const (
	differs outcome = iota
	// completed says that the field has added a suggestion, and selected it.
	completed
	formatted
	exact
)

// want returns what the field should hold after the write.
func (w write) want() string {
	text := w.text
	if w.field.Role == "password" {
		text = strings.Repeat("•", utf8.RuneCountInString(text))
	}
	head, _, tail := w.before.split()
	return head + text + tail
}

func (w write) judge(now Contents) outcome {
	want := w.want()
	head, _, tail := w.before.split()
	nowHead, nowSelected, nowTail := now.split()
	switch {
	case sameText(want, now.Text):
		return exact
	case w.before.Start < 0 && w.spliced(now.Text):
		return exact
	case w.field.Role == "password":
		return differs
	case now.Multiline && sameText(strings.ToLower(want), strings.ToLower(now.Text)):
		return formatted
	case now.Multiline: // Its spaces and brackets matter.
		return differs
	case w.text != "" && nowSelected != "" && nowTail == tail && strings.EqualFold(nowHead, head+w.text):
		return completed
	case reformatted(want, now.Text):
		return formatted
	case now.Text != w.before.Text && head+tail != "" && reformatted(keepRunes(head, isAlphanumeric)+w.text+keepRunes(tail, isAlphanumeric), now.Text):
		return formatted // The blanks of a mask make way for the text.
	}
	return differs
}

// spliced reports whether held is the earlier text with the write in place of some part of it, for a field that hides its selection.
func (w write) spliced(held string) bool {
	whole := w
	whole.before = Contents{}
	text, was := whole.want(), w.before.Text
	for from := 0; text != "" && (held != was || held == text); from++ {
		i := strings.Index(held[from:], text)
		if i < 0 {
			break
		}
		from += i
		head, tail := held[:from], held[from+len(text):]
		if len(head)+len(tail) <= len(was) && strings.HasPrefix(was, head) && strings.HasSuffix(was, tail) {
			return true
		}
	}
	return false
}

// readBack waits until the field holds what was written, and fails with [action.Mismatch] if it does not come to.
// It checks again once the desktop has settled, since a page may take a text and then undo it.
func (t *turn) readBack(w write) error {
	now, result, err := t.awaitEcho(&w)
	switch {
	case err != nil && t.ctx.Err() == nil && (unreadable(err) || w.field.is(InPage)):
		t.reply.Notef("%s could not be read back.", w.field.Label())
		return nil
	case err != nil:
		return err
	case result < formatted && t.ranOn(w):
		t.reply.Notef("The page has spread the text over %s and the fields after it.", w.field.Label())
		return nil
	case result < formatted:
		return w.mismatch(now)
	case result == formatted && !w.hidden:
		t.reply.Notef("%s shows it as %s.", w.field.Label(), action.Quote(action.Shorten(now.Text, quotedText)))
	}
	t.echoed = time.Now()
	t.verify = func(*view) error {
		later, err := t.contents(w.field)
		if err == nil && later.Text != now.Text && w.judge(later) == differs && (later.Text != "" || !t.tookText(w)) {
			return w.mismatch(later)
		}
		return nil
	}
	return nil
}

// ranOn reports whether a field and those after it hold a text between them, as the parts of a code or a time do that pass the keys on.
func (t *turn) ranOn(w write) bool {
	if !w.field.is(InPage) || w.hidden {
		return false
	}
	v, err := t.refresh()
	if err != nil || v.byKey[w.field.key] == nil || v.byKey[w.field.key].Value == "" {
		return false
	}
	rest := w.text
	for _, it := range layoutOf(v).ordered[v.byKey[w.field.key].order:] {
		var held bool
		rest = strings.TrimLeft(rest, " :-/.")
		if rest, held = strings.CutPrefix(rest, it.Value); !held || rest == "" || !it.isField() && it.Role != "text" {
			return held && rest == "" && it.key != w.field.key
		}
	}
	return false
}

// tookText reports whether something new shows the text, as a tag does that a field has made of it.
func (t *turn) tookText(w write) bool {
	text := keepRunes(foldText(w.text), isAlphanumeric)
	return text != "" && slices.ContainsFunc(t.latest.items, func(it *item) bool {
		return t.before.byKey[it.key] == nil && it.key != w.field.key && keepRunes(foldText(it.Name), isAlphanumeric) == text
	})
}

// awaitEcho reads the field until it is as written, or has stopped changing. The time counts only
// while the application answers, so a slow one makes the verdict later and not different.
func (t *turn) awaitEcho(w *write) (now Contents, result outcome, err error) {
	var last Contents
	var unchanged time.Duration
	// Most fields have their text within a millisecond or two, so the pauses start short.
	gap := time.Millisecond
	for suggestions := 0; ; {
		if err := t.Input.Flush(); err != nil {
			return now, differs, err
		}
		t.Windows.CatchUp(t.ctx)
		if now, err = t.contents(w.field); unreadable(err) && t.followReplacement(w) {
			now, err = t.contents(w.field)
		}
		if err != nil {
			return now, differs, err
		}
		if now.Text != last.Text {
			last, unchanged = now, 0
		}
		switch result = w.judge(now); {
		case result == exact, result == formatted && unchanged >= quiet, unchanged >= echoLimit:
			return now, result, nil
		case result == completed && now.Focused && suggestions == 0:
			suggestions++
			err = t.press("Delete")
		default:
			unchanged += gap
			err = pause(t.ctx, gap)
			gap = min(gap*3/2, quiet)
		}
		if err != nil {
			return now, differs, err
		}
	}
}

// followReplacement points a write at the field that a page has put in the place of its own.
func (t *turn) followReplacement(w *write) bool {
	v, err := t.refresh()
	if err != nil {
		return false
	}
	now := v.focus()
	if !now.isField() || now.key == w.field.key || now.Role != w.field.Role || now.Name != w.field.Name {
		return false
	}
	w.field = now
	return true
}

func (w write) mismatch(now Contents) error {
	const next = "nothing was submitted; look at the field and at what it takes, then set it again"
	label, want := w.field.Label(), w.want()
	switch {
	case now.Text == w.before.Text && (w.hidden || w.field.Role == "password"):
		return action.Errorf(action.Mismatch, "%s did not take the text", label).Then(next)
	case w.hidden || w.field.Role == "password":
		return action.Errorf(action.Mismatch, "%s does not hold the whole text as it was given", label).Then(next)
	}
	held, asked, place := firstDifference(now.Text, want)
	return action.Errorf(action.Mismatch, "%s holds %s%s, not %s", label, action.Quote(held), place, action.Quote(asked)).Then(next)
}

// firstDifference cuts two long texts down to where they part.
func firstDifference(held, want string) (heldPart, wantPart, place string) {
	a, b := []rune(held), []rune(want)
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if max(len(a), len(b)) > quotedText && same > quotedText/4 {
		from := same - quotedText/4
		a, b, place = a[from:], b[from:], fmt.Sprintf(" from character %d on", from+1)
	}
	return action.Shorten(string(a), quotedText), action.Shorten(string(b), quotedText), place
}

// readBackNumber checks a slider or a spin button, whose number may differ from its text.
func (t *turn) readBackNumber(it *item, want float64) error {
	var held string
	for waited := time.Duration(0); waited < echoLimit; waited += quiet {
		n, err := it.node.Handle.Read(t.ctx, false)
		if err != nil {
			return err
		}
		held = n.Value
		// Toolkits keep some numbers in 32 bits.
		if got, err := strconv.ParseFloat(held, 64); err == nil && float32(got) == float32(want) || reformatted(fmt.Sprint(want), held) {
			return nil
		}
		if err := pause(t.ctx, quiet); err != nil {
			return err
		}
	}
	return action.Errorf(action.Mismatch, "%s holds %s, not %v", it.Label(), action.Quote(held), want).Then("give a value within its range and on its steps")
}
