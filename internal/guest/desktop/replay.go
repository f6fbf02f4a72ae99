package desktop

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	// replayLimit is how long a replay waits for an element, and again for an effect.
	replayLimit = 20 * time.Second
	// strongestGrace is how long the desktop must have been at rest before a weaker way is trusted.
	strongestGrace = 2 * time.Second
	// restLimit is how long it must have been at rest before a replay stops waiting for what has not come.
	restLimit = 3 * time.Second
)

// rest tells when nothing more is to be expected of the desktop.
type rest struct {
	turn *turn
	// since is when work was last seen, and items what was shown then.
	began, since time.Time
	items        int
}

func (t *turn) watchRest() *rest {
	return &rest{turn: t, began: time.Now(), since: time.Now(), items: -1}
}

// lasted reports whether nothing has changed or been under way for restLimit. A step that asks for more time than usual gets all of it.
func (r *rest) lasted(v *view) bool {
	if len(v.items) != r.items || r.isWorking(v) {
		r.since, r.items = time.Now(), len(v.items)
	}
	return r.turn.within <= replayLimit && time.Since(r.since) > restLimit
}

func (r *rest) isWorking(v *view) bool {
	t, from := r.turn, r.began.Add(-restLimit)
	if !t.sent.IsZero() && t.sent.Before(from) { // Settling may have taken long, and the input's own request still have no answer.
		from = t.sent
	}
	loading, fetching := t.Pages.Busy(from)
	active := v.active()
	switch {
	case loading, fetching, active == nil, active.reading.Frozen:
		return true
	case active.reading.Page == nil:
		return t.Programs.Busy([]int{active.PID}, from)
	}
	work := t.Pages.Pending(t.ctx, from)
	return work.Request != "" || !work.Timer.IsZero() && work.Timer.Before(r.began.Add(t.within))
}

// follow turns a request's locators into the refs and points that they come to now.
func (t *turn) follow(request action.Request, after action.After) (err error) {
	t.within, t.signs = after.Within.Or(replayLimit), after.Effect
	if t.budget.Patience > 0 {
		t.within = min(t.within, t.budget.Patience*2/5)
	}
	switch r := request.(type) {
	case *action.ClickRequest:
		err = t.aim(&r.Target, "locator")
	case *action.ScrollRequest:
		err = t.aim(&r.Target, "locator")
	case *action.ElementRequest:
		if r.Locator != nil {
			r.Locator.Point, r.Locator.Text = nil, "" // It is for the whole element.
		}
		err = t.aim(&r.Target, "locator")
	case *action.BrowserRequest:
		err = t.name(r.Locator, &r.Ref)
		r.Locator = nil
	case *action.WindowRequest:
		err = t.name(r.Locator, &r.Window)
	case *action.KeyRequest:
		if r.Locator != nil {
			err = t.focusOn(r.Locator)
		}
	case *action.TypeRequest:
		// What replaces a paragraph's text must get the caret there first.
		if l := r.Locator; l != nil && l.Point == nil && !takesText[l.Role] && (l.Role != "paragraph" || !r.Clear) {
			r.Locator, err = nil, t.focusOn(l)
		} else if l != nil && fields[l.Role] {
			r.Locator, err = nil, t.enterField(l, &r.Ref)
		} else {
			err = t.aim(&r.Target, "locator")
		}
	case *action.DragRequest:
		err = t.aimDrag(r)
	}
	t.before = t.latest // What came while it waited is not its effect.
	return err
}

func (t *turn) name(l *action.Locator, ref *string) error {
	if l == nil {
		return nil
	}
	it, err := t.resolve(l, "locator")
	if err == nil {
		*ref = it.Ref
	}
	return err
}

// enterField lets the focus arrive in a field that holds a text, since a click would undo what is selected there.
func (t *turn) enterField(l *action.Locator, ref *string) error {
	it, err := t.resolve(l, "locator")
	if err != nil {
		return err
	}
	*ref = it.Ref
	if it.Value != "" && t.latest.focus() == nil {
		_, err = t.until(reactLimit/2, func(v *view) bool { return v.focus() != nil })
	}
	return err
}

