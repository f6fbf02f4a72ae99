package action

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// StopAll throws the stop switch.
var StopAll = Define[StopAllRequest, Done](Verb{Name: "stop_all", Operator: true,
	Summary: "Throw the stop switch: cancel the calls under way, pause every job, and refuse input, changes and launches until resume_all."})

// StopAllRequest holds the arguments of [StopAll].
type StopAllRequest struct{}

// Validate implements [Request].
func (*StopAllRequest) Validate() error { return nil }

// ResumeAll clears the stop switch.
var ResumeAll = Define[ResumeAllRequest, Done](Verb{Name: "resume_all", Operator: true,
	Summary: "Clear the stop switch, and let paused jobs go on."})

// ResumeAllRequest holds the arguments of [ResumeAll].
type ResumeAllRequest struct{}

// Validate implements [Request].
func (*ResumeAllRequest) Validate() error { return nil }

// BuildImage builds a template's image.
var BuildImage = Define[BuildImageRequest, BuiltImage](Verb{Name: "build_image", Operator: true,
	Summary: "Build a template's image if there is none. Computers that exist keep the image that they were made from."})

// BuildImageRequest holds the arguments of [BuildImage].
type BuildImageRequest struct {
	Template string `json:"template,omitempty" doc:"Default: the template setting"`
	Rebuild  bool   `json:"rebuild,omitempty" doc:"Build it anew, with today's packages"`
}

// Validate implements [Request].
func (*BuildImageRequest) Validate() error { return nil }

// BuiltImage names the image that new computers of a template get.
type BuiltImage struct {
	Template string `json:"template"`
	Image    string `json:"image,omitempty"`
	// Job is set, in place of Image, if the build outlasted the call.
	Job string `json:"job,omitempty"`
}

// Text implements [Result].
func (b *BuiltImage) Text() string {
	if b.Job != "" {
		return fmt.Sprintf("The %s image is being built as job %s. Use wait with until=job.", b.Template, b.Job)
	}
	return fmt.Sprintf("The %s image is ready (%s).", b.Template, b.Image)
}

// Journal lists what was done.
var Journal = Define[JournalRequest, JournalResult](Verb{Name: "journal", Operator: true,
	Summary: "List the latest entries of the journal, oldest first."})

// JournalRequest holds the arguments of [Journal].
type JournalRequest struct {
	Only   string `json:"computer,omitempty" doc:"Default: all"`
	Limit  int    `json:"limit,omitempty" doc:"Up to 1,000. Default 50"`
	Before int64  `json:"before,omitempty" doc:"Only entries with a lower id"`
}

// Validate implements [Request].
func (r *JournalRequest) Validate() error { return between("limit", r.Limit, 0, 1000) }

// The outcomes of an [Entry] that are not error codes.
const (
	OutcomeOK      = "ok"
	OutcomeDryRun  = "dry_run"
	OutcomeStarted = "started"
)

// Entry is the record of one call.
type Entry struct {
	ID       int64     `json:"id"`
	Time     time.Time `json:"time"`
	Actor    string    `json:"actor"`
	Computer string    `json:"computer,omitempty"`
	Verb     string    `json:"verb"`
	// Arguments has long values cut, and the values of variables left out.
	Arguments json.RawMessage `json:"arguments"`
	// Outcome is an error code, or one of the Outcome constants.
	Outcome    string   `json:"outcome"`
	Message    string   `json:"message,omitempty"`
	DurationMS float64  `json:"duration_ms"`
	Target     *Element `json:"target,omitempty"`
	Effect     *Effect  `json:"effect,omitempty"`
	Network    []Host   `json:"network,omitempty"`
	Seen       *Seen    `json:"seen,omitempty"`
	Frame      string   `json:"frame,omitempty"`
	// Failed marks a command that was run, and ended with an error.
	Failed bool `json:"failed,omitempty"`
	// Job names the job that a command went on as.
	Job string `json:"job,omitempty"`
	// FrameFile is the picture of Frame, if it was stored.
	FrameFile string `json:"frame_file,omitempty"`

	// Observation is the text that an agent got, and Picture the image. The journal stores that as the
	// frame Screenshot. Only a trajectory gives them out.
	Observation string `json:"-"`
	Picture     *Image `json:"-"`
	Screenshot  string `json:"-"`
}

// SetOutput records how a command stood when its call returned.
func (e *Entry) SetOutput(o *Output) {
	e.Message = strings.TrimSpace(o.Status() + " " + o.Job)
	e.Failed = !o.Running && (o.ExitCode != 0 || o.TimedOut)
	if o.Running {
		e.Job = o.Job
	}
}

// JournalResult holds entries.
type JournalResult struct {
	Entries []Entry `json:"entries"`
}

// Text implements [Result].
func (r *JournalResult) Text() string {
	var out lines
	for _, e := range r.Entries {
		out.addf("%d %s %s %s %s: %s", e.ID, e.Time.Format(time.RFC3339), e.Actor, e.Verb, Shorten(string(e.Arguments), 200), e.Outcome)
	}
	return out.String()
}

// Daemon asks after the daemon, or ends it. Clients of every release use it to
// find out who they speak to, so its arguments and result only grow.
var Daemon = Define[DaemonRequest, DaemonStatus](Verb{Name: "daemon", Operator: true,
	Summary: "Describe the daemon; or let it finish its calls and exit, leaving the computers running; or take both it and them down."})

// DaemonRequest holds the arguments of [Daemon].
type DaemonRequest struct {
	Action string `json:"action" arg:"required" enum:"status,exit,down"`
}

// Validate implements [Request].
func (*DaemonRequest) Validate() error { return nil }

// DaemonStatus describes a daemon.
type DaemonStatus struct {
	PID     int    `json:"pid"`
	Release string `json:"release"`
	Build   string `json:"build"`
	Halted  bool   `json:"halted"`
	// Settings holds the values that the daemon started with.
	Settings map[string]string `json:"settings"`
}

// Text implements [Result].
func (s *DaemonStatus) Text() string {
	out := lines{fmt.Sprintf("Daemon %s (build %s), pid %d.", s.Release, s.Build, s.PID)}
	if s.Halted {
		out.add("The stop switch is thrown.")
	}
	return out.String()
}
