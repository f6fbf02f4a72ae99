package connect

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

type yamlSyntax struct{}

// yamlLine matches a line as the parser counts them, with whichever line end it has.
var yamlLine = regexp.MustCompile(`[^\r\n\x{85}\x{2028}\x{2029}]*(\r\n|[\r\n\x{85}\x{2028}\x{2029}])|.+`)

func (yamlSyntax) parse(text string) (document table, err error) {
	err = yaml.Unmarshal([]byte(text), &document)
	return document, err
}

func (yamlSyntax) put(text, eol, section, name string, entry table) (string, error) {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		return "", err
	}
	lines := yamlLine.FindAllString(text, -1)
	write := func(from, to int, indent string, value table) (string, error) {
		var plain, block strings.Builder
		encoder := yaml.NewEncoder(&plain)
		encoder.SetIndent(2)
		err := encoder.Encode(value)
		for line := range strings.Lines(plain.String()) {
			block.WriteString(indent + line)
		}
		return splice(lines, from, to, block.String(), eol), err
	}
	var servers *yaml.Node
	from, to := len(lines), len(lines)
	if len(root.Content) > 0 {
		servers, from, to = linesOf(root.Content[0], section, len(lines))
	}
	if servers == nil || len(servers.Content) == 0 {
		return write(from, to, "", table{section: table{name: entry}})
	}
	indent := indentOf(lines[servers.Content[0].Line-1])
	if old, from, to := linesOf(servers, name, to); old != nil {
		return write(from, to, indent, table{name: entry})
	}
	return write(from+1, from+1, indent, table{name: entry})
}

// linesOf returns the value of a key in a mapping that stops before the line end, and the lines that the two take.
func linesOf(mapping *yaml.Node, key string, end int) (value *yaml.Node, from, to int) {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			if i+2 < len(mapping.Content) {
				end = mapping.Content[i+2].Line - 1
			}
			return mapping.Content[i+1], mapping.Content[i].Line - 1, end
		}
	}
	return nil, end, end
}
