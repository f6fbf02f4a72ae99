package lesson

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
)

// distinctive is the length from which a value that turns up elsewhere is taken to be the same one.
const distinctive = 3

// input is a value that a replay can be given another for.
type input struct {
	name, value, description string
	// source is the moment that typed it. It is nil for a value that the caller named, which counts in every step.
	source *moment
	// used says that a step has taken it, and inShell that one types it at a terminal.
	used, inShell bool
}

func (in *input) isBox() bool { return in.source != nil && in.source.toggles() }

func (in *input) placeholder() string { return "{{" + in.name + "}}" }

var (
	inputName    = regexp.MustCompile(`^[\pL\pN_-]+$`)
	notInAName   = regexp.MustCompile(`[^\pL\pN]+`)
	placeholders = regexp.MustCompile(`\{\{\s*([\pL\pN_-]+)[\w.-]*\s*\}\}`)
)

// takenNames returns the names that recorded texts hold in braces, and that an input would so be put in for.
func takenNames(moments []*moment) map[string]bool {
	taken := map[string]bool{}
	for _, m := range moments {
		for _, found := range placeholders.FindAllStringSubmatch(fmt.Sprint(m.Args, m.Locator, m.Effect), -1) {
			taken[found[1]] = true
		}
	}
	return taken
}

// freeName makes a name of what a field is called, and takes it.
func freeName(taken map[string]bool, at *action.Locator, otherwise string) string {
	base := otherwise
	if at != nil {
		words := strings.Fields(notInAName.ReplaceAllString(strings.ToLower(cmp.Or(at.Name, at.Label)), " "))
		words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains([]string{"enter", "please", "the", "your", "a"}, word) })
		base = cmp.Or(strings.Join(words[:min(len(words), 3)], "_"), otherwise)
	}
	name := base
	for n := 2; taken[name]; n++ {
		name = fmt.Sprint(base, "_", n)
	}
	taken[name] = true
	return name
}

// textArgument names, by verb, the argument with the text that goes into a field, or the choice that is made.
var textArgument = map[string]string{action.Type.Name: "text", action.ElementVerb.Name: "value"}

func given(m *moment) string { return m.text(textArgument[m.Verb]) }

// typedInputs makes an input of each text that went into a field, each choice and each check box. A command is not one, nor who signs in.
func typedInputs(moments []*moment) (inputs []*input) {
	taken := takenNames(moments)
	for i, m := range moments {
		value := strings.TrimSpace(given(m))
		if m.signsIn || value == "" || m.hits("terminal") || m.problem != "" || m.text("action") == "toggle" && !m.toggles() || secretMarker.MatchString(value) {
			continue
		}
		if m.toggles() {
			description := "Whether " + m.Locator.String() + " is ticked"
			inputs = append(inputs, &input{name: freeName(taken, m.Locator, "box"), value: value, source: m, description: description})
			continue
		}
		// A text that repeats an earlier one, as a confirmation does, is the same input.
		if slices.ContainsFunc(inputs, func(in *input) bool {
			return in.value == value && !in.isBox() && utf8.RuneCountInString(value) > distinctive
		}) {
			continue
		}
		// A file that is later picked by its name must be the one that was typed.
		base := path.Base(value)
		isPicked := func(later *moment) bool { return later.Locator != nil && later.Locator.Name == base }
		if base != value && slices.ContainsFunc(moments[i:], isPicked) {
			value = base
		}
		in := &input{name: freeName(taken, m.Locator, "text"), value: value, source: m, description: "What is typed"}
		if m.Locator != nil {
			in.description = "What goes into " + m.Locator.String()
		}
		inputs = append(inputs, in)
	}
	return inputs
}

// namedInputs reads the inputs that a caller has picked.
func namedInputs(moments []*moment, values action.Values) (inputs []*input, _ error) {
	taken := takenNames(moments)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		in := &input{name: name, value: strings.TrimSpace(fmt.Sprint(values[name]))}
		twin := slices.IndexFunc(inputs, func(other *input) bool { return strings.EqualFold(other.value, in.value) })
		switch {
		case !inputName.MatchString(name):
			return nil, action.Errorf(action.Invalid, "%s cannot name an input", action.Quote(action.Shorten(name, 40))).Then("use letters, digits, - and _")
		case taken[name]:
			return nil, action.Errorf(action.Invalid, "a recorded text holds %s as it stands", in.placeholder()).Then("give the input another name")
		case in.value == "":
			return nil, action.Errorf(action.Invalid, "the input %s has no value to be known by", name).Then("give the text as it was used")
		case twin >= 0:
			return nil, action.Errorf(action.Ambiguous, "the inputs %s and %s have the same value, so their steps cannot be told apart", inputs[twin].name, name).
				Then("leave inputs out, for one input a field; or do the job with different values")
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}

// swap is a text, and what stands in its place.
type swap struct {
	old, with string
	input     *input
}

// replace puts swaps in where their texts stand as whole words, the longest first. rest rewrites what lies between them.
func replace(text string, swaps []swap, anyCase bool, rest func(string) string) (string, []*input) {
	swaps = slices.SortedStableFunc(slices.Values(swaps), func(a, b swap) int { return len(b.old) - len(a.old) })
	inWord := func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }
	var out strings.Builder
	var used []*input
	done := 0
	for at := 0; at < len(text); at++ {
		i := slices.IndexFunc(swaps, func(s swap) bool {
			end := at + len(s.old)
			if s.old == "" || end > len(text) || text[at:end] != s.old && (!anyCase || !strings.EqualFold(text[at:end], s.old)) {
				return false
			}
			before, _ := utf8.DecodeLastRuneInString(text[:at])
			first, _ := utf8.DecodeRuneInString(s.old)
			last, _ := utf8.DecodeLastRuneInString(s.old)
			after, _ := utf8.DecodeRuneInString(text[end:])
			return (!inWord(before) || !inWord(first)) && (!inWord(last) || !inWord(after))
		})
		if i < 0 {
			continue
		}
		out.WriteString(rest(text[done:at]) + swaps[i].with)
		done = at + len(swaps[i].old)
		if swaps[i].input != nil {
			used = append(used, swaps[i].input)
		}
		at = done - 1
	}
	return out.String() + rest(text[done:]), used
}

func asItIs(text string) string { return text }
