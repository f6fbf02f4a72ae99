// Package browser drives the computer's own Chromium over the DevTools protocol,
// and shows its pages to the desktop as trees like any application's.
package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	startLimit = 30 * time.Second
	keptLogs   = 300
	keptNews   = 12
)

// Process is a Chromium that was started with --remote-debugging-pipe.
type Process struct {
	PID int
	In  io.WriteCloser
	Out io.ReadCloser
}

// Browser implements [desktop.Pages]. It starts Chromium when it is needed, and not before.
type Browser struct {
	// Profile is the folder of the browser's data, and Log the file of its output. They are set before the first call.
	Profile, Log string

	launch            func() (*Process, error)
	activity          *desktop.Activity
	starting, opening sync.Mutex
	// finding is held by findFront, and guards pageOfTab: the page that each of the browser's targets of the type tab holds.
	finding   sync.Mutex
	pageOfTab map[string]string

	// mu guards what follows, and all tabs and frames.
	mu sync.Mutex
	// pipe is nil while the browser is closed.
	pipe *pipe
	pid  int
	tabs []*tab
	// settings is the session of the hidden tab with the accessibility settings, once that is ready.
	settings string
	// sessions maps each DevTools session to its tab: the page's own, and one for each frame in another process.
	sessions    map[string]*tab
	downloads   []*download
	noDownloads bool
	logs        []string
	news        []string
	lastTab     int
	lastFrame   int
	requests    requestLog
	// origins holds those that pages have had since the agent started.
	origins map[string]bool
	// scripts counts those that are attached. While askForFront is set, pages are not believed about being visible.
	scripts     int
	askForFront bool
	// ownContext is the browser context of the profile. A script's contexts, and incognito windows, are others.
	ownContext string
	// reopening is set while the browser is started for a checkpoint's tabs.
	reopening bool
	// expiry removes the latest checkpoint.
	expiry *time.Timer
	// changed is closed, and replaced, at every event.
	changed chan struct{}
}

// New makes a Browser that reports its changes to activity.
func New(launch func() (*Process, error), activity *desktop.Activity) *Browser {
	return &Browser{
		Profile:  link.UserHome + "/.config/chromium",
		Log:      "/tmp/cubicle-browser.log",
		launch:   launch,
		activity: activity,
		changed:  make(chan struct{}),
	}
}

// start starts the browser unless it runs.
func (b *Browser) start(ctx context.Context) error {
	b.starting.Lock()
	defer b.starting.Unlock()
	b.mu.Lock()
	old, hasTabs := b.pipe, len(b.tabs) > 0
	b.mu.Unlock()
	if hasTabs {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	if old != nil { // Its last window has closed, and it is on its way out.
		old.send("", "Browser.close", nil, nil)
		if err := b.await(ctx, func() bool { return b.pipe == nil }); err != nil {
			return err
		}
	}
	process, err := b.launch()
	if err != nil {
		return err
	}
	p := newPipe(process.In)
	b.update(func() { b.pipe, b.pid, b.sessions, b.ownContext = p, process.PID, map[string]*tab{}, "" })
	go func() {
		p.listen(process.Out, b.hear)
		_, _ = process.In.Close(), process.Out.Close()
		b.update(func() {
			b.pipe, b.pid, b.tabs = nil, 0, nil
			if b.expiry != nil {
				b.expiry.Reset(0)
			}
			b.expiry = nil
		})
	}()
	b.update(b.tellDownloads)
	p.send("", "Target.setDiscoverTargets", params{"discover": true, "filter": []params{{"type": "page"}}}, nil)
	p.send("", "Target.setAutoAttach", autoAttach(params{"type": "page"}), nil)
	err = b.await(ctx, func() bool { return b.pipe == nil || len(b.tabs) > 0 && b.tabs[0].main() != nil && !b.tabs[0].loading })
	first, closed := b.current()
	if err != nil || closed != nil {
		return action.Errorf(action.Failed, "the browser did not start").Then("read %s with exec", b.Log)
	}
	if runtime.GOOS == "linux" { // Only AT-SPI's reader knows a browser's tree.
		go b.describeInterface(p)
	}
	b.restore(ctx, first)
	return nil
}

// Close lets the browser save its profile and end. The next one gets its tabs and sign-ins.
func (b *Browser) Close(ctx context.Context) error {
	if err := b.AwaitReopened(ctx); err != nil {
		return err // The checkpoint is still on the disk.
	}
	err := b.Checkpoint(ctx)
	b.update(func() {
		if b.expiry != nil {
			b.expiry.Stop()
			b.expiry = nil
		}
		if b.pipe != nil {
			b.pipe.send("", "Browser.close", nil, nil)
		}
	})
	return errors.Join(err, b.await(ctx, func() bool { return b.pipe == nil }))
}

// update changes the state, and wakes whoever waits on it.
func (b *Browser) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	close(b.changed)
	b.changed = make(chan struct{})
}

