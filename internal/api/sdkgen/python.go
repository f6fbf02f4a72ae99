package sdkgen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

var pythonKeywords = strings.Fields(`and as assert async await break class continue def del elif else except finally for from global if import in is
	lambda nonlocal not or pass raise return try while with yield`)

func pythonName(name string) string {
	if slices.Contains(pythonKeywords, name) {
		return name + "_"
	}
	return name
}

// python writes a type. module is what the names of records start with.
func (s shape) python(input bool, module string) string {
	switch {
	case s.choices != nil:
		return "Literal[" + quoted(s.choices, ", ") + "]"
	case s.kind == action.KindList && input:
		return "Sequence[" + s.item.python(input, module) + "]"
	case s.kind == action.KindList:
		return "list[" + s.item.python(input, module) + "]"
	case s.kind == action.KindMap && input:
		return "Mapping[str, " + s.item.python(input, module) + "]"
	case s.kind == action.KindMap:
		return "dict[str, " + s.item.python(input, module) + "]"
	case s.kind == action.KindRecord:
		return module + s.name
	}
	return map[action.Kind]string{
		action.KindAny: "Any", action.KindString: "str", action.KindInteger: "int", action.KindNumber: "float",
		action.KindBoolean: "bool", action.KindBytes: "bytes", action.KindTime: "datetime",
	}[s.kind]
}

// pythonField gives what the daemon leaves out, or sends as null, the value that it stands for.
func (f field) pythonField() string {
	kind := f.shape.python(false, "")
	zero := "None"
	switch k := f.shape.kind; {
	case k == action.KindList:
		zero = "field(default_factory=list)"
	case k == action.KindMap:
		zero = "field(default_factory=dict)"
	case k == action.KindBytes:
		zero = `field(default=b"", repr=False)`
	case k == action.KindAny:
	case f.required && !f.nullable:
		zero = ""
	case f.nullable || k == action.KindRecord || k == action.KindTime:
		kind += " | None"
	default:
		zero = []string{action.KindString: `""`, action.KindInteger: "0", action.KindNumber: "0.0", action.KindBoolean: "False"}[k]
	}
	return strings.TrimSuffix(fmt.Sprintf("    %s: %s = %s", pythonName(f.name), kind, zero), " = ") + "\n"
}

func docstring(indent, doc string) string {
	if doc == "" {
		return ""
	}
	return indent + `"""` + "\n" + pythonText(indent, doc) + indent + `"""` + "\n"
}

func pythonText(indent, doc string) string {
	return wrap(indent, strings.NewReplacer(`\`, `\\`, `"""`, `\"\"\"`).Replace(doc))
}

const dataclass = "\n\n@dataclass(frozen=True, kw_only=True)\n"

func (r *record) python() string {
	var out strings.Builder
	if r.input { // This form takes any name as a key.
		fmt.Fprintf(&out, "\n\n%s = TypedDict(\n    %[1]q,\n    {\n", r.name)
		for _, f := range r.fields {
			kind := f.shape.python(true, "")
			if strings.Contains(kind, r.name) {
				kind = "'" + kind + "'"
			}
			if !f.required {
				kind = "NotRequired[" + kind + "]"
			}
			fmt.Fprintf(&out, "        %q: %s,\n", f.name, kind)
		}
		return out.String() + "    },\n)\n"
	}
	fmt.Fprintf(&out, "%sclass %s:\n", dataclass, r.name)
	for _, f := range r.fields {
		out.WriteString(f.pythonField() + docstring("    ", f.doc))
	}
	if len(r.fields) == 0 {
		out.WriteString("    pass\n")
	}
	return out.String()
}

// collections imports those that a source uses, since the linter refuses others.
func collections(source string) string {
	used := slices.DeleteFunc([]string{"Mapping", "Sequence"}, func(name string) bool { return !strings.Contains(source, name+"[") })
	return "from collections.abc import " + strings.Join(used, ", ")
}

func (a *api) pythonTypes() string {
	var records strings.Builder
	for _, r := range a.records {
		records.WriteString(r.python())
	}
	return fmt.Sprintf(`# %s
"""What the verbs take and give. A field that the daemon leaves out is empty, zero or None."""

from __future__ import annotations

%s
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, Literal, NotRequired, TypedDict, TypeVar

Result_co = TypeVar("Result_co", covariant=True)

Code = Literal[
    %s,
]
"""Why a call failed. Later releases may add codes."""
%s%sclass Reply(BaseReply, Generic[Result_co]):
    """The answer to a call that was carried out."""

    result: Result_co
`, notice, collections(records.String()), quoted(codes(), ",\n    "), &records, dataclass)
}

func (v verb) python() string {
	var params, docs, args strings.Builder
	for _, f := range v.args.fields {
		kind, name := f.shape.python(true, "t."), pythonName(f.name)
		if f.shape.kind == action.KindList && f.shape.item.kind == action.KindString { // A str is a Sequence[str] too.
			kind = "list[str]"
		}
		if !f.required {
			kind += " | None = None"
		}
		fmt.Fprintf(&params, "        %s: %s,\n", name, kind)
		if f.doc != "" {
			docs.WriteString(pythonText("        ", ":param "+name+": "+f.doc))
		}
		if f.name == "computer" && v.onComputer {
			name = "computer or self._link.computer"
		}
		fmt.Fprintf(&args, "            %q: %s,\n", f.name, name)
	}
	return fmt.Sprintf(`
    async def %s(
        self,
        *,
%s        patience_s: float | None = None,
    ) -> t.Reply[t.%s]:
        """
%s
%s        :param patience_s: After this long, work goes on as a job. Default: wait for its end
        """
        given: dict[str, Any] = {
%s        }
        return await self._link.verb(%q, t.%[3]s, given, patience_s)
`, pythonName(v.method()), &params, v.result, pythonText("        ", v.doc()), &docs, &args, v.Name)
}

func (a *api) pythonVerbs() string {
	methods := map[bool]string{}
	for _, v := range a.verbs {
		methods[v.onComputer] += v.python()
	}
	return fmt.Sprintf(`# %s
"""A method for each verb."""

%s
from typing import Any, Literal

from . import types as t
from ._async_link import AsyncLink


class AsyncComputerVerbs:
    """The verbs that take a computer."""

    _link: AsyncLink
%s

class AsyncVerbs(AsyncComputerVerbs):
    """Every verb that does not stream."""
%s`, notice, collections(methods[true]+methods[false]), methods[true], methods[false])
}
