package lesson

import (
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// words says what a moment does, with the values that were used.
func words(m *moment) string {
	step := action.Step{"do": m.Verb}
	maps.Copy(step, m.Args)
	if m.Locator != nil {
		step["locator"] = m.Locator
	}
	if m.To != nil {
		step["to_locator"] = m.To
	}
	if m.Masked == "" {
		return step.Words()
	}
	what := "something (not recorded, in case it was a password)"
	if m.Masked == maskedPassword {
		what = "a password (not recorded)"
	}
	return strings.Replace(step.Words(), "nothing", what, 1)
}

// outcome tells, as they were seen, those of a moment's signs that a replay checks and a reader would not take for granted.
func (g generaliser) outcome() string {
	var described []string
	for _, s := range g.signs() {
		if slices.Contains([]string{action.SignNothing, action.SignValue, action.SignState, action.SignDrawn}, s.Kind) {
			continue
		}
		if i := slices.IndexFunc(g.moment.Effect, func(seen action.Sign) bool {
			name, _ := g.pattern(seen.Name)
			return seen.Kind == s.Kind && seen.Role == s.Role && s.Name != action.AnyText && (name == s.Name || row(name) == s.Name)
		}); i >= 0 {
			s = g.moment.Effect[i]
		}
		described = append(described, s.String())
	}
	if len(described) == 0 {
		return ""
	}
	text := strings.Join(slices.Compact(described), ", and ")
	return strings.ToUpper(text[:1]) + text[1:] + "."
}
