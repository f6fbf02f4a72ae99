package action

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"
)

func TestSchemaOf(t *testing.T) {
	type request struct {
		Mode   string  `json:"mode" arg:"required" enum:"a,b" doc:"How"`
		Path   []Point `json:"path,omitempty"`
		Count  *int    `json:"count,omitempty"`
		Hidden bool    `json:"hidden" arg:"extra"`
		Wait   Seconds `json:"wait_s"`
	}
	const want = `{"type":"object","properties":{"count":{"type":"integer"},"mode":{"type":"string","description":"How","enum":["a","b"]},` +
		`"path":{"type":"array","items":{"type":"object","properties":{"x":{"type":"integer"},"y":{"type":"integer"}},"required":["x","y"]}},` +
		`"wait_s":{"type":"number"}},"required":["mode"]}`
	if got, _ := json.Marshal(SchemaOf(reflect.TypeFor[request]())); string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestEveryVerbIsWellFormed(t *testing.T) {
	for _, verb := range Verbs {
		if found, _ := Lookup(verb.Name); found != verb || verb.Summary == "" {
			t.Errorf("%s is declared twice, or has no summary", verb.Name)
		}
		if verb.Core && (verb.Operator || verb.Streams) || verb.Guest && verb.Operator {
			t.Errorf("%s has marks that exclude each other", verb.Name)
		}
		if (verb.Core || verb.Guest) && ComputerOf(verb.NewRequest()) != DefaultComputer {
			t.Errorf("%s takes no computer", verb.Name)
		}
		var names []string
		for _, a := range verb.Arguments() {
			if slices.Contains(names, a.Name) {
				t.Errorf("%s has two arguments called %s, and JSON would drop both", verb.Name, a.Name)
			}
			if a.Enum != nil && a.Type.Kind() != reflect.String {
				t.Errorf("%s.%s has choices, but is no plain string", verb.Name, a.Name)
			}
			names = append(names, a.Name)
		}
		verb.NewResult().Text() // A guest may send an empty result, and that must not panic.
	}
}
