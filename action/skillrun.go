package action

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// RunPrefix starts the id of a [SkillRun], which is also a job for wait.
const RunPrefix = "run-"

// The statuses of a [SkillRun].
const (
	RunQueued     = "queued"
	RunRunning    = "running"
	RunNeedsInput = "needs_input"
	RunNeedsHelp  = "needs_help"
	RunSucceeded  = "succeeded"
	RunFailed     = "failed"
	RunCancelled  = "cancelled"
)

// The kinds of [SkillRun]. A launch runs only the skill's setup, and a batch starts a run for each of its rows.
const (
	KindRun       = "run"
	KindRehearsal = "rehearsal"
	KindLaunch    = "launch"
	KindBatch     = "batch"
)

// Why a run waits.
const (
	WaitAsk         = "ask"
	WaitStepFailed  = "step_failed"
	WaitCheckFailed = "check_failed"
	WaitHuman       = "human_in_control"
	WaitInterrupted = "interrupted"
	WaitRows        = "rows"
)

// SkillRun is a run in the background.
type SkillRun struct {
	ID        string `json:"id"`
	Kind      string `json:"kind"`
	Status    string `json:"status"`
	Skill     string `json:"skill,omitempty"`
	Version   int    `json:"version,omitempty"`
	Procedure string `json:"procedure,omitempty"`
	Computer  string `json:"computer"`
	// Launched says that the run made its computer, which it destroys at its end unless Keep is set.
	Launched bool   `json:"launched,omitempty"`
	Keep     bool   `json:"keep,omitempty"`
	By       string `json:"by"`
	// Inputs holds all that the run uses, defaults included.
	Inputs Values `json:"inputs,omitempty"`
	// Rows holds those of a batch. Batch and Row are set for the run of one of them.
	Rows  []RunRow `json:"rows,omitempty"`
	Batch string   `json:"batch,omitempty"`
	Row   int      `json:"row,omitempty"`
	// At names the step under way, or the one at which the run waits or ended early.
	At string `json:"at,omitempty"`
	// Done counts the steps that it is past. Log holds the latest of them.
	Done int `json:"done"`
	// Skipped counts those that someone has left out.
	Skipped int       `json:"skipped,omitempty"`
	Log     []RunStep `json:"log,omitempty"`
	Waiting *Waiting  `json:"waiting,omitempty"`
	Error   *Error    `json:"error,omitempty"`
	// Outputs holds the variables that the procedure saved.
	Outputs Values `json:"outputs,omitempty"`
	// Fixes holds the versions that were proposed from its replacement steps.
	Fixes   []SkillVersion `json:"fixes,omitempty"`
	Notes   []string       `json:"notes,omitempty"`
	Created time.Time      `json:"created"`
	Updated time.Time      `json:"updated"`
}

// RunStep is one line of a run's log.
type RunStep struct {
	// At is such as "main, step 2 of 5".
	At string `json:"at"`
	Do string `json:"do"`
	// What is the step's most telling argument, as it was written.
	What string `json:"what,omitempty"`
	// Words says what it does.
	Words string `json:"words,omitempty"`
	// Outcome is ok, repaired, failed, skipped, removed, replaced or answered.
	Outcome string `json:"outcome"`
	Text    string `json:"text,omitempty"`
	MS      int64  `json:"ms"`
}

// Gist returns a step's most telling argument, or "".
func (s Step) Gist() string {
	locator, _ := s["locator"].(map[string]any)
	for _, name := range strings.Fields("question procedure command argv cmd exec file path target url text keys name value window action") {
		value := s[name]
		if value == nil {
			value = locator[name]
		}
		if text, ok := value.(string); ok {
			return Shorten(strings.Join(strings.Fields(text), " "), 80)
		} else if value != nil {
			return Shorten(JSON(value), 80)
		}
	}
	return ""
}

// Waiting says what a run needs.
type Waiting struct {
	Reason string `json:"reason"`
	// Step is the one that it waits at, as it was written.
	Step Step `json:"step,omitempty"`
	// Words says what that does.
	Words string `json:"words,omitempty"`
	Error *Error `json:"error,omitempty"`
	// The rest is for ask. Gives names the values that it wants.
	Question string   `json:"question,omitempty"`
	Gives    []string `json:"gives,omitempty"`
	Options  []string `json:"options,omitempty"`
	Context  any      `json:"context,omitempty"`
}

// Ended reports whether the run is over.
func (r *SkillRun) Ended() bool {
	return r.Status == RunSucceeded || r.Status == RunFailed || r.Status == RunCancelled
}

// Busy reports whether the run goes on without anyone.
func (r *SkillRun) Busy() bool { return r.Status == RunQueued || r.Status == RunRunning }

