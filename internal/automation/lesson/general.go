package lesson

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
)

// generaliser rewrites what one moment saw so that it holds with other inputs, on another computer.
type generaliser struct {
	moment *moment
	// inputs are those that have been given by this moment.
	inputs []*input
	// computer is the name of the one that it happened on, which a terminal shows.
	computer string
}

const dateWord = `(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(tember)?|oct(ober)?|nov(ember)?|dec(ember)?|` +
	`(mon|fri|sun)(day)?|tue(sday)?|wed(nesday)?|thu(rsday)?|sat(urday)?)`

var (
	numbers = regexp.MustCompile(`\d+(?:[.,:/-]\d+)*`)
	// dates matches, once its numbers are patterns, a run of the words of a date or a time.
	dates = regexp.MustCompile(`(?i)((\b` + dateWord + `\.?,? )+#|# ` + dateWord + `\b|#\pZ?[ap]m\b|# (second|minute|hour|day|week|month|year)s? ago)`)
	// untitled matches what applications call a new document, and number from the second on.
	untitled  = regexp.MustCompile(`(?i)\b(untitled|unnamed|unbenannt|sans titre)( ?#)?`)
	progress  = regexp.MustCompile(`(?i)^(saving|sending|loading|copying|moving|printing|exporting|please wait)\b|\bprogress$`)
	longWords = regexp.MustCompile(`\pL{4,}`)
	// measure matches a text that is little but a number, such as the time that a page took.
	measure = regexp.MustCompile(`^\PL*#\PL*\pL{0,3}$`)
)

// loosen lets a text that holds no input have other numbers and dates.
func loosen(text string) string {
	text = dates.ReplaceAllString(numbers.ReplaceAllString(text, action.AnyNumber), action.AnyText)
	return untitled.ReplaceAllString(text, "${1}"+action.AnyText)
}

// isOutput reports whether a text has a word of an input of several lines, as what a program prints has.
func (g generaliser) isOutput(text string) bool {
	words := longWords.FindAllString(text, -1)
	return slices.ContainsFunc(g.inputs, func(in *input) bool {
		return strings.Contains(in.value, "\n") && slices.ContainsFunc(longWords.FindAllString(in.value, -1), func(word string) bool {
			return slices.Contains(words, word)
		})
	})
}

func short(in *input) bool { return utf8.RuneCountInString(in.value) < distinctive }

// swaps returns those of the inputs that pass a test.
func (g generaliser) swaps(takes func(*input) bool) (swaps []swap) {
	for _, in := range g.inputs {
		if !in.isBox() && takes(in) {
			swaps = append(swaps, swap{in.value, in.placeholder(), in})
		}
	}
	return swaps
}

// box returns the input that says whether the moment's check box is ticked, or nil.
func (g generaliser) box() *input {
	i := slices.IndexFunc(g.inputs, func(in *input) bool { return in.source == g.moment && in.isBox() })
	if i < 0 {
		return nil
	}
	return g.inputs[i]
}

// argument puts inputs into a text that a step types, opens or runs.
func (g generaliser) argument(text string) string {
	text, used := replace(text, g.swaps(func(in *input) bool {
		return in.source == nil || in.source == g.moment || utf8.RuneCountInString(in.value) > distinctive && !g.types()
	}), false, asItIs)
	for _, in := range used {
		in.used, in.inShell = true, in.inShell || g.moment.hits("terminal") && g.moment.Verb == action.Type.Name
	}
	return text
}

// types reports whether the moment's text is an input of its own, which no other is to be found in.
func (g generaliser) types() bool {
	return slices.ContainsFunc(g.inputs, func(in *input) bool { return in.source == g.moment && in.value == strings.TrimSpace(given(g.moment)) })
}

// pattern loosens a text that an application showed. It reports whether that holds an input.
func (g generaliser) pattern(text string) (string, bool) {
	swaps := g.swaps(func(in *input) bool { return !short(in) })
	for _, in := range g.inputs {
		if in.isBox() {
			continue
		}
		// Applications show a path by its parts, which no placeholder can name.
		if base := path.Base(in.value); !strings.ContainsAny(in.value, "\n") && strings.ContainsAny(in.value, "/.") {
			for _, part := range []string{base, strings.TrimSuffix(base, path.Ext(base)), path.Dir(in.value), path.Base(path.Dir(in.value))} {
				if len(part) >= distinctive && part != in.value && (strings.Contains(in.value, "/") || !strings.ContainsAny(in.value, "@ ")) {
					swaps = append(swaps, swap{old: part, with: action.AnyText})
				}
			}
		}
		if short(in) && !numbers.MatchString(in.value) {
			swaps = append(swaps, swap{old: in.value, with: action.AnyText})
		}
	}
	swaps = append(swaps, swap{old: "@" + g.computer, with: "@" + action.AnyText})
	text, used := replace(secretMarker.ReplaceAllString(text, action.AnyText), swaps, true, loosen)
	return text, len(used) > 0
}

