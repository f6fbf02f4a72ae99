package steps

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

var rawPrefix = regexp.MustCompile(`(?i)\b([rb]|r[bft]|[bft]r)$`)

// protectLiterals writes values as Python's or JavaScript's literals, with none of their own punctuation.
// So if it misreads the quotes round a placeholder, the code gets a wrong text or fails, and still runs nothing of the value.
func (s *slots) protectLiterals(language, code string) error {
	return s.each(code, func(at *slot, before string) error {
		quote, start := openQuote(language, before)
		switch {
		case quote == "":
			at.value = literal(language, at.value)
		case language == python && rawPrefix.MatchString(before[:start]):
			return action.Errorf(action.Invalid, "%s stands in a raw or a bytes literal, where it cannot be kept as text", at.written).Then(formThatWorks)
		default:
			at.value = escape(language, AsText(at.value))
		}
		return nil
	})
}

// protectPowerShell sets a variable for each value, ahead of the code.
func (s *slots) protectPowerShell(code string) (head string, _ error) {
	var assignments strings.Builder
	err := s.each(code, func(at *slot, before string) error {
		quote, _ := openQuote(powershell, before)
		if quote == "'" {
			return action.Errorf(action.Invalid, "%s stands in single quotes, where PowerShell fills nothing in", at.written).Then("use double quotes, or none")
		}
		name := s.variableFor(at)
		fmt.Fprintf(&assignments, "$%s = %s; ", name, link.PowerShellQuote(AsText(at.value)))
		at.value = "${" + name + "}"
		return nil
	})
	return s.add("", assignments.String()), err
}

func (s *slots) variableFor(at *slot) string {
	return fmt.Sprint("cubicle_", slices.Index(s.all, at)+1)
}

// openQuote returns the quote that is open at the end of some code, or "", and where it starts.
func openQuote(language, code string) (quote string, start int) {
	escaper, comment := byte('\\'), "#"
	switch language {
	case powershell:
		escaper = '`'
	case javascript:
		comment = "//"
	}
	for i := 0; i < len(code); i++ {
		rest := code[i:]
		switch {
		case rest[0] == escaper && (language != powershell || quote != "'"):
			i++
		case quote != "" && strings.HasPrefix(rest, quote):
			i += len(quote) - 1
			quote = ""
		case quote != "":
		case strings.HasPrefix(rest, comment):
			line, _, _ := strings.Cut(rest, "\n")
			i += len(line)
		case language == python && (strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, `'''`)):
			quote, start = rest[:3], i
			i += 2
		case rest[0] == '"', rest[0] == '\'', rest[0] == '`' && language == javascript:
			quote, start = rest[:1], i
		}
	}
	return quote, start
}

// escape writes all but letters and digits as escapes, which mean the same in every kind of quotes.
func escape(language, text string) string {
	var out strings.Builder
	for _, c := range text {
		switch {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9':
			out.WriteRune(c)
		case language == python && c > 0xFFFF:
			fmt.Fprintf(&out, `\U%08x`, c)
		default:
			for _, unit := range utf16.AppendRune(nil, c) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
	}
	return out.String()
}

// literal writes a JSON value as Python or JavaScript does.
func literal(language string, value any) string {
	var items []string
	switch value := value.(type) {
	case json.Number:
		return value.String()
	case bool, nil:
		if word := AsText(value); language != python {
			return word
		}
		return map[any]string{true: "True", false: "False", nil: "None"}[value]
	case []any:
		for _, item := range value {
			items = append(items, literal(language, item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			items = append(items, literal(language, key)+": "+literal(language, value[key]))
		}
		return "({" + strings.Join(items, ", ") + "})"
	}
	return `"` + escape(language, AsText(value)) + `"`
}
