package gate

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/policy/stop"
)

// checkRequest refuses what is wrong whatever the state of things.
func (g *Gate) checkRequest(a *admission) (err error) {
	call := a.call
	a.arguments, err = json.Marshal(call.Request)
	if err != nil {
		return err
	}
	if err := action.FoldComputer(call.Request); err != nil {
		return err
	}
	if call.NamesComputer() {
		a.entry.Computer = call.Computer()
	}
	switch size, limit := len(a.arguments), g.opts.Limits.RequestBytes; {
	case !slices.Contains(action.Verbs, call.Verb):
		return action.Errorf(action.Invalid, "there is no verb %q", call.Verb.Name)
	case call.Verb.Operator && !call.Actor.Operator:
		return action.Errorf(action.Denied, "only the operator may call %s", call.Verb.Name).Then("ask the person who runs Cubicle")
	case call.Verb.Streams && call.Streams == nil:
		return action.Errorf(action.Invalid, "%s needs streams", call.Verb.Name).Then("use `cubicle exec`, `shell` or `cp`")
	case size > limit:
		return action.Errorf(action.LimitExceeded, "the request's size is %d, over the limit of %d (request_bytes)", size, limit).
			Then("send less in one call, or use `cubicle cp`")
	}
	if err := call.Verb.CheckChoices(call.Request); err != nil {
		return err
	}
	if err := call.Request.Validate(); err != nil {
		return err
	}
	a.op = call.Op() // Validate may have tidied the arguments that choose it.
	return g.opts.Limits.Check(call.Request)
}

// checkCredential lets a call over HTTP run if its token or link allows it, and for as long as that lasts.
func (g *Gate) checkCredential(a *admission) error {
	grant := a.call.Actor.Grant
	if grant == nil {
		return nil
	}
	ctx, release, err := g.opts.Credentials.Bind(a.ctx, grant.ID)
	if err != nil {
		return err
	}
	a.ctx, a.credential = ctx, ctx
	a.cleanups = append(a.cleanups, release)

	switch {
	case a.op.AllowedTo(grant.Scope):
		return nil
	case grant.Scope == action.ScopeRead || grant.Scope == action.ScopeUse:
		return action.Errorf(action.Denied, "a token with the scope %s does not allow this use of %s", grant.Scope, a.op.Verb()).
			Then("ask the operator for a token with a wider scope")
	}
	return action.Errorf(action.Denied, "a %s link does not allow this use of %s", grant.Scope, a.op.Verb()).Then("ask for a link that does")
}

// checkReach keeps a caller that is confined to some computers from using any other.
func (g *Gate) checkReach(a *admission) error {
	actor := a.call.Actor
	if !actor.Confined() {
		return nil
	}
	refuse := func(what, instead string) error {
		return action.Errorf(action.Denied, "this credential is only for %s, so it cannot %s", strings.Join(actor.Grant.Computers, ", "), what).
			Then("%s", cmp.Or(instead, "give computer="+strings.Join(actor.Grant.Computers, " or ")))
	}

	reach := a.call.Reach()
	if reach.Beyond != "" {
		return refuse(reach.Beyond, reach.Instead)
	}
	for _, name := range reach.Computers {
		if !actor.Reaches(name) {
			return refuse("use "+name, "")
		}
	}
	return nil
}

// track puts the call among those under way, where the checks that follow can cut it short later.
func (g *Gate) track(a *admission) error {
	a.terms = g.terms(a.call.Actor, a.call.Computer())
	ctx, leave := g.opts.Calls.Enter(a.ctx, dispatch.Running{
		Call:       a.call,
		Op:         a.op,
		Computer:   a.terms.computer,
		Real:       a.terms.isReal,
		Supervised: a.supervised(),
	})
	a.ctx = ctx
	a.cleanups = append(a.cleanups, leave)
	return nil
}

