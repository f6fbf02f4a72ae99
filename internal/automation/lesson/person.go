package lesson

import (
	"context"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/screenshare"
)

const (
	// doubleClickTime and slack are the desktop's own: what it takes for a double click, and for no drag.
	doubleClickTime = 400 * time.Millisecond
	slack           = 8
	// oneScroll is the longest pause within one turn of the wheel.
	oneScroll = time.Second
	// mostPoints bounds a drawn path.
	mostPoints = 200
	// longestHold ends a modifier whose release was not heard, as when the screen changed hands.
	longestHold = 30 * time.Second
)

// person is what someone on the shared screen is in the middle of.
type person struct {
	// held lists the modifiers that are down, as of heard.
	held  []string
	heard time.Time
	press *press
	// clicked is the latest press, if the next may add to it.
	clicked *press
	typing  *typing
	// copied says that the clipboard was filled on the computer, with clipped if that has been read.
	copied  bool
	clipped *string
}

// press is a button that went down.
type press struct {
	moment *moment
	button string
	at     time.Time
	path   []image.Point
	count  int
}

// observe joins a person's events into actions. It runs before each reaches the screen.
func (r *recorder) observe(_ context.Context, in screenshare.Input) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.recording {
		return
	}
	p, at := &r.person, image.Pt(in.X, in.Y)
	if time.Since(p.heard) > longestHold {
		p.held = nil
	}
	switch p.heard = time.Now(); {
	case in.Kind == "key":
		r.key(in.Keysym, in.Down)
	case strings.HasPrefix(in.Button, "wheel "):
		if in.Down {
			r.wheel(in.Button, at)
		}
	case in.Kind == "button" && in.Down:
		r.buttonDown(in.Button, at)
	case p.press == nil:
	case in.Kind == "move":
		p.press.path = append(p.press.path, at)
	case in.Button == p.press.button:
		r.buttonUp(at)
	}
}

// next ends the action before, and returns the moment of one that is about to happen.
func (r *recorder) next(verb *action.Verb, at *image.Point) (*moment, *action.InspectResult) {
	r.endTyping()
	if p := &r.person; p.copied && p.clipped == nil {
		p.clipped = r.clipboard()
	}
	request := action.InspectRequest{For: verb.Name}
	m := &moment{Time: time.Now(), By: byPerson, Verb: verb.Name, Args: action.Step{}}
	if at != nil {
		request.At, m.Args["x"], m.Args["y"] = &action.Point{X: at.X, Y: at.Y}, at.X, at.Y
		if len(r.person.held) > 0 {
			m.Args["modifiers"] = strings.Join(r.person.held, "+")
		}
	}
	there := r.look(request, true)
	m.Locator, m.Outside, r.person.clicked = there.Locator, there.Outside, nil
	return m, there
}

func near(a, b image.Point) bool {
	d := a.Sub(b)
	return max(d.X, -d.X, d.Y, -d.Y) <= slack
}

// repeat counts a press in an argument of the one before, if it is near that in place and time, and the count is under most.
func (r *recorder) repeat(button string, at image.Point, within time.Duration, argument string, most int) bool {
	c := r.person.clicked
	if c == nil || c.moment != r.last || c.button != button || !near(c.path[0], at) || time.Since(c.at) >= within || c.count >= most {
		return false
	}
	c.count++
	c.at, c.moment.Args[argument] = time.Now(), c.count
	r.store(r.lastIndex, c.moment)
	return true
}

func (r *recorder) wheel(button string, at image.Point) {
	const mostClicks = 1000
	if r.repeat(button, at, oneScroll, "amount", mostClicks) {
		return
	}
	m, _ := r.next(action.Scroll, &at)
	m.Args["direction"], m.Args["amount"] = strings.TrimPrefix(button, "wheel "), 1
	r.add(m, true)
	r.person.clicked = &press{m, button, time.Now(), []image.Point{at}, 1}
}

func (r *recorder) buttonDown(button string, at image.Point) {
	const mostClicks = 3
	if r.repeat(button, at, doubleClickTime, "count", mostClicks) {
		return
	}
	m, _ := r.next(action.Click, &at)
	if button != "left" {
		m.Args["button"] = button
	}
	r.person.press = &press{m, button, time.Now(), []image.Point{at}, 1}
}

func (r *recorder) buttonUp(at image.Point) {
	p := r.person.press
	m, start := p.moment, p.path[0]
	p.path, r.person.press = append(p.path, at), nil
	switch {
	case !slices.ContainsFunc(p.path, func(q image.Point) bool { return !near(q, start) }):
		r.person.clicked = p
	case m.Locator != nil && m.Locator.Patch != "":
		// On a canvas the way matters, and not only its ends.
		var path []action.Point
		for i, q := range p.path {
			if i%(len(p.path)/mostPoints+1) == 0 || i == len(p.path)-1 {
				path = append(path, action.Point{X: q.X, Y: q.Y})
			}
		}
		delete(m.Args, "x")
		delete(m.Args, "y")
		m.Verb, m.Args["path"] = action.Drag.Name, path
	default:
		m.Verb, m.Args["to_x"], m.Args["to_y"] = action.Drag.Name, at.X, at.Y
		m.To = r.look(action.InspectRequest{At: &action.Point{X: at.X, Y: at.Y}}, false).Locator
	}
	r.add(m, true)
}
