package action

import (
	"cmp"
	"fmt"
)

// Look reads the screen.
var Look = Define[LookRequest, LookResult](Verb{Name: "look", Core: true, Guest: true,
	Summary: `See the desktop. Gives an outline of windows and controls, in lines like [e12] button "Save"; other tools take those refs. ` +
		`On a line, a role holds until the next. A ? after a name marks a guess. ` +
		`Prefer it to a screenshot. show=text gives full text, ocr reads pixels into words with refs, menus lists a window's menus and shortcuts, ` +
		`pixel gives the colour at x,y, table all rows of a table or sheet.`})

// LookRequest holds the arguments of [Look].
type LookRequest struct {
	Show     string  `json:"show,omitempty" enum:"outline,screenshot,both,text,ocr,menus,pixel,table"`
	Window   string  `json:"window,omitempty" doc:"Only this window: ref, title or app"`
	Ref      string  `json:"ref,omitempty" doc:"Only this element"`
	Name     string  `json:"name,omitempty" arg:"extra" doc:"Instead of ref"`
	Selector string  `json:"selector,omitempty" arg:"extra" doc:"Only the page's element that this CSS selects"`
	Find     string  `json:"find,omitempty" doc:"Only what holds this text, with its place"`
	Role     string  `json:"role,omitempty" doc:"Only this role"`
	Region   *Rect   `json:"region,omitempty"`
	X        *int    `json:"x,omitempty"`
	Y        *int    `json:"y,omitempty"`
	Scale    float64 `json:"scale,omitempty" doc:"0.1 to 8"`
	Format   string  `json:"format,omitempty" enum:"png,jpeg"`
	Quality  int     `json:"quality,omitempty" arg:"extra" doc:"JPEG quality, 1 to 100. Default 75"`
	Cursor   int     `json:"cursor,omitempty" doc:"Continue a cut result"`
	SaveTo   string  `json:"save_to,omitempty" doc:"Write the screenshot, or the table as .csv or .json"`
	On
}

// Shows returns what is asked for, which other arguments can imply.
func (r *LookRequest) Shows() string {
	switch {
	case r.Show != "":
		return r.Show
	case r.X != nil:
		return "pixel"
	case r.SaveTo != "" || r.Scale != 0 || r.Format != "":
		return "screenshot"
	}
	return "outline"
}

// Validate implements [Request].
func (r *LookRequest) Validate() error {
	show := r.Shows()
	switch {
	case (show == "pixel") != (r.X != nil) || (r.X == nil) != (r.Y == nil):
		return Errorf(Invalid, "x and y go together, and with show=pixel only").Then("give all three, or use region for an area")
	case r.SaveTo != "" && show != "screenshot" && show != "both" && show != "table":
		return Errorf(Invalid, "save_to saves a screenshot or a table, but show is %q", show).Then("use show=screenshot or show=table")
	case r.Ref != "" && r.Window+r.Selector != "":
		return Errorf(Invalid, "ref was given with window or selector").Then("give one of them")
	case r.Region != nil && (r.Region.Width < 1 || r.Region.Height < 1):
		return Errorf(Invalid, "the region %s is empty", r.Region).Then("give a width and a height of 1 or more")
	case r.Scale != 0:
		if err := between("scale", r.Scale, 0.1, 8); err != nil {
			return err
		}
	}
	return cmp.Or(between("quality", r.Quality, 0, 100), between("cursor", r.Cursor, 0, 1<<30))
}

// LookResult is what [Look] saw.
type LookResult struct {
	Elements []Element `json:"elements,omitempty"`
	// Located says that Elements is a list of matches, to be shown with their places.
	Located bool `json:"located,omitempty"`
	// Content holds text, menus, OCR lines or a colour.
	Content string `json:"content,omitempty"`
	// Rows holds the cells of the table's rows that Content shows.
	Rows [][]string `json:"rows,omitempty"`
	// Words holds what OCR read. Content names them all.
	Words []Element `json:"words,omitempty"`
	// Cursor continues a result that was cut, of which Remaining lines are left.
	Cursor    int `json:"cursor,omitempty"`
	Remaining int `json:"remaining,omitempty"`
}

// Text implements [Result].
func (r *LookResult) Text() string {
	var out lines
	if r.Located {
		for _, e := range r.Elements {
			out.add(fmt.Sprintf("%s %s", e.Line(), e.Bounds))
		}
	} else {
		out.add(Outline(r.Elements))
	}
	out.add(r.Content)
	if r.Cursor > 0 {
		out.addf("Left out: %s. Call again with cursor=%d, or narrow it with window, ref or find.", Plural(r.Remaining, "more line"), r.Cursor)
	}
	return out.String()
}
