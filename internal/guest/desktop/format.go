package desktop

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// This file tells a field's own formatting of a text from a change to what the text means.

var (
	invisible = strings.NewReplacer("\u00a0", " ", "\u200b", "", "\ufeff", "")
	// number leaves out digits with a leading zero, which are a code and no amount.
	number = regexp.MustCompile(`^\s*-?(0|[1-9]\d{0,14})?([.,]\d+)?\s*$`)
	// amount is a number as fields show it: in groups of three, with a currency before it or a unit after it.
	amount = regexp.MustCompile(`^(-?)\p{Sc}?\s?(-?)(\d{1,3}(?:[.,' \x{202f}]\d{3})+|\d+)(?:[.,](\d+))?\s?[\p{Sc}\p{L}%°″"]{0,3}$`)
	// weekday is what a field for a date may put first.
	weekday = regexp.MustCompile(`^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)((s|nes|rs|ur)?day)?[.,]? `)
	// dialCode is what a mask for telephone numbers puts first.
	dialCode = regexp.MustCompile(`^\+\d{1,3}[ (]`)
)

// sameText ignores what editors add to hold a caret: characters with no width, and line ends at the very end.
func sameText(asked, held string) bool {
	plain := func(text string) string { return norm.NFC.String(strings.TrimRight(invisible.Replace(text), "\n")) }
	return asked == held || plain(asked) == plain(held)
}

// reformatted reports whether held is what was asked in another letter case, as an amount or a date, or under a mask.
func reformatted(asked, held string) bool {
	held = strings.TrimSpace(invisible.Replace(held))
	if want, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(asked), ",", ".", 1), 64); err == nil && number.MatchString(asked) {
		if values := amounts(held); len(values) > 0 {
			return slices.Contains(values, want)
		}
	}
	if day := weekday.ReplaceAllString(held, ""); day != held && reformatted(asked, day) {
		return true
	}
	return sameDay(asked, held) || masked(asked, held) || masked(asked, dialCode.ReplaceAllString(held, ""))
}

// Fields show a day in one of these ways. The plain ones can mean only one day.
var (
	plainDays   = []string{"2006-1-2", "2006/1/2", "January 2, 2006", "Jan 2, 2006", "2 January 2006", "2 Jan 2006"}
	numericDays = []string{"1/2/2006", "2/1/2006", "2.1.2006", "2-1-2006", "1-2-2006"}
)

// sameDay reports whether asked is a plain date, and held a way to write it.
func sameDay(asked, held string) bool {
	for _, plain := range plainDays {
		day, err := time.Parse(plain, strings.TrimSpace(asked))
		if err != nil {
			continue
		}
		return slices.ContainsFunc(slices.Concat(plainDays, numericDays), func(layout string) bool {
			shown, err := time.Parse(layout, held)
			return err == nil && shown.Equal(day)
		})
	}
	return false
}

// amounts returns the numbers that a text can stand for. 1.234 is two, by the locale.
func amounts(text string) (values []float64) {
	parts := amount.FindStringSubmatch(strings.Replace(text, "−", "-", 1))
	if parts == nil {
		return nil
	}
	sign, whole, fraction := parts[1]+parts[2], parts[3], parts[4]
	spellings := []string{keepRunes(whole, unicode.IsDigit) + "." + fraction}
	if fraction == "" {
		spellings = append(spellings, strings.Replace(whole, ",", ".", 1))
	}
	for _, spelling := range spellings {
		if value, err := strconv.ParseFloat(sign+spelling, 64); err == nil {
			values = append(values, value)
		}
	}
	return values
}

// masked reports whether held has all that matters of asked, in order, with nothing but punctuation added.
func masked(asked, held string) bool {
	asked, held = foldText(asked), foldText(held)
	if strings.HasPrefix(asked, "-") != strings.HasPrefix(held, "-") {
		return false
	}
	rest := []rune(keepRunes(asked, func(c rune) bool { return !strings.ContainsRune(" -/():", c) }))
	for _, c := range held {
		switch {
		case len(rest) > 0 && c == rest[0]:
			rest = rest[1:]
		case isAlphanumeric(c):
			return false
		}
	}
	return len(rest) == 0 && (held != "" || asked == "")
}

// reordered reports whether two texts have the same letters and digits, in another order.
func reordered(asked, held string) bool {
	a, b := []rune(keepRunes(foldText(asked), isAlphanumeric)), []rune(keepRunes(foldText(held), isAlphanumeric))
	if slices.Equal(a, b) {
		return false
	}
	slices.Sort(a)
	slices.Sort(b)
	return slices.Equal(a, b)
}

func isAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

func keepRunes(text string, wanted func(rune) bool) string {
	return string(slices.DeleteFunc([]rune(text), func(c rune) bool { return !wanted(c) }))
}
