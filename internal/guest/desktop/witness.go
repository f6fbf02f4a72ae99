package desktop

import (
	"cmp"
	"context"
	"image"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// hit is an element as a target came to it.
type hit struct {
	view *view
	item *item
}

// unchanged returns the latest view if the desktop is still like that, so that an action that reads nothing can be described.
func (d *Desktop) unchanged() *view {
	last := d.activity.lastChange()
	if d.reported.view != nil && d.reported.view.at.After(last) && d.reported.view.at.After(d.reported.input) {
		return d.reported.view
	}
	return nil
}

// earlier returns the signs of the latest action, if there may be more of them than it reported.
func (d *Desktop) earlier(now *view) []action.Sign {
	last := d.activity.lastChange()
	if now == nil || d.last == nil || last.Before(d.last.ended) {
		return nil
	}
	// A command can take any time.
	if !d.last.ended.IsZero() && time.Since(d.last.ended) > LateLimit && (d.last.target == nil || d.last.target.Role != "terminal") {
		return nil
	}
	return d.last.signs(now, false)
}

// describeAt gives the locator of a point.
func (d *Desktop) describeAt(v *view, p image.Point, scroll bool) (*action.Locator, *item) {
	it := v.hitAt(p)
	if it == nil {
		return nil, nil
	}
	if scroll {
		return v.locator(scroller(it), nil), nil
	}
	l := v.locator(it, &p)
	if l != nil && l.Role != action.RoleTitleBar && undescribed(it) {
		l.Patch = d.keepPatch(p, it.area)
	}
	return l, it
}

// noteOptions adds a drop-down's choices to its locator, if they are few and can be read while it is shut.
func (d *Desktop) noteOptions(ctx context.Context, l *action.Locator, it *item) {
	const most, longest = 50, 80
	if l == nil || it == nil || it.Role != "combobox" || it.is(Editable) {
		return
	}
	all, _ := d.deep(ctx, it) // A list that does not answer offers none.
	for _, option := range keep(all, isOption) {
		l.Options = append(l.Options, option.Name)
		if len(l.Options) > most || len(option.Name) > longest {
			l.Options = nil
			return
		}
	}
}

// witness notes what an action is about to reach, and returns what completes that once the input is sent.
func (t *turn) witness(request action.Request) (sent func() *performed) {
	v := cmp.Or(t.latest, t.unchanged())
	seen, d := &action.Seen{Earlier: t.earlier(v)}, &performed{exitCode: t.ExitCode}
	t.last = nil
	var from, to action.Target
	keys, scroll := false, false
	switch r := request.(type) {
	case *action.ClickRequest:
		from = r.Target
	case *action.ScrollRequest:
		from, scroll = r.Target, true
	case *action.TypeRequest:
		from, keys, d.text = r.Target, true, &r.Text
	case *action.KeyRequest:
		from.Window, keys = r.Window, true
	case *action.ElementRequest:
		from = r.Target
		if r.Action == "set_value" || r.Action == "select" {
			d.text = r.Value
		}
	case *action.DragRequest:
		if from, to = r.From(), r.To(); !from.Given() {
			from.X, from.Y = &r.Path[0].X, &r.Path[0].Y
		}
	}
	if v != nil && from.X != nil {
		seen.Locator, d.target = t.describeAt(v, image.Pt(*from.X, *from.Y), scroll)
	}
	if v != nil && to.X != nil {
		seen.To, _ = t.describeAt(v, image.Pt(*to.X, *to.Y), false)
	}
	t.hits = nil
	return func() *performed {
		v = cmp.Or(t.before, v)
		hits := t.hits
		if to.Ref+to.Name != "" && len(hits) > 0 { // A drag finds its end first.
			seen.To, hits = hits[0].view.locator(hits[0].item, nil), hits[1:]
		}
		switch {
		case from.X != nil || v == nil:
		case len(hits) > 0:
			d.target = hits[0].item
			if scroll {
				d.target = scroller(d.target)
			}
			seen.Locator = hits[0].view.locator(d.target, nil)
			t.noteOptions(t.ctx, seen.Locator, d.target)
		case keys:
			d.target = v.keyTarget()
			if windows := v.windowsNamed(from.Window); from.Window != "" && len(windows) == 1 && !windows[0].window.Active {
				d.target = windows[0].window.item
			}
			if d.target != nil {
				seen.Locator = v.locator(d.target, nil)
			}
		case t.reply.Target != nil:
			if windows := v.windowsNamed(t.reply.Target.Ref); len(windows) == 1 && action.VerbOf(request) == action.WindowVerb {
				d.target, seen.Locator = windows[0], v.locator(windows[0], nil)
			}
		}
		d.before = v
		if v != nil {
			t.last, t.reply.Seen = d, seen
		}
		return d
	}
}

// inspect answers [action.Inspect].
func (d *Desktop) inspect(ctx context.Context, r *action.InspectRequest) (*action.Reply, error) {
	result := &action.InspectResult{}
	if r.Patch != "" {
		var err error
		result.Words, err = d.readPatch(ctx, r.Patch)
		return &action.Reply{Result: result}, err
	}
	if err := d.takeTurn(ctx); err != nil {
		return nil, err
	}
	defer d.endTurn()
	// The input before this one may still be on its way to the display, and then to the application.
	if d.last != nil && r.For != "" {
		d.activity.awaitChange(ctx, d.last.before.at, d.last.before.at.Add(2*firstSign))
	}
	t := d.newTurn(ctx)
	t.before = d.lastView.Load()
	t.latest = t.before
	t.awaitTaken()
	patience := firstSign
	if r.Settle {
		patience = settleLimit
		for began := time.Now(); time.Since(began) < loadLimit && pause(ctx, quiet) == nil; {
			if loading, fetching := d.Pages.Busy(began.Add(-loadLimit)); !loading && !fetching {
				break
			}
		}
	}
	d.activity.awaitQuiet(ctx, quiet, time.Now().Add(patience))
	v, err := d.observe(ctx)
	if err != nil {
		return nil, err
	}
	result.Earlier = d.earlier(v)
	// What is typed in a browser's address bar is known by the page that it leads to, since the bar completes it.
	focus := v.focus()
	inAddressBar := focus.inBrowserBar() && focus.is(Editable)
	if focus != nil && !inAddressBar {
		result.Focus = &focus.Element
	}
	var target *item
	if r.At != nil {
		result.Locator, target = d.describeAt(v, image.Pt(r.At.X, r.At.Y), r.For == "scroll")
	} else if inAddressBar {
		target = focus.window.item
		result.Locator = v.locator(target, nil)
	} else if target = v.keyTarget(); target != nil {
		result.Locator = v.locator(target, nil)
	}
	d.noteOptions(ctx, result.Locator, target)
	onBrowser := target != nil && target.isWindow() && target.window.reading.Page != nil
	result.Outside = target.inBrowserBar() || onBrowser && (r.At != nil || result.Focus == nil)
	if r.For != "" {
		d.last = &performed{before: v, target: target, exitCode: d.ExitCode}
		d.activity.markInput()
	}
	return &action.Reply{Result: result}, nil
}
