package steps

import (
	"context"
	"reflect"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

const helpVerb = "help"

const helpOptions = `Any step may add:
optional: true, to go on if it fails. An exec fails by an exit code other than 0, unless it gives cmd.
once: NAME, on steps in a row such as a sign-in. All are left out if the first finds no target.
expect: the arguments of wait, which must then hold.
save: {NAME: field}, where a field is text, ref, stdout, exit_code, value, elements.0.name and so on, or "" for the whole. ` +
	`Later steps use {{NAME}} or {{NAME.field}}.
frame: NAME, to give points in a frame of the call's frames: {NAME: {origin: [x, y], scale, clamp: [[x0, y0], [x1, y1]]}}.
A step is any tool with its own arguments, or one of these (* is required).
check's element is {role, name, text, exact, state, window}; its pixel is {x, y, color, tolerance}.`

// ownSteps are the aliases that no tool can stand in for. The others are there for programs that were written for capsulate.
var ownSteps = []string{"check", "pause"}

func help(object) (*alias.Plan, error) {
	lines := []string{helpOptions}
	for _, verb := range action.Verbs {
		if !verb.Core && stepVerb(verb.Name) != nil {
			lines = append(lines, signature(verb.Name, verb.Arguments()))
		}
	}
	for _, name := range ownSteps {
		lines = append(lines, signature(name, action.ArgumentsOf(alias.Steps[name])))
	}
	lines = append(lines, signature(useVerb, action.ArgumentsOf(reflect.TypeFor[use]()))+" runs a skill's procedure",
		signature(askVerb, action.ArgumentsOf(reflect.TypeFor[ask]()))+" waits for values, in a skill's run")
	text := strings.Join(lines, "\n")
	return &alias.Plan{Run: func(context.Context, *alias.Caller) (*alias.Outcome, error) {
		return &alias.Outcome{Value: text, Text: text}, nil
	}}, nil
}

func signature(name string, arguments []action.Argument) string {
	var words []string
	for _, a := range arguments {
		word := a.Name
		if word == "computer" {
			continue
		}
		if a.Required {
			word += "*"
		}
		if a.Enum != nil {
			word += ": " + strings.Join(a.Enum, "|")
		}
		words = append(words, word)
	}
	return name + "(" + strings.Join(words, ", ") + ")"
}
