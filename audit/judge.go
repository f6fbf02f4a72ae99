package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// effectWindow is how long after an input an effect still belongs to it.
const effectWindow = time.Second

// step is one action of the walker, with all that the judges need.
type step struct {
	// target is nil for a key or a scroll.
	target *element
	// text is what a write should leave in the target.
	text          string
	reply         reply
	before, later reading
	inputs        []received
	// screenMoved says that pixels changed after a reply that said that they would.
	screenMoved bool
	// grabbed says that a menu held the pointer after a reply that said that the target was covered.
	grabbed bool
}

func (s *step) String() string {
	if s.target == nil {
		return s.reply.String()
	}
	return fmt.Sprintf("On %s, %s", s.target, s.reply)
}

// verdicts asks every judge. One that cannot tell gives no verdict, and so counts neither way.
func (s *step) verdicts() []verdict {
	var all []verdict
	for m, judge := range []func() (fault string, judged bool){
		strayInput:   s.strayInput,
		unreadWrite:  s.unreadWrite,
		missedEffect: s.missedEffect,
		falseAlarm:   s.falseAlarm,
	} {
		if judge == nil {
			continue
		}
		fault, judged := judge()
		if fault != "" {
			fault += ". " + s.String()
		}
		if judged {
			all = append(all, verdict{measure(m), fault})
		}
	}
	return all
}

// bears reports whether one of an element's labels is the name, or the start or the main part of it.
func bears(labels []string, name string) bool {
	want := letters(name)
	return want != "" && slices.ContainsFunc(labels, func(label string) bool {
		has := letters(label)
		cut := strings.HasSuffix(name, "…") && strings.HasPrefix(has, want)
		return has == want || cut || (strings.Contains(want, has) && 2*len(has) > len(want))
	})
}

// reaches reports whether an event got to the element of that name before it met any other control.
func (r received) reaches(name string) bool {
	for _, node := range r.Path {
		if bears(node.Labels, name) {
			return true
		}
		if node.Control {
			return false
		}
	}
	return false
}

// inSight reports whether the page itself had a control of the target's name within reach.
func (s *step) inSight() bool {
	return s.before.page != nil && slices.ContainsFunc(s.before.page.Reachable, func(labels []string) bool { return bears(labels, s.target.name) })
}

// samePage reports whether the witness read one document both times.
func (s *step) samePage() bool {
	return s.before.page != nil && s.later.page != nil && s.before.page.Loaded == s.later.page.Loaded
}

func (s *step) strayInput() (string, bool) {
	switch {
	case s.target == nil:
		return "", false
	case s.text != "":
		return s.collateralWrite()
	case s.before.page != nil:
		return s.strayInPage()
	}
	return s.strayOnDesktop()
}

func (s *step) strayInPage() (string, bool) {
	if slices.ContainsFunc(s.inputs, func(r received) bool { return r.reaches(s.target.name) }) {
		return "", true
	}
	if !s.inSight() {
		return "", false // The page does not know it by that name.
	}
	press := slices.IndexFunc(s.inputs, func(r received) bool { return r.Type == "pointerdown" })
	if press >= 0 {
		return fmt.Sprintf("the press went to %v", s.inputs[press].Path[:min(3, len(s.inputs[press].Path))]), true
	}
	if !s.reply.failed && strings.HasPrefix(s.reply.call, "click") {
		return "the page received no press", true
	}
	return "", true
}

// strayOnDesktop goes by the later outline: a click must not mark another element in the target's place, nor leave a box as it was.
func (s *step) strayOnDesktop() (string, bool) {
	now := s.later.outline.byRef()[s.target.ref]
	if now == nil || !s.later.whole || !now.is("checkbox", "radio", "tab", "treeitem", "row", "cell", "listitem", "option") {
		return "", false
	}
	marked := func(e *element) bool { return e.has("checked") || e.has("selected") }
	if marked(now) != marked(s.target) || now.has("expanded") != s.target.has("expanded") || now.has("mixed") != s.target.has("mixed") {
		return "", true
	}

	was := s.before.outline.byRef()
	if slices.ContainsFunc(s.later.outline, func(e *element) bool { return e.has("modal") && was[e.ref] == nil }) {
		return "", false // A file dialog that cannot open a place says so, and marks another.
	}
	for _, other := range s.later.outline {
		old := was[other.ref]
		if other.role == now.role && old != nil && marked(other) && !marked(old) && !marked(now) {
			if other.name != "" && other.name == now.name {
				return "", false // Thunar marks the first of two entries for one place, whichever is pressed.
			}
			return fmt.Sprintf("it marked %s instead", other), true
		}
	}
	return "", true
}

