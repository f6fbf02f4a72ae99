package desktop

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// selectElements answers [action.Find].
func (d *Desktop) selectElements(ctx context.Context, r *action.FindRequest, budget action.Budget) (*action.Reply, error) {
	start, limit := time.Now(), r.Timeout.Or(0)
	if budget.Patience > 0 {
		limit = min(limit, budget.Patience)
	}
	var found []*item
	var last *view
	met, err := d.watch(ctx, limit, d.observeWhole, func(v *view) bool {
		last, found = v, selected(ctx, v.scope(r.Window), r)
		switch r.Until {
		case "absent":
			return len(found) == 0 && d.absent(ctx, v, v.scope(r.Window), r.Role, cmp.Or(r.Name, r.Contains))
		case "enabled": // A label is always enabled, and says nothing of the control beside it.
			found = keep(prefer(found, func(it *item) bool { return controls[it.Role] }), func(it *item) bool { return !it.Has("disabled") })
		}
		return r.Until == "" || len(found) > 0
	})
	if err != nil {
		return nil, err
	}
	if len(found) == 0 && r.Hidden && r.Until != "absent" {
		for _, window := range keep(last.scope(r.Window), func(it *item) bool { return it.isWindow() && (r.Window != "" || it.window.Active) }) {
			hidden, _ := d.deep(ctx, window) // A window that has frozen or gone holds no match.
			found = append(found, selected(ctx, hidden, r)...)
		}
	}
	result := &action.FindResult{Elements: []action.Element{}, Met: met && r.Until != "", WaitedMS: time.Since(start).Milliseconds()}
	room := d.limits().TextBytes(budget)
	for _, e := range listed(found, r) {
		room -= len(e.Line()) + 40
		if room < 0 || r.Limit > 0 && len(result.Elements) == r.Limit {
			result.Truncated = true
			break
		}
		result.Elements = append(result.Elements, e)
	}
	result.Truncated = result.Truncated || slices.ContainsFunc(last.windows, func(s *surface) bool { return s.reading.Cut })
	return &action.Reply{Result: result}, nil
}

// selected returns the items that match, the likeliest first.
func selected(ctx context.Context, items []*item, r *action.FindRequest) []*item {
	if !r.Selects() {
		return items
	}
	matches := func(text, part string) bool {
		if r.Exact {
			return foldName(text) == foldName(part)
		}
		return strings.Contains(foldText(text), foldName(part))
	}
	contains := func(it *item) bool {
		text, err := it.readText(ctx)
		return matches(text, r.Contains) || err != nil && r.Until == "absent" // What was not read may hold it.
	}
	found := keep(items, func(it *item) bool {
		return (r.Ref == "" || it.Ref == tidyRef(r.Ref)) && roleMatches(r.Role, it.Role) && it.inState(r.State) &&
			(r.Name == "" || matches(it.Name, r.Name)) &&
			(r.Contains == "" || matches(it.Name, r.Contains) || contains(it))
	})
	name := foldName(cmp.Or(r.Name, r.Contains))
	doubt := func(it *item) int {
		return 4*btoi(it.isWindow()) + 2*btoi(name != "" && foldName(it.Name) != name) + btoi(!controls[it.Role] && !entries[it.Role])
	}
	slices.SortStableFunc(found, func(a, b *item) int { return doubt(a) - doubt(b) })
	return found
}

// inState also takes the states that an outline leaves unsaid, because they are the usual ones.
func (it *item) inState(state string) bool {
	switch state = foldText(state); state {
	case "":
		return true
	case "enabled", "sensitive":
		return !it.Has("disabled")
	case "visible", "showing":
		return !it.area.Empty()
	case "editable":
		return it.is(Editable)
	case "focusable":
		return (controls[it.Role] || entries[it.Role]) && !it.Has("disabled")
	case "unchecked":
		return it.is(Checkable) && !it.Has("checked")
	}
	return it.Has(state)
}

// listed turns matches into a flat list, and a whole outline into one that keeps its depths.
func listed(items []*item, r *action.FindRequest) (elements []action.Element) {
	byNode := map[string]*item{}
	for _, it := range items {
		if it.node != nil {
			byNode[it.node.Key] = it
		}
	}
	var walk func(n *Node, depth int)
	walk = func(n *Node, depth int) {
		for _, child := range n.Children {
			if child.Is(Hidden) {
				continue
			}
			e := elementOf(child, depth)
			if it := byNode[child.Key]; it != nil {
				e.Ref = it.Ref
			}
			elements = append(elements, e)
			walk(child, depth+1)
		}
	}
	raw := r.Raw && !r.Selects()
	for _, it := range items {
		if !raw || it.isWindow() {
			elements = append(elements, it.Element)
		}
		if raw && it.isWindow() && it.node != nil {
			walk(it.node, 1)
		}
	}
	elements = slices.DeleteFunc(elements, func(e action.Element) bool { return r.MaxDepth != nil && e.Depth > *r.MaxDepth })
	if r.Selects() {
		for i := range elements {
			elements[i].Depth = 0
		}
	}
	return elements
}

// catchUp answers [action.CatchUp].
func (d *Desktop) catchUp(ctx context.Context) (*action.Reply, error) {
	if err := d.takeTurn(ctx); err != nil {
		return nil, err
	}
	defer d.endTurn()
	t := d.newTurn(ctx)
	t.reply.Result, t.sent, t.before = action.Donef("The desktop has caught up."), d.reported.input, d.reported.view
	if time.Since(t.sent) > settleLimit {
		return t.reply, nil
	}
	_, err := t.settle(t.before)
	return t.reply, err
}
