package desktop

import (
	"math"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// listFor returns the list of an application that a missing entry would be in: the one at its old place, or else the largest.
func (v *view) listFor(l *action.Locator) (list *item) {
	homes, titled := v.homes(l)
	if len(homes) != 1 || !titled || homes[0].reading.Page != nil || !entries[l.Role] || v.popups() > 0 {
		return nil
	}
	size := func(it *item) int { return it.area.Dx() * it.area.Dy() }
	for _, it := range v.items {
		switch {
		case it.Role != l.Role || it.window != homes[0] || !containers[it.parent.Role]:
		case l.Place != nil && centre(l.Place.Bounds()).Add(homes[0].Client.Min).In(it.parent.area):
			return it.parent
		case list == nil || size(it.parent) > size(list):
			list = it.parent
		}
	}
	return list
}

// leafThrough turns the wheel over a list until a view has what is sought, since a long one describes only the rows in view.
func (t *turn) leafThrough(list *item, found func(*view) bool) error {
	at, err := t.reach(list)
	if err != nil {
		return err
	}
	shown := func() (keys []string) {
		for _, it := range t.latest.under(t.latest.byKey[list.key]) {
			if !it.Offscreen {
				keys = append(keys, it.key)
			}
		}
		return keys
	}
	deadline := time.Now().Add(t.within)
	for _, direction := range []Button{"wheel down", "wheel up"} {
		for was := []string(nil); !slices.Equal(was, shown()) && time.Now().Before(deadline); {
			was = shown()
			t.moveTo(at.Point)
			t.tap(direction, t.latest.pageOfClicks(list, direction))
			if _, err := t.settle(t.latest); err != nil || found(t.latest) {
				return err
			}
		}
	}
	return nil
}

// pageOfClicks returns how far the wheel may turn over a list, so that it passes no entry that has not been read.
func (v *view) pageOfClicks(list *item, direction Button) int {
	if !list.is(InPage) { // A click moves GTK's views by the 2/3 power of their height.
		return max(int(math.Cbrt(float64(list.area.Dy())))-2, 1)
	}
	// A page holds entries beyond the view too. They count while they follow each other without a gap.
	const pixelsPerClick = 120
	read := list.area
	options := keep(inReadingOrder(v.under(v.byKey[list.key])), isOption)
	if direction == "wheel up" {
		slices.Reverse(options)
	}
	for _, it := range options {
		if box := it.node.Bounds; box.Inset(-box.Dy()).Overlaps(read) {
			read = read.Union(box)
		}
	}
	if direction == "wheel up" {
		return max((list.area.Max.Y-read.Min.Y)/pixelsPerClick, 1)
	}
	return max((read.Max.Y-list.area.Min.Y)/pixelsPerClick, 1)
}
