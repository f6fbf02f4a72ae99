package sdkgen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

func (s shape) typeScript() string {
	switch {
	case s.choices != nil:
		return quoted(s.choices, " | ")
	case s.kind == action.KindList:
		return s.item.typeScript() + "[]"
	case s.kind == action.KindMap:
		return "{ [key: string]: " + s.item.typeScript() + " }"
	case s.kind == action.KindRecord:
		return s.name
	}
	return map[action.Kind]string{
		action.KindAny: "unknown", action.KindString: "string", action.KindInteger: "number", action.KindNumber: "number",
		action.KindBoolean: "boolean", action.KindBytes: "Uint8Array", action.KindTime: "Date",
	}[s.kind]
}

func jsDoc(indent, doc string) string {
	switch doc = strings.ReplaceAll(doc, "*/", `*\/`); {
	case doc == "":
		return ""
	case len(doc) < 108:
		return indent + "/** " + doc + " */\n"
	}
	return indent + "/**\n" + wrap(indent+" * ", doc) + indent + " */\n"
}

func (r *record) typeScript() string {
	if len(r.fields) == 0 {
		return "\nexport type " + r.name + " = { [key: string]: never };\n"
	}
	var out strings.Builder
	fmt.Fprintf(&out, "\nexport interface %s {\n", r.name)
	for _, f := range r.fields {
		mark, null := "?", ""
		if f.required {
			mark = ""
		}
		// An empty list or map that comes as null is mended on the way in.
		if f.required && f.nullable && f.shape.kind == action.KindRecord {
			null = " | null"
		}
		fmt.Fprintf(&out, "%s  %s%s: %s%s;\n", jsDoc("  ", f.doc), f.name, mark, f.shape.typeScript(), null)
	}
	return out.String() + "}\n"
}

func (a *api) typeScriptTypes() string {
	var out strings.Builder
	fmt.Fprintf(&out, "// %s\n\n/** Why a call failed. Later releases may add codes. */\nexport type Code =\n  | %s\n  | (string & {});\n",
		notice, quoted(codes(), "\n  | "))
	for _, r := range a.records {
		out.WriteString(r.typeScript())
	}
	out.WriteString("\n/** The answer to a call that was carried out. */\nexport interface Reply<Result> extends BaseReply {\n  result: Result;\n}\n")
	for _, v := range a.verbs {
		out.WriteString(v.args.typeScript())
	}
	return out.String()
}

// revival is how a shape differs from its JSON, in the notation that revive.ts reads, or "" if it does not.
func (a *api) revival(s shape, within []string) string {
	switch s.kind {
	case action.KindBytes:
		return "bytes"
	case action.KindTime:
		return "date"
	case action.KindList, action.KindMap:
		if item := a.revival(*s.item, within); item != "" {
			return map[action.Kind]string{action.KindList: "[]", action.KindMap: "{}"}[s.kind] + item
		}
	case action.KindRecord:
		if !slices.Contains(within, s.name) && len(a.revivals(a.byName[s.name], within)) > 0 {
			return s.name
		}
	}
	return ""
}

func (a *api) revivals(r *record, within []string) (entries []string) {
	for _, f := range r.fields {
		how := a.revival(f.shape, append(slices.Clone(within), r.name))
		if empty := map[action.Kind]string{action.KindList: "[]", action.KindMap: "{}"}[f.shape.kind]; f.required && empty != "" {
			how = "!" + empty + strings.TrimPrefix(how, empty)
		}
		if how != "" {
			entries = append(entries, fmt.Sprintf("%s: %q", f.name, how))
		}
	}
	return entries
}

func (a *api) typeScriptVerbs() string {
	var out strings.Builder
	fmt.Fprintf(&out, "// %s\n\nimport type { CallOptions, Link } from \"./link.js\";\nimport type * as t from \"./types.gen.js\";\n", notice)
	out.WriteString("\n/** The verbs that take a computer. */\nexport class ComputerVerbs {\n  protected readonly link: Link;\n\n" +
		"  protected constructor(link: Link) {\n    this.link = link;\n  }\n")
	methods := func(onComputer bool) {
		for _, v := range a.verbs {
			if v.onComputer != onComputer {
				continue
			}
			args, fallback := "args", " = {}"
			if slices.ContainsFunc(v.args.fields, func(f field) bool { return f.required }) {
				fallback = ""
			}
			if onComputer {
				args = "this.link.aim(args)"
			}
			fmt.Fprintf(&out, "\n%s  %s(args: t.%s%s, options?: CallOptions): Promise<t.Reply<t.%s>> {\n    return this.link.verb(%q, %[5]q, %[7]s, options);\n  }\n",
				jsDoc("  ", v.doc()), camel(v.method(), false), v.args.name, fallback, v.result, v.Name, args)
		}
		out.WriteString("}\n")
	}
	methods(true)
	out.WriteString("\n/** Every verb that does not stream. */\nexport class Verbs extends ComputerVerbs {")
	methods(false)
	out.WriteString("\n/** The fields that differ from their JSON, by type. */\nexport const revivals: { [type: string]: { [field: string]: string } } = {\n")
	for _, r := range a.records {
		if entries := a.revivals(r, nil); !r.input && len(entries) > 0 {
			fmt.Fprintf(&out, "  %s: { %s },\n", r.name, strings.Join(entries, ", "))
		}
	}
	return out.String() + "};\n"
}
