package files

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// Edit answers [action.EditFile].
func Edit(req *action.EditFileRequest, limits action.Limits) (*action.Written, error) {
	path := Resolve(req.Path)
	changing.Lock()
	defer changing.Unlock()
	written, err := edit(path, req, limits)
	if err != nil {
		return nil, Explain(path, err)
	}
	return written, nil
}

func edit(path string, req *action.EditFileRequest, limits action.Limits) (*action.Written, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if err := regular(path, info); err != nil {
		return nil, err
	}
	tooLarge := action.Errorf(action.LimitExceeded, "%s is, or would be, over the limit of %d bytes (file_bytes)", action.Quote(path), limits.FileBytes).
		Then("edit it with exec")
	if info.Size() > int64(limits.FileBytes) {
		return nil, tooLarge
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text := string(data)
	if strings.ContainsRune(text, 0) {
		return nil, action.Errorf(action.Unsupported, "%s is not UTF-8 text: it is binary, or UTF-16", action.Quote(path)).Then("convert it or edit it with exec")
	}
	err = checkEncoding(path, data, req.NewText)
	if err != nil {
		return nil, err
	}
	places := anyLineEnd(req.OldText).FindAllStringIndex(text, -1)
	switch {
	case len(places) == 0:
		return nil, notInFile(path, text, req.OldText)
	case len(places) > 1 && !req.ReplaceAll:
		return nil, action.Errorf(action.Ambiguous, "old_text occurs %d times, at %s", len(places), lineNumbers(text, places)).
			Then("give more of the text around it, or set replace_all")
	}
	replacement := req.NewText
	if end := lineEnd.FindString(text); end != "" && strings.Count(text, end) == len(lineEnd.FindAllStringIndex(text, -1)) {
		replacement = lineEnd.ReplaceAllLiteralString(replacement, end)
	}
	size := len(text)
	for _, place := range places {
		size += len(replacement) - (place[1] - place[0])
	}
	if size > limits.FileBytes {
		return nil, tooLarge
	}

	out := make([]byte, 0, size)
	rest := 0
	for _, place := range places {
		out = append(append(out, text[rest:place[0]]...), replacement...)
		rest = place[1]
	}
	out = append(out, text[rest:]...)
	if err := Replace(path, out); err != nil {
		return nil, err
	}
	return &action.Written{Path: path, Bytes: len(out), Replacements: len(places),
		Summary: fmt.Sprintf("Replaced %s in %s, at %s.", action.Plural(len(places), "occurrence"), path, lineNumbers(text, places))}, nil
}

var lineEnd = regexp.MustCompile(`\r\n|\n|\r`)

// anyLineEnd matches text whatever its line ends are, which a model cannot see.
func anyLineEnd(text string) *regexp.Regexp {
	return regexp.MustCompile(lineEnd.ReplaceAllLiteralString(regexp.QuoteMeta(strings.ToValidUTF8(text, "\uFFFD")), `(?:\r\n|\n|\r)`))
}

func notInFile(path, text, old string) error {
	e := action.Errorf(action.NotFound, "old_text is not in %s", action.Quote(path))
	words := strings.Fields(regexp.QuoteMeta(strings.ToValidUTF8(old, "\uFFFD")))
	if place := regexp.MustCompile(`(?i)` + strings.Join(words, `[\s\pZ]+`)).FindStringIndex(text); place != nil && len(words) > 0 {
		return e.Then("at %s it differs only in spaces or letter case: %s",
			lineNumbers(text, [][]int{place}), action.Quote(action.Shorten(text[place[0]:place[1]], 500)))
	}
	return e.Then("read the file, and copy the text exactly")
}

func lineNumbers(text string, places [][]int) string {
	const shown = 10
	var numbers []string
	for _, place := range places[:min(len(places), shown)] {
		numbers = append(numbers, strconv.Itoa(1+len(lineEnd.FindAllStringIndex(text[:place[0]], -1))))
	}
	if len(places) > shown {
		numbers = append(numbers, "…")
	}
	if len(numbers) == 1 {
		return "line " + numbers[0]
	}
	return "lines " + strings.Join(numbers, ", ")
}
