package browser

import (
	"bytes"
	"context"
	"fmt"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

// tallest bounds a picture of a whole page, in CSS pixels. Shrunk to a model's limit, more could not be read.
const tallest = 4000

func (t *tab) screenshot(ctx context.Context, fullPage bool) (*action.Image, string, error) {
	ctx, cancel := context.WithTimeout(ctx, 4*callLimit)
	defer cancel()
	args, what := params{"format": "jpeg", "quality": 75}, "the viewport"
	if fullPage {
		var metrics struct {
			CSSContentSize struct{ Width, Height float64 }
		}
		if err := t.ask(ctx, t.session, "Page.getLayoutMetrics", nil, &metrics); err != nil {
			return nil, "", err
		}
		size := metrics.CSSContentSize
		args["captureBeyondViewport"], args["clip"] = true, params{"x": 0, "y": 0, "width": min(size.Width, tallest), "height": min(size.Height, tallest), "scale": 1}
		what = "the whole page"
		if size.Height > tallest {
			what = fmt.Sprintf("the first %d of the page's %.0f pixels", tallest, size.Height)
		}
	}
	var shot struct{ Data []byte }
	if err := t.ask(ctx, t.session, "Page.captureScreenshot", args, &shot); err != nil {
		return nil, "", err
	}
	img, _, err := picture.FromFile(bytes.NewReader(shot.Data), int64(len(shot.Data)), len(shot.Data))
	return img, "This shows " + what + ". Its points are not screen pixels: click by ref.", err
}
