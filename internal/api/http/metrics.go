package httpapi

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// bounds are the upper ends of the histogram's buckets, in seconds.
var bounds = [...]float64{0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60}

// Meter counts calls, whichever door they came through. Its zero value is ready.
type Meter struct {
	mu      sync.Mutex
	verbs   map[string]*tally
	viewers int
}

type tally struct {
	outcomes map[string]int
	within   [len(bounds)]int
	timed    int
	seconds  float64
}

// Around counts the calls of a handler.
func (m *Meter) Around(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		if call.Verb == action.Watch {
			m.watch(1)
			defer m.watch(-1)
		}
		began, outcome := time.Now(), action.OutcomeOK
		reply, err := next(ctx, call)
		if err != nil {
			// A guest can answer with any code, and must not make series without end.
			outcome = string(action.Failed)
			for _, known := range action.Codes {
				if action.Is(err, known.Code) {
					outcome = string(known.Code)
				}
			}
		} else if reply.DryRun {
			outcome = action.OutcomeDryRun
		}
		m.count(call.Verb, call.Op().Is(action.Lasting), outcome, time.Since(began).Seconds())
		return reply, err
	}
}

func (m *Meter) watch(change int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.viewers += change
}

func (m *Meter) count(verb *action.Verb, lasting bool, outcome string, seconds float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.verbs == nil {
		m.verbs = map[string]*tally{}
	}
	t := m.verbs[verb.Name]
	if t == nil {
		t = &tally{outcomes: map[string]int{}}
		m.verbs[verb.Name] = t
	}
	if t.outcomes[outcome]++; lasting {
		return
	}
	t.timed, t.seconds = t.timed+1, t.seconds+seconds
	for i, bound := range bounds {
		if seconds <= bound {
			t.within[i]++
		}
	}
}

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

func (m *Meter) write(out *exposition) {
	m.mu.Lock()
	defer m.mu.Unlock()
	verbs := slices.Sorted(maps.Keys(m.verbs))
	out.begin("calls_total", "counter", "Calls that have ended, by verb and outcome.")
	for _, verb := range verbs {
		for _, outcome := range slices.Sorted(maps.Keys(m.verbs[verb].outcomes)) {
			out.sample("{verb=%q,outcome=%q} %d", verb, outcome, m.verbs[verb].outcomes[outcome])
		}
	}
	out.begin("call_duration_seconds", "histogram", "How long calls took, but for lasting streams.")
	for _, verb := range verbs {
		if t := m.verbs[verb]; t.timed > 0 {
			for i, bound := range bounds {
				out.sample(`_bucket{verb=%q,le="%v"} %d`, verb, bound, t.within[i])
			}
			out.sample(`_bucket{verb=%q,le="+Inf"} %d`, verb, t.timed)
			out.sample("_sum{verb=%q} %v", verb, t.seconds)
			out.sample("_count{verb=%q} %d", verb, t.timed)
		}
	}
	out.begin("viewers", "gauge", "Open views of screens.")
	out.sample(" %d", m.viewers)
}

func (s *Server) metrics(w http.ResponseWriter, r *request) error {
	computers, err := s.opts.Computers(r.Context())
	if err != nil {
		return err
	}
	states := map[string]int{action.StateStarting: 0, action.StateRunning: 0, action.StateSuspended: 0, action.StateStopped: 0, action.StateFailed: 0}
	for _, c := range computers {
		states[c.State]++
	}
	var out exposition
	s.opts.Meter.write(&out)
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
