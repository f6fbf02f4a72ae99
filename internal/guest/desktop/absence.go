package desktop

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// patientFactor is how many times longer a window gets to describe itself when the first reading ran out of time.
const patientFactor = 5

// observeWhole reads all that there is, for an answer that may be "it is not there". A window that was too slow gets more time.
func (d *Desktop) observeWhole(ctx context.Context) (*view, error) {
	limits := d.limits()
	v, err := d.observeWith(ctx, limits, Whole)
	if err != nil || !slices.ContainsFunc(v.windows, func(s *surface) bool { return s.reading.Late }) {
		return v, err
	}
	limits.TreeMilliseconds *= patientFactor
	return d.observeWith(ctx, limits, Whole)
}

// abridged reports whether observeWhole could find more than the view has.
func (v *view) abridged() bool {
	return slices.ContainsFunc(v.windows, func(s *surface) bool { return s.reading.Late || s.reading.Folded > 0 && v.coverage == Near })
}

// readEnough returns a view in which to look for a name: the given one if that is whole or shows that very name, and else a whole one.
func (d *Desktop) readEnough(ctx context.Context, v *view, t action.Target) (*view, error) {
	if !v.abridged() {
		return v, nil
	}
	name := foldName(t.Name)
	shows := func(it *item) bool { return !it.Offscreen && roleMatches(t.Role, it.Role) && foldName(it.Name) == name }
	if slices.ContainsFunc(v.scope(t.Window), shows) {
		return v, nil
	}
	return d.observeWhole(ctx)
}

// unread returns a window among some items that was not read to the end, or nil.
func unread(items []*item) *surface {
	for _, it := range items {
		s := it.window
		if s != nil && (s.Kind == Application && !s.Minimized && !s.reading.whole() || s.Kind == Panel && s.reading.overdue()) {
			return s
		}
	}
	return nil
}

// panelIsNew reports whether a panel has yet to show or has only just shown, as after a start or a restore.
func (d *Desktop) panelIsNew(v *view) bool {
	panel := v.firstWindow(func(s *surface) bool { return s.Kind == Panel })
	if panel == nil {
		return time.Since(d.sessionOverdue) < LateLimit
	}
	return time.Since(panel.item.firstSeen) < loadLimit
}

// panelIsStarting reports whether a new panel may get more controls. It shows empty at first, and adds them one by one.
func (d *Desktop) panelIsStarting(v *view) bool {
	panel := v.firstWindow(func(s *surface) bool { return s.Kind == Panel })
	if !d.panelIsNew(v) || panel == nil {
		return d.panelIsNew(v)
	}
	return panel.reading.overdue() || len(v.under(panel.item)) == 1 || d.Programs.Busy([]int{panel.PID}, time.Now().Add(takeLimit))
}

// findByName is byName that gives a panel that is starting time to show the name.
func (t *turn) findByName(target action.Target) (*item, error) {
	it, err := t.byName(t.ctx, t.latest, target)
	if !action.Is(err, action.NotFound) && !action.Is(err, action.Unavailable) || target.Window != "" || !t.panelIsNew(t.latest) {
		return it, err
	}
	if _, err := t.until(2*loadLimit, func(v *view) bool { return !t.panelIsStarting(v) }); err != nil {
		return nil, err
	}
	return t.byName(t.ctx, t.latest, target)
}

// absent reports whether it is certain that no element in a scope has a role and holds a text. The caller has found none in the tree.
func (d *Desktop) absent(ctx context.Context, v *view, scope []*item, role, text string) bool {
	// The window system lists every window, whatever their applications do.
	if role != "" && foldText(role) != "dialog" && roleMatches(role, "window") {
		return true
	}
	if unread(scope) != nil {
		return false
	}
	if text == "" {
		return !slices.ContainsFunc(scope, func(it *item) bool { return it.isWindow() && it.window.Active && v.isBlank(it) })
	}
	found, err := d.drawnText(ctx, v, scope, text)
	return err == nil && len(found) == 0
}

// missing is the error for a name that a view lacks under root. It is not_found only if all there was read.
func (v *view) missing(root *item, what, near string) *action.Error {
	e := action.Errorf(action.NotFound, "there is no element %s", what).Then("look, then give a ref")
	if s := unread(v.under(root)); s != nil && s.reading.overdue() {
		e = action.Errorf(action.Unavailable, "no element %s was found, but not all could be read", what).Then("wait for it with until=element")
	} else if s != nil {
		e = action.Errorf(action.LimitExceeded, "no element %s was found, but not all could be read", what).
			Then("scroll to it, or in a page give selector; the operator can raise tree_nodes")
	}
	e.Message = strings.Join(append([]string{e.Message + near}, v.gaps(root)...), "\n")
	return e
}

// baseline is the desktop as it was before the latest input, which tells what came after that from what was there.
type baseline struct {
	view *view
	// terminals holds each terminal's whole text, by key.
	terminals map[string]string
	// typed is the input's text, if it was submitted: its echo is not its answer.
	typed string
}

// keepBaseline is called before the input of a request is sent.
func (t *turn) keepBaseline(request action.Request, before *view) {
	b := &baseline{view: before, terminals: map[string]string{}}
	if r, ok := request.(*action.TypeRequest); ok && (r.Submit || strings.HasSuffix(r.Text, "\n")) {
		b.typed = r.Text
	}
	ctx, cancel := context.WithTimeout(t.ctx, time.Second)
	defer cancel()
	for _, it := range before.items {
		if it.Role == "terminal" {
			b.terminals[it.key] = it.fullText(ctx)
		}
	}
	t.baseline.Store(b)
}

// fresh narrows the elements that hold a text to those that have it from after the input.
func (b *baseline) fresh(ctx context.Context, holders []*item, text string) []*item {
	if b == nil {
		return holders
	}
	text = strings.TrimRight(squeezed(text), ".:")
	count := func(it *item) int { return strings.Count(squeezed(it.Name+"\n"+it.Value), text) }
	// Rows may hand their texts on to each other as they scroll, so it is the number in all that must grow.
	grown := 0
	for _, it := range b.view.items {
		grown -= count(it)
	}
	for _, it := range holders {
		grown += count(it)
	}
	return keep(holders, func(now *item) bool {
		was := b.view.byKey[now.key]
		switch old, isTerminal := b.terminals[now.key]; {
		case isTerminal:
			return strings.Contains(b.output(old, now.fullText(ctx)), text)
		case was == nil:
			return !now.is(Folded) || !now.Offscreen
		case now.is(Editable) && strings.Contains(squeezed(b.typed), text):
			return false
		}
		return was.Offscreen && !now.Offscreen || count(now) > count(was) && grown > 0 || count(now) == 0 && now.Value != was.Value
	})
}

// output returns, squeezed, what a terminal has printed between two of its texts, without the echo of what was typed.
func (b *baseline) output(was, now string) string {
	was, now = strings.TrimRight(was, " \n"), strings.TrimRight(now, " \n")
	prompt := was[strings.LastIndexByte(was, '\n')+1:]
	printed := squeezed(strings.TrimPrefix(newLines(was, now), "…"))
	printed = strings.TrimPrefix(printed, squeezed(prompt))
	for line := range strings.Lines(b.typed) {
		printed = strings.Replace(printed, squeezed(line), "", 1)
	}
	return printed
}
