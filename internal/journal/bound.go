package journal

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	maxValueCharacters = 2000
	maxListItems       = 200
	maxArgumentBytes   = 16 << 10
	maxEffectBytes     = 32 << 10
	// maxObservationBytes is well over what a model gets of one call.
	maxObservationBytes = 32 << 10
)

// indirect names the arguments that hold steps, or values for steps. Any part of them may turn out to be a
// password or the value of a variable, and each step has an entry of its own when it runs.
var indirect = []string{"steps", "spec", "inputs", "files", "zip_b64"}

// private matches the arguments that boundArguments must look into, however short they are.
var private = regexp.MustCompile(`"(env|` + strings.Join(indirect, "|") + `)":`)

// outline keeps the names in an object and the length of a list, and none of their values.
func outline(value any) any {
	switch v := value.(type) {
	case []any:
		return action.Plural(len(v), "item")
	case map[string]any:
		for name := range v {
			v[name] = "…"
		}
		return v
	}
	return "…"
}

// boundArguments cuts long values, and drops those of variables, which are often credentials.
func boundArguments(raw json.RawMessage) json.RawMessage {
	if len(raw) <= maxValueCharacters && !private.Match(raw) {
		return raw
	}
	var args map[string]any
	if json.Unmarshal(raw, &args) != nil {
		return json.RawMessage("{}")
	}
	for _, name := range indirect {
		if args[name] != nil {
			args[name] = outline(args[name])
		}
	}
	env, _ := args["env"].([]any)
	for i, pair := range env {
		name, _, _ := strings.Cut(fmt.Sprint(pair), "=")
		env[i] = name + "=…"
	}
	if cut, err := json.Marshal(shorten(args)); err == nil && len(cut) <= maxArgumentBytes {
		return cut
	}
	return fmt.Appendf(nil, `{"left_out_bytes":%d}`, len(raw))
}

func shorten(value any) any {
	switch v := value.(type) {
	case string:
		return action.Shorten(v, maxValueCharacters)
	case []any:
		if len(v) > maxListItems {
			v = append(v[:maxListItems], "…")
		}
		for i := range v {
			v[i] = shorten(v[i])
		}
		return v
	case map[string]any:
		for key := range v {
			v[key] = shorten(v[key])
		}
	}
	return value
}

// boundOutcome cuts the parts of an entry that came from a guest.
func boundOutcome(e *action.Entry) {
	e.Message = action.Shorten(e.Message, maxValueCharacters)
	if extra := len(e.Observation) - maxObservationBytes; extra > 0 {
		e.Observation = fmt.Sprintf("%s\n[The journal left out %d bytes.]", strings.ToValidUTF8(e.Observation[:maxObservationBytes], ""), extra)
	}
	if !frameID.MatchString(e.Frame) {
		e.Frame = ""
	}
	if e.Target != nil && jsonSize(e.Target) > maxArgumentBytes {
		e.Target = &action.Element{Ref: action.Shorten(e.Target.Ref, 40), Role: action.Shorten(e.Target.Role, 40),
			Name: action.Shorten(e.Target.Name, maxValueCharacters), Bounds: e.Target.Bounds}
	}
	if e.Seen != nil && jsonSize(e.Seen) > maxArgumentBytes {
		e.Seen = nil
	}
	if e.Effect != nil && jsonSize(e.Effect) > maxEffectBytes {
		e.Effect = &action.Effect{Events: []string{action.Shorten(e.Effect.Text(), maxEffectBytes/4)}, Pixels: e.Effect.Pixels}
	}
}

func jsonSize(v any) int {
	text, _ := json.Marshal(v) // These types always encode.
	return len(text)
}
