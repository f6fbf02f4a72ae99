package steps

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

var (
	variableName = regexp.MustCompile(`^[\pL\pN_-]+$`)
	placeholder  = regexp.MustCompile(`\{\{\s*([\pL\pN_-]+)((?:\.[\w-]+)*)\s*\}\}`)
)

// variables holds JSON values by name. While a list is checked, each is [unknown].
type variables map[string]any

// unknown is a value that will be known only when the list runs.
type unknown = action.Unknown

func hasUnknown(value any) bool {
	switch value := value.(type) {
	case object:
		return slices.ContainsFunc(slices.Collect(maps.Values(value)), hasUnknown)
	case []any:
		return slices.ContainsFunc(value, hasUnknown)
	}
	_, is := value.(unknown)
	return is
}

// knownFields returns the arguments that hold nothing unknown.
func knownFields(args object) object {
	known := maps.Clone(args)
	maps.DeleteFunc(known, func(_ string, value any) bool { return hasUnknown(value) })
	return known
}

// unsaved is the value of a variable whose step failed.
type unsaved struct{}

// fill returns a copy of args with the variables in place. What a variable holds is never read for further ones.
func (v variables) fill(args object) (object, error) {
	filled, err := v.expand(args)
	if err != nil {
		return nil, err
	}
	return filled.(object), nil
}

func (v variables) expand(value any) (_ any, err error) {
	switch value := value.(type) {
	case object:
		out := make(object, len(value))
		for name, inner := range value {
			if out[name], err = v.expand(inner); err != nil {
				return nil, err
			}
		}
		return out, nil
	case []any:
		out := make([]any, len(value))
		for i, inner := range value {
			if out[i], err = v.expand(inner); err != nil {
				return nil, err
			}
		}
		return out, nil
	case string:
		return v.expandText(value)
	}
	return value, nil
}

// longestText keeps a text with many placeholders from filling the daemon's memory.
const longestText = 48 << 20

func (v variables) expandText(text string) (any, error) {
	var out strings.Builder
	end, vague := 0, false
	for _, at := range placeholder.FindAllStringSubmatchIndex(text, -1) {
		name, path := text[at[2]:at[3]], strings.TrimPrefix(text[at[4]:at[5]], ".")
		value, known := v[name]
		if !known {
			continue
		}
		switch value.(type) {
		case unsaved:
			return nil, action.Errorf(action.NotFound, "{{%s}} has no value, because the step that saves it failed", name).Then("mend that step")
		case unknown:
			vague = true
		default:
			var err error
			if value, err = field(value, path); err != nil {
				return nil, About("{{"+name+"}}", err)
			}
		}
		if at[1]-at[0] == len(text) {
			return clone(value), nil
		}
		out.WriteString(text[end:at[0]] + AsText(value))
		end = at[1]
		if out.Len() > longestText {
			return nil, action.Errorf(action.LimitExceeded, "with {{%s}} filled in, a text is over %d bytes", name, longestText).Then("pass it through a file")
		}
	}
	out.WriteString(text[end:])
	if vague {
		return unknown{}, nil
	}
	return out.String(), nil
}

// Placeholders returns the names of the variables that a text holds.
func Placeholders(text string) (names []string) {
	for _, found := range placeholder.FindAllStringSubmatch(text, -1) {
		names = append(names, found[1])
	}
	return names
}

// RenamePlaceholders gives the variables in a text the names that a map has for them.
func RenamePlaceholders(text string, names map[string]string) string {
	return placeholder.ReplaceAllStringFunc(text, func(written string) string {
		found := placeholder.FindStringSubmatch(written)
		if names[found[1]] == "" {
			return written
		}
		return "{{" + names[found[1]] + found[2] + "}}"
	})
}

// clone keeps a frame from changing a saved value.
func clone(value any) any {
	copied, _ := variables{}.expand(value) // Without variables nothing fails.
	return copied
}

// Merged returns a new map with the entries of all, where a later one replaces an earlier.
func Merged[M ~map[string]V, V any](all ...M) M {
	merged := M{}
	for _, some := range all {
		maps.Copy(merged, some)
	}
	return merged
}

// AsText returns a value as it is put into a text.
func AsText(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return action.JSON(value)
}

// encode writes a value that came from JSON, or from a result's own types.
func encode(value any) json.RawMessage { return json.RawMessage(action.JSON(value)) }

// plain returns a value as JSON's own types hold it.
func plain(value any) any { return Recode[action.Step](object{"": value})[""] }

// Recode returns what a value's JSON gives as a T, which must be able to hold it. The two share nothing.
func Recode[T any](value any) (out T) {
	_ = json.Unmarshal(encode(value), &out) // encode gives only valid JSON.
	return out
}

// field follows a path such as elements.0.name. The empty path gives the whole.
func field(value any, path string) (any, error) {
	for name := range strings.FieldsFuncSeq(path, func(c rune) bool { return c == '.' || c == '[' || c == ']' }) {
		inner, ok := member(value, name)
		if !ok {
			has := "it is " + action.Shorten(action.JSON(value), 60)
			if fields, ok := value.(object); ok {
				has = "the fields are: " + action.Shorten(strings.Join(slices.Sorted(maps.Keys(fields)), ", "), 300)
			}
			return nil, action.Errorf(action.NotFound, "there is no field %q; %s", name, has).Then(`name one that there is, or "" for the whole`)
		}
		value = inner
	}
	return value, nil
}

// member takes exitCode for exit_code, and looks into the element or the window that a result is about.
func member(value any, name string) (any, bool) {
	switch value := value.(type) {
	case string:
		return value, name == "text" || name == "content"
	case []any:
		if i, err := strconv.Atoi(name); err == nil {
			if i < 0 || i >= len(value) {
				return nil, false
			}
			return value[i], true
		}
		if axis := strings.Index("xy", name); len(value) == 2 && len(name) == 1 && axis >= 0 {
			if _, isPoint := value[0].(json.Number); isPoint {
				return value[axis], true
			}
		}
		if len(value) > 0 {
			return member(value[0], name)
		}
	case object:
		if inner, ok := value[name]; ok {
			return inner, true
		}
		fold := func(s string) string { return strings.ToLower(strings.ReplaceAll(s, "_", "")) }
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if fold(key) == fold(name) {
				return value[key], true
			}
		}
		return member(cmp.Or(value["element"], value["window"], value["elements"], value["bounds"]), name)
	}
	return nil, false
}