// row keeps, of a row that holds an input, only the cells that do.
func row(text string) string {
	cells := strings.Split(text, " | ")
	for i, cell := range cells {
		if !strings.Contains(cell, "{{") {
			cells[i] = action.AnyText
		}
	}
	return strings.Join(cells, " | ")
}

// locator puts inputs into the texts by which an element is known. Its numbers stay, since they may say which one it is.
func (g generaliser) locator(at *action.Locator) *action.Locator {
	if at == nil {
		return nil
	}
	if g.moment.Verb == action.Key.Name && at.Name == "" && g.isOutput(at.Label) {
		at = windowOf(at)
	}
	l := *at
	l.Options = nil
	l.Window, _ = g.pattern(l.Window)
	l.Label, l.Peers = secretMarker.ReplaceAllString(l.Label, action.AnyText), slices.DeleteFunc(slices.Clone(l.Peers), secretMarker.MatchString)
	l.Patch = ""
	if l.Role == action.RoleWindow && l.Point == nil {
		l.Place = nil
	}
	// What a field or a command is called does not come from what was typed, however alike they are.
	fixed := slices.Contains([]string{"textbox", "password", "combobox", "spinbutton", "menu", "terminal"}, l.Role)
	command := l.Role == "button" || l.Role == "menuitem" || l.Role == "tab"
	for _, text := range []*string{&l.Name, &l.Label, &l.Text} {
		var used []*input
		*text, used = replace(*text, g.swaps(func(in *input) bool {
			whole := strings.EqualFold(*text, in.value)
			if in.source == nil {
				return whole || !short(in)
			}
			return in.source != g.moment && !short(in) && (text == &l.Name && !fixed && (!command || !whole) || text != &l.Name && (!fixed || l.Twins > 0))
		}), false, asItIs)
		for _, in := range used {
			in.used, l.Exact, l.Peers = true, true, nil
		}
		if len(used) > 0 && text == &l.Label {
			l.Label = row(l.Label)
		}
		if len(used) > 0 && text == &l.Name && l.Twins == 0 { // What stood beside the recorded one says nothing of another.
			l.Label = ""
		}
		// The rest of a name, such as a count or a description, goes with the recorded value, unless it tells the element from a peer.
		sharesValue := func(peer string) bool { return strings.Contains(peer, used[0].value) }
		if len(used) > 0 && text == &l.Name && !fixed && !slices.ContainsFunc(at.Peers, sharesValue) {
			l.Name = withoutTail(l.Name)
		}
	}
	if words := g.countedName(at); words != "" && l.Name == at.Name {
		l.Name = words + action.AnyNumber
	}
	return &l
}

var endsInNumber = regexp.MustCompile(`^(\pL\D* )(\d+)$`)

// countedName returns the words of a link such as "Issues 12", whose number counts things and does not say which link it is.
// That shows in its having no like among its peers, and in a page that does not repeat the number.
func (g generaliser) countedName(at *action.Locator) string {
	found, page := endsInNumber.FindStringSubmatch(at.Name), g.moment.sign(action.SignPage)
	if found == nil || page == nil || at.Twins > 0 || at.Role != "link" && at.Role != "tab" {
		return ""
	}
	words, number := found[1], found[2]
	_, address, _ := strings.Cut(strings.Replace(page.Value, "//", "", 1), "/") // A host's own numbers say nothing.
	if strings.Contains(page.Name+" "+address, number) || slices.ContainsFunc(at.Peers, func(peer string) bool { return strings.HasPrefix(peer, words) }) {
		return ""
	}
	return words
}

// awaitsResult reports whether the moment waits for a text that other inputs would change, though no placeholder can say how:
// a bare number, or one that an input is only a part of.
func (g generaliser) awaitsResult() bool {
	m := g.moment
	if m.Verb != action.Wait.Name || !slices.Contains([]string{"text", "element", "window"}, m.text("until")) {
		return false
	}
	rest := placeholders.ReplaceAllString(g.argument(m.text("value")), "")
	return slices.ContainsFunc(g.inputs, func(in *input) bool {
		return !in.isBox() && numbers.MatchString(rest) && (measure.MatchString(loosen(rest)) || !short(in) && strings.Contains(rest, in.value))
	})
}

// withoutTail lets anything follow the last word of a text that holds an input. What comes before, such as a verb, stays.
func withoutTail(text string) string {
	found := placeholders.FindAllStringIndex(text, -1)
	if len(found) == 0 {
		return action.AnyText
	}
	end := found[len(found)-1][1]
	word, _, hasTail := strings.Cut(text[end:], " ")
	if !hasTail {
		return text
	}
	return text[:end] + word + " " + action.AnyText
}

