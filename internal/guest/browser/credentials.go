package browser

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	hidden = "[hidden]"
	// minPassword and minCredential are the shortest values that are looked for in any text. Shorter ones turn up by chance.
	minPassword   = 4
	minCredential = 8
)

var (
	wordStart      = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	credentialName = regexp.MustCompile(`passw(or)?d|passphrase|passcode|secret|token([^s]|$)|cookie|sess(ion)?.?id|csrf|xsrf|signature|credential|` +
		`(api|access|private|subscription|session).?key|(one.?time|verification|security|recovery|auth).?code|card.?number|verifier|assertion|samlresponse|` +
		`(^|[^a-z])(pass|pwd?|auth|authorization|session|sid|sig|t?otp|pin|cvv|cvc|jwt|bearer)([^a-z]|$)`)

	// Each of these matches a name and its value, in that order.
	formPair   = regexp.MustCompile(`([\w.%\[\]-]+)=([^&\s#"<>?]+)`)
	jsonMember = regexp.MustCompile(`"([^"\\]{1,80})"\s*:\s*("(?:[^"\\]|\\.)*"|\d+|\[[^\[\]{}]*\])`)
	namedParts = []*regexp.Regexp{
		regexp.MustCompile(`; name="([^"]+)"\r\n(?:[^\r\n]+\r\n)*\r\n([^\r]*)`),
		regexp.MustCompile(`\bname=["']([^"']+)["'][^<>]*?\s(?:value|content)=["']([^"']*)`),
		regexp.MustCompile(`<([\w:-]+)(?:\s[^<>]*)?>([^<>]+)</`),
	}

	webToken = regexp.MustCompile(`\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*`)
	userInfo = regexp.MustCompile(`(://)[^/\s@"]+:[^/\s@"]*@`)
)

func isCredential(name string) bool {
	name = strings.ToLower(wordStart.ReplaceAllString(name, "$1-$2"))
	return credentialName.MatchString(name) && !strings.HasPrefix(name, "access-control-")
}

// concealer takes credentials out of what a page sent or got: by their names, by their forms, and by the values that it knows.
// It leaves all other bytes as they are, so that the daemon can still find the values of secrets.
type concealer struct{ known []string }

// learn notes the credentials in headers, which a body may repeat.
func (c *concealer) learn(headers map[string]string) {
	for name, value := range headers {
		if !isCredential(name) {
			continue
		}
		for line := range strings.Lines(value) {
			if strings.EqualFold(name, "Set-Cookie") {
				line, _, _ = strings.Cut(line, ";")
			}
			for _, word := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("; \n", r) }) {
				if strings.HasSuffix(strings.ToLower(name), "cookie") {
					_, word, _ = strings.Cut(word, "=")
				}
				if len(word) >= minCredential {
					c.known = append(c.known, word)
				}
			}
		}
	}
}

// headers returns them sorted.
func (c *concealer) headers(headers map[string]string) (shown []action.NameValue) {
	for name, joined := range headers {
		for value := range strings.SplitSeq(joined, "\n") {
			if isCredential(name) {
				value = hidden
			}
			shown = append(shown, action.NameValue{Name: name, Value: c.text(value)})
		}
	}
	slices.SortStableFunc(shown, func(a, b action.NameValue) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	return shown
}

func (c *concealer) text(text string) string {
	for _, value := range c.known {
		text = strings.ReplaceAll(text, value, hidden)
	}
	text = webToken.ReplaceAllString(text, hidden)
	text = userInfo.ReplaceAllString(text, "$1"+hidden+"@")
	for _, pattern := range namedParts {
		text = hideValues(text, pattern, hidden, func(name, _ string) bool { return isCredential(name) })
	}
	text = hideValues(text, jsonMember, `"`+hidden+`"`, func(name, value string) bool {
		var inner string
		return isCredential(name) || strings.Contains(value, `\`) && json.Unmarshal([]byte(value), &inner) == nil && c.text(inner) != inner
	})
	return hideValues(text, formPair, hidden, func(name, value string) bool {
		name, _ = url.QueryUnescape(name)
		inner, err := url.QueryUnescape(value)
		// In a query these two are an API's key and OAuth's code. In JSON they seldom are.
		return isCredential(name) || name == "key" || name == "code" || err == nil && inner != value && c.text(inner) != inner
	})
}

// hideValues puts marker in place of the value of each match that hides picks.
func hideValues(text string, pattern *regexp.Regexp, marker string, hides func(name, value string) bool) string {
	var out strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
		if hides(text[at[2]:at[3]], text[at[4]:at[5]]) {
			out.WriteString(text[done:at[4]] + marker)
			done = at[5]
		}
	}
	return out.String() + text[done:]
}
