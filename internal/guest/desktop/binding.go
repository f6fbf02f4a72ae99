package desktop

import (
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// checkBinding refuses to type a text that is bound to a site or an application anywhere else.
func (t *turn) checkBinding(r *action.TypeRequest) error {
	if r.OnlySite == "" && r.OnlyApp == "" {
		return nil
	}
	// A script can serve any page under a site's name, and what it records is not scrubbed.
	if r.OnlySite != "" && t.Pages.Scripted() {
		return action.Errorf(action.Denied, "this text is only for %s, and is not typed while a script is attached to the browser", action.Quote(r.OnlySite)).
			Then("nothing was typed; have the script disconnect, type it and submit, and then attach again")
	}
	t.Windows.CatchUp(t.ctx)
	where, fits := "no window", false
	// The focus may still be on its way to the field that was clicked.
	_, err := t.until(firstSign*2, func(v *view) bool {
		active, focus := v.active(), v.focus()
		if active == nil {
			return false
		}
		where, fits = action.Quote(active.App), r.OnlyApp != "" && strings.EqualFold(active.App, r.OnlyApp)
		if focus == nil || fits {
			return fits
		}
		if h, inPage := focus.node.Handle.(PageHandle); inPage && focus.is(Editable) {
			if host, _ := h.Host(t.ctx); host != "" {
				where, fits = action.Quote(host), siteMatches(r.OnlySite, host)
			}
		}
		if host := v.signInHost(focus); host != "" {
			where, fits = action.Quote(host), siteMatches(r.OnlySite, host)
		}
		return fits
	})
	if err != nil || fits {
		return err
	}
	return action.Errorf(action.Denied, "this text may be typed only into a field of %s, but the focus is in %s",
		action.Quote(strings.Trim(r.OnlySite+", "+r.OnlyApp, ", ")), where).
		Then("nothing was typed; go to that place first")
}

// signInHost returns the host that the browser names in its own prompt for a user name and a password, if a field is in that.
// No page can draw there, and the dialogs whose text a page chooses have no password field.
func (v *view) signInHost(field *item) string {
	if field.window == nil || field.window.reading.Page == nil || field.is(InPage) || !field.is(Editable) {
		return ""
	}
	for _, bubble := range v.bubbles(field.window) {
		inside := keep(v.items, func(it *item) bool { return it.within(bubble) && !it.is(InPage) })
		if !field.within(bubble) || !slices.ContainsFunc(inside, func(it *item) bool { return it.Role == "password" }) {
			continue
		}
		for _, it := range inside {
			origin, err := url.Parse(it.Name)
			if it.Role == "text" && err == nil && (origin.Scheme == "http" || origin.Scheme == "https") && origin.Path == "" {
				return origin.Host
			}
		}
	}
	return ""
}

// siteMatches compares a page's host, which may have a port, with a site such as example.com, *.example.com or example.com:8443.
func siteMatches(site, host string) bool {
	site, host = strings.ToLower(site), strings.ToLower(host)
	if name, _, err := net.SplitHostPort(host); err == nil {
		if _, _, err := net.SplitHostPort(site); err != nil {
			host = name
		}
	}
	if domain, wild := strings.CutPrefix(site, "*"); wild {
		return strings.HasPrefix(domain, ".") && strings.HasSuffix(host, domain)
	}
	return site != "" && strings.Trim(site, "[]") == strings.Trim(host, "[]")
}
