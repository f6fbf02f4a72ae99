package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

// run is one program under way.
type run struct {
	*Program
	caller *alias.Caller
	vars   variables
	// budget is the text that the whole report may hold.
	budget int
	// returned, if set, is the outcome of the use that is the next step, whose procedure a machine has run.
	returned *alias.Outcome
}

// record is all that is known of a step that has run.
type record struct {
	action.StepResult
	// said is its result in words, and effect what it changed on the screen. summary is that effect in one line.
	said, effect, summary string
	// sentInput says that it has an effect of its own, and not only news of an earlier step's.
	sentInput bool
}

// execute runs a program to its end, as the call's actor and within the call's budget for text.
// before hears the index of each step as it starts.
func (r *Runner) execute(ctx context.Context, call *action.Call, p *Program, before func(int)) *action.StepsResult {
	began := time.Now()
	state := &run{Program: p, vars: variables{}, budget: r.Limits.TextBytes(call.Budget),
		caller: &alias.Caller{Do: r.Do, Actor: call.Actor, Backlog: &alias.Backlog{}}}
	timed, cancel := ctx, func() {}
	if limit := p.request.Timeout.Or(0); limit > 0 {
		timed, cancel = context.WithTimeoutCause(ctx, limit, action.Errorf(action.Timeout, "the run has used its %v", limit).
			Then("send the remaining steps in another call"))
	}
	defer cancel()

	result := &action.StepsResult{Total: len(p.steps)}
	var records []*record
	resumeAt := 0
	for i, s := range p.steps {
		before(i)
		var rec *record
		if i >= resumeAt {
			rec = state.step(timed, s)
			resumeAt = i + doneAlready(p.request.Steps, i, rec.Error)
		}
		if i < resumeAt {
			rec = &record{StepResult: action.StepResult{Do: s.Do}, said: s.leftOut()}
		}
		records = append(records, rec)
		dropOldImages(records)
		if result.StopReason = stopReason(ctx, timed, s, rec); result.StopReason != "" {
			break
		}
		result.Completed++
	}
	if result.StopReason != "" {
		r.release(ctx, state.caller)
	}
	result.DryRun = state.caller.DryRun
	var observed *record
	if ctx.Err() == nil {
		observed = state.observe(ctx)
	}
	result.MS = time.Since(began).Milliseconds()
	state.report(result, records, observed)
	return result
}

func stopReason(ctx, timed context.Context, s *step, rec *record) string {
	switch {
	case rec.Error == nil:
		return ""
	case ctx.Err() != nil, rec.Error.Code == action.Halted, rec.Error.Code == action.Failsafe:
		return action.StopCancelled
	case rec.Error.Code == action.HumanInControl:
		return action.StopHuman
	case timed.Err() != nil:
		return action.StopTimeBudget
	case s.Optional && !needsPerson(rec.Error):
		return ""
	case rec.Expected != nil:
		return action.StopExpectation
	}
	return action.StopStepFailed
}

// needsPerson reports whether a step failed at a gate that the steps after it must not run into, optional or not.
func needsPerson(e *action.Error) bool {
	return e.Code == action.ApprovalRequired || e.Code == action.Failsafe || e.Code == action.FocusMoved
}

// observe takes the look at the end, if one is asked for.
func (r *run) observe(ctx context.Context) *record {
	switch what := r.request.Observe; what {
	case "", "none":
		if r.request.Dialect == "capsulate" { // The caller's next call may be a read.
			r.caller.CatchUp(ctx)
		}
		return nil
	case "outline", "both":
		return r.step(ctx, &step{Do: "look", args: object{"show": what}})
	default:
		return r.step(ctx, &step{Do: what, args: object{}, valueBytes: r.budget})
	}
}

// step runs a step, saves its variables and waits for what it expects.
func (r *run) step(ctx context.Context, s *step) *record {
	began, rec := time.Now(), &record{StepResult: action.StepResult{Do: s.Do}}
	r.caller.Replies = nil
	args, err := r.arguments(s, r.vars)
	for name := range s.Save {
		r.vars[name] = unsaved{}
	}
	var out *alias.Outcome
	if err == nil {
		do, args := emptyStep(s, args)
		out, err = r.carryOut(ctx, do, args, len(s.Save) > 0)
	}
	if out != nil {
		rec.Value, rec.said, rec.Image = cutValue(out.Value, cmp.Or(s.valueBytes, valueBytes)), out.Text, out.Image
		err = cmp.Or(err, r.save(s, out.Value))
	}
	if err == nil && s.expect != nil {
		err = r.expect(ctx, s, args["computer"])
		rec.Expected = new(err == nil)
	}
	if err == nil && s.Do != useVerb {
		rec.Repair = s.repaired(r.caller.Replies)
	}
	switch {
	case r.caller.DryRun && (errors.Is(err, alias.ErrDryRun) || action.Is(err, action.NotFound)):
		rec.said, rec.Expected = "Not carried out.", nil
	case err != nil && ctx.Err() != nil:
		rec.Error = action.AsError(context.Cause(ctx))
	case err != nil:
		rec.Error = action.AsError(err)
	}
	rec.hear(r.caller.Replies, r.budget)
	rec.MS = time.Since(began).Milliseconds()
	return rec
}

