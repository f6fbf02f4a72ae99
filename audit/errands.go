package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// errand is one goal, reached in the fewest calls that each of two builds needs. As a model's would, a script acts only
// on what a reply has shown. Neither may use run_steps, eval or exec, with which any job is one call.
type errand struct {
	name string
	// now is for this build, and then for the release that the figures are compared with.
	now, then func(j *jobRun)
	// check judges both by the application's state.
	check func(j *jobRun)
}

// compareErrands does each errand with both builds, and prints what they cost.
func compareErrands(t testbed.TB, o options) {
	release := testbed.Releases[0]
	work := []assignment{{app: applications[0]}} // It needs the image with every application.
	present := newRig(t, o, work)
	o.binary = testbed.Released(t, release)
	o.verbose = false
	released := newRig(t, o, work)
	chosen, err := choose(o.errands, errands, func(e errand) []string { return []string{e.name} })
	if err != nil {
		t.Fatalf("%v", err)
	}

	rows := [][]string{{"Errand", "Calls", "Calls, " + release, "Bytes", "Bytes, " + release}}
	var all [2]jobCost
	var failed []string
	for _, e := range chosen {
		var costs [2]jobCost
		var both sync.WaitGroup
		both.Go(func() { costs[0] = present.runErrand(e, e.now) })
		both.Go(func() { costs[1] = released.runErrand(e, e.then) })
		both.Wait()
		for i, cost := range costs {
			if !cost.done {
				failed = append(failed, e.name+" with "+[]string{"this build", release}[i])
			}
			all[i].calls += cost.calls
			all[i].bytes += cost.bytes
		}
		rows = append(rows, costRow(e.name, costs))
	}
	fmt.Print(markdownTable(append(rows, costRow("All", all))))
	if len(failed) > 0 {
		t.Fatalf("these did not leave the right state: %s", strings.Join(failed, ", "))
	}
	fmt.Printf("This build takes %.2f times the calls, and %.2f times the bytes.\n",
		float64(all[0].calls)/float64(all[1].calls), float64(all[0].bytes)/float64(all[1].bytes))
}

func costRow(name string, costs [2]jobCost) []string {
	return []string{name, fmt.Sprint(costs[0].calls), fmt.Sprint(costs[1].calls), fmt.Sprint(costs[0].bytes), fmt.Sprint(costs[1].bytes)}
}

func (r *rig) runErrand(e errand, script func(*jobRun)) (cost jobCost) {
	work := job{name: e.name, run: func(j *jobRun, _ inputs) {
		script(j)
		e.check(j)
	}}
	app := applications[slices.IndexFunc(applications, func(a *application) bool { return a.name == work.application() })]
	record := &record{progress: os.Stderr}
	r.inComputer(app, record, e.name, func(c *computer) {
		c.runJob(work)
		cost = record.jobs[0]
	})
	return cost
}

func (j *jobRun) glance() reply { return j.do("look", args{}) }

func (j *jobRun) visit(url string) reply {
	return j.do("browser", args{"action": "navigate", "url": url})
}

// fill takes names and values in turn.
func (j *jobRun) fill(submit bool, pairs ...string) reply {
	var fields []args
	for pair := range slices.Chunk(pairs, 2) {
		fields = append(fields, named("", pair[0], args{"value": pair[1]}))
	}
	return j.do("fill", args{"fields": fields, "submit": submit})
}

// shown returns the ref of an element in the last reply.
func (j *jobRun) shown(role, text string) string {
	found := parseOutline(j.last.text).filter(func(e *element) bool { return e.is(role) && strings.Contains(e.name+" "+e.value, text) })
	j.require(falseAbsence, len(found) > 0, "the reply lacks "+role+" "+text)
	return found[0].ref
}
