package desktop

import (
	"context"
	"image"
	"slices"
	"sync"
	"time"
)

const (
	tileSize = 32
	// provokedFor is how long after an input a change is put down to that input.
	provokedFor = 200 * time.Millisecond
	// slowestBeat is the longest pause of something that counts as going on by itself.
	slowestBeat = 1300 * time.Millisecond
)

// Activity hears of every change on the desktop, and tells the changes that an
// input may have caused from those that go on by themselves, such as a video,
// a spinner or a blinking caret. The zero value is ready for use.
type Activity struct {
	mu      sync.Mutex
	tiles   map[image.Point]*beat
	sources map[string]*beat
	input   time.Time
	// last is the time of the latest change that is not ambient, drawn of the latest drawing of any kind, and stirred of any other change.
	last, drawn, stirred time.Time
	wake                 chan struct{}
	// besidePage is last without the drawing in page, the window of the active page. bars is the part above the page.
	besidePage time.Time
	page, bars image.Rectangle
	// ignored is where the HUD is.
	ignored image.Rectangle
	// panels count as ambient: their clocks tick too seldom to be learned.
	panels []image.Rectangle
	// areas holds when exactly what was drawn, since cleared. A tile on a window's
	// edge would put that window's drawing down to the one beneath it.
	areas   map[image.Rectangle]time.Time
	cleared time.Time
}

// beat follows the changes of one tile of the screen, or of one accessible object.
type beat struct {
	// at is the time of the latest change, and counted of the latest that began a drawing.
	at, counted time.Time
	// learned is when it last became ambient.
	learned time.Time
	// unprovoked counts the changes in a row since the last input had had its time.
	unprovoked int
	// grace is how long an ambient beat stays so after its latest change. It is zero for any other.
	grace time.Duration
}

func (b *beat) ambient(now time.Time) bool { return now.Sub(b.at) < b.grace }

// hit records a change and reports whether it is ambient.
func (b *beat) hit(now, input time.Time) bool {
	gap, ambient := now.Sub(b.counted), b.ambient(now)
	b.at = now
	if gap < 8*time.Millisecond { // One drawing comes as many rectangles.
		return ambient
	}
	if !b.counted.After(input) || gap > slowestBeat {
		b.unprovoked = 0
	}
	if now.Sub(input) > provokedFor {
		b.unprovoked++
	}
	b.counted = now
	switch {
	case b.unprovoked >= 4:
		if !ambient {
			b.learned = now
		}
		b.grace = min(max(150*time.Millisecond, gap*5/2), slowestBeat)
	case !ambient:
		b.grace = 0
	}
	return b.grace > 0
}

func areaOf(tile image.Point) image.Rectangle {
	return image.Rect(0, 0, tileSize, tileSize).Add(tile.Mul(tileSize))
}

func beatOf[K comparable](beats *map[K]*beat, key K) *beat {
	const most = 1 << 14
	if *beats == nil || len(*beats) > most {
		*beats = map[K]*beat{}
	}
	if (*beats)[key] == nil {
		(*beats)[key] = &beat{}
	}
	return (*beats)[key]
}

// Drawn records that an area of the screen was drawn.
func (a *Activity) Drawn(area image.Rectangle) {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now()
	a.drawn = now
	if area.In(a.ignored) {
		return
	}
	const mostAreas = 4096
	if a.areas == nil || len(a.areas) > mostAreas {
		a.areas, a.cleared = map[image.Rectangle]time.Time{}, now
	}
	a.areas[area] = now
	for y := area.Min.Y / tileSize; y*tileSize < area.Max.Y; y++ {
		for x := area.Min.X / tileSize; x*tileSize < area.Max.X; x++ {
			if !beatOf(&a.tiles, image.Pt(x, y)).hit(now, a.input) && !area.In(a.bars) {
				a.last = now
			}
		}
	}
	if a.last.Equal(now) && !area.In(a.page) {
		a.besidePage = now
	}
	a.notify()
}

// NotePage names the window of the active page, and the bars above the page. Their spinner and buttons go on
// moving long after it has settled, so their drawing is not waited for.
func (a *Activity) NotePage(window, bars image.Rectangle) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.page, a.bars = window, bars
}

// Ignore names the one area whose drawing, from now on, is not heard of at all.
func (a *Activity) Ignore(area image.Rectangle) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.ignored = area
}

// DrawnIn reports whether anything was drawn in or near an area after a time, but for what is ambient.
func (a *Activity) DrawnIn(area image.Rectangle, since time.Time) bool {
	tiles := a.drawnSince(since, false)
	return slices.ContainsFunc(tiles, area.Overlaps)
}

