package approval

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// questionLife is how long a person has to answer.
const questionLife = 2 * time.Minute

type question struct {
	action.Question
	isReal bool
	// then is what a yes does, beside any lease.
	then  func()
	timer *time.Timer
	// shown is set once no agent's input can reach a prompt. Until then nobody sees or answers the question.
	shown   bool
	waiters int
	// lease and err may be read once done is closed.
	done  chan struct{}
	lease *lease
	err   error
}

type promptKey struct{}

// Carry moves a call's [action.Call.Prompt] into its context. So it reaches each of the call's steps, and no guest.
func Carry(ctx context.Context, call *action.Call) context.Context {
	prompt := call.Prompt
	call.Prompt = nil
	if prompt == nil {
		return ctx
	}
	return context.WithValue(ctx, promptKey{}, prompt)
}

// Request asks a person to approve a computer. If the caller stops waiting, the question stays open, and a yes still counts.
func (d *Desk) Request(ctx context.Context, call *action.Call, r *action.SafetyRequest) error {
	if l := d.approval(action.ComputerOf(r)); l != nil {
		d.mu.Lock()
		news := l.unheard && !call.Actor.Operator
		l.unheard = false
		d.mu.Unlock()
		if news { // It has come back for the answer.
			return nil
		}
	}
	return d.put(ctx, call, d.newQuestion(call, action.AskApproval, "use the mouse and keyboard, and make changes", r.Minutes, r.Reason), r.Wait)
}

// RequestReset asks a person whether the rate limit's minute may be emptied, which reset does.
func (d *Desk) RequestReset(ctx context.Context, call *action.Call, r *action.SafetyRequest, reset func()) error {
	q := d.newQuestion(call, action.AskReset, "start its count of actions afresh", 0, r.Reason)
	q.then = reset
	return d.put(ctx, call, q, r.Wait)
}

func (d *Desk) newQuestion(call *action.Call, kind, what string, minutes float64, reason string) *question {
	computer := action.ComputerOf(call.Request)
	q := &question{isReal: d.computers.Real(computer), done: make(chan struct{}), Question: action.Question{
		ID: strings.ToLower(rand.Text()[:8]), Kind: kind, Computer: computer, Reason: strings.Join(strings.Fields(reason), " ")}}
	who, where, span := "the agent "+action.Quote(action.Shorten(call.Actor.Name, 40)), "the computer "+computer, ""
	if call.Actor.Operator {
		who = "agents"
	}
	if q.isReal {
		where = "your own desktop (" + computer + ")"
	}
	if kind != action.AskReset {
		q.Minutes = d.Minutes(call.Actor, minutes)
		span = fmt.Sprintf(", for %.6g minutes", q.Minutes)
		if q.Minutes == 1 {
			span = ", for 1 minute"
		}
	}
	q.Text = fmt.Sprintf("On %s, may %s %s%s?", where, who, what, span)
	return q
}

// put opens a question, or joins the like one that is open, and waits for the answer.
func (d *Desk) put(ctx context.Context, call *action.Call, mine *question, wait *action.Seconds) error {
	q, err := d.join(call.Actor, mine)
	if err != nil {
		return err
	}
	defer func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		q.waiters--
	}()
	if q == mine {
		d.holdInput(ctx, call)
		d.mu.Lock()
		q.shown = true
		d.mu.Unlock()
		d.changed(q.Computer)
	}
	patience := call.Budget.Patience
	if wait != nil {
		if patience = min(wait.Or(0), questionLife); patience == 0 {
			return nil
		}
		if call.Budget.Patience > 0 {
			patience = min(patience, call.Budget.Patience)
		}
	}
	prompt, _ := ctx.Value(promptKey{}).(func(action.Question))
	if prompt == nil || q != mine {
		prompt = func(action.Question) {}
	} else {
		patience = 0 // The client is showing the question, and so knows why the call is slow.
	}
	prompt(q.Question)
	call.Report("waiting for a person's answer", 0)
	var impatient <-chan time.Time
	if patience > 0 {
		impatient = time.After(patience)
	}
	select {
	case <-q.done:
		closed := q.Question
		closed.Closed = true
		prompt(closed)
		return q.err
	case <-ctx.Done():
		err = context.Cause(ctx)
	case <-impatient:
		err = action.Errorf(action.ApprovalRequired, "nobody has answered yet").
			Then("tell the user that Cubicle has a question for them, then make this call again to go on waiting")
	}
	if q.Kind == action.AskPermit { // Nothing would be there to use a yes.
		d.refuse(err, func(other *question) bool { return other == q })
	}
	return err
}

func (d *Desk) join(actor action.Actor, mine *question) (*question, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	q := mine
	if i := slices.IndexFunc(d.open, func(q *question) bool { return q.Computer == mine.Computer && q.Kind == mine.Kind }); i >= 0 {
		if q = d.open[i]; q.Kind == action.AskPermit { // One yes is for one caller.
			return nil, action.Errorf(action.ApprovalRequired, "a question about %s is open already", q.Computer).Then("call again once it is answered")
		}
	} else {
		if err := d.manner.allows(len(d.open)); err != nil && !actor.Operator {
			return nil, err
		}
		q.Expires = time.Now().Add(questionLife)
		q.timer = time.AfterFunc(questionLife, func() {
			d.refuse(action.Errorf(action.ApprovalRequired, "nobody answered within %.0f minutes", questionLife.Minutes()).
				Then("tell the user, and ask again once they are there"),
				func(other *question) bool { return other == q })
		})
		d.open = append(d.open, q)
	}
	q.waiters++
	return q, nil
}

// Questions returns those that wait for a person, oldest first.
func (d *Desk) Questions() (open []action.Question) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, q := range d.open {
		if q.shown {
			open = append(open, q.Question)
		}
	}
	return open
}
