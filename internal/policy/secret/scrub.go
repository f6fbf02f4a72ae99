package secret

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// minFragment is the shortest piece of a value that is scrubbed beside a cut. With
// less, many a "Save As…" would lose its last letter, and give that letter away.
const minFragment = 3

// cutMark matches what a guest leaves where it has cut a text.
var cutMark = regexp.MustCompile(`…|\n\[\d+ bytes left out[^\]\n]*\]\n|\n\[Cut after \d+[^\]\n]*\]`)

func marker(name string) string { return "[secret:" + name + "]" }

// scrubber finds values in text. It never changes once made.
type scrubber struct {
	names    []string
	forms    []form
	patterns []pattern
}

type form struct{ name, text string }

// pattern is worth running on a text that holds its form.
type pattern struct {
	form
	*regexp.Regexp
}

// span is a part of a text that gives a secret away.
type span struct {
	from, to int
	name     string
}

// edges says which ends of a text were cut without a mark.
type edges struct{ start, end bool }

func newScrubber(entries []entry) *scrubber {
	if len(entries) == 0 {
		return nil
	}
	s := &scrubber{}
	for _, e := range entries {
		texts := forms(e.Value)
		if seed, err := parseSeed(e.Value); e.TOTP && err == nil {
			texts = slices.Concat(forms(seed.letters()), []string{strings.ToLower(seed.letters())}, e.codes)
		}
		if anchor, mixed := mixture(e.Value); mixed != nil && !e.TOTP {
			s.patterns = append(s.patterns, pattern{form{e.Name, anchor}, mixed})
		}
		s.names = append(s.names, e.Name)
		for _, text := range texts {
			s.forms = append(s.forms, form{e.Name, text})
		}
	}
	return s
}

// find returns the values in a text, and their fragments beside its cuts.
func (s *scrubber) find(text string, cut edges) (found []span) {
	for _, f := range s.forms {
		for at := range occurrences(text, f.text) {
			found = append(found, span{at, at + len(f.text), f.name})
		}
	}
	for _, p := range s.patterns {
		if strings.Contains(text, p.text) {
			for _, at := range p.FindAllStringIndex(text, -1) {
				found = append(found, span{at[0], at[1], p.name})
			}
		}
	}
	start := 0
	if strings.Contains(text, "…") || strings.Contains(text, "\n[") {
		for _, mark := range cutMark.FindAllStringIndex(text, -1) {
			found = s.fragments(found, text[:mark[0]], start, edges{cut.start, true})
			start, cut.start = mark[1], true
		}
	}
	return s.fragments(found, text, start, cut)
}

func occurrences(text, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at++ {
			i := strings.Index(text[at:], part)
			at += i
			if i < 0 || !yield(at) {
				return
			}
		}
	}
}

// fragments adds the pieces of values at the cut ends of text[start:].
func (s *scrubber) fragments(found []span, text string, start int, cut edges) []span {
	piece := text[start:]
	if !cut.start && !cut.end || len(piece) < minFragment {
		return found
	}
	for _, f := range s.forms {
		if cut.start && cut.end && strings.Contains(f.text, piece) {
			found = append(found, span{start, len(text), f.name})
		}
		if n := overlap(piece, f.text); cut.end && n >= minFragment {
			found = append(found, span{len(text) - n, len(text), f.name})
		}
		if n := overlap(f.text, piece); cut.start && n >= minFragment {
			found = append(found, span{start, start + n, f.name})
		}
	}
	return found
}

// overlap returns the length of the longest end of a that b starts with.
func overlap(a, b string) int {
	for n := min(len(a), len(b)); n > 0; n-- {
		if a[len(a)-n] == b[0] && a[len(a)-n:] == b[:n] {
			return n
		}
	}
	return 0
}

// unfinished returns the end of a text that more text could make into a value.
func (s *scrubber) unfinished(text string) string {
	longest := 0
	for _, f := range s.forms {
		longest = max(longest, overlap(text, f.text[:len(f.text)-1]))
	}
	return strings.Clone(text[len(text)-longest:])
}

// markerIn returns the name of a secret whose marker a text holds.
func (s *scrubber) markerIn(text string) string {
	if strings.Contains(text, "[secret:") {
		for _, name := range s.names {
			if strings.Contains(text, marker(name)) {
				return name
			}
		}
	}
	return ""
}

// pass is one scrubbing of one answer.
type pass struct {
	*scrubber
	// scrubbed names the secrets that were found.
	scrubbed []string
}

func (p *pass) text(text string) string { return p.after("", text, edges{}) }

// after scrubs a text that goes on from one that was shown before.
func (p *pass) after(shown, text string, cut edges) string {
	whole := shown + text
	found := p.find(whole, cut)
	if len(found) == 0 || text == "" {
		return text
	}
	// A text may be scrubbed twice, and a short value may be a part of a marker.
	for _, name := range p.names {
		for at := range occurrences(whole, marker(name)) {
			found = append(found, span{at, at + len(marker(name)), ""})
		}
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	var out strings.Builder
	done, open := len(shown), ""
	for _, s := range found {
		switch {
		case s.to <= done:
			continue
		case s.name == "":
			out.WriteString(whole[done:s.to])
		case s.from >= done || s.name != open:
			out.WriteString(whole[done:max(done, s.from)] + marker(s.name))
			if !slices.Contains(p.scrubbed, s.name) {
				p.scrubbed = append(p.scrubbed, s.name)
			}
		}
		done, open = s.to, s.name
	}
	return out.String() + whole[done:]
}
