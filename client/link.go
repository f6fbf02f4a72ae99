package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync/atomic"

	"github.com/cubicle-computer/cubicle/action"
)

// link is the way to a daemon, and perhaps to one of its computers.
type link struct {
	http          *http.Client
	origin, token string
	computer      string
}

var tokenForm = regexp.MustCompile(`^[!-~]+$`)

func newLink(config Config) (link, error) {
	given := strings.TrimSpace(cmp.Or(config.URL, os.Getenv("CUBICLE_URL")))
	token := strings.TrimSpace(cmp.Or(config.Token, os.Getenv("CUBICLE_TOKEN")))
	address, err := url.Parse(given)
	switch {
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		return link{}, action.Errorf(action.Invalid, "the daemon's URL is missing, or does not start with http:// or https://").
			Then("set CUBICLE_URL to the address that `cubicle serve --status` prints")
	case !tokenForm.MatchString(token):
		return link{}, action.Errorf(action.Invalid, "the token is missing, or is not one word").
			Then("set CUBICLE_TOKEN to the key that `cubicle token create NAME` prints")
	}
	// The daemon sends no redirect, and following one would turn a change into a GET.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return link{http: &http.Client{Transport: config.Transport, CheckRedirect: stay}, origin: address.Scheme + "://" + address.Host, token: token}, nil
}

func (l link) handle(name string) *Computer {
	l.computer = cmp.Or(name, action.DefaultComputer)
	return &Computer{verbs{l}}
}

// send returns the body of an answer that is no failure.
func (l link) send(ctx context.Context, method, path string, body io.Reader, size int64) (io.ReadCloser, error) {
	var connected atomic.Bool
	traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})
	if size == 0 {
		body = http.NoBody
	}
	request, err := http.NewRequestWithContext(traced, method, l.origin+"/api/v1/"+path, body)
	if err != nil {
		return nil, err
	}
	request.ContentLength = size
	request.Header.Set("Authorization", "Bearer "+l.token)
	if method == http.MethodPost {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := l.http.Do(request)
	switch {
	case err != nil && ctx.Err() == nil && !connected.Load():
		return nil, action.Errorf(action.Unavailable, "the daemon at %s does not answer: %v", l.origin, cmp.Or(errors.Unwrap(err), err)).
			Then("check CUBICLE_URL against `cubicle serve --status`")
	case err != nil:
		return nil, broken(ctx, err)
	case response.StatusCode == http.StatusOK:
		return response.Body, nil
	}
	defer response.Body.Close()
	var failure action.Error
	if json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&failure) == nil && failure.Code != "" {
		return nil, &failure
	}
	code := action.Failed
	if response.StatusCode >= http.StatusInternalServerError { // A proxy may have passed the call on.
		code = action.OutcomeUnknown
	}
	return nil, action.Errorf(code, "%s answered with the status %d, and not as Cubicle does", l.origin, response.StatusCode).
		Then("check CUBICLE_URL, the daemon's release, and any proxy before it")
}

func broken(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return action.Errorf(action.OutcomeUnknown, "no whole answer came from the daemon: %v", err).Then("check the computer's state before you repeat the call")
}

// exchange sends a body, and decodes the answer.
func (l link) exchange(ctx context.Context, method, path string, body io.Reader, size int64, into any) error {
	answer, err := l.send(ctx, method, path, body, size)
	if err != nil {
		return err
	}
	defer answer.Close()
	data, err := io.ReadAll(answer)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return broken(ctx, err)
	}
	return nil
}

func (l link) post(ctx context.Context, path string, args, into any) error {
	body, err := json.Marshal(args)
	if err != nil {
		return action.Errorf(action.Invalid, "the arguments cannot be written as JSON: %v", err)
	}
	return l.exchange(ctx, http.MethodPost, path, bytes.NewReader(body), int64(len(body)), into)
}
