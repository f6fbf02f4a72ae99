package virtualcomputer

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

var atOnce = action.After{NoWait: true}

// Errors name elements as e12, so that form is taken too.
var refForm = regexp.MustCompile(`^(?:(?:ref=)?` + refPrefix + `|e)(\d+)$`)

// target takes an element before a point.
func target(element string, x, y *int) (action.Target, error) {
	if element = strings.ToLower(strings.Trim(element, "[] ")); element == "" {
		return action.Target{X: x, Y: y}, nil
	}
	match := refForm.FindStringSubmatch(element)
	if match == nil {
		return action.Target{}, action.Errorf(action.StaleRef, "%s is not a ref of this computer", action.Quote(action.Shorten(element, 60))).
			Then("take one from look_at_screen")
	}
	return action.Target{Ref: "e" + match[1]}, nil
}

// choice folds a word that the verb will check.
func choice(word, fallback string) string {
	return cmp.Or(strings.ToLower(strings.TrimSpace(word)), fallback)
}

type click struct {
	Element string `json:"element,omitempty" doc:"A ref. It wins over x and y"`
	X       *int   `json:"x,omitempty"`
	Y       *int   `json:"y,omitempty"`
	Button  string `json:"button,omitempty" doc:"left (default), middle or right"`
	Clicks  *int   `json:"clicks,omitempty" doc:"1 (default) to 3"`
}

func (o *click) run(ctx context.Context, c *call) error {
	at, err := target(o.Element, o.X, o.Y)
	if err == nil && !at.Given() {
		err = action.Errorf(action.Invalid, "nothing says where to click").Then("give element, or x and y")
	}
	if err = cmp.Or(err, alias.InRange("clicks", o.Clicks, 1, 3)); err != nil {
		return err
	}
	request := &action.ClickRequest{Target: at, Button: choice(o.Button, "left"), Count: o.Clicks, After: atOnce}
	reply, err := c.caller.Call(ctx, request)
	if err != nil {
		return err
	}
	if e := reply.Target; at.Ref != "" && e != nil {
		at.X, at.Y = new(e.Bounds.X+e.Bounds.Width/2), new(e.Bounds.Y+e.Bounds.Height/2)
	}
	c.add(object{"ok": true, "x": at.X, "y": at.Y, "button": request.Button, "clicks": request.Clicks()})
	return nil
}

type typeText struct {
	Text    string `json:"text" arg:"required"`
	Element string `json:"element,omitempty" doc:"A ref"`
	Clear   bool   `json:"clear,omitempty" doc:"Replace what is there"`
	Enter   bool   `json:"press_enter,omitempty"`
	Delay   *int   `json:"delay_ms,omitempty" doc:"0 to 100. Not needed: keys go as fast as the app takes them"`
}

func (o *typeText) run(ctx context.Context, c *call) error {
	at, err := target(o.Element, nil, nil)
	switch err = cmp.Or(err, alias.InRange("delay_ms", o.Delay, 0, 100)); {
	case err != nil:
	case o.Text != "" || o.Clear || o.Enter:
		_, err = c.caller.Call(ctx, &action.TypeRequest{Text: o.Text, Target: at, Clear: o.Clear, Submit: o.Enter, After: atOnce})
	case at.Given():
		_, err = c.caller.Call(ctx, &action.ClickRequest{Target: at, After: atOnce})
	}
	c.add(object{"ok": true, "characters": utf8.RuneCountInString(o.Text), "pressed_enter": o.Enter})
	return err
}

type scroll struct {
	Direction string `json:"direction,omitempty" doc:"up, down (default), left or right"`
	Amount    *int   `json:"amount,omitempty" doc:"Wheel clicks, 1 to 50. Default 3"`
	Element   string `json:"element,omitempty" doc:"A ref. It wins over x and y"`
	X         *int   `json:"x,omitempty"`
	Y         *int   `json:"y,omitempty"`
}

func (o *scroll) run(ctx context.Context, c *call) error {
	at, err := target(o.Element, o.X, o.Y)
	if err = cmp.Or(err, alias.InRange("amount", o.Amount, 1, 50)); err != nil {
		return err
	}
	if at == (action.Target{}) {
		list, err := alias.Ask[*action.WindowResult](ctx, c.caller, &action.WindowRequest{Action: "list"})
		if err != nil {
			return err
		}
		if p := list.Pointer; p != nil {
			at.X, at.Y = &p.X, &p.Y
		}
	}
	request := &action.ScrollRequest{Direction: choice(o.Direction, "down"), Amount: *cmp.Or(o.Amount, new(3)), Target: at, After: atOnce}
	_, err = c.caller.Call(ctx, request)
	c.add(object{"ok": true, "direction": request.Direction, "amount": request.Amount})
	return err
}
