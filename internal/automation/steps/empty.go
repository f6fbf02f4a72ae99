package steps

import (
	"maps"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

// loosenEmptySigns takes out of a step's effect the texts that hold an empty variable, since an application words those otherwise.
func (v variables) loosenEmptySigns(args object) object {
	signs, _ := args["effect"].([]any)
	holdsEmpty := func(value any) bool {
		return slices.ContainsFunc(Placeholders(action.JSON(value)), func(name string) bool { return v[name] == "" })
	}
	if !slices.ContainsFunc(signs, holdsEmpty) {
		return args
	}
	args = maps.Clone(args)
	signs = slices.Clone(signs)
	for i, sign := range signs {
		written, _ := sign.(object)
		switch {
		case !holdsEmpty(sign):
		case written["kind"] == action.SignPage || written["kind"] == action.SignOpened:
			signs[i] = object{"kind": written["kind"], "name": action.AnyText, "app": written["app"]}
		default:
			signs[i] = object{"kind": action.SignNothing}
		}
	}
	args["effect"] = signs
	return args
}

// emptyStep returns the step that does what s means once a variable has made its text or its choice empty.
// It returns no verb if there is nothing to do.
func emptyStep(s *step, args object) (do string, _ object) {
	isEmptied := func(name string) bool { return args[name] == "" && s.args[name] != "" }
	switch {
	case s.Do == action.ElementVerb.Name && args["action"] == "select" && isEmptied("value"):
		return "", nil
	case s.Do != action.Type.Name || !isEmptied("text") || args["clear"] == true || args["submit"] == true:
		return s.Do, args
	case args["ref"] == nil && args["name"] == nil && args["selector"] == nil: // Keys that follow a locator find their own field.
		return "", nil
	}
	focus := object{"action": "focus"}
	for _, name := range []string{"ref", "name", "role", "window", "selector", "computer"} {
		if args[name] != nil {
			focus[name] = args[name]
		}
	}
	return action.ElementVerb.Name, focus
}
