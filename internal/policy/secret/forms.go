package secret

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/cubicle-computer/cubicle/action"
)

// minPart is the length from which a part of a value is too rare to turn up by chance.
const minPart = 8

// forms lists the ways in which programs commonly write a value.
func forms(value string) []string {
	inner := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	marshalled, _ := json.Marshal(value) // A string always encodes.
	quoted, escaped := inner(action.Quote(value)), html.EscapeString(value)
	all := []string{value, strings.TrimSpace(value), hex.EncodeToString([]byte(value)),
		quoted, inner(string(marshalled)), asciiOnly(quoted), strings.ReplaceAll(asciiOnly(quoted), "/", `\/`),
		escaped, strings.NewReplacer("&#34;", "&quot;", "&#39;", "&#x27;").Replace(escaped), strings.NewReplacer("&#34;", `"`, "&#39;", "'").Replace(escaped),
		url.PathEscape(value), url.User(value).String()}
	// Each language and browser leaves other marks as they are.
	for _, safe := range []string{"-_.~", "-_.~/", "-_.*", "-_.!~*'()", "-_.!~*()", "-_.!~*'();/?:@&=+$,#"} {
		for _, format := range []string{"%%%02X", "%%%02x"} {
			text := percent(value, safe, format)
			all = append(all, text, strings.ReplaceAll(text, "%20", "+"))
		}
	}
	all = append(all, base64Forms(value)...)
	for line := range strings.Lines(value) {
		// Files are read, and searched, by the line.
		if line = strings.TrimSpace(line); len(line) >= minPart && !strings.HasPrefix(line, "-----") {
			all = append(all, line)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// mixture matches a value whose marks are each escaped in any way, or not at all, as in
// an address bar, a URL inside a URL, or a page that is not in UTF-8. anchor is a part of
// every match, and is quick to look for. It is empty if there is no need of a pattern.
func mixture(value string) (anchor string, _ *regexp.Regexp) {
	const maxBytes = 1000
	plain := strings.FieldsFunc(value, func(r rune) bool { return !isPlain(r) })
	if n := len(strings.Join(plain, "")); n < minCharacters || n == len(value) || len(value) > maxBytes {
		return "", nil
	}
	var pattern strings.Builder
	for _, r := range value {
		itself := regexp.QuoteMeta(string(r))
		switch {
		case isPlain(r):
			pattern.WriteString(itself)
		case r == ' ':
			pattern.WriteString(`(?:\\? |\+|%(?:25)*2[0bB])`)
		case r <= unicode.MaxASCII:
			fmt.Fprintf(&pattern, `(?i:%%(?:25)*%02x|&#?\w{2,6};|\\+(?:u00|x)%02[1]x|\\*%s)`, r, itself)
		default:
			fmt.Fprintf(&pattern, `(?i:(?:%%(?:25)*[89a-f][0-9a-f]|\\+[ux][0-9a-f]{2,4}){1,4}|%%26%%23\d+%%3b|&#?\w{2,8};|\x{fffd}|%s)`, itself)
		}
	}
	return slices.MaxFunc(plain, func(a, b string) int { return len(a) - len(b) }), regexp.MustCompile(pattern.String())
}

func isPlain(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

func percent(value, safe, format string) string {
	var out []byte
	for _, b := range []byte(value) {
		if r := rune(b); isPlain(r) || strings.ContainsRune(safe, r) {
			out = append(out, b)
		} else {
			out = fmt.Appendf(out, format, b)
		}
	}
	return string(out)
}

func asciiOnly(text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if unit <= unicode.MaxASCII {
			out = append(out, byte(unit))
		} else {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return string(out)
}

func base64Forms(value string) (all []string) {
	for _, whole := range []string{value, value + "\n"} {
		text := base64.StdEncoding.EncodeToString([]byte(whole))
		all = append(all, text)
		// The base64 program breaks its lines.
		for line := range slices.Chunk([]byte(text), 76) {
			if len(line) >= minPart {
				all = append(all, string(line))
			}
		}
	}
	// Inside longer data, such as user:password, a value starts at any of three
	// offsets, and shares its first and last character with its neighbours.
	for offset := range 3 {
		for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
			text := encoding.EncodeToString(append(make([]byte, offset), value...))
			if own := text[(offset*8+5)/6 : (offset+len(value))*8/6]; len(own) >= minPart {
				all = append(all, own)
			}
		}
	}
	return all
}
