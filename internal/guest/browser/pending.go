package browser

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

const (
	// frameLimit is how long a frame gets to say what it is doing.
	frameLimit = 2 * time.Second
	// answerLimit is how long a message on a WebSocket may be waiting for its answer. Many have none.
	answerLimit = 300 * time.Millisecond
	// newPageHorizon is how far off a timer of a page that has just loaded may be. Its later ones are housekeeping.
	newPageHorizon = 200 * time.Millisecond
)

// Busy implements [desktop.Pages].
func (b *Browser) Busy(since time.Time) (loading, fetching bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.blocked() {
		return false, false
	}
	loading = slices.ContainsFunc(b.tabs, func(t *tab) bool { return t.loading && t.loadStarted.After(since) })
	return loading, b.transfer(since) != ""
}

// blocked reports whether a dialog holds up a page. The caller holds the lock.
func (b *Browser) blocked() bool {
	return slices.ContainsFunc(b.tabs, func(t *tab) bool { return t.dialog != nil })
}

// transfer describes a request or download that began after a time and has not ended. The caller holds the lock.
func (b *Browser) transfer(since time.Time) string {
	for _, t := range b.tabs {
		for _, r := range t.requests {
			if r.awaited && r.started.After(since) && t.visible {
				return "the request " + action.Quote(action.Shorten(r.url, 100)) + " has no answer yet"
			}
		}
	}
	for _, d := range b.downloads {
		if !d.ended && !d.held && d.started.After(since) {
			return "a download is under way"
		}
	}
	return ""
}

// CatchUp implements [desktop.Pages].
func (b *Browser) CatchUp(ctx context.Context) {
	b.inFrames(func(f *frame) {
		_ = f.run(ctx, nil, "caughtUp") // The next reading says what keeps a page from answering.
	})
}

// Pending implements [desktop.Pages].
func (b *Browser) Pending(ctx context.Context, since time.Time) (work desktop.PageWork) {
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	var mu sync.Mutex
	b.inFrames(func(f *frame) {
		var left struct {
			Timer, Animation *float64
			Draws            bool
		}
		err := f.run(ctx, &left, "pending", since.UnixMilli())
		mu.Lock()
		defer mu.Unlock()
		work.Draws = work.Draws || left.Draws || err != nil
		due, end := fromNow(left.Timer), fromNow(left.Animation)
		housekeeping := f.born.After(since) && time.Until(due) > newPageHorizon
		if !due.IsZero() && !housekeeping && (work.Timer.IsZero() || due.Before(work.Timer)) {
			work.Timer = due
		}
		if end.After(work.Animation) {
			work.Animation = end
		}
	})

	// Requests come second, since a timer that ran a moment ago may have begun one.
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.blocked() {
		return desktop.PageWork{Draws: true}
	}
	work.Request = b.transfer(since)
	if t := b.front(); t != nil && t.unanswered.After(since) && time.Since(t.unanswered) < answerLimit {
		work.Timer = time.Now()
	}
	return work
}

func fromNow(milliseconds *float64) time.Time {
	if milliseconds == nil {
		return time.Time{}
	}
	return time.Now().Add(time.Duration(*milliseconds * float64(time.Millisecond)))
}

// inFrames runs ask at once for each frame of the current tab that is in view and answers, and waits for all.
func (b *Browser) inFrames(ask func(*frame)) {
	var frames []*frame
	b.mu.Lock()
	if t := b.front(); t != nil {
		for _, f := range t.frames {
			if !f.stuck && (f == t.main() || f.inView) {
				frames = append(frames, f)
			}
		}
	}
	b.mu.Unlock()
	var all sync.WaitGroup
	for _, f := range frames {
		all.Go(func() { ask(f) })
	}
	all.Wait()
}
