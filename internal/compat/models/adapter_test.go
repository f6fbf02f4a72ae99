package models

import (
	"context"
	"encoding/json"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

func TestAViewFitsAndMapsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		screen := image.Pt(320+random.IntN(3777), 320+random.IntN(3777))
		l := []limits{toolsetLimits, singleToolLimits, openAILimits}[random.IntN(3)].within(random.IntN(2) * (leastEdge + random.IntN(2000)))
		v := newView(screen, l)
		tokens := ((v.shown.X + 27) / 28) * ((v.shown.Y + 27) / 28)
		if v.shown.X > min(l.width, screen.X) || v.shown.Y > min(l.height, screen.Y) || l.patches > 0 && tokens > l.patches {
			t.Fatalf("%v is shown as %v within %+v", screen, v.shown, l)
		}
		for _, p := range []action.Point{{}, {X: v.shown.X - 1, Y: v.shown.Y - 1}, {X: random.IntN(v.shown.X), Y: random.IntN(v.shown.Y)}} {
			at, err := v.toScreen(p)
			under, _ := v.areaOnScreen(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
			if err != nil || !image.Pt(at.X, at.Y).In(under) || !under.In(image.Rectangle{Max: screen}) || v.toModel(at) != p {
				t.Fatalf("%v of %v is %v of %v, and then %v (%v)", p, v.shown, at, screen, v.toModel(at), err)
			}
		}
	}
	for _, l := range []limits{toolsetLimits, singleToolLimits, openAILimits} {
		if usual := image.Pt(1280, 800); newView(usual, l).shown != usual {
			t.Errorf("%+v scales the default screen", l)
		}
	}
}

// screen answers as a desktop of 1280x800 whose input fails, and whose picture fits only at a low quality.
func screen(failure error) action.Handler {
	return func(_ context.Context, call *action.Call) (*action.Reply, error) {
		switch r := call.Request.(type) {
		case *action.WindowRequest:
			return &action.Reply{Result: &action.WindowResult{Screen: &action.Rect{Width: 1280, Height: 800}, Pointer: &action.Point{}}}, nil
		case *action.LookRequest:
			if r.Quality == 0 {
				return &action.Reply{Image: &action.Image{MIME: "image/jpeg", Width: 1024, Height: 640, Data: []byte("small")}}, nil
			}
			return &action.Reply{Image: &action.Image{MIME: "image/jpeg", Width: 1280, Height: 800, Data: []byte("whole")}}, nil
		}
		return nil, failure
	}
}

func TestWhatAGuestWritesIsNotPutInTheUsersMouth(t *testing.T) {
	call := action.Values{"type": "computer_call", "call_id": "c", "action": action.Values{"type": "type", "text": "a"}}
	turn, err := OpenAIRun(t.Context(), screen(action.Errorf(action.Covered, "a window's title")), &OpenAIRunRequest{Output: []action.Values{call}})
	if err != nil {
		t.Fatal(err)
	}
	input, _ := json.Marshal(turn.Input)
	if strings.Contains(string(input), "title") || !strings.Contains(string(input), "covered") || turn.Error.Message != "a window's title" {
		t.Errorf("the model gets %s, and the program %v", input, turn.Error)
	}
}

func TestAScreenshotThatWasShrunkIsTakenAgain(t *testing.T) {
	h, _ := reach(t.Context(), screen(nil), Display{}, toolsetLimits)
	if img, err := h.screenshot(t.Context()); err != nil || string(img.Data) != "whole" {
		t.Errorf("got %+v, %v", img, err)
	}
}

func TestWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var steps []action.Step
		h, _ := reach(t.Context(), screen(nil), Display{}, toolsetLimits)
		h.do = func(_ context.Context, call *action.Call) (*action.Reply, error) {
			steps = call.Request.(*action.StepsRequest).Steps
			return &action.Reply{Result: &action.StepsResult{}}, nil
		}
		began := time.Now()
		h.act(t.Context(), action.Values{"type": "wait"})
		h.answer(t.Context(), toolUse{member: "wait", input: action.Values{"duration": 300}})
		h.answer(t.Context(), toolUse{member: "hold_key", input: action.Values{"text": "a", "duration": 12.5}})
		if waited := time.Since(began); waited != 302*time.Second || len(steps) != 4 || steps[1]["ms"] != int64(10_000) || steps[2]["ms"] != int64(2500) {
			t.Errorf("it waited %v, and held with %v", waited, steps)
		}
	})
}

func TestBadActionsAreRefusedBeforeAnyInput(t *testing.T) {
	h, _ := reach(t.Context(), screen(action.Errorf(action.Failed, "input was sent")), Display{}, toolsetLimits)
	for written, want := range map[string]string{
		`{"action": "fly"}`:                                                   "there is no action",
		`{"action": "mouse_move"}`:                                            "needs coordinate",
		`{"action": "left_click", "coordinate": [1]}`:                         "coordinate cannot be",
		`{"action": "left_click", "coordinate": [-1, 0]}`:                     "outside",
		`{"action": "left_click", "cordinate": [1, 1]}`:                       `did you mean "coordinate"`,
		`{"action": "zoom", "region": [9, 9, 1, 1]}`:                          "empty",
		`{"action": "zoom", "region": [0, 0, 1281, 9]}`:                       "outside",
		`{"action": "wait", "duration": 301}`:                                 "0 to 300",
		`{"action": "key", "text": "a", "repeat": 101}`:                       "1 to 100",
		`{"action": "hold_key", "text": "warp", "duration": 1}`:               "no key",
		`{"action": "scroll", "scroll_direction": "up", "scroll_amount": -1}`: "amount is -1",
		`{"type": "fly"}`:                                                     "one of",
		`{"type": "click", "x": 1}`:                                           "needs x and y",
		`{"type": "drag", "path": [{"x": 1, "y": 1}]}`:                        "two points",
		`{"type": "keypress", "keys": []}`:                                    "empty",
		`{"type": "scroll", "x": 1280, "y": 0, "scroll_y": 1}`:                "outside",
	} {
		var input action.Values
		err := json.Unmarshal([]byte(written), &input)
		if input["type"] != nil {
			err = h.act(t.Context(), input)
		} else if err == nil {
			_, err = h.answer(t.Context(), toolUse{input: input})
		}
		if !action.Is(err, action.Invalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", written, err, want)
		}
	}
}
