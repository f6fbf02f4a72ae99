package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/internal/guest/files"
)

// Chromium writes cookies to the disk after 30 s, localStorage after 5 s, and
// session cookies never. A checkpoint holds them for the next browser that starts from this disk.
const (
	checkpointVersion = 1
	// checkpointLife is how long a browser that runs on keeps the file, which would undo what it does next.
	// The copy for a snapshot is made while the computer stands still, so it fits however long it takes.
	checkpointLife = 15 * time.Second
)

type checkpoint struct {
	Version int               `json:"version"`
	Cookies []json.RawMessage `json:"cookies"`
	Tabs    []savedTab        `json:"tabs"`
	// Behind counts the tabs that come after the current one.
	Behind int `json:"behind,omitempty"`
}

type savedTab struct {
	URL     string   `json:"url"`
	Storage *storage `json:"storage,omitempty"`
}

type storage struct {
	Origin  string      `json:"origin"`
	Local   [][2]string `json:"local"`
	Session [][2]string `json:"session"`
}

func (b *Browser) checkpointPath() string { return filepath.Join(b.Profile, "cubicle-checkpoint.json") }

// Checkpoint writes the cookies, the tabs and their storage to the disk, if the browser is open.
func (b *Browser) Checkpoint(ctx context.Context) error {
	front, err := b.current()
	if err != nil || b.isReopening() {
		return nil //nolint:nilerr // A closed browser has nothing in memory, and one that reopens has its checkpoint still.
	}
	c := checkpoint{Version: checkpointVersion}
	if err := front.pipe.call(ctx, "", "Storage.getCookies", nil, &c); err != nil {
		return explain(err)
	}
	b.mu.Lock()
	var frames []*frame
	for _, t := range b.tabs {
		if t.apart {
			continue
		}
		c.Tabs = append(c.Tabs, savedTab{URL: cmp.Or(t.revisit.url, t.url)})
		frames = append(frames, t.main())
		c.Behind++
		if t == front {
			c.Behind = 0
		}
	}
	c.Behind = max(min(c.Behind, len(c.Tabs)-1), 0)
	b.mu.Unlock()
	for i, f := range frames {
		if f != nil && strings.HasPrefix(c.Tabs[i].URL, "http") {
			soon, cancel := context.WithTimeout(ctx, time.Second)
			_ = f.run(soon, &c.Tabs[i].Storage, "readStorage") // A page that is stuck keeps what it has on the disk.
			cancel()
		}
	}
	data, err := json.Marshal(c)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.expiry != nil {
		b.expiry.Stop()
	}
	b.expiry = time.AfterFunc(checkpointLife, func() { _ = os.Remove(b.checkpointPath()) })
	return files.Replace(b.checkpointPath(), data)
}

// restore puts a checkpoint back into a browser that has just started, before any page can ask for it.
func (b *Browser) restore(ctx context.Context, first *tab) {
	data, err := os.ReadFile(b.checkpointPath())
	if err != nil {
		return
	}
	var c checkpoint
	if err = json.Unmarshal(data, &c); err == nil && c.Version != checkpointVersion {
		return // It is for a later release to read.
	}
	if err == nil {
		err = b.apply(ctx, first, &c)
	}
	if errors.Is(err, errClosed) {
		return // It is for the next browser.
	}
	if err = errors.Join(err, os.Remove(b.checkpointPath())); err != nil {
		slog.Warn("the browser's checkpoint was not put back whole", "error", err)
		b.update(func() { b.announce("The browser's earlier tabs or sign-ins could not all be put back.") })
	}
}

func (b *Browser) apply(ctx context.Context, t *tab, c *checkpoint) (err error) {
	// What is on the disk is older, and may hold a cookie that had been deleted since.
	err = t.pipe.call(ctx, "", "Storage.clearCookies", nil, nil)
	if t.pipe.call(ctx, "", "Storage.setCookies", params{"cookies": c.Cookies}, nil) != nil {
		for _, cookie := range c.Cookies {
			err = errors.Join(err, t.pipe.call(ctx, "", "Storage.setCookies", params{"cookies": []json.RawMessage{cookie}}, nil))
		}
	}
	tabs := make([]*tab, len(c.Tabs))
	for i, saved := range c.Tabs {
		tabs[i] = t
		if i > 0 {
			var failed error
			if tabs[i], failed = b.blankTab(ctx, t.pipe); failed != nil {
				return errors.Join(err, failed)
			}
		}
		if saved.Storage != nil {
			err = errors.Join(err, tabs[i].writeStorage(ctx, saved.Storage))
		}
	}
	for i, saved := range c.Tabs {
		b.update(func() { tabs[i].revisit = revisit{url: saved.URL} })
	}
	if len(tabs) > 0 {
		current := tabs[min(max(len(tabs)-1-c.Behind, 0), len(tabs)-1)]
		err = errors.Join(err, current.activate(ctx))
	}
	b.loadAgain(ctx, tabs)
	return err
}

// writeStorage needs a document of the origin, so it loads an empty one that never reaches the network.
func (t *tab) writeStorage(ctx context.Context, s *storage) error {
	send := func(method string, args params) { t.pipe.send(t.session, method, args, nil) }
	send("Network.setBypassServiceWorker", params{"bypass": true})
	defer send("Network.setBypassServiceWorker", params{"bypass": false})
	defer send("Fetch.enable", documentResponses)
	if err := t.tell(ctx, "Fetch.enable", nil, nil); err != nil {
		return err
	}
	if err := t.navigate(ctx, s.Origin+"/cubicle-checkpoint"); err != nil {
		return err
	}
	return t.inMain(ctx, "writeStorage", s)
}
