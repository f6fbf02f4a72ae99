package desktop

import (
	"slices"
	"sort"

	"github.com/cubicle-computer/cubicle/action"
)

// movesBetween finds the elements that have gone to another container, or to another place among their neighbours,
// and says where each is now. Only what both views have counts as a container or a neighbour.
func movesBetween(before, after *view) map[*item]string {
	moves := map[*item]string{}
	neighbours := map[*item][]*item{}
	var containers []*item
	for _, now := range inReadingOrder(after.items) {
		was := before.byKey[now.key]
		if was == nil || now.isWindow() || now.floats || now.is(Minor) {
			continue
		}
		container := now.ancestorIn(before)
		if container == nil {
			continue
		}
		if neighbours[container] == nil {
			containers = append(containers, container)
		}
		neighbours[container] = append(neighbours[container], now)
	}

	for _, container := range containers {
		all := neighbours[container]
		stayed := keep(all, func(now *item) bool {
			old := before.byKey[now.key].ancestorIn(after)
			return old != nil && old.key == container.key
		})
		inOrder := longestRise(stayed, func(now *item) int { return before.byKey[now.key].order })
		if len(inOrder) == len(all) {
			continue
		}
		for i, now := range all {
			// An application may list its widgets in another order, and draw them where they were.
			if inOrder[now] || !now.is(InPage) && now.Bounds == before.byKey[now.key].Bounds {
				continue
			}
			moves[now] = placeAmong(after, container, all[:i], !slices.Contains(stayed, now))
		}
	}
	return moves
}

// ancestorIn returns the nearest ancestor that another view has too.
func (it *item) ancestorIn(other *view) *item {
	up := it.parent
	for up != nil && other.byKey[up.key] == nil {
		up = up.parent
	}
	return up
}

// placeAmong says where an element has moved to, given the neighbours that now come before it.
func placeAmong(v *view, container *item, earlier []*item, entered bool) string {
	place := "moved"
	if entered {
		place += " into " + v.identify(container) + ","
	}
	if len(earlier) == 0 {
		return place + " to the first place"
	}
	return place + " to after " + v.identify(earlier[len(earlier)-1])
}

// identify gives an element's label and, if it has no name, the first words in it.
func (v *view) identify(it *item) string {
	e := it.Element
	if e.Name == "" {
		e.Name = e.Value
	}
	if e.Name == "" {
		inner := v.under(it)
		if i := slices.IndexFunc(inner, func(other *item) bool { return other.Name != "" }); i >= 0 {
			return e.Label() + " of " + action.Quote(action.Shorten(inner[i].Name, 40))
		}
	}
	e.Name = action.Shorten(e.Name, 40)
	return e.Label()
}

// longestRise returns the largest set of items whose ranks rise. The fewest moves that explain a new order are those of the others.
func longestRise(items []*item, rank func(*item) int) map[*item]bool {
	// ends[n] is the item that ends the best rise of n+1 items so far.
	var ends []*item
	previous := make(map[*item]*item, len(items))
	for _, it := range items {
		n := sort.Search(len(ends), func(i int) bool { return rank(ends[i]) > rank(it) })
		if n > 0 {
			previous[it] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, it)
		}
		ends[n] = it
	}
	rise := make(map[*item]bool, len(ends))
	if len(ends) > 0 {
		for it := ends[len(ends)-1]; it != nil; it = previous[it] {
			rise[it] = true
		}
	}
	return rise
}