// collateralWrite looks for another field that lost its text or got the new one.
func (s *step) collateralWrite() (string, bool) {
	if s.samePage() {
		for _, now := range s.later.page.Fields {
			i := slices.IndexFunc(s.before.page.Fields, func(f pageField) bool { return f.ID == now.ID })
			if i < 0 || s.target.name == "" || len(now.Labels) == 0 || bears(now.Labels, s.target.name) {
				continue
			}
			was := s.before.page.Fields[i]
			if was.Text != now.Text && !was.Multiline && !s.targetHolds() {
				return fmt.Sprintf("the field %q went from %q to %q", now.Labels, was.Text, now.Text), true
			}
		}
		return "", true
	}
	if s.before.page != nil || !s.later.whole || !s.before.whole {
		return "", false
	}

	later := s.later.outline.byRef()
	for _, was := range s.before.outline {
		sibling := was != s.target && was.parent == s.target.parent && was.role == s.target.role && was.is("paragraph", "cell")
		if !sibling || was.value == "" || later[was.parent.ref] == nil {
			continue
		}
		kept := func(e *element) bool { return e.role == was.role && e.value == was.value }
		if !slices.ContainsFunc(s.later.outline, kept) {
			return fmt.Sprintf("%s lost its text", was), true
		}
	}
	return "", true
}

// holds reports whether a field holds the step's text. It may space or punctuate one line in its own way, if the reply says so.
func (s *step) holds(field string) bool {
	noted := strings.Contains(s.reply.text, fmt.Sprintf("shows it as %q", field)) && !strings.Contains(s.text, "\n")
	return holdsText(field, s.text) || (noted && letters(field) == letters(s.text))
}

// holdsText reports whether a field holds what was written. A field may change the letters' case, and give a number decimals and a unit.
func holdsText(field, written string) bool {
	field, written = strings.TrimRight(field, "\n"), strings.TrimRight(written, "\n")
	field = strings.ReplaceAll(field, "\u00a0", " ")
	number := regexp.MustCompile(`^\D*` + regexp.QuoteMeta(written) + `([.,]0*)?([^\d.,].*)?$`)
	return strings.EqualFold(field, written) || (strings.Trim(written, "0123456789") == "" && number.MatchString(field))
}

// listMark matches the bullet or number that a word processor puts before a paragraph.
var listMark = regexp.MustCompile(`^([^\pL\d\s]|[\da-zA-Z.]{1,5}[.)])\s`)

// isEditor reports whether a field is the page's editor, and not a box of one line beside it, such as its search.
func (p *pageReading) isEditor(field *element) bool {
	return p.Editor != "" && !slices.ContainsFunc(p.Fields, func(f pageField) bool { return !f.Multiline && bears(f.Labels, field.name) })
}

func (s *step) targetHolds() bool {
	if page := s.later.page; page != nil {
		named := func(f pageField) bool { return bears(f.Labels, s.target.name) }
		known := slices.ContainsFunc(page.Fields, named)
		holds := func(f pageField) bool { return s.holds(f.Text) && (named(f) || !known) }
		if page.isEditor(s.target) {
			return holdsText(page.Editor, s.text)
		}
		return slices.ContainsFunc(page.Fields, holds)
	}
	// A paragraph that is replaced may come back as another element.
	same := func(e *element) bool {
		if e.is("paragraph") {
			return holdsText(listMark.ReplaceAllString(e.value, ""), s.text)
		}
		return e.ref == s.target.ref && s.holds(e.value)
	}
	return slices.ContainsFunc(s.later.outline, same)
}

// canReadBack is false if the field has gone, or the desktop could not be read.
func (s *step) canReadBack() bool {
	if s.before.page != nil {
		return s.samePage() && s.later.outline.byRef()[s.target.ref] != nil
	}
	return s.later.whole && (s.later.outline.byRef()[s.target.ref] != nil || s.target.is("paragraph"))
}

func (s *step) unreadWrite() (string, bool) {
	if s.text == "" || s.reply.failed || !s.canReadBack() {
		return "", false
	}
	if s.targetHolds() {
		return "", true
	}
	if s.later.page != nil && s.later.page.isEditor(s.target) {
		return "the editor holds " + brief(s.later.page.Editor), true
	}
	return fmt.Sprintf("it is now %v", s.later.outline.byRef()[s.target.ref]), true
}

// changedSince reports whether the page did anything after a moment.
func (s *step) changedSince(moment time.Time) bool {
	page := s.later.page
	after := func(at int64) bool { return at > moment.UnixMilli() }
	return page != nil && (after(int64(page.Loaded)) || slices.ContainsFunc(page.Changes, after))
}

// inputTime is when the page got the last of the input, or else when the call began.
func (s *step) inputTime() time.Time {
	for _, input := range slices.Backward(s.inputs) {
		if input.Type != "focusin" {
			return time.UnixMilli(input.At)
		}
	}
	return s.reply.began
}

