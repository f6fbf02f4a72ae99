package core

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
)

const (
	askAction = "request_approval"
	howToAsk  = "ask a person: call computer with action=" + askAction + ", minutes, and a reason for them to read"
)

// withApproval makes one action of the computer tool the verb safety's request, since there is no room for another tool.
func withApproval(tool mcpserver.Tool) mcpserver.Tool {
	schema, decode := action.ComputerVerb.Schema(), tool.Decode
	schema.Properties["action"].Enum = slices.Concat(schema.Properties["action"].Enum, []string{askAction})
	schema.Properties["minutes"] = &action.Schema{Type: "number"}
	tool.InputSchema = schema
	tool.Decode = func(args []byte) (*action.Verb, action.Request, error) {
		var given map[string]any
		if json.Unmarshal(args, &given) != nil {
			return decode(args)
		}
		verb := action.ComputerVerb
		if word, _ := given["action"].(string); strings.EqualFold(strings.TrimSpace(word), askAction) {
			verb, given["action"] = action.Safety, "request"
		} else if _, has := given["minutes"]; !has {
			return decode(args)
		}
		// Some clients send every argument of a tool, the unused ones as null.
		maps.DeleteFunc(given, func(_ string, value any) bool { return value == nil })
		request, err := verb.Decode([]byte(action.JSON(given)))
		return verb, request, err
	}
	return tool
}
