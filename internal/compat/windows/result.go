package windows

import (
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

type object = map[string]any

// The statuses of a result.
const (
	statusSuccess = "success"
	statusError   = "error"
	statusBlocked = "blocked"
	// statusAsk says that a person has to approve first.
	statusAsk = "clarification_needed"
)

// result is what every tool answers with.
type result struct {
	status, message, tip string
	data                 object
	// beside repeats data at the top level, where the upstream's two safety tools have it.
	beside bool
	image  *action.Image
}

func success(data object, format string, args ...any) *result {
	return &result{status: statusSuccess, message: fmt.Sprintf(format, args...), data: data}
}

func failure(err error) *result {
	if errors.Is(err, alias.ErrDryRun) {
		return &result{status: statusBlocked, message: "[DRY RUN] Nothing was done.", data: object{"dry_run": true},
			tip: "The operator has switched on dry run, and only they can switch it off."}
	}
	e := action.AsError(err)
	r := &result{status: statusError, message: e.Message, tip: e.Next, data: object{"code": e.Code}}
	switch e.Code {
	case action.ApprovalRequired:
		r.status, r.data["hitl_prompt"] = statusAsk, e.Message
	case action.Halted, action.RateLimited, action.Denied, action.HumanInControl, action.Failsafe, action.FocusMoved:
		r.status = statusBlocked
	}
	return r
}

func (c *call) render(r *result) *mcp.CallToolResult {
	if c.err != nil {
		r = failure(c.err)
	}
	if r.image != nil {
		c.notes = append(c.notes, r.image.Text())
	}
	if notes := append(c.notes, alias.Remarks(c.caller.Replies)...); len(notes) > 0 {
		if r.data == nil {
			r.data = object{}
		}
		r.data["notes"] = notes
	}
	return r.encode()
}

func (r *result) encode() *mcp.CallToolResult {
	out := object{}
	if r.beside {
		maps.Copy(out, r.data)
	}
	maps.Copy(out, object{"status": r.status, "message": r.message, "data": r.data, "recovery_tip": alias.OrNull(r.tip)})
	encoded := &mcp.CallToolResult{IsError: r.status != statusSuccess, Content: []mcp.Content{&mcp.TextContent{Text: action.JSON(out)}}}
	if r.image == nil {
		encoded.StructuredContent = out // Some clients drop images at the sight of it.
	} else {
		encoded.Content = append(encoded.Content, &mcp.ImageContent{MIMEType: r.image.MIME, Data: r.image.Data})
	}
	return encoded
}

// epoch gives a time in seconds, and 0 for none.
func epoch(t time.Time) float64 {
	if t.IsZero() {
		return 0
	}
	return float64(t.UnixMilli()) / 1000
}

func edges(r action.Rect) object {
	return object{"left": r.X, "top": r.Y, "right": r.X + r.Width, "bottom": r.Y + r.Height, "width": r.Width, "height": r.Height}
}
