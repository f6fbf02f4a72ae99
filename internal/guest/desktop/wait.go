package desktop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// lookAgain bounds the time between two readings of a wait, for the changes that send no event.
const lookAgain = 100 * time.Millisecond

// drawnAfter is how long a wait gives the tree to show a text, before it also has OCR look for it.
const drawnAfter = 300 * time.Millisecond

// watch reads the desktop with observe at each change, until holds is true of it or the time is up.
func (d *Desktop) watch(ctx context.Context, limit time.Duration, observe func(context.Context) (*view, error), holds func(*view) bool) (bool, error) {
	deadline := time.Now().Add(limit)
	for {
		v, err := observe(ctx)
		if err != nil {
			return false, err
		}
		if holds(v) {
			return true, nil
		}
		if !time.Now().Before(deadline) {
			return false, nil
		}
		// Resting for as long as the reading took leaves a busy application half the time.
		rest := max(time.Since(v.at), 5*time.Millisecond)
		d.activity.awaitChange(ctx, v.at, time.Now().Add(min(lookAgain, time.Until(deadline))))
		if err := pause(ctx, min(rest, lookAgain)); err != nil {
			return false, err
		}
	}
}

// condition reports what meets a wait, in words and as an element, or "" if nothing does yet.
type condition func(ctx context.Context, v *view, r *action.WaitRequest) (string, *item, error)

func (d *Desktop) wait(ctx context.Context, r *action.WaitRequest, budget action.Budget) (*action.Reply, error) {
	start, limit := time.Now(), r.Limit(budget)
	result := &action.WaitResult{}
	defer func() { result.WaitedMS = time.Since(start).Milliseconds() }()
	if r.Until == "stable" {
		result.Summary = "the screen is still."
		return &action.Reply{Result: result}, d.awaitStill(ctx, time.Duration(cmp.Or(r.StableMS, 600))*time.Millisecond, limit)
	}

	if r.Until == "load" || r.Until == "download" {
		return &action.Reply{Result: result}, d.waitInBrowser(ctx, r, limit, result)
	}

	check := map[string]condition{"text": d.hasText, "element": d.hasElement, "enabled": d.hasElement, "gone": d.isGone, "window": hasWindow}[r.Until]
	var found, dialog *item
	var first, last *view
	var failure error
	met, err := d.watch(ctx, limit, d.observeWhole, func(v *view) bool {
		first, last = cmp.Or(first, v), v
		result.Summary, found, failure = check(ctx, v, r)
		if result.Summary == "" && failure == nil && time.Since(start) >= min(drawnAfter, limit) {
			result.Summary, found = d.hasDrawn(ctx, v, r, found)
		}
		dialog = v.newQuestion(first)
		return result.Summary != "" || failure != nil || dialog != nil && time.Since(dialog.firstSeen) > questionGrace
	})
	if err := cmp.Or(err, failure); err != nil {
		return nil, err
	}
	if result.Summary == "" {
		what := strings.TrimSpace(r.Role + " " + action.Quote(cmp.Or(r.Ref, r.Selector, r.Value, r.Window)))
		if met {
			return nil, action.Errorf(action.Covered, "until=%s for %s does not hold, and a dialog has opened that waits for an answer:%s",
				r.Until, what, listItems(last.under(dialog))).Then("answer it, or wait again")
		}
		e := action.Errorf(action.Timeout, "until=%s for %s did not hold within %v", r.Until, what, limit).Then("look, to see where things stand")
		if found != nil && r.SinceInput && (r.Until == "text" || r.Until == "element") {
			e.Message += ". It shows only from before the input, or as that input's echo"
		}
		if found != nil {
			e.Message += ". There is " + found.Line()
		}
		e.Message = strings.Join(append([]string{e.Message}, last.gaps(nil)...), "\n")
		return nil, e
	}
	if found != nil {
		result.Element = &found.Element
		if found.isWindow() {
			result.Window = new(found.window.describe())
		}
	}
	return &action.Reply{Result: result}, nil
}

// scope returns what a wait looks at. A window that it names need not be open yet.
func (v *view) scope(window string) (items []*item) {
	if window == "" {
		return v.items
	}
	for _, root := range v.windowsNamed(window) {
		items = append(items, v.under(root)...)
	}
	return items
}

