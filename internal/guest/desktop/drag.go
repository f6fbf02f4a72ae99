package desktop

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	// bendLimit bounds the time that one stroke waits at its bends.
	bendLimit = 15 * time.Second
	// liftDistance is more than any toolkit needs to tell a drag from a click.
	liftDistance = 16
)

// stroke is a drag under way.
type stroke struct {
	*turn
	button Button
	// step is the pause at each point, since toolkits merge the moves that arrive within one frame.
	step time.Duration
	at   image.Point
	// patience is what is left of bendLimit.
	patience time.Duration
}

func (t *turn) drag(r *action.DragRequest) error {
	s := &stroke{turn: t, button: Button(cmp.Or(r.Button, "left")), step: 8 * time.Millisecond, patience: bendLimit}
	if r.StepMS != nil {
		s.step = time.Duration(*r.StepMS) * time.Millisecond
	}
	var stops []spot
	for _, p := range r.Path {
		stops = append(stops, spot{Point: image.Pt(p.X, p.Y)})
		if err := t.onScreen(image.Pt(p.X, p.Y)); err != nil {
			return err
		}
	}

	// The end comes first: it can be refused before anything is pressed, and the window of the start is left in front.
	var aimed Extent
	if r.To().Given() {
		end, err := t.locate(r.To())
		if err != nil {
			return err
		}
		stops, aimed = append(stops, end), t.extentOf(end.item)
	}
	if r.From().Given() {
		t.reply.Target = nil
		start, err := t.locate(r.From())
		if err == nil {
			err = enabled(start.item)
		}
		if err != nil {
			return err
		}
		stops = slices.Insert(stops, 0, start)
	}
	start, end := stops[0], stops[len(stops)-1]
	if end.item != nil && end.item.window != nil && !end.item.is(InPage) && t.latest.byKey[end.item.key] != nil {
		now, cover := t.latest.freePoint(t.latest.byKey[end.item.key])
		if cover != nil {
			return covered(end.item, cover)
		}
		end, aimed = now, t.extentOf(now.item)
		stops[len(stops)-1] = end
	}
	displaced := t.extentOf(end.item) != aimed
	direct := len(stops) == 2 && !r.Closed && end.item != nil && end.item.node != nil
	if displaced && !direct {
		return action.Errorf(action.NotVisible, "%s and %s are not in view together", start, end).Then("leave out the path, or zoom out")
	}

	t.reply.Result = action.Donef("Dragged from %s.", dragWords(r, stops))
	keys, _ := r.Modifiers.Held()
	return t.holding(keys, func() error {
		if err := s.begin(start); err != nil {
			return err
		}
		defer t.Input.Button(s.button, false)
		if direct {
			return s.carry(start, end, aimed, displaced, r.Place)
		}
		points := []image.Point{s.at}
		for _, stop := range stops[1:] {
			points = append(points, stop.Point)
		}
		if err := s.follow(trace(points, r.Smooth, r.Closed)); err != nil {
			return err
		}
		s.rest()
		return nil
	})
}

func dragWords(r *action.DragRequest, stops []spot) string {
	if r.Closed {
		stops = append(slices.Clone(stops), stops[0])
	}
	words := stops[0].String()
	if len(stops) > 2 {
		words += " through " + action.Plural(len(stops)-2, "point")
	}
	words += " to "
	if r.Place == "before" || r.Place == "after" {
		words += r.Place + " "
	}
	return words + stops[len(stops)-1].String()
}

// extentOf is empty for a bare point, and for an element that is gone or that its application no longer shows.
func (t *turn) extentOf(it *item) Extent {
	if it == nil || it.node == nil {
		return Extent{}
	}
	if h := hitTesterOf(it); h != nil && it.Role != "document" {
		extent, err := h.Extent(t.ctx)
		if err != nil {
			return Extent{}
		}
		return extent
	}
	now := t.latest.byKey[it.key]
	if now == nil {
		return Extent{}
	}
	box := now.area
	across := slices.ContainsFunc(t.latest.items, func(other *item) bool {
		return other != now && other.parent == now.parent && other.Role == now.Role && other.Role != "cell" && other.area.Min.Y == box.Min.Y
	})
	return Extent{box, across}
}

