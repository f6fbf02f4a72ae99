package gate

import (
	"maps"
	"math"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// rateLimit counts each computer's actions over a sliding minute.
type rateLimit struct {
	perMinute int

	mu     sync.Mutex
	recent map[string][]time.Time
}

func (r *rateLimit) take(computer string, now time.Time) error {
	if r.perMinute == 0 {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	past := func(t time.Time) bool { return now.Sub(t) >= time.Minute }
	times, known := r.recent[computer]
	if !known {
		maps.DeleteFunc(r.recent, func(_ string, times []time.Time) bool { return past(times[len(times)-1]) })
	}
	for len(times) > 0 && past(times[0]) {
		times = times[1:]
	}
	if len(times) >= r.perMinute {
		return action.Errorf(action.RateLimited, "nothing was done: the limit is %s a minute (rate_limit)", action.Plural(r.perMinute, "action")).
			Then("call again in %.0f s; looking and reading are not limited", math.Ceil(times[0].Add(time.Minute).Sub(now).Seconds()))
	}
	r.recent[computer] = append(times, now)
	return nil
}
