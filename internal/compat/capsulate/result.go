package capsulate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

// codeOf gives the status and the code that capsulate has for a failure.
func codeOf(e *action.Error) (status int, code string) {
	switch e.Code {
	case action.Invalid, action.LimitExceeded:
		return 400, string(e.Code)
	case action.Denied, action.Halted, action.RateLimited, action.ApprovalRequired, action.Failsafe:
		return 403, "policy_denied"
	case action.HumanInControl:
		return 409, string(e.Code)
	case action.NotFound, action.StaleRef:
		return 422, "not_found"
	case action.Unsupported:
		return 422, "unsupported"
	}
	return 422, "failed"
}

func explain(e *action.Error) string {
	if e.Next == "" {
		return e.Message
	}
	return e.Message + "\nNext: " + e.Next
}

func failure(err error) *mcp.CallToolResult {
	e := action.AsError(err)
	if errors.Is(err, alias.ErrDryRun) {
		e.Code = action.Denied
	}
	status, code := codeOf(e)
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: fmt.Sprintf("%d %s: %s", status, code, explain(e))}}}
}

// render gives the value first, as text or indented JSON. Images and remarks follow in blocks of their own.
func render(out *alias.Outcome, replies []*action.Reply) *mcp.CallToolResult {
	result := &mcp.CallToolResult{}
	add := func(text string) {
		if text != "" {
			result.Content = append(result.Content, &mcp.TextContent{Text: text})
		}
	}
	text, isText := out.Value.(string)
	if !isText {
		var indented bytes.Buffer
		_ = json.Indent(&indented, []byte(action.JSON(out.Value)), "", "  ") // It is valid JSON.
		text = indented.String()
	}
	if _, onlyPicture := out.Value.(alias.Picture); !onlyPicture {
		add(cmp.Or(text, "[empty]")) // Some model APIs refuse an empty text.
	}
	for _, reply := range replies {
		result.IsError = result.IsError || reply.Failed()
		for _, image := range reply.Images() {
			result.Content = append(result.Content, &mcp.ImageContent{MIMEType: image.MIME, Data: image.Data})
			add(image.Text())
		}
	}
	add(strings.Join(alias.Remarks(replies), "\n"))
	return result
}
