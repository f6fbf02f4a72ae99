package desktop

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

func (d *Desktop) look(ctx context.Context, r *action.LookRequest, budget int) (*action.Reply, error) {
	result := &action.LookResult{}
	reply := &action.Reply{Result: result}
	show := r.Shows()
	switch show {
	case "pixel":
		return reply, d.pixel(image.Pt(*r.X, *r.Y), result)
	case "menus":
		lines, err := d.menus(ctx, r.Window)
		if r.Find != "" {
			lines = menuPaths(lines, r.Find)
		}
		reply.Notef(`To use an item, click its path: name="File%sSave".`, menuStep)
		result.Content = strings.Join(page(lines, func(s string) int { return len(s) }, r.Cursor, budget, result), "\n")
		return reply, err
	}

	var v *view
	var root *item
	var err error
	if pixelsOnly := show == "screenshot" || show == "ocr"; !pixelsOnly || r.Window+r.Ref+r.Selector+r.Name != "" {
		d.ahead.outline.Store(time.Now().UnixNano())
		v, err = d.observeWhole(ctx)
		if err != nil {
			return nil, err
		}
		root, err = d.narrowedTo(ctx, v, r)
		if err != nil {
			return nil, err
		}
	}
	if show == "screenshot" || show == "both" || show == "ocr" {
		area, err := d.pictured(v, root, r.Region, reply)
		if err != nil {
			return nil, err
		}
		if show == "ocr" {
			return reply, d.ocr(ctx, area, r, budget, result)
		}
		if reply.Image, err = d.screenshot(area, r); err != nil || show == "screenshot" {
			return reply, err
		}
	}

	if r.Show == "" && r.Window+r.Find+r.Role == "" && root != nil && v.isDrawing(root) {
		if reply.Image, err = d.drawing(v, root, r.Region, reply); err != nil {
			return nil, err
		}
	}

	items := v.under(root)
	if len(items) == 0 && root != nil {
		if items, err = d.apart(ctx, v, root, reply); err != nil {
			return nil, err
		}
	}
	if r.Region != nil {
		items = keep(items, func(it *item) bool { return it.area.Overlaps(r.Region.Bounds()) })
	}
	result.Located = r.Find != "" || r.Role != ""
	items, unsearched := d.narrow(ctx, v, root, items, r)
	if !result.Located {
		items = dropSpareRows(items, root, reply)
	}
	if unsearched != nil {
		reply.Notef("A long text was not read in time, so a match in it may be missing. Look again.")
	}
	if len(items) == 0 && root == nil && r.Region == nil && !result.Located {
		result.Content = "No window is open yet. Use open to start an app or show a page."
	} else if len(items) == 0 && (unsearched != nil || unread(v.under(root)) != nil) {
		result.Content = "Nothing matches in the part that could be read."
	} else if len(items) == 0 {
		result.Content = "Nothing on the screen matches. Text in pictures needs show=ocr."
	} else if show == "text" {
		result.Content = strings.Join(page(textLines(ctx, inReadingOrder(items), root, budget), func(s string) int { return len(s) }, r.Cursor, budget, result), "\n")
	} else {
		for _, it := range page(items, func(it *item) int { return len(it.Line()) + max(it.Depth, 20*btoi(result.Located)) }, r.Cursor, budget, result) {
			e := it.Element
			e.Depth = it.depthUnder(root)
			if e.Offscreen {
				e.Depth = 0
			}
			result.Elements = append(result.Elements, e)
		}
	}
	reply.Notes = append(reply.Notes, v.gaps(root)...)
	d.listed.Store(&listing{v, time.Now()})
	return reply, nil
}

// narrow returns the lines that a look lists. OCR takes over where the tree says nothing of what was asked for.
// The error is that of [search].
func (d *Desktop) narrow(ctx context.Context, v *view, root *item, items []*item, r *action.LookRequest) ([]*item, error) {
	if r.Find == "" && r.Role == "" {
		items = keep(items, func(it *item) bool { return !it.is(Minor) || it == root || it.parent == root })
		items = d.withChoices(ctx, v, items)
		if root != nil && v.isBlank(root) {
			return d.withDrawn(ctx, v, items), nil
		}
		if active := v.active(); root == nil && active != nil && v.isBlank(active.item) {
			at := slices.Index(items, active.item)
			return slices.Replace(items, max(at, 0), at+1, d.withDrawn(ctx, v, items[max(at, 0):at+1])...), nil
		}
		return items, nil
	}
	found, unsearched := search(ctx, items, r.Find, r.Role)
	if len(found) == 0 && r.Role == "" {
		found, _ = d.drawnText(ctx, v, items, r.Find) // Without OCR, the notes say what is missing.
	}
	return found, unsearched
}

// apart outlines an element that the view does not hold: one that is hidden, or a part of a page that has no line of its own.
func (d *Desktop) apart(ctx context.Context, v *view, root *item, reply *action.Reply) ([]*item, error) {
	if !root.is(InPage) || root.is(Hidden) || v.page == nil {
		reply.Notef("It is not in the outline of what is on the screen now.")
		return []*item{root}, nil
	}
	placed := *root
	placed.window, placed.area = v.page.window, v.page.area
	items, err := d.deep(ctx, &placed)
	if len(items) == 0 {
		items = []*item{root}
	}
	return items, err
}

