package action

import (
	"encoding/json"
	"fmt"
)

// RunSteps runs a list of steps. It does not pass the gate itself: each of its steps does.
var RunSteps = Define[StepsRequest, StepsResult](Verb{Name: "run_steps", Core: true,
	Summary: `Run steps in one call, stopping at the first failure. A step is {do: TOOL, ...that tool's arguments}, and may add expect (wait's arguments), ` +
		`optional, and save: {NAME: result field}, for {{NAME}} in later steps. {do: "help"} lists more.`})

// Step is one step as it was written: its verb in "do", with that verb's arguments.
type Step map[string]any

// UnmarshalJSON keeps numbers as they were written, since one may be text to type.
func (s *Step) UnmarshalJSON(data []byte) error { return unmarshalExact(data, (*map[string]any)(s)) }

// StepsRequest holds the arguments of [RunSteps].
type StepsRequest struct {
	Steps   []Step         `json:"steps" arg:"required"`
	Observe string         `json:"observe,omitempty" enum:"none,outline,screenshot,both,ui_tree,browser_snapshot" doc:"A look at the end"`
	Frames  map[string]any `json:"frames,omitempty" arg:"extra" doc:"Systems of coordinates by name, each {origin: [x, y], scale, clamp}"`
	Timeout Seconds        `json:"timeout_s,omitempty" arg:"extra" doc:"Then stop the run. Default: none"`
	Dialect string         `json:"dialect,omitempty" arg:"extra" enum:"core,capsulate" doc:"Whose verb is meant where a step fits both. capsulate's wait for no effect"`
	Skill   string         `json:"skill,omitempty" arg:"extra" doc:"For the use steps that name none"`
	On
}

// Validate implements [Request]. The runner checks the steps themselves.
func (r *StepsRequest) Validate() error {
	if len(r.Steps) == 0 {
		return Errorf(Invalid, "steps is empty").Then(`give at least one, such as {"do": "help"}`)
	}
	return r.Timeout.check("timeout_s")
}

// Why a run stopped early.
const (
	StopStepFailed  = "step_failed"
	StopExpectation = "expectation_not_met"
	StopTimeBudget  = "time_budget"
	StopHuman       = "human_in_control"
	StopCancelled   = "cancelled"
)

// StepResult is what one step found or did.
type StepResult struct {
	Do string `json:"do"`
	// Value is the step's result, as save sees it. A long one is cut, and is then a string.
	Value json.RawMessage `json:"value,omitempty"`
	// Text is what there was room for of its result and effect.
	Text string `json:"text,omitempty"`
	// Remarks holds the events and notes that came with it, which Text may have had no room for.
	Remarks []string `json:"remarks,omitempty"`
	Error   *Error   `json:"error,omitempty"`
	// Expected is set if the step's expect was tried, and says whether it held.
	Expected *bool `json:"expected,omitempty"`
	// Repair is set if the step succeeded, but should from now on be written so.
	Repair Step   `json:"repair,omitempty"`
	Image  *Image `json:"image,omitempty"`
	MS     int64  `json:"ms"`
}

// StepsResult reports a run.
type StepsResult struct {
	// Completed counts the steps that the run is past, optional ones that failed included.
	Completed int `json:"completed"`
	Total     int `json:"total"`
	// Job is set, and Steps is empty, while the run goes on.
	Job string `json:"job,omitempty"`
	// StopReason is set if the run ended at the last of Steps.
	StopReason string `json:"stop_reason,omitempty"`
	// DryRun says that the changes were checked and recorded, and not carried out.
	DryRun      bool                       `json:"dry_run,omitempty"`
	Steps       []StepResult               `json:"steps,omitempty"`
	Observation *StepResult                `json:"observation,omitempty"`
	Variables   map[string]json.RawMessage `json:"variables,omitempty"`
	MS          int64                      `json:"ms"`
}

// Text implements [Result].
func (r *StepsResult) Text() string {
	var out lines
	switch {
	case r.Job != "":
		return fmt.Sprintf("%d of %s are done, and the run goes on as job %s. Use wait with until=job for its report, or process to kill it.",
			r.Completed, Plural(r.Total, "step"), r.Job)
	case r.StopReason != "":
		out.addf("Stopped at step %d of %d (%s). The steps after it were not run.", r.Completed+1, r.Total, r.StopReason)
	case !r.DryRun:
		out.addf("Ran %s in %.1f s.", Plural(r.Total, "step"), float64(r.MS)/1000)
	}
	if r.DryRun {
		out.add("DRY RUN: nothing was done. The operator has switched on dry run.")
	}
	for i := 0; i < len(r.Steps); i++ {
		if s := r.Steps[i]; s.Text != "" {
			out.addf("%d. %s:%s", i+1, s.Do, indent(s.Text)[1:])
			continue
		}
		from := i + 1
		for i+1 < len(r.Steps) && r.Steps[i+1].Text == "" {
			i++
		}
		if from == i+1 {
			out.addf("%d. %s", from, r.Steps[i].Do)
		} else {
			out.addf("%d-%d. …", from, i+1)
		}
	}
	if r.Observation != nil {
		out.add("At the end:\n" + r.Observation.Text)
	}
	return out.String()
}

// Run returns the report of a run of steps, if the reply holds one.
func (r *Reply) Run() *StepsResult {
	if waited, ok := r.Result.(*WaitResult); ok {
		return waited.Run
	}
	run, _ := r.Result.(*StepsResult)
	return run
}

// Failed reports whether the reply must not pass for success, though it is no error.
func (r *Reply) Failed() bool {
	run := r.Run()
	return r.DryRun || run != nil && (run.DryRun || run.StopReason != "")
}

// Images returns the reply's pictures, in the order in which its text names them.
func (r *Reply) Images() (images []*Image) {
	add := func(image *Image) {
		if image != nil {
			images = append(images, image)
		}
	}
	if run := r.Run(); run != nil {
		for _, s := range run.Steps {
			add(s.Image)
		}
		if run.Observation != nil {
			add(run.Observation.Image)
		}
	}
	add(r.Image)
	return images
}
