package httpapi

import (
	"reflect"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

type object = map[string]any

// schemas holds an OpenAPI document's named schemas.
type schemas map[string]object

func ref(name string) object { return object{"$ref": "#/components/schemas/" + name} }

// of describes a type as a caller writes it, if it is input, or else as encoding/json does.
func (all schemas) of(t reflect.Type, input bool) object {
	kind, t := action.KindOf(t)
	if t == reflect.TypeFor[action.Code]() {
		return ref("Code")
	}
	switch kind {
	case action.KindAny:
		return object{}
	case action.KindTime:
		return object{"type": "string", "format": "date-time"}
	case action.KindBytes:
		return object{"type": "string", "contentEncoding": "base64"}
	case action.KindList:
		return object{"type": "array", "items": all.of(t.Elem(), input)}
	case action.KindMap:
		return object{"type": "object", "additionalProperties": all.of(t.Elem(), input)}
	case action.KindRecord:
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
	return object{"type": kind.JSONType()}
}

func (all schemas) fields(t reflect.Type, input bool) object {
	properties, required := object{}, []string{}
	for _, f := range action.ArgumentsOf(t) {
		p := all.of(f.Type, input)
		always := !input && f.AlwaysSent
		if always && f.Nullable && len(p) > 0 {
			p = object{"anyOf": []object{p, {"type": "null"}}}
		}
		if f.Doc != "" {
			p["description"] = f.Doc
		}
		if f.Enum != nil {
			p["enum"] = f.Enum
		}
		properties[f.Name] = p
		if always || input && f.Required {
			required = append(required, f.Name)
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
