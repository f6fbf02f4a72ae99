package vnc

import (
	"bytes"
	"context"
	"errors"
	"image"
	"time"

	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

const (
	tileSize = 64
	// widest is the most that the Tight encoding takes.
	widest = 2048
	// shortestFrame bounds the share of the desktop's processor that a viewer takes.
	shortestFrame = 33 * time.Millisecond
	// A screen is compared this often for a while after a change or an input, and then seldom.
	livelyPoll, livelyFor, idlePoll = 60 * time.Millisecond, time.Second, 400 * time.Millisecond
)

// painter keeps one viewer's picture up to date.
type painter struct {
	*viewer
	// size is the screen's as the viewer knows it, and shown the pixels that it has.
	size    image.Point
	shown   picture.Frame
	encoder encoder
}

func (p *painter) paint(ctx context.Context) error {
	var lively time.Time
	for {
		began, changed := time.Now(), p.Changed()
		p.mu.Lock()
		w := p.wants
		p.wants.update, p.wants.whole = false, false
		p.mu.Unlock()
		var poll <-chan time.Time
		if w.update {
			update, err := p.update(w)
			if err != nil {
				return err
			}
			if update != nil {
				if err := p.send(update); err != nil {
					return err
				}
				lively, changed = began, nil
			} else {
				p.mu.Lock()
				p.wants.update = true
				p.mu.Unlock()
				poll = time.After(idlePoll)
				if time.Since(lively) < livelyFor {
					poll = time.After(livelyPoll)
				}
			}
		} else {
			changed = nil
		}
		select {
		case <-p.asked:
		case <-p.touched:
			lively = time.Now()
		case <-changed:
		case <-poll:
		case <-ctx.Done():
			return nil
		}
		if w.update {
			time.Sleep(shortestFrame - time.Since(began))
		}
	}
}

// update returns the message that brings the viewer up to date, or nil if it is.
func (p *painter) update(w wants) ([]byte, error) {
	var areas []image.Rectangle
	err := p.Screen.Capture(func(now picture.Frame) {
		// Others wait for the screen meanwhile, so the encoding comes afterwards.
		if areas = differences(p.shown, now, w.whole || now.Rect != p.shown.Rect); areas != nil {
			p.shown.CopyFrom(now)
		}
	})
	if err != nil || areas == nil {
		return nil, err
	}
	head := func(count int) []byte { return be.AppendUint16([]byte{framebufferUpdate, 0}, uint16(count)) }
	if size := p.shown.Rect.Size(); size != p.size {
		if !w.resizes {
			return nil, errors.New("the screen's size has changed, and the viewer cannot follow")
		}
		p.size, p.shown.Rect = size, image.Rectangle{} // It then holds no pixel.
		return appendArea(head(1), image.Rectangle{Max: size}, encDesktopSize), nil
	}
	message := head(len(areas))
	for _, area := range areas {
		if w.tight {
			message = p.encoder.tight(appendArea(message, area, encTight), p.shown.Crop(area))
		} else {
			message = raw(appendArea(message, area, encRaw), p.shown.Crop(area), w.order)
		}
	}
	return message, nil
}

// differences returns the runs of tiles in which two frames differ, or with all every tile.
func differences(old, now picture.Frame, all bool) (areas []image.Rectangle) {
	for y := now.Rect.Min.Y; y < now.Rect.Max.Y; y += tileSize {
		for x := now.Rect.Min.X; x < now.Rect.Max.X; x += tileSize {
			tile := image.Rect(x, y, x+tileSize, y+tileSize).Intersect(now.Rect)
			switch last := len(areas) - 1; {
			case !all && same(old.Crop(tile), now.Crop(tile)):
			case last >= 0 && areas[last].Min.Y == y && areas[last].Max.X == x && areas[last].Dx() < widest:
				areas[last].Max.X = tile.Max.X
			default:
				areas = append(areas, tile)
			}
		}
	}
	return areas
}

func same(a, b picture.Frame) bool {
	for y := a.Rect.Min.Y; y < a.Rect.Max.Y; y++ {
		if !bytes.Equal(a.Row(y), b.Row(y)) {
			return false
		}
	}
	return true
}

func appendArea(message []byte, area image.Rectangle, encoding int32) []byte {
	for _, n := range []int{area.Min.X, area.Min.Y, area.Dx(), area.Dy()} {
		message = be.AppendUint16(message, uint16(n))
	}
	return be.AppendUint32(message, uint32(encoding))
}
