package fly

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	requestTime = 90 * time.Second
	maxTries    = 8
	// maxRetryAfter is the longest wait that a call sits out, and does not report.
	maxRetryAfter = time.Minute
)

type object = map[string]any

// pace keeps to Fly's limits: for each action on a Machine or an app, one request a second
// in bursts of three, and five a second in bursts of ten to read a Machine.
type pace struct {
	mu sync.Mutex
	// due is when each action would next be sent if there were no bursts.
	due map[string]time.Time
}

// limiter is the process's own, since Fly counts requests whoever makes them.
var limiter = pace{due: map[string]time.Time{}}

var readsMachine = regexp.MustCompile(`^GET /apps/[^/]+/machines/[^/]+$`)

// book takes the next turn that is at least hold away, and returns the wait for it.
func (p *pace) book(api, route string, hold time.Duration) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	gap, burst := time.Second, 2*time.Second
	if readsMachine.MatchString(route) {
		gap, burst = 200*time.Millisecond, 9*200*time.Millisecond
	}
	if hold > 0 {
		hold += burst
	}
	now := time.Now()
	due := max(p.due[api+route].Sub(now), hold)
	p.due[api+route] = now.Add(due + gap)
	return due - burst
}

// call makes a request of the Machines API, such as "GET /apps/NAME". A state that does not allow it is [action.NotReady].
func (b *Backend) call(ctx context.Context, route string, in, out any) error {
	var hold time.Duration
	for try, renewed := 1, false; ; try++ {
		token, err := b.token(ctx)
		if err == nil {
			err = poll.Sleep(ctx, limiter.book(b.api(), route, hold))
		}
		if err != nil {
			return err
		}
		status, header, body, err := b.send(ctx, token, route, in)
		hold = retryAfter(header.Get("Retry-After"), time.Second<<min(try-1, 4))
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case status == http.StatusTooManyRequests && try < maxTries && hold <= maxRetryAfter:
		case (err != nil || status >= 500) && try < 3 && hold <= maxRetryAfter && strings.HasPrefix(route, "GET "):
		case status == http.StatusUnauthorized && !renewed && b.login.Swap(nil) != nil:
			renewed, hold = true, 0 // flyctl's tokens soon expire.
		case err != nil:
			return action.Errorf(action.Unavailable, "Fly's API was not reached: %s", b.scrub(err.Error())).Then("check the network, and try again")
		case status >= 300:
			return b.refusal(route, status, body, hold)
		case out != nil && json.Unmarshal(body, out) != nil:
			return action.Errorf(action.Unavailable, "Fly's answer to %s is malformed", route).Then("try again")
		default:
			return nil
		}
	}
}

func (b *Backend) api() string {
	return b.address("FLY_FLAPS_BASE_URL", "https://api.machines.dev") + "/v1"
}

func (b *Backend) send(ctx context.Context, token, route string, in any) (status int, _ http.Header, body []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTime)
	defer cancel()
	if in != nil {
		if body, err = json.Marshal(in); err != nil {
			return 0, nil, nil, err
		}
	}
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(ctx, method, b.api()+path, bytes.NewReader(body))
	if err != nil {
		return 0, nil, nil, err
	}
	request.Header.Set("Authorization", authorization(token))
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, 32<<20))
	return response.StatusCode, response.Header, body, err
}

func retryAfter(header string, otherwise time.Duration) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(header); err == nil {
		return max(time.Until(at), 0)
	}
	return otherwise
}

func (b *Backend) refusal(route string, status int, body []byte, hold time.Duration) error {
	var said struct{ Error string }
	_ = json.Unmarshal(body, &said) // A proxy answers in plain text.
	code, next := action.Failed, "remove the cause, and try again"
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		code, next = action.Denied, b.loginAdvice()
	case status == http.StatusNotFound:
		code = action.NotFound
	case status == http.StatusConflict || status == http.StatusPreconditionFailed:
		code = action.NotReady
	case status == http.StatusTooManyRequests:
		code, next = action.RateLimited, "try again in "+hold.Round(time.Second).String()
	case status >= 500:
		code, next = action.Unavailable, "try again"
	}
	return action.Errorf(code, "Fly refused %s (%d): %s", route, status, action.Shorten(b.scrub(cmp.Or(said.Error, string(body))), 600)).Then("%s", next)
}

// keyForm matches a Machine's key, which an error that quotes its configuration would hold.
var keyForm = regexp.MustCompile(`\b[0-9a-f]{64}\b`)

// scrub takes the tokens and keys out of what Fly or flyctl said.
func (b *Backend) scrub(text string) string {
	all := b.givenToken()
	if login := b.login.Load(); login != nil {
		all += "," + *login
	}
	for _, token := range splitTokens(all) {
		text = strings.ReplaceAll(text, token, "[token]")
	}
	return strings.TrimSpace(keyForm.ReplaceAllString(text, "[hidden]"))
}
