//go:build linux

package gates_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func (s toolset) with(more toolset) toolset {
	maps.Copy(more.changes, s.changes)
	return toolset{more.changes, s.reads + " " + more.reads, s.brakes + " " + more.brakes, more.elsewhere}
}

// choice returns the argument that chooses what a tool does, and its values.
func choice(schema *action.Schema) (string, []string) {
	if request := schema.Properties["request"]; request != nil && request.Properties != nil {
		schema = request
	}
	for _, name := range []string{"operation", "action"} {
		if p := schema.Properties[name]; p != nil && p.Enum != nil {
			return name, p.Enum
		}
	}
	return "", nil
}

// row is one change, ready to send.
type row struct {
	name, tool string
	args       args
	elsewhere  bool
}

// rows fails for each use of these tools that the table says nothing of.
func (s toolset) rows(t *testing.T, schemas map[string]*action.Schema, window string) (rows []row) {
	t.Helper()
	stated := strings.Fields(s.reads + " " + s.brakes)
	changes := maps.Clone(s.changes)
	maps.Copy(changes, s.elsewhere)
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		use, _, _ := strings.Cut(name, " ")
		tool, chosen, _ := strings.Cut(use, ":")
		_, elsewhere := s.elsewhere[name]
		r := row{name, tool, args{}, elsewhere}
		if err := json.Unmarshal([]byte("{"+strings.ReplaceAll(changes[name], "$W", window)+"}"), &r.args); err != nil || schemas[tool] == nil {
			t.Fatalf("the row %s is wrong, or its tool is gone: %v", name, err)
		}
		if argument, _ := choice(schemas[tool]); argument != "" {
			r.args[argument] = chosen
		}
		stated, rows = append(stated, use), append(rows, r)
	}
	for tool, schema := range schemas {
		_, values := choice(schema)
		if values == nil {
			values = []string{""}
		}
		for _, value := range values {
			if use := strings.TrimSuffix(tool+":"+value, ":"); !slices.Contains(stated, use) {
				t.Errorf("%s has no row: say in rows_test.go what the gates must make of it", use)
			}
		}
	}
	return rows
}

func schemasOf(t *testing.T, c *testbed.Client, prefix string) map[string]*action.Schema {
	t.Helper()
	schemas := map[string]*action.Schema{}
	for tool, err := range c.Session.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		schema := &action.Schema{}
		text, _ := json.Marshal(tool.InputSchema)
		if err := json.Unmarshal(text, schema); err != nil {
			t.Fatal(err)
		}
		schemas[strings.TrimPrefix(tool.Name, prefix)] = schema
	}
	return schemas
}

// dialect is one kind of step. Its skill has the same name, with each step as a procedure, and all of them in main.
type dialect struct {
	name  string
	rows  []row
	steps []args
}

func (d *dialect) save(c *testbed.Client) {
	procedures := args{}
	for i, r := range d.rows {
		step := maps.Clone(r.args)
		step["do"] = r.tool
		d.steps, procedures[fmt.Sprint("p", i)] = append(d.steps, step), args{"steps": []args{step}}
	}
	procedures["main"] = args{"steps": append([]args{{"do": "ask", "question": "Go on?"}}, d.steps...)}
	c.Must("skill", args{"action": "save", "name": d.name, "description": "Every change.", "instructions": "None.", "state": "current",
		"dialect": d.name, "spec": args{"procedures": procedures}})
}
