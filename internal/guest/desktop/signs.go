package desktop

import (
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	mostAppeared = 8
	// longestSign keeps paragraphs out of signs.
	longestSign = 120
)

// performed is an action, as far as its signs depend on it.
type performed struct {
	before *view
	// target may be nil.
	target *item
	// text is what was typed or set, if anything.
	text *string
	// ended is when its effect was last worked out.
	ended time.Time
	// exitCode is [Platform.ExitCode].
	exitCode func(since time.Time) (int, bool)
}

// signs lists how after differs from the desktop before the action, in terms that can hold again.
func (d *performed) signs(after *view, drawn bool) (signs []action.Sign) {
	add := func(s action.Sign) { signs = append(signs, s) }
	for _, s := range after.applications() {
		if d.before.byKey[s.item.key] == nil {
			add(action.Sign{Kind: action.SignOpened, App: action.Shorten(s.App, maxName), Name: s.item.Name})
		}
	}
	for _, s := range d.before.applications() {
		if after.byKey[s.item.key] == nil {
			add(action.Sign{Kind: action.SignClosed, App: action.Shorten(s.App, maxName), Name: s.item.Name})
		}
	}
	if s := after.active(); s != nil && d.before.byKey[s.item.key] != nil && d.before.byKey[s.item.key].Name != s.item.Name && s.reading.Page == nil {
		add(action.Sign{Kind: action.SignTitle, Name: s.item.Name})
	}
	if d.navigated(after) {
		add(action.Sign{Kind: action.SignPage, Name: after.page.Name, Value: after.page.Value})
	}
	signs = append(signs, d.targetSigns(after)...)
	for _, it := range after.items {
		if it.Role == "combobox" && !it.is(Editable) && d.before.byKey[it.key] != nil && d.before.byKey[it.key].Value != it.Value {
			add(action.Sign{Kind: action.SignChosen, Name: it.Name, Value: it.Value})
		}
	}
	appeared := d.appeared(after)
	slices.SortStableFunc(appeared, func(a, b *item) int { return dullness(a) - dullness(b) })
	for _, it := range appeared[:min(len(appeared), mostAppeared)] {
		add(action.Sign{Kind: action.SignAppeared, Role: it.Role, Name: it.Name})
	}
	switch {
	case len(signs) > 0:
	case drawn && d.target != nil && undescribed(d.target):
		add(action.Sign{Kind: action.SignDrawn})
	default:
		add(action.Sign{Kind: action.SignNothing})
	}
	return signs
}

// undescribed reports whether only its pixels say what is in an item.
func undescribed(it *item) bool {
	return it.Role == "canvas" || it.isWindow() && it.window.reading.Root == nil || it.node == nil
}

func (d *performed) navigated(after *view) bool {
	if after.page == nil {
		return false
	}
	was := d.before.byKey[after.page.key]
	return was == nil || was.Value != after.page.Value
}

func (d *performed) targetSigns(after *view) (signs []action.Sign) {
	if d.target == nil || d.before.byKey[d.target.key] == nil {
		return nil
	}
	was, now := d.before.byKey[d.target.key], after.byKey[d.target.key]
	if now == nil {
		window := after.byKey[was.window.item.key]
		sameWindow := window != nil && window.Name == was.window.item.Name
		if sameWindow && (was.is(InPage) || entries[was.Role]) && !was.floats && !d.navigated(after) {
			return []action.Sign{{Kind: action.SignGone}}
		}
		return nil
	}
	if now.Role == "terminal" {
		if prompt, silent := d.prompt(was, now); prompt != "" {
			var how []string
			if silent {
				how = append(how, action.PromptSilent)
			}
			if code, known := d.commandEnd(); known && code == 0 {
				how = append(how, action.PromptSucceeded)
			}
			return []action.Sign{{Kind: action.SignPrompt, Name: prompt, Value: strings.Join(how, " ")}}
		}
	}
	if now.Role == "slider" && d.text == nil && now.Value != was.Value {
		signs = append(signs, action.Sign{Kind: action.SignChosen, Role: now.Role, Name: now.Name, Value: now.Value})
	}
	if d.text != nil && now.Role != "password" {
		if value, text := squeezed(now.Value), squeezed(*d.text); value == text {
			signs = append(signs, action.Sign{Kind: action.SignValue, Value: "whole"})
		} else if text != "" && strings.Contains(value, text) {
			signs = append(signs, action.Sign{Kind: action.SignValue, Value: "part"})
		}
	}
	for _, state := range []string{"checked", "selected", "expanded", "maximized", "minimized"} {
		if now.Has(state) && !was.Has(state) && (state != "selected" || entries[now.Role] || now.Role == "tab") {
			signs = append(signs, action.Sign{Kind: action.SignState, Value: state})
		} else if was.Has(state) && !now.Has(state) && state != "selected" {
			signs = append(signs, action.Sign{Kind: action.SignState, Value: "not " + state})
		}
	}
	return signs
}

// prompt returns the last character of a shell's prompt, if a new one has come, and whether the command printed nothing.
func (d *performed) prompt(was, now *item) (end string, silent bool) {
	cut := strings.LastIndexByte(now.Value, '\n')
	if cut < 0 || now.Value == was.Value || !strings.ContainsAny(now.Value[len(now.Value)-1:], "$#>%") {
		return "", false
	}
	command := was.Value
	if d.text != nil {
		command += *d.text
	}
	const enough = 40
	command = squeezed(command)
	return now.Value[len(now.Value)-1:], strings.HasSuffix(squeezed(now.Value[:cut]), command[max(len(command)-enough, 0):])
}

// commandEnd returns the exit code of a terminal's command, if its shell has told it.
func (d *performed) commandEnd() (code int, known bool) {
	if d.exitCode == nil {
		return 0, false
	}
	return d.exitCode(d.before.at)
}

// isNew reports whether an item was not there before the action, or said something else.
func (d *performed) isNew(it *item) bool {
	was := d.before.byKey[it.key]
	return was == nil || was.Name != it.Name
}

// appeared returns the new elements that say something which the desktop did not say before.
func (d *performed) appeared(after *view) []*item {
	var found []*item
	for _, it := range after.items {
		// An application's own labels follow the pointer and the caret, and a new window is a sign by itself.
		if it.Name == "" || len(it.Name) > longestSign || it.isWindow() || it.Role == "document" || it.mirrors() || !d.isNew(it) ||
			!it.is(InPage) && (d.before.byKey[it.key] != nil || it.window.Kind == Application && d.before.byKey[it.window.item.key] == nil) {
			continue
		}
		if it.Role == "text" && !it.is(InPage) && after.pageIsActive() { // The browser shows a link's address while the pointer is on it.
			continue
		}
		found = append(found, it)
	}
	if len(found) == 0 {
		return nil
	}
	said := make(map[[2]string]bool, len(d.before.items))
	for _, it := range d.before.items {
		said[[2]string{it.Role, it.Name}] = true
	}
	return slices.DeleteFunc(found, func(it *item) bool { return said[[2]string{it.Role, it.Name}] })
}

// dullness ranks what appears by how little it says of an action's success.
func dullness(it *item) int {
	for up := it; up != nil; up = up.parent {
		if up.Role == "alert" || up.Role == "status" || up.Role == "dialog" {
			return 0
		}
	}
	switch {
	case it.Role == "heading", it.floats && len(menusAbove(it)) < 2:
		return 1
	case it.Role == "text" && it.is(InPage):
		return 2
	case entries[it.Role]:
		return 3
	}
	return 4
}