func (d *Desktop) candidates(ctx context.Context, v *view, r *action.WaitRequest) ([]*item, error) {
	if r.Selector != "" && v.page != nil {
		found, err := d.bySelector(ctx, v, r.Selector)
		return keep(holding(found, r.Value, r.Role), func(it *item) bool { return !it.is(Hidden) }), err
	}
	if r.Selector != "" {
		return nil, nil
	}
	if r.Ref == "" {
		found, unsearched := search(ctx, v.scope(r.Window), r.Value, r.Role)
		if len(found) == 0 && r.Until == "gone" {
			return nil, unsearched
		}
		return prefer(found, func(it *item) bool { return foldName(it.Name) == foldName(r.Value) }), nil
	}
	it, err := d.byRef(ctx, v, r.Ref)
	if err != nil || it.area.Empty() && !it.Offscreen {
		return nil, err
	}
	return []*item{it}, nil
}

func (d *Desktop) hasElement(ctx context.Context, v *view, r *action.WaitRequest) (string, *item, error) {
	found, err := d.candidates(ctx, v, r)
	if len(found) == 0 {
		return "", nil, err
	}
	if r.Until == "element" {
		fresh := d.sinceInput(ctx, r, found)
		if len(fresh) == 0 {
			return "", found[0], nil
		}
		found = fresh
	}
	if r.Until == "enabled" {
		// A label is always enabled, and says nothing of the control beside it.
		found = prefer(found, func(it *item) bool { return controls[it.Role] })
		if found = prefer(found, func(it *item) bool { return !it.is(Disabled) }); found[0].is(Disabled) {
			return "", found[0], nil
		}
	}
	return "there is " + found[0].Line(), found[0], nil
}

func (d *Desktop) isGone(ctx context.Context, v *view, r *action.WaitRequest) (string, *item, error) {
	found, err := d.candidates(ctx, v, r)
	switch {
	case len(found) > 0:
		return "", found[0], nil
	case errors.Is(err, ErrFrozen):
		return "", nil, nil
	case err != nil && !action.Is(err, action.StaleRef):
		return "", nil, err
	case r.Ref != "": // The element itself was asked.
		return "it is gone.", nil, nil
	case r.Selector != "" && v.page != nil && v.page.window.reading.overdue():
		return "", nil, nil
	case r.Selector != "":
		return "it is gone.", nil, nil
	}
	scope := v.scope(r.Window)
	if r.Role == "" && r.Value != "" && spells(inProse(scope), r.Value) || !d.absent(ctx, v, scope, r.Role, r.Value) {
		return "", nil, nil
	}
	return "it is gone.", nil, nil
}

// hasDrawn meets a wait for a text by OCR, where the tree says nothing. If it cannot, it passes on the near miss that it was given.
func (d *Desktop) hasDrawn(ctx context.Context, v *view, r *action.WaitRequest, near *item) (string, *item) {
	if r.Until != "text" && r.Until != "element" || r.Value == "" || r.Role+r.Ref+r.Selector != "" {
		return "", near
	}
	found, _ := d.drawnText(ctx, v, v.scope(r.Window), r.Value) // Without OCR, the tree alone decides.
	if r.SinceInput {
		found = d.drawnAfterInput(found, r.Value)
	}
	if len(found) == 0 {
		return "", near
	}
	return "OCR reads " + found[0].Line(), found[0]
}

// questionGrace is how long a dialog may stand before it ends a wait. What is waited for may yet show in it.
const questionGrace = 1500 * time.Millisecond

// newQuestion returns a dialog that an earlier view lacks, and that will not go away by itself as one about progress does.
func (v *view) newQuestion(earlier *view) *item {
	for _, it := range v.items {
		alert := it.isPageDialog()
		if earlier.byKey[it.key] != nil || !it.isDialogWindow() && !alert {
			continue
		}
		inside := v.under(it)
		answers := slices.ContainsFunc(inside, func(b *item) bool {
			return b.Role == "button" && !b.is(Disabled) && !slices.Contains([]string{"", "cancel", "stop", "abort"}, foldName(b.Name))
		})
		if alert || answers && !slices.ContainsFunc(inside, func(p *item) bool { return p.Role == "progressbar" }) {
			return it
		}
	}
	return nil
}

func hasWindow(_ context.Context, v *view, r *action.WaitRequest) (string, *item, error) {
	found := v.windowsNamed(cmp.Or(r.Value, r.Window))
	if len(found) == 0 {
		return "", nil, nil
	}
	return "there is " + found[0].window.describe().Line(), found[0], nil
}

