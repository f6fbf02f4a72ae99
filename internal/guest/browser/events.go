package browser

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// event holds the fields, of all the events that we follow, that we read.
type event struct {
	SessionID, TargetID, FrameID, RequestID, LoaderID string
	TargetInfo                                        targetInfo
	Context                                           struct {
		ID      int
		Name    string
		AuxData struct{ FrameID string }
	}
	ExecutionContextID, BackendNodeID int
	Frame                             struct{ ID, LoaderID, URL, UnreachableURL, SecurityOrigin string }
	Request                           struct{ Method, URL string }
	Response                          struct{ Status int }
	Args                              []remote
	ExceptionDetails                  *exception
	ResponseStatusCode                int
	ResponseHeaders                   []header
	Canceled                          bool
	TotalBytes, ReceivedBytes         float64

	Type, URL, Message, Payload, ErrorText, ResponseErrorReason, NavigationType string
	GUID, SuggestedFilename, State, FilePath                                    string
}

type targetInfo struct{ TargetID, Type, Subtype, Title, URL, BrowserContextID string }

// autoAttach has new targets wait until they are prepared. Chromium holds a page's workers too, whether or not the filter passes them.
func autoAttach(filter ...params) params {
	return params{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": filter}
}

func (b *Browser) hear(m *message) {
	b.logRequest(m)
	if strings.HasSuffix(m.Method, "ExtraInfo") || m.Method == "Network.dataReceived" {
		return
	}
	var e event
	_ = json.Unmarshal(m.Params, &e) // A field of another event can have one of our names, and another type.
	b.update(func() {
		domain, name, _ := strings.Cut(m.Method, ".")
		switch t := b.sessions[m.Session]; {
		case domain == "Target":
			b.hearTarget(t, name, &e)
		case domain == "Browser":
			b.hearDownload(name, &e)
		case t == nil:
		case domain == "Page":
			t.hearPage(m.Session, name, &e)
		case domain == "Runtime":
			t.hearRuntime(m.Session, name, &e)
		case m.Method == "Fetch.requestPaused" && (e.ResponseStatusCode != 0 || e.ResponseErrorReason != ""):
			t.fetching = t.fetching && e.FrameID != t.target
			t.hearResponse(m.Session, &e)
		case m.Method == "Fetch.requestPaused": // Only while a checkpoint is put back.
			b.pipe.send(m.Session, "Fetch.fulfillRequest", emptyDocument(e.RequestID), nil)
		case domain == "Network":
			t.hearNetwork(name, &e)
		}
	})
}

func (b *Browser) hearTarget(parent *tab, name string, e *event) {
	byTarget := func(id string) *tab {
		if i := slices.IndexFunc(b.tabs, func(t *tab) bool { return t.target == id }); i >= 0 {
			return b.tabs[i]
		}
		return nil
	}
	switch info := e.TargetInfo; name {
	case "attachedToTarget":
		t := parent
		if parent == nil && (info.Type != "page" || byTarget(info.TargetID) != nil) { // A hidden page's session, or a script's.
			return
		}
		if info.Type == "page" {
			b.lastTab++
			t = &tab{browser: b, pipe: b.pipe, id: fmt.Sprint("t", b.lastTab), target: info.TargetID, session: e.SessionID, title: info.Title, url: info.URL,
				interrupted: make(chan struct{}), frames: map[string]*frame{}, requests: map[string]request{},
				unsearched: map[string]string{}, scale: 1}
			b.ownContext = cmp.Or(b.ownContext, info.BrowserContextID)
			t.apart = info.BrowserContextID != b.ownContext
			if b.tabs = append(b.tabs, t); len(b.tabs) > 1 {
				b.announce("Tab %s opened.", t.id)
			}
		}
		b.sessions[e.SessionID] = t
		b.prepare(e.SessionID)
	case "detachedFromTarget":
		t := b.sessions[e.SessionID]
		delete(b.sessions, e.SessionID)
		if t == nil {
			return
		}
		maps.DeleteFunc(t.frames, func(_ string, f *frame) bool { return f.session == e.SessionID })
		if t.session == e.SessionID {
			t.interrupt()
			b.tabs = slices.DeleteFunc(b.tabs, func(other *tab) bool { return other == t })
			b.announce("Tab %s closed.", t.id)
		}
	case "targetInfoChanged":
		if t := byTarget(info.TargetID); t != nil && (t.title != info.Title || t.url != info.URL) {
			t.title, t.url = info.Title, info.URL
			t.changes++
		}
	case "targetCrashed":
		if t := byTarget(e.TargetID); t != nil {
			t.crashed, t.loading, t.last = true, false, nil
			t.interrupt()
			b.announce("Tab %s crashed.", t.id)
		}
	}
}

// prepare sets up a new page, frame or worker, which waits for that before it runs. A worker refuses what only a page can do.
func (b *Browser) prepare(session string) {
	send := func(method string, args params) { b.pipe.send(session, method, args, nil) }
	send("Page.enable", nil)
	send("Runtime.enable", nil)
	send("Network.enable", networkBuffers)
	send("Performance.enable", nil)
	// With the overlay, which needs the DOM's domain, a page gets the pointer's moves at once and not at its next frame.
	send("DOM.enable", nil)
	send("Overlay.enable", nil)
	send("Runtime.addBinding", params{"name": binding, "executionContextName": world})
	send("Page.addScriptToEvaluateOnNewDocument", params{"source": pageScript(), "worldName": world, "runImmediately": true})
	send("Page.addScriptToEvaluateOnNewDocument", params{"source": probeScript(), "runImmediately": true})
	send("Fetch.enable", documentResponses)
	send("Target.setAutoAttach", autoAttach(params{"type": "page", "exclude": true}, params{"type": "service_worker", "exclude": true}, params{}))
	send("Runtime.runIfWaitingForDebugger", nil)
}

func (t *tab) hearPage(session, name string, e *event) {
	b, main := t.browser, e.FrameID == t.target || e.Frame.ID == t.target
	if name == "frameNavigated" {
		if main {
			clear(t.unsearched)
		}
		t.unsearched[e.Frame.ID] = e.Frame.LoaderID
	}
	switch {
	case name == "frameStartedNavigating" && main && !strings.Contains(strings.ToLower(e.NavigationType), "samedocument"):
		t.loading, t.leaving, t.loadStarted, t.crashed = true, true, time.Now(), false
		t.fetching = false
		t.interrupt()
	case name == "frameNavigated" && main:
		t.leaving, t.url = false, e.Frame.URL
		t.revisit.arrive(e.Frame.UnreachableURL)
		b.noteOrigin(e.Frame.SecurityOrigin)
		clear(t.requests)
		if t.dialog != nil && t.dialog.kind == desktop.PrintDialog {
			t.dialog = nil
		}
		if e.Frame.UnreachableURL == "" && e.Frame.URL != "about:blank" {
			b.announce("%s", t.wentTo(e.Frame.URL))
		}
	case name == "frameStoppedLoading" && main:
		t.loading, t.leaving = false, false
	case name == "javascriptDialogOpening":
		t.dialog = &dialog{e.Type, e.Message}
		t.interrupt()
		b.announce("The page shows a dialog (%s): %s. Answer it with browser action=dialog.", e.Type, action.Quote(action.Shorten(e.Message, 500)))
	case name == "javascriptDialogClosed":
		t.dialog = nil
	case name == "fileChooserOpened":
		t.chooser = &chooser{session, e.BackendNodeID}
	case name != "navigatedWithinDocument" && name != "frameNavigated":
		return
	}
	t.changes++
	b.activity.Stirred(t.id + name)
}

func (t *tab) wentTo(url string) string {
	return "Tab " + t.id + " went to " + action.Quote(action.Shorten(url, 300)) + "."
}

func (t *tab) hearRuntime(session, name string, e *event) {
	b := t.browser
	switch name {
	case "executionContextCreated":
		if e.Context.Name == world {
			b.lastFrame++
			f := &frame{tab: t, serial: b.lastFrame, session: session, context: e.Context.ID, born: time.Now(), children: map[int]string{}}
			t.frames[e.Context.AuxData.FrameID] = f
			t.changes++
		}
	case "executionContextDestroyed", "executionContextsCleared":
		maps.DeleteFunc(t.frames, func(_ string, f *frame) bool {
			return f.session == session && (e.ExecutionContextID == 0 || f.context == e.ExecutionContextID)
		})
		t.changes++
	case "bindingCalled":
		if report, isPassword := strings.CutPrefix(e.Payload, "password "); isPassword {
			b.requests.hearPassword(report)
			return
		}
		t.changes++
		switch e.Payload {
		case "visible", "hidden":
			t.hearVisibility(e.Payload == "visible")
		case "printing", "printed":
			t.hearPrint(e.Payload == "printing")
		}
		if t.visible {
			b.activity.Stirred(fmt.Sprint(session, e.ExecutionContextID))
		}
	case "consoleAPICalled":
		parts := make([]string, len(e.Args))
		for i, arg := range e.Args {
			parts[i] = arg.String()
		}
		b.log(t, strings.Replace(e.Type, "assert", "error", 1), strings.Join(parts, " "))
	case "exceptionThrown":
		if e.ExceptionDetails != nil {
			b.log(t, "error", "Uncaught "+e.ExceptionDetails.String())
		}
	}
}

// awaitedTypes are the kinds of request whose answer is likely to change a page's outline.
var awaitedTypes = []string{"XHR", "Fetch", "Script", "Stylesheet", "Document"}

func (t *tab) hearNetwork(name string, e *event) {
	if name == "requestWillBeSent" && e.Type == "Document" && e.FrameID == t.target {
		t.fetching = true
		t.revisit.leave(t.url, e.Request.Method)
	}
	r, known := t.requests[e.RequestID]
	const mostRequests = 2000
	switch {
	case name == "requestWillBeSent" && len(t.requests) < mostRequests && !strings.HasSuffix(e.Request.URL, "/favicon.ico"):
		// A worker's script has no loader, and the end of a shared worker's is told only to that worker.
		awaited := slices.Contains(awaitedTypes, e.Type) && (e.LoaderID != "" || e.Type != "Script")
		t.requests[e.RequestID] = request{e.Request.Method + " " + action.Shorten(e.Request.URL, 200), time.Now(), awaited}
	case name == "webSocketFrameSent":
		t.unanswered = time.Now()
	case name == "webSocketFrameReceived":
		t.unanswered = time.Time{}
	case !known:
	case name == "responseReceived" && e.Response.Status >= 400:
		t.browser.log(t, "failed request", fmt.Sprint(r.url, ": status ", e.Response.Status))
	case name == "loadingFailed" || name == "loadingFinished":
		if name == "loadingFailed" && !e.Canceled {
			t.browser.log(t, "failed request", r.url+": "+e.ErrorText)
		}
		delete(t.requests, e.RequestID)
		if r.awaited {
			t.browser.activity.Stirred(t.id + name)
		}
	}
}
