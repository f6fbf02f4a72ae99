package connect

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// Entry says how a client starts a server.
type Entry struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env,omitempty"`
}

type table = map[string]any

// syntax is the language of a configuration file. Its texts have no byte order mark.
type syntax interface {
	parse(text string) (table, error)
	// put returns text with the entry at section.name, in lines that end with eol. It need not get every layout right.
	put(text, eol, section, name string, entry table) (string, error)
}

// Add returns a configuration's text with the entry in it. An entry of that name keeps the keys and variables that the new one lacks.
func (c Client) Add(text, name string, entry Entry) (string, error) {
	if strings.Contains(text, "\r") && !strings.Contains(text, "\n") {
		edited, err := c.Add(strings.ReplaceAll(text, "\r", "\n"), name, entry)
		return strings.ReplaceAll(edited, "\n", "\r"), err
	}
	body := strings.TrimPrefix(text, "\ufeff")
	before, err := c.syntax.parse(body)
	servers, isTable := before[c.section].(table)
	if err == nil && !isTable && before[c.section] != nil {
		err = errors.New(c.section + " does not hold servers by name")
	}
	if err != nil {
		return "", action.Errorf(action.Invalid, "it cannot be read: %v", err).Then("mend that, save it as UTF-8, and connect again")
	}
	old, _ := servers[name].(table)
	if old["url"] != nil || old["uri"] != nil {
		return "", action.Errorf(action.Invalid, "it has a remote server named %q", name).Then("remove that one, or give another --name")
	}
	merged := c.merge(old, name, entry)
	alone, err := c.syntax.put("", "\n", c.section, name, merged)
	if err != nil {
		return "", err
	}
	want, err := c.syntax.parse(alone)
	if err != nil {
		return "", err
	}
	added := want[c.section].(table)
	if reflect.DeepEqual(added[name], old) {
		return text, nil
	}
	for other, server := range servers {
		if other != name {
			added[other] = server
		}
	}
	delete(before, c.section)
	maps.Copy(want, before)

	eol := "\n"
	if strings.Contains(body, "\r\n") {
		eol = "\r\n"
	}
	edited, err := c.syntax.put(body, eol, c.section, name, merged)
	if after, unread := c.syntax.parse(edited); err != nil || unread != nil || !reflect.DeepEqual(after, want) {
		return "", action.Errorf(action.Unsupported, "its %s are laid out in a way that cannot be added to without rewriting them", c.section).
			Then("add this yourself:\n%s", alone)
	}
	return strings.TrimSuffix(text, body) + edited, nil
}

func (c Client) merge(old table, name string, entry Entry) table {
	merged, env, envKey := table{}, table{}, cmp.Or(c.env, "env")
	if c.initial != nil {
		merged = c.initial(name)
	}
	maps.Copy(merged, old)
	if kept, ok := old[envKey].(table); ok {
		maps.Copy(env, kept)
	}
	for variable, value := range entry.Env {
		env[variable] = value
	}
	if len(env) > 0 {
		merged[envKey] = env
	}
	merged[cmp.Or(c.command, "command")], merged["args"] = entry.Command, entry.Args
	return merged
}

// splice puts block in place of lines[from:to], but for the blank lines and comments at their end, which belong to what follows.
func splice(lines []string, from, to int, block, eol string) string {
	for to > from && isRemark(lines[to-1]) {
		to--
	}
	head := strings.Join(lines[:from], "")
	if head != "" && !strings.HasSuffix(head, "\n") {
		head += eol
	}
	return head + strings.ReplaceAll(block, "\n", eol) + strings.Join(lines[to:], "")
}

func isRemark(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
