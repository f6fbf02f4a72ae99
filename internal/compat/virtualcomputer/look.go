package virtualcomputer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

const (
	imageURI    = "computer://screen/current.png"
	snapshotURI = "computer://screen/accessibility.json"

	refPrefix   = "atspi:"
	maxElements = 600
)

type look struct {
	Image         *bool `json:"include_image,omitempty" doc:"Default true"`
	Accessibility *bool `json:"include_accessibility,omitempty" doc:"Default true"`
}

func (o *look) run(ctx context.Context, c *call) error {
	image, tree := o.Image == nil || *o.Image, o.Accessibility == nil || *o.Accessibility
	if !image && !tree {
		return action.Errorf(action.Invalid, "neither the image nor the outline is asked for").Then("leave one of them true")
	}
	c.out = object{"computer_id": c.opts.ID, "screen_image_uri": imageURI, "accessibility_uri": snapshotURI}
	if tree {
		s, err := c.snapshot(ctx)
		if err != nil {
			return err
		}
		c.out["accessibility"], c.content = s, append(c.content, &mcp.TextContent{Text: s.Outline})
	}
	if image {
		png, err := c.screenshot(ctx)
		if err != nil {
			return err
		}
		c.content = append(c.content, &mcp.ImageContent{MIMEType: png.MIME, Data: png.Data})
		if s := png.Source; s != nil && s.Width != png.Width {
			c.content = append(c.content, &mcp.TextContent{Text: png.Text()})
		}
	}
	return nil
}

func (c *call) screenshot(ctx context.Context) (*action.Image, error) {
	return c.caller.Picture(ctx, &action.LookRequest{Show: "screenshot", Format: "png"})
}

type snapshot struct {
	Format    string    `json:"format"`
	Generated float64   `json:"generated_at"`
	Width     int       `json:"width"`
	Height    int       `json:"height"`
	Truncated bool      `json:"truncated"`
	Outline   string    `json:"snapshot"`
	Elements  []element `json:"elements"`
}

type element struct {
	Ref       string      `json:"ref"`
	Parent    any         `json:"parent_ref"`
	Role      string      `json:"role"`
	Name      string      `json:"name"`
	Value     string      `json:"value,omitempty"`
	States    []string    `json:"states,omitempty"`
	Focused   bool        `json:"focused"`
	Focusable bool        `json:"focusable"`
	Enabled   bool        `json:"enabled"`
	Bounds    action.Rect `json:"bounds,omitzero"`
	Actions   []string    `json:"actions,omitempty"`
}

var (
	clicked = strings.Fields("button togglebutton checkbox radio switch combobox link tab menu menuitem clickable cell row listitem treeitem option icon")
	typedIn = strings.Fields("textbox password spinbutton slider terminal canvas")
)

func (c *call) snapshot(ctx context.Context) (*snapshot, error) {
	found, err := alias.Ask[*action.FindResult](ctx, c.caller, &action.FindRequest{Limit: maxElements})
	if err != nil {
		return nil, err
	}
	s := &snapshot{Format: "at-spi-snapshot-v1", Generated: float64(time.Now().UnixMilli()) / 1000, Truncated: found.Truncated, Elements: []element{}}
	s.Width, s.Height, _ = action.ParseScreen(c.computer.Screen) // One that has a tree has a screen.
	var lines []string
	var above []action.Element
	for _, e := range found.Elements {
		out := element{
			Ref:     refOf(e.Ref),
			Role:    e.Role,
			Name:    e.Name,
			Value:   e.Value,
			States:  e.States,
			Focused: e.Has("focused"),
			Enabled: !e.Has("disabled"),
			Bounds:  e.Bounds,
		}
		if slices.Contains(clicked, e.Role) {
			out.Actions = []string{"click"}
		}
		out.Focusable = out.Focused || out.Enabled && (out.Actions != nil || slices.Contains(typedIn, e.Role))
		if above = slices.DeleteFunc(above, func(a action.Element) bool { return a.Depth >= e.Depth }); len(above) > 0 {
			out.Parent = refOf(above[len(above)-1].Ref)
		}
		lines = append(lines, strings.Repeat("  ", len(above))+out.line())
		s.Elements, above = append(s.Elements, out), append(above, e)
	}
	s.Outline = cmp.Or(strings.Join(lines, "\n"), "[empty]") // Some model APIs refuse an empty text.
	return s, nil
}

func (e element) line() string {
	head, marks := "- "+e.Role, []string{"ref=" + e.Ref}
	if e.Name != "" {
		head += " " + action.Quote(e.Name)
	}
	if b := e.Bounds; b != (action.Rect{}) {
		marks = append(marks, fmt.Sprintf("bounds=%d,%d,%d,%d", b.X, b.Y, b.Width, b.Height))
	}
	marks = append(marks, e.States...)
	if e.Actions != nil {
		marks = append(marks, "actions="+strings.Join(e.Actions, ","))
	}
	if e.Value != "" {
		marks = append(marks, "value="+action.Quote(e.Value))
	}
	return head + " [" + strings.Join(marks, " ") + "]"
}

func refOf(ref string) string { return refPrefix + strings.TrimPrefix(ref, "e") }