// carryOut can return an outcome with its error, as for a command that failed.
func (r *run) carryOut(ctx context.Context, do string, args object, whole bool) (*alias.Outcome, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	switch {
	case do == "":
		return &alias.Outcome{Value: object{}, Text: "The value is empty, so there was nothing to do."}, nil
	case do == useVerb && r.returned != nil:
		return r.returned, nil
	case do == useVerb:
		return r.useNow(ctx, args)
	}
	plan, isNative, err := r.plan(do, args)
	if err != nil {
		return nil, err
	}
	r.caller.Computer = r.request.Computer
	if name := args["computer"]; name != nil && name != "" {
		r.caller.Computer = AsText(name)
	}
	// What is only read out is best cut by its verb, which says how to go on. What is saved or reshaped must be whole.
	r.caller.Budget.TextBytes = 0
	if isNative && !whole {
		r.caller.Budget.TextBytes = r.budget * 4 / 5
	}
	began := time.Now()
	out, err := plan.Run(ctx, r.caller)
	if err != nil {
		return nil, err
	}
	if out.Unmet == nil {
		return out, nil
	}
	if do == "check" {
		r.recordFailedCheck(began, args, out.Unmet)
	}
	return out, out.Unmet
}

// recordFailedCheck gives the journal a check that did not hold, since the calls that it made may all have succeeded.
func (r *run) recordFailedCheck(began time.Time, args object, failure *action.Error) {
	r.runner.Record(&action.Entry{
		Time:       began,
		Actor:      action.Shorten(r.caller.Actor.Name, 80),
		Computer:   cmp.Or(strings.ToLower(strings.TrimSpace(r.caller.Computer)), action.DefaultComputer),
		Verb:       "check",
		Arguments:  encode(args),
		Outcome:    string(failure.Code),
		Message:    failure.Message,
		DurationMS: float64(time.Since(began).Milliseconds()),
	})
}

func (r *run) save(s *step, value any) (failure error) {
	if len(s.Save) == 0 {
		return nil
	}
	value = plain(value)
	for _, name := range slices.Sorted(maps.Keys(s.Save)) {
		if part, err := field(value, s.Save[name]); err == nil {
			r.vars[name] = part
		} else {
			failure = cmp.Or(failure, About(fmt.Sprintf("the step was done, but not save.%s", name), err))
		}
	}
	return failure
}

func (r *run) expect(ctx context.Context, s *step, computer any) error {
	do, args, err := s.expectation(r.vars)
	if err == nil {
		if args["computer"] == nil && computer != nil {
			args["computer"] = computer
		}
		// What the screen showed before the step's input is no sign that the step worked.
		if do == "wait" && args["since_input"] == nil && (s.args["no_wait"] == true || slices.ContainsFunc(r.caller.Replies, hasEffect)) {
			args["since_input"] = true
		}
		_, err = r.carryOut(ctx, do, args, false)
	}
	if errors.Is(err, alias.ErrDryRun) {
		return err
	}
	return About("the step was done, but not its expect", err)
}

func hasEffect(reply *action.Reply) bool { return reply.Effect != nil }

// hear adds the notes and effects of a step's replies.
func (rec *record) hear(replies []*action.Reply, budget int) {
	said := []string{cut(rec.said, budget)}
	var effects, summaries []string
	if rec.Image != nil {
		said = append(said, rec.Image.Text())
	}
	for _, reply := range replies {
		for _, note := range reply.Notes {
			if !slices.Contains(said, note) {
				said = append(said, note)
			}
		}
		for _, effect := range []*action.Effect{reply.Earlier, reply.Effect} {
			if effect != nil {
				effects = append(effects, effect.Text())
				summaries = append(summaries, effect.Summary())
			}
		}
		rec.sentInput = rec.sentInput || reply.Effect != nil
	}
	rec.said, rec.effect = join(said...), join(effects...)
	rec.summary = strings.Join(summaries, " | ")
	if remarks := cut(join(alias.Remarks(replies)...), valueBytes); remarks != "" {
		rec.Remarks = strings.Split(remarks, "\n")
	}
}

// join puts the parts that are not empty on lines of their own.
func join(parts ...string) string {
	var lines []string
	for _, part := range parts {
		if part = strings.TrimRight(part, "\n"); part != "" {
			lines = append(lines, part)
		}
	}
	return strings.Join(lines, "\n")
}
