package desktop

import (
	"fmt"
	"image"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

// frames keeps one earlier picture of the screen, to compare the present with.
type frames struct {
	mu   sync.Mutex
	kept picture.Frame
	at   time.Time
}

// keep remembers the screen as it is.
func (f *frames) keep(screen Screen) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.at = time.Now()
	return screen.Capture(f.kept.CopyFrom)
}

// advance remembers the screen as it is, and returns its id and where it differs
// from before. It overlooks a caret, and what is ambient.
func (f *frames) advance(screen Screen, activity *Activity) (changed *action.Rect, id string, err error) {
	area, err := f.compare(screen, activity, false)
	if !area.Empty() {
		changed = new(action.RectOf(area))
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return changed, f.id(), err
}

func (f *frames) compare(screen Screen, activity *Activity, withAmbient bool) (area image.Rectangle, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := time.Now()
	err = screen.Capture(func(present picture.Frame) {
		tiles := activity.drawnSince(f.at, withAmbient)
		for _, tile := range tiles {
			if !tile.In(area) {
				area = area.Union(picture.Difference(f.kept, present, tile))
			}
		}
		f.kept.CopyFrom(present)
	})
	f.at = now
	const caretWidth, caretHeight = 3, 64
	if area.Dx() <= caretWidth && area.Dy() <= caretHeight {
		return image.Rectangle{}, err
	}
	return area, err
}

func (f *frames) id() string { return fmt.Sprintf("%016x", f.kept.Checksum()) }

// withFrame names, in an input verb's error, the screen as it is now. The journal then stores that picture.
func (d *Desktop) withFrame(err error) error {
	if !d.tryTurn() { // Another verb is comparing the screen with the kept picture.
		return err
	}
	defer d.endTurn()
	_, id, unseen := d.frames.advance(d.Screen, d.activity)
	if unseen != nil {
		return err
	}
	failure := *action.AsError(err)
	failure.Frame = id
	return &failure
}

// Frame returns the picture behind the latest [action.Reply.Frame].
func (d *Desktop) Frame(id string) (*action.Image, error) {
	d.frames.mu.Lock()
	defer d.frames.mu.Unlock()
	if d.frames.kept.Rect.Empty() || d.frames.id() != id {
		return nil, action.Errorf(action.NotFound, "the screen has moved on from frame %s", id)
	}
	return d.encoder.Image(d.frames.kept, picture.Options{}), nil
}
