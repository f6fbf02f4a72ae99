package main

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"
)

// walker takes controls from the outline at random, acts on them, and has each step judged.
type walker struct {
	*computer
	random *rand.Rand
	seed   uint64
	// done counts the actions, and away those since the application's main window or first page was in front.
	done, away int
	// used counts the actions on each role and name.
	used map[string]int
}

func newWalker(app *application, seed uint64) *walker {
	name := fnv.New64()
	_, _ = name.Write([]byte(app.name)) // A hash never fails.
	return &walker{random: rand.New(rand.NewPCG(seed, name.Sum64())), seed: seed, used: map[string]int{}}
}

// avoided matches controls that end the application, leave it for another, or take it minutes.
var avoided = regexp.MustCompile(`(?i)\b(quit|exit|close (document|window|all)|sign out|log ?out|shut ?down|restart|relaunch|reset|help|about|donate|` +
	`print|full ?screen|slide ?show|start from|rehearse|macros?|get involved|feedback|rss|licen[sc]es?|powered by|api|website|online|release notes|support|` +
	`new window|detach|terminal here|delete (this|your)|user interface|minimal|minimize|accessibility)\b`)

var (
	writable  = []string{"textbox", "searchbox", "spinbutton", "paragraph"}
	markable  = []string{"checkbox", "radio", "switch", "tab", "treeitem", "row", "cell", "listitem", "option"}
	pressable = []string{"button", "togglebutton", "link", "menu", "menuitem", "menuitemcheckbox", "menuitemradio", "combobox", "clickable"}
)

// cellAddress matches the name of a spreadsheet's cell, which takes text.
var cellAddress = regexp.MustCompile(`^[A-Z]+\d+$`)

// longestAway is how many actions the walker spends in a dialog or on other pages before it goes back.
const longestAway = 8

// walk acts in a computer until it has done that many actions in all. It reports false if the application is lost and needs a new computer.
func (w *walker) walk(c *computer, actions int) bool {
	w.computer = c
	w.away = 0
	now := w.look()
	home := now.outline
	for w.done < actions {
		if len(home) == 0 || len(now.outline) == 0 {
			return false
		}
		if w.strayed(home[0], now) {
			if !w.comeBack(home[0]) {
				return false
			}
			now = w.look()
			continue
		}

		w.done++
		if w.done%4 == 0 {
			w.probeAbsence(now)
		}
		now = w.act(now)
	}
	return true
}

func (w *walker) source() string {
	return fmt.Sprintf("-apps %s -jobs none -seed %d, action %d", w.app.name, w.seed, w.done)
}

func (w *walker) strayed(home *element, now reading) bool {
	atHome := now.outline[0].ref == home.ref
	if w.page != nil {
		if now.page == nil || now.page.Hidden || !strings.HasPrefix(now.page.URL, w.app.origin()) {
			return true
		}
		atHome = atHome && strings.HasPrefix(now.page.URL, w.app.url)
	}
	// A link in a desktop application may have opened the browser, which has a walk of its own.
	if w.page == nil && strings.HasSuffix(now.outline[0].name, "Chromium") {
		return true
	}
	w.away++
	if atHome {
		w.away = 0
	}
	return w.away > longestAway
}

// comeBack closes what is in front of the main window, and loads the first page again.
func (w *walker) comeBack(home *element) bool {
	w.away = 0
	for _, retreat := range []func(front *element){
		func(*element) { w.call("key", args{"keys": "Escape Escape"}) },
		func(front *element) { w.call("window", args{"action": "close", "window": front.ref}) },
		func(*element) { w.call("key", args{"keys": "Escape"}) },
		func(front *element) { w.call("window", args{"action": "close", "window": front.ref}) },
		func(*element) { w.call("window", args{"action": "focus", "window": home.ref}) },
		nil,
	} {
		now := w.call("look", args{})
		windows := parseOutline(now.text)
		if len(windows) > 0 && windows[0].ref == home.ref {
			break
		}
		if len(windows) == 0 || retreat == nil {
			return false
		}
		retreat(windows[0])
	}
	return w.page == nil || w.reload()
}

// pick prefers what it has used least, and gives fields and marks their turn however many buttons there are.
func (w *walker) pick(now outline) *element {
	usable := now.filter(func(e *element) bool {
		barred := slices.ContainsFunc(e.states, func(s string) bool { return s == "disabled" || s == "covered" || strings.HasPrefix(s, "read") })
		barred = barred || (e.is("paragraph") && w.app.prepare != "office") // Elsewhere a paragraph is only to be read.
		return e.root() == now[0] && e != now[0] && !barred && !avoided.MatchString(e.name)
	})
	if items := usable.filter(func(e *element) bool { return e.within("menu") && e.is(pressable...) }); len(items) > 0 {
		usable = items
	}

	kinds := [][]string{writable, markable, pressable, pressable}
	w.random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
	for _, roles := range kinds {
		choices := usable.filter(func(e *element) bool { return e.is(roles...) })
		if len(choices) == 0 {
			continue
		}
		choice := slices.MinFunc(outline{choices[w.random.IntN(len(choices))], choices[w.random.IntN(len(choices))]},
			func(a, b *element) int { return w.used[a.role+a.name] - w.used[b.role+b.name] })
		w.used[choice.role+choice.name]++
		return choice
	}
	return nil
}