// await waits until holds, which runs under the lock, is true.
func (b *Browser) await(ctx context.Context, holds func() bool) error {
	for {
		b.mu.Lock()
		done, changed := holds(), b.changed
		b.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// current returns the tab that was last brought forward.
func (b *Browser) current() (*tab, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if t := b.front(); t != nil {
		return t, nil
	}
	return nil, action.Errorf(action.NotFound, "the browser is not open").Then("open a URL, or use browser action=navigate")
}

func (b *Browser) front() *tab {
	if len(b.tabs) == 0 {
		return nil
	}
	return slices.MaxFunc(b.tabs, func(x, y *tab) int {
		if x.visible != y.visible {
			return map[bool]int{true: 1, false: -1}[x.visible]
		}
		return x.raised.Compare(y.raised)
	})
}

// tabNamed returns the tab with an id, or the current one for "".
func (b *Browser) tabNamed(id string) (*tab, error) {
	t, err := b.current()
	if id == "" || err != nil {
		return t, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	var lines []string
	for _, t := range b.tabs {
		if strings.EqualFold(t.id, strings.TrimSpace(id)) {
			return t, nil
		}
		lines = append(lines, t.describe().Line())
	}
	return nil, action.Errorf(action.NotFound, "there is no tab %s. These are open:\n%s", action.Quote(id), strings.Join(lines, "\n")).Then("give one by its id")
}

// announce keeps something that happened for the next effect. The caller holds the lock.
func (b *Browser) announce(format string, args ...any) {
	switch text := fmt.Sprintf(format, args...); {
	case slices.Contains(b.news, text):
	case len(b.news) < keptNews:
		b.news = append(b.news, text)
	default:
		// The latest, such as a dialog, matters more than a flood of errors.
		b.news = append(b.news[:keptNews/2], append(b.news[keptNews/2+1:], text)...)
	}
	b.activity.Stirred("browser news")
}

// retract takes back news that has not been told yet. The caller holds the lock.
func (b *Browser) retract(text string) {
	b.news = slices.DeleteFunc(b.news, func(other string) bool { return other == text })
}

// log keeps a console message or a failed request. The caller holds the lock.
func (b *Browser) log(t *tab, level, text string) {
	entry := level + ": " + action.Quote(action.Shorten(text, 500))
	b.logs = append(b.logs[max(0, len(b.logs)-keptLogs+1):], t.id+" "+entry)
	if level == "error" || level == "failed request" {
		b.announce("Page %s", action.Shorten(entry, 250))
	}
}

// News implements [desktop.Pages].
func (b *Browser) News(take bool) []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	news := b.news
	if take {
		b.news = nil
	}
	return slices.Clone(news)
}

// explain gives a failed call to the browser its code and next step.
func explain(err error) error {
	r, refused := errors.AsType[*refusal](err)
	switch {
	case errors.Is(err, errClosed):
		return action.Errorf(action.Unavailable, "the browser has closed").Then("open the page again")
	case errors.Is(err, errLeaving):
		return action.Errorf(action.Unavailable, "the tab is loading another page").Then("wait until=load")
	case refused:
		return action.Errorf(action.Failed, "the browser answers: %s", cmp.Or(r.Message, "no")).Then("look at the page, and try again")
	}
	return err
}
