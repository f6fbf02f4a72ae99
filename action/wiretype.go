package action

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"
	"time"
)

// Kind is how JSON carries a Go type. With [ArgumentsOf] it is the one model
// that tool schemas, the OpenAPI document and the SDKs' types are written from.
type Kind int

// The kinds.
const (
	KindAny Kind = iota
	KindString
	KindInteger
	KindNumber
	KindBoolean
	KindBytes
	KindTime
	// KindList and KindMap have items of the type's Elem.
	KindList
	KindMap
	// KindRecord has the fields that [ArgumentsOf] lists.
	KindRecord
)

// JSONType names the kind in JSON Schema.
func (k Kind) JSONType() string {
	return [...]string{"", "string", "integer", "number", "boolean", "string", "string", "array", "object", "object"}[k]
}

// KindOf returns a type's kind, and the type without its pointer.
func KindOf(t reflect.Type) (Kind, reflect.Type) {
	switch t {
	case reflect.TypeFor[time.Time]():
		return KindTime, t
	case reflect.TypeFor[json.RawMessage]():
		return KindAny, t
	case reflect.TypeFor[[]byte]():
		return KindBytes, t
	}
	switch t.Kind() {
	case reflect.Pointer:
		return KindOf(t.Elem())
	case reflect.Interface:
		return KindAny, t
	case reflect.String:
		return KindString, t
	case reflect.Bool:
		return KindBoolean, t
	case reflect.Float64:
		return KindNumber, t
	case reflect.Slice, reflect.Array:
		return KindList, t
	case reflect.Map:
		return KindMap, t
	case reflect.Struct:
		return KindRecord, t
	}
	return KindInteger, t
}

// Argument is one field of a request, of a result, or of an object inside either.
type Argument struct {
	Name, Doc string
	Enum      []string
	Type      reflect.Type
	// Required and Extra are for a field that a caller writes.
	Required, Extra bool
	// AlwaysSent and Nullable are for one that the daemon writes.
	AlwaysSent, Nullable bool

	index []int
}

var argumentCache sync.Map // reflect.Type to []Argument

// ArgumentsOf lists the fields of a struct type that is tagged as a [Request] is.
func ArgumentsOf(t reflect.Type) []Argument {
	if cached, ok := argumentCache.Load(t); ok {
		return cached.([]Argument)
	}
	var args []Argument
	for _, f := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.Anonymous || name == "" || name == "-" {
			continue
		}
		kind := f.Type.Kind()
		a := Argument{
			Name:       name,
			Doc:        f.Tag.Get("doc"),
			Type:       f.Type,
			Required:   f.Tag.Get("arg") == "required",
			Extra:      f.Tag.Get("arg") == "extra",
			AlwaysSent: !strings.Contains(options, "omit"),
			Nullable:   kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map,
			index:      f.Index,
		}
		if enum := f.Tag.Get("enum"); enum != "" {
			a.Enum = strings.Split(enum, ",")
		}
		args = append(args, a)
	}
	argumentCache.Store(t, args)
	return args
}
