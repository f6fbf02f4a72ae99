package steps

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// unknown is a value that will be known only when the list runs.
type unknown struct {
	// within is set if the value is a text in which each variable has left a hole.
	within string
}

const hole = "\uFFFF"

// Between them, the stand-ins suit every argument: a count, a size, a key, a variable, a colour, base64.
var (
	standInNumbers = []string{"1", "100"}
	standInTexts   = []string{"1", "A=1", "#000000", "AAAA", "00"}
)

// standIns is enough attempts to try each number with each text, and each of a list of choices.
const standIns = 20

// anyText stands for an argument that is not declared.
var anyText = action.Argument{Type: reflect.TypeFor[string]()}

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

// standInFields returns args with the nth stand-in for each unknown value.
func standInFields(args object, declared []action.Argument, n int) object {
	if !hasUnknown(args) {
		return args
	}
	out := object{}
	for name, value := range args {
		out[name] = standIn(value, *cmp.Or(form{arguments: declared}.argument(name), &anyText), n)
	}
	return out
}

func standIn(value any, a action.Argument, n int) any {
	t := a.Type
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	var fields []action.Argument
	item := anyText
	switch t.Kind() {
	case reflect.Struct:
		fields = action.ArgumentsOf(t)
		item.Type = reflect.TypeFor[int]() // A point or a region, written as a list.
	case reflect.Slice:
		item.Type = t.Elem()
	}
	switch value := value.(type) {
	case object:
		return standInFields(value, fields, n)
	case []any:
		out := make([]any, len(value))
		for i := range value {
			out[i] = standIn(value[i], item, n)
		}
		return out
	case unknown:
		text := standInTexts[n%len(standInTexts)]
		switch {
		case a.Enum != nil:
			return a.Enum[n%len(a.Enum)]
		case value.within != "":
			return strings.ReplaceAll(value.within, hole, text)
		case t.Kind() == reflect.String:
			return text
		case t.Kind() == reflect.Slice:
			return standIn([]any{value, value}, a, n)
		case t.Kind() == reflect.Struct || t.Kind() == reflect.Map:
			whole := object{}
			for i, f := range fields {
				if f.Required || i == 0 {
					whole[f.Name] = value
				}
			}
			return standInFields(whole, fields, n)
		case t.Kind() == reflect.Bool:
			return n%2 == 0
		}
		return standInNumbers[n%len(standInNumbers)]
	}
	return value
}
