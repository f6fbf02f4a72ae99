package connect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

type tomlSyntax struct{}

func (tomlSyntax) parse(text string) (document table, err error) {
	err = toml.Unmarshal([]byte(text), &document)
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := fault.Position()
		err = fmt.Errorf("line %d: %w", line, err)
	}
	return document, err
}

func (s tomlSyntax) put(text, eol, section, name string, entry table) (string, error) {
	whole, err := toml.Marshal(table{section: table{name: entry}})
	if err != nil {
		return "", err
	}
	// The section's own header may be there already, and is not needed.
	_, block, _ := strings.Cut(string(whole), "\n")
	// header tells whether a line opens a table, and whether that is the entry or a part of it.
	header := func(line string) (opens, ours bool) {
		document, err := s.parse(line)
		servers, _ := document[section].(table)
		return err == nil && strings.HasPrefix(strings.TrimSpace(line), "["), servers[name] != nil
	}
	lines := slices.Collect(strings.Lines(text))
	from := slices.IndexFunc(lines, func(line string) bool { opens, ours := header(line); return opens && ours })
	if from < 0 {
		if len(lines) > 0 {
			block = "\n" + block
		}
		return splice(lines, len(lines), len(lines), block, eol), nil
	}
	to := from
	for ; to < len(lines); to++ {
		if opens, ours := header(lines[to]); opens && !ours {
			break
		}
	}
	return splice(lines, from, to, block, eol), nil
}
