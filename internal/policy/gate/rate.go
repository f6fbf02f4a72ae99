package gate

import (
	"maps"
	"math"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	noLimit = math.MaxInt
	// maxTotals bounds the names that are counted, since a call may give any.
	maxTotals = 10_000
)

// rateLimit counts each computer's actions over a sliding minute, and in all.
type rateLimit struct {
	mu     sync.Mutex
	recent map[string][]time.Time
	totals map[string]int
}

func lastMinute(times []time.Time, now time.Time) []time.Time {
	for len(times) > 0 && now.Sub(times[0]) >= time.Minute {
		times = times[1:]
	}
	return times
}

func (r *rateLimit) take(computer string, perMinute int, now time.Time) error {
	if perMinute == 0 {
		return action.Errorf(action.RateLimited, "nothing was done: this client's entry sets the limit to 0 actions a minute").
			Then("tell the user; looking and reading are not limited")
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	times, known := r.recent[computer]
	if !known {
		maps.DeleteFunc(r.recent, func(_ string, times []time.Time) bool { return len(lastMinute(times, now)) == 0 })
	}
	if times = lastMinute(times, now); len(times) >= perMinute {
		return action.Errorf(action.RateLimited, "nothing was done: the limit is %s a minute (rate_limit)", action.Plural(perMinute, "action")).
			Then("call again in %.0f s; looking and reading are not limited", math.Ceil(times[len(times)-perMinute].Add(time.Minute).Sub(now).Seconds()))
	}
	r.recent[computer] = append(times, now)
	if r.totals[computer] > 0 || len(r.totals) < maxTotals {
		r.totals[computer]++
	}
	return nil
}

func (r *rateLimit) counts(computer string, now time.Time) (recent, total int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(lastMinute(r.recent[computer], now)), r.totals[computer]
}

// reset empties a computer's minute, or with "" every computer's.
func (r *rateLimit) reset(computer string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.recent, func(name string, _ []time.Time) bool { return computer == "" || name == computer })
}
