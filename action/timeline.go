package action

import (
	"cmp"
	"encoding/json"
	"time"
)

// Timeline lists what was done on a computer, for a replay.
var Timeline = Define[TimelineRequest, TimelineResult](Verb{Name: "timeline",
	Summary: "List the latest actions on a computer, oldest first, each with its target, result, network decisions and frame. " +
		"Only the operator sees the operator's verbs."})

// TimelineRequest holds the arguments of [Timeline].
type TimelineRequest struct {
	Limit  int   `json:"limit,omitempty" doc:"Up to 1,000. Default 200"`
	Before int64 `json:"before,omitempty" doc:"Only actions with a lower id"`
	Reading
}

// Validate implements [Request].
func (r *TimelineRequest) Validate() error { return between("limit", r.Limit, 0, 1000) }

// Moment is an entry of the journal, as a replay shows it.
type Moment struct {
	ID        int64           `json:"id"`
	Time      time.Time       `json:"time"`
	Actor     string          `json:"actor"`
	Verb      string          `json:"verb"`
	Arguments json.RawMessage `json:"arguments"`
	// Outcome is an error code, or one of the Outcome constants.
	Outcome    string   `json:"outcome"`
	DurationMS float64  `json:"duration_ms"`
	Target     *Element `json:"target,omitempty"`
	// Failed is as [Entry.Failed].
	Failed bool `json:"failed,omitempty"`
	// Result is the effect or the error, as text.
	Result  string `json:"result,omitempty"`
	Network []Host `json:"network,omitempty"`
	// Frame is set if the screen after the action was stored. [StoredFrame] fetches it.
	Frame string `json:"frame,omitempty"`
}

// TimelineResult holds moments.
type TimelineResult struct {
	Moments []Moment `json:"moments"`
	// More says that the journal has earlier ones.
	More bool `json:"more,omitempty"`
}

// Text implements [Result].
func (r *TimelineResult) Text() string {
	var out lines
	for _, m := range r.Moments {
		out.addf("%d %s %s %s %s: %s", m.ID, m.Time.Format(time.RFC3339), m.Actor, m.Verb, Shorten(string(m.Arguments), 200), m.Outcome)
	}
	return cmp.Or(out.String(), "The journal holds no action on this computer.")
}

// StoredFrame fetches a picture from the journal.
var StoredFrame = Define[StoredFrameRequest, Done](Verb{Name: "stored_frame",
	Summary: "Get the picture that the journal keeps of a frame. The computer need not run."})

// StoredFrameRequest holds the arguments of [StoredFrame].
type StoredFrameRequest struct {
	ID string `json:"id" arg:"required" doc:"A frame, as timeline names it"`
	Reading
}

// Trace exports a timeline.
var Trace = Define[TraceRequest, Done](Verb{Name: "trace", Streams: true,
	Summary: "Send one HTML file that replays the latest actions on a computer, with their frames. It needs no server."})

// TraceRequest holds the arguments of [Trace].
type TraceRequest struct {
	Limit int `json:"limit,omitempty" doc:"Actions, up to 10,000. Default 1,000"`
	Reading
}

// Validate implements [Request].
func (r *TraceRequest) Validate() error { return between("limit", r.Limit, 0, 10_000) }
