package action

// maxFields bounds the fields of one [Fill].
const maxFields = 100

// Fill sets several fields of a form.
var Fill = Define[FillRequest, Done](Verb{Name: "fill", Core: true, Guest: true,
	Summary: "Set a form's text fields, lists, dates and check boxes (true or false) at once. All are checked first, and read back."})

// FillRequest holds the arguments of [Fill].
type FillRequest struct {
	Fields []FillField `json:"fields" arg:"required"`
	Submit bool        `json:"submit,omitempty" doc:"Then press Enter"`
	Window string      `json:"window,omitempty" arg:"extra" doc:"Look for the names in this window only"`
	After
	On
}

// FillField is one field, and what it is to hold.
type FillField struct {
	Ref   string `json:"ref,omitempty"`
	Name  string `json:"name,omitempty"`
	Role  string `json:"role,omitempty" arg:"extra" doc:"Narrows name"`
	Value string `json:"value" arg:"required"`
}

// Validate implements [Request].
func (r *FillRequest) Validate() error {
	for i, f := range r.Fields {
		if (f.Ref == "") == (f.Name == "" && f.Role == "") {
			return Errorf(Invalid, "field %d needs either a ref or a name", i+1).Then(`give each as {"name": "City", "value": "Oslo"}`)
		}
	}
	return between("the number of fields", len(r.Fields), 1, maxFields)
}

// SeenField is how a [Fill] set one field, so that a lesson can record it as a step of its own.
type SeenField struct {
	// Action is one of [ElementVerb]'s.
	Action  string   `json:"action"`
	Locator *Locator `json:"locator,omitempty"`
	// Submits says that Enter was pressed in this field, once all were set.
	Submits bool `json:"submits,omitempty"`
}
