package steps

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

// form is one way to read a verb's arguments: as our own verb's, or as capsulate's.
type form struct {
	arguments []action.Argument
	plan      func(args object) (*alias.Plan, error)
	native    bool
}

// forms returns the ways to read a step, the likelier first.
func (p *Program) forms(do string, args object) (forms []form) {
	if do == helpVerb {
		return []form{{plan: help}}
	}
	if verb := stepVerb(do); verb != nil {
		forms = append(forms, form{verb.Arguments(), func(args object) (*alias.Plan, error) { return native(verb, args) }, true})
	}
	foreign := p.request.Dialect == "capsulate"
	if t := alias.Steps[do]; t != nil {
		forms = append(forms, form{action.ArgumentsOf(t), func(args object) (*alias.Plan, error) {
			op := reflect.New(t).Interface().(alias.Op)
			if err := action.DecodeValue(args, op); err != nil {
				return nil, err
			}
			return op.Plan(action.After{NoWait: foreign})
		}, false})
	}
	// In a list of keys a modifier joins the key after it, and a selector that is an object is not CSS.
	_, listed := args["keys"].([]any)
	if _, nested := args["selector"].(object); foreign || listed || nested {
		slices.Reverse(forms)
	}
	return forms
}

// plan reads a step in the first form that fits. If none does, the error is from the one that knows most of its fields.
func (p *Program) plan(do string, args object) (plan *alias.Plan, isNative bool, err error) {
	if p.quotes && do == action.Monitor.Name {
		return nil, false, action.Errorf(action.Invalid, "a skill cannot use monitor: its runs are stored, and the monitor's events never are").Then("use it in run_steps")
	}
	on := &action.LookRequest{}
	if err := cmp.Or(action.DecodeValue(object{"computer": standIn(args["computer"], anyText, 0)}, on), action.FoldComputer(on)); err != nil {
		return nil, false, err
	}
	var failure error
	fewest := len(args) + 1000
	for _, f := range p.forms(do, args) {
		shaped := f.shape(args)
		if plan, err = p.try(f, shaped); err == nil {
			return plan, f.native, nil
		}
		strangers := slices.DeleteFunc(slices.Sorted(maps.Keys(shaped)), func(name string) bool { return f.argument(name) != nil })
		if len(strangers) < fewest {
			fewest, failure = len(strangers), misspeltOption(strangers, f, err)
		}
	}
	return nil, false, failure
}

func (f form) argument(name string) *action.Argument {
	if i := slices.IndexFunc(f.arguments, func(a action.Argument) bool { return a.Name == name }); i >= 0 {
		return &f.arguments[i]
	}
	return nil
}

// shape lifts the fields of a nested selector, and drops a computer that the form leaves to its caller.
func (f form) shape(args object) object {
	args = maps.Clone(args)
	if f.argument("computer") == nil {
		delete(args, "computer")
	}
	if f.native || f.argument("exact") == nil {
		return args
	}
	switch selector := args["selector"].(type) {
	case object:
		delete(args, "selector")
		maps.Copy(args, selector)
	case unknown:
		delete(args, "selector")
		args["text"] = selector
	}
	return args
}

// misspeltOption mends the hint for an unknown field that is nearer to an option than to any argument.
func misspeltOption(strangers []string, f form, err error) error {
	e := action.AsError(err)
	if len(strangers) == 0 || !strings.HasPrefix(e.Message, "unknown argument") {
		return err
	}
	names := slices.Clone(optionNames[1:])
	for _, a := range f.arguments {
		names = append(names, a.Name)
	}
	return e.Then("%sThe fields are: %s", action.DidYouMean(strangers[0], names), strings.Join(names, ", "))
}

// try plans a step. Where variables are still unknown, it passes if any of several stand-ins for them does.
func (p *Program) try(f form, args object) (_ *alias.Plan, failure error) {
	attempts := 1
	if hasUnknown(args) {
		attempts = standIns
	}
	for n := range attempts {
		plan, err := f.plan(standInFields(args, f.arguments, n))
		if err == nil && plan.Request != nil {
			err = cmp.Or(plan.Request.Validate(), p.limits.Check(plan.Request))
		}
		if err == nil {
			return plan, nil
		}
		failure = cmp.Or(failure, err)
	}
	return nil, failure
}

// native plans one of our own verbs.
func native(verb *action.Verb, args object) (*alias.Plan, error) {
	request := verb.NewRequest()
	return &alias.Plan{Request: request, Run: func(ctx context.Context, c *alias.Caller) (*alias.Outcome, error) {
		reply, err := c.Call(ctx, request)
		if err != nil {
			return nil, err
		}
		out := &alias.Outcome{Text: reply.Result.Text(), Image: reply.Image}
		value := action.Step{"text": out.Text}
		if reply.Target != nil {
			value["element"] = reply.Target
		}
		text, err := json.Marshal(reply.Result)
		if err := cmp.Or(err, json.Unmarshal(text, &value)); err != nil {
			return nil, err
		}
		out.Value, out.Unmet = value, unmet(request, reply)
		return out, nil
	}}, action.DecodeValue(args, request)
}

// unmet returns what keeps the next step from building on a reply that is no error.
func unmet(request action.Request, reply *action.Reply) *action.Error {
	command, _ := reply.Result.(*action.Output)
	var run *action.SkillRun
	switch r := reply.Result.(type) {
	case *action.SkillResult:
		if what := request.(*action.SkillRequest).Action; what != "cancel" && what != "status" {
			run = r.Run
		}
	case *action.ComputerResult:
		run = r.Run
	case *action.WaitResult:
		run = r.SkillRun
		if request.(*action.WaitRequest).Until == "job" {
			command = r.Job
		}
	case *action.FindResult:
		if until := request.(*action.FindRequest).Until; until != "" && !r.Met {
			return action.Errorf(action.Timeout, "until=%s did not hold", until).Then("look, to see where things stand")
		}
	}
	switch {
	case reply.Failed(), run != nil && !run.Busy() && run.Status != action.RunSucceeded:
		return action.Errorf(action.Failed, "that run did not finish").Then("read its report")
	case command != nil && !command.Running && command.ExitCode != 0:
		return action.Errorf(action.Failed, "the command failed: %s", command.Status()).Then("mend it, or mark the step optional")
	}
	return nil
}
