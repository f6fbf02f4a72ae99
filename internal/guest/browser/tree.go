package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// maxFrameDepth bounds frames within frames.
const maxFrameDepth = 8

// outline is what the page's script says of one frame.
type outline struct {
	Lines          []line
	Title, URL     string
	Selection      string
	Folded         int
	Cut, Focused   bool
	Parsed, Reused bool
	Window         [4]int
	Width, Height  float64
	Zoom           float64
}

// line is one element, in the frame's CSS pixels.
type line struct {
	id, depth                 int
	role, name, value, states string
	x, y, width, height       float64
}

func (l *line) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&l.id, &l.depth, &l.role, &l.name, &l.value, &l.states, &l.x, &l.y, &l.width, &l.height})
}

// projection maps a frame's CSS pixels onto the screen.
type projection struct{ x, y, scale float64 }

func (p projection) point(x, y float64) image.Point {
	return image.Pt(int(math.Round(p.x+x*p.scale)), int(math.Round(p.y+y*p.scale)))
}

var stateBits = map[string]desktop.State{
	"hidden": desktop.Hidden, "offscreen": desktop.Offscreen, "focused": desktop.Focused, "disabled": desktop.Disabled,
	"checkable": desktop.Checkable, "checked": desktop.Checked, "mixed": desktop.Mixed, "selected": desktop.Selected,
	"collapsed": desktop.Expandable, "expanded": desktop.Expandable | desktop.Expanded, "editable": desktop.Editable, "partial": desktop.Partial,
	"minor": desktop.Minor, "folded": desktop.Folded, "name guessed": desktop.Guessed, "virtual": desktop.Virtual,
}

// builder turns outlines into nodes, and reads the frames that it meets.
type builder struct {
	ctx  context.Context
	left int
	// near asks for [desktop.Near].
	near bool
	// These say what is missing, as in [desktop.Reading].
	cut, late bool
	folded    int
	selection string
	reused    bool
}

func (b *builder) nodes(f *frame, lines []line, p projection, frameDepth int) []*desktop.Node {
	b.left -= len(lines)
	root := &desktop.Node{}
	type level struct {
		node  *desktop.Node
		depth int
	}
	stack := []level{{root, -1}}
	for _, l := range lines {
		h := handle{f, l.id, p}
		n := &desktop.Node{Key: h.key(), Role: l.role, Name: l.name, Value: l.value, State: desktop.InPage, Handle: h,
			Bounds: image.Rectangle{p.point(l.x, l.y), p.point(l.x+l.width, l.y+l.height)}}
		var inner struct{ x, y float64 }
		for state := range strings.SplitSeq(l.states, ",") {
			if bits, known := stateBits[state]; known || state == "" {
				n.State |= bits
			} else if _, err := fmt.Sscanf(state, "at %g %g", &inner.x, &inner.y); err != nil {
				n.Remarks = append(n.Remarks, state)
			}
		}
		if n.Role == "choice" { // An option of a drop-down, which the browser draws outside the page.
			n.Role = "option"
		}
		if shows := n.Role == "iframe" && !n.Is(desktop.Hidden); shows && (frameDepth >= maxFrameDepth || b.left <= 0) {
			b.cut = true
		} else if shows {
			n.Children = b.frame(f, l, inner.x, inner.y, n.Is(desktop.Offscreen), p, frameDepth+1)
			if len(n.Children) > 0 {
				n.State &^= desktop.Focused
			}
		}
		for stack[len(stack)-1].depth >= l.depth {
			stack = stack[:len(stack)-1]
		}
		parent := stack[len(stack)-1].node
		parent.Children, stack = append(parent.Children, n), append(stack, level{n, l.depth})
	}
	return root.Children
}

// frame reads the document in an iframe whose viewport starts at x, y.
func (b *builder) frame(parent *frame, iframe line, x, y float64, offscreen bool, p projection, frameDepth int) []*desktop.Node {
	f := parent.child(b.ctx, iframe.id)
	if f == nil {
		b.late = b.late || b.ctx.Err() != nil
		return nil
	}
	clip := params{"left": iframe.x - x, "top": iframe.y - y, "right": iframe.x + iframe.width - x, "bottom": iframe.y + iframe.height - y}
	if offscreen {
		clip["right"] = clip["left"]
	}
	o, err := b.outline(f, clip)
	nodes := b.nodes(f, o.Lines, projection{p.x + x*p.scale, p.y + y*p.scale, p.scale}, frameDepth)

	f.tab.browser.mu.Lock()
	defer f.tab.browser.mu.Unlock()
	f.inView = !offscreen
	// A frame that cannot answer is still on the screen as it was.
	if err != nil && !errors.Is(err, desktop.ErrGone) {
		b.late = b.late || errors.Is(err, desktop.ErrFrozen)
		return f.shown
	}
	f.shown = nodes
	return nodes
}

// outline asks one frame for its lines. An iframe that has timed out is not waited for again until it has answered.
func (b *builder) outline(f *frame, clip params) (o outline, err error) {
	browser := f.tab.browser
	browser.mu.Lock()
	stuck := f.stuck && f != f.tab.main()
	browser.mu.Unlock()
	if stuck {
		return o, desktop.ErrFrozen
	}
	err = f.run(b.ctx, &o, "outline", 0, clip, b.left, false, b.near)
	if err == nil && o.Parsed && f.openDeclaredRoots(b.ctx) {
		o = outline{}
		err = f.run(b.ctx, &o, "outline", 0, clip, b.left, false, b.near)
	}
	if errors.Is(err, desktop.ErrFrozen) {
		browser.update(func() {
			if !f.stuck {
				f.stuck = true
				go f.awaitThaw()
			}
		})
	}
	b.cut = b.cut || o.Cut
	b.folded += o.Folded
	b.reused = b.reused || o.Reused
	if o.Focused && o.Selection != "" {
		b.selection = o.Selection
	}
	return o, err
}

// awaitThaw keeps one call open to a frame that is stuck.
func (f *frame) awaitThaw() {
	_ = f.run(context.Background(), nil, "pending", time.Now().UnixMilli()) // It also ends with the frame.
	b := f.tab.browser
	b.update(func() {
		f.stuck = false
		f.tab.changes++
	})
	b.activity.Stirred(f.tab.id + " thawed")
}

// Select implements [desktop.Pages].
func (b *Browser) Select(ctx context.Context, css string) (found []*desktop.Node, err error) {
	t, err := b.current()
	if err != nil {
		return nil, err
	}
	b.mu.Lock()
	last := t.last
	b.mu.Unlock()
	if last == nil {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	for _, h := range framesUnder(last.document, nil) {
		var lines []line
		if err := h.frame.run(ctx, &lines, "select", css); errors.Is(err, desktop.ErrGone) || errors.Is(err, errLeaving) {
			continue
		} else if err != nil {
			return nil, explain(err)
		}
		found = append(found, (&builder{ctx: ctx}).nodes(h.frame, lines, h.projection, 0)...)
	}
	return found, nil
}

// framesUnder adds to seen one handle of each frame that a tree shows.
func framesUnder(n *desktop.Node, seen []handle) []handle {
	if h, ok := n.Handle.(handle); ok && !slices.ContainsFunc(seen, func(s handle) bool { return s.frame == h.frame }) {
		seen = append(seen, h)
	}
	for _, child := range n.Children {
		seen = framesUnder(child, seen)
	}
	return seen
}