// aim replaces a target's locator with a ref, or with a point where it matters which.
func (t *turn) aim(target *action.Target, argument string) error {
	l := target.Locator
	if l == nil {
		return nil
	}
	it, err := t.resolve(l, argument)
	*target = action.Target{}
	if err != nil {
		return err
	}
	if l.Point == nil && l.Text == "" || l.Role == action.RoleTitleBar {
		target.Ref, target.Name = it.Ref, it.cell
		return nil
	}
	if !it.window.Active && it.window.Kind == Application && t.latest.popups() == 0 {
		err = t.awaitRaised(it.window)
	}
	if err == nil && it.is(InPage) && it.Role != "document" {
		if _, err = t.reach(it); err == nil {
			_, err = t.refresh()
		}
	}
	if now := t.latest.byKey[it.key]; err != nil || now == nil {
		target.Ref = it.Ref
		return err
	}
	it = t.latest.byKey[it.key]
	p, found := t.latest.pointOn(it, l)
	if l.Text != "" {
		if p, err = t.findWords(it, l); err != nil {
			return err
		}
	} else if !found {
		return action.Errorf(action.NotFound, "only a point of %s was recorded, and that is covered or may have moved: it was %dx%d, and is %dx%d",
			l, l.Place.Width, l.Place.Height, boxOf(it).Dx(), boxOf(it).Dy()).Then(askForHelp)
	}
	target.X, target.Y = &p.X, &p.Y
	return nil
}

// aimDrag moves a path along with its start.
func (t *turn) aimDrag(r *action.DragRequest) error {
	from, to := r.From(), r.To()
	if err := t.aim(&to, "to_locator"); err != nil {
		return err
	}
	if err := t.aim(&from, "from_locator"); err != nil {
		return err
	}
	if r.FromLocator != nil && len(r.Path) > 0 {
		start, err := t.locate(from)
		if err != nil {
			return err
		}
		shift := start.Sub(image.Pt(r.Path[0].X, r.Path[0].Y))
		for i, p := range r.Path {
			r.Path[i] = action.Point{X: p.X + shift.X, Y: p.Y + shift.Y}
		}
		from = action.Target{}
	}
	r.FromLocator, r.FromRef, r.X, r.Y = nil, from.Ref, from.X, from.Y
	r.ToLocator, r.ToRef, r.ToX, r.ToY = nil, to.Ref, to.X, to.Y
	return nil
}

// awaitRaised is raise for a replay, which can wait for an application that is too busy to take the keyboard.
func (t *turn) awaitRaised(s *surface) error {
	refusal := t.raise(s)
	if !action.Is(refusal, action.Failed) {
		return refusal
	}
	raised, err := t.until(t.within, func(v *view) bool { return v.active() != nil && v.active().item.key == s.item.key })
	if raised || err != nil {
		return err
	}
	return refusal
}

// focusOn gives the keyboard to what had it when keys were recorded.
func (t *turn) focusOn(l *action.Locator) error {
	it, err := t.resolve(l, "locator")
	if err != nil {
		return err
	}
	if blocker := t.latest.blocker(it.window); blocker != nil {
		return covered(it, blocker)
	}
	if !it.window.Active && t.latest.popups() == 0 {
		if err := t.awaitRaised(it.window); err != nil {
			return err
		}
	}
	if it.isWindow() || it.hasFocusIn(t.latest) {
		return nil
	}
	has, err := t.until(firstSign, it.hasFocusIn)
	if has || err != nil {
		return err
	}
	_ = t.ask(it, Focus, "") // Whether it worked shows next.
	has, err = t.until(reactLimit, it.hasFocusIn)
	if has || err != nil {
		return err
	}
	return action.Errorf(action.Failed, "the keys are meant for %s, which does not take the keyboard", it.Label()).Then(askForHelp)
}

// resolve waits for a locator's strongest way to match. Once nothing more seems to be coming, it takes a weaker one.
func (t *turn) resolve(l *action.Locator, argument string) (*item, error) {
	if l.Point != nil && l.Place == nil {
		return nil, action.Errorf(action.Invalid, "%s has a point, but no place to measure it from", argument).Then("give both, or neither")
	}
	if err := t.openMenus(l); err != nil {
		return nil, err
	}
	return t.await(l, argument, true)
}

