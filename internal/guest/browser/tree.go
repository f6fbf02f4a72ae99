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

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// maxFrameDepth bounds frames within frames.
const maxFrameDepth = 8

// outline is what the page's script says of one frame.
type outline struct {
	Lines         []line
	Title, URL    string
	Cut, Focused  bool
	Window        [4]int
	Width, Height float64
	Zoom          float64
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
}

// builder turns outlines into nodes, and reads the frames that it meets.
type builder struct {
	ctx  context.Context
	left int
	cut  bool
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
		if n.Role == "iframe" && !n.Is(desktop.Hidden) && frameDepth < maxFrameDepth && b.left > 0 {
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
		return nil
	}
	clip := params{"left": iframe.x - x, "top": iframe.y - y, "right": iframe.x + iframe.width - x, "bottom": iframe.y + iframe.height - y}
	if offscreen {
		clip["right"] = clip["left"]
	}
	var o outline
	err := f.run(b.ctx, &o, "outline", 0, clip, b.left, false)
	b.cut = b.cut || o.Cut || errors.Is(err, desktop.ErrFrozen)
	return b.nodes(f, o.Lines, projection{p.x + x*p.scale, p.y + y*p.scale, p.scale}, frameDepth)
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
