package browser

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// snapshot is a tab's page as it was last read.
type snapshot struct {
	// made is when it was read, and at when it was last known to hold.
	made, at time.Time
	changes  int
	// layouts is the page's count of them from just before the reading, or 0 if that is not known.
	layouts   float64
	window    desktop.Window
	main      *frame
	coverage  desktop.Coverage
	document  *desktop.Node
	cut, late bool
	folded    int
	// reused says that it has lines out of view from an earlier reading, which a style alone may have outdated.
	reused bool
	// whole is an earlier reading of all of the same page. A look that comes in parts needs it again after each effect.
	whole *snapshot
}

// serves reports whether the snapshot has all that a reading of a coverage would.
func (s *snapshot) serves(coverage desktop.Coverage) bool {
	return !s.late && (s.folded == 0 && !s.reused || s.coverage == coverage)
}

// countLayouts returns how often the page's styles and layout have been worked out. It is 0 if a frame has a process of its own.
func (t *tab) countLayouts(ctx context.Context) (count float64) {
	var apart bool
	t.browser.mu.Lock()
	for _, f := range t.frames {
		apart = apart || f.session != t.session
	}
	t.browser.mu.Unlock()
	var answer struct {
		Metrics []struct {
			Name  string
			Value float64
		}
	}
	if apart || t.ask(ctx, t.session, "Performance.getMetrics", nil, &answer) != nil {
		return 0
	}
	for _, m := range answer.Metrics {
		if m.Name == "LayoutCount" || m.Name == "RecalcStyleCount" {
			count += m.Value
		}
	}
	return count
}

// onlyShown reports whether what was drawn after a snapshot only shows it: a frame reaches the screen a while after the page has made it.
// An older snapshot does not hold, since the compositor moves things without a layout.
func (t *tab) onlyShown(ctx context.Context, last *snapshot) bool {
	const longestLag = 100 * time.Millisecond
	now := time.Now()
	if last.layouts == 0 || now.Sub(last.made) > longestLag || t.countLayouts(ctx) != last.layouts {
		return false
	}
	t.browser.mu.Lock()
	defer t.browser.mu.Unlock()
	if t.last == last {
		t.last = new(*last)
		t.last.at = now
	}
	return true
}

// Read implements [desktop.Pages].
func (b *Browser) Read(ctx context.Context, windows []desktop.Window, limits action.Limits, coverage desktop.Coverage) map[uint64]desktop.Reading {
	b.findFront(ctx)
	b.mu.Lock()
	front := b.front()
	tabs := slices.DeleteFunc(slices.Clone(b.tabs), func(t *tab) bool { return !t.visible && t != front })
	slices.SortFunc(tabs, func(x, y *tab) int { return y.raised.Compare(x.raised) })
	free := slices.DeleteFunc(slices.Clone(windows), func(w desktop.Window) bool {
		return w.PID != b.pid || w.Kind != desktop.Application || w.Owner != 0 || w.Minimized
	})
	b.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, time.Duration(limits.TreeMilliseconds)*time.Millisecond)
	defer cancel()

	readings := map[uint64]desktop.Reading{}
	var bars, page image.Rectangle
	for _, t := range tabs {
		if len(free) == 0 {
			break
		}
		w, reading := t.read(ctx, free, windows, limits, coverage)
		free = slices.DeleteFunc(free, func(other desktop.Window) bool { return other.ID == w.ID })
		b.mu.Lock()
		if w.Active {
			t.raised = time.Now()
			bars, page = t.bars(w), w.Frame
		}
		b.mu.Unlock()
		readings[w.ID] = reading
	}
	b.activity.NotePage(page, bars)
	return readings
}

// bars returns the part of the tab's window that lies above its page. The caller holds the lock.
func (t *tab) bars(w desktop.Window) image.Rectangle {
	return image.Rect(w.Frame.Min.X, w.Frame.Min.Y, w.Frame.Max.X, w.Client.Min.Y+t.natural.Min.Y)
}

