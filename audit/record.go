package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
)

// measure is a kind of falsehood that the audit counts.
type measure int

const (
	strayInput measure = iota
	unreadWrite
	falseAbsence
	missedEffect
	falseAlarm
	failedJob
	measureCount
)

// measures gives each one's row. idle and loaded are the percentages to stay under, where 0 allows none at all.
var measures = [measureCount]struct {
	short, title string
	idle, loaded float64
}{
	strayInput:   {"stray", "Input that reached another element, or changed anything but its target", 0, 0},
	unreadWrite:  {"write", "Writes that did not read back and were reported as success", 0, 0},
	falseAbsence: {"absence", "False absences", 0, 0},
	missedEffect: {"effect", "Effects within 1 s that the reply neither told nor called pending", 1, 3},
	falseAlarm:   {"alarm", `False alarms: a right action that fails, or "still changing" on a screen that is not`, 1, 1},
	failedJob:    {"job", "Jobs that did not leave the right state", 0, 0},
}

// share is a part of a whole.
type share struct{ part, whole int }

func (s share) percent() float64 { return 100 * float64(s.part) / float64(max(s.whole, 1)) }

func (s share) String() string { return fmt.Sprintf("%d of %d (%.1f%%)", s.part, s.whole, s.percent()) }

func (s share) plus(other share) share { return share{s.part + other.part, s.whole + other.whole} }

// verdict is one judge's word on one reply. fault is empty if the reply was true.
type verdict struct {
	measure measure
	fault   string
}

type finding struct {
	verdict
	// source holds the flags that reproduce it.
	source string
}

type jobCost struct {
	name         string
	calls, bytes int
	// points counts the calls that aim by coordinates.
	points int
	done   bool
}

type coverage struct{ words, controls share }

// record gathers the verdicts of one pass, idle or loaded.
type record struct {
	loaded bool
	// progress gets each finding as it is made.
	progress io.Writer

	mu       sync.Mutex
	counts   [measureCount]share
	actions  int
	findings []finding
	jobs     []jobCost
	coverage map[string]coverage
	// broken names the parts that the audit itself could not carry out.
	broken []string
}

// update runs a change to the record under its lock.
func (r *record) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
}

func (r *record) add(source string, verdicts ...verdict) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, v := range verdicts {
		r.counts[v.measure].whole++
		if v.fault != "" {
			r.counts[v.measure].part++
			r.findings = append(r.findings, finding{v, source})
			fmt.Fprintln(r.progress, finding{v, source})
		}
	}
}

func (f finding) String() string {
	return fmt.Sprintf("- %s `%s`: %s", measures[f.measure].short, f.source, f.fault)
}

func (r *record) name() string {
	if r.loaded {
		return "Loaded"
	}
	return "Idle"
}

func (r *record) meets(m measure) bool {
	limit := measures[m].idle
	if r.loaded {
		limit = measures[m].loaded
	}
	return r.counts[m].part == 0 || r.counts[m].percent() < limit
}

// passed reports whether every target was met by a pass that ran whole and judged something.
func (r *record) passed() bool {
	judged := 0
	for m := range measureCount {
		judged += r.counts[m].whole
		if !r.meets(m) {
			return false
		}
	}
	return judged > 0 && len(r.broken) == 0
}

func target(m measure) string {
	switch row := measures[m]; {
	case row.idle == 0:
		return "0"
	case row.idle == row.loaded:
		return fmt.Sprintf("under %g%%", row.idle)
	default:
		return fmt.Sprintf("under %g%% idle, %g%% loaded", row.idle, row.loaded)
	}
}

// markdownTable takes the header first.
func markdownTable(rows [][]string) string {
	var out strings.Builder
	for i, row := range rows {
		out.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			out.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return out.String() + "\n"
}

// report writes the passes up in Markdown: the findings, the jobs, the coverage, and last the measures.
func report(passes []*record) string {
	var out strings.Builder
	for _, r := range passes {
		out.WriteString(r.details())
	}

	rows := [][]string{{"Measure", "Target"}, {"The walker's actions", ""}}
	for m := range measureCount {
		rows = append(rows, []string{measures[m].title, target(m)})
	}
	for _, r := range passes {
		rows[0] = append(rows[0], r.name())
		rows[1] = append(rows[1], fmt.Sprint(r.actions))
		for m := range measureCount {
			cell := r.counts[m].String()
			if !r.meets(m) {
				cell += " **missed**"
			}
			rows[2+m] = append(rows[2+m], cell)
		}
	}
	return out.String() + "## Measures\n\n" + markdownTable(rows)
}

func (r *record) details() string {
	var out strings.Builder
	fmt.Fprintf(&out, "## %s\n\n", r.name())
	slices.SortStableFunc(r.findings, func(a, b finding) int { return int(a.measure - b.measure) })
	for _, f := range r.findings {
		fmt.Fprintln(&out, f)
	}
	for _, part := range r.broken {
		fmt.Fprintf(&out, "- **not measured** `%s`\n", part)
	}
	out.WriteString("\n")

	if len(r.jobs) > 0 {
		slices.SortFunc(r.jobs, func(a, b jobCost) int { return strings.Compare(a.name, b.name) })
		rows := [][]string{{"Job", "Calls", "By coordinates", "Bytes", "Right state"}}
		calls, points, bytes := 0, 0, 0
		for _, job := range r.jobs {
			done := map[bool]string{true: "yes", false: "**no**"}[job.done]
			rows = append(rows, []string{job.name, fmt.Sprint(job.calls), fmt.Sprint(job.points), fmt.Sprint(job.bytes), done})
			points += job.points
			calls += job.calls
			bytes += job.bytes
		}
		out.WriteString(markdownTable(append(rows, []string{"All", fmt.Sprint(calls), fmt.Sprint(points), fmt.Sprint(bytes), ""})))
	}

	if len(r.coverage) > 0 {
		rows := [][]string{{"Application", "Legible words in the outline", "Controls with a named ref"}}
		var all coverage
		for _, name := range slices.Sorted(maps.Keys(r.coverage)) {
			c := r.coverage[name]
			rows = append(rows, []string{name, c.words.String(), c.controls.String()})
			all = coverage{all.words.plus(c.words), all.controls.plus(c.controls)}
		}
		out.WriteString(markdownTable(append(rows, []string{"All", all.words.String(), all.controls.String()})))
	}
	return out.String()
}
