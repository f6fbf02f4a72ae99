package steps

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

const shell, powershell, python, javascript = "shell", "powershell", "python", "javascript"

// While code is read, each placeholder is replaced by a marker, which is a plain name in every language.
var marker = regexp.MustCompile(`cubicle_slot_(\d+)_`)

// slot is one placeholder in code or in a command line.
type slot struct {
	written string
	// text is the variable's value, as it was given.
	text string
	// unknown says that it has no value yet, so that only its place can be checked.
	unknown bool
	// placed says that a shell's parser has found it.
	placed bool
	// value starts as the variable's. Each language that the slot is nested in rewrites it as code of its own.
	value any
}

// slots holds the placeholders of one argument of a step.
type slots struct{ all []*slot }

// fillStep is fill, but a value that stands in code or in a command line is only ever data there.
func (v variables) fillStep(do string, written object) (object, error) {
	args, err := v.fill(written)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		if !v.standsIn(action.JSON(written[name])) {
			continue
		}
		language := languageOf(do, name, args)
		isCommandLine := do == "exec" && (name == "argv" || name == "cmd") || do == "check" && name == "exec"
		list, isList := written[name].([]any)
		text, _ := written[name].(string)
		switch {
		case isCommandLine && isList:
			args[name], err = v.fillCommandLine(list)
		case isCommandLine && strings.HasPrefix(text, "["):
			err = action.Errorf(action.Invalid, "it is a list written inside a text").Then("write it as a list")
		case language != "" && text != "":
			args[name], err = v.fillCode(language, text)
			if name == "command" && args["language"] == nil {
				args["language"] = "bash" // A Windows computer would give it to PowerShell, which reads other quotes.
			}
		}
		if err != nil {
			return nil, About(name, err)
		}
	}
	return args, nil
}

// standsIn reports whether one of the variables has a placeholder in text.
func (v variables) standsIn(text string) bool {
	return slices.ContainsFunc(Placeholders(text), func(name string) bool {
		_, known := v[name]
		return known
	})
}

// languageOf returns the language of an argument that holds code, or "".
func languageOf(do, field string, args object) string {
	language := strings.ToLower(strings.TrimSpace(fmt.Sprint(args["language"])))
	switch {
	case field == "expression":
		return javascript
	case do != "exec" || field != "command" && field != "code":
		return ""
	case language == "node":
		return javascript
	case language == python, language == powershell:
		return language
	}
	return shell
}

func (v variables) fillCode(language, code string) (any, error) {
	var s slots
	code, err := s.mark(v, code)
	if err != nil {
		return nil, err
	}
	head, err := s.protect(language, code)
	if err != nil {
		return nil, err
	}
	return s.fill(head + code)
}

func (v variables) fillCommandLine(written []any) (_ any, err error) {
	var s slots
	words := make([]string, len(written))
	for i, word := range written {
		words[i], err = s.mark(v, AsText(word))
		if err != nil {
			return nil, err
		}
	}
	filled := make([]any, len(words))
	for i, word := range words {
		head, err := s.protectArgument(words, i)
		if err != nil {
			return nil, err
		}
		filled[i], err = s.fill(head + word)
		if err != nil {
			return nil, err
		}
	}
	return filled, nil
}

// add makes a slot, and returns its marker.
func (s *slots) add(written string, value any) string {
	s.all = append(s.all, &slot{written: written, text: AsText(value), unknown: hasUnknown(value), value: value})
	return fmt.Sprintf("cubicle_slot_%d_", len(s.all)-1)
}

// mark puts a marker in the place of each variable's placeholder.
func (s *slots) mark(v variables, text string) (_ string, failure error) {
	if marker.MatchString(text) {
		return "", action.Errorf(action.Invalid, "the name %s is reserved", marker.FindString(text)).Then("use another")
	}
	text = placeholder.ReplaceAllStringFunc(text, func(written string) string {
		if !v.standsIn(written) {
			return written
		}
		value, err := v.expandText(written)
		if err != nil {
			failure = err
		}
		return s.add(written, value)
	})
	return text, failure
}

// each visits the slots of a text, with the text that comes before each.
func (s *slots) each(text string, visit func(at *slot, before string) error) error {
	for _, found := range marker.FindAllStringSubmatchIndex(text, -1) {
		at := s.named(text[found[0]:found[1]])
		if at == nil {
			continue
		}
		err := visit(at, text[:found[0]])
		if err != nil {
			return err
		}
	}
	return nil
}

// named returns a marker's slot, or nil.
func (s *slots) named(name string) *slot {
	n, err := strconv.Atoi(marker.FindStringSubmatch(name)[1])
	if err != nil || n >= len(s.all) {
		return nil
	}
	return s.all[n]
}

// fill puts the slots' values in.
func (s *slots) fill(text string) (any, error) {
	size := len(text)
	for _, name := range marker.FindAllString(text, -1) {
		at := s.named(name)
		if at.unknown {
			return unknown{}, nil
		}
		size += len(AsText(at.value))
	}
	if size > longestText {
		return nil, action.Errorf(action.LimitExceeded, "with its variables filled in, it is over %d bytes", longestText).Then("pass them through a file")
	}
	return marker.ReplaceAllStringFunc(text, func(name string) string { return AsText(s.named(name).value) }), nil
}

// protect rewrites the slots of some code as that language's own texts. It returns what must come before the code.
func (s *slots) protect(language, code string) (head string, _ error) {
	switch language {
	case shell:
		return s.protectShell(code)
	case powershell:
		return s.protectPowerShell(code)
	}
	return "", s.protectLiterals(language, code)
}
