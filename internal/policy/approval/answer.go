package approval

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// Answer gives a person's answer to a question. Minutes of zero mean as many as were asked for.
func (d *Desk) Answer(person action.Actor, id string, yes bool, minutes float64) error {
	match := func(q *question) bool { return q.ID == id && q.shown }
	if !yes {
		if d.refuse(errRefused("a person said no"), match) == 0 {
			return ErrNotOpen(id)
		}
		return nil
	}
	d.mu.Lock()
	i := slices.IndexFunc(d.open, match)
	if i < 0 || time.Now().Round(0).After(d.open[i].Expires) {
		d.mu.Unlock()
		return ErrNotOpen(id)
	}
	q := d.open[i]
	d.open, d.manner = slices.Delete(d.open, i, i+1), manner{}
	q.timer.Stop()
	if q.Kind != action.AskReset {
		q.lease = d.lend(q, person.Name, d.Minutes(person, cmp.Or(minutes, q.Minutes)))
		q.lease.unheard = q.waiters == 0
	}
	d.mu.Unlock()
	if q.then != nil {
		q.then()
	}
	d.changed(q.Computer)
	close(q.done)
	return nil
}

// ErrNotOpen refuses an answer that has no question.
func ErrNotOpen(id string) error {
	return action.Errorf(action.NotFound, "the question %s is not open: it was answered, withdrawn or left too long", action.Quote(action.Shorten(id, 20))).
		Then("wait for the agent to ask again")
}

// Grant approves a computer although nobody has asked.
func (d *Desk) Grant(person action.Actor, computer string, minutes float64) error {
	if err := d.Unasked(); err != nil {
		return err
	}
	q := &question{Question: action.Question{Kind: action.AskApproval, Computer: computer}, isReal: d.computers.Real(computer)}
	d.mu.Lock()
	d.lend(q, person.Name, d.Minutes(person, minutes))
	d.manner = manner{}
	d.mu.Unlock()
	d.changed(computer)
	return nil
}

// Unasked refuses a yes that answers no question, if an agent could be the one who gives it: while a real desktop
// is approved, its keyboard and mouse prove nothing. An open question holds the agent's input, so an answer does.
func (d *Desk) Unasked() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, l := range d.approvals {
		if l.isReal {
			return action.Errorf(action.ApprovalRequired, "nothing was changed: an agent may be using this desktop until %s, and so could have sent this",
				l.until.Local().Format(time.TimeOnly)).
				Then("a person can do it in the owner's console or at a terminal, where the agent's input is held while they confirm")
		}
	}
	return nil
}

// refuse closes the questions that match, with an error for those who wait. It counts them.
func (d *Desk) refuse(err error, match func(*question) bool) int {
	var closed []*question
	d.mu.Lock()
	d.open = slices.DeleteFunc(d.open, func(q *question) bool {
		if !match(q) {
			return false
		}
		closed = append(closed, q)
		d.manner.strike()
		return true
	})
	d.mu.Unlock()
	for _, q := range closed {
		q.timer.Stop()
		q.err = err
		d.changed(q.Computer)
		close(q.done)
	}
	return len(closed)
}

const (
	maxOpen = 4
	// freeStrikes is how many questions in a row may end without a yes before the next has to wait.
	freeStrikes = 2
	longestRest = 16 * time.Minute
	forgetAfter = time.Hour
)

// manner keeps questions from flooding the person. It is shared by all computers and callers, since an agent can make more of both.
type manner struct {
	strikes int
	last    time.Time
}

func (m *manner) strike() {
	if time.Since(m.last) > forgetAfter {
		m.strikes = 0
	}
	m.strikes, m.last = m.strikes+1, time.Now()
}

func (m *manner) allows(open int) error {
	if open >= maxOpen {
		return action.Errorf(action.RateLimited, "nobody was asked: %d questions are open already", open).Then("ask again once they are answered")
	}
	if m.strikes <= freeStrikes {
		return nil
	}
	rest := min(time.Minute<<min(m.strikes-freeStrikes-1, 10), longestRest)
	if left := rest - time.Since(m.last); left > 0 {
		return action.Errorf(action.RateLimited, "nobody was asked: the last %d questions got no yes", m.strikes).
			Then("tell the user what you need; you may ask again in %.0f s", math.Ceil(left.Seconds()))
	}
	return nil
}
