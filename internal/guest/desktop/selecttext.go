package desktop

import (
	"errors"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// selectWords answers the action select_text. The words may be in the target, or in a text under it.
func (t *turn) selectWords(target *item, words string) error {
	words = lineEnds.Replace(words)
	var holder *item
	var places [][2]int
	for _, fold := range []bool{false, true} {
		if holder, places = t.findWordsUnder(target, words, fold); len(places) > 0 {
			break
		}
	}
	quoted := action.Quote(action.Shorten(words, 80))
	switch {
	case len(places) == 0:
		return action.Errorf(action.NotFound, "%s shows no text %s that can be selected", target.Label(), quoted).
			Then("see its text with look show=text; scroll, if it is a long document")
	case len(places) > 1:
		return action.Errorf(action.Ambiguous, "%s holds %s %d times", target.Label(), quoted, len(places)).
			Then("give more of the words, or the ref of one paragraph")
	}
	var err error
	if holder.isField() {
		_, err = t.focusItem(holder)
	} else {
		_, err = t.reach(holder)
	}
	if err != nil {
		return err
	}
	t.reply.Result = action.Donef("Selected %s in %s.", quoted, holder.Label())
	err = t.selectText(holder, places[0][0], places[0][1])
	if errors.Is(err, ErrCannot) && holder.isField() && !holder.is(InPage) {
		return t.selectByKeys(holder, places[0][0], places[0][1])
	}
	return err
}

// selectByKeys is selectText for a field with the keyboard that says where its selection is, and takes no order to move it.
func (t *turn) selectByKeys(field *item, start, end int) error {
	const mostKeys = 3000
	if end > mostKeys || field.Role == "paragraph" {
		return ErrCannot
	}
	if err := t.press(action.Keys("ctrl+Home" + strings.Repeat(" Right", start) + strings.Repeat(" shift+Right", end-start))); err != nil {
		return err
	}
	if _, err := t.settle(t.latest); err != nil {
		return err
	}
	now, err := t.contents(field)
	if err == nil && (now.Start != start || now.End != end) {
		return action.Errorf(action.Mismatch, "the arrow keys have selected something else in %s", field.Label()).Then("look, and select with the pointer")
	}
	return err
}

// findWordsUnder returns where words stand, in characters, and the last element that has them. It takes the innermost texts.
func (t *turn) findWordsUnder(root *item, words string, fold bool) (holder *item, places [][2]int) {
	lower := func(text string) []rune {
		if fold {
			text = strings.ToLower(text)
		}
		return []rune(strings.ReplaceAll(text, "\u00a0", " "))
	}
	items := append(keep(t.latest.items, func(it *item) bool { return it != root && it.within(root) }), root)
	for _, it := range items {
		switch {
		case it.node == nil || it.Role == "password" || it == root && holder != nil:
			continue
		case it != root && !strings.Contains(foldText(it.fullText(t.ctx)), foldText(words)):
			continue
		}
		now, err := t.contents(it)
		if err != nil {
			continue
		}
		text, wanted := lower(now.Text), lower(words)
		for i := 0; i+len(wanted) <= len(text); i++ {
			if slices.Equal(text[i:i+len(wanted)], wanted) {
				holder, places = it, append(places, [2]int{i, i + len(wanted)})
			}
		}
	}
	return holder, places
}
