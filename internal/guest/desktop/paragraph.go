package desktop

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// An office document is no one field. Each paragraph is one, and a line end or a selection reaches beyond it.

func isOfficeParagraph(it *item) bool {
	return it.isField() && it.Role == "paragraph" && !it.is(InPage)
}

// focusDocument returns the paragraph that has the caret. A document that had not got the keyboard gets the caret at its end.
func (t *turn) focusDocument(document *item) (*item, error) {
	if focus := t.latest.focus(); focus.isField() && focus.within(document) {
		t.aimAt(document.window)
		return focus, nil
	}
	paragraphs := keep(t.latest.under(document), isOfficeParagraph)
	if _, err := t.giveKeyboard(paragraphs[len(paragraphs)-1]); err != nil {
		return nil, err
	}
	if err := t.press("ctrl+End"); err != nil {
		return nil, err
	}
	if _, err := t.settle(t.latest); err != nil {
		return nil, err
	}
	return cmp.Or(t.latest.focus(), document), nil
}

// dropDocument deletes all of a text document, which was itself named as the target.
func (t *turn) dropDocument(w write) (write, error) {
	if w.field.parent.Role != "document" {
		return w, action.Errorf(action.Unsupported, "the caret is in a frame or a table, so the document cannot be replaced as a whole").
			Then("nothing was typed; give the ref of a paragraph")
	}
	if err := t.press("ctrl+a"); err != nil {
		return w, err
	}
	if _, err := t.settle(t.latest); err != nil {
		return w, err
	}
	return t.dropSelection(w)
}

// dropSelection deletes what is selected, which may span other paragraphs, and returns the one that is left with the caret.
func (t *turn) dropSelection(w write) (write, error) {
	hasSelection := func(it *item) bool {
		if it.key != w.field.key && (it.Role != "paragraph" || !it.is(Selected) || !it.window.Active) {
			return false
		}
		now, _ := t.contents(it) // The state outlasts the selection.
		return now.Start < now.End
	}
	if !slices.ContainsFunc(t.latest.items, hasSelection) {
		return w, nil
	}
	if err := t.press("BackSpace"); err != nil {
		return w, err
	}
	if err := t.drain(); err != nil {
		return w, err
	}
	found, err := t.until(reactLimit, func(v *view) bool {
		if !v.focus().isField() {
			return false
		}
		now, err := t.contents(v.focus())
		w.field, w.before = v.focus(), now
		return err == nil && now.Start == now.End
	})
	if err == nil && !found {
		err = action.Errorf(action.Failed, "the selection was deleted, but no paragraph has the caret now").
			Then("nothing was typed; click into the text, or undo with ctrl+z")
	}
	return w, err
}

// listMark matches the bullet or number that a paragraph of a list starts with.
var listMark = regexp.MustCompile(`^([^\pL\d\s]|[\da-zA-Z.]{1,8}[.)]) `)

// keepListMark goes on with a paragraph that could be selected but for its bullet or number.
func (t *turn) keepListMark(w write) (write, error) {
	now, err := t.contents(w.field)
	head, selected, tail := now.split()
	if err == nil && isInFrame(w.field) && now.Start == 1 && selected != "" && tail == "" { // It has taken the selection, so it takes keys.
		return t.eraseByKeys(w)
	}
	if err != nil || tail != "" || (selected == "" || isInFrame(w.field)) && head != listMark.FindString(head) {
		return w, action.Errorf(action.Unsupported, "the text of %s cannot be selected", w.field.Label()).
			Then("nothing was typed; select it with the pointer, and type without clear")
	}
	w.before.Start = now.Start
	return w, nil
}

// sameLine allows for the mark that each new paragraph of a list gets.
func sameLine(held, want string) bool {
	return sameText(held, want) || sameText(listMark.ReplaceAllString(held, ""), want)
}

// readBackParagraphs checks those of a write's lines that are in view. They end with the paragraph that has the caret.
func (t *turn) readBackParagraphs(w write) error {
	// A text frame describes its new paragraphs only once its caret has moved.
	if w.field.parent != nil && w.field.parent.Role != "document" {
		if err := t.press("Left Right"); err != nil {
			return err
		}
	}
	want := strings.Split(w.want(), "\n")
	var held []string
	holds := func(v *view) bool {
		last := v.focus()
		if last == nil {
			return false
		}
		held = nil
		for _, n := range siblingsUpTo(last) {
			text := n.Value
			if n.Is(Partial) {
				text, _ = n.Handle.Text(t.ctx) // Without it, they differ.
			}
			held = append(held, strings.Split(text, "\n")...)
		}
		count := min(len(held), len(want))
		held = held[len(held)-count:]
		return count > 0 && slices.EqualFunc(held, want[len(want)-count:], sameLine)
	}
	if ok, err := t.until(reactLimit, holds); ok || err != nil {
		return err
	}
	return cmp.Or(t.ctx.Err(), w.mismatch(Contents{Text: strings.Join(held, "\n")}))
}

// siblingsUpTo returns a paragraph with those just before it. An outline would leave out the empty ones.
func siblingsUpTo(last *item) []*Node {
	for queue := []*Node{last.parent.node}; len(queue) > 0; queue = queue[1:] {
		if queue[0] == nil {
			continue
		}
		children := queue[0].Children
		if i := slices.IndexFunc(children, func(n *Node) bool { return n.Key == last.node.Key }); i >= 0 {
			return children[:i+1]
		}
		queue = append(queue, children...)
	}
	return nil
}