// read returns the window, among some, that shows the tab, and the tree of the tab's page.
func (t *tab) read(ctx context.Context, among, all []desktop.Window, limits action.Limits, coverage desktop.Coverage) (desktop.Window, desktop.Reading) {
	b := t.browser
	b.mu.Lock()
	last, changes, main := t.last, t.changes, t.main()
	var bars image.Rectangle
	if last != nil {
		bars = t.bars(last.window)
	}
	b.mu.Unlock()

	now, err := time.Now(), desktop.ErrGone
	holds := func(s *snapshot) bool {
		unchanged := s != nil && s.changes == changes && slices.Contains(among, s.window) && s.serves(coverage)
		return unchanged && (!b.activity.Redrawn(s.window.PID, all, s.at, bars) || t.onlyShown(ctx, s))
	}
	if holds(last) {
		err = nil
	} else if last != nil && holds(last.whole) {
		last, err = last.whole, nil
	} else if main != nil {
		build := &builder{ctx: ctx, left: limits.TreeNodes, near: coverage == desktop.Near}
		layouts := t.countLayouts(ctx)
		var o outline
		o, err = build.outline(main, nil)
		if err == nil {
			earlier := last
			last = t.build(build, main, &o, among)
			if earlier != nil && earlier.changes == changes && earlier.coverage == desktop.Whole && coverage == desktop.Near {
				last.whole = earlier
			}
			last.made, last.at = now, now
			last.changes, last.layouts, last.coverage = changes, layouts, coverage
			b.mu.Lock()
			t.last = last
			b.mu.Unlock()
		}
	}

	b.mu.Lock()
	title, url, dialog, crashed, loading, main := t.title, t.url, t.dialog, t.crashed, t.loading, t.main()
	b.mu.Unlock()
	// A page that cannot answer is still on the screen as it was, unless another has taken its place.
	replaced := last == nil || last.main != main || errors.Is(err, desktop.ErrGone)
	if replaced {
		document := &desktop.Node{Key: "tab " + t.id, Role: "document", Name: title, Value: url, State: desktop.InPage, Bounds: among[0].Client, Handle: noHandle{}}
		last = &snapshot{window: among[0], document: document}
	}
	// A page that is too large to be read in time, or is still loading, is slow and not frozen.
	timedOut := errors.Is(err, desktop.ErrFrozen)
	slow := timedOut && (loading || replaced || coverage == desktop.Whole && last.folded > 0)
	late := last.late || slow || errors.Is(err, errLeaving) || replaced && !crashed && dialog == nil && (loading || main != nil)
	w := among[max(0, slices.IndexFunc(among, func(w desktop.Window) bool { return w.ID == last.window.ID }))]
	root := &desktop.Node{Key: "browser " + t.id, Bounds: w.Client, Handle: noHandle{}, Children: []*desktop.Node{last.document}}
	if dialog != nil {
		root.Children = slices.Insert(root.Children, 0, &desktop.Node{Key: fmt.Sprintf("dialog %p", dialog), Role: "alert", Name: dialog.message,
			State: desktop.InPage, Remarks: []string{dialog.kind}, Bounds: w.Client, Handle: noHandle{}})
	}
	return w, desktop.Reading{Root: root, Page: last.document, Cut: last.cut || late, Late: late, Frozen: timedOut && !slow, Folded: last.folded}
}

func (t *tab) build(build *builder, main *frame, o *outline, among []desktop.Window) *snapshot {
	w := slices.MinFunc(among, func(x, y desktop.Window) int { return o.distance(x) - o.distance(y) })
	b := t.browser
	b.mu.Lock()
	if t.emulated == (image.Point{}) {
		// The page lies at the window's foot, within a border that is the same on three sides.
		size := image.Pt(int(math.Round(o.Width*o.Zoom)), int(math.Round(o.Height*o.Zoom)))
		border := min(max((w.Client.Dx()-size.X)/2, 0), int(8*o.screenScale(w)))
		t.natural = image.Rectangle{Max: size}.Add(image.Pt(border, w.Client.Dy()-border-size.Y))
	}
	if strings.HasPrefix(o.URL, "chrome-error:") {
		o.URL = t.url
	}
	corner := w.Client.Min.Add(t.natural.Min)
	p := projection{float64(corner.X), float64(corner.Y), o.Zoom * t.scale}
	b.mu.Unlock()

	document := &desktop.Node{Key: fmt.Sprint("page ", main.serial), Role: "document", Name: o.Title, Value: action.Shorten(o.URL, desktop.MaxValue),
		State: desktop.InPage, Bounds: image.Rectangle{corner, p.point(o.Width, o.Height)}, Handle: handle{main, 0, p}}
	document.Children = build.nodes(main, o.Lines, p, 0)
	document.Selection = build.selection
	return &snapshot{window: w, main: main, document: document, cut: build.cut, late: build.late, folded: build.folded, reused: build.reused}
}

// screenScale is how many of the screen's pixels there are to each of those that the page measures its window in.
// Zoom is that times the page's own zoom, so it is taken only where it fits the window better than 1 does.
func (o *outline) screenScale(w desktop.Window) float64 {
	if ratio := float64(w.Client.Dx()) / float64(max(o.Window[2], 1)); math.Abs(ratio-o.Zoom) < math.Abs(ratio-1) {
		return max(o.Zoom, 1)
	}
	return 1
}

// distance says how unlikely it is that a window shows the page. The two share no id.
func (o *outline) distance(w desktop.Window) (d int) {
	scale := o.screenScale(w)
	for i, n := range []int{w.Client.Min.X, w.Client.Min.Y, w.Client.Dx(), w.Client.Dy()} {
		d += int(math.Abs(float64(n) - float64(o.Window[i])*scale))
	}
	if !strings.HasPrefix(w.Title, o.Title) {
		d += 20
	}
	if w.Active != o.Focused {
		d += 10
	}
	return d
}

// Current implements [desktop.Pages].
func (b *Browser) Current() (window uint64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if t := b.front(); t != nil && t.last != nil {
		return t.last.window.ID
	}
	return 0
}

// noHandle belongs to what has no element behind it.
type noHandle struct{}

func (noHandle) Read(context.Context, bool) (*desktop.Node, error) { return nil, desktop.ErrGone }
func (noHandle) Text(context.Context) (string, error)              { return "", desktop.ErrCannot }
func (noHandle) Do(context.Context, desktop.Op, string) error      { return desktop.ErrCannot }
