package browser

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	keptRequests  = 500
	keptPasswords = 2 * keptRequests
	maxPassword   = 1024
	// keptBytes bounds each address and each body that is sent.
	keptBytes = 32 << 10
)

// networkBuffers has each page keep its latest responses, for those who ask.
var networkBuffers = params{"maxTotalBufferSize": 8 << 20, "maxResourceBufferSize": 2 << 20, "maxPostDataSize": keptBytes}

// exchange is one request with its response. Each step of a redirect is one.
type exchange struct {
	// shown has the address as it was, and no headers or bodies.
	shown action.PageRequest
	// session and requestID name it to the browser.
	session, requestID string
	sent, got          headerSet
	body               string
	hasBody, ended     bool
	redirected         bool
}

// headerSet holds headers as the page saw them, or once those are known, as they were on the wire.
type headerSet struct {
	values map[string]string
	final  bool
}

// requestLog is the latest requests of all tabs. The browser's lock guards it.
type requestLog struct {
	all  []*exchange
	last int
	// early holds the headers on the wire that came before their request did, by event and request.
	early map[[2]string]map[string]string
	// passwords holds the latest value of each password field, and fields the keys of those from the oldest on.
	passwords map[string]string
	fields    []string
	// lastTyped is what last was at the latest input to one.
	lastTyped int
}

// networkEvent holds what the log reads of the events of the domain Network.
type networkEvent struct {
	RequestID, Type, ErrorText string
	Request                    struct {
		Method, URL, PostData string
		Headers               map[string]string
		HasPostData           bool
	}
	Response, RedirectResponse *struct {
		Status  int
		Headers map[string]string
	}
	RedirectHasExtraInfo bool
	Headers              map[string]string
}

const (
	sentOnWire = "Network.requestWillBeSentExtraInfo"
	gotOnWire  = "Network.responseReceivedExtraInfo"
)

// logRequest follows an event of the domain Network.
func (b *Browser) logRequest(m *message) {
	var e networkEvent
	if !slices.Contains(loggedEvents, m.Method) || json.Unmarshal(m.Params, &e) != nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if t := b.sessions[m.Session]; t != nil {
		b.requests.hear(t.id, m, &e)
	}
}

var loggedEvents = []string{"Network.requestWillBeSent", "Network.responseReceived", "Network.loadingFinished", "Network.loadingFailed", sentOnWire, gotOnWire}

func (l *requestLog) hear(tab string, m *message, e *networkEvent) {
	var latest *exchange
	for _, x := range slices.Backward(l.all) {
		if x.requestID == e.RequestID {
			latest = x
			break
		}
	}
	switch {
	case m.Method == sentOnWire || m.Method == gotOnWire:
		l.hearWire(m.Method, e)
	case m.Method == "Network.requestWillBeSent":
		if latest != nil && e.RedirectResponse != nil {
			latest.answered(e.RedirectResponse.Status, e.RedirectResponse.Headers)
			latest.ended, latest.redirected = true, true
			if !e.RedirectHasExtraInfo {
				latest.sent.final, latest.got.final = true, true
			}
		}
		l.add(tab, m.Session, e)
	case latest == nil:
	case e.Response != nil:
		latest.answered(e.Response.Status, e.Response.Headers)
	default:
		// A frame's document ends in the session of the process that shows it.
		latest.ended, latest.session, latest.shown.Error = true, m.Session, e.ErrorText
	}
}

func (x *exchange) answered(status int, headers map[string]string) {
	x.shown.Status = status
	if !x.got.final {
		x.got.values = headers
	}
}

func (x *exchange) headersOf(event string) *headerSet {
	if event == sentOnWire {
		return &x.sent
	}
	return &x.got
}

// hearWire gives headers to the first step of their request that lacks them. They come in order, but apart from the other events.
func (l *requestLog) hearWire(event string, e *networkEvent) {
	for _, x := range l.all {
		if x.requestID == e.RequestID && !x.headersOf(event).final {
			*x.headersOf(event) = headerSet{e.Headers, true}
			return
		}
	}
	if l.early == nil || len(l.early) > keptRequests {
		l.early = map[[2]string]map[string]string{}
	}
	l.early[[2]string{event, e.RequestID}] = e.Headers
}

func (l *requestLog) add(tab, session string, e *networkEvent) {
	r := e.Request
	if !strings.HasPrefix(r.URL, "http") {
		return
	}
	l.last++
	x := &exchange{session: session, requestID: e.RequestID, sent: headerSet{values: r.Headers}, body: r.PostData, hasBody: r.HasPostData}
	x.shown = action.PageRequest{
		ID:     fmt.Sprint("r", l.last),
		Tab:    tab,
		Method: action.Shorten(r.Method, 20),
		URL:    action.Shorten(r.URL, keptBytes),
		Type:   e.Type,
	}
	for _, event := range []string{sentOnWire, gotOnWire} {
		key := [2]string{event, e.RequestID}
		if headers := l.early[key]; headers != nil {
			*x.headersOf(event) = headerSet{headers, true}
			delete(l.early, key)
		}
	}
	l.all = append(l.all[max(0, len(l.all)-keptRequests+1):], x)
}

// hearPassword takes "KEY VALUE" from a page.
func (l *requestLog) hearPassword(report string) {
	key, value, _ := strings.Cut(report, " ")
	if len(value) < minPassword || len(value) > maxPassword {
		return
	}
	// A value takes the place of the field's last one, unless a request may have carried that.
	if old := l.passwords[key]; old != "" && l.lastTyped != l.last {
		l.keepPassword(fmt.Sprint(key, " ", l.last), old)
	}
	l.keepPassword(key, value)
	l.lastTyped = l.last
}

func (l *requestLog) keepPassword(key, value string) {
	if l.passwords == nil {
		l.passwords = map[string]string{}
	}
	if l.passwords[key] == "" {
		l.fields = append(l.fields, key)
	}
	l.passwords[key] = value
	if len(l.fields) > keptPasswords {
		delete(l.passwords, l.fields[0])
		l.fields = l.fields[1:]
	}
}

// ForgetRequests drops those that have been made so far.
func (b *Browser) ForgetRequests() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.requests.all, b.requests.early = nil, nil
}
