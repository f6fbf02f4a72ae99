package action

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// NotKept stands in a record for what may have been a password, or part of one. [Hidden] stands for the whole text of one field.
const NotKept = "[not kept]"

// HideTyped returns a call's arguments as a record may keep them: without the text
// that it carries to the screen, unless plain says that this went into no password field.
func HideTyped(op *Op, arguments json.RawMessage, plain bool) json.RawMessage {
	marker := Hidden
	switch {
	case op.Name == "signin.import": // All of it is credentials.
		return json.RawMessage(`{"action":"import"}`)
	case op.Name == "clipboard.write": // What is copied may be pasted anywhere.
		marker = NotKept
	case !op.Is(Types), plain && !bytes.Contains(arguments, []byte(`"hide":true`)):
		return arguments
	}
	var args map[string]any
	if unmarshalExact(arguments, &args) != nil {
		return json.RawMessage("{}")
	}
	hideText(args, marker)
	redacted, _ := json.Marshal(args) // What was decoded encodes.
	return redacted
}

// shortcut matches a key that puts no character into a field.
var shortcut = regexp.MustCompile(`(?i)^((\w+\+)*(ctrl|control|alt|super|meta|cmd|win)\+.+|` +
	`(shift\+)?(return|enter|tab|escape|esc|backspace|delete|up|down|left|right|f\d+))$`)

// hideText puts marker in place of each text in an object.
func hideText(args map[string]any, marker string) {
	for _, name := range []string{"text", "value"} {
		if args[name] != nil && args[name] != "" {
			args[name] = marker
		}
	}
	keys, _ := args["keys"].(string)
	if slices.ContainsFunc(strings.Fields(keys), func(key string) bool { return !shortcut.MatchString(key) }) {
		args["keys"] = NotKept
	}
	fields, _ := args["fields"].([]any)
	for _, field := range fields {
		if field, ok := field.(map[string]any); ok {
			hideText(field, NotKept)
		}
	}
}
