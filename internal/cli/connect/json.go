package connect

import (
	"encoding/json"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonSyntax allows the comments and trailing commas that editors' files have.
type jsonSyntax struct{}

func (jsonSyntax) parse(text string) (document table, err error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	standard, err := hujson.Standardize([]byte(text + "\n"))
	if err == nil {
		err = json.Unmarshal(standard, &document)
	}
	return document, err
}

func (jsonSyntax) put(text, eol, section, name string, entry table) (string, error) {
	if strings.TrimSpace(text) == "" {
		text = "{}" + eol
	}
	root, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		return "", err
	}
	margin := func(offset int) string { return indentOf(text[strings.LastIndexByte(text[:offset], '\n')+1:]) }
	step := "  "
	if top, ok := root.Value.(*hujson.Object); ok && len(top.Members) > 0 && margin(top.Members[0].Name.StartOffset) != "" {
		step = margin(top.Members[0].Name.StartOffset)
	}
	encode := func(value any, indent string) string {
		var b strings.Builder
		encoder := json.NewEncoder(&b)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent(indent, step)
		_ = encoder.Encode(value) // It holds only what JSON gave, and texts.
		return strings.ReplaceAll(strings.TrimSpace(b.String()), "\n", eol)
	}
	// Go down as far as the path exists, and write the rest there.
	at, path, values := root, []string{section, name}, []any{table{section: table{name: entry}}, table{name: entry}, entry}
	for depth := 0; ; depth++ {
		indent := margin(at.StartOffset)
		object, ok := at.Value.(*hujson.Object)
		if !ok || depth == len(path) {
			return text[:at.StartOffset] + encode(values[depth], indent) + text[at.EndOffset:], nil
		}
		if found, ok := member(object, path[depth]); ok {
			at = found
			continue
		}
		added := eol + indent + step + encode(path[depth], "") + ": " + encode(values[depth+1], indent+step)
		open := at.StartOffset + 1
		if len(object.Members) > 0 {
			added += ","
		} else if !strings.Contains(text[open:at.EndOffset], "\n") {
			added += eol + indent
		}
		return text[:open] + added + text[open:], nil
	}
}

func member(object *hujson.Object, name string) (value hujson.Value, found bool) {
	for _, m := range object.Members {
		if m.Name.Value.(hujson.Literal).String() == name {
			value, found = m.Value, true
		}
	}
	return value, found
}
