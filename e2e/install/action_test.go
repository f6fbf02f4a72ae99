//go:build linux

package install_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

type githubAction struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []map[string]any }
}

func readAction(t *testing.T) (a githubAction) {
	text, _ := os.ReadFile(filepath.Join(testbed.Root(), "action.yml"))
	if err := yaml.Unmarshal(text, &a); err != nil {
		t.Fatal(err)
	}
	return a
}

// actionlint reads only workflows, so it gets two: the manual's example, which uses the action, and one made of the action's steps.
func TestActionlintPassesTheAction(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it installs actionlint")
	}
	a, dir, inputs := readAction(t), t.TempDir(), map[string]any{}
	for name := range a.Inputs {
		inputs[name] = map[string]any{"type": "string"}
	}
	steps, _ := yaml.Marshal(map[string]any{
		"on":   map[string]any{"workflow_call": map[string]any{"inputs": inputs}},
		"jobs": map[string]any{"steps": map[string]any{"runs-on": "ubuntu-latest", "steps": a.Runs.Steps}},
	})
	manual, _ := os.ReadFile(filepath.Join(testbed.Root(), "docs/reference/github-action.md"))
	example := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(manual)[1]
	sh(t, dir, `git init -q; mkdir -p .github/workflows; cp "$1/action.yml" .
		printf %s "$2" >.github/workflows/steps.yml
		printf %s "$3" | sed 's|uses: cubicle-computer/cubicle@.*|uses: ./|' >.github/workflows/example.yml
		grep -q 'uses: \./' .github/workflows/example.yml
		"$4"`, string(steps), string(example), testbed.Conda(t, "actionlint", "actionlint"))
}

// runAction runs the action's main step as a runner would, and returns its log, its exit code and the artifact's folder.
func runAction(t *testing.T, b *testbed.Bed, workspace string, with map[string]string) (log string, code int, results string) {
	a, temp := readAction(t), t.TempDir()
	sh(t, temp, `mkdir cubicle-action; ln -s "$2" cubicle-action/cubicle`, b.Binary)
	step := a.Runs.Steps[slices.IndexFunc(a.Runs.Steps, func(step map[string]any) bool { return step["id"] == "job" })]
	cmd := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", step["run"].(string))
	cmd.Dir = workspace
	cmd.Env = b.With(t, "GITHUB_ACTION_PATH="+testbed.Root(), "RUNNER_TEMP="+temp, "GITHUB_OUTPUT="+temp+"/output").Env
	for variable, expression := range step["env"].(map[string]any) {
		var name string
		fmt.Sscanf(expression.(string), "${{ inputs.%s }}", &name)
		value, given := with[name]
		if !given {
			value = a.Inputs[name].Default
		}
		cmd.Env = append(cmd.Env, variable+"="+value)
	}
	out, _ := cmd.CombinedOutput()
	output, _ := os.ReadFile(temp + "/output")
	return string(out), cmd.ProcessState.ExitCode(), strings.TrimSpace(strings.TrimPrefix(string(output), "results="))
}

func TestTheActionsScript(t *testing.T) {
	t.Parallel()
	b, workspace := testbed.New(t), t.TempDir()
	b.Must("image", "build", "headless")
	sh(t, workspace, `mkdir -p greet/cubicle site; echo copied >site/.in; printf -- '---\nname: greet\ndescription: Greets.\n---\n' >greet/SKILL.md
		echo '{"inputs": {"who": {"type": "string"}}, "procedures": {"main": {"steps": [
			{"do": "write_file", "path": "out/greeting", "content": "Hello {{who}}"}]}}}' >greet/cubicle/skill.json`)
	const who = `a=b "$(id)"`
	with := map[string]string{
		"template": "headless", "network": "off", "copy-in": "site", "copy-out": "out", "skill": "greet", "inputs": "\r\nwho=" + who + "\r\n",
		"run": "mkdir out\r\ncp .in out/in\r\nln -s /etc/passwd out/link\r\necho ::error::forged\r\n",
	}
	log, code, results := runAction(t, b, workspace, with)
	if code != 0 || !regexp.MustCompile(`(?s)^::stop-commands::\w{32}\n.*::error::forged.*\n::\w{32}::\n$`).MatchString(log) || strings.Contains(log, "#k=") {
		t.Fatalf("exit code %d:\n%s", code, log)
	}
	if got := sh(t, results, `ls files/out; cat files/out/in files/out/greeting; grep -q out/greeting trace.html`); got != "greeting\nin\ncopied\nHello "+who {
		t.Errorf("the artifact holds %q", got)
	}
	if left := sh(t, results, "ls .."); left != "results\n" {
		t.Errorf("the action left %q on the runner", left)
	}

	with["run"] = "mkdir out; exit 7"
	if log, code, results = runAction(t, b, workspace, with); code != 7 || sh(t, results, "ls files/out; grep -q 'exit 7' trace.html") != "" {
		t.Errorf("a command that failed gave %d:\n%s", code, log)
	}
	if log, code, _ = runAction(t, b, workspace, nil); code != 2 || !strings.Contains(log, "nothing to do") {
		t.Errorf("no inputs gave %d:\n%s", code, log)
	}
}
