package desktop

import (
	"context"
	"image"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

const (
	// aheadAfter is the calm that preparing waits for, so that it does not hold up the applications.
	aheadAfter = 40 * time.Millisecond
	// aheadTiles is the least drawing that is worth compressing early. A caret or a clock is less.
	aheadTiles = 8
)

type ahead struct {
	// These are when an outline and a whole screenshot were last asked for, in Unix nanoseconds.
	outline, screenshot atomic.Int64
	shot                atomic.Pointer[shot]
}

// shot is the whole screen as it was just after a time.
type shot struct {
	at time.Time
	action.Image
}

// readyShot returns the picture that was taken ahead, if it is of that area and still true.
func (d *Desktop) readyShot(area image.Rectangle) *action.Image {
	s := d.ahead.shot.Load()
	// A flush in the middle of an input verb would take that verb's error.
	if s == nil || area != image.Rect(0, 0, s.Width, s.Height) || !d.tryTurn() {
		return nil
	}
	defer d.endTurn()
	// Flush returns once the display has told of all that it drew.
	if d.Input.Flush() != nil || !d.activity.unchanged(s.at) {
		return nil
	}
	return new(s.Image)
}

func (d *Desktop) shootAhead() {
	at := time.Now()
	_ = d.Screen.Capture(func(f picture.Frame) { // The next look reports what is wrong.
		d.encoder.Prepare(f)
		if img := d.encoder.Image(f, picture.Options{}); img.Width == f.Rect.Dx() && d.activity.unchanged(at) {
			d.ahead.shot.Store(&shot{at, *img})
		}
	})
}

func (d *Desktop) expects(asked *atomic.Int64) bool {
	return time.Since(time.Unix(0, asked.Load())).Seconds() < float64(d.limits().ReadAheadSeconds)
}

// ReadAhead uses the time in which a model thinks, until ctx ends: whenever the desktop has changed and calmed down, it
// reads the trees and compresses the bands that changed. A look uses that only as far as nothing has changed since.
func (d *Desktop) ReadAhead(ctx context.Context) {
	var read, drawn time.Time
	for done := time.Now(); ctx.Err() == nil; {
		next := d.activity.Changed()
		stirred, painted := d.activity.times()
		switch calm := min(time.Since(stirred), time.Since(painted)); {
		case calm < aheadAfter:
			_ = pause(ctx, aheadAfter-calm)
			continue
		case stirred.Before(done) && painted.Before(done):
			select {
			case <-next:
			case <-ctx.Done():
			}
			continue
		}
		done = time.Now()
		if len(d.turn) > 0 {
			continue // An action reads its own effect.
		}
		if d.expects(&d.ahead.screenshot) {
			if tiles := d.activity.drawnSince(drawn, true); len(tiles) >= aheadTiles {
				drawn = done
				d.shootAhead()
			}
		}
		if last := d.lastView.Load(); last != nil && stirred.After(read) && d.expects(&d.ahead.outline) {
			d.readTreesAhead(ctx, last)
			read = time.Now()
		}
		// It takes at most a quarter of the time.
		_ = pause(ctx, 3*time.Since(done))
	}
}

// readTreesAhead spares the next reading the trees that have changed since a view.
func (d *Desktop) readTreesAhead(ctx context.Context, last *view) {
	if windows, err := d.Windows.List(); err == nil {
		d.Tree.Read(ctx, markPages(windows, last.showsPage), d.limits())
	}
}

func (v *view) showsPage(w Window) bool {
	return slices.ContainsFunc(v.windows, func(s *surface) bool { return s.ID == w.ID && s.reading.Page != nil })
}
