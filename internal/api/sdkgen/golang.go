package sdkgen

import (
	"fmt"
	"go/format"
	"reflect"
	"strings"
)

func (a *api) goVerbs() (string, error) {
	var out strings.Builder
	fmt.Fprintf(&out, "// %s\n\npackage client\n\nimport (\n\"context\"\n\n\"github.com/cubicle-computer/cubicle/action\"\n)\n", notice)
	for _, v := range a.verbs {
		receiver, name := "*Client", camel(v.method(), true)
		if v.onComputer {
			receiver = "verbs"
		}
		request, result := reflect.TypeOf(v.NewRequest()).Elem(), reflect.TypeOf(v.NewResult()).Elem()
		fmt.Fprintf(&out, "\n%sfunc (c %s) %s(ctx context.Context, args %s, opts ...Option) (*Reply[%s], error) {\n"+
			"return call[%[5]s](ctx, c.link, %q, &args, opts)\n}\n",
			wrap("// ", name+" calls the verb "+v.Name+". "+v.doc()), receiver, name, request, result, v.Name)
	}
	source, err := format.Source([]byte(out.String()))
	return string(source), err
}
