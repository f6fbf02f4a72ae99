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

// form is one way to read a step's arguments: as our own verb's, or as capsulate's.
type form struct {
	// arguments is the struct that they are decoded into.
	arguments reflect.Type
	plan      func(args object) (*alias.Plan, error)
	native    bool
}

// formOf says how a step is read. Where both dialects have its verb, it is in the one that
// knows more of its fields, and if they know as many, in the list's own.
func (p *Program) formOf(do string, args object) form {
	verb, foreign := stepVerb(do), alias.Steps[do]
	isCapsulate := p.request.Dialect == "capsulate"
	theirs := form{arguments: foreign, plan: func(args object) (*alias.Plan, error) {
		op := reflect.New(foreign).Interface().(alias.Op)
		err := action.DecodeValue(args, op)
		if err != nil {
			return nil, err
		}
		return op.Plan(action.After{NoWait: isCapsulate})
	}}
	switch {
	case do == helpVerb:
		return form{arguments: reflect.TypeFor[struct{}](), plan: help}
	case verb == nil:
		return theirs
	}

	ours := form{arguments: reflect.TypeOf(verb.NewRequest()).Elem(), native: true}
	ours.plan = func(args object) (*alias.Plan, error) { return native(verb, args) }
	if foreign == nil {
		return ours
	}
	// In capsulate's list of keys a modifier joins the key after it, and a selector that is an object is not CSS.
	_, listsKeys := args["keys"].([]any)
	_, nestsSelector := args["selector"].(object)
	lead := len(ours.unknownFields(args)) - len(theirs.unknownFields(args))
	if lead > 0 || lead == 0 && (isCapsulate || listsKeys || nestsSelector) {
		return theirs
	}
	return ours
}

// unknownFields returns the fields of a step that a form does not have, or whose choice it does not have.
func (f form) unknownFields(args object) []string {
	args = f.shape(args)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(args)), func(name string) bool {
		a := f.argument(name)
		word, isWord := args[name].(string)
		return a != nil && (a.Enum == nil || !isWord || slices.Contains(a.Enum, strings.ToLower(word)))
	})
}

// plan checks a step, and makes it ready to run. While it holds values that are not yet known, only
// its other fields are checked, each by itself, and there is no plan.
func (p *Program) plan(do string, args object) (plan *alias.Plan, isNative bool, err error) {
	if p.stored && do == action.Monitor.Name {
		return nil, false, action.Errorf(action.Invalid, "a skill cannot use monitor: its runs are stored, and the monitor's events never are").
			Then("use it in run_steps")
	}
	err = checkComputer(args["computer"])
	if err != nil {
		return nil, false, err
	}
	f := p.formOf(do, args)
	args = f.shape(args)
	err = f.checkNames(args)
	if err != nil {
		return nil, false, err
	}
	if hasUnknown(args) {
		return nil, f.native, action.CheckShape(args, f.arguments)
	}
	plan, err = f.plan(args)
	if err == nil && plan.Request != nil {
		err = cmp.Or(plan.Request.Validate(), p.runner.Limits.Check(plan.Request))
	}
	return plan, f.native, err
}

func checkComputer(name any) error {
	if hasUnknown(name) {
		return nil
	}
	on := &action.LookRequest{}
	return cmp.Or(action.DecodeValue(object{"computer": name}, on), action.FoldComputer(on))
}

func (f form) argument(name string) *action.Argument {
	arguments := action.ArgumentsOf(f.arguments)
	i := slices.IndexFunc(arguments, func(a action.Argument) bool { return a.Name == name })
	if i < 0 {
		return nil
	}
	return &arguments[i]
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

// checkNames refuses a field that is neither an argument nor an option, and names the nearest of both.
func (f form) checkNames(args object) error {
	names := slices.Clone(optionNames[1:])
	for _, a := range action.ArgumentsOf(f.arguments) {
		names = append(names, a.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if f.argument(name) == nil {
			return action.Errorf(action.Invalid, "unknown argument %q", name).
				Then("%sThe fields are: %s", action.DidYouMean(name, names), strings.Join(names, ", "))
		}
	}
	return nil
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
		if op := action.OpOf(request); op.Class != action.Read && !op.Is(action.Stops) {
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
