package e2e_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// storedSkill has a variable in a command, an input with a default, and a check.
const storedSkill = `{
 "inputs": {"name": {"type": "string", "required": true}, "file": {"type": "string", "default": "greeting"}},
 "procedures": {"main": {"steps": [
  {"do": "exec", "command": "echo \"Hello {{name}}\" > {{file}}"},
  {"do": "check", "file": "{{file}}", "contains": "{{name}}"}]}}}`

// releasedHome is what a release has stored, apart from the home itself.
type releasedHome struct {
	token, export, run, lesson string
}

func TestAReleasesHomeOpensWhole(t *testing.T) {
	t.Parallel()
	for _, commit := range testbed.Releases {
		t.Run(commit, func(t *testing.T) {
			bed := testbed.New(t, headlessDefault)
			old := bed.With(t)
			old.Binary = testbed.Released(t, commit)
			stored := fillHome(t, old)
			// The computers go on running, with the old agent in them.
			old.Must("do", "daemon", "action=exit")
			checkHome(t, bed, stored)
		})
	}
}

func fillHome(t *testing.T, b *testbed.Bed) (stored releasedHome) {
	b.Start()
	b.Sh("echo saved > note")
	b.Must("snapshot", "save", "first")
	b.Must("snapshot", "template", "base")
	stored.export = filepath.Join(t.TempDir(), "first.cubicle")
	b.Must("snapshot", "export", "first", stored.export)
	b.Sh("echo later > note")

	b.Must("launch", "resting", "--volume", "data:/data", "-e", "COLOUR=green", "--network", "example.test")
	b.Must("exec", "-c", "resting", "--", "sh", "-c", "echo shared > /data/note")
	b.Must("stop", "resting")
	b.MCP().Must("snapshot", testbed.Args{"action": "save", "name": "by-an-agent"})

	feed := func(input string, args ...string) {
		r := b.Feed(strings.NewReader(input), args...)
		if r.Code != 0 {
			t.Fatalf("%v: %s", args, r.Stderr)
		}
	}
	feed("an unbound value", "secret", "set", "LOOSE")
	feed("a bound value", "secret", "set", "BOUND", "--exec")
	feed(storedSkill, "skill", "save", "greet", "--description", "Greets.", "--spec", "-")
	b.Must("run", "greet", "-i", "name=Ada")
	stored.run = firstID(t, b.Must("--json", "runs"))

	b.Must("lesson", "start", "Count")
	b.Must("do", "exec", "command=echo counted >> count")
	b.Must("lesson", "note", "It appends")
	stored.lesson = firstID(t, b.Must("--json", "lesson", "finish"))
	b.Must("lesson", "save", "count", "--last", "1")

	var made struct{ Result struct{ Key string } }
	b.JSON(&made, "token", "create", "reader", "--computer", "default")
	stored.token = made.Result.Key
	return stored
}

func firstID(t *testing.T, printed string) string {
	_, rest, found := strings.Cut(strings.ReplaceAll(printed, " ", ""), `"id":"`)
	if !found {
		t.Fatalf("there is no id in %s", printed)
	}
	id, _, _ := strings.Cut(rest, `"`)
	return id
}

func checkHome(t *testing.T, b *testbed.Bed, stored releasedHome) {
	holds := func(computer, script, want string) {
		t.Helper()
		got := b.Must("exec", "-c", computer, "--", "sh", "-c", script)
		if strings.TrimSpace(got) != want {
			t.Errorf("%s in %s gives %q, want %q", script, computer, got, want)
		}
	}
	holds("default", "cat note", "later")
	holds("resting", "echo $COLOUR $(cat /data/note)", "green shared")
	testbed.Has(t, b.Must("network", "resting"), "example.test")
	testbed.Has(t, b.Must("journal", "default", "-n", "200"), "echo counted")

	for name, value := range map[string]string{"LOOSE": "an unbound value", "BOUND": "a bound value"} {
		b.MCP().Must("exec", testbed.Args{"command": fmt.Sprintf(`printf %%s "$%s" > value`, name), "secrets": []string{name}})
		holds("default", "cat value", value)
	}

	testbed.Has(t, b.Must("--json", "runs", "get", stored.run), "succeeded", "Ada")
	b.Must("run", "greet", "-i", "name=O'Brien $(id)")
	holds("default", "cat greeting", "Hello O'Brien $(id)")
	testbed.Has(t, b.Must("lesson", "get", stored.lesson), "It appends", "echo counted")
	b.Must("run", "count")
	holds("default", "cat count", "counted\ncounted")

	var serving struct{ Result struct{ URL string } }
	b.JSON(&serving, "serve", "--status")
	for computer, want := range map[string]int{"default": http.StatusOK, "resting": http.StatusForbidden} {
		body := strings.NewReader(`{"path": "note", "computer": "` + computer + `"}`)
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, serving.Result.URL+"/api/v1/verbs/read_file", body)
		request.Header.Set("Authorization", "Bearer "+stored.token)
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("the token gets %s for %s, want %d", response.Status, computer, want)
		}
	}

	// All of it is the operator's.
	agent := b.MCP()
	testbed.Has(t, agent.Call("snapshot", testbed.Args{"action": "delete", "name": "by-an-agent"}).Text, "permission_denied")
	agent.Must("computer", testbed.Args{"action": "destroy", "computer": "resting"})
	testbed.Has(t, agent.Call("computer", testbed.Args{"action": "launch", "volumes": []string{"data"}}).Text, "permission_denied")
	b.Must("undo", "resting")
	holds("resting", "echo $COLOUR $(cat /data/note)", "green shared")

	b.Must("snapshot", "import", stored.export, "--as", "imported")
	holds("imported", "cat note", "saved")
	b.Must("launch", "templated", "--template", "base")
	holds("templated", "cat note", "saved")
	b.Must("snapshot", "restore", "first")
	holds("default", "cat note", "saved")
}
