package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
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
	if e.State == "completed" && filepath.Base(e.FilePath) == d.guid && b.keepCopy(d, e.FilePath) {
		return
	}
	b.endDownload(d, e.State, e.FilePath)
}

// keepCopy puts a download that a script has had saved under its id into the workspace too, where the
// script's end does not remove it. It ends the download once that is done. The caller holds the lock.
func (b *Browser) keepCopy(d *download, path string) bool {
	from, err := os.Open(path)
	if err != nil {
		return false
	}
	d.guid = "" // No more is heard of it.
	go func() {
		defer func() { _ = from.Close() }()
		kept, err := saveNew(files.Workspace, filepath.Base(d.name), from)
		if err != nil {
			kept = path
		}
		b.update(func() { b.endDownload(d, "completed", kept) })
	}()
	return true
}

// saveNew writes a file under a name that is free, which it numbers as the browser would.
func saveNew(folder, name string, content io.Reader) (string, error) {
	ending := filepath.Ext(name)
	path := filepath.Join(folder, name)
	for n := 1; ; n++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if errors.Is(err, fs.ErrExist) {
			path = filepath.Join(folder, fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, ending), n, ending))
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = io.Copy(file, content)
		if err = errors.Join(err, file.Close()); err != nil {
			_ = os.Remove(path)
		}
		return path, err
	}
}

// endDownload is called with the lock held.
func (b *Browser) endDownload(d *download, state, path string) {
	d.ended, d.held = true, false
	b.retract(started(d.name))
	if b.noDownloads && state != "completed" {
		b.announce("The download of %s was refused: files are off on this desktop (host_files).", action.Quote(d.name))
		return
	}
	info, err := os.Stat(path)
	if state != "completed" || err != nil {
		b.announce("The download of %s failed.", action.Quote(d.name))
		return
	}
	d.path = path
	b.announce("Downloaded %s (%s).", action.Quote(d.path), action.Plural(int(info.Size()), "byte"))
}

// heldAfter is how long a download that has all its bytes may take to end, before it counts as held.
const heldAfter = time.Second

func isInsecure(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Scheme == "http" && !isLoopback(u.Hostname())
}

func isLoopback(host string) bool {
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host).IsLoopback()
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
	b.retract(started(d.name))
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