func (a *Activity) notePanels(windows []Window) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.panels = a.panels[:0]
	for _, w := range windows {
		if w.Kind == Panel {
			a.panels = append(a.panels, w.Frame)
		}
	}
}

// Stirred records a change to a window or an accessible object.
func (a *Activity) Stirred(source string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.stirred = time.Now(); !beatOf(&a.sources, source).hit(a.stirred, a.input) {
		a.last, a.besidePage = a.stirred, a.stirred
	}
	a.notify()
}

func (a *Activity) notify() {
	if a.wake != nil {
		close(a.wake)
		a.wake = nil
	}
}

// Redrawn reports whether anything that a process shows was drawn after a time. The windows come front first.
// What was drawn wholly within one of the areas in except does not count.
func (a *Activity) Redrawn(pid int, windows []Window, since time.Time, except ...image.Rectangle) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.drawn.Before(since) {
		return false
	}
	if !a.cleared.Before(since) {
		return true
	}
	for area, at := range a.areas {
		if at.Before(since) || slices.ContainsFunc(except, area.In) {
			continue
		}
		for _, w := range windows {
			if w.Minimized || !w.Frame.Overlaps(area) {
				continue
			}
			if w.PID == pid {
				return true
			}
			if area.In(w.Frame) {
				break
			}
		}
	}
	return false
}

// relearn has the drawing in an area count again, until it proves anew to go on by itself.
// Otherwise the answers to an input would pass for the beat before them, and keep it going.
func (a *Activity) relearn(area image.Rectangle) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for tile, b := range a.tiles {
		if areaOf(tile).Overlaps(area) {
			b.unprovoked, b.grace = 0, 0
		}
	}
}

// markInput records that input is being sent.
func (a *Activity) markInput() time.Time {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.input = time.Now()
	return a.input
}

// lastChange returns the time of the last change that is not ambient.
func (a *Activity) lastChange() time.Time {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.last
}

// lastMade is lastChange with a page's drawing counted from when the page made it, a frame before it was shown.
func (a *Activity) lastMade() time.Time {
	const frameLag = 15 * time.Millisecond
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.MaxFunc([]time.Time{a.input, a.besidePage, a.last.Add(-frameLag)}, time.Time.Compare)
}

// Changed returns a channel that closes at the next change of any kind.
func (a *Activity) Changed() <-chan struct{} {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.wake == nil {
		a.wake = make(chan struct{})
	}
	return a.wake
}

// unchanged reports whether nothing at all was drawn after a time, and no HUD is up.
func (a *Activity) unchanged(since time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.drawn.Before(since) && a.ignored.Empty()
}

func (a *Activity) times() (stirred, drawn time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.stirred, a.drawn
}

// playing reports whether more of the screen goes on changing by itself than a caret or a spinner would.
func (a *Activity) playing() bool {
	const mostTiles = 8
	a.mu.Lock()
	defer a.mu.Unlock()
	now, count := time.Now(), 0
	for _, b := range a.tiles {
		count += btoi(b.ambient(now))
	}
	return count > mostTiles
}

// drawnSince returns the tiles that were drawn after a time. One that has become ambient only since then counts: its animation is news.
func (a *Activity) drawnSince(since time.Time, withAmbient bool) (tiles []image.Rectangle) {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now()
	for tile, b := range a.tiles {
		ambient := b.ambient(now) && b.learned.Before(since)
		if b.at.After(since) && (withAmbient || !ambient && !slices.ContainsFunc(a.panels, areaOf(tile).In)) {
			tiles = append(tiles, areaOf(tile))
		}
	}
	return tiles
}

// awaitChange waits for a change after a time that is not ambient, and reports whether one came before the deadline.
func (a *Activity) awaitChange(ctx context.Context, after, deadline time.Time) bool {
	expired := time.After(time.Until(deadline))
	for {
		next := a.Changed()
		if a.lastChange().After(after) {
			return true
		}
		select {
		case <-next:
		case <-expired:
			return false
		case <-ctx.Done():
			return false
		}
	}
}

// awaitQuiet waits until only ambient changes have come for a span, and reports whether that was before the deadline.
func (a *Activity) awaitQuiet(ctx context.Context, span time.Duration, deadline time.Time) bool {
	return awaitRest(ctx, a.lastChange, span, deadline)
}

// awaitRest waits until the last change is a span ago, and reports whether that was before the deadline.
func awaitRest(ctx context.Context, lastChange func() time.Time, span time.Duration, deadline time.Time) bool {
	for {
		last := lastChange()
		if time.Since(last) >= span {
			return true
		}
		if !time.Now().Before(deadline) || pause(ctx, min(time.Until(last.Add(span)), time.Until(deadline))) != nil {
			return false
		}
	}
}

func pause(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return ctx.Err()
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
