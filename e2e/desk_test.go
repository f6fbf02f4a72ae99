package e2e_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// desk is a desktop with the toolkits that the fixtures need, and an MCP client on it.
type desk struct {
	*testbed.Client
	bed *testbed.Bed
	t   *testing.T
}

func newDesk(t *testing.T, env ...string) desk {
	t.Helper()
	bed := testbed.New(t, append(env, testbed.Toolkits)...)
	bed.Start()
	d := desk{bed.MCP(), bed, t}
	paths, _ := filepath.Glob("testdata/*.py")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		d.Must("write_file", testbed.Args{"path": "~/" + filepath.Base(path), "content": string(text)})
	}
	return d
}

// run runs a subtest, and then closes what it left open.
func (d desk) run(name string, test func(d desk)) {
	d.t.Run(name, func(t *testing.T) {
		sub := desk{d.With(t), d.bed.With(t), t}
		defer sub.tidy()
		test(sub)
	})
}

func (d desk) tidy() {
	if d.t.Failed() {
		d.t.Logf("the desktop:\n%s", d.Call("look", nil).Text)
	}
	d.sh(`for w in $(xdotool search --class . 2>/dev/null); do
		pid=$(xdotool getwindowpid $w 2>/dev/null) || continue
		grep -qE 'xfce4-panel|xfdesktop|xfwm4|xfsettingsd' /proc/$pid/comm 2>/dev/null || kill -9 $pid 2>/dev/null
	done; true`)
	d.do("wait", "until", "gone", "role", "window", "timeout_s", 5)
	d.sh("rm -rf /workspace/*")
}

// do calls a tool with arguments given as names and values in turn, and returns its text.
func (d desk) do(tool string, pairs ...any) string {
	d.t.Helper()
	return testbed.OneALine(d.Must(tool, argsOf(pairs)).Text)
}

func argsOf(pairs []any) testbed.Args {
	args := testbed.Args{}
	for i := 0; i < len(pairs); i += 2 {
		args[pairs[i].(string)] = pairs[i+1]
	}
	return args
}

// refused calls a tool that has to fail with a code, and returns the error's text.
func (d desk) refused(code, tool string, pairs ...any) string {
	d.t.Helper()
	answer := d.Call(tool, argsOf(pairs))
	if !answer.IsError || !strings.Contains(answer.Text, code+":") {
		d.t.Fatalf("%s %v: want the error %s, got:\n%s", tool, pairs, code, answer.Text)
	}
	return answer.Text
}

func (d desk) sh(script string) string {
	d.t.Helper()
	return d.bed.Sh(script)
}

func (d desk) fixture(name string) string {
	d.t.Helper()
	return d.do("open", "target", "python3 /home/agent/"+name, "kind", "app")
}

// events returns what the fixtures have recorded since the last time.
func (d desk) events() string {
	d.t.Helper()
	return strings.TrimSpace(d.sh("touch events; cat events; rm events"))
}

func (d desk) wantEvents(want ...string) {
	d.t.Helper()
	if got := d.events(); got != strings.Join(want, "\n") {
		d.t.Fatalf("the fixture recorded:\n%s\nwant:\n%s", got, strings.Join(want, "\n"))
	}
}

func (d desk) has(text string, parts ...string) {
	d.t.Helper()
	testbed.Has(d.t, text, parts...)
}

func (d desk) lacks(text string, parts ...string) {
	d.t.Helper()
	testbed.Lacks(d.t, text, parts...)
}

// ref returns the ref in front of a label such as `button "Save"`.
func (d desk) ref(text, label string) string {
	d.t.Helper()
	match := regexp.MustCompile(`\[(e\d+)\] ?` + regexp.QuoteMeta(label)).FindStringSubmatch(testbed.OneALine(text))
	if match == nil {
		d.t.Fatalf("there is no %s in:\n%s", label, text)
	}
	return match[1]
}
