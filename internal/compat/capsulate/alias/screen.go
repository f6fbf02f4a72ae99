package alias

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// Region is a part of the screen. Without a size it reaches to the edge.
type Region struct {
	X int `json:"x,omitempty"`
	Y int `json:"y,omitempty"`
	W int `json:"w,omitempty"`
	H int `json:"h,omitempty"`
}

func (r Region) rect() *action.Rect {
	const beyond = 1 << 15
	if r == (Region{}) {
		return nil
	}
	return &action.Rect{X: r.X, Y: r.Y, Width: cmp.Or(r.W, beyond), Height: cmp.Or(r.H, beyond)}
}

// Screenshot pictures the screen.
type Screenshot struct {
	Format  string  `json:"format,omitempty" enum:"png,jpeg" doc:"Default png"`
	Quality int     `json:"quality,omitempty" doc:"Of a JPEG, 1 to 100. Default 75"`
	Scale   float64 `json:"scale,omitempty" doc:"0.1 to 1"`
	Region
}

// Plan implements [Op].
func (o *Screenshot) Plan(action.After) (*Plan, error) {
	return picture(&action.LookRequest{Show: "screenshot", Format: o.Format, Quality: o.Quality, Scale: o.Scale, Region: o.rect()}), nil
}

// Picture is the value of an op whose result is its image.
type Picture struct {
	Format string `json:"format"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

func picture(r action.Request) *Plan {
	return Then(r, func(_ context.Context, _ *Caller, reply *action.Reply) (*Outcome, error) {
		image := reply.Image
		if image == nil {
			return nil, action.Errorf(action.Failed, "there is no picture. %s", strings.Join(reply.Notes, " ")).Then("ask for a smaller one")
		}
		return &Outcome{Value: Picture{strings.TrimPrefix(image.MIME, "image/"), image.Width, image.Height}, Image: image}, nil
	})
}

// OCR reads words from pixels.
type OCR struct{ Region }

type word struct {
	Text string `json:"text"`
	box
}

// Plan implements [Op].
func (o *OCR) Plan(action.After) (*Plan, error) {
	return Single(&action.LookRequest{Show: "ocr", Region: o.rect()}, func(r *action.LookResult) any {
		var text strings.Builder
		for i, w := range r.Words {
			if i > 0 {
				if last := r.Words[i-1].Bounds; w.Bounds.X < last.X || w.Bounds.Y >= last.Y+last.Height {
					text.WriteString("\n")
				} else {
					text.WriteString(" ")
				}
			}
			text.WriteString(w.Name)
		}
		words := Each(r.Words, func(w action.Element) word { return word{w.Name, boxOf(w.Bounds)} })
		return Object{"backend": "tesseract", "text": text.String(), "words": words}
	}), nil
}

// Pixel reads a pixel's colour.
type Pixel struct{ At }

// Plan implements [Op].
func (o *Pixel) Plan(action.After) (*Plan, error) {
	return Single(&action.LookRequest{Show: "pixel", X: &o.X, Y: &o.Y}, func(r *action.LookResult) any {
		rgb, _ := parseColour(r.Content)
		return Object{"x": o.X, "y": o.Y, "color": r.Content, "r": rgb[0], "g": rgb[1], "b": rgb[2]}
	}), nil
}

func parseColour(text string) (rgb [3]int, ok bool) {
	hex := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(hex) == 3 {
		hex = string([]byte{hex[0], hex[0], hex[1], hex[1], hex[2], hex[2]})
	}
	_, err := fmt.Sscanf(hex, "%02x%02x%02x", &rgb[0], &rgb[1], &rgb[2])
	return rgb, err == nil && len(hex) == 6 && strings.Trim(strings.ToLower(hex), "0123456789abcdef") == ""
}

// Menus lists a window's menus.
type Menus struct {
	Window string `json:"window,omitempty" doc:"A part of its title. Default: the active one"`
}

// Plan implements [Op].
func (o *Menus) Plan(action.After) (*Plan, error) {
	return Single(&action.LookRequest{Show: "menus", Window: o.Window}, func(r *action.LookResult) any { return r.Content }), nil
}

// Screen gives the screen's size, the pointer and the active window.
type Screen struct{}

// Plan implements [Op].
func (o *Screen) Plan(action.After) (*Plan, error) {
	return Single(&action.WindowRequest{Action: "list"}, func(r *action.WindowResult) any {
		screen := cmp.Or(r.Screen, &action.Rect{})
		info := Object{"width": screen.Width, "height": screen.Height, "pointer": r.Pointer}
		for _, w := range r.Windows {
			if shaped := windowOf(w); shaped.Active {
				info["activeWindow"] = shaped
			}
		}
		return info
	}), nil
}
