package alias

import (
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

type box struct {
	X int `json:"x"`
	Y int `json:"y"`
	W int `json:"w"`
	H int `json:"h"`
}

func boxOf(r action.Rect) box { return box{r.X, r.Y, r.Width, r.Height} }

type element struct {
	Role  string `json:"role"`
	Name  string `json:"name,omitempty"`
	Value string `json:"value,omitempty"`
	box
	CX       int        `json:"cx"`
	CY       int        `json:"cy"`
	States   []string   `json:"states,omitempty"`
	Children []*element `json:"children,omitempty"`
}

func elementOf(e action.Element) *element {
	b := e.Bounds
	return &element{Role: e.Role, Name: e.Name, Value: e.Value, box: boxOf(b), CX: b.X + b.Width/2, CY: b.Y + b.Height/2, States: e.States}
}

// nest turns an outline into trees.
func nest(outline []action.Element) []*element {
	// JSON readers bound nesting, and a guest chooses the depths.
	const deepest = 100
	top := &element{Children: []*element{}}
	path := []*element{top}
	for _, e := range outline {
		path = path[:min(max(e.Depth, 0)+1, len(path), deepest)]
		parent, child := path[len(path)-1], elementOf(e)
		parent.Children, path = append(parent.Children, child), append(path, child)
	}
	return top.Children
}

type window struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	box
	Active bool `json:"active,omitempty"`
}

func windowOf(w action.Window) *window {
	return &window{w.Ref, w.Title, boxOf(w.Bounds), slices.Contains(w.States, "active")}
}
