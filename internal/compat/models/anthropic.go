package models

import (
	"cmp"
	"context"
	"encoding/base64"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	toolset = "computer_toolset_20260801"
	// family is the toolset's name in a block, and the name of the older single tool.
	family = "computer"
	// notExecuted is the answer that Claude expects for each action after a failed one, to the letter.
	notExecuted = "Not executed: an earlier computer action in this turn failed."
)

var (
	// The toolset's models take 2576 pixels a side, but only 2000 once a request holds over 20 images.
	toolsetLimits    = limits{width: 2000, height: 2000, patches: 4784}
	singleToolLimits = limits{width: 1568, height: 1568, patches: 1568}

	betas = map[string]string{
		"computer_20241022": "computer-use-2024-10-22", "computer_20250124": "computer-use-2025-01-24", "computer_20251124": "computer-use-2025-11-24",
	}
)

// Definition declares a computer to a model.
type Definition struct {
	Tool   action.Values `json:"tool" doc:"For the request's tools"`
	Betas  []string      `json:"betas" doc:"For Anthropic's beta header"`
	Width  int           `json:"width" doc:"Of the screenshots that the model gets"`
	Height int           `json:"height"`
}

func (v view) define(tool action.Values) *Definition {
	return &Definition{Tool: tool, Betas: []string{}, Width: v.shown.X, Height: v.shown.Y}
}

// AnthropicToolRequest holds the arguments of [AnthropicTool].
type AnthropicToolRequest struct {
	Version string `json:"version,omitempty" enum:"computer_toolset_20260801,computer_20251124,computer_20250124,computer_20241022" doc:"Default: the toolset"`
	Display
}

// AnthropicTool declares a computer to Claude.
func AnthropicTool(ctx context.Context, do action.Handler, r *AnthropicToolRequest) (*Definition, error) {
	version, l := cmp.Or(r.Version, toolset), singleToolLimits
	if version == toolset {
		l = toolsetLimits
	}
	h, err := reach(ctx, do, r.Display, l)
	if err != nil {
		return nil, err
	}
	d := h.define(action.Values{"type": version})
	if version != toolset {
		d.Tool["name"], d.Tool["display_width_px"], d.Tool["display_height_px"] = family, d.Width, d.Height
		d.Betas = []string{betas[version]}
	}
	if version == "computer_20251124" {
		d.Tool["enable_zoom"] = true
	}
	return d, nil
}

// AnthropicRunRequest holds the arguments of [AnthropicRun].
type AnthropicRunRequest struct {
	Content []action.Values `json:"content" arg:"required" doc:"The blocks of Claude's message. All but the computer's calls are passed over"`
	Display
}

// AnthropicTurn answers one message of Claude's.
type AnthropicTurn struct {
	Results []action.Values `json:"results" doc:"A tool_result block for each of the computer's calls, for the next user message"`
	Outcome
}

// AnthropicRun carries out a message's computer calls in order, and none after one that fails.
// An error means that nothing was done.
func AnthropicRun(ctx context.Context, do action.Handler, r *AnthropicRunRequest) (*AnthropicTurn, error) {
	calls, err := toolUses(r.Content)
	if err != nil {
		return nil, err
	}
	turn := &AnthropicTurn{Results: []action.Values{}}
	if len(calls) == 0 {
		return turn, nil
	}
	// A request cannot declare both kinds of tool, since they share a name.
	l := singleToolLimits
	if calls[0].member != "" {
		l = toolsetLimits
	}
	h, err := reach(ctx, do, r.Display, l)
	if err != nil {
		return nil, err
	}
	for _, call := range calls {
		result := action.Values{"type": "tool_result", "tool_use_id": call.id}
		if call.member != "" {
			result["toolset_name"] = family
		}
		if turn.Error != nil {
			result["is_error"], result["content"] = true, notExecuted
		} else if result["content"], err = h.answer(ctx, call); err != nil {
			turn.fail(err)
			result["is_error"], result["content"] = true, turn.Error.Error()
		}
		turn.Results = append(turn.Results, result)
	}
	return turn, nil
}

// toolUse is one call of the computer. The single tool's has no member.
type toolUse struct {
	id, member string
	input      any
}

func toolUses(content []action.Values) (calls []toolUse, _ error) {
	for i, block := range content {
		id, _ := block["id"].(string)
		name, _ := block["name"].(string)
		set, _ := block["toolset_name"].(string)
		switch {
		case block["type"] != "tool_use", cmp.Or(set, name) != family:
		case id == "" || name == "":
			return nil, action.Errorf(action.Invalid, "content[%d] lacks its id or its name", i).Then("give the blocks as the API sent them")
		case set == "":
			calls = append(calls, toolUse{id, "", block["input"]})
		default:
			calls = append(calls, toolUse{id, name, block["input"]})
		}
	}
	return calls, tooMany(len(calls))
}

// answer carries out a call, and returns its result's content.
func (h *hands) answer(ctx context.Context, call toolUse) ([]action.Values, error) {
	var in memberInput
	if err := action.DecodeValue(call.input, &in); err != nil {
		return nil, err
	}
	text, img, err := h.member(ctx, cmp.Or(call.member, in.Action), &in)
	if err != nil {
		return nil, err
	}
	if text == "" && img == nil {
		text = "OK"
		// The single tool's models expect to see each action's effect unasked. The action stands, even if that cannot be shown.
		if call.member == "" {
			img, _ = h.screenshot(ctx)
		}
	}
	var content []action.Values
	if text != "" {
		content = append(content, action.Values{"type": "text", "text": text})
	}
	if img != nil {
		source := action.Values{"type": "base64", "media_type": img.MIME, "data": base64.StdEncoding.EncodeToString(img.Data)}
		content = append(content, action.Values{"type": "image", "source": source})
	}
	return content, nil
}