// picksByInput reports whether an input says which element the moment acts on, or which page it opens.
func (g generaliser) picksByInput() bool {
	texts := []string{g.argument(g.moment.text("url")), g.argument(g.moment.text("target"))}
	if at := g.locator(g.moment.Locator); at != nil {
		texts = append(texts, at.Name)
	}
	return slices.ContainsFunc(texts, placeholders.MatchString)
}

// entryRoles are the members of a view of data, which differ from one day to the next.
var entryRoles = []string{"cell", "row", "listitem", "treeitem", "option", "icon", "link", "image"}

// isConstant reports whether an element that appeared is likely to appear again with other data.
func (g generaliser) isConstant(s action.Sign) bool {
	isData := slices.Contains(entryRoles, s.Role) || strings.Contains(s.Name, " | ") || measure.MatchString(s.Name) || g.isOutput(s.Name)
	return !isData && (s.Name == action.AnyText || strings.ContainsFunc(s.Name, unicode.IsLetter))
}

// titleTells reports whether the title of the page that the moment led to is sign enough, so that what the page holds may differ.
// After a form it is only if it has an input, since a refusal may have the same title as a success.
func (g generaliser) titleTells() bool {
	m, page := g.moment, g.moment.sign(action.SignPage)
	if page == nil || page.Name == "" || m.Locator != nil && strings.HasPrefix(m.Locator.Window, page.Name) {
		return false
	}
	_, holdsInput := g.pattern(page.Name)
	return holdsInput || m.signsIn || (m.hits("link") || m.Verb == action.Browser.Name) && !g.picksByInput()
}

// signs picks the signs that a replay is to insist on.
func (g generaliser) signs() (signs []action.Sign) {
	m := g.moment
	if len(m.Effect) == 0 {
		return nil
	}
	if g.box() != nil { // What follows depends on the input, and the toggle checks its own state.
		return []action.Sign{{Kind: action.SignNothing}}
	}
	var fixed, echo *action.Sign
	for _, s := range m.Effect {
		var holdsInput bool
		s.Name, holdsInput = g.pattern(s.Name)
		// Where an input picks the target or the page, a title that does not hold it may be that of the recorded one alone.
		if (s.Kind == action.SignPage || s.Kind == action.SignTitle) && g.picksByInput() {
			s.Name = withoutTail(s.Name)
		}
		switch s.Kind {
		case action.SignOpened:
			// The browser may be open already, and a window that tells of progress be gone again.
			if m.sign(action.SignPage) != nil || progress.MatchString(s.Name) {
				continue
			}
		case action.SignPage:
			s.Value = ""
		case action.SignChosen:
			if m.sign(action.SignValue) != nil || m.hits("combobox") && m.Verb == action.ElementVerb.Name {
				continue
			}
			if strings.Contains(s.Value, "\n") || s.Name+s.Role == "" && !m.hits("combobox", "option") { // A page's own list has only opened or shut.
				continue
			}
			// The choice itself is what matters, and so its numbers stay.
			s.Value, _ = replace(s.Value, g.swaps(func(in *input) bool { return in.source == nil && in.value == s.Value }), false, asItIs)
		case action.SignState:
			if m.text("action") == "select" && m.hits("combobox") { // Its list may be slow to shut.
				continue
			}
		case action.SignNothing:
			continue
		case action.SignAppeared:
			if s.Role == "menuitem" || s.Role == "menu" { // What a menu offers depends on what is selected. The next step knows its own item.
				s.Role, s.Name, holdsInput = "menuitem", action.AnyText, false
				if !slices.ContainsFunc(m.Effect, func(other action.Sign) bool { return other.Role == s.Role }) {
					continue
				}
			}
			if holdsInput && slices.Contains(entryRoles, s.Role) && !strings.Contains(s.Name, " | ") {
				s.Name = withoutTail(s.Name)
			}
			if holdsInput && echo == nil {
				echo = &action.Sign{Kind: s.Kind, Role: s.Role, Name: row(s.Name)}
			} else if !holdsInput && fixed == nil && g.isConstant(s) {
				fixed = &s
			}
			continue
		}
		signs = append(signs, s)
	}
	// What scrolls into view depends on the window's size, and what typing brings up on the text.
	typing := m.Verb == action.Type.Name && m.Args["submit"] == nil && m.sign(action.SignPage) == nil
	setting := (m.text("action") == "select" || m.text("action") == "set_value") && m.sign(action.SignPage) == nil
	if m.Verb == action.Scroll.Name || m.Verb == action.WindowVerb.Name || typing || setting {
		fixed, echo = nil, nil
	}
	if g.titleTells() || m.sign(action.SignTitle) != nil || m.sign(action.SignClosed) != nil && m.sign(action.SignPage) == nil {
		fixed = nil
	}
	for _, s := range []*action.Sign{fixed, echo} {
		if s != nil {
			signs = append(signs, *s)
		}
	}
	if len(signs) == 0 {
		return []action.Sign{{Kind: action.SignNothing}}
	}
	return signs
}
