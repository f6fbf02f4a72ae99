//go:build linux

package sdk_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/client"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// leavesNothing runs a test, after which the home must have the computers, snapshots and disks that it had before.
func leavesNothing(test func(rig)) func(rig) {
	holdings := func(r rig) string {
		names := []string{r.bed.Must("snapshot", "list"), r.bed.Must("undo")}
		for _, c := range must(r.cubicle.Computers(r.Context()))(r) {
			names = append(names, c.Name)
		}
		for _, folder := range []string{"machines", "snapshots", "trash"} {
			names = append(names, must(filepath.Glob(filepath.Join(r.bed.Home, "local", folder, "*")))(r)...)
		}
		return strings.Join(names, "\n")
	}
	return func(r rig) {
		testbed.Soon(r, "the trash is empty", func() bool { return !strings.Contains(holdings(r), "/trash/") })
		before := holdings(r)
		test(r)
		testbed.Soon(r, "the trash is empty", func() bool { return !strings.Contains(holdings(r), "/trash/") })
		if after := holdings(r); after != before {
			r.Errorf("the home had\n%s\nand has\n%s", before, after)
		}
	}
}

// CUBICLE_TEST_EPISODES makes the loop longer.
func evaluation(r rig) {
	episodes := must(strconv.Atoi(cmp.Or(os.Getenv("CUBICLE_TEST_EPISODES"), "6")))(r)
	folder := r.TempDir()
	usage := func() string {
		return strings.Join(strings.Fields(r.must(exec.Command("du", "-sk", "--exclude=bases", "--exclude=bin", r.bed.Home+"/local", r.bed.Home))), " ")
	}
	before, start := usage(), time.Now()
	out := r.must(r.python("sdk/python/examples/evaluate.py", strconv.Itoa(episodes), folder))
	r.Logf("%d episodes took %v. KiB before: %s; after: %s", episodes, time.Since(start), before, usage())
	if want := fmt.Sprintf("%d of %[1]d episodes passed\n", episodes); out != want {
		r.Errorf("it printed %q", out)
	}

	files := must(filepath.Glob(filepath.Join(folder, "*")))(r)
	forks := map[string]bool{}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".jsonl")
		var verbs []string
		for line := range bytes.Lines(must(os.ReadFile(file))(r)) {
			var step action.TrajectoryStep
			r.check(json.Unmarshal(line, &step))
			if step.Episode != name || step.Verb == "exec" && !strings.Contains(step.Observation, name) {
				r.Errorf("%s has the line %s", name, line)
			}
			verbs = append(verbs, step.Verb)
			forks[step.Computer] = true
		}
		if !slices.Equal(verbs, []string{"episode", "write_file", "wait", "exec", "episode"}) {
			r.Errorf("%s has %v", name, verbs)
		}
	}
	if len(files) != episodes || len(forks) < 2 {
		r.Errorf("there are %d trajectories, from %v", len(files), forks)
	}
}

// streams.py and streams.ts hold the same cases, and those of `with` and `await using`.
func goStreams(r rig) {
	ctx := r.Context()
	pc := must(r.cubicle.Launch(ctx, action.ComputerRequest{Template: "headless"}))(r)
	for event, err := range pc.Events(ctx) {
		r.check(err)
		if event.Kind == action.EventHalt {
			must(pc.Say(ctx, action.SayRequest{Text: "hello"}))(r)
		}
		if event.Kind == action.EventSay && event.Text == "hello" {
			break
		}
	}
	for _, err := range must(client.New(client.Config{URL: r.url, Token: "wrong"}))(r).Events(ctx) {
		r.refused(err, action.Denied, "")
	}

	// The job ends before its first part is read, with more output than the guest keeps in memory.
	job := must(pc.Spawn(ctx, action.ExecRequest{Command: "read; seq 1000000; echo oops >&2; touch printed; exit 3"}))(r)
	var stdout, stderr, want strings.Builder
	must(pc.Exec(ctx, action.ExecRequest{Command: `echo >/proc/$(pgrep -nf '^bash -c read')/fd/0; until [ -e printed ]; do sleep 0.02; done`}))(r)
	var last *action.Output
	for part, err := range job.Output(ctx) {
		r.check(err)
		stdout.WriteString(part.Stdout)
		stderr.WriteString(part.Stderr)
		last = part
	}
	for n := range 1000000 {
		fmt.Fprintln(&want, n+1)
	}
	if stdout.String() != want.String() || stderr.String() != "oops\n" || last.Running || last.ExitCode != 3 {
		r.Errorf("the job gave %d of %d bytes, %q, and %s", stdout.Len(), want.Len(), stderr.String(), last.Status())
	}

	r.check(pc.Purge(ctx))
	var verbs []string
	for step, err := range pc.Trajectory(ctx, action.TrajectoryRequest{}) {
		r.check(err)
		verbs = append(verbs, step.Verb)
	}
	testbed.Has(r, strings.Join(verbs, " "), "computer say exec exec process", "process computer")
}

