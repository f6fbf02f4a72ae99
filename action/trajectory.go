package action

import (
	"encoding/json"
	"strings"
	"time"
)

// TrajectoryVersion is the version of a trajectory's lines.
const TrajectoryVersion = 1

// maxEpisodeData is the most that the journal keeps whole.
const maxEpisodeData = 1800

// Episode marks a stretch of a computer's journal.
var Episode = Define[EpisodeRequest, Done](Verb{Name: "episode",
	Summary: "Mark the start or the end of an episode in a computer's journal. In a trajectory, the calls between the two carry its name."})

// EpisodeRequest holds the arguments of [Episode].
type EpisodeRequest struct {
	Action string `json:"action" arg:"required" enum:"start,end"`
	Name   string `json:"name,omitempty" doc:"For start. It ends the episode before it"`
	Data   Values `json:"data,omitempty" doc:"Your own, such as the task or a score: up to 1,800 bytes of JSON"`
	Reading
}

// Validate implements [Request].
func (r *EpisodeRequest) Validate() error {
	r.Name = strings.TrimSpace(r.Name)
	data, _ := json.Marshal(r.Data) // The gate refuses what does not encode.
	switch {
	case r.Action == "start" && r.Name == "":
		return Errorf(Invalid, "the episode's name is missing").Then("give name")
	case r.Action == "end" && r.Name != "":
		return Errorf(Invalid, "end takes no name, since it ends the episode that is open").Then("leave name out")
	case len(r.Name) > 100:
		return Errorf(LimitExceeded, "the episode's name has %d bytes, over the limit of 100", len(r.Name)).Then("put the rest in data")
	case len(data) > maxEpisodeData:
		return Errorf(LimitExceeded, "data has %d bytes, over the limit of %d", len(data), maxEpisodeData).Then("keep the rest in a file of your own")
	}
	return nil
}

// Trajectory exports a computer's journal as data.
var Trajectory = Define[TrajectoryRequest, Done](Verb{Name: "trajectory", Streams: true,
	Summary: "Send the calls on a computer as JSON Lines, oldest first, with what the agent saw and the frames. The computer need not exist any more."})

// TrajectoryRequest holds the arguments of [Trajectory].
type TrajectoryRequest struct {
	Episode  string `json:"episode,omitempty" doc:"Only the episodes of this name"`
	NoImages bool   `json:"no_images,omitempty" doc:"Leave out screenshots and frames"`
	Reading
}

// TrajectoryStep is one line of a trajectory.
type TrajectoryStep struct {
	Version  int       `json:"version"`
	ID       int64     `json:"id"`
	Time     time.Time `json:"time"`
	Computer string    `json:"computer"`
	Episode  string    `json:"episode,omitempty"`
	Actor    string    `json:"actor"`
	Verb     string    `json:"verb"`
	// Arguments are as [Entry.Arguments].
	Arguments  json.RawMessage `json:"arguments"`
	Outcome    string          `json:"outcome" doc:"ok, dry_run, started, or an error's code"`
	Failed     bool            `json:"failed,omitempty" doc:"The command ran, and ended with an error"`
	DurationMS float64         `json:"duration_ms"`
	// Observation falls back on [Entry.Message] and the effect.
	Observation string   `json:"observation,omitempty" doc:"The text that the caller got"`
	Target      *Element `json:"target,omitempty"`
	Effect      *Effect  `json:"effect,omitempty"`
	Network     []Host   `json:"network,omitempty"`
	Screenshot  *Image   `json:"screenshot,omitempty" doc:"The picture that the caller got"`
	Frame       *Image   `json:"frame,omitempty" doc:"The screen after an input"`
}
