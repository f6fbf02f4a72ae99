package skill

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
)

// renameInputs gives a spec's inputs other names, wherever they are used. names holds each new name by the old.
func renameInputs(spec *action.Spec, names map[string]string) error {
	if len(names) == 0 {
		return nil
	}
	used := steps.Placeholders(action.JSON(spec))
	inputs := maps.Clone(spec.Inputs)
	for old := range names {
		delete(inputs, old)
	}
	for _, old := range slices.Sorted(maps.Keys(names)) {
		param, exists := spec.Inputs[old]
		_, taken := inputs[names[old]]
		switch {
		case !exists:
			return action.Errorf(action.NotFound, "there is no input %s to rename", action.Quote(action.Shorten(old, 40))).Then("give one of spec.inputs")
		case taken, slices.Contains(used, names[old]) && names[names[old]] == "":
			return action.Errorf(action.Exists, "the name %s is in use in the skill", action.Quote(action.Shorten(names[old], 40))).Then("choose another")
		}
		inputs[names[old]] = param
	}

	spec.Inputs = inputs
	for _, p := range spec.Procedures {
		renameKeys(p.Params, names)
		renameArguments(p.Steps, names)
	}
	for _, check := range spec.Checks {
		renameArguments(check.Steps, names)
	}
	text := steps.RenamePlaceholders(action.JSON(spec), names)
	*spec = action.Spec{}
	return json.Unmarshal([]byte(text), spec)
}

// renameArguments renames the inputs that steps give to procedures of their own skill.
func renameArguments(list []action.Step, names map[string]string) {
	for _, step := range list {
		args, _ := step["args"].(map[string]any)
		if step["do"] == "use" && step["skill"] == nil {
			renameKeys(args, names)
		}
	}
}

func renameKeys[V any](values map[string]V, names map[string]string) {
	before := maps.Clone(values)
	maps.DeleteFunc(values, func(name string, _ V) bool { return names[name] != "" })
	for old, value := range before {
		if names[old] != "" {
			values[names[old]] = value
		}
	}
}