// begin presses the button once the application has seen the pointer at the start. Otherwise the way there would count as dragging.
func (s *stroke) begin(start spot) error {
	s.drags = true
	press := func() error {
		s.setButton(s.button, true)
		return nil
	}
	if start.item == nil || start.shared {
		if err := s.keepApart(start.Point, ""); err != nil {
			return err
		}
		s.at = start.Point
		s.moveTo(s.at)
		s.takeIn(s.at)
		s.markInput()
		return press()
	}
	held := false
	at, err := s.pressOn(start.item, func() error {
		if held { // The page did not get the last press.
			s.Input.Button(s.button, false)
		}
		held = true
		return press()
	})
	if err != nil && held {
		s.Input.Button(s.button, false)
	}
	s.at = at.Point
	return err
}

// follow moves along points, the first of which is where the pointer is. An application that has fallen
// behind sees only the last of its moves, so it must catch up before the path bends away from the line that it would draw.
func (s *stroke) follow(points []image.Point) error {
	var covers image.Rectangle
	for _, p := range points {
		covers = covers.Union(image.Rect(0, 0, 1, 1).Add(p))
	}
	s.activity.relearn(covers.Inset(-tileSize))
	seen := 0
	for i := 1; i < len(points); i++ {
		if err := cmp.Or(s.Input.Flush(), pause(s.ctx, s.step)); err != nil {
			return err
		}
		if s.step > 0 && s.patience > 0 && bends(points[seen:i+1]) {
			s.catchUp()
			seen = i - 1
		}
		s.at = points[i]
		s.moveTo(s.at)
	}
	return nil
}

// catchUp waits until the application has handled the latest move.
func (s *stroke) catchUp() {
	start := time.Now()
	s.takeIn(s.at)
	if !s.overPage(s.at) {
		// A toolkit answers the ping at once, and hands the move on with its next frame.
		ctx, cancel := context.WithTimeout(s.ctx, firstSign)
		s.activity.awaitChange(ctx, s.sent, time.Now().Add(quiet*2))
		s.activity.awaitQuiet(ctx, quiet/2, time.Now().Add(firstSign))
		cancel()
		s.ping(intakeLimit)
	}
	s.patience -= time.Since(start)
}

// rest lets the application answer the latest move. A drop needs both sides to have agreed on it before the button comes up.
func (s *stroke) rest() {
	s.takeIn(s.at)
	s.activity.awaitChange(s.ctx, s.sent, time.Now().Add(quiet))
	s.activity.awaitQuiet(s.ctx, quiet, time.Now().Add(3*firstSign))
	s.markInput()
}

// hover goes to a point, and stirs there once all is at rest, since lists ignore the pointer while their rows slide.
func (s *stroke) hover(p image.Point) error {
	if err := s.follow(trace([]image.Point{s.at, p}, false, false)); err != nil {
		return err
	}
	s.rest()
	s.moveTo(p.Add(image.Pt(1, 0)))
	s.takeIn(p)
	s.moveTo(p)
	s.rest()
	return nil
}

// carry takes what is under the pointer to an element, which may have to be scrolled to, and may move out of the way.
// aimed is where that element was when end was found.
func (s *stroke) carry(start, end spot, aimed Extent, displaced bool, place string) error {
	origin := s.at
	way := end.Sub(origin)
	if displaced {
		way = image.Pt(1, 0)
	}
	if length := math.Hypot(float64(way.X), float64(way.Y)); displaced || length > liftDistance {
		lift := image.Pt(int(float64(way.X)*liftDistance/length), int(float64(way.Y)*liftDistance/length))
		if err := s.follow([]image.Point{origin, origin.Add(lift.Div(4)), origin.Add(lift.Div(2)), origin.Add(lift)}); err != nil {
			return err
		}
		s.rest()
	}

	var err error
	if displaced {
		end, err = s.scrollTo(end.item)
	} else if now := s.extentOf(end.item); now.Size() == aimed.Size() {
		end.Point = end.Add(now.Min.Sub(aimed.Min))
	}
	if err == nil && (place == "before" || place == "after") {
		err = s.hoverBeside(start.item, end, place)
	} else if err == nil {
		err = s.hover(end.Point)
	}
	if err != nil {
		return s.abandon(origin, err)
	}
	s.expectDrop(start, end, place)
	return nil
}

