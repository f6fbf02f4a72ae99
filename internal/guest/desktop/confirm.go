package desktop

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// confirm waits until the desktop shows every sign that the request expects, and no dialog besides.
func (t *turn) confirm(d *performed) error {
	if len(t.signs) == 0 {
		return nil
	}
	var unmet *action.Sign
	var surprise *item
	var surprised time.Time
	rest := t.watchRest()
	decided := func(v *view) bool {
		unmet, surprise = nil, t.surprise(d, v)
		if i := slices.IndexFunc(t.signs, func(s action.Sign) bool { return !t.shown(d, v, s) }); i >= 0 {
			unmet = &t.signs[i]
		}
		// A command in a terminal, and a program that is starting, can be silent for any time.
		_, commandEnded := d.commandEnd()
		if unmet != nil && (unmet.Kind != action.SignPrompt || commandEnded) && (unmet.Kind != action.SignOpened || d.target != nil) && rest.lasted(v) {
			if !slices.ContainsFunc(t.signs, func(s action.Sign) bool { return !t.shown(d, v, s) && !d.stillShows(v, s) }) {
				unmet = nil
			}
			return true
		}
		// A dialog that tells of progress goes away by itself.
		if surprise == nil || surprised.IsZero() {
			surprised = time.Now()
		}
		return surprise == nil && unmet == nil || time.Since(surprised) > max(strongestGrace, t.within/4)
	}
	if !decided(t.latest) {
		if _, err := t.until(t.within, decided); err != nil {
			return err
		}
		if unmet == nil && surprise == nil {
			_, err := t.settle(d.before)
			return err
		}
	}
	const next = "look before you go on: a retry does the step again"
	instead := strings.ReplaceAll("\n"+diff(d.before, t.latest, effectBytes/4).Text(), "\n", "\n  ")
	switch {
	case surprise != nil:
		return action.Errorf(action.WrongEffect, "the step was done, but %s opened, which it does not expect. What happened:%s", surprise.Label(), instead).Then(next)
	case unmet != nil:
		return action.Errorf(action.WrongEffect, "the step was done, but not with the effect that %s.\nWhat happened:%s", unmet, instead).Then(next)
	}
	return nil
}

// stillShows reports whether a message that was to appear is there from an earlier time. That
// counts only if the action has changed something, and has brought no other message.
func (d *performed) stillShows(v *view, s action.Sign) bool {
	named := fitting(s.Name)
	isMessage := func(it *item) bool { return dullness(it) < 3 }
	return s.Kind == action.SignAppeared && diff(d.before, v, 0).Structural() && !slices.ContainsFunc(d.appeared(v), isMessage) &&
		slices.ContainsFunc(v.items, func(it *item) bool { return (s.Role == "" || it.Role == s.Role) && named(it.Name) })
}

// surprise returns a new dialog that no sign accounts for.
func (t *turn) surprise(d *performed, v *view) *item {
	for _, it := range v.items {
		window, alert := it.isDialogWindow(), it.isPageDialog()
		if !window && !alert || d.before.byKey[it.key] != nil {
			continue
		}
		if !slices.ContainsFunc(t.signs, func(s action.Sign) bool {
			return (window && s.Kind == action.SignOpened || alert && s.Kind == action.SignAppeared && s.Role == "alert") && fitting(s.Name)(it.Name)
		}) {
			return it
		}
	}
	return nil
}

// shown reports whether a view holds a sign of an action.
func (t *turn) shown(d *performed, v *view, s action.Sign) bool {
	named := fitting(s.Name)
	ofApp := func(w *surface) bool { return s.App == "" || strings.EqualFold(w.App, s.App) }
	var was, now *item
	if d.target != nil {
		was, now = d.before.byKey[d.target.key], v.byKey[d.target.key]
	}
	switch s.Kind {
	case action.SignOpened:
		// A program that is running may show it in a window that it has, or only raise the one that shows it already.
		return slices.ContainsFunc(v.applications(), func(w *surface) bool {
			return ofApp(w) && named(w.item.Name) && (d.isNew(w.item) || w.Active && d.target == nil && !w.isDialog())
		})
	case action.SignClosed:
		return slices.ContainsFunc(d.before.applications(), func(w *surface) bool { return ofApp(w) && v.byKey[w.item.key] == nil })
	case action.SignTitle:
		return v.active() != nil && named(v.active().item.Name)
	case action.SignPage:
		loading, _ := t.Pages.Busy(t.sent)
		return !loading && d.navigated(v) && (s.Name == "" || named(v.page.Name))
	case action.SignAppeared:
		return slices.ContainsFunc(v.items, func(it *item) bool { return (s.Role == "" || it.Role == s.Role) && d.isNew(it) && named(it.Name) })
	case action.SignGone:
		return d.target != nil && now == nil
	case action.SignValue:
		if now == nil || d.text == nil {
			return false
		}
		value, text := squeezed(now.Value), squeezed(*d.text)
		if now.is(Partial) {
			value = squeezed(now.fullText(t.ctx))
		}
		return value == text || s.Value != "whole" && strings.Contains(value, text)
	case action.SignChosen:
		chosen := fitting(s.Value)
		return slices.ContainsFunc(v.items, func(it *item) bool {
			return it.Role == cmp.Or(s.Role, "combobox") && named(it.Name) && chosen(it.Value)
		})
	case action.SignState:
		state, negated := strings.CutPrefix(s.Value, "not ")
		return now != nil && now.Has(state) != negated
	case action.SignPrompt:
		if was == nil || now == nil {
			return false
		}
		end, silent := d.prompt(was, now)
		code, _ := d.commandEnd()
		return end != "" && (s.Name == "" || end == s.Name) &&
			(silent || !strings.Contains(s.Value, action.PromptSilent)) && (code == 0 || !strings.Contains(s.Value, action.PromptSucceeded))
	case action.SignDrawn:
		changed, _ := t.frames.compare(t.Screen, t.activity, false) // A screen that fails shows no sign.
		t.drawn = t.drawn || !changed.Empty()
		return t.drawn
	}
	return true
}