// textFor invents a text that suits a field. One for an editor has the indents, brackets and list marks that editors like to add to.
func (w *walker) textFor(field *element, page *pageReading) string {
	multiline := page != nil && (page.isEditor(field) ||
		slices.ContainsFunc(page.Fields, func(f pageField) bool { return f.Multiline && bears(f.Labels, field.name) }))
	n := w.random.IntN(900) + 100
	switch {
	case field.is("spinbutton"):
		return fmt.Sprint(2 + n%7)
	case multiline && n%3 > 0:
		return fmt.Sprintf("if ready(%d):\n    parts = [\"a\", {1: 2}]\n    - first\n    - second\ndone", n)
	}
	return fmt.Sprint([]string{"Zoë ", "Привет мир ", "Parcel "}[n%3], n)
}

// plan chooses the next call.
func (w *walker) plan(s *step) (tool string, a args) {
	s.target = w.pick(s.before.outline)
	dice := w.random.IntN(20)
	if s.target == nil || dice == 0 {
		s.target = nil
		return "key", args{"keys": "Escape"}
	}

	ref := s.target.ref
	switch {
	case s.target.is(writable...) || (s.target.is("cell") && cellAddress.MatchString(s.target.name) && dice%3 > 0):
		s.text = w.textFor(s.target, s.before.page)
		if dice%4 < 2 {
			return "element", args{"action": "set_value", "ref": ref, "value": s.text}
		}
		return "type", args{"ref": ref, "text": s.text, "clear": true}
	case s.target.is("checkbox", "switch") && dice%2 == 0:
		return "element", args{"action": "toggle", "ref": ref}
	}
	return "click", args{"ref": ref}
}

// act does one action, has it judged, and returns the desktop as it is afterwards.
func (w *walker) act(before reading) reading {
	s := &step{before: before}
	tool, a := w.plan(s)
	if w.page != nil {
		w.page.takeInputs()
	}

	s.reply = w.call(tool, a)
	var picture string
	if saysChanging.MatchString(s.reply.text) && w.page == nil {
		picture = w.screenHash()
	}
	time.Sleep(time.Until(s.reply.began.Add(effectWindow)))
	if picture != "" || saysPending.MatchString(s.reply.text) {
		time.Sleep(effectWindow) // What was announced gets time to come.
	}
	s.later = w.look()
	if picture != "" {
		s.screenMoved = picture != w.screenHash()
	}
	if s.reply.code() == "covered" {
		s.grabbed = w.sh("python3 /mnt/audit/grabbed.py") == "True"
	}
	if w.page != nil {
		s.inputs = w.page.takeInputs()
	}

	w.record.add(w.source(), s.verdicts()...)
	w.record.update(func() { w.record.actions++ })
	if s.reply.code() == "covered" {
		w.call("key", args{"keys": "Escape"})
		return w.look()
	}
	return s.later
}

// screenHash takes a screenshot without Cubicle.
func (c *computer) screenHash() string {
	return c.sh("scrot --overwrite /tmp/screen.bmp && md5sum /tmp/screen.bmp")
}

// probeAbsence asks Cubicle about a text that is on the screen. In a page the witness says what is; elsewhere, the outlines before and after do.
func (w *walker) probeAbsence(now reading) {
	texts := now.texts()
	if len(texts) == 0 {
		return
	}
	text := texts[w.random.IntN(len(texts))]
	denial := w.denies(text)
	if denial == "" || slices.Contains(w.look().texts(), text) {
		w.record.add(w.source(), verdict{falseAbsence, denial})
	}
}

// texts returns some words that are in sight.
func (r reading) texts() []string {
	var all []string
	if r.page != nil {
		all = slices.Clone(r.page.Texts)
	} else {
		for _, e := range r.outline {
			all = append(all, e.name)
		}
	}
	return slices.DeleteFunc(all, func(text string) bool {
		return len(letters(text)) < 4 || len(text) > 60 || strings.ContainsAny(text, "\n…>")
	})
}

// namesLimit matches a reply that says that its reading was not whole.
var namesLimit = regexp.MustCompile(`(?i)\bcut\b|not read|not responding|may be missing|only the first|describes nothing`)

// denies returns the reply by which Cubicle says that a text is not on the screen, or "" if it does not.
func (c *computer) denies(text string) string {
	found := c.call("look", args{"find": text})
	if !anyRef.MatchString(found.text) && !namesLimit.MatchString(found.text) {
		return found.String()
	}
	gone := c.call("wait", args{"until": "gone", "value": text, "timeout_s": 0.1})
	if !gone.failed {
		return gone.String()
	}
	return ""
}
