package daemon_test

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
	"github.com/cubicle-computer/cubicle/internal/api/toolsets"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/backend/fake"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/daemon"
)

type args = map[string]any

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

// rig is the whole daemon in this process, over fake machines, with a real MCP client in front of it.
type rig struct {
	t        *testing.T
	cfg      *config.Config
	machines *fake.Backend
	// instead, if set, stands in for machines from the next start on.
	instead backend.Backend
	client  *daemon.Client
	session *mcp.ClientSession
	// stop ends the daemon and waits for it.
	stop func()
}

// newRig takes settings as "CUBICLE_KEY=value".
func newRig(t *testing.T, settings ...string) *rig {
	t.Parallel()
	env := map[string]string{
		"CUBICLE_HOME":     t.TempDir(),
		"CUBICLE_CACHE":    t.TempDir(),
		"CUBICLE_BACKEND":  "fake",
		"CUBICLE_TEMPLATE": "headless",
		"CUBICLE_NETWORK":  "off",
		"CUBICLE_POOL":     "0",
	}
	for _, pair := range settings {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	cfg, err := config.Load(nil, func(name string) string { return env[name] })
	if err != nil {
		t.Fatal(err)
	}
	self, err := daemon.Self()
	if err != nil {
		t.Fatal(err)
	}

	r := &rig{t: t, cfg: cfg, machines: fake.New(self.Build)}
	r.start()
	t.Cleanup(func() { r.stop() })
	return r
}

func (r *rig) start() {
	drivers := driver.Set{{Name: "fake", Open: func(*config.Config, string) (backend.Backend, error) {
		return cmp.Or[backend.Backend](r.instead, r.machines), nil
	}}}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- daemon.Run(ctx, r.cfg, drivers) }()

	// A call before the daemon listens would start this test's binary as one.
	r.client = daemon.NewClient(r.cfg, func(warning string) { r.t.Error(warning) })
	r.until("the daemon listens", func() bool {
		if len(ended) > 0 {
			r.t.Fatalf("the daemon did not start: %v", <-ended)
		}
		return r.client.Status(ctx) != nil
	})
	r.session = r.connect("core")
	r.stop = sync.OnceFunc(func() {
		r.session.Close()
		r.client.Close()
		cancel()
		err := <-ended
		if err != nil {
			r.t.Errorf("the daemon ended with: %v", err)
		}
	})
}

// restart stands for an upgrade: a new daemon over the same home and machines.
func (r *rig) restart() {
	r.stop()
	r.start()
}

func (r *rig) connect(toolset string) *mcp.ClientSession {
	set, err := toolsets.Find(toolset)
	if err != nil {
		r.t.Fatal(err)
	}
	near, far := mcp.NewInMemoryTransports()
	_, err = mcpserver.New(set, daemon.Release, r.client.Do).Connect(r.t.Context(), far, nil)
	if err != nil {
		r.t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "rig"}, nil).Connect(r.t.Context(), near, nil)
	if err != nil {
		r.t.Fatal(err)
	}
	return session
}

func (r *rig) until(what string, holds func() bool) {
	r.t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for !holds() {
		if time.Now().After(deadline) {
			r.t.Fatalf("it never happened that %s", what)
		}
		time.Sleep(2 * time.Millisecond)
	}
}

// try calls a tool as an agent. Any goroutine may use it.
func (r *rig) try(tool string, arguments args) (text string, failed bool) {
	result, err := r.session.CallTool(r.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		r.t.Errorf("%s %v: %v", tool, arguments, err)
		return "", true
	}
	for _, content := range result.Content {
		if part, ok := content.(*mcp.TextContent); ok {
			text += part.Text
		}
	}
	return text, result.IsError
}

func (r *rig) must(tool string, arguments args) string {
	r.t.Helper()
	text, failed := r.try(tool, arguments)
	if failed {
		r.t.Fatalf("%s %v: %s", tool, arguments, text)
	}
	return text
}

func (r *rig) refused(code action.Code, tool string, arguments args) {
	r.t.Helper()
	text, failed := r.try(tool, arguments)
	if !failed || !strings.HasPrefix(text, string(code)) {
		r.t.Errorf("%s %v gave %q, want the error %s", tool, arguments, text, code)
	}
}

func (r *rig) write(computer, content string) {
	r.t.Helper()
	r.must("write_file", args{"computer": computer, "path": "note", "content": content})
}

// holds checks what write has left in a computer.
func (r *rig) holds(computer, want string) {
	r.t.Helper()
	got := r.must("read_file", args{"computer": computer, "path": "note"})
	if got != want {
		r.t.Errorf("%s holds %q, want %q", computer, got, want)
	}
}

// operator makes a call as the command line does. It has to succeed.
func (r *rig) operator(name string, arguments args) action.Result {
	r.t.Helper()
	return r.feed(nil, name, arguments)
}

// feed is operator for a verb that takes input.
func (r *rig) feed(streams *action.Streams, name string, arguments args) action.Result {
	r.t.Helper()
	verb, err := action.Lookup(name)
	if err != nil {
		r.t.Fatal(err)
	}
	encoded, _ := json.Marshal(arguments)
	request, err := verb.Decode(encoded)
	if err != nil {
		r.t.Fatal(err)
	}
	call := &action.Call{Verb: verb, Request: request, Streams: streams, Actor: action.Actor{Name: "cli", Operator: true}}
	reply, err := r.client.Do(r.t.Context(), call)
	if err != nil {
		r.t.Fatalf("%s %v: %v", name, arguments, err)
	}
	return reply.Result
}

// states gives each computer's state by its name.
func (r *rig) states() map[string]string {
	states := map[string]string{}
	for _, c := range r.operator("computer", args{"action": "list"}).(*action.ComputerResult).Computers {
		states[c.Name] = c.State
	}
	return states
}

func (r *rig) journal() []action.Entry {
	return r.operator("journal", args{"limit": 1000}).(*action.JournalResult).Entries
}
