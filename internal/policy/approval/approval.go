// Package approval keeps what only a person can give: their answers to questions, and the approvals that follow.
// It holds them in memory, so none outlasts the daemon.
package approval

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// Options are a desk's limit and neighbours.
type Options struct {
	// MaxMinutes is the longest that a yes lasts.
	MaxMinutes int
	Calls      *dispatch.Calls
	// Events gets an [action.EventSafety] when a computer's approval or questions change. The desk is not locked then.
	Events *dispatch.Events
}

// Computers is the fleet. It is never called with the desk locked.
type Computers interface {
	// Real reports whether a computer is the operator's own desktop.
	Real(computer string) bool
	// LetGo releases a computer's keys and buttons.
	LetGo(ctx context.Context, computer string)
}

// Desk is where agents ask, and people answer.
type Desk struct {
	opts      Options
	computers Computers

	mu        sync.Mutex
	approvals map[string]*lease
	// leases holds the approvals, and the permits that [Desk.Ask] gave.
	leases map[*lease]struct{}
	open   []*question
	manner manner
	// driven holds the real desktops that may have keys down.
	driven map[string]struct{}
	// bypassed holds when an agent last acted on each computer, if that agent had a bypass of its own.
	bypassed map[string]time.Time
}

// New makes a desk, at which nothing is approved.
func New(opts Options) *Desk {
	return &Desk{opts: opts, approvals: map[string]*lease{}, leases: map[*lease]struct{}{},
		driven: map[string]struct{}{}, bypassed: map[string]time.Time{}}
}

// Attach gives the desk the computers that it answers for. It must come before the first question.
// The fleet is made after the desk, because it asks for each computer's approval as it connects.
func (d *Desk) Attach(computers Computers) { d.computers = computers }

func (d *Desk) changed(computer string) {
	d.opts.Events.Publish(action.Event{Kind: action.EventSafety, Computer: computer})
}

// lease is a yes, for as long as it lasts.
type lease struct {
	computer, by string
	// isReal is as the person was told. The name may pass to another kind of computer.
	isReal bool
	until  time.Time
	timer  *time.Timer
	life   context.Context
	end    context.CancelCauseFunc
	// unheard is set while the agent that asked has yet to learn of the answer.
	unheard bool
}

// Ask puts a question to a person, whatever the bypass says, and waits for the answer. what completes "May the agent …",
// as in "record every key that is pressed", and must not hold the agent's words. A no, or none in time, is an error.
//
// The context of a yes ends after the minutes, on a revoke, on the stop switch and at shutdown. If the computer
// is approved at the time, it ends with that approval too. Minutes of zero mean the default.
// until is when those minutes run out.
func (d *Desk) Ask(ctx context.Context, call *action.Call, what string, minutes float64) (permit context.Context, until time.Time, _ error) {
	q := d.newQuestion(call, action.AskPermit, what, minutes, "")
	if err := d.put(ctx, call, q, nil); err != nil {
		return nil, until, err
	}
	return q.lease.life, q.lease.until, nil
}

// Context returns a context that ends when a computer's approval does. Without an approval it has ended already.
func (d *Desk) Context(computer string) context.Context {
	if l := d.approval(computer); l != nil {
		return l.life
	}
	ended, end := context.WithCancelCause(context.Background())
	end(errNotApproved(computer))
	return ended
}

// Approved returns when a computer's approval ends, and who gave it. The time is zero if there is none.
func (d *Desk) Approved(computer string) (until time.Time, by string) {
	l := d.approval(computer)
	if l == nil {
		return until, ""
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return l.until, l.by
}

// Computers names those that are approved or asked about, some of them twice.
func (d *Desk) Computers() (names []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, q := range d.open {
		names = append(names, q.Computer)
	}
	return slices.AppendSeq(names, maps.Keys(d.approvals))
}

func (d *Desk) approval(computer string) *lease {
	d.mu.Lock()
	l := d.approvals[computer]
	// Timers stand still while the host sleeps.
	live := l != nil && time.Now().Before(l.until)
	d.mu.Unlock()
	if !live || !l.isReal && d.computers.Real(computer) {
		return nil
	}
	return l
}

// Minutes returns how long a yes would last for a caller who wants some minutes, or with zero the default.
func (d *Desk) Minutes(actor action.Actor, wanted float64) float64 {
	most := min(d.opts.MaxMinutes, cmp.Or(actor.Strict.MaxMinutes, d.opts.MaxMinutes))
	return min(cmp.Or(wanted, action.DefaultApprovalMinutes), float64(most))
}

// lend starts a permit or an approval, or moves the end of an approval. The caller holds d.mu.
func (d *Desk) lend(q *question, by string, minutes float64) *lease {
	span, l := time.Duration(minutes*float64(time.Minute)), d.approvals[q.Computer]
	if l == nil || q.Kind == action.AskPermit {
		parent := context.Background()
		if l != nil {
			parent = l.life
		}
		l = &lease{computer: q.Computer}
		l.life, l.end = context.WithCancelCause(parent)
		l.timer = time.AfterFunc(span, func() {
			d.end(errEnded("ran out"), func(other *lease) bool { return other == l })
		})
		d.leases[l] = struct{}{}
		if q.Kind != action.AskPermit {
			d.approvals[q.Computer] = l
		}
	}
	l.timer.Reset(span)
	l.by, l.isReal, l.until = by, q.isReal, time.Now().Add(span).Round(0)
	return l
}

// end ends the leases that match, and with them the calls that they allowed. It counts them.
func (d *Desk) end(cause error, match func(*lease) bool) (n int) {
	var unapproved []string
	d.mu.Lock()
	for l := range d.leases {
		if !match(l) {
			continue
		}
		n++
		l.timer.Stop()
		l.end(cause)
		delete(d.leases, l)
		if d.approvals[l.computer] == l {
			delete(d.approvals, l.computer)
			unapproved = append(unapproved, l.computer)
		}
	}
	d.mu.Unlock()
	for _, computer := range unapproved {
		d.computers.LetGo(context.Background(), computer)
		d.changed(computer)
	}
	return n
}

// Revoke ends the approval, permits and questions of a computer, or with "" of all. It counts the first two.
func (d *Desk) Revoke(computer string) int {
	d.refuse(errRefused("the request was withdrawn"), func(q *question) bool { return computer == "" || q.Computer == computer })
	return d.end(errEnded("was revoked"), func(l *lease) bool { return computer == "" || l.computer == computer })
}

// Halt ends every permit and question, for the stop switch. Approvals run on, and allow nothing meanwhile.
func (d *Desk) Halt(cause error) {
	d.refuse(cause, func(*question) bool { return true })
	d.end(cause, func(l *lease) bool { return d.approvals[l.computer] != l })
}

func errNotApproved(computer string) error {
	return action.Errorf(action.ApprovalRequired, "nothing was done: input and changes on %s need a person's approval", computer).Then("%s", action.HowToAsk)
}

func errEnded(how string) error {
	return action.Errorf(action.ApprovalRequired, "the approval %s during the call, which was cut short and may be partly done", how).Then("%s", action.HowToAsk)
}

func errRefused(why string) error {
	return action.Errorf(action.Denied, "%s", why).Then("do not ask again unless the user tells you to")
}
