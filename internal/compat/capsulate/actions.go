package capsulate

import (
	"encoding/json"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

// runSeconds is the time that one list may take.
const runSeconds = 90

type runActions struct {
	Steps   []action.Step  `json:"steps" arg:"required" doc:"1 to 200, each {do: VERB, ...its fields}"`
	Observe string         `json:"observe,omitempty" enum:"none,screenshot,ui_tree,browser_snapshot" doc:"A look at the end, also after a failure"`
	Skill   string         `json:"skill,omitempty" doc:"For the use steps that name none"`
	Frames  map[string]any `json:"frames,omitempty" doc:"By name, each {origin: [x, y], scale, clamp: [[x0, y0], [x1, y1]]}"`
}

type runReport struct {
	OK          bool                       `json:"ok"`
	Completed   int                        `json:"completed"`
	Total       int                        `json:"total"`
	StoppedAt   *int                       `json:"stoppedAt,omitempty"`
	StopReason  string                     `json:"stopReason,omitempty"`
	DryRun      bool                       `json:"dryRun,omitempty"`
	Steps       []stepReport               `json:"steps"`
	Observation any                        `json:"observation,omitempty"`
	Variables   map[string]json.RawMessage `json:"variables,omitempty"`
	MS          int64                      `json:"ms"`
}

type stepReport struct {
	I      int             `json:"i"`
	Do     string          `json:"do"`
	OK     bool            `json:"ok"`
	Result json.RawMessage `json:"result,omitempty"`
	Status int             `json:"status,omitempty"`
	Code   string          `json:"code,omitempty"`
	Error  string          `json:"error,omitempty"`
	Expect alias.Object    `json:"expect,omitempty"`
	Notes  []string        `json:"notes,omitempty"`
	MS     int64           `json:"ms"`
}

func (o *runActions) Plan(action.After) (*alias.Plan, error) {
	r := &action.StepsRequest{Steps: o.Steps, Observe: o.Observe, Frames: o.Frames, Skill: o.Skill, Timeout: runSeconds, Dialect: "capsulate"}
	return alias.Single(r, reportOf), nil
}

func reportOf(r *action.StepsResult) any {
	report := runReport{
		OK:         r.StopReason == "" && !r.DryRun,
		Completed:  r.Completed,
		Total:      r.Total,
		StopReason: r.StopReason,
		DryRun:     r.DryRun,
		Variables:  r.Variables,
		MS:         r.MS,
	}
	if r.StopReason != "" {
		report.StoppedAt = &r.Completed
	}
	for i, s := range r.Steps {
		step := stepReport{I: i, Do: s.Do, OK: s.Error == nil, Result: s.Value, Notes: s.Remarks, MS: s.MS}
		if s.Error != nil {
			step.Status, step.Code = codeOf(s.Error)
			step.Error = explain(s.Error)
		}
		if s.Expected != nil {
			step.Expect = alias.Object{"met": *s.Expected}
		}
		report.Steps = append(report.Steps, step)
	}
	switch seen := r.Observation; {
	case seen == nil:
	case seen.Error != nil:
		report.Observation = alias.Object{"error": explain(seen.Error)}
	case seen.Value != nil:
		report.Observation = seen.Value
	}
	return report
}
