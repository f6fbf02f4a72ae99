package secret

import (
	"io"
	"net"
	"net/url"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	// A shorter value would be scrubbed from all sorts of text.
	minCharacters = 4
	maxValueBytes = 32 << 10
)

var siteForm = regexp.MustCompile(`^((\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*|[0-9a-f:]+)$`)

func (v *Vault) set(r *action.SetSecretRequest, in io.Reader) (*action.Reply, error) {
	e := entry{Secret: action.Secret{Name: r.Name, App: strings.TrimSpace(r.App), Exec: r.Exec, Changed: time.Now()}}
	var err error
	if e.Site, err = hostOf(r.Site); err != nil {
		return nil, err
	}
	if !e.Bound() && !r.Anywhere && !v.holdsUnbound(e.Name) {
		return nil, action.Errorf(action.Invalid, "the secret %s was not stored: with no binding, any page or command could have it", e.Name).
			Then("say where it may go, with --site HOST, --app APP or --exec; or give --anywhere")
	}
	if e.Value, err = readValue(in); err != nil {
		return nil, err
	}
	if e.TOTP = r.TOTP || isSeedURI(e.Value); e.TOTP {
		seed, err := parseSeed(e.Value)
		if err != nil {
			return nil, err
		}
		e.Value = seed.uri()
	}
	if err := v.replace(e.Name, e); err != nil {
		return nil, err
	}
	reply := &action.Reply{Result: &action.Secrets{Secrets: []action.Secret{e.Secret}}}
	if e.Value != strings.Trim(e.Value, " \t") {
		reply.Notef("The value starts or ends with a space, which was kept.")
	}
	return reply, nil
}

// holdsUnbound reports whether a secret is stored with no binding, so that a new value for it widens nothing.
func (v *Vault) holdsUnbound(name string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	stored, err := v.find(name)
	return err == nil && !stored.Bound()
}

// readValue drops what an editor or echo adds to a value. One of several lines, such as a key, keeps its last line end.
func readValue(in io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), maxValueBytes+1))
	if err != nil {
		return "", err
	}
	value := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	if line := strings.Trim(value, "\n"); !strings.Contains(line, "\n") {
		value = line
	}
	switch {
	case len(data) > maxValueBytes:
		return "", action.Errorf(action.LimitExceeded, "the value is over %d bytes", maxValueBytes).Then("copy a large file in with `cubicle cp`")
	case !utf8.ValidString(value) || strings.ContainsRune(value, 0):
		return "", action.Errorf(action.Invalid, "the value is not UTF-8 text").Then("convert it, or store it as base64")
	case utf8.RuneCountInString(strings.TrimSpace(value)) < minCharacters:
		return "", action.Errorf(action.Invalid, "the value is empty, or has fewer than %d characters, which is too few to scrub", minCharacters).
			Then("type it at the prompt, or pipe it in")
	}
	return value, nil
}

// hostOf takes a site as a host, or as the address of one of its pages. Browsers leave out the usual ports.
func hostOf(site string) (string, error) {
	if site == "" {
		return "", nil
	}
	text := strings.ToLower(strings.TrimSpace(site))
	if !strings.Contains(text, "://") {
		text = "//" + text
	}
	if page, err := url.Parse(text); err == nil {
		if host, err := idna.ToASCII(strings.TrimSuffix(page.Hostname(), ".")); err == nil && siteForm.MatchString(host) {
			if port := page.Port(); port != "" && port != "80" && port != "443" {
				host = net.JoinHostPort(host, port)
			}
			return host, nil
		}
	}
	return "", action.Errorf(action.Invalid, "%s is not a site", action.Quote(action.Shorten(site, 80))).
		Then("give one host, such as example.com or *.example.com")
}
