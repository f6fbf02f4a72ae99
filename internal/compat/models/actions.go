package models

import (
	"cmp"
	"context"
	"math"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	// wheelPixels is how far one click of the wheel moves a page in Chromium.
	wheelPixels = 120
	// openAIWait is the length of a wait, for which the model gives none.
	openAIWait = 2 * time.Second
)

// openAIAction holds any of OpenAI's nine actions.
type openAIAction struct {
	Type    string          `json:"type" arg:"required" enum:"click,double_click,drag,move,scroll,keypress,type,wait,screenshot"`
	Button  string          `json:"button" enum:"left,right,wheel,middle,back,forward"`
	X       *int            `json:"x"`
	Y       *int            `json:"y"`
	Path    []*action.Point `json:"path"`
	ScrollX int             `json:"scroll_x"`
	ScrollY int             `json:"scroll_y"`
	Keys    []string        `json:"keys"`
	Text    string          `json:"text"`
}

func (h *hands) act(ctx context.Context, written action.Values) error {
	var a openAIAction
	if err := action.DecodeValue(written, &a); err != nil {
		return err
	}
	keys := chord(a.Keys)
	switch a.Type {
	case "screenshot": // Every call is answered with one.
		return nil
	case "wait":
		return poll.Sleep(ctx, openAIWait)
	case "type":
		return h.write(ctx, a.Text)
	case "keypress":
		return h.send(ctx, &action.KeyRequest{Keys: keys})
	case "drag":
		return h.drag(ctx, a.Path, keys)
	}
	if a.X == nil || a.Y == nil {
		return action.Errorf(action.Invalid, "%s needs x and y", a.Type).Then("give both")
	}
	at, button := &action.Point{X: *a.X, Y: *a.Y}, strings.Replace(cmp.Or(a.Button, "left"), "wheel", "middle", 1)
	switch a.Type {
	case "click":
		return h.click(ctx, at, action.ClickRequest{Button: button, Count: new(1), Modifiers: keys})
	case "double_click":
		return h.click(ctx, at, action.ClickRequest{Button: button, Count: new(2), Modifiers: keys})
	case "move":
		return h.click(ctx, at, action.ClickRequest{Count: new(0), Modifiers: keys})
	}
	if a.ScrollY != 0 || a.ScrollX == 0 {
		if err := h.scrollBy(ctx, at, a.ScrollY, "up", "down", keys); err != nil || a.ScrollX == 0 {
			return err
		}
	}
	return h.scrollBy(ctx, at, a.ScrollX, "left", "right", keys)
}

// scrollBy turns a distance in the screenshot's pixels into clicks of the wheel, and a short one into one click.
func (h *hands) scrollBy(ctx context.Context, at *action.Point, distance int, back, forth string, held action.Keys) error {
	direction := forth
	if distance < 0 {
		direction, distance = back, -distance
	}
	clicks := math.Round(float64(distance) * float64(h.screen.X) / float64(h.shown.X) / wheelPixels)
	const mostClicks = 1000 // Models give a huge distance to reach the end.
	return h.scroll(ctx, at, direction, int(min(max(clicks, float64(min(distance, 1))), mostClicks)), held)
}

// chord joins keys that go down together. They name keys and not characters, so "A" is not shift+a.
func chord(keys []string) action.Keys {
	names := make([]string, len(keys))
	for i, key := range keys {
		switch key {
		case " ":
			key = "space"
		case "+":
			key = "plus"
		case ",": // A list of held keys is split at commas.
			key = "comma"
		}
		names[i] = strings.ToLower(strings.ReplaceAll(key, " ", ""))
	}
	return action.Keys(strings.Join(names, "+"))
}
