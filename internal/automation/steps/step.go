package steps

import (
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

type object = map[string]any

// step is a written step, with its options set apart from its verb's arguments. The tagged fields are decoded from those options.
type step struct {
	Do       string            `json:"do" arg:"required"`
	Frame    string            `json:"frame"`
	Save     map[string]string `json:"save"`
	Optional bool              `json:"optional"`
	Once     string            `json:"once"`

	written      action.Step
	args, expect object
	// valueBytes, if set, replaces the usual bound on its value in a report.
	valueBytes int
}

// optionNames are the fields that any step may carry.
var optionNames = []string{"do", "frame", "save", "optional", "once", "expect"}

// parse returns the step with its error too, if its verb is known.
func parse(written action.Step) (*step, error) {
	args, given := object{}, object{}
	for name, value := range written {
		if value == nil {
			continue
		}
		if slices.Contains(optionNames, name) {
			given[name] = value
		} else {
			args[name] = value
		}
	}
	expect := given["expect"]
	delete(given, "expect")
	s := &step{written: written, args: args}
	if err := action.DecodeValue(given, s); err != nil {
		return nil, err
	}
	s.Do = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(s.Do)), "-", "_")
	if err := checkVerb(s.Do); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(s.Save)) {
		if !variableName.MatchString(name) {
			return s, action.Errorf(action.Invalid, "save: %q cannot name a variable", action.Shorten(name, 40)).Then("use letters, digits, - and _")
		}
	}
	s.expect, _ = expect.(object)
	if expect != nil && s.expect == nil {
		return s, action.Errorf(action.Invalid, "expect is not an object").Then(`give the arguments of wait, such as {"until": "text", "value": "Saved"}`)
	}
	return s, nil
}

// doneAlready returns how many steps to leave out, from the one at an index, which has failed. They are
// those that share its once, if it is the first of them and has found no target.
func doneAlready(list []action.Step, at int, failure *action.Error) (count int) {
	once, _ := list[at]["once"].(string)
	if once == "" || failure == nil || failure.Code != action.NotFound || at > 0 && list[at-1]["once"] == once {
		return 0
	}
	for at+count < len(list) && list[at+count]["once"] == once {
		count++
	}
	return count
}

// leftOut says why a step with once was not done.
func (s *step) leftOut() string {
	return "Left out: " + action.Quote(s.Once) + " seems to be done already, since its first step finds no target."
}

// stepVerb returns the verb of that name, if it can be a step.
func stepVerb(name string) *action.Verb {
	if verb, err := action.Lookup(name); err == nil && !verb.Operator && !verb.Streams && verb != action.RunSteps {
		return verb
	}
	return nil
}

func checkVerb(name string) error {
	if name == helpVerb || name == useVerb || name == askVerb || stepVerb(name) != nil || alias.Steps[name] != nil {
		return nil
	}
	if _, err := action.Lookup(name); err == nil {
		return action.Errorf(action.Invalid, "do: %s cannot be a step", name).Then(`{"do": "help"} lists what can`)
	}
	names := append(slices.Sorted(maps.Keys(alias.Steps)), useVerb, askVerb)
	for _, verb := range action.Verbs {
		if stepVerb(verb.Name) != nil {
			names = append(names, verb.Name)
		}
	}
	return action.Errorf(action.Invalid, "do: there is no verb %q", action.Shorten(name, 40)).
		Then(`did you mean %q? {"do": "help"} lists them`, action.Nearest(name, names))
}

// expectation returns the wait that a step's expect stands for, which its fields tell.
func (s *step) expectation(vars variables) (do string, args object, err error) {
	if args, err = vars.fill(s.expect); err != nil {
		return "", nil, err
	}
	_, css := args["selector"].(string)
	_, nested := args["selector"].(object)
	switch {
	case args["until"] != nil:
		return "wait", args, nil
	case args["condition"] != nil:
		return "wait_for", args, nil
	case !nested && (css || args["ref"] != nil || strings.HasPrefix(s.Do, "browser")):
		return "browser_wait", args, nil
	}
	return "wait_element", args, nil
}
