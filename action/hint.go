package action

import (
	"fmt"
	"slices"
	"strings"
)

// synonyms holds what other tools call our arguments, with ours in the order of their likelihood. They only
// make hints: a skill quotes its inputs by the name of the argument that they are in, so each has one name.
var synonyms = map[string]string{
	"script": "expression code", "code": "expression", "js": "expression", "javascript": "expression", "function": "expression",
	"file": "path paths target", "files": "paths", "filename": "path paths",
	"path": "paths save_to target", "dir": "cwd path", "directory": "cwd path", "workdir": "cwd",
	"app": "target window", "url": "target", "name": "target value", "title": "window value", "label": "name", "element": "ref", "id": "ref job tab", "pid": "job",
	"text": "content new_text value keys find name note", "value": "text", "content": "text", "data": "content", "input": "stdin text", "query": "find",
	"old_string": "old_text", "new_string": "new_text", "enter": "submit", "clicks": "count amount", "points": "path", "actions": "steps",
	"condition": "until", "seconds": "timeout_s", "w": "width", "h": "height",
}

// DidYouMean starts the hint for a name that is not among names. It is empty if none of them is a likely meaning.
func DidYouMean(word string, names []string) string {
	word = strings.ToLower(Shorten(word, 64))
	meant := strings.Fields(synonyms[word])
	if name, edits := nearest(word, names); edits <= max(2, (len(word)+len(name))/3) {
		meant = append(meant, name)
	}
	if i := slices.IndexFunc(meant, func(name string) bool { return slices.Contains(names, name) }); i >= 0 {
		return fmt.Sprintf("did you mean %q? ", meant[i])
	}
	return ""
}
