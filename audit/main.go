// Command audit drives real software through an MCP client, and judges each reply by a source that
// Cubicle does not use for it. It prints Markdown tables. docs/internals/audit.md has the method.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

type options struct {
	binary, site, apps, jobs, load, replay, errands string
	seed                                            uint64
	actions, lanes, batch                           int
	coverage, verbose, rowCost                      bool
}

func main() {
	var o options
	flag.StringVar(&o.binary, "binary", "", "the build to audit (default: this checkout's)")
	flag.StringVar(&o.apps, "apps", "all", "applications, joined by commas; or all, small (those that need no image of their own), seen or unseen")
	flag.StringVar(&o.jobs, "jobs", "all", "jobs, joined by commas; or all, or none")
	flag.IntVar(&o.actions, "actions", 2000, "the walker's actions, shared among the applications")
	flag.Uint64Var(&o.seed, "seed", 1, "the walker's seed")
	flag.StringVar(&o.load, "load", "both", "idle, loaded (two busy processes for each core), or both")
	flag.IntVar(&o.lanes, "lanes", 3, "how many computers work at once")
	flag.StringVar(&o.replay, "replay", "none", "only save the jobs that type as skills, and replay them with other sets of inputs: all, or some of 1,2,3")
	flag.StringVar(&o.errands, "errands", "", "only count the calls and bytes of these errands, or all, with this build and with the first release")
	flag.IntVar(&o.batch, "batch", 0, "only enter this many rows through Gitea's pages, on three forks, with the daemon killed in the middle")
	flag.BoolVar(&o.rowCost, "row-cost", true, "with -batch, first time a row against the same steps in run_steps")
	flag.BoolVar(&o.coverage, "coverage", true, "measure coverage on each application that is walked")
	flag.BoolVar(&o.verbose, "v", false, "print every call and its reply")
	flag.StringVar(&o.site, "site", "", "only put the applications' files into this new folder, and print how to launch a computer that has them")
	flag.Parse()

	work, err := o.plan()
	if flag.NArg() > 0 {
		err = fmt.Errorf("it takes only flags, not %q", flag.Arg(0))
	}
	sets, badSets := choose(o.replay, []int{0, 1, 2}, func(n int) []string { return []string{fmt.Sprint(n + 1)} })
	err = cmp.Or(err, badSets)
	if err != nil {
		fmt.Fprintln(os.Stderr, "audit:", err)
		os.Exit(2)
	}

	var passes []*record
	ok := testbed.Program(func(t testbed.TB) {
		if o.site != "" {
			fmt.Println(testbed.Applications, "cubicle launch --network=off", buildSite(t, o.site), installServers(t))
			return
		}
		if o.errands != "" {
			compareErrands(t, o)
			return
		}
		r := newRig(t, o, work)
		if len(sets) > 0 || o.batch > 0 {
			r.auditSkills(t, o, work, sets)
			return
		}
		for _, load := range []string{"idle", "loaded"} {
			if o.load == load || o.load == "both" {
				passes = append(passes, r.pass(t, o, work, load == "loaded"))
			}
		}
		fmt.Print(report(passes))
	})
	if !ok || slices.ContainsFunc(passes, func(r *record) bool { return !r.passed() }) {
		os.Exit(1)
	}
}

func newRig(t testbed.TB, o options, work []assignment) *rig {
	if o.binary == "" {
		o.binary = testbed.Binary(t)
	}
	site, err := os.MkdirTemp("", "cubicle-audit-")
	if err != nil {
		t.Fatalf("making a folder: %v", err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(site) })

	r := &rig{verbose: o.verbose, mounts: []string{buildSite(t, site)}, witnessScript: string(testbed.Bundle(t, "audit/web/witness.ts"))}
	var settings []string
	if slices.ContainsFunc(work, func(a assignment) bool { return !a.app.small }) {
		settings = append(settings, testbed.Applications)
		r.mounts = append(r.mounts, installServers(t))
	}
	r.bed = testbed.NewOf(t, o.binary, settings...)
	r.bed.Must("image", "build", "desktop")
	return r
}

// pass does all the work once.
func (r *rig) pass(t testbed.TB, o options, work []assignment, loaded bool) *record {
	record := &record{loaded: loaded, progress: os.Stderr, coverage: map[string]coverage{}}
	if loaded {
		defer overload(t)()
	}

	began := time.Now()
	queue := make(chan assignment)
	var lanes sync.WaitGroup
	for range o.lanes {
		lanes.Go(func() {
			for a := range queue {
				r.runJobs(a, record)
				r.runWalk(a, o, record)
			}
		})
	}
	for _, a := range work {
		t.Logf("%s, after %s: %s", record.name(), time.Since(began).Round(time.Second), a.app.name)
		queue <- a
	}
	close(queue)
	lanes.Wait()

	load, _ := os.ReadFile("/proc/loadavg") // Only the log needs it.
	t.Logf("%s: done in %s. Load averages: %s", record.name(), time.Since(began).Round(time.Second), strings.TrimSpace(string(load)))
	return record
}

// overload keeps every core busy twice over, until the function that it returns is called.
func overload(t testbed.TB) (stop func()) {
	ctx, stop := context.WithCancel(context.Background())
	t.Cleanup(stop)
	for range 2 * runtime.NumCPU() {
		// The loop also ends when the audit is killed.
		busy := exec.CommandContext(ctx, "sh", "-c", `while kill -0 "$PPID"; do :; done 2>/dev/null`)
		if err := busy.Start(); err != nil {
			t.Fatalf("starting a busy process: %v", err)
		}
		go func() { _ = busy.Wait() }()
	}
	return stop
}

// inComputer runs f on the first screen of an application in a new computer. If the audit itself fails there, the record says so.
func (r *rig) inComputer(app *application, record *record, what string, f func(*computer)) bool {
	ok := testbed.Program(func(t testbed.TB) {
		c := r.launch(t, app, record)
		c.start()
		f(c)
	})
	if !ok {
		record.update(func() { record.broken = append(record.broken, what) })
	}
	return ok
}

// runJobs gives each job a new computer. A page that keeps nothing is only loaded again, unless a job has failed in it.
func (r *rig) runJobs(a assignment, record *record) {
	for left := a.jobs; len(left) > 0; {
		next := left[0]
		left = left[1:]
		r.inComputer(a.app, record, "-actions 0 -jobs "+next.name, func(c *computer) {
			for c.runJob(next) && len(left) > 0 && a.app.prepare == "pages" && c.reload() {
				next = left[0]
				left = left[1:]
			}
		})
	}
}

// runWalk walks an application, in a new computer whenever the walker has lost it.
func (r *rig) runWalk(a assignment, o options, record *record) {
	w := newWalker(a.app, o.seed)
	for ok := true; ok && w.done < a.actions; {
		ok = r.inComputer(a.app, record, "-jobs none -apps "+a.app.name, func(c *computer) {
			before := w.done
			if before == 0 && o.coverage {
				c.measureCoverage()
			}
			if a.app.name == "gitea" {
				c.signInToGitea()
			}
			if !w.walk(c, a.actions) && w.done == before {
				c.Fatalf("%s shows the walker nothing", a.app.name)
			}
		})
	}
}