// menuPaths returns the whole path of each line of a menu's outline that holds a text.
func menuPaths(lines []string, text string) (found []string) {
	var path []string
	for _, line := range lines {
		name := strings.TrimLeft(line, " ")
		path = append(path[:min(len(line)-len(name), len(path))], name)
		if strings.Contains(foldText(name), foldName(text)) {
			found = append(found, strings.Join(path, menuStep))
		}
	}
	if len(found) == 0 {
		return []string{"No menu item holds that text."}
	}
	return found
}

func inReadingOrder(items []*item) []*item {
	return slices.SortedStableFunc(slices.Values(items), func(a, b *item) int { return a.order - b.order })
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// narrowedTo returns the window or element that a look is narrowed to, if any.
func (d *Desktop) narrowedTo(ctx context.Context, v *view, r *action.LookRequest) (*item, error) {
	switch {
	case r.Ref != "":
		return d.byRef(ctx, v, r.Ref)
	case r.Selector != "":
		return d.oneBySelector(ctx, v, r.Selector)
	case r.Name != "":
		return d.byName(ctx, v, action.Target{Name: r.Name, Role: r.Role, Window: r.Window})
	}
	return d.window(v, r.Window)
}

// pictured returns the area that a screenshot or OCR takes in.
func (d *Desktop) pictured(v *view, root *item, region *action.Rect, reply *action.Reply) (image.Rectangle, error) {
	area := d.Screen.Bounds()
	if root != nil {
		if area = root.area; area.Empty() || root.window != nil && root.window.Minimized {
			return area, action.Errorf(action.NotVisible, "%s is not on the screen", root.Label()).Then("restore its window, or scroll it into view")
		}
		if root.window != nil && !root.floats {
			for _, s := range v.windows[:slices.Index(v.windows, root.window)] {
				if s.Kind == Application && !s.Minimized && s.Frame.Overlaps(area) {
					reply.Notef("%s lies over a part of it.", s.item.Label())
				}
			}
		}
	}
	if region != nil {
		if !region.Bounds().Overlaps(area) {
			return area, action.Errorf(action.Invalid, "the region %s is outside %s", region, action.RectOf(area)).Then("give it in screen pixels")
		}
		area = area.Intersect(region.Bounds())
	}
	return area, nil
}

func (d *Desktop) screenshot(area image.Rectangle, r *action.LookRequest) (img *action.Image, err error) {
	jpeg := r.Format == "jpeg" || r.Format == "" && slices.ContainsFunc([]string{".jpg", ".jpeg"}, func(ending string) bool {
		return strings.HasSuffix(strings.ToLower(r.SaveTo), ending)
	})
	options := picture.Options{Scale: r.Scale, JPEG: jpeg, Quality: r.Quality}
	if options == (picture.Options{}) && area == d.Screen.Bounds() {
		d.ahead.screenshot.Store(time.Now().UnixNano())
		img = d.readyShot(area)
	}
	if img == nil {
		if err := d.capture(area, func(f picture.Frame) { img = d.encoder.Image(f.Crop(area), options) }); err != nil {
			return nil, err
		}
	}
	img.Source = new(action.RectOf(area))
	return img, nil
}

func (d *Desktop) pixel(p image.Point, result *action.LookResult) error {
	if err := d.onScreen(p); err != nil {
		return err
	}
	return d.capture(image.Rect(0, 0, 1, 1).Add(p), func(f picture.Frame) {
		bgr := f.Row(p.Y)[4*p.X:]
		result.Content = fmt.Sprintf("#%02x%02x%02x", bgr[2], bgr[1], bgr[0])
	})
}

// textLines gives the text of elements in reading order. A field that is asked for by itself gives its text alone.
func textLines(ctx context.Context, items []*item, root *item, budget int) (lines []string) {
	for _, it := range items {
		text := it.fullText(ctx)
		switch {
		case it.isWindow():
			text = it.Label()
		case it.Role == "document" && it.is(InPage):
			continue
		case it != root && it.Name != "" && it.Value != "":
			text = it.Name + ": " + text
		case text == "" && it != root:
			continue
		}
		for line := range strings.SplitSeq(text, "\n") {
			for ; len(line) > budget/2; line = line[len(lines[len(lines)-1]):] {
				lines = append(lines, clip(line, max(budget/2, 4)))
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// clip cuts text to at most n bytes, between characters.
func clip(text string, n int) string {
	for i := range text {
		if i > n-4 && len(text) > n {
			return text[:max(i, 1)]
		}
	}
	return text
}

// page returns the lines from cursor on that fit the budget, and says in result how to go on.
func page[T any](lines []T, size func(T) int, cursor, budget int, result *action.LookResult) []T {
	lines = lines[min(cursor, len(lines)):]
	for i, line := range lines {
		budget -= size(line) + 1
		if budget < 0 && i > 0 {
			result.Cursor, result.Remaining = cursor+i, len(lines)-i
			return lines[:i]
		}
	}
	return lines
}
