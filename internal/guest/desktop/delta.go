package desktop

import (
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// delta says how one element has changed. Its Was is empty if it has not.
func delta(was, now *item) action.Delta {
	d := action.Delta{Element: now.Element, Was: differences(was, now)}
	if now.Role == "terminal" {
		d.Element.Value = newLines(was.Value, now.Value)
	}
	return d
}

// newLines drops from a terminal's text the whole lines that it showed before, and leaves an ellipsis for them.
// Either text may begin in mid-line, where it was cut or has scrolled.
func newLines(was, now string) string {
	old, text := strings.TrimPrefix(was[:strings.LastIndexByte(was, '\n')+1], "…"), strings.TrimPrefix(now, "…")
	// When text is erased, the part that is shown starts earlier.
	if _, rest, found := strings.Cut(text, old); found && old != "" && strings.HasPrefix(was, "…") {
		return "…" + rest
	}
	for ; old != ""; old = old[1:] {
		if rest, found := strings.CutPrefix(text, old); found {
			return "…" + rest
		}
	}
	return now
}

// excerpt shortens a long earlier text to the part in which it differs from the present one, with a little on each side.
func excerpt(was, now string) string {
	const longest, margin = 60, 10
	old, text := []rune(was), []rune(now)
	if len(old) <= longest {
		return was
	}

	shared := min(len(old), len(text))
	head, tail := 0, 0
	for head < shared && old[head] == text[head] {
		head++
	}
	for tail < shared-head && old[len(old)-1-tail] == text[len(text)-1-tail] {
		tail++
	}

	start := max(head-margin, 0)
	end := min(len(old)-tail+margin, start+longest, len(old))
	part := string(old[start:end])
	if start > 0 {
		part = "…" + part
	}
	if end < len(old) {
		part += "…"
	}
	return part
}

func differences(was, now *item) (ways []string) {
	if was.Name != now.Name {
		ways = append(ways, "was named "+action.Quote(excerpt(was.Name, now.Name)))
	}
	switch {
	case was.Value == now.Value:
	case was.Value == "":
		ways = append(ways, "was empty")
	case now.Role == "terminal":
		ways = append(ways, "only new lines are shown")
	default:
		ways = append(ways, "was "+action.Quote(excerpt(was.Value, now.Value)))
	}
	if now.isWindow() {
		return ways
	}
	// Focus has a line of its own, and so has whatever covers things. A guess comes and goes with the name.
	only := func(a, b []string) string {
		isTold := func(s string) bool {
			return s == "focused" || s == "covered" || s == action.NameGuessed || slices.Contains(b, s)
		}
		return strings.Join(slices.DeleteFunc(slices.Clone(a), isTold), " and ")
	}
	switch lost, gained := only(was.States, now.States), only(now.States, was.States); {
	case lost != "":
		ways = append(ways, "was "+lost)
	case gained == "collapsed":
		ways = append(ways, "had nothing to expand")
	case gained != "":
		ways = append(ways, "was not "+gained)
	}
	return ways
}
