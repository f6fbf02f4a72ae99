package action

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Decode reads and validates a verb's arguments as a model or a person wrote them.
func (v *Verb) Decode(args []byte) (Request, error) {
	r := v.NewRequest()
	if err := DecodeInto(args, r); err != nil {
		return nil, err
	}
	return r, r.Validate()
}

// DecodeInto fills a struct that is tagged as a [Request] is. It refuses unknown
// arguments, and takes any spelling that can mean only one thing: null for an
// absent argument, "3" for 3, [1, 2] for a point, "Left" for left.
func DecodeInto(args []byte, into any) error {
	var value any
	if len(bytes.TrimSpace(args)) > 0 {
		if err := unmarshalExact(args, &value); err != nil {
			return Errorf(Invalid, "the arguments are not JSON: %v", err).Then("give one JSON object")
		}
	}
	if value == nil {
		value = map[string]any{}
	}
	value, err := conform("", value, reflect.TypeOf(into))
	if err != nil {
		return err
	}
	clean, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(clean, into)
	}
	if err != nil {
		return Errorf(Invalid, "%v", err).Then("correct that argument")
	}
	return nil
}

// DecodeValue is [DecodeInto] for arguments that have been read from JSON already.
func DecodeValue(args, into any) error {
	text, err := json.Marshal(args)
	if err != nil {
		return err
	}
	return DecodeInto(text, into)
}

// Unknown stands, for [CheckShape], in the place of a value that is not known yet.
type Unknown struct{}

// CheckShape refuses what [DecodeValue] would for a struct type, whatever its [Unknown] values turn out to be.
func CheckShape(args map[string]any, t reflect.Type) error {
	_, err := conform("", args, t)
	return err
}

// unmarshalExact keeps numbers as they were written.
func unmarshalExact(data []byte, into any) error {
	var one json.RawMessage
	if err := json.Unmarshal(data, &one); err != nil {
		return err
	}
	d := json.NewDecoder(bytes.NewReader(one))
	d.UseNumber()
	return d.Decode(into)
}

// conform rewrites value into the JSON shape of t.
func conform(path string, value any, t reflect.Type) (any, error) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if value == (Unknown{}) {
		return value, nil
	}
	text, isText := value.(string)
	switch t.Kind() {
	case reflect.Interface:
		return value, nil
	case reflect.String:
		switch value.(type) {
		case string, json.Number, bool:
			return fmt.Sprint(value), nil
		case []any:
			if t == reflect.TypeFor[Keys]() {
				keys, err := conformList(path, value, reflect.TypeFor[[]string]())
				return strings.TrimSpace(fmt.Sprintln(keys...)), err
			}
		}
	case reflect.Bool:
		if b, err := strconv.ParseBool(fmt.Sprint(value)); err == nil {
			return b, nil
		}
	case reflect.Slice, reflect.Struct, reflect.Map:
		var nested any
		if isText && strings.IndexAny(text, "[{") == 0 && unmarshalExact([]byte(text), &nested) == nil {
			value = nested
		}
		switch t.Kind() {
		case reflect.Slice:
			return conformList(path, value, t)
		case reflect.Struct:
			return conformObject(path, value, t)
		}
		if object, ok := value.(map[string]any); ok {
			return conformMap(path, object, t.Elem())
		}
	default:
		if n, err := strconv.ParseFloat(strings.TrimSpace(fmt.Sprint(value)), 64); err == nil && math.Abs(n) < 1<<53 {
			if t.Kind() == reflect.Float64 {
				return n, nil
			}
			return int64(math.Round(n)), nil
		}
	}
	return nil, wrongType(path, value, t)
}

func conformList(path string, value any, t reflect.Type) ([]any, error) {
	var list []any
	switch v := value.(type) {
	case []any:
		list = v
	case map[string]any:
		if t != reflect.TypeFor[Env]() {
			return nil, wrongType(path, value, t)
		}
		for _, name := range slices.Sorted(maps.Keys(v)) {
			text, err := conform(path+"."+name, v[name], t.Elem())
			if err != nil {
				return nil, err
			}
			list = append(list, fmt.Sprint(name, "=", text))
		}
	default:
		list = []any{v}
	}
	out := make([]any, len(list))
	for i, item := range list {
		var err error
		if out[i], err = conform(fmt.Sprintf("%s[%d]", path, i), item, t.Elem()); err != nil {
			return nil, err
		}
	}
	return out, nil
}

// conformMap looks into a map of structs. Any other is left as it is.
func conformMap(path string, object map[string]any, item reflect.Type) (_ any, err error) {
	if item.Kind() != reflect.Struct {
		return object, nil
	}
	out := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if out[name], err = conform(path+"."+name, object[name], item); err != nil {
			return nil, err
		}
	}
	return out, nil
}

func conformObject(path string, value any, t reflect.Type) (any, error) {
	args := ArgumentsOf(t)
	object, ok := value.(map[string]any)
	if list, isList := value.([]any); isList && path != "" && len(list) == len(args) {
		object, ok = map[string]any{}, true
		for i, a := range args {
			object[a.Name] = list[i]
		}
	}
	if !ok {
		return nil, wrongType(path, value, t)
	}
	part := "argument"
	if path != "" {
		part = "field"
		path += "."
	}
	names := each(args, func(a Argument) string { return a.Name })
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if !slices.Contains(names, name) {
			return nil, Errorf(Invalid, "unknown %s %q", part, path+name).
				Then("%sThe %ss are: %s", DidYouMean(name, names), part, strings.Join(names, ", "))
		}
	}
	out := map[string]any{}
	for _, a := range args {
		v := object[a.Name]
		if v == nil || v == "" && (a.Enum != nil || SchemaOf(a.Type).Type != "string") {
			if a.Required {
				return nil, Errorf(Invalid, "%q is missing", path+a.Name).Then("give %s", a.describe())
			}
			continue
		}
		v, err := conform(path+a.Name, v, a.Type)
		if err != nil {
			return nil, err
		}
		if a.Enum != nil && v != (Unknown{}) {
			word := foldChoice(fmt.Sprint(v))
			if !slices.Contains(a.Enum, word) {
				return nil, Errorf(Invalid, "%s cannot be %q", path+a.Name, v).Then("give %s", a.describe())
			}
			v = word
		}
		out[a.Name] = v
	}
	return out, nil
}

var wordJoiners = strings.NewReplacer("-", "_", " ", "_")

// foldChoice spells a word as an enum does.
func foldChoice(word string) string {
	return wordJoiners.Replace(strings.ToLower(strings.TrimSpace(word)))
}

func (a Argument) describe() string {
	if a.Enum != nil {
		return "one of: " + strings.Join(a.Enum, ", ")
	}
	return "a value of type " + SchemaOf(a.Type).Type
}

func wrongType(path string, value any, t reflect.Type) error {
	if path == "" {
		path = "the arguments"
	}
	got, _ := json.Marshal(value)
	return Errorf(Invalid, "%s cannot be %s", path, Shorten(string(got), 60)).Then("give a value of type %s", SchemaOf(t).Type)
}
