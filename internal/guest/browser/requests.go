package browser

import (
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
)

// showRequests serves browser action=requests.
func (b *Browser) showRequests(ctx context.Context, r *action.BrowserRequest, budget int) (*action.BrowserResult, error) {
	b.mu.Lock()
	p := b.pipe
	c := &concealer{known: slices.Collect(maps.Values(b.requests.passwords))}
	var all []exchange
	for _, x := range b.requests.all {
		all = append(all, *x)
	}
	b.mu.Unlock()
	// The longest goes first, since another may be a part of it.
	slices.SortFunc(c.known, func(x, y string) int { return len(y) - len(x) })

	id := strings.ToLower(strings.TrimSpace(r.Request))
	if id == "" {
		return listRequests(all, c, r, budget), nil
	}
	i := slices.IndexFunc(all, func(x exchange) bool { return x.shown.ID == id })
	if i < 0 {
		return nil, action.Errorf(action.NotFound, "there is no request %s among the last %d", action.Quote(action.Shorten(id, 40)), keptRequests).
			Then("leave request out to list them")
	}
	return all[i].describe(ctx, p, c, budget), nil
}

// listRequests gives the latest that match and fit.
func listRequests(all []exchange, c *concealer, r *action.BrowserRequest, budget int) *action.BrowserResult {
	result := &action.BrowserResult{}
	const summaryBytes = 200
	budget -= summaryBytes
	omitted := 0
	for _, x := range slices.Backward(all) {
		shown := x.shown
		shown.URL = c.text(shown.URL)
		if r.Tab != "" && !strings.EqualFold(shown.Tab, strings.TrimSpace(r.Tab)) || !strings.Contains(strings.ToLower(shown.Text()), strings.ToLower(r.Text)) {
			continue
		}
		shown.URL = action.Shorten(shown.URL, 200)
		budget -= len(shown.Text()) + 1
		if budget < 0 {
			omitted++
			continue
		}
		result.Requests = append(result.Requests, shown)
	}
	slices.Reverse(result.Requests)
	switch {
	case omitted > 0:
		result.Summary = "Left out: " + action.Plural(omitted, "earlier request") + ". Narrow the list with text, such as a part of the address, POST or Fetch."
	case len(result.Requests) == 0:
		result.Summary = "There is no such request."
	default:
		result.Summary = "For one's headers and bodies, give its id as request."
	}
	return result
}

// describe gives the headers and bodies. The headers get up to half of the budget, and the request's body half of the rest.
func (x *exchange) describe(ctx context.Context, p *pipe, c *concealer, budget int) *action.BrowserResult {
	c.learn(x.sent.values)
	c.learn(x.got.values)
	shown := x.shown
	shown.URL = action.Shorten(c.text(shown.URL), budget/16)
	var notes []string
	fit := func(headers map[string]string) []action.NameValue {
		all, room := c.headers(headers), budget/4
		for i := range all {
			all[i].Value = action.Shorten(all[i].Value, 300)
			room -= len(all[i].Name) + len(all[i].Value) + len("  : \n")
			if room < 0 {
				notes = append(notes, "Left out: "+action.Plural(len(all)-i, "header")+".")
				return all[:i]
			}
		}
		return all
	}
	shown.RequestHeaders, shown.ResponseHeaders = fit(x.sent.values), fit(x.got.values)

	const notesBytes = 500
	room := func() int { return max(budget-notesBytes-len(shown.Text()), 0) }
	switch {
	case x.hasBody && (x.body == "" || !isText(x.body)):
		notes = append(notes, fmt.Sprintf("The request's body is left out: it is no text, holds a file, or is over %d KiB.", keptBytes>>10))
	case x.hasBody:
		shown.RequestBody = c.cut(x.body, room()/2)
	}
	body, why := x.responseBody(ctx, p)
	shown.ResponseBody = c.cut(body, room())
	return &action.BrowserResult{Summary: strings.TrimSpace(strings.Join(append(notes, why), " ")), Requests: []action.PageRequest{shown}}
}

// responseBody returns it, or why it cannot.
func (x *exchange) responseBody(ctx context.Context, p *pipe) (body, why string) {
	switch {
	case x.redirected || x.shown.Error != "":
		return "", ""
	case !x.ended:
		return "", "The response has not ended, so its body is not there yet."
	}
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	var got struct {
		Body          string
		Base64Encoded bool
	}
	if p == nil || p.call(ctx, x.session, "Network.getResponseBody", params{"requestId": x.requestID}, &got) != nil {
		return "", "The browser does not have the response's body. It keeps those of up to 2 MiB that a page has read, while that page is open."
	}
	if got.Base64Encoded {
		data, _ := base64.StdEncoding.DecodeString(got.Body) // The browser has encoded it.
		got.Body = string(data)
	}
	if !isText(got.Body) {
		return "", "The response's body is no text (" + action.Plural(len(got.Body), "byte") + ")."
	}
	return got.Body, ""
}

func isText(data string) bool { return utf8.ValidString(data) && !strings.ContainsRune(data, 0) }

// cut conceals a body, and then shortens it to what takes that many bytes once it is indented.
func (c *concealer) cut(body string, room int) string {
	text := c.text(body)
	for i, r := range text {
		room -= utf8.RuneLen(r)
		if r == '\n' {
			room -= len("  ")
		}
		if room < 0 {
			return fmt.Sprintf("%s\n[Cut after %d of %d bytes.]", text[:i], i, len(body))
		}
	}
	return text
}
