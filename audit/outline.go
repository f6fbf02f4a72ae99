package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// element is one entry of an outline. The audit reads the text that a model reads, and shares no code with what writes it.
type element struct {
	ref, role, name, value string
	states                 []string
	offscreen              bool
	parent                 *element
	// line is the whole of it, after the ref.
	line string
}

// outline holds the elements of the windows, front first. The panel and the desktop are left out.
type outline []*element

var elementLine = regexp.MustCompile(`^( *)\[(e\d+)\] ((\S+)(?: ("(?:[^"\\]|\\.)*")\??)?(?: = ("(?:[^"\\]|\\.)*"))?(?: \(([^)]*)\))?.*)$`)

func parseOutline(text string) outline {
	var all outline
	var ancestors []*element
	offscreen, skipping := false, false
	for line := range strings.Lines(testbed.OneALine(withoutEarlierEffects(text))) {
		offscreen = offscreen || strings.HasPrefix(line, "Out of view")
		match := elementLine.FindStringSubmatch(strings.TrimRight(line, "\n"))
		if match == nil {
			continue
		}

		e := &element{ref: match[2], line: match[3], role: match[4], name: unquote(match[5]), value: unquote(match[6]), offscreen: offscreen}
		if match[7] != "" {
			e.states = strings.Split(match[7], ", ")
		}
		depth := min(len(match[1]), len(ancestors))
		if depth == 0 {
			skipping = e.role == "panel" || e.role == "desktop"
		} else {
			e.parent = ancestors[depth-1]
		}
		ancestors = append(ancestors[:depth], e)
		if !skipping {
			all = append(all, e)
		}
	}
	return all
}

var earlierEffects = regexp.MustCompile(`(?m)^Before this call.*\n(?:  .*(?:\n|$))*`)

// withoutEarlierEffects drops what a reply says about the calls before it.
func withoutEarlierEffects(text string) string { return earlierEffects.ReplaceAllString(text, "") }

func unquote(quoted string) string {
	text, err := strconv.Unquote(quoted)
	if err != nil {
		return strings.Trim(quoted, `"`)
	}
	return text
}

func (e *element) String() string { return e.line }

func (e *element) has(state string) bool { return slices.Contains(e.states, state) }

func (e *element) is(roles ...string) bool { return slices.Contains(roles, e.role) }

// root returns the window or the open menu that holds the element.
func (e *element) root() *element {
	for e.parent != nil {
		e = e.parent
	}
	return e
}

// within reports whether an ancestor has the role.
func (e *element) within(role string) bool {
	return e.parent != nil && (e.parent.role == role || e.parent.within(role))
}

func (o outline) byRef() map[string]*element {
	refs := make(map[string]*element, len(o))
	for _, e := range o {
		refs[e.ref] = e
	}
	return refs
}

func (o outline) filter(keep func(*element) bool) outline {
	return slices.DeleteFunc(slices.Clone(o), func(e *element) bool { return !keep(e) })
}

// letters reduces a text to its letters and digits in lower case, so that two sources' spacing and punctuation need not agree.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
