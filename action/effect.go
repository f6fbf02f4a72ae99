package action

import (
	"slices"
	"strings"
)

// Effect is the difference between two moments on the desktop.
type Effect struct {
	Opened []Window `json:"opened,omitempty"`
	Closed []Window `json:"closed,omitempty"`
	// Moved holds the windows whose place, size or state changed.
	Moved []Window `json:"moved,omitempty"`
	// Active is set when a window that was already open came to the front.
	Active *Window `json:"active,omitempty"`
	// Events are things that happened, as opposed to states that differ.
	Events  []string `json:"events,omitempty"`
	Changed []Delta  `json:"changed,omitempty"`
	// Added is an outline of the elements that appeared.
	Added []Element `json:"added,omitempty"`
	// Revealed is an outline of the elements that were scrolled into view.
	Revealed []Element `json:"revealed,omitempty"`
	// Removed holds the first few elements that left the screen, of RemovedCount.
	Removed      []Element `json:"removed,omitempty"`
	RemovedCount int       `json:"removed_count,omitempty"`
	// Omitted counts the added and changed elements that did not fit.
	Omitted int `json:"omitted,omitempty"`
	// Focus is set when the keyboard's focus moved.
	Focus *Element `json:"focus,omitempty"`
	// Pixels bounds what was drawn anew.
	Pixels *Rect `json:"pixels,omitempty"`
	// Unsettled says that the desktop was still changing when the wait ended.
	Unsettled bool `json:"unsettled,omitempty"`
	// Pending names what the input set off that had not ended by then, such as a request.
	Pending string `json:"pending,omitempty"`
}

// Delta is an element as it is now, with the ways in which it differs from before.
type Delta struct {
	Element Element `json:"element"`
	// Was holds phrases such as `was "old text"` and "no longer checked".
	Was []string `json:"was"`
	// AsAsked marks a field that a fill named exactly, and that went from empty to just what was asked. The text gives only its ref.
	AsAsked bool `json:"as_asked,omitempty"`
}

// changedLines describes changes. Many in a row that are of the same kind share a line.
func changedLines(changes []Delta) (out lines) {
	var asked []string
	for _, d := range changes {
		if d.AsAsked {
			asked = append(asked, d.Element.refAndFocus())
		}
	}
	out.add(ifSet("Set as asked: %s", strings.Join(asked, ", ")))

	changes = slices.DeleteFunc(slices.Clone(changes), func(d Delta) bool { return d.AsAsked })
	for len(changes) > 0 {
		var alike []Element
		for _, d := range changes {
			if !slices.Equal(d.Was, changes[0].Was) {
				break
			}
			alike = append(alike, d.Element)
		}

		was := "each " + strings.Join(changes[0].Was, ", ")
		if len(alike) < leastShared {
			alike, was = alike[:1], strings.Join(changes[0].Was, ", ")
		}
		for _, line := range sharedLines(alike) {
			out.add("Changed: " + line + "; " + was)
		}
		changes = changes[len(alike):]
	}
	return out
}

func (e Element) refAndFocus() string {
	if e.Has("focused") {
		return "[" + e.Ref + "] (focused)"
	}
	return "[" + e.Ref + "]"
}

// Structural reports whether more than pixels changed.
func (e *Effect) Structural() bool {
	return len(e.Opened)+len(e.Closed)+len(e.Moved)+len(e.Events)+len(e.Changed)+len(e.Added)+len(e.Revealed)+e.RemovedCount+e.Omitted > 0 ||
		e.Active != nil || e.Focus != nil
}

// lineSays reports whether the effect has a line for an element that gives a state.
func (e *Effect) lineSays(ref, state string) bool {
	says := func(shown Element) bool { return shown.Ref == ref && shown.Has(state) }
	return slices.ContainsFunc(e.Added, says) || slices.ContainsFunc(e.Changed, func(d Delta) bool { return says(d.Element) })
}

// Summary describes the effect in one line: windows, dialogs, alerts and events, the first changes, and a count of the rest.
func (e *Effect) Summary() string {
	const shownChanges = 2
	brief := *e
	brief.Changed = e.Changed[:min(len(e.Changed), shownChanges)]
	brief.Added, brief.Revealed, brief.Removed, brief.Focus = nil, nil, nil, nil
	brief.RemovedCount, brief.Omitted = 0, 0
	others := len(e.Changed) - len(brief.Changed) + len(e.Added) + len(e.Revealed) + e.RemovedCount + e.Omitted

	var notices []string
	for i, added := range e.Added {
		if added.Role != "dialog" && added.Role != "alert" && added.Role != "status" {
			continue
		}
		// One that has no name says its message in the line below it.
		if added.Name == "" && i+1 < len(e.Added) && e.Added[i+1].Depth > added.Depth {
			added.Name = e.Added[i+1].Name
		}
		notices = append(notices, "New: "+added.Label())
		others--
	}
	brief.Events = slices.Concat(notices, e.Events)

	if others > 0 {
		brief.Events = append(brief.Events, Plural(others, "other element")+" came, went or changed.")
	}
	if !brief.Structural() {
		brief.Focus = e.Focus
	}
	return strings.ReplaceAll(brief.Text(), "\n", " | ")
}

// Text describes the effect.
func (e *Effect) Text() string {
	var out lines
	for _, w := range e.Closed {
		out.add("Closed: " + w.Label())
	}
	for _, w := range e.Opened {
		out.add("Opened: " + w.Line())
	}
	for _, w := range e.Moved {
		out.add("Now: " + w.Line())
	}
	if e.Active != nil && !e.lineSays(e.Active.Ref, "active") {
		out.add("Active: " + e.Active.Label())
	}
	out.add(e.Events...)
	out.add(changedLines(e.Changed)...)
	if e.RemovedCount > 0 {
		labels := each(e.Removed, Element.Label)
		if more := e.RemovedCount - len(e.Removed); more > 0 {
			labels = append(labels, Plural(more, "other"))
		}
		out.add("Gone: " + strings.Join(labels, ", "))
	}
	out.add(ifSet("New:\n%s", Outline(e.Added)))
	out.add(ifSet("Now in view:\n%s", Outline(e.Revealed)))
	if e.Omitted > 0 {
		out.addf("Left out: %s. Use look to see all.", Plural(e.Omitted, "more element"))
	}
	if e.Focus != nil && !e.lineSays(e.Focus.Ref, "focused") {
		out.add("Focus: " + e.Focus.Label())
	}
	switch {
	case e.Structural():
	case e.Pixels != nil:
		out.addf("Pixels changed in the area %s, but no window or element did.", e.Pixels)
	case e.Unsettled || e.Pending != "":
		out.add("Nothing has changed yet.")
	default:
		out.add("No visible effect.")
	}
	if e.Pending != "" {
		out.addf("More may follow, since %s. It comes with the next call.", e.Pending)
	} else if e.Unsettled {
		out.add("The screen is still changing. What follows comes with the next call.")
	}
	return out.String()
}
