package steps

import (
	"cmp"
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

const shell, powershell, python, javascript = "shell", "powershell", "python", "javascript"

// arithmetic stands for a quote inside a shell's $(( )), which would run parts of a text.
const arithmetic = "(("

var wholeNumber = regexp.MustCompile(`^-?\d+$`)

// fillQuoted is fill, but a variable that stands in code is put in so that it is only ever data there.
func (v variables) fillQuoted(do string, written object) (object, error) {
	args, err := v.fill(written)
	for _, name := range slices.Sorted(maps.Keys(written)) {
		if err != nil {
			return nil, err
		}
		switch value := written[name].(type) {
		case string:
			if language := languageOf(do, name, args); language != "" {
				args[name], err = v.fillCode(language, value)
				if name == "command" && args["language"] == nil && v.standsIn(value) {
					args["language"] = "bash" // A Windows computer would give it to PowerShell, which reads other quotes.
				}
			} else if strings.HasPrefix(value, "[") && (name == "argv" || name == "cmd" || name == "exec") && placeholder.MatchString(value) {
				err = action.Errorf(action.Invalid, "it is a list written inside a text").Then("write it as a list")
			}
		case []any:
			if do != "exec" && do != "check" {
				break
			}
			i, language := codeIn(value, args[name].([]any))
			err = cmp.Or(v.checkWindowsShell(value, args[name].([]any), i), v.checkJoinedCode(value, args[name].([]any)))
			if err == nil && i > 0 {
				args[name].([]any)[i], err = v.fillCode(language, asText(value[i]))
			}
		}
		err = about(name, err)
	}
	return args, err
}

func languageOf(do, field string, args object) string {
	switch language := strings.ToLower(strings.TrimSpace(fmt.Sprint(args["language"]))); {
	case field == "expression", do == "exec" && field == "code" && language == "node":
		return javascript
	case do == "exec" && field == "code" && language == python:
		return python
	case do == "exec" && (field == "command" || field == "code") && language == powershell:
		return powershell
	case do == "exec" && (field == "command" || field == "code"):
		return shell
	}
	return ""
}

// fillCode never puts a value's own punctuation into code. So if it misreads the quotes round a
// placeholder, the code gets a wrong text or fails, and still runs nothing of the value.
func (v variables) fillCode(language, code string) (any, error) {
	var head, out strings.Builder
	end, vague := 0, false
	for n, at := range placeholder.FindAllStringSubmatchIndex(code, -1) {
		if _, known := v[code[at[2]:at[3]]]; !known {
			continue
		}
		value, err := v.expandText(code[at[0]:at[1]])
		if err != nil {
			return nil, err
		}
		out.WriteString(code[end:at[0]])
		end, vague = at[1], vague || hasUnknown(value)
		quote, err := quoteAt(language, code[:at[0]])
		switch name := fmt.Sprintf("cubicle_%d", n+1); {
		case err != nil:
			return nil, about(code[at[0]:at[1]], err)
		case quote == arithmetic:
			if !hasUnknown(value) && !wholeNumber.MatchString(asText(value)) {
				return nil, action.Errorf(action.Invalid, "%s stands in arithmetic, and is no whole number", code[at[0]:at[1]]).Then("give one")
			}
			out.WriteString(asText(value))
		case language == shell:
			fmt.Fprintf(&head, "%s='%s'; ", name, strings.ReplaceAll(asText(value), "'", `'\''`))
			fmt.Fprintf(&out, map[string]string{"": `"${%s}"`, `"`: `${%s}`, `'`: `'"${%s}"'`}[quote], name)
		case language == powershell:
			fmt.Fprintf(&head, "$%s = %s; ", name, link.PowerShellQuote(asText(value)))
			fmt.Fprintf(&out, "${%s}", name)
		case quote != "":
			out.WriteString(escape(language, asText(value)))
		default:
			out.WriteString(literal(language, value))
		}
		if head.Len()+out.Len() > longestText {
			return nil, action.Errorf(action.LimitExceeded, "with its variables filled in, the code is over %d bytes", longestText).Then("pass them through a file")
		}
	}
	if code = head.String() + out.String() + code[end:]; vague {
		return unknown{within: code}, nil
	}
	return code, nil
}

var rawPrefix = regexp.MustCompile(`(?i)\b([rb]|r[bft]|[bft]r)$`)

// quoteAt returns the quote that is open at the end of some code, or "".
func quoteAt(language, code string) (quote string, _ error) {
	var outer []string // For a shell: what each open bracket was opened in.
	escaper := cmp.Or(map[string]byte{powershell: '`'}[language], '\\')
	comment, open := cmp.Or(map[string]string{javascript: "//"}[language], "#"), ""
	for i := 0; i < len(code); i++ {
		rest := code[i:]
		switch {
		case rest[0] == escaper && (language != shell && language != powershell || quote != "'"):
			i++
		case quote != "" && strings.HasPrefix(rest, quote):
			i, quote = i+len(quote)-1, ""
		case language == shell && quote != "'" && (strings.HasPrefix(rest, "$((") || quote == "" && strings.HasPrefix(rest, "((")):
			length := strings.Index(rest, "))")
			if length < 0 {
				return arithmetic, nil
			}
			i += length + 1
		case language == shell && (quote != "'" && strings.HasPrefix(rest, "$(") || quote == "" && rest[0] == '('):
			i, outer, quote = i+strings.IndexByte(rest, '('), append(outer, quote), ""
		case quote != "":
		case language == shell && rest[0] == ')' && len(outer) > 0:
			quote, outer = outer[len(outer)-1], outer[:len(outer)-1]
		case language == shell && strings.HasPrefix(rest, "<<<"):
			i += 2
		case language == shell && strings.HasPrefix(rest, "<<") && strings.Contains(rest, "\n"):
			return "", unsafe("in or after a here-document")
		case strings.HasPrefix(rest, comment) && (language != shell || i == 0 || strings.ContainsAny(code[i-1:i], " \t\n;")):
			i += len(strings.SplitN(rest, "\n", 2)[0])
		case language == python && (strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, `'''`)):
			i, quote = i+2, rest[:3]
		case rest[0] == '"', rest[0] == '\'', rest[0] == '`' && language == javascript:
			quote, open = rest[:1], code[max(i-3, 0):i]
		}
	}
	if language == python && quote != "" && rawPrefix.MatchString(open) {
		return "", unsafe("in a raw or a bytes literal")
	}
	if language == powershell && quote == "'" {
		return "", action.Errorf(action.Invalid, "it stands in single quotes, where PowerShell fills nothing in").Then("use double quotes, or none")
	}
	return quote, nil
}

func unsafe(where string) error {
	return action.Errorf(action.Invalid, "it stands %s, where it cannot be kept as text", where).Then("pass it through env, argv or stdin")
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
		if word := asText(value); language != python {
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
	return `"` + escape(language, asText(value)) + `"`
}
