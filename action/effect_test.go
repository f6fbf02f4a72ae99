package action

import "testing"

func TestEffectsSayEachThingOnceAndPlaceACanvas(t *testing.T) {
	place := Rect{8, 150, 700, 450}
	field := Element{Ref: "e1", Role: "textbox", States: []string{"focused"}, Bounds: place}
	for want, effect := range map[string]Effect{
		"Focus: [e1] textbox":                           {Focus: &field},
		"Changed: [e1] textbox (focused); was disabled": {Focus: &field, Changed: []Delta{{Element: field, Was: []string{"was disabled"}}}},
		"New:\n[e1] textbox (focused)":                  {Focus: &field, Added: []Element{field}},
		"New:\n[e2] canvas 700x450 at 8,150":            {Added: []Element{{Ref: "e2", Role: "canvas", Bounds: place}}},
	} {
		if got := effect.Text(); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}
