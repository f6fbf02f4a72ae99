package windows

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

type visual struct {
	Operation  string `json:"operation" arg:"required" enum:"screenshot,extract_text"`
	Handle     *int   `json:"window_handle,omitempty"`
	Monitor    *int   `json:"monitor_index,omitempty"`
	Left       *int   `json:"region_left,omitempty" doc:"A region is measured from the monitor's corner; in a window's screenshot, from the window's"`
	Top        *int   `json:"region_top,omitempty"`
	Right      *int   `json:"region_right,omitempty"`
	Bottom     *int   `json:"region_bottom,omitempty"`
	OutputPath string `json:"output_path,omitempty" doc:"Also save the screenshot there, on the computer"`
	Format     string `json:"format,omitempty" enum:"png,jpg,jpeg"`
	Base64     bool   `json:"return_base64,omitempty" doc:"For programs: repeat the image as text"`
	Language   string `json:"language,omitempty" doc:"Only eng"`
	ImagePath  string `json:"image_path,omitempty" arg:"extra"`
	otherVisual
}

// otherVisual holds what a client may send with every operation, though only absent ones would use it.
type otherVisual struct {
	OCRConfig         string  `json:"ocr_config,omitempty" arg:"extra"`
	OCRProvider       string  `json:"ocr_provider,omitempty" arg:"extra"`
	TemplatePath      string  `json:"template_path,omitempty" arg:"extra"`
	Threshold         float64 `json:"threshold,omitempty" arg:"extra"`
	ControlID         string  `json:"control_id,omitempty" arg:"extra"`
	Color             string  `json:"color,omitempty" arg:"extra"`
	Thickness         int     `json:"thickness,omitempty" arg:"extra"`
	HighlightDuration float64 `json:"highlight_duration,omitempty" arg:"extra"`
	Duration          float64 `json:"duration,omitempty" arg:"extra"`
	FPS               int     `json:"fps,omitempty" arg:"extra"`
}

func (o *visual) run(ctx context.Context, c *call) *result {
	switch {
	case o.ImagePath != "":
		return failure(action.Errorf(action.Unsupported, "image_path is not taken: Cubicle reads the screen, not a file").
			Then("open the picture, and give its window_handle"))
	case o.Operation == "extract_text" && !strings.EqualFold(cmp.Or(strings.TrimSpace(o.Language), "eng"), "eng"):
		return failure(action.Errorf(action.Unsupported, "extract_text has no language %s", action.Quote(action.Shorten(o.Language, 40))).
			Then("use eng, or automation_elements with get_text, which reads any language"))
	}
	request := o.subject(ctx, c)
	if o.Operation == "extract_text" {
		c.ignore(o.OCRConfig+o.OCRProvider != "", "ocr_config or ocr_provider", "the computer chooses its OCR")
		return extractText(ctx, c, request)
	}
	request.Show, request.SaveTo, request.Format = "screenshot", o.OutputPath, strings.Replace(cmp.Or(o.Format, "png"), "jpg", "jpeg", 1)
	image := c.picture(ctx, request)
	r := success(object{
		"image_b64":       nil,
		"size":            len(image.Data),
		"screenshot_path": alias.OrNull(o.OutputPath),
		"timestamp":       epoch(time.Now()),
	}, "Took a screenshot.")
	r.image = image
	if o.Base64 {
		r.data["image_b64"] = image.Data
	}
	return r
}

// subject says which part of the screen is meant.
func (o *visual) subject(ctx context.Context, c *call) *action.LookRequest {
	request := &action.LookRequest{}
	area := c.monitorArea(ctx, o.Monitor)
	if o.Handle != nil {
		w := c.window(ctx, *o.Handle)
		request.Window = w.Ref
		if o.Operation == "screenshot" {
			area = w.Bounds
		}
	} else if o.Monitor != nil {
		request.Region = &area
	}
	switch {
	case o.Left != nil && o.Top != nil && o.Right != nil && o.Bottom != nil:
		request.Region = &action.Rect{X: area.X + *o.Left, Y: area.Y + *o.Top, Width: *o.Right - *o.Left, Height: *o.Bottom - *o.Top}
	case cmp.Or(o.Left, o.Top, o.Right, o.Bottom) != nil:
		c.fail(missing("a region", "region_left, region_top, region_right and region_bottom"))
	}
	return request
}

// ocrMarks matches what OCR's lines hold beside their words.
var ocrMarks = regexp.MustCompile(`(?m)^y=-?\d+: \[e\d+\]|\[e\d+\]`)

func extractText(ctx context.Context, c *call, request *action.LookRequest) *result {
	request.Show = "ocr"
	seen := ask[action.LookResult](ctx, c, request)
	var text string
	if len(seen.Words) > 0 {
		text = strings.TrimSpace(ocrMarks.ReplaceAllString(seen.Content, ""))
	}
	// The upstream too gives -1 where its OCR does not say how sure it is.
	return success(object{
		"text":       text,
		"confidence": -1,
		"language":   "eng",
		"timestamp":  epoch(time.Now()),
	}, "Read %s.", action.Plural(len(seen.Words), "word"))
}