// withCutAnswers gives a program a server that sends a part of each answer.
func (r rig) withCutAnswers(cmd *exec.Cmd) *exec.Cmd {
	cmd.Env = append(cmd.Env, "FOLDER="+r.TempDir(), "CUT_URL="+r.serve(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "100")
		w.Write([]byte("a part"))
	}))
	return cmd
}

func pythonStreams(r rig) { r.must(r.withCutAnswers(r.python("e2e/sdk/testdata/streams.py"))) }

// Node.js 20 and 22 lack the syntax of `await using`, so a project compiles it.
func typeScriptStreams(r rig) {
	program := filepath.Join(r.project, "streams.js")
	script := testbed.Bundle(r, "e2e/sdk/streams.ts", "--platform=node", "--format=esm", "--target=node20", "--external:@cubicle-computer/sdk")
	r.check(os.WriteFile(program, script, 0o644))
	r.must(r.withCutAnswers(r.command("node", program)))
}

// The skill's examples run in order, and the commands in its prose must exist with their flags.
func skillForCodingAgents(r rig) {
	text := string(must(os.ReadFile(filepath.Join(testbed.Root(), "skills", "cubicle", "SKILL.md")))(r))
	terminal := newTerminal(r.T, r.bed)
	shell := func(line string) string {
		out, err := terminal.run(line)
		if err != nil {
			r.Fatalf("%s: %v\n%s", line, err, out)
		}
		return out
	}

	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(text, -1)
	for _, block := range blocks {
		out := ""
		for line := range strings.Lines(block[1]) {
			if want, found := strings.CutPrefix(line, "# => "); found {
				testbed.Has(r, out, strings.TrimSpace(want))
			} else {
				out = shell(line)
			}
		}
	}
	mentions := regexp.MustCompile("`(cubicle ([a-z-]+)[^`]*)`").FindAllStringSubmatch(text, -1)
	for _, mention := range mentions {
		testbed.Has(r, shell(mention[1]+" --help"), "Usage:\n  cubicle "+mention[2])
	}
	if len(blocks) == 0 || len(mentions) == 0 {
		r.Fatal("the skill has no commands")
	}

	// The trajectory outlasts the computer, with the screenshot that the agent saved and the screen after its click.
	saved := must(os.ReadFile(filepath.Join(terminal.folder, "screen.png")))(r)
	var sawScreenshot, sawOutline, sawFrame bool
	for step, err := range r.cubicle.Computer("scratch").Trajectory(r.Context(), action.TrajectoryRequest{}) {
		r.check(err)
		sawScreenshot = sawScreenshot || step.Screenshot != nil && bytes.Equal(step.Screenshot.Data, saved)
		sawOutline = sawOutline || step.Verb == "look" && strings.Contains(step.Observation, `button "Order"`)
		sawFrame = sawFrame || step.Frame != nil && step.Frame.Width > 0
	}
	if !sawScreenshot || !sawOutline || !sawFrame {
		r.Errorf("the trajectory has the screenshot: %v, the outline: %v, a frame: %v", sawScreenshot, sawOutline, sawFrame)
	}
}