// scrollTo brings an element into view while the button is down.
func (s *stroke) scrollTo(it *item) (spot, error) {
	h := hitTesterOf(it)
	if h == nil {
		hidden := *it
		hidden.area = image.Rectangle{}
		shown, err := s.reveal(&hidden)
		if err != nil {
			return spot{}, err
		}
		return spot{Point: centre(s.latest.exposed(shown)), item: shown}, nil
	}
	aim, err := h.Aim(s.ctx)
	if err == nil && aim.Cover != "" {
		err = coveredInPage(it, aim)
	}
	return spot{Point: aim.At, item: it}, err
}

// hoverBeside goes to the near or the far edge of an element. A list that sorts under the pointer
// moves that element, so the pointer follows until it rests next to it, on the right side.
func (s *stroke) hoverBeside(carried *item, end spot, place string) error {
	room := s.extentOf(carried).Size()
	for round := range aimings {
		if !end.item.is(InPage) && round > 0 {
			if _, err := s.refresh(); err != nil {
				return err
			}
		}
		extent := s.extentOf(end.item)
		if extent.Empty() && round == 0 {
			return ErrGone
		}
		if extent.Empty() || round > 0 && extent.hasBeside(s.at, place, room) {
			break
		}
		edge := extent.edge(end.Point, place)
		if hitTesterOf(end.item) != nil && s.latest.page != nil && !edge.In(s.latest.page.area) {
			if err := end.item.node.Handle.Do(s.ctx, Reveal, ""); err != nil {
				return err
			}
			edge = s.extentOf(end.item).edge(end.Point, place)
		}
		if err := cmp.Or(s.onScreen(edge), s.hover(edge)); err != nil {
			return err
		}
	}
	return nil
}

// along gives a point's place in the direction of the extent's list.
func (e Extent) along(p image.Point) int {
	if e.Across {
		return p.X
	}
	return p.Y
}

// edge returns the point just within one end of the extent, in line with near.
func (e Extent) edge(near image.Point, place string) image.Point {
	inset := min(max(e.along(e.Size())/8, 2), 12)
	at := e.along(e.Min) + inset
	if place == "after" {
		at = e.along(e.Max) - 1 - inset
	}
	if e.Across {
		return image.Pt(at, centre(e.Rectangle).Y)
	}
	return image.Pt(min(max(near.X, e.Min.X), e.Max.X-1), at)
}

// hasBeside reports whether a point is on that side of the extent's middle, and no farther out than what is carried takes room.
func (e Extent) hasBeside(p image.Point, place string, room image.Point) bool {
	const margin = 8
	past, reach := e.along(p)-e.along(centre(e.Rectangle)), e.along(e.Size())/2+e.along(room)+margin
	if place == "before" {
		past = -past
	}
	return past > 0 && past <= reach
}

// abandon ends a drag that cannot reach its end, so that nothing is dropped on the way.
func (s *stroke) abandon(origin image.Point, cause error) error {
	ctx := context.WithoutCancel(s.ctx)
	s.moveTo(origin)
	err := errors.Join(s.Input.Key(ctx, "Escape", true), s.Input.Key(ctx, "Escape", false))
	if err != nil || s.ctx.Err() != nil {
		return cmp.Or(err, cause)
	}
	code, why := action.StaleRef, cause.Error()
	if known, ok := errors.AsType[*action.Error](cause); ok {
		code, why = known.Code, known.Message
	}
	return action.Errorf(code, "the drag had begun, and was called off with Escape: %s", why).Then("look, to see that all is where it was")
}

// expectDrop fails the verb if the application turned the drop down, or put it on the other side.
func (s *stroke) expectDrop(start, end spot, place string) {
	s.verify = func(*view) error {
		if h := hitTesterOf(start.item); h != nil {
			if refused, _ := h.DropRefused(s.ctx); refused { // A page that has left took the drop.
				return action.Errorf(action.Failed, "%s was dragged, but %s did not take the drop", start, end).Then("drop it on another element")
			}
		}
		moved, mark := s.extentOf(start.item), s.extentOf(end.item)
		if place != "before" && place != "after" || moved.Empty() || mark.Empty() || moved.Rectangle == mark.Rectangle {
			return nil
		}
		inLine := mark.Across && moved.Min.Y == mark.Min.Y || !mark.Across && moved.Min.X == mark.Min.X
		if isBefore := mark.along(moved.Min) < mark.along(mark.Min); inLine && isBefore != (place == "before") {
			return action.Errorf(action.Failed, "%s was dragged and dropped, but it is not %s %s", start, place, end).Then("look at where it is now")
		}
		return nil
	}
}