// Title says what is run.
func (r *SkillRun) Title() string {
	what := "steps"
	if r.Skill != "" {
		what = fmt.Sprintf("%s v%d", r.Skill, r.Version)
	}
	switch {
	case r.Row > 0:
		return fmt.Sprintf("row %d of %s", r.Row, what)
	case r.Kind != KindRun:
		return r.Kind + " of " + what
	case r.Procedure != "" && r.Procedure != MainProcedure:
		return r.Procedure + " of " + what
	}
	return what
}

// Line describes the run briefly.
func (r *SkillRun) Line() string {
	line := fmt.Sprintf("%s (%s, on %s): %s", r.ID, r.Title(), r.Computer, r.Status)
	if r.Waiting != nil {
		line += " (" + r.Waiting.Reason + ")"
	}
	switch {
	case r.At != "":
		return line + ", at " + r.At
	case r.Kind == KindBatch:
		return fmt.Sprintf("%s, %s (%s)", line, Plural(len(r.Rows), "row"), r.rowCounts())
	case r.Skipped > 0:
		return fmt.Sprintf("%s, %s, %d of them skipped", line, Plural(r.Done, "step"), r.Skipped)
	}
	return line + ", " + Plural(r.Done, "step")
}

// Next says what moves the run on.
func (r *SkillRun) Next() string {
	switch {
	case r.Busy():
		return "wait with until=job and job=" + r.ID
	case r.Waiting == nil:
		return ""
	case r.Waiting.Reason == WaitAsk:
		return fmt.Sprintf("continue %s with a value for: %s", r.ID, strings.Join(r.Waiting.Gives, ", "))
	case r.Waiting.Reason == WaitHuman:
		return fmt.Sprintf("once the person has handed the screen back, retry %s", r.ID)
	case r.Waiting.Reason == WaitRows:
		return fmt.Sprintf("see how far each of those rows got; then retry %s with row, and any corrected inputs, "+
			"to run it from its first step, or skip it with row. For a row that keeps its computer, steer its own run", r.ID)
	case r.Kind == KindRehearsal:
		return fmt.Sprintf("retry or cancel %s", r.ID)
	case r.Waiting.Reason == WaitInterrupted:
		return fmt.Sprintf("see on %s whether the step was done; then skip it, or retry or cancel %s", r.Computer, r.ID)
	}
	return fmt.Sprintf("look at %s; then retry, skip or cancel %s, or continue it with steps to run in place of this one", r.Computer, r.ID)
}

// Text describes the run, with the end of its log.
func (r *SkillRun) Text() string {
	const shown = 12
	out := lines{r.Line() + "."}
	if len(r.Inputs) > 0 {
		out.add("Inputs: " + Shorten(JSON(r.Inputs), 1000))
	}
	if hidden := len(r.Log) - shown; hidden > 0 {
		out.add("  …")
	}
	for _, s := range r.Log[max(len(r.Log)-shown, 0):] {
		first, _, _ := strings.Cut(s.Text, "\n")
		what := Shorten(cmp.Or(strings.TrimSuffix(s.Words, "."), s.Do), 100)
		if s.At == s.Do {
			out.addf("  %s: %s", s.At, s.Outcome)
		} else if s.Outcome == "ok" || first == "" {
			out.addf("  %s: %s, %s", s.At, what, s.Outcome)
		} else {
			out.addf("  %s: %s, %s: %s", s.At, what, s.Outcome, Shorten(first, 120))
		}
	}
	if w := r.Waiting; w != nil && w.Reason == WaitAsk {
		out.add("It asks: " + Quote(w.Question))
		if len(w.Options) > 0 {
			out.add("Options: " + JSON(w.Options))
		}
		if w.Context != nil {
			out.add("Context: " + Shorten(JSON(w.Context), 2000))
		}
	} else if w != nil && w.Step != nil {
		out.addf("The step: %s\n  %s", w.Words, Shorten(w.Step.Text(), 1000))
	}
	if w := r.Waiting; w != nil && w.Error != nil {
		out.addf("%s: %s", w.Error.Code, w.Error.Message)
	}
	if r.Error != nil {
		out.add(r.Error.Error())
	}
	for _, name := range slices.Sorted(maps.Keys(r.Outputs)) {
		out.addf("%s = %s", name, Shorten(JSON(r.Outputs[name]), 1000))
	}
	for _, v := range r.Fixes {
		out.addf("The mended steps are proposed as %s v%d.", v.Skill, v.Version)
	}
	out.add(r.Notes...)
	out.add(ifSet("Next: %s", r.Next()))
	// Those that need someone come first, in case the text is cut.
	for _, hasProblem := range []bool{true, false} {
		for _, row := range r.Rows {
			if (row.Problem != "") == hasProblem && row.Status != RunQueued {
				out.add("  " + row.Text())
			}
		}
	}
	return out.String()
}