func (s *step) missedEffect() (string, bool) {
	if s.reply.failed || !s.before.whole || !s.later.whole {
		return "", false
	}
	if saysPending.MatchString(s.reply.text) {
		return "", true
	}
	fault := s.untold()
	// A page tells when it changed. Elsewhere only the time of the look bounds that.
	tooLate := s.changedSince(s.reply.ended) && s.changedSince(s.inputTime().Add(effectWindow))
	if s.later.page == nil {
		tooLate = s.later.at.Sub(s.reply.ended) > effectWindow
	}
	if fault != "" && tooLate {
		return "", false // It may have come after the second.
	}
	return fault, true
}

// untold describes a change that the reply does not account for.
func (s *step) untold() string {
	if late := parseRefs(s.later.late); slices.ContainsFunc(s.later.outline, func(e *element) bool { return late[e.ref] && !e.isTooltip() }) {
		return "the next call said " + brief(s.later.late)
	}
	return untoldChange(s.before.outline, s.later.outline, s.reply.earlier+s.reply.text)
}

var anyRef = regexp.MustCompile(`\[(e\d+)\]`)

func parseRefs(text string) map[string]bool {
	refs := map[string]bool{}
	for _, match := range anyRef.FindAllStringSubmatch(text, -1) {
		refs[match[1]] = true
	}
	return refs
}

// isTooltip is true of what the resting pointer brings up, which is no effect of the input.
func (e *element) isTooltip() bool { return e.is("tooltip") || e.within("tooltip") }

var saysRemoved = regexp.MustCompile(`Gone:|[Cc]losed|went to|[Ss]crolled|reloaded`)

// untoldChange checks that the earlier outline and the reply together give the later one. It describes the first thing that they do not.
func untoldChange(before, later outline, reply string) string {
	was, now, told := before.byRef(), later.byRef(), parseRefs(reply)
	inView := func(e *element) bool { return !e.offscreen && !e.isTooltip() }
	for _, e := range later.filter(inView) {
		old := was[e.ref]
		switch {
		case told[e.ref] || saysCut.MatchString(reply):
		case old == nil && !strings.Contains(strings.ToLower(reply), "scrolled"):
			return fmt.Sprintf("%s is new", e)
		case old != nil && !old.offscreen && !e.is("window") && lasting(old) != lasting(e):
			return fmt.Sprintf("%s became %s", old, e)
		}
	}
	for _, e := range before.filter(inView) {
		if now[e.ref] == nil && !told[e.ref] && !saysRemoved.MatchString(reply) && !saysCut.MatchString(reply) {
			return fmt.Sprintf("%s has gone", e)
		}
	}

	if saysNothingChanged.MatchString(reply) {
		stayed := func(e *element) bool {
			return was[e.ref] != nil && now[e.ref] != nil && inView(was[e.ref]) && inView(now[e.ref])
		}
		if !slices.EqualFunc(before.filter(stayed), later.filter(stayed), func(a, b *element) bool { return a.ref == b.ref }) {
			return "the order of the elements has changed"
		}
	}
	return ""
}

// lasting is an element's line without the states that follow from what others do.
func lasting(e *element) string {
	// Only a look reads a drop-down by OCR, and only while nothing covers it. No effect promises that value.
	if e.has("read by OCR") {
		plain := *e
		plain.value, plain.states = "", slices.DeleteFunc(slices.Clone(e.states), func(state string) bool { return state == "read by OCR" })
		e = &plain
	}
	states := slices.DeleteFunc(slices.Clone(e.states), func(state string) bool { return state == "focused" || state == "covered" })
	return fmt.Sprintf("%q %q %q", e.name, e.value, states)
}

func (s *step) falseAlarm() (string, bool) {
	if !s.later.whole {
		return "", false
	}
	if s.reply.failed {
		if s.target != nil && !s.rightlyRefused() {
			return "a right action failed", true
		}
		return "", true
	}

	moved := s.screenMoved || s.later.late != "" || s.changedSince(s.reply.ended) || (s.later.page != nil && s.later.page.Animating)
	if saysChanging.MatchString(s.reply.text) && !moved {
		return "nothing changed after the reply", true
	}
	return "", true
}

// rightlyRefused reports whether another source bears the error out, or at least cannot deny it.
func (s *step) rightlyRefused() bool {
	now := s.later.outline.byRef()[s.target.ref]
	if now == nil || now.has("disabled") {
		return true
	}
	switch s.reply.code() {
	case "mismatch":
		return s.text == "" || !s.targetHolds()
	case "covered":
		if s.before.page != nil {
			prompt := func(e *element) bool { return e.is("dialog") && !e.within("document") }
			return !s.inSight() || s.before.page.ListOpen || slices.ContainsFunc(s.before.outline, prompt)
		}
		over := func(e *element) bool { return e.is("alert", "dialog") || e.root() != s.target.root() }
		return s.grabbed || slices.ContainsFunc(s.before.outline, over)
	}
	return false
}
