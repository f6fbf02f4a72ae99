package desktop

import (
	"context"
	"fmt"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

const mostPatches = 100

// patchArea is the part of the screen that is kept around a point.
var patchArea = image.Rect(-160, -24, 160, 24)

// patches holds the pixels around the latest presses that hit nothing with a name.
// Copying them costs an action little. OCR is left until someone wants a replay.
type patches struct {
	mu   sync.Mutex
	kept []patch
}

type patch struct {
	id     string
	at     image.Point
	pixels picture.Frame
}

// keepPatch returns the id of the pixels around a point, or "".
func (d *Desktop) keepPatch(at image.Point, within image.Rectangle) string {
	p, area := patch{at: at}, patchArea.Add(at).Intersect(within).Intersect(d.Screen.Bounds())
	if area.Empty() || d.capture(area, func(f picture.Frame) { p.pixels.CopyFrom(f.Crop(area)) }) != nil {
		return ""
	}
	p.id = fmt.Sprintf("%016x", p.pixels.Checksum())
	d.patches.mu.Lock()
	defer d.patches.mu.Unlock()
	d.patches.kept = append(d.patches.kept[max(len(d.patches.kept)-mostPatches+1, 0):], p)
	return p.id
}

// readPatch returns the words that were pressed, or "" if there were none or the patch is no longer kept.
func (d *Desktop) readPatch(ctx context.Context, id string) (string, error) {
	d.patches.mu.Lock()
	var p patch
	if i := slices.IndexFunc(d.patches.kept, func(p patch) bool { return p.id == id }); i >= 0 {
		p = d.patches.kept[i]
	}
	d.patches.mu.Unlock()
	if p.id == "" {
		return "", nil
	}
	words, err := d.Programs.ReadText(ctx, p.pixels)
	words = slices.DeleteFunc(words, func(w Word) bool { return max(w.Bounds.Min.Y-p.at.Y, p.at.Y-w.Bounds.Max.Y) > w.Bounds.Dy()/2 })
	slices.SortFunc(words, func(a, b Word) int { return a.Bounds.Min.X - b.Bounds.Min.X })
	for _, run := range runs(words) {
		if p.at.In(run.Bounds.Inset(-run.Bounds.Dy())) {
			return run.Text, err
		}
	}
	return "", err
}

// runs joins the words of a line that only a space parts, so that Save is never found in Don't Save.
func runs(line []Word) (joined []Word) {
	for _, w := range line {
		if n := len(joined) - 1; n >= 0 && w.Bounds.Min.X-joined[n].Bounds.Max.X < max(w.Bounds.Dy(), joined[n].Bounds.Dy()) {
			joined[n] = Word{joined[n].Text + " " + w.Text, joined[n].Bounds.Union(w.Bounds)}
		} else {
			joined = append(joined, w)
		}
	}
	return joined
}

// findWords waits until OCR reads a locator's text in an element, at one place only.
func (t *turn) findWords(it *item, l *action.Locator) (image.Point, error) {
	areas := []image.Rectangle{it.area}
	var was image.Point
	if l.Point != nil { // A small area reads better.
		was = boxOf(it).Min.Add(image.Pt(l.Point.X, l.Point.Y))
		areas = append(areas, patchArea.Add(was).Intersect(it.area))
	}
	for deadline := time.Now().Add(t.within); ; {
		seen := time.Now()
		for _, area := range slices.DeleteFunc(areas, image.Rectangle.Empty) {
			lines, _, err := t.read(t.ctx, area)
			if err != nil {
				return image.Point{}, err
			}
			var found []Word
			for _, line := range lines {
				whole := slices.DeleteFunc(runs(line), func(w Word) bool { return foldName(w.Text) != foldName(l.Text) })
				// A word that was picked out of a longer text counts only where it was.
				inPlace := slices.DeleteFunc(phrases(line, l.Text), func(w Word) bool { return foldName(w.Text) != foldName(l.Text) || !was.In(w.Bounds) })
				found = append(found, whole...)
				if len(whole) == 0 && l.Place != nil && boxOf(it).Size() == l.Place.Bounds().Size() {
					found = append(found, inPlace...)
				}
			}
			if len(found) > 1 {
				return image.Point{}, action.Errorf(action.Ambiguous, "%s are in %d places of %s", l, len(found), it.Label()).Then(askForHelp)
			}
			if len(found) == 1 && it.shows(t.latest.topAt(centre(found[0].Bounds))) {
				return centre(found[0].Bounds), nil
			}
		}
		if !t.activity.awaitChange(t.ctx, seen, deadline) || time.Now().After(deadline) {
			return image.Point{}, action.Errorf(action.NotFound, "OCR does not find %s in %s", l, it.Label()).Then(askForHelp)
		}
	}
}
