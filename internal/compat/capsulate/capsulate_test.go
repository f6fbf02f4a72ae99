package capsulate

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
)

func connect(t *testing.T, do action.Handler) *mcp.ClientSession {
	near, far := mcp.NewInMemoryTransports()
	if _, err := mcpserver.New(Toolset(), "1.2.3", do).Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "probe"}, nil).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

// The golden file states capsulate 0.7.0's surface, so no flag writes it anew.
func TestNamesAndArguments(t *testing.T) {
	golden, err := os.ReadFile("testdata/tools.txt")
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{}
	for line := range strings.Lines(string(golden)) {
		if words := strings.Fields(line); len(words) > 0 && words[0] != "#" {
			want["capsulate_"+words[0]] = strings.Join(slices.Sorted(slices.Values(words[1:])), " ")
		}
	}
	list, err := connect(t, nil).ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, tool := range list.Tools {
		// A schema with a keyword or a list of types that some model API refuses does not fit this type.
		var schema action.Schema
		text, _ := json.Marshal(tool.InputSchema)
		d := json.NewDecoder(strings.NewReader(string(text)))
		d.DisallowUnknownFields()
		if err := d.Decode(&schema); err != nil || len(tool.Description) > 2000 || tool.OutputSchema != nil {
			t.Errorf("%s has %d characters of description, and: %v", tool.Name, len(tool.Description), err)
		}
		var words []string
		for name, p := range schema.Properties {
			if !slices.Contains(schema.Required, name) {
				name += "?"
			}
			words = append(words, strings.TrimSuffix(name+":"+typeOf(p), ":s"))
		}
		slices.Sort(words)
		if pinned, ok := want[tool.Name]; !ok || pinned != strings.Join(words, " ") {
			t.Errorf("%s\ngot  %s\nwant %s", tool.Name, strings.Join(words, " "), pinned)
		}
		delete(want, tool.Name)
	}
	if len(want) > 0 {
		t.Errorf("missing: %v", slices.Sorted(maps.Keys(want)))
	}
}

func typeOf(s *action.Schema) string {
	switch {
	case s.Enum != nil:
		return strings.Join(s.Enum, "/")
	case s.Type == "array":
		return "[" + typeOf(s.Items) + "]"
	}
	return s.Type[:1]
}

func TestWhatToolsAskFor(t *testing.T) {
	for _, c := range []struct{ tool, args, want string }{
		{"launch", `{"template":"Ubuntu-24.04-Headless ","region":"hel1","env":{"A":"1"}}`, `computer {"action":"launch","template":"headless","env":["A=1"]}`},
		{"launch", `{"template":"ubuntu-22.04-desktop"}`, `computer {"action":"launch","template":"desktop"}`},
		{"launch", `{"template":"Windows-Server-2022-desktop"}`, `computer {"action":"launch","template":"windows"}`},
		{"launch", `{"template":"windows-dev"}`, `computer {"action":"launch","template":"windows-dev"}`},
		{"run_code", `{"sessionId":"a","code":"dir","lang":"powershell"}`, `exec {"code":"dir","language":"powershell","computer":"a"}`},
		{"exec", `{"sessionId":"A","command":["ls","/home/capsulate","/home/capsulated"],"cwd":"/home/capsulate/x"}`,
			`exec {"argv":["ls","/home/agent","/home/capsulated"],"cwd":"/home/agent/x","computer":"a"}`},
		{
			"key",
			`{"sessionId":"a","keys":["ctrl","shift","t"," ","ctrl+l","+","alt"]}`,
			`key {"keys":"ctrl+shift+t space ctrl+l + alt","no_wait":true,"computer":"a"}`,
		},
		{"wait_element", `{"sessionId":"a","name":"OK"}`, `find {"name":"OK","limit":1,"until":"present","timeout_s":10,"computer":"a"}`},
		{"click_element", `{"sessionId":"a","name":"OK"}`, `find {"name":"OK","limit":1,"until":"present","timeout_s":5,"computer":"a"}`},
	} {
		var got string
		session := connect(t, func(_ context.Context, call *action.Call) (*action.Reply, error) {
			args, _ := json.Marshal(call.Request)
			got = fmt.Sprintf("%s %s", call.Verb.Name, args)
			return nil, action.Errorf(action.Halted, "stopped").Then("ask")
		})
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "capsulate_" + c.tool, Arguments: json.RawMessage(c.args)})
		if err != nil {
			t.Fatal(err)
		}
		if text := result.Content[0].(*mcp.TextContent).Text; got != c.want || !result.IsError || text != "403 policy_denied: stopped\nNext: ask" {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, c.want)
		}
	}
}
