package browser

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const keptDownloads = 100

type download struct {
	guid, name string
	started    time.Time
	// path is empty for one that ended badly.
	path string
	// claimed says that a wait has returned it.
	ended, claimed bool
	// insecure says that it comes over plain HTTP from another host, and held that the browser has all of it and asks whether to keep it.
	insecure, held bool
}

// documentResponses has the browser show us the headers of each page that comes from the web.
var documentResponses = params{"patterns": []params{{"urlPattern": "http*", "resourceType": "Document", "requestStage": "Response"}}}

type header struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// hearResponse makes a download of a PDF that a link leads to. A PDF that is a file already, or is part of a page, is shown.
func (t *tab) hearResponse(session string, e *event) {
	isPDF := slices.ContainsFunc(e.ResponseHeaders, func(h header) bool {
		return strings.EqualFold(h.Name, "Content-Type") && strings.HasPrefix(strings.ToLower(h.Value), "application/pdf")
	})
	if !isPDF || e.FrameID != t.target {
		t.pipe.send(session, "Fetch.continueRequest", params{"requestId": e.RequestID}, nil)
		return
	}
	disposition := header{"Content-Disposition", "attachment"}
	var headers []header
	for _, h := range e.ResponseHeaders {
		if !strings.EqualFold(h.Name, disposition.Name) {
			headers = append(headers, h)
		} else if _, fileName, found := strings.Cut(h.Value, ";"); found {
			disposition.Value += ";" + fileName
		}
	}
	args := params{"requestId": e.RequestID, "responseCode": e.ResponseStatusCode, "responseHeaders": append(headers, disposition)}
	t.pipe.send(session, "Fetch.continueResponse", args, nil)
}

// AllowDownloads says whether pages may save files, which at first they may.
func (b *Browser) AllowDownloads(allowed bool) {
	b.update(func() {
		b.noDownloads = !allowed
		b.tellDownloads()
	})
}

// tellDownloads is called with the lock held.
func (b *Browser) tellDownloads() {
	if b.pipe != nil {
		b.pipe.send("", "Browser.setDownloadBehavior", params{"behavior": map[bool]string{false: "default", true: "deny"}[b.noDownloads], "eventsEnabled": true}, nil)
	}
}

func (b *Browser) hearDownload(name string, e *event) {
	if name == "downloadWillBegin" {
		d := &download{guid: e.GUID, name: e.SuggestedFilename, started: time.Now(), insecure: isInsecure(e.URL)}
		b.downloads = append(b.downloads[max(0, len(b.downloads)-keptDownloads+1):], d)
		b.announce("%s", started(e.SuggestedFilename))
		return
	}
	i := slices.IndexFunc(b.downloads, func(d *download) bool { return d.guid == e.GUID && !d.ended })
	if i < 0 {
		return
	}
	d := b.downloads[i]
	if e.State == "inProgress" {
		if d.insecure && e.TotalBytes > 0 && e.ReceivedBytes == e.TotalBytes {
			time.AfterFunc(heldAfter, func() { b.update(func() { b.hold(d) }) })
		}
		return
	}
	d.ended, d.held = true, false
	b.news = slices.DeleteFunc(b.news, func(text string) bool { return text == started(d.name) })
	if b.noDownloads && e.State != "completed" {
		b.announce("The download of %s was refused: files are off on this desktop (host_files).", action.Quote(d.name))
		return
	}
	info, err := os.Stat(e.FilePath)
	if e.State != "completed" || err != nil {
		b.announce("The download of %s failed.", action.Quote(d.name))
		return
	}
	d.path = e.FilePath
	b.announce("Downloaded %s (%s).", action.Quote(d.path), action.Plural(int(info.Size()), "byte"))
}

// heldAfter is how long a download that has all its bytes may take to end, before it counts as held.
const heldAfter = time.Second

func isInsecure(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" {
		return false
	}
	host := u.Hostname()
	return host != "localhost" && !strings.HasSuffix(host, ".localhost") && !net.ParseIP(host).IsLoopback()
}

const (
	heldReason = "the browser holds back the download of %s as insecure, since it came over plain HTTP"
	heldCure   = "open chrome://downloads and choose Download insecure file in its menu, or fetch it with exec"
)

// hold is called with the lock held.
func (b *Browser) hold(d *download) {
	if d.ended || d.held {
		return
	}
	d.held = true
	b.news = slices.DeleteFunc(b.news, func(text string) bool { return text == started(d.name) })
	b.announce("Not saved: "+heldReason+". To have it, "+heldCure+".", action.Quote(d.name))
}

func started(name string) string {
	return "The download of " + action.Quote(name) + " has started: wait until=download."
}

// AwaitDownload implements [desktop.Pages]. It takes the latest download that no
// wait has had, so it does not matter whether that ended before the wait began.
func (b *Browser) AwaitDownload(ctx context.Context, name string) (path string, err error) {
	var found *download
	held := false
	err = b.await(ctx, func() bool {
		for _, d := range slices.Backward(b.downloads) {
			if found == nil && !d.claimed && strings.Contains(strings.ToLower(cmp.Or(d.path, d.name)), strings.ToLower(name)) {
				found = d
			}
		}
		if found != nil && found.ended {
			found.claimed, path = true, found.path
		}
		held = found != nil && found.held
		return found != nil && found.ended || held
	})
	if held {
		return "", action.Errorf(action.Failed, heldReason, action.Quote(found.name)).Then(heldCure)
	}
	if err == nil && path == "" {
		return "", action.Errorf(action.Failed, "the download of %s failed", action.Quote(found.name)).Then("see browser action=logs, and start it again")
	}
	return path, err
}
