package virtualcomputer

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
)

// connect gives a server with nothing behind it, which listing must not need.
func connect(t *testing.T, variables ...string) *mcp.ClientSession {
	opts := Defaults()
	if err := opts.ReadVariables(lookup(variables...)); err != nil {
		t.Fatal(err)
	}
	near, far := mcp.NewInMemoryTransports()
	if _, err := mcpserver.New(New(opts).Toolset(), "1.2.3", nil).Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "probe"}, nil).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

func lookup(variables ...string) func(string) (string, bool) {
	return func(name string) (string, bool) {
		for _, pair := range variables {
			if value, ok := strings.CutPrefix(pair, name+"="); ok {
				return value, true
			}
		}
		return "", false
	}
}

// surface describes each tool as the golden file does.
func surface(t *testing.T, session *mcp.ClientSession) (lines []string) {
	for tool, err := range session.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		var schema action.Schema
		text, _ := json.Marshal(tool.InputSchema)
		json.Unmarshal(text, &schema)
		var words []string
		for name, p := range schema.Properties {
			if !slices.Contains(schema.Required, name) {
				name += "?"
			}
			kind := p.Type[:1]
			if p.Items != nil {
				kind = "[" + p.Items.Type[:1] + "]"
			}
			words = append(words, strings.TrimSuffix(name+":"+kind, ":s"))
		}
		slices.Sort(words)
		seen := ""
		if ui, ok := tool.Meta["ui"].(map[string]any); ok {
			seen = strings.ReplaceAll(strings.Trim(fmt.Sprint(ui["visibility"]), "[]"), " ", ",")
		}
		lines = append(lines, fmt.Sprint(tool.Name, words, seen))
	}
	return lines
}

// The golden file states mcp-virtual-computer 0.2.11's surface, so no flag writes it anew.
func TestNamesAndArguments(t *testing.T) {
	golden, err := os.ReadFile("testdata/tools.txt")
	if err != nil {
		t.Fatal(err)
	}
	var all, virtual []string
	for line := range strings.Lines(string(golden)) {
		head, seen, _ := strings.Cut(line, "|")
		if words, seen := strings.Fields(head), strings.TrimSpace(seen); words[0] != "#" {
			all = append(all, fmt.Sprint(words[0], slices.Sorted(slices.Values(words[1:])), strings.TrimPrefix(seen, "screen")))
			if seen != "screen" {
				virtual = append(virtual, all[len(all)-1])
			}
		}
	}
	exposed := slices.Clone(all)
	for i, line := range exposed {
		if strings.HasPrefix(line, "set_") || strings.HasPrefix(line, "runtime_") {
			exposed[i] = strings.TrimSuffix(line, "app") + "model,app"
		}
	}
	for _, c := range []struct {
		variable  string
		tools     []string
		resources []string
	}{
		{"", all, []string{snapshotURI, imageURI, pageURI}},
		{"DESKTOP_ENVIRONMENT= No\r", virtual, []string{pageURI}},
		{"EXPOSE_LIFECYCLE_TOOLS=TRUE", exposed, []string{snapshotURI, imageURI, pageURI}},
	} {
		session := connect(t, c.variable)
		if got := surface(t, session); !slices.Equal(got, c.tools) {
			t.Errorf("%s\ngot  %q\nwant %q", c.variable, got, c.tools)
		}
		var uris []string
		for r := range session.Resources(t.Context(), nil) {
			uris = append(uris, r.URI)
		}
		about := session.InitializeResult()
		if !slices.Equal(uris, c.resources) || about.ServerInfo.Name != "MCP Virtual Computer" || about.Capabilities.Extensions["io.modelcontextprotocol/ui"] == nil {
			t.Errorf("%s: %v, %+v", c.variable, uris, about)
		}
	}
	if len(all) != 20 || len(virtual) != 9 {
		t.Errorf("%d tools, %d of them always", len(all), len(virtual))
	}
}

func TestWhatIsRefusedWithoutAComputer(t *testing.T) {
	session := connect(t)
	for _, c := range []struct{ tool, args, want string }{
		{"terminal_execute", `{"command":"","args":[]}`, "exactly one of"},
		{"terminal_execute", `{"command":"ls","args":["ls"]}`, "exactly one of"},
		{"terminal_execute", `{"command":"ls","working_directory":"tmp","timeout":null}`, "not absolute"},
		{"terminal_execute", `{"command":"ls","timeout":0}`, "timeout is 0"},
		{"write_file", `{"path":"a","content":"` + strings.Repeat("x", maxFile+1) + `"}`, "over the limit"},
		{"set_network_access", `{"enabled":true}`, "EXPOSE_LIFECYCLE_TOOLS"},
		{"set_desktop_environment", `{"enabled":false}`, "EXPOSE_LIFECYCLE_TOOLS"},
	} {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: c.tool, Arguments: json.RawMessage(c.args)})
		if err != nil || !result.IsError || !strings.Contains(fmt.Sprint(result.StructuredContent.(object)["error"]), c.want) {
			t.Errorf("%s %.80s: %+v, %v", c.tool, c.args, result, err)
		}
	}
}

func TestIDs(t *testing.T) {
	long := strings.Repeat("a", 62)
	one, _ := ComputerName(long + "1")
	two, _ := ComputerName(long + "2")
	if request := (&action.Reading{On: action.On{Computer: one}}); one == two || action.FoldComputer(request) != nil {
		t.Errorf("long ids became %s and %s", one, two)
	}
	for _, bad := range []string{"COMPUTER_ID=", "COMPUTER_ID=-a", "COMPUTER_ID=a_b", "COMPUTER_ID=" + long + "12", "NETWORK_ACCESS=maybe"} {
		if opts := Defaults(); !action.Is(opts.ReadVariables(lookup(bad)), action.Invalid) {
			t.Errorf("%s was taken", bad)
		}
	}
}