func (g *Gate) checkStopSwitch(a *admission) error {
	thrown := a.terms.killed || g.opts.Stop.Halted()
	if !thrown {
		return nil
	}
	narrows := a.op.Is(action.SetsNetwork) && g.opts.Computers.Narrows(a.call)
	if !stop.Bars(a.call, narrows) {
		return nil
	}
	if a.terms.killed {
		return action.Errorf(action.Halted, "the operator has set the kill switch (kill_switch), so nothing was done").Then("stop work and tell the operator")
	}
	return stop.Refusal(a.call, a.terms.isReal)
}

func (g *Gate) checkScreen(a *admission) error {
	leave, err := g.opts.Screens.Admit(a.ctx, a.call)
	if err != nil {
		return err
	}
	a.cleanups = append(a.cleanups, func() { leave(a.reply) })
	return nil
}

// approvable reports whether the operation is one that a person can be asked to approve.
func (a *admission) approvable() bool {
	onlyStops := a.op.Is(action.Stops) && !a.op.Is(action.Destroys)
	return a.changes() && a.terms.computer != "" && !a.op.Is(action.Asks) && !onlyStops
}

// supervised reports whether the call has to wait while a person is asked a question.
func (a *admission) supervised() bool {
	if !a.approvable() {
		return false
	}
	if a.call.ByHand() {
		// A link needs no approval. But on a real desktop the agent may be the one who has it.
		return a.terms.isReal && !a.call.Actor.Operator
	}
	return a.terms.isReal || a.terms.approval
}

// ownControls catches an agent that means well and has read the manual. One that hides the words gets past it.
var ownControls = regexp.MustCompile(`(?i)\bcubicle(\.exe)?[\\"', ]+(--\S+[\\"', ]+([^- ]\S* +)?)*(do[\\"', ]+)?(approve|resume[-_]all)\b`)

// checkApproval refuses an agent's change that lacks what a person must give.
func (g *Gate) checkApproval(a *admission) error {
	t, byAgent := a.terms, !a.call.ByHand()
	if byAgent && a.approvable() {
		changed := g.opts.Desk.NoteBypass(t.computer, a.call.Actor.Allowed.Bypass)
		if changed {
			g.opts.Computers.PushSettings(a.ctx, t.computer)
		}
	}
	if !a.supervised() {
		return nil
	}
	runsCode := a.op.Class == action.Input || a.op.Is(action.NeedsCommands)
	if runsCode && t.isReal && ownControls.Match(a.arguments) {
		return action.Errorf(action.Denied, "nothing was done: that command is for a person, and may not come from an agent").Then("%s", action.HowToAsk)
	}

	ctx, leave, err := g.opts.Desk.Admit(a.ctx, a.op, t.computer, t.isReal, byAgent && t.needsApproval())
	if err != nil {
		return err
	}
	a.cleanups = append(a.cleanups, leave)
	if byAgent && t.presence && !g.opts.Present() {
		return action.Errorf(action.ApprovalRequired, "nothing was done: the operator must be present too (require_presence), and has not been seen lately").
			Then("tell the user that Cubicle needs its presence check (`cubicle presence open`), and call again after it")
	}
	if !a.op.Is(action.Destroys) { // That ends the approval, which must not cut it short.
		a.ctx = ctx
	}
	return nil
}

// checkDryRun holds back every change but a question, and the operator's own controls.
func (g *Gate) checkDryRun(a *admission) error {
	control := a.op.Scope == action.ScopeOperator && a.op.Is(action.Stops|action.Overrides)
	if (g.opts.DryRun || a.call.Actor.DryRun) && a.changes() && !control && !a.op.Is(action.Asks) {
		a.reply = &action.Reply{DryRun: true}
	}
	return nil
}

// checkRate counts actions, but not those of a person at the console.
func (g *Gate) checkRate(a *admission) error {
	if !a.changes() || a.call.Actor.Person != "" || a.op.Is(action.Stops|action.Overrides|action.Asks) {
		return nil
	}
	return g.rate.take(a.terms.computer, a.terms.rate, a.entry.Time)
}
