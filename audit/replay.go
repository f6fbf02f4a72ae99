package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

const (
	// replaySets is how many other sets of inputs each job has.
	replaySets = 3
	// replayTarget is the percentage of replays that must end right.
	replayTarget = 95
	// passwordSecret holds the password of Gitea's user.
	passwordSecret = "gitea"
)

// The outcomes of a replay.
const (
	endedRight     = "right"
	gotStuck       = "stuck"
	falseSuccess   = "**wrong**"
	outcomeMissing = "not run"
)

// replays holds the outcomes of one job's replays.
type replays struct {
	job string
	// problem says why there are none.
	problem     string
	fresh, used []string
}

// savedSkill is a job that was saved after the fact.
type savedSkill struct {
	name string
	// spec is JSON.
	spec string
	// recorded holds the values that its inputs had.
	recorded map[string]string
	// masked names the inputs that take a secret's name.
	masked []string
}

// auditSkills does what -replay and -batch ask for, and fails if a target is missed.
func (r *rig) auditSkills(t testbed.TB, o options, work []assignment, sets []int) {
	replayed := len(sets) == 0 || r.replayAll(t, work, sets, o.lanes)
	entered := o.batch <= 0 || r.runBatch(t, o)
	if !replayed || !entered {
		t.Fatalf("A target was missed.")
	}
}

// replayAll saves and replays each job that has inputs, prints the outcomes, and reports whether they meet the target.
func (r *rig) replayAll(t testbed.TB, work []assignment, sets []int, laneCount int) bool {
	r.storePassword(t, "localhost")
	var all []*replays
	var lanes sync.WaitGroup
	free := make(chan struct{}, laneCount)
	for _, a := range work {
		for _, j := range a.jobs {
			if a.app.name == "hazards" || !typesInputs(j) {
				continue
			}
			outcomes := &replays{job: j.name}
			all = append(all, outcomes)
			free <- struct{}{}
			lanes.Go(func() {
				defer func() { <-free }()
				began := time.Now()
				r.replayJob(a.app, j, sets, outcomes)
				t.Logf("%s, in %s: fresh %v, used %v %s", j.name, time.Since(began).Round(time.Second), outcomes.fresh, outcomes.used, outcomes.problem)
			})
		}
	}
	lanes.Wait()

	text, passed := replayReport(all)
	fmt.Print(text)
	return passed
}

// typesInputs leaves out the jobs that only name an input, and type nothing.
func typesInputs(j job) bool { return len(j.inputs) > 0 && j.name != "vlc/advanced" }

func (r *rig) storePassword(t testbed.TB, site string) {
	result := r.bed.Feed(strings.NewReader("audit-password"), "secret", "set", passwordSecret, "--site", site)
	if result.Code != 0 {
		t.Fatalf("storing a secret: %s", result.Stderr)
	}
}

// replayJob records a job on one computer, and replays each set of inputs on a new one, and on the one that was used before that.
func (r *rig) replayJob(app *application, work job, sets []int, outcomes *replays) {
	others, ok := variations[work.name]
	if !ok {
		outcomes.problem = "it has no row in replayjobs.go"
		return
	}

	var skill *savedSkill
	verdicts := &record{progress: io.Discard}
	for n := 0; n <= len(sets) && (n == 0 || skill != nil); n++ {
		if n > 0 {
			outcomes.fresh = append(outcomes.fresh, outcomeMissing)
		}
		if n < len(sets) {
			outcomes.used = append(outcomes.used, outcomeMissing)
		}
		r.inComputer(app, verdicts, work.name, func(c *computer) {
			c.sh("cp -a /workspace /tmp/first")
			if n == 0 {
				skill = c.recordJob(work)
			} else {
				outcomes.fresh[n-1] = c.replay(skill, work, others, sets[n-1])
			}
			if skill != nil && n < len(sets) {
				c.reopen()
				outcomes.used[n] = c.replay(skill, work, others, sets[n])
			}
		})
	}
	if skill == nil {
		outcomes.problem = fmt.Sprint("it could not be recorded ", verdicts.findings)
		outcomes.used = nil
	}
}

// do calls a verb as the operator, and decodes its result.
func do(t testbed.TB, bed *testbed.Bed, into any, verb string, a args) {
	request, _ := json.Marshal(a) // Arguments are plain data.
	result := bed.Feed(bytes.NewReader(request), "--json", "do", verb, "-")
	reply := struct {
		Result any
		Error  *action.Error
	}{Result: into}
	err := json.Unmarshal([]byte(result.Stdout), &reply)
	if err != nil || reply.Error != nil {
		t.Fatalf("%s %s: %s%s", verb, request, result.Stdout, result.Stderr)
	}
}

// actions counts the computer's calls that a skill can be saved from.
func (c *computer) actions() (count int) {
	var journal action.JournalResult
	do(c, c.bed, &journal, "journal", args{"computer": c.name, "limit": 1000})
	for _, e := range journal.Entries {
		if e.Outcome == action.OutcomeOK && slices.Contains(strings.Fields("click type key element fill drag scroll open window browser"), e.Verb) {
			count++
		}
	}
	return count
}