// await is resolve once the menus are open. leaf allows it to scroll through a list.
func (t *turn) await(l *action.Locator, argument string, leaf bool) (*item, error) {
	t.coverage = Whole // A stored step may mean an entry of a long list that is out of view.
	var m match
	var hidden, list *item
	began := time.Now()
	calm, count, searched := began, -1, false
	rest := t.watchRest()
	if _, err := t.until(t.within, func(v *view) bool {
		loading, fetching := t.Pages.Busy(began.Add(-t.within))
		if m = v.match(l); m.item != nil && m.by == "" {
			ready := !m.item.is(Disabled) && !m.item.Has("covered") && !m.item.window.reading.Frozen
			return ready && (!loading || !m.item.is(InPage) || time.Since(began) > t.within/2)
		}
		if loading || fetching || len(v.items) != count {
			calm, count, searched = time.Now(), len(v.items), false
		}
		if !searched && time.Since(calm) > firstSign {
			hidden, searched = t.scrolledAway(v, l), true
		}
		if leaf && m.item == nil && m.refusal.Code == action.NotFound && time.Since(calm) > strongestGrace/2 {
			list = v.listFor(l)
		}
		if homes, _ := v.homes(l); len(homes) > 0 && rest.lasted(v) { // A window may come without any sign of work.
			return true
		}
		return hidden != nil || list != nil || time.Since(calm) > strongestGrace && (m.item != nil || m.refusal.Code == action.Ambiguous)
	}); err != nil {
		return nil, err
	}
	switch {
	case hidden != nil:
		return t.reveal(hidden)
	case list != nil:
		if err := t.leafThrough(list, func(v *view) bool { return v.match(l).item != nil }); err != nil {
			return nil, err
		}
		return t.await(l, argument, false)
	case m.item == nil:
		return nil, m.refusal
	case m.renamed && !slices.ContainsFunc(t.signs, telling):
		return nil, action.Errorf(action.NotFound, "%s is gone. %s is in its place, but the step has no effect by which to check that", l, m.item.Label()).
			Then(askForHelp)
	case m.by != "":
		repair := action.Repair{Argument: argument, Locator: t.latest.locator(m.item, nil), Fields: []string{"role", "name", "label", "twins", "path", "peers"},
			Summary: fmt.Sprintf("%s is now %s, found by %s", l, m.item.Label(), m.by)}
		if m.retitled {
			repair.Fields = []string{"window"}
		}
		t.reply.Repairs = append(t.reply.Repairs, repair)
		t.reply.Notef("Repaired: %s.", repair.Summary)
	}
	return m.item, nil
}

func telling(s action.Sign) bool {
	return s.Kind != action.SignNothing && s.Kind != action.SignDrawn && s.Kind != action.SignGone
}

// scrolledAway returns the one element of that name that an application holds out of view, if there is one.
func (t *turn) scrolledAway(v *view, l *action.Locator) *item {
	homes, titled := v.homes(l)
	if len(homes) != 1 || !titled || homes[0].reading.Page != nil || l.Name == "" || l.Twins > 0 || l.Role == "menuitem" || l.Role == "menu" {
		return nil
	}
	all, _ := t.deep(t.ctx, homes[0].item) // A window that does not answer holds no match.
	found := keep(all, func(it *item) bool { return it.Role == l.Role && foldName(it.Name) == foldName(l.Name) })
	if len(found) != 1 || v.byKey[found[0].key] != nil {
		return nil
	}
	return found[0]
}

// openMenus opens those of the menus above an item that are shut. A person opens them by pointing, which leaves no step.
func (t *turn) openMenus(l *action.Locator) error {
	if len(l.Menu) == 0 {
		return nil
	}
	v, err := t.look()
	if err != nil || v.match(l).item != nil {
		return err
	}
	above := *l
	above.Role, above.Name, above.Menu = "menu", l.Menu[len(l.Menu)-1], l.Menu[:len(l.Menu)-1]
	above.Label, above.Twins, above.Path, above.Place, above.Exact = "", 0, "", nil, true
	menu, err := t.resolve(&above, "locator")
	if err != nil || slices.ContainsFunc(t.latest.items, func(it *item) bool { return it.parent == menu }) {
		return err
	}
	_, err = t.dropDown(menu)
	return err
}
