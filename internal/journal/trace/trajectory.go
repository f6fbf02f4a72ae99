package trace

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// trajectory writes a line for each entry that the caller may see.
func trajectory(ctx context.Context, journal Journal, call *action.Call, r *action.TrajectoryRequest) (*action.Done, error) {
	computer, wanted := call.Computer(), strings.TrimSpace(r.Episode)
	out := bufio.NewWriter(call.Streams.Out)
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)

	count, episode := 0, ""
	for e, err := range journal.All(ctx, computer) {
		if err != nil {
			return nil, err
		}
		step := stepOf(e)
		step.Episode, episode = episodeOf(e, episode)
		if !shown(e, call.Actor) || wanted != "" && step.Episode != wanted {
			continue
		}
		if !r.NoImages {
			// Old pictures are deleted, and a frame that the next one overtook was never stored.
			step.Screenshot, _ = frame(journal, computer, e.Screenshot)
			step.Frame, _ = frame(journal, computer, e.Frame)
		}
		if err := lines.Encode(step); err != nil {
			return nil, err
		}
		count++
	}

	switch {
	case count > 0:
		return action.Donef("The trajectory of %s holds %s.", computer, action.Plural(count, "step")), out.Flush()
	case wanted != "":
		return nil, action.Errorf(action.NotFound, "the journal holds no episode %s on computer %s", action.Quote(action.Shorten(wanted, 100)), computer).
			Then("check both names, or leave episode out")
	}
	return nil, errNoAction(computer)
}

func stepOf(e action.Entry) action.TrajectoryStep {
	return action.TrajectoryStep{
		Version:     action.TrajectoryVersion,
		ID:          e.ID,
		Time:        e.Time,
		Computer:    e.Computer,
		Actor:       e.Actor,
		Verb:        e.Verb,
		Arguments:   e.Arguments,
		Outcome:     e.Outcome,
		Failed:      e.Failed,
		DurationMS:  e.DurationMS,
		Observation: cmp.Or(e.Observation, momentOf(e).Result),
		Target:      e.Target,
		Effect:      e.Effect,
		Network:     e.Network,
	}
}

// episodeOf returns the episode that an entry belongs to, and the one that is open after it.
func episodeOf(e action.Entry, open string) (own, next string) {
	marks := e.Verb == action.Episode.Name || e.Verb == action.ComputerVerb.Name
	var asked struct{ Action, Name string }
	if !marks || e.Outcome != action.OutcomeOK || json.Unmarshal(e.Arguments, &asked) != nil {
		return open, open
	}
	switch {
	case e.Verb == action.Episode.Name && asked.Action == "start":
		name := strings.TrimSpace(asked.Name)
		return name, name
	case asked.Action == "end", asked.Action == "destroy":
		return open, ""
	case asked.Action == "launch": // The last computer of this name may have expired in mid-episode.
		return "", ""
	}
	return open, open
}
