package browser

import (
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
	restoreLimit   = 5 * time.Second
)

type checkpoint struct {
	Version int               `json:"version"`
	Cookies []json.RawMessage `json:"cookies"`
	// Tabs ends with the current one.
	Tabs []savedTab `json:"tabs"`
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
	if err != nil {
		return nil //nolint:nilerr // A closed browser has nothing in memory.
	}
	c := checkpoint{Version: checkpointVersion}
	if err := front.pipe.call(ctx, "", "Storage.getCookies", nil, &c); err != nil {
		return explain(err)
	}
	b.mu.Lock()
	var frames []*frame
	for i, t := range append(b.tabs[:len(b.tabs):len(b.tabs)], front) {
		if t != front || i == len(b.tabs) {
			c.Tabs, frames = append(c.Tabs, savedTab{URL: t.url}), append(frames, t.main())
		}
	}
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
		if tabs[i] = t; i > 0 {
			var failed error
			if tabs[i], failed = b.blankTab(ctx, t.pipe); failed != nil {
				return errors.Join(err, failed)
			}
		}
		if saved.Storage != nil {
			err = errors.Join(err, tabs[i].writeStorage(ctx, saved.Storage))
		}
	}
	b.News(true)
	loaded, cancel := context.WithTimeout(ctx, restoreLimit)
	defer cancel()
	for i, saved := range c.Tabs {
		// A site that is down shows in its tab.
		_ = tabs[i].tell(loaded, "Page.navigate", params{"url": saved.URL}, nil)
		tabs[i].pipe.send(tabs[i].session, "Page.resetNavigationHistory", nil, nil)
	}
	_ = b.AwaitLoad(loaded)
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
