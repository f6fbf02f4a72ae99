package models

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// The bounds that Anthropic's schemas state.
const (
	longestWait = action.Seconds(300)
	mostRepeats = 100
)

// memberInput holds the input of any of Claude's actions, in any version.
type memberInput struct {
	// Action is the single tool's way to name a member.
	Action     string        `json:"action"`
	Coordinate *action.Point `json:"coordinate"`
	Start      *action.Point `json:"start_coordinate"`
	Region     *corners      `json:"region"`
	// Text is also the keys to hold during a click, which older models give in Key.
	Text      *string         `json:"text"`
	Key       string          `json:"key"`
	Repeat    int             `json:"repeat"`
	Direction string          `json:"scroll_direction" enum:"up,down,left,right"`
	Amount    *int            `json:"scroll_amount"`
	Duration  *action.Seconds `json:"duration"`
}

type corners struct {
	X0 int `json:"x0" arg:"required"`
	Y0 int `json:"y0" arg:"required"`
	X1 int `json:"x1" arg:"required"`
	Y1 int `json:"y1" arg:"required"`
}

// members holds what each cannot do without.
var members = map[string]string{
	"screenshot": "", "zoom": "region", "cursor_position": "",
	"left_click": "", "right_click": "", "middle_click": "", "double_click": "", "triple_click": "",
	"left_mouse_down": "", "left_mouse_up": "", "mouse_move": "coordinate", "left_click_drag": "coordinate",
	"scroll": "scroll_direction scroll_amount", "type": "text", "key": "text", "hold_key": "text duration", "wait": "duration",
}

func (in *memberInput) check(member string) error {
	needs, known := members[member]
	if !known {
		return action.Errorf(action.Invalid, "there is no action %s", action.Quote(action.Shorten(member, 40))).
			Then("use one of: %s", strings.Join(slices.Sorted(maps.Keys(members)), ", "))
	}
	given := map[string]bool{"region": in.Region != nil, "coordinate": in.Coordinate != nil, "text": in.Text != nil,
		"scroll_direction": in.Direction != "", "scroll_amount": in.Amount != nil, "duration": in.Duration != nil}
	for name := range strings.FieldsSeq(needs) {
		if !given[name] {
			return action.Errorf(action.Invalid, "%s needs %s", member, name).Then("give %s", name)
		}
	}
	switch {
	case in.Duration != nil && (*in.Duration < 0 || *in.Duration > longestWait):
		return action.Errorf(action.Invalid, "duration is %v", *in.Duration).Then("give seconds, from 0 to %v", longestWait)
	case in.Repeat < 0 || in.Repeat > mostRepeats:
		return action.Errorf(action.Invalid, "repeat is %d", in.Repeat).Then("give a value from 1 to %d", mostRepeats)
	}
	return nil
}

// member carries out one action. One that only acts returns neither a text nor an image.
func (h *hands) member(ctx context.Context, name string, in *memberInput) (_ string, img *action.Image, err error) {
	if err := in.check(name); err != nil {
		return "", nil, err
	}
	text := *cmp.Or(in.Text, new(""))
	keys := action.Keys(cmp.Or(text, in.Key))
	switch name {
	case "screenshot":
		img, err = h.screenshot(ctx)
	case "zoom":
		var area image.Rectangle
		if area, err = h.areaOnScreen(image.Rectangle{Min: image.Pt(in.Region.X0, in.Region.Y0), Max: image.Pt(in.Region.X1, in.Region.Y1)}); err == nil {
			img, err = h.picture(ctx, area, mostZoom)
		}
	case "cursor_position":
		at, err := h.place(ctx, nil)
		at = h.toModel(at)
		return fmt.Sprintf("X=%d,Y=%d", at.X, at.Y), nil, err
	case "left_click", "right_click", "middle_click":
		err = h.click(ctx, in.Coordinate, action.ClickRequest{Button: strings.TrimSuffix(name, "_click"), Count: new(1), Modifiers: keys})
	case "double_click":
		err = h.click(ctx, in.Coordinate, action.ClickRequest{Button: "left", Count: new(2), Modifiers: keys})
	case "triple_click":
		err = h.click(ctx, in.Coordinate, action.ClickRequest{Button: "left", Count: new(3), Modifiers: keys})
	case "mouse_move":
		err = h.click(ctx, in.Coordinate, action.ClickRequest{Count: new(0)})
	case "left_mouse_down":
		err = h.click(ctx, in.Coordinate, action.ClickRequest{Hold: "press"})
	case "left_mouse_up":
		err = h.click(ctx, in.Coordinate, action.ClickRequest{Hold: "release"})
	case "left_click_drag": // The first version has no start, and drags from the pointer.
		err = h.drag(ctx, []*action.Point{in.Start, in.Coordinate}, keys)
	case "scroll":
		err = h.scroll(ctx, in.Coordinate, in.Direction, *in.Amount, keys)
	case "type":
		err = h.write(ctx, text)
	case "key":
		err = h.send(ctx, &action.KeyRequest{Keys: keys, Repeat: in.Repeat})
	case "hold_key":
		err = h.hold(ctx, keys, in.Duration.Or(0))
	case "wait":
		err = poll.Sleep(ctx, in.Duration.Or(0))
	}
	return "", img, err
}
