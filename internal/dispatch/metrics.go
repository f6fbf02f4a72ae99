package dispatch

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// Buckets are the upper ends of the duration histogram's buckets, in seconds.
var Buckets = [...]float64{0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60}

// Metrics counts calls by verb, wherever they came from. Its zero value is ready.
type Metrics struct {
	mu    sync.Mutex
	verbs map[string]*Tally
}

// Tally holds the counts of one verb.
type Tally struct {
	// Open counts the calls under way, and Outcomes those that have ended.
	Open     int
	Outcomes map[string]int
	// Timed counts the calls in the histogram, which leaves out lasting streams.
	Timed   int
	Seconds float64
	Within  [len(Buckets)]int
}

// Count is the [Middleware] that counts each call.
func (m *Metrics) Count(next action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		began := time.Now()
		timed := !call.Op().Is(action.Lasting)
		m.update(call.Verb, func(t *Tally) { t.Open++ })

		outcome := string(action.Failed) // It stands if the handler panics.
		defer m.update(call.Verb, func(t *Tally) {
			t.Open--
			t.Outcomes[outcome]++
			if timed {
				t.observe(time.Since(began).Seconds())
			}
		})
		reply, err := next(ctx, call)
		outcome = outcomeOf(reply, err)
		return reply, err
	}
}

func outcomeOf(reply *action.Reply, err error) string {
	if err == nil && reply.DryRun {
		return action.OutcomeDryRun
	}
	if err == nil {
		return action.OutcomeOK
	}
	return string(action.AsError(err).Code.Known()) // A guest must not make series without end.
}

func (t *Tally) observe(seconds float64) {
	t.Timed++
	t.Seconds += seconds
	for i, bound := range Buckets {
		if seconds <= bound {
			t.Within[i]++
		}
	}
}

func (m *Metrics) update(verb *action.Verb, change func(*Tally)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.verbs == nil {
		m.verbs = map[string]*Tally{}
	}
	if m.verbs[verb.Name] == nil {
		m.verbs[verb.Name] = &Tally{Outcomes: map[string]int{}}
	}
	change(m.verbs[verb.Name])
}

// Tallies returns a copy of the counts, by verb.
func (m *Metrics) Tallies() map[string]Tally {
	m.mu.Lock()
	defer m.mu.Unlock()
	tallies := map[string]Tally{}
	for verb, t := range m.verbs {
		copied := *t
		copied.Outcomes = maps.Clone(t.Outcomes)
		tallies[verb] = copied
	}
	return tallies
}
