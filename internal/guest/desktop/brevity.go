package desktop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// The ranks of a change, by how soon it gets room in a reply.
const (
	rankUrgent = iota
	rankChanged
	rankControl
	rankInView
	rankOutOfView
)

const (
	// slack is how far an effect may exceed its budget in order to leave nothing out.
	slack = 400
	// farControls is how many of a large new page's fields and buttons that are out of view an effect lists.
	farControls = 12
)

// rank puts dialogs, menus and alerts first, and then what has changed.
func (c *comparison) rank(ch *change) int {
	if ch.Offscreen {
		return rankOutOfView
	}
	for up := ch.item; up != nil; up = up.parent {
		opened := up.isWindow() && c.before.byKey[up.key] == nil && up.window.reading.Page == nil
		if opened || up.floats || up.Role == "dialog" || up.Role == "alert" || up.Role == "status" {
			return rankUrgent
		}
	}
	switch {
	case ch.was != nil:
		return rankChanged
	case ch.isFormControl() || ch.Role == "document" || ch.Role == "heading":
		return rankControl
	}
	return rankInView
}

func (it *item) isFormControl() bool { return fields[it.Role] || ticks[it.Role] || it.Role == "button" }

func (ch *change) size() int {
	return len(ch.element.Line()) + ch.Depth + 3 + len(strings.Join(ch.was, ", "))
}

// fit puts into the effect the changes that matter most, in the order of the outline, and counts the others.
func (c *comparison) fit(budget int) {
	if budget <= 0 {
		c.effect.Omitted += len(c.changes)
		return
	}
	total := 0
	for _, ch := range c.changes {
		total += ch.size()
	}
	chosen := c.changes
	if total > budget+slack {
		chosen = c.choose(budget)
	}
	c.effect.Omitted += len(c.changes) - len(chosen)

	depths := map[*item]int{}
	for _, ch := range chosen {
		if ch.was != nil {
			c.effect.Changed = append(c.effect.Changed, action.Delta{Element: ch.element, Was: ch.was})
			continue
		}
		up := ch.parent
		for up != nil && depths[up] == 0 { // Its parent may have been folded away.
			up = up.parent
		}
		ch.element.Depth = depths[up]
		if ch.Offscreen {
			ch.element.Depth = 0
		}
		depths[ch.item] = ch.element.Depth + 1
		if ch.revealed {
			c.effect.Revealed = append(c.effect.Revealed, ch.element)
		} else {
			c.effect.Added = append(c.effect.Added, ch.element)
		}
	}
}

func (c *comparison) choose(budget int) []*change {
	byRank := make([][]*change, rankOutOfView+1)
	far := 0
	for _, ch := range c.changes {
		rank := c.rank(ch)
		// Of a new page, what is in view and the rest of its form are enough to go on with.
		if rank == rankOutOfView && c.before.byKey[ch.window.reading.Page.Key] == nil {
			if !ch.isFormControl() || far == farControls {
				continue
			}
			far++
			rank = rankControl
		}
		byRank[rank] = append(byRank[rank], ch)
	}
	fits := map[*change]bool{}
	for _, ch := range slices.Concat(byRank...) {
		budget -= ch.size()
		if budget < 0 {
			break
		}
		fits[ch] = true
	}
	return slices.DeleteFunc(slices.Clone(c.changes), func(ch *change) bool { return !fits[ch] })
}

// foldToolbars makes one line of the many toolbar buttons that are enabled or disabled at once.
func (c *comparison) foldToolbars() {
	const few = 3
	var enabled, disabled []*change
	for _, ch := range c.changes {
		was := c.before.byKey[ch.key]
		if len(ch.was) != 1 || !ch.inside("toolbar") || was.is(Disabled) == ch.is(Disabled) || was.is(Checked) != ch.is(Checked) {
			continue
		}
		if ch.is(Disabled) {
			disabled = append(disabled, ch)
		} else {
			enabled = append(enabled, ch)
		}
	}
	if len(enabled) > few {
		c.tell("Toolbar buttons now enabled: " + strings.Join(c.fold(enabled), ", ") + ".")
	}
	if len(disabled) > few {
		c.tell("Toolbar buttons now disabled: " + strings.Join(c.fold(disabled), ", ") + ".")
	}
}

func (it *item) inside(role string) bool {
	for up := it.parent; up != nil; up = up.parent {
		if up.Role == role {
			return true
		}
	}
	return false
}

// signature is the same for elements of two pages that read alike under a name.
func signature(it *item, name string) string {
	return fmt.Sprint(it.Role, name, it.Value, it.is(Selected), it.is(Checked), it.is(Disabled))
}

// foldNavigation makes one line of the runs of links and of toolbars' buttons that a new page shares with the page before it.
func (c *comparison) foldNavigation() {
	const leastLinks = 4
	was, now := c.before.page, c.after.page
	if was == nil || now == nil || was.key == now.key || was.Value == now.Value {
		return
	}
	footer := c.foldFooter(was, now)
	known := map[string]bool{}
	for _, it := range c.before.under(was) {
		known[signature(it, it.Name)] = true
	}

	var repeated, run []*change
	links := 0
	endRun := func() {
		if links >= leastLinks && 2*links >= len(run) {
			repeated = append(repeated, run...)
		}
		run, links = nil, 0
	}
	for _, ch := range c.changes {
		if !ch.is(InPage) || fields[ch.Role] || ticks[ch.Role] || ch.Role == "heading" || !known[signature(ch.item, ch.Name)] {
			endRun()
			continue
		}
		run = append(run, ch)
		links += btoi(ch.Role == "link" || ch.inside("toolbar"))
	}
	endRun()
	if names := append(c.fold(repeated), footer...); len(names) > 0 {
		c.tell("As on the last page (new refs): " + strings.Join(names, ", ") + ".")
	}
}

