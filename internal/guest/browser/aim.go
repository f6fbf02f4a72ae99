package browser

import (
	"context"
	"image"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// aim is a point in a frame's CSS pixels, or the reason that there is none.
type aim struct {
	X, Y         float64
	Cover        string
	Away, Shared bool
}

// Aim implements [desktop.HitTester].
func (h handle) Aim(ctx context.Context) (desktop.Aim, error) {
	if h.id == 0 {
		return desktop.Aim{}, desktop.ErrCannot
	}
	// A header or a banner that is fixed may leave it free at another height.
	var cover string
	for _, block := range []string{"", "center", "center", "start", "end"} {
		if block != "" {
			if err := h.run(ctx, nil, "reveal", block); err != nil {
				return desktop.Aim{}, err
			}
		}
		at, err := h.aimOnce(ctx)
		if err != nil {
			return desktop.Aim{}, err
		}
		if at.Shared && block == "" { // Its own part may be just out of view.
			if err := h.run(ctx, nil, "revealLabel"); err != nil {
				return desktop.Aim{}, err
			}
			if at, err = h.aimOnce(ctx); err != nil {
				return desktop.Aim{}, err
			}
		}
		if at.Cover == "" && !at.Away {
			return desktop.Aim{At: h.top().point(at.X, at.Y), Shared: at.Shared}, nil
		}
		if block == "center" || cover == "" {
			cover = at.Cover
		}
	}
	if cover == "" {
		return desktop.Aim{}, action.Errorf(action.NotVisible, "the element is hidden, or cannot be scrolled into view").Then("open what holds it, or look again")
	}
	return desktop.Aim{Cover: cover}, nil
}

// aimOnce hit-tests the element in its frame, and that frame in each above it.
func (h handle) aimOnce(ctx context.Context) (at aim, err error) {
	err = h.run(ctx, &at, "aim")
	for owner := h.owner(); owner.frame != nil && err == nil && at.Cover == "" && !at.Away; owner = owner.owner() {
		err = owner.run(ctx, &at, "aimThrough", at.X, at.Y)
	}
	return at, err
}

// owner returns the iframe that shows the element's frame. For the main frame, it has no frame.
func (h handle) owner() handle {
	b := h.frame.tab.browser
	b.mu.Lock()
	defer b.mu.Unlock()
	return handle{frame: h.frame.parent, id: h.frame.owner}
}

// top returns the projection of the tab's main frame.
func (h handle) top() projection {
	b := h.frame.tab.browser
	b.mu.Lock()
	defer b.mu.Unlock()
	if last := h.frame.tab.last; last != nil {
		if document, ok := last.document.Handle.(handle); ok {
			return document.projection
		}
	}
	return h.projection
}

// Arrive implements [desktop.HitTester].
func (h handle) Arrive(ctx context.Context, guard bool) (v desktop.Verdict, err error) {
	err = h.call(ctx, &v, "arrive", guard)
	return v, err
}

// Receipt implements [desktop.HitTester].
func (h handle) Receipt(ctx context.Context) (v desktop.Verdict, err error) {
	err = h.call(ctx, &v, "receipt")
	return v, err
}

// Released implements [desktop.HitTester].
func (h handle) Released(ctx context.Context) (released bool) {
	return h.call(ctx, &released, "release") == nil && released
}

// NextFrame implements [desktop.HitTester].
func (h handle) NextFrame(ctx context.Context) error { return h.call(ctx, nil, "nextFrame") }

// DropRefused implements [desktop.HitTester].
func (h handle) DropRefused(ctx context.Context) (refused bool, err error) {
	err = h.call(ctx, &refused, "dropRefused")
	return refused, err
}

// OpensList implements [desktop.HitTester].
func (h handle) OpensList(ctx context.Context) (opens bool, err error) {
	err = h.run(ctx, &opens, "opensList")
	return opens, err
}

// ShowsChoice implements [desktop.HitTester].
func (h handle) ShowsChoice(ctx context.Context, option string) (shows bool) {
	return h.run(ctx, &shows, "showsChoice", option) == nil && shows
}

// Extent implements [desktop.HitTester].
func (h handle) Extent(ctx context.Context) (desktop.Extent, error) {
	var e struct {
		Left, Top, Right, Bottom float64
		Across                   bool
	}
	err := h.run(ctx, &e, "extent", false)
	for owner := h.owner(); owner.frame != nil && err == nil; owner = owner.owner() {
		var frame struct{ Left, Top float64 }
		err = owner.run(ctx, &frame, "extent", true)
		e.Left, e.Right = e.Left+frame.Left, e.Right+frame.Left
		e.Top, e.Bottom = e.Top+frame.Top, e.Bottom+frame.Top
	}
	p := h.top()
	return desktop.Extent{Rectangle: image.Rectangle{p.point(e.Left, e.Top), p.point(e.Right, e.Bottom)}, Across: e.Across}, err
}

// call is run for a function that takes no element.
func (h handle) call(ctx context.Context, result any, function string, args ...any) error {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	return explain(h.frame.run(ctx, result, function, args...))
}
