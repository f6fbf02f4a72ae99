package httpapi

import (
	"encoding/json"
	"reflect"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

type object = map[string]any

// schemas holds an OpenAPI document's named schemas.
type schemas map[string]object

func ref(name string) object { return object{"$ref": "#/components/schemas/" + name} }

// of describes a type as a caller writes it, if it is input, or else as encoding/json does.
func (all schemas) of(t reflect.Type, input bool) object {
	switch t {
	case reflect.TypeFor[time.Time]():
		return object{"type": "string", "format": "date-time"}
	case reflect.TypeFor[json.RawMessage]():
		return object{}
	case reflect.TypeFor[[]byte]():
		return object{"type": "string", "contentEncoding": "base64"}
	case reflect.TypeFor[action.Code]():
		return ref("Code")
	}
	switch t.Kind() {
	case reflect.Pointer:
		return all.of(t.Elem(), input)
	case reflect.Interface:
		return object{}
	case reflect.Slice, reflect.Array:
		return object{"type": "array", "items": all.of(t.Elem(), input)}
	case reflect.Map:
		return object{"type": "object", "additionalProperties": all.of(t.Elem(), input)}
	case reflect.Struct:
		if t.Name() == "" {
			return all.fields(t, input)
		}
		name := strings.ToUpper(t.Name()[:1]) + t.Name()[1:]
		// A type that goes both ways requires other fields in each.
		if input && !strings.HasSuffix(name, "Request") {
			name += "Input"
		}
		if all[name] == nil {
			all[name] = object{} // A type may hold itself.
			all[name] = all.fields(t, input)
		}
		return ref(name)
	}
	return object{"type": action.SchemaOf(t).Type}
}

func (all schemas) fields(t reflect.Type, input bool) object {
	properties, required := object{}, []string{}
	for _, f := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		p := all.of(f.Type, input)
		always := !input && !strings.Contains(options, "omit")
		if kind := f.Type.Kind(); always && len(p) > 0 && (kind == reflect.Slice || kind == reflect.Map || kind == reflect.Pointer) {
			p = object{"anyOf": []object{p, {"type": "null"}}}
		}
		if doc := f.Tag.Get("doc"); doc != "" {
			p["description"] = doc
		}
		if enum := f.Tag.Get("enum"); enum != "" {
			p["enum"] = strings.Split(enum, ",")
		}
		if properties[name] = p; always || input && f.Tag.Get("arg") == "required" {
			required = append(required, name)
		}
	}
	schema := object{"type": "object", "properties": properties}
	if len(required) > 0 {
		schema["required"] = required
	}
	if input { // Results may grow.
		schema["additionalProperties"] = false
	}
	return schema
}

// reply describes the answer of the verbs that have some type of result.
func (all schemas) reply(result action.Result) object {
	t := reflect.TypeOf(result).Elem()
	name := strings.TrimSuffix(t.Name(), "Result") + "Reply"
	all[name] = all.fields(reflect.TypeFor[answer](), false)
	all[name]["properties"].(object)["result"] = all.of(t, false)
	return ref(name)
}
