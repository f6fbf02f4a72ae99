package action

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// Schema is the part of JSON Schema that every model API accepts.
type Schema struct {
	Type        string             `json:"type"`
	Description string             `json:"description,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitempty"`
	Required    []string           `json:"required,omitempty"`
}

// Arguments lists the verb's arguments in the order of their declaration.
func (v *Verb) Arguments() []Argument { return ArgumentsOf(v.request) }

// Schema describes the verb's arguments, without the extra ones.
func (v *Verb) Schema() *Schema { return SchemaOf(v.request) }

// SchemaOf describes a type whose fields are tagged as a [Request]'s are.
func SchemaOf(t reflect.Type) *Schema {
	kind, t := KindOf(t)
	s := &Schema{Type: kind.JSONType()}
	switch {
	case t == reflect.TypeFor[Step]():
		s.Properties = map[string]*Schema{"do": {Type: "string"}}
		s.Required = []string{"do"}
	case kind == KindList:
		s.Items = SchemaOf(t.Elem())
	case kind == KindRecord:
		s.Properties = map[string]*Schema{}
		for _, a := range ArgumentsOf(t) {
			if a.Extra {
				continue
			}
			p := SchemaOf(a.Type)
			p.Description, p.Enum = a.Doc, a.Enum
			s.Properties[a.Name] = p
			if a.Required {
				s.Required = append(s.Required, a.Name)
			}
		}
	}
	return s
}

// CheckChoices refuses a value that its argument's enum lacks. [Verb.Decode] does
// that too; this is for a request that was built in code or came over a link.
func (v *Verb) CheckChoices(r Request) error {
	for _, a := range v.Arguments() {
		if a.Enum == nil {
			continue
		}
		word := reflect.ValueOf(r).Elem().FieldByIndex(a.index).String()
		if (word != "" || a.Required) && !slices.Contains(a.Enum, word) {
			return Errorf(Invalid, "%s cannot be %q", a.Name, Shorten(word, 60)).Then("give %s", a.describe())
		}
	}
	return nil
}

// checkArguments refuses an argument that a request's action would ignore, and asks for one that it needs. takes lists
// them, with a * after each that is needed. action, computer and those in free are let by.
func checkArguments(r Request, action string, takes []string, free ...string) error {
	var given map[string]json.RawMessage
	text, err := json.Marshal(r)
	if err := cmp.Or(err, json.Unmarshal(text, &given)); err != nil {
		return err
	}
	for _, a := range ArgumentsOf(reflect.TypeOf(r).Elem()) {
		switch needed := slices.Contains(takes, a.Name+"*"); {
		case a.Name == "action", a.Name == "computer", slices.Contains(free, a.Name):
		case needed && given[a.Name] == nil:
			return Errorf(Invalid, "%s needs %s", action, a.Name).Then("it takes: %s", strings.Join(takes, ", "))
		case !needed && given[a.Name] != nil && !slices.Contains(takes, a.Name):
			return Errorf(Invalid, "%s does not go with %s", a.Name, action).Then("it takes: %s", strings.Join(append(takes, "computer"), ", "))
		}
	}
	return nil
}
