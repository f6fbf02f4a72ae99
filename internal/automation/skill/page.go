package skill

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cubicle-computer/cubicle/action"
)

const maxDescription, maxPageBytes = 1024, 256 << 10

var frontMatter = regexp.MustCompile(`(?s)^\s*---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|$)`)

// page is a SKILL.md.
type page struct {
	// head is its front matter, a mapping.
	head *yaml.Node
	body string
}

// asText drops a byte order mark, and gives every line the same end. It reports whether data is Unicode text at all.
func asText(data []byte) (string, bool) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), err == nil && utf8.Valid(data) && bytes.IndexByte(data, 0) < 0
}

func readPage(written string) (*page, error) {
	text, _ := asText([]byte(written))
	p := &page{head: &yaml.Node{Kind: yaml.MappingNode}, body: strings.TrimSpace(text)}
	m := frontMatter.FindStringSubmatch(text)
	if m == nil {
		return p, nil
	}
	p.body = strings.TrimRight(strings.TrimLeft(text[len(m[0]):], "\n"), " \t\n")
	var document yaml.Node
	if err := yaml.Unmarshal([]byte("\n"+m[1]), &document); err != nil {
		return p, action.Errorf(action.Invalid, "the front matter of SKILL.md is not YAML: %s", strings.TrimPrefix(err.Error(), "yaml: ")).
			Then("mend it; a text with a colon in it needs quotes")
	}
	if len(document.Content) > 0 {
		if document.Content[0].Kind != yaml.MappingNode {
			return p, action.Errorf(action.Invalid, "the front matter of SKILL.md holds no keys").Then("give it name and description")
		}
		p.head = document.Content[0]
	}
	return p, nil
}

func (p *page) field(key string) *yaml.Node {
	for i := 0; i+1 < len(p.head.Content); i += 2 {
		if strings.EqualFold(p.head.Content[i].Value, key) {
			p.head.Content[i].Value = key
			return p.head.Content[i+1]
		}
	}
	return nil
}

func (p *page) get(key string) string {
	if node := p.field(key); node != nil {
		return strings.TrimSpace(node.Value)
	}
	return ""
}

func (p *page) set(key, value string) {
	if p.field(key) == nil {
		p.head.Content = append(p.head.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{})
	}
	if p.get(key) != value {
		*p.field(key) = yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
	}
}

// writePage returns a SKILL.md with its name, and with those of the other two that are given. Other keys are kept.
func writePage(from, name, description, instructions string) (string, error) {
	p, err := readPage(from)
	if err != nil {
		return "", err
	}
	p.set("name", name)
	if description, _ = asText([]byte(strings.TrimSpace(description))); description != "" {
		p.set("description", description)
	}
	if instructions, _ = asText([]byte(strings.TrimSpace(instructions))); instructions != "" {
		p.body = instructions
	}
	switch length := utf8.RuneCountInString(p.get("description")); {
	case length == 0:
		return "", action.Errorf(action.Invalid, "the skill has no description").
			Then("say what it does and when to use it, in description or in the front matter of SKILL.md")
	case length > maxDescription:
		return "", action.Errorf(action.LimitExceeded, "the description has %d characters, over the limit of %d", length, maxDescription).
			Then("move some into the instructions")
	}
	var out strings.Builder
	e := yaml.NewEncoder(&out)
	e.SetIndent(2)
	if err := e.Encode(p.head); err != nil {
		return "", err
	}
	text := strings.TrimRight("---\n"+out.String()+"---\n\n"+p.body, "\n") + "\n"
	if len(text) > maxPageBytes {
		return "", action.Errorf(action.LimitExceeded, "SKILL.md takes %d bytes, over the limit of %d", len(text), maxPageBytes).
			Then("move some into other files")
	}
	return text, nil
}
