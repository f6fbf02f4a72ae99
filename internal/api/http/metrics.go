package httpapi

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// exposition writes Prometheus's text format.
type exposition struct {
	strings.Builder
	family string
}

func (e *exposition) begin(name, kind, help string) {
	e.family = "cubicle_" + name
	fmt.Fprintf(e, "# HELP %s %s\n# TYPE %[1]s %[3]s\n", e.family, help, kind)
}

func (e *exposition) sample(format string, args ...any) {
	fmt.Fprintf(e, e.family+format+"\n", args...)
}

func writeTallies(out *exposition, tallies map[string]dispatch.Tally) {
	verbs := slices.Sorted(maps.Keys(tallies))
	out.begin("calls_total", "counter", "Calls that have ended, by verb and outcome.")
	for _, verb := range verbs {
		for _, outcome := range slices.Sorted(maps.Keys(tallies[verb].Outcomes)) {
			out.sample("{verb=%q,outcome=%q} %d", verb, outcome, tallies[verb].Outcomes[outcome])
		}
	}
	out.begin("call_duration_seconds", "histogram", "How long calls took, but for lasting streams.")
	for _, verb := range verbs {
		if t := tallies[verb]; t.Timed > 0 {
			for i, bound := range dispatch.Buckets {
				out.sample(`_bucket{verb=%q,le="%v"} %d`, verb, bound, t.Within[i])
			}
			out.sample(`_bucket{verb=%q,le="+Inf"} %d`, verb, t.Timed)
			out.sample("_sum{verb=%q} %v", verb, t.Seconds)
			out.sample("_count{verb=%q} %d", verb, t.Timed)
		}
	}
	out.begin("viewers", "gauge", "Open views of screens.")
	out.sample(" %d", tallies[action.Watch.Name].Open)
}

func (s *Server) metrics(w http.ResponseWriter, r *request) error {
	computers := s.opts.Computers(r.Context(), r.by.Actor())
	states := map[string]int{action.StateStarting: 0, action.StateRunning: 0, action.StateSuspended: 0, action.StateStopped: 0, action.StateFailed: 0}
	for _, c := range computers {
		states[c.State]++
	}
	var out exposition
	writeTallies(&out, s.opts.Metrics.Tallies())
	out.begin("computers", "gauge", "Computers, by state.")
	for _, state := range slices.Sorted(maps.Keys(states)) {
		out.sample("{state=%q} %d", state, states[state])
	}
	out.begin("build_info", "gauge", "The daemon's release.")
	out.sample("{release=%q} 1", s.opts.Release)
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	_, _ = w.Write([]byte(out.String())) // A client that has left needs no answer.
	return nil
}