func (d *Desktop) hasText(ctx context.Context, v *view, r *action.WaitRequest) (string, *item, error) {
	items := v.scope(r.Window)
	if r.Ref != "" || r.Selector != "" {
		roots, err := d.candidates(ctx, v, &action.WaitRequest{Ref: r.Ref, Selector: r.Selector})
		items = roots
		if err != nil {
			return "", nil, err
		}
		for _, root := range roots {
			items = append(items, v.under(root)...)
		}
	}
	found, _ := search(ctx, items, r.Value, r.Role) // The next round asks again.
	if fresh := d.sinceInput(ctx, r, found); len(fresh) > 0 {
		return fmt.Sprintf("the text is in %s", fresh[0].Line()), fresh[0], nil
	}
	if len(found) > 0 {
		return "", found[0], nil
	}
	// A sentence with a link in it is several elements.
	if r.Role != "" || !spells(inProse(items), r.Value) {
		return "", nil, nil
	}
	if b := d.baseline.Load(); r.SinceInput && b != nil && b.view.page != nil && v.byKey[b.view.page.key] != nil && spells(inProse(b.view.items), r.Value) {
		return "", nil, nil
	}
	return "the text is in the page.", nil, nil
}

// sinceInput narrows what a wait has found to what came after the latest input, if the wait asks for that.
func (d *Desktop) sinceInput(ctx context.Context, r *action.WaitRequest, found []*item) []*item {
	if !r.SinceInput || r.Value == "" {
		return found
	}
	return d.baseline.Load().fresh(ctx, found, r.Value)
}

// inProse returns the elements of pages, in reading order.
func inProse(items []*item) []*item {
	return inReadingOrder(keep(items, func(it *item) bool { return it.is(InPage) }))
}

// spells reports whether the names of some elements, run together, hold a text.
func spells(items []*item, text string) bool {
	var all strings.Builder
	for _, it := range items {
		if it.node != nil {
			all.WriteString(it.node.Name)
		} else {
			all.WriteString(it.Name)
		}
	}
	return all.Len() > 0 && strings.Contains(squeezed(all.String()), strings.ReplaceAll(foldName(text), " ", ""))
}

// search is holding, but it also looks at the text that an outline leaves out.
// The error is [ErrFrozen] if a long text did not come in time, and so may hold it too.
func search(ctx context.Context, items []*item, text, role string) (found []*item, unsearched error) {
	folded := foldName(text)
	for _, it := range items {
		if !roleMatches(role, it.Role) {
			continue
		}
		if folded == "" || strings.Contains(foldText(it.Name), folded) {
			found = append(found, it)
			continue
		}
		whole, err := it.readText(ctx)
		if strings.Contains(foldText(whole), folded) {
			found = append(found, it)
		} else if err != nil {
			unsearched = err
		}
	}
	return found, unsearched
}

// fullText returns the whole of an element's value or, if it has none, of its name.
func (it *item) fullText(ctx context.Context) string {
	text, _ := it.readText(ctx) // The part that the outline has will do.
	return text
}

// readText is fullText, with [ErrFrozen] beside the part that it has if the rest did not come in time.
func (it *item) readText(ctx context.Context) (string, error) {
	if it.is(Partial) {
		text, err := it.node.Handle.Text(ctx)
		if err == nil {
			return text, nil
		}
		if !unreadable(err) {
			return it.Value, ErrFrozen
		}
	}
	if it.Value == "" && it.node != nil && !it.isWindow() {
		return it.node.Name, nil
	}
	return cmp.Or(it.Value, it.Name), nil
}

// awaitStill waits until no pixel, a caret apart, has changed for a span.
func (d *Desktop) awaitStill(ctx context.Context, span, limit time.Duration) error {
	var pixels frames
	if err := pixels.keep(d.Screen); err != nil {
		return err
	}
	start := time.Now()
	for changed := start; time.Since(changed) < span; {
		if err := pause(ctx, min(span/4, lookAgain)); err != nil {
			return err
		}
		area, err := pixels.compare(d.Screen, d.activity, true)
		if err != nil {
			return err
		}
		if area.Empty() {
			continue
		}
		if changed = time.Now(); changed.Sub(start) > limit {
			return action.Errorf(action.Timeout, "after %v the screen is still changing, in the area %s", limit, action.RectOf(area)).
				Then("wait for a text or an element instead")
		}
	}
	return nil
}