// foldFooter takes out the group of links that ends both pages, and names it. Its texts often have a time or a counter.
func (c *comparison) foldFooter(was, now *item) []string {
	const leastLinks = 3
	describe := func(footer []*item) (lines []string, links int) {
		for _, it := range footer {
			name := it.Name
			if it.Role == "text" {
				name = digitRuns.ReplaceAllString(name, "")
			}
			lines = append(lines, signature(it, name))
			links += btoi(it.Role == "link")
		}
		return lines, links
	}
	footer := c.after.footer(now)
	earlier, _ := describe(c.before.footer(was))
	lines, links := describe(footer)
	if links < leastLinks || !slices.Equal(earlier, lines) {
		return nil
	}
	c.changes = slices.DeleteFunc(c.changes, func(ch *change) bool { return ch.within(footer[0]) })
	return []string{footer[0].Label() + " (numbers aside)"}
}

// footer returns the short, named group that ends a page, with what it holds.
func (v *view) footer(page *item) []*item {
	const longest = 40
	all := inReadingOrder(v.under(page))
	last := all[len(all)-1]
	for last != page && last.parent != page {
		last = last.parent
	}
	footer := all[slices.Index(all, last):]
	if last.Role != "group" || last.Name == "" || len(footer) > longest || 2*len(footer) > len(all) {
		return nil
	}
	return footer
}

// foldScrolled makes one line of what came into view only on the way to a target.
func foldScrolled(e *action.Effect, before *view) {
	const few = 8
	if len(e.Revealed) <= few {
		return
	}
	known := map[string]bool{}
	for _, it := range before.items {
		known[it.Ref] = true
	}
	count := len(e.Revealed)
	e.Revealed = slices.DeleteFunc(e.Revealed, func(shown action.Element) bool { return known[shown.Ref] })
	count -= len(e.Revealed)
	if count > 0 {
		e.Events = append(e.Events, "Scrolled to the target, past "+action.Plural(count, "unchanged element")+".")
	}
}

// dropRepeats leaves out all but the start of a long run of new elements that read alike, such as the squares of a heat map.
func (c *comparison) dropRepeats() {
	const kept, longRun = 3, 10
	alike := func(a, b *change) bool {
		return a.was == nil && b.was == nil && a.Role == b.Role && a.Name == b.Name && a.Value == b.Value &&
			slices.Equal(a.States, b.States) && !fields[a.Role] && !ticks[a.Role]
	}
	var rest []*change
	for start, end := 0, 0; start < len(c.changes); start = end {
		for end = start + 1; end < len(c.changes) && alike(c.changes[start], c.changes[end]); {
			end++
		}
		run := c.changes[start:end]
		if len(run) >= longRun {
			c.effect.Omitted += len(run) - kept
			run = run[:kept]
		}
		rest = append(rest, run...)
	}
	c.changes = rest
}

// fold takes out some changes, and returns the first of their names. A bar or a group stands for what it holds.
func (c *comparison) fold(some []*change) (names []string) {
	const shownBytes = 80
	folded := map[*item]bool{}
	for _, ch := range some {
		folded[ch.item] = true
	}

	size, others := 0, 0
	for i, ch := range some {
		name := ""
		switch {
		case folded[ch.listedParent()]:
			continue
		case controls[ch.Role] && ch.Name != "":
			name = action.Quote(action.Shorten(ch.Name, 30))
		case i+1 < len(some) && some[i+1].within(ch.item):
			name = ch.Label()
		}
		if name == "" || size >= shownBytes {
			others++
			continue
		}
		names = append(names, name)
		size += len(name) + 2
	}
	if others > 0 {
		names = append(names, action.Plural(others, "other"))
	}
	c.changes = slices.DeleteFunc(c.changes, func(ch *change) bool { return folded[ch.item] })
	return names
}

// trimLeftPage takes out of a late effect the elements of a page that the call has left since. Its alerts stay.
func trimLeftPage(e *action.Effect, before, after *view) {
	if e == nil || before.page == nil || after.byKey[before.page.key] != nil {
		return
	}
	left := map[string]bool{}
	for _, it := range before.under(before.page) {
		left[it.Ref] = dullness(it) > 0
	}
	const few = 5
	count := len(e.Added) + len(e.Revealed) + len(e.Changed)
	if count <= few {
		return
	}
	isLeft := func(element action.Element) bool { return left[element.Ref] }
	e.Added = slices.DeleteFunc(e.Added, isLeft)
	e.Revealed = slices.DeleteFunc(e.Revealed, isLeft)
	e.Changed = slices.DeleteFunc(e.Changed, func(d action.Delta) bool { return isLeft(d.Element) })
	if trimmed := count - len(e.Added) - len(e.Revealed) - len(e.Changed); trimmed > 0 {
		e.Events = append(e.Events, "The page that is now left had "+action.Plural(trimmed+e.Omitted, "new or changed element")+".")
		e.Omitted = 0
	}
}

// namePageOnce leaves a new page's URL to the line that tells of its tab, and its title to its own line. The result may be nil.
func namePageOnce(e *action.Effect, after *view, result *action.BrowserResult) {
	for i, added := range e.Added {
		if after.page == nil || added.Ref != after.page.Ref {
			continue
		}
		e.Added[i].Value = ""
		if result != nil {
			result.Summary = strings.Replace(result.Summary, " "+action.Quote(added.Name)+" ", " ", 1)
		}
	}
}
