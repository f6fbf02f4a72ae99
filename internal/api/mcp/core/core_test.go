package core

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
)

func connect(t *testing.T, options *mcp.ClientOptions, do action.Handler) *mcp.ClientSession {
	near, far := mcp.NewInMemoryTransports()
	if _, err := mcpserver.New(Toolset(), "1.2.3", do).Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "probe"}, options).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

func TestTheToolList(t *testing.T) {
	session := connect(t, nil, nil) // Listing needs nothing behind the server.
	list, err := session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, tool := range list.Tools {
		names = append(names, tool.Name)
		checkSchema(t, tool.Name, tool.InputSchema)
		if len(tool.Description) > 2000 || tool.OutputSchema != nil || tool.Annotations == nil {
			t.Errorf("%s: %+v", tool.Name, tool)
		}
	}
	const want = "look click type key scroll drag element fill open window clipboard browser wait " +
		"exec process read_file write_file edit_file run_steps computer snapshot console skill"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	wire, _ := json.Marshal(list)
	t.Logf("tools/list takes %d bytes", len(wire))
	if len(wire) > 20_000 || len(names) > 23 || len(session.InitializeResult().Instructions) > 2000 {
		t.Errorf("%d tools take %d bytes", len(names), len(wire))
	}
}

// checkSchema allows only what every model API accepts.
func checkSchema(t *testing.T, path string, value any) {
	schema := value.(map[string]any)
	if kind, single := schema["type"].(string); !single || (kind == "array") != (schema["items"] != nil) {
		t.Errorf("%s has the type %v and the items %v", path, schema["type"], schema["items"])
	}
	for keyword, inner := range schema {
		switch keyword {
		case "items":
			checkSchema(t, path+"[]", inner)
		case "properties":
			for name, property := range inner.(map[string]any) {
				checkSchema(t, path+"."+name, property)
			}
		case "type", "required", "enum", "description":
		default:
			t.Errorf("%s uses %s", path, keyword)
		}
	}
}

func TestResults(t *testing.T) {
	for _, c := range []struct {
		args  string
		reply *action.Reply
		err   error
		want  string
	}{
		{`{"show":null}`, &action.Reply{Result: &action.LookResult{Content: "hi"}, Image: &action.Image{MIME: "image/png", Data: []byte("PNG")}}, nil,
			`[{"type":"text","text":"hi"},{"type":"image","mimeType":"image/png","data":"UE5H"}]`},
		{`{}`, &action.Reply{Result: &action.LookResult{}}, nil, `[{"type":"text","text":"[empty]"}]`},
		{`{}`, nil, action.Errorf(action.StaleRef, "gone").Then("look"), `error [{"type":"text","text":"stale_ref: gone\nNext: look"}]`},
		{`{}`, &action.Reply{DryRun: true}, nil, `error [{"type":"text","text":"DRY RUN`},
		{`{"shwo":"text"}`, nil, nil, `error [{"type":"text","text":"invalid_argument: unknown argument \"shwo\"\nNext: did you mean \"show\"`},
	} {
		session := connect(t, nil, func(_ context.Context, call *action.Call) (*action.Reply, error) {
			if call.Actor != (action.Actor{Name: "mcp:probe"}) || call.Budget != action.CoreBudget {
				t.Errorf("the call is %+v", call)
			}
			return c.reply, c.err
		})
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "look", Arguments: json.RawMessage(c.args)})
		if err != nil {
			t.Fatal(err)
		}
		got, _ := json.Marshal(result.Content)
		if result.IsError {
			got = append([]byte("error "), got...)
		}
		if !strings.HasPrefix(string(got), c.want) || result.StructuredContent != nil {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestProgressAndCancellation(t *testing.T) {
	heard, ended := make(chan float64, 3), make(chan struct{})
	options := &mcp.ClientOptions{ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) { heard <- r.Params.Progress }}
	session := connect(t, options, func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		defer close(ended)
		for _, done := range []float64{0.5, 0.5, 0.2} {
			call.Report("building", done)
		}
		<-ctx.Done()
		return nil, ctx.Err()
	})
	ctx, cancel := context.WithCancel(t.Context())
	params := &mcp.CallToolParams{Name: "look"}
	params.SetProgressToken("t")
	go session.CallTool(ctx, params)
	got := []float64{<-heard, <-heard, <-heard}
	if got[0] != 50 || !slices.IsSorted(got) || got[1] == got[0] || got[2] == got[1] {
		t.Errorf("progress does not rise: %v", got)
	}
	cancel()
	<-ended
}

func TestAHostOfAppsGetsThePageAndItsTools(t *testing.T) {
	capabilities := &mcp.ClientCapabilities{}
	capabilities.AddExtension("io.modelcontextprotocol/ui", nil)
	for _, c := range []struct {
		options *mcp.ClientOptions
		want    string
	}{
		{nil, ""},
		{&mcp.ClientOptions{Capabilities: capabilities}, `console {"resourceUri":"ui://cubicle/console.html"} console_app_open {"visibility":["app"]} ` +
			`console_app_call {"visibility":["app"]} console_app_send {"visibility":["app"]} console_app_receive {"visibility":["app"]} ui://cubicle/console.html`},
	} {
		var got []string
		session := connect(t, c.options, nil)
		for tool := range session.Tools(t.Context(), nil) {
			if tool.Meta != nil {
				ui, _ := json.Marshal(tool.Meta["ui"])
				got = append(got, tool.Name, string(ui))
			}
		}
		for resource := range session.Resources(t.Context(), nil) {
			got = append(got, resource.URI)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}
