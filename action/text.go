package action

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Nearest returns the candidate that word was most likely meant to be.
func Nearest(word string, candidates []string) string {
	best, _ := nearest(word, candidates)
	return best
}

// nearest also says how many edits away that candidate counts as.
func nearest(word string, candidates []string) (string, int) {
	word = strings.ToLower(Shorten(word, 64))
	best, bestCost := "", 1<<30
	for _, c := range candidates {
		lower := strings.ToLower(c)
		cost := 2 * editDistance(word, lower)
		if min(len(word), len(lower)) >= 3 && (slices.Contains(strings.Split(word, "_"), lower) || strings.Contains(lower, word) || abbreviates(word, lower)) {
			cost = min(cost, 3)
		}
		// Between equals, prefer the one that starts alike.
		cost *= 2
		if word == "" || lower == "" || word[0] != lower[0] {
			cost++
		}
		if cost < bestCost {
			best, bestCost = c, cost
		}
	}
	return best, bestCost / 4
}

// abbreviates reports whether short is word with letters left out, as cmd is of command.
func abbreviates(short, word string) bool {
	if short[0] != word[0] {
		return false
	}
	for i := range len(word) {
		if short != "" && short[0] == word[i] {
			short = short[1:]
		}
	}
	return short == ""
}

// editDistance counts a dropped letter as one edit and a changed one as two, so
// that an abbreviation lies nearer to its word than to another of its length.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			cost := min(row[j], row[j+1]) + 1
			if a[i] == b[j] {
				cost = min(cost, diagonal)
			}
			diagonal, row[j+1] = row[j+1], cost
		}
	}
	return row[len(b)]
}

// Shorten cuts s to at most n characters, and marks the cut.
func Shorten(s string, n int) string {
	if utf8.RuneCountInString(s) <= n {
		return s
	}
	return string([]rune(s)[:n-1]) + "…"
}

// Quote puts a guest's text on one line, in quotes that it cannot break out of.
func Quote(s string) string { return strconv.QuoteToGraphic(s) }

// JSON writes a value on one line for a reader, and so leaves <, > and & as they are. What JSON cannot hold gives null.
func JSON(value any) string {
	var out strings.Builder
	e := json.NewEncoder(&out)
	e.SetEscapeHTML(false)
	if e.Encode(value) != nil {
		return "null"
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// each returns a text for every item.
func each[T any](items []T, text func(T) string) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = text(item)
	}
	return all
}

// ifSet puts a text into a format, and gives nothing for an empty text.
func ifSet(format, text string) string {
	if text == "" {
		return ""
	}
	return fmt.Sprintf(format, text)
}

// textOf gives the text of a part that may be missing.
func textOf[T any, P interface {
	*T
	Result
}](part P) string {
	if part == nil {
		return ""
	}
	return part.Text()
}

// Plural puts a count before a noun that takes an s.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
