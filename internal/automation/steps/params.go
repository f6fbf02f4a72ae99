package steps

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
)

// bind works out the variables that a list of a skill's steps starts with, and the skill's inputs among them.
// inherited holds the inputs of a caller in the same skill.
func bind(spec *action.Spec, p action.Procedure, inherited, args object) (vars, inputs object, _ error) {
	declared := Merged(spec.Inputs, p.Params)
	names := slices.Sorted(maps.Keys(declared))
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if e := action.Errorf(action.Invalid, "there is no input %s", action.Quote(action.Shorten(name, 40))); len(names) == 0 {
			return nil, nil, e.Then("give none")
		} else if !slices.Contains(names, name) {
			return nil, nil, e.Then("%sThe inputs are: %s", action.DidYouMean(name, names), strings.Join(names, ", "))
		}
	}
	vars, inputs = object{}, Merged(inherited)
	needed := sync.OnceValue(func() map[string]bool { return mentioned(spec, p.Steps, map[string]map[string]bool{}) })
	for _, name := range names {
		param, value := declared[name], args[name]
		_, isParam := p.Params[name]
		if value == "" && !param.Required && param.Default == nil { // It is as if left out, whatever its type.
			vars[name] = ""
			continue
		}
		if value == nil {
			value = inherited[name]
		}
		if value == nil && param.Default != nil {
			value = plain(param.Default)
		}
		if value == nil {
			if param.Required && (isParam || needed()[name]) {
				return nil, nil, action.Errorf(action.Invalid, "the input %s is missing", name).Then("give %s", describe(param))
			}
			vars[name] = ""
			continue
		}
		value, err := fit(param, value)
		if err != nil {
			return nil, nil, About("the input "+name, err)
		}
		vars[name] = value
		if _, isInput := spec.Inputs[name]; isInput {
			inputs[name] = value
		}
	}
	return vars, inputs, nil
}

// Declared returns the inputs and parameters that a procedure can take. A nil skill has none.
func (s *Skill) Declared(procedure string) map[string]action.Param {
	if s == nil {
		return nil
	}
	return Merged(s.Spec.Inputs, s.Spec.Procedures[procedure].Params)
}

// Bind returns the values that a procedure starts with, given some inputs. "" stands for steps that are no procedure's.
func (s *Skill) Bind(procedure string, inputs action.Values) (action.Values, error) {
	p, err := s.procedure(procedure)
	if err != nil && procedure != "" {
		return nil, err
	}
	vars, _, err := bind(s.Spec, p, nil, inputs)
	return vars, err
}

// mentioned returns the variables that steps read, themselves or through their own skill's frames and procedures.
func mentioned(spec *action.Spec, steps []action.Step, known map[string]map[string]bool) map[string]bool {
	names := map[string]bool{}
	for _, s := range steps {
		frame, _ := s["frame"].(string)
		for _, name := range Placeholders(action.JSON([]any{s, spec.Frames[frame]})) {
			names[name] = true
		}
		if s["do"] != useVerb || s["skill"] != nil {
			continue
		}
		name, ok := s["procedure"].(string)
		if !ok {
			name = action.MainProcedure
		}
		callee := spec.Procedures[name]
		if _, seen := known[name]; !seen {
			known[name] = nil
			known[name] = mentioned(spec, callee.Steps, known)
		}
		args, _ := s["args"].(object)
		for inner := range known[name] {
			if _, isParam := callee.Params[inner]; !isParam && args[inner] == nil {
				names[inner] = true
			}
		}
	}
	return names
}

func describe(p action.Param) string {
	text := "a value"
	switch {
	case p.Enum != nil:
		text = "one of " + action.JSON(p.Enum)
	case p.Pattern != "":
		text = "a text that matches " + p.Pattern
	case p.Type != "" && p.Type != "any":
		text += " of type " + p.Type
	}
	if p.Description != "" {
		text += ": " + p.Description
	}
	return text
}

// fit converts a value to a parameter's type, from any spelling that can mean only one thing.
func fit(p action.Param, given any) (any, error) {
	if hasUnknown(given) {
		return unknown{}, nil
	}
	value, ok := convert(p.Type, given)
	if ok && p.Enum != nil && !slices.ContainsFunc(p.Enum, func(choice any) bool { return AsText(choice) == AsText(value) }) {
		i := slices.IndexFunc(p.Enum, func(choice any) bool { return strings.EqualFold(AsText(choice), AsText(value)) })
		ok = i >= 0
		if ok {
			value = plain(p.Enum[i])
		}
	}
	if ok && p.Pattern != "" {
		ok, _ = regexp.MatchString(p.Pattern, AsText(value)) // A pattern is checked when it is saved.
	}
	if !ok {
		return nil, action.Errorf(action.Invalid, "it cannot be %s", action.Shorten(action.JSON(given), 60)).Then("give %s", describe(p))
	}
	return value, nil
}

func convert(kind string, value any) (any, bool) {
	text, isText := value.(string)
	text = strings.TrimSpace(text)
	switch {
	case kind == "" || kind == "any":
		return value, true
	case kind == "boolean":
		word := strings.ToLower(strings.TrimSpace(AsText(value)))
		b, err := strconv.ParseBool(cmp.Or(map[string]string{"yes": "true", "no": "false", "on": "true", "off": "false"}[word], word))
		return b, err == nil
	case isText && kind != "string" && json.Valid([]byte(text)):
		value = plain(json.RawMessage(text))
	}
	switch v := value.(type) {
	case string, bool:
		return AsText(v), kind == "string"
	case json.Number:
		n, err := v.Float64()
		switch kind {
		case "string":
			return v.String(), true
		case "integer":
			if _, err := v.Int64(); err != nil {
				v = json.Number(strconv.FormatFloat(n, 'f', -1, 64))
			}
			return v, err == nil && n == math.Trunc(n)
		}
		return v, err == nil && kind == "number"
	case object:
		if kind == "point" && len(v) == 2 {
			return convert(kind, []any{v["x"], v["y"]})
		}
		return v, kind == "object"
	case []any:
		item, listed := map[string]string{"point": "number", "points": "point", "array": "any"}[kind]
		out, ok := make([]any, len(v)), listed && (kind != "point" || len(v) == 2)
		for i := 0; ok && i < len(v); i++ {
			out[i], ok = convert(item, v[i])
		}
		return out, ok
	}
	return nil, false
}

// checkParams refuses a declaration that no value could meet, or that its own default does not.
func checkParams(path string, params map[string]action.Param) error {
	for _, name := range slices.Sorted(maps.Keys(params)) {
		p, at := params[name], path+"."+action.Shorten(name, 60)
		if !variableName.MatchString(name) || name == folderVariable {
			return action.Errorf(action.Invalid, "%s: that cannot name an input", at).Then("use letters, digits, - and _, but not %s", folderVariable)
		}
		if _, err := regexp.Compile(p.Pattern); err != nil {
			return action.Errorf(action.Invalid, "%s.pattern: %v", at, err).Then("give a regular expression in RE2's syntax")
		}
		for i, value := range []any{p.Default, p.Example} {
			if _, err := fit(p, plain(value)); value != nil && err != nil {
				return About(at+[]string{".default", ".example"}[i], err)
			}
		}
	}
	return nil
}
