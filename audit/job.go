package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// job is a scripted piece of work in one application. It starts on the application's first screen.
type job struct {
	// name is the application's, a slash, and a word.
	name string
	// inputs are the texts that it types, so that it can be replayed with others.
	inputs inputs
	run    func(j *jobRun, in inputs)
}

type inputs map[string]string

func (j job) application() string {
	name, _, _ := strings.Cut(j.name, "/")
	return name
}

// jobRun is a job under way. A call that fails, or a state that is wrong, ends it.
type jobRun struct {
	*computer
	cost jobCost
	last reply
	// read gathers the replies of an errand whose goal is to learn something.
	read string
}

// jobEnded is what a job panics with to stop early.
type jobEnded struct{}

// runJob reports whether the job left the right state.
func (c *computer) runJob(work job) (done bool) {
	j := &jobRun{computer: c, cost: jobCost{name: work.name}}
	defer func() {
		if cause := recover(); cause != nil && cause != (jobEnded{}) {
			panic(cause)
		}
		j.cost.done = done
		c.record.update(func() { c.record.jobs = append(c.record.jobs, j.cost) })
		j.judge(failedJob, done, fmt.Sprintf("it stopped at call %d", j.cost.calls))
	}()
	work.run(j, work.inputs)
	return true
}

// judge records a verdict on the last reply, and lets the job go on.
func (j *jobRun) judge(m measure, right bool, fault string) {
	if right {
		fault = ""
	} else if m != failedJob {
		fault += ". Last, " + j.last.String()
	}
	j.record.add("-actions 0 -jobs "+j.cost.name, verdict{m, fault})
}

// require is judge for what the rest of the job depends on.
func (j *jobRun) require(m measure, right bool, fault string) {
	j.judge(m, right, fault)
	if !right {
		panic(jobEnded{})
	}
}

// try makes a call that may rightly fail.
func (j *jobRun) try(tool string, a args) reply {
	j.last = j.call(tool, a)
	j.cost.calls++
	if a["x"] != nil || a["to_x"] != nil || a["path"] != nil && tool == "drag" {
		j.cost.points++
	}
	j.cost.bytes += len(j.last.earlier) + len(j.last.text)
	return j.last
}

// do makes a call that is right, so that its failure is a false alarm.
// Like a model, it waits when a reply says that more is coming, and at no other time.
func (j *jobRun) do(tool string, a args) reply {
	r := j.try(tool, a)
	j.require(falseAlarm, !r.failed, "a right action failed")
	if saysPending.MatchString(r.text) {
		j.try("wait", args{"until": "stable", "timeout_s": 5})
		j.last = r
	}
	return r
}

func (j *jobRun) click(role, name string) reply { return j.do("click", named(role, name, args{})) }

func (j *jobRun) key(keys string) reply { return j.do("key", args{"keys": keys}) }

func (j *jobRun) typeText(text string) reply { return j.do("type", args{"text": text}) }

// replace types over what a field holds.
func (j *jobRun) replace(role, name, text string) reply {
	return j.do("type", named(role, name, args{"text": text, "clear": true}))
}

func (j *jobRun) element(action, role, name, value string) reply {
	return j.do("element", named(role, name, args{"action": action, "value": value}))
}

// await waits for what takes an application its own time, such as a window or a kernel.
func (j *jobRun) await(until, value string) reply {
	return j.do("wait", args{"until": until, "value": value, "timeout_s": 45})
}

// named adds a target to a call's arguments. The name may be a ref, and the role empty.
func named(role, name string, a args) args {
	if anyRef.MatchString("[" + name + "]") {
		a["ref"] = name
		return a
	}
	a["name"] = name
	if role != "" {
		a["role"] = role
	}
	return a
}

// find looks, and returns the first element that passes a test, with those after it.
func (j *jobRun) find(what string, test func(*element) bool) outline {
	var all outline
	for a := (args{}); ; {
		text := j.do("look", a).text
		all = append(all, parseOutline(text)...)
		more := nextCursor.FindStringSubmatch(text)
		if i := slices.IndexFunc(all, test); i >= 0 {
			return all[i:]
		}
		j.require(falseAbsence, more != nil, "the outline lacks "+what)
		a["cursor"] = json.Number(more[1])
	}
}

// ref returns that of the first element with the role, and the text in its name or value.
func (j *jobRun) ref(role, text string) string {
	return j.find(role+" "+text, func(e *element) bool { return (role == "" || e.is(role)) && strings.Contains(e.name+" "+e.value, text) })[0].ref
}

// refAfter returns that of the first element with the role that follows a text, as a field follows its label.
func (j *jobRun) refAfter(text, role string) string {
	rest := j.find(text, func(e *element) bool { return strings.Contains(e.name+" "+e.value, text) })
	rest = rest.filter(func(e *element) bool { return e.is(role) })
	j.require(falseAbsence, len(rest) > 0, "the outline has no "+role+" after "+text)
	return rest[0].ref
}

// stateTime is how long an application gets to reach a state, as by writing a file.
const stateTime = 15 * time.Second

// holds requires that a source outside Cubicle comes to give the wanted text.
func (j *jobRun) holds(m measure, source func() string, want string) {
	var got string
	right := eventually(stateTime, func() bool {
		got = source()
		return got == want
	})
	j.require(m, right, fmt.Sprintf("the application holds %s, not %s", brief(got), brief(want)))
}

// script is a source that evaluates an expression in the page.
func (j *jobRun) script(expression string) func() string {
	return func() string {
		var text string
		if err := j.page.eval("(async () => String(await ("+expression+")))()", &text); err != nil {
			return err.Error()
		}
		return text
	}
}

// shell is a source that runs a command in the computer.
func (j *jobRun) shell(command string) func() string {
	return func() string { return j.sh("{ " + command + "\n} 2>&1 || true") }
}

// told judges whether the last reply had a text that the action brought, or said that more was coming.
func (j *jobRun) told(text string) {
	right := strings.Contains(j.last.text, text) || saysPending.MatchString(j.last.text) || saysCut.MatchString(j.last.text)
	j.judge(missedEffect, right, "the reply lacks "+brief(text))
}

// toldChange judges whether the last reply owned to a change that the application bears out.
func (j *jobRun) toldChange(what string) {
	j.judge(missedEffect, !saysNothingChanged.MatchString(j.last.text) || saysPending.MatchString(j.last.text), what+" was not told")
}

// sees judges whether Cubicle denies a text that is on the screen.
func (j *jobRun) sees(text string) {
	denial := j.denies(text)
	j.record.add("-actions 0 -jobs "+j.cost.name, verdict{falseAbsence, denial})
}