// recordJob does a job and saves it. It returns nil if the job failed.
// The inputs are those that a save offers by itself, unless they lack one of the job's, as they do a word in a command.
func (c *computer) recordJob(work job) *savedSkill {
	before := c.actions()
	if !c.runJob(work) {
		return nil
	}

	request := args{"action": "save", "computer": c.name, "name": strings.ReplaceAll(work.name, "/", "-"), "last": c.actions() - before}
	skill := c.save(request)
	// A call that was rightly refused leaves its input unused.
	used := maps.Clone(work.inputs)
	maps.DeleteFunc(used, func(_, value string) bool {
		return !strings.Contains(skill.spec, strings.Trim(action.JSON(strings.TrimSpace(value)), `"`))
	})
	offered := slices.Collect(maps.Values(skill.recorded))
	for _, value := range used {
		if !slices.Contains(offered, strings.TrimSpace(value)) {
			request["name"] = skill.name + "-named"
			request["inputs"] = used
			return c.save(request)
		}
	}
	return skill
}

func (c *computer) save(request args) *savedSkill {
	var saved action.LessonResult
	do(c, c.bed, &saved, "lesson", request)
	skill := &savedSkill{name: saved.Version.Skill, recorded: saved.Digest.Inputs}

	var got action.SkillResult
	do(c, c.bed, &got, "skill", args{"action": "get", "name": skill.name})
	skill.spec = action.JSON(got.Content.Spec)
	for name := range got.Content.Spec.Inputs {
		if _, ok := skill.recorded[name]; !ok {
			skill.masked = append(skill.masked, name)
		}
	}
	if c.verbose {
		c.Logf("Saved %s, with %s. %q", skill.name, action.JSON(skill.recorded), saved.Digest.Warnings)
		for i, step := range got.Content.Spec.Procedures[action.MainProcedure].Steps {
			c.Logf("%s step %d: %s", skill.name, i+1, action.JSON(step))
		}
	}
	return skill
}

// inputsFor gives each of the skill's inputs the other value of the job's input that it was recorded from, or else its own.
func (s *savedSkill) inputsFor(recorded, other inputs) args {
	values := args{}
	for name, value := range s.recorded {
		values[name] = value
		for key, was := range recorded {
			if strings.TrimSpace(was) == value {
				values[name] = strings.TrimSpace(other[key])
			}
		}
	}
	for _, name := range s.masked {
		values[name] = passwordSecret
	}
	return values
}

// runSkill starts a run, and follows it for as long as it goes on without anyone.
func runSkill(t testbed.TB, bed *testbed.Bed, request args) *action.SkillRun {
	var result action.SkillResult
	for do(t, bed, &result, "skill", request); result.Run.Busy(); {
		id := result.Run.ID
		result = action.SkillResult{}
		do(t, bed, &result, "skill", args{"action": "status", "run": id, "wait_s": 40})
	}
	return result.Run
}

// replay runs a skill with one set of inputs, and has the application's state judge it.
func (c *computer) replay(skill *savedSkill, work job, others variation, n int) (outcome string) {
	source, want := others.state(&jobRun{computer: c}, others.sets[n])
	run := runSkill(c, c.bed, args{"action": "run", "computer": c.name, "name": skill.name, "inputs": skill.inputsFor(work.inputs, others.sets[n])})
	if run.Status != action.RunSucceeded {
		c.Logf("%s got stuck with set %d: %s", work.name, n+1, run.Text())
		c.bed.Run("runs", "cancel", run.ID)
		return gotStuck
	}

	var got string
	right := eventually(stateTime, func() bool {
		got = source()
		return got == want
	})
	if !right {
		c.Logf("%s succeeded with set %d, but the application holds %s, not %s: %s", work.name, n+1, brief(got), brief(want), run.Text())
		return falseSuccess
	}
	return endedRight
}

// reopen brings a used computer to the application's first screen, with its first documents. Its settings, sign-ins and other files stay.
func (c *computer) reopen() {
	c.sh("cp -a /tmp/first/. /workspace/")
	switch {
	case c.app.name == "jupyterlab": // It would show the last documents in place of its launcher.
		c.load(c.app.url+"?reset", c.app.ready)
	case c.page != nil:
		c.start()
	case c.app.prepare == "office": // Ended by a signal, it would offer to recover the document.
		c.sh("timeout 120 python3 /mnt/audit/quit.py && timeout 60 sh -c 'while pgrep -x soffice.bin; do sleep 0.2; done'")
		c.start()
	default:
		c.sh(`for window in $(xdotool search --onlyvisible --name '` + c.app.window + `|Terminal'); do
			pid=$(xdotool getwindowpid $window) && kill $pid && timeout 30 tail --pid $pid -s 0.1 -f /dev/null
		done; true`)
		c.start()
	}
}

// replayReport writes the outcomes up in Markdown, and reports whether they meet the target. A job that could not be recorded misses it.
func replayReport(all []*replays) (text string, passed bool) {
	rows := [][]string{{"Job", "On a fresh computer", "On a used one"}}
	var right, wrong share
	whole := len(all) > 0
	for _, r := range all {
		rows = append(rows, []string{r.job, cmp.Or(r.problem, strings.Join(r.fresh, ", ")), strings.Join(r.used, ", ")})
		whole = whole && r.problem == ""
		for _, outcome := range slices.Concat(r.fresh, r.used) {
			right.whole++
			wrong.whole++
			switch outcome {
			case endedRight:
				right.part++
			case falseSuccess:
				wrong.part++
			}
		}
	}
	text = "## Replays\n\n" + markdownTable(rows) + markdownTable([][]string{
		{"Measure", "Target", "Now"},
		{"Replays that ended right with no help", fmt.Sprint(replayTarget, "%"), right.String()},
		{"Replays that reported success wrongly", "0", wrong.String()},
	})
	return text, whole && right.percent() >= replayTarget && wrong.part == 0
}
