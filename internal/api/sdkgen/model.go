// Package sdkgen writes the types and methods of the Go, TypeScript and Python SDKs from the verb table.
//
// `go test ./internal/api/sdkgen -update` rewrites the files.
package sdkgen

import (
	"cmp"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

const notice = "Code generated from the verb table by `go test ./internal/api/sdkgen -update`. DO NOT EDIT."

// Files returns each generated file by its path in the repository.
func Files(repository fs.FS) (map[string]string, error) {
	a := describe()
	source, err := a.goVerbs()
	if err != nil {
		return nil, err
	}
	files := map[string]string{
		"client/verbs.go":                 source,
		"sdk/typescript/src/types.gen.ts": a.typeScriptTypes(),
		"sdk/typescript/src/verbs.gen.ts": a.typeScriptVerbs(),
		pythonPackage + "types.py":        a.pythonTypes(),
		pythonPackage + "_async_verbs.py": a.pythonVerbs(),
	}
	return files, addBlockingClient(repository, files)
}

// shape is a type as JSON carries it.
type shape struct {
	kind action.Kind
	// name is for named, item for list and dictionary, and choices for text.
	name    string
	item    *shape
	choices []string
}

type field struct {
	name, doc string
	shape     shape
	// required is what a caller must give, or what the daemon always sends, if only as null.
	required, nullable bool
}

// record is a struct. One that goes both ways is two records, since each way requires other fields.
type record struct {
	name   string
	input  bool
	fields []field
}

type verb struct {
	*action.Verb
	args   *record
	result string
	// onComputer says that it takes a computer, and so is a method of a computer's handle too.
	onComputer bool
}

// api is all that the SDKs are told of the verb table.
type api struct {
	verbs []verb
	// records come after those that they hold. The last has the fields of a reply beside its result.
	records []*record
	byName  map[string]*record
}

// renamed makes room for the SDKs' own classes, and for their languages'.
var renamed = map[string]string{"Computer": "ComputerInfo", "Job": "JobInfo", "Error": "Failure"}

func describe() *api {
	a := &api{byName: map[string]*record{}}
	reply := a.fields("BaseReply", reflect.TypeFor[action.Reply](), false)
	reply.fields = slices.DeleteFunc(reply.fields, func(f field) bool { return f.name == "result" })
	reply.fields = append(reply.fields, field{
		name:     "text",
		doc:      "The reply as a model or a person reads it",
		shape:    shape{kind: action.KindString},
		required: true,
	})
	for _, v := range action.Verbs {
		if !v.Streams {
			request := v.NewRequest()
			a.verbs = append(a.verbs, verb{v, a.fields(camel(v.Name, true)+"Args", reflect.TypeOf(request).Elem(), true),
				a.shapeOf(reflect.TypeOf(v.NewResult()), false).name, action.ComputerOf(request) != ""})
		}
	}
	for _, streamed := range []any{action.Upload.NewResult(), action.Event{}, action.TrajectoryStep{}} {
		a.shapeOf(reflect.TypeOf(streamed), false)
	}
	a.records = append(a.records, reply)
	return a
}

func (a *api) shapeOf(t reflect.Type, input bool) shape {
	kind, t := action.KindOf(t)
	switch kind {
	case action.KindList, action.KindMap:
		return shape{kind: kind, item: new(a.shapeOf(t.Elem(), input))}
	case action.KindRecord:
		if t.Name() == "" {
			return shape{kind: action.KindMap, item: &shape{kind: action.KindAny}}
		}
		name := camel(cmp.Or(renamed[t.Name()], t.Name()), true)
		if input {
			name += "Input"
		}
		if a.byName[name] == nil {
			a.byName[name] = &record{} // A type may hold itself.
			a.byName[name] = a.fields(name, t, input)
			a.records = append(a.records, a.byName[name])
		}
		return shape{kind: action.KindRecord, name: name}
	}
	return shape{kind: kind}
}

func (a *api) fields(name string, t reflect.Type, input bool) *record {
	r := &record{name: name, input: input}
	for _, f := range action.ArgumentsOf(t) {
		one := field{name: f.Name, doc: f.Doc, shape: a.shapeOf(f.Type, input), required: f.Required}
		if input { // A later release may answer with more choices.
			one.shape.choices = f.Enum
		} else {
			one.required, one.nullable = f.AlwaysSent, f.Nullable
		}
		if f.Name == "computer" && input && one.doc == `Default: "default"` {
			one.doc = `Default: the handle's computer, or else "default"`
		}
		r.fields = append(r.fields, one)
	}
	return r
}

// method is the verb's name in snake case. In the SDKs, computer gives a handle.
func (v verb) method() string {
	if v.Verb == action.ComputerVerb {
		return "manage"
	}
	return v.Name
}

func (v verb) doc() string {
	if v.Operator {
		return v.Summary + " Needs a token with the scope operator."
	}
	return v.Summary
}

func camel(snake string, upper bool) string {
	words := strings.Split(snake, "_")
	for i, word := range words {
		if i > 0 || upper {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

// wrap breaks a text into lines that start with prefix.
func wrap(prefix, s string) string {
	const width = 116
	out, line := "", prefix
	for word := range strings.FieldsSeq(s) {
		if len(line)+len(word) > width && line != prefix {
			out, line = out+strings.TrimRight(line, " ")+"\n", prefix
		}
		line += word + " "
	}
	return out + strings.TrimRight(line, " ") + "\n"
}

func quoted(words []string, between string) string {
	return `"` + strings.Join(words, `"`+between+`"`) + `"`
}

func codes() (all []string) {
	for _, c := range action.Codes {
		all = append(all, string(c.Code))
	}
	return append(all, "dry_run")
}
