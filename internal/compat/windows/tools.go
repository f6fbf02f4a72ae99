package windows

import (
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
)

// op holds a tool's fields, and maps them onto verbs. If the call has failed, that takes the place of the result.
type op interface {
	run(ctx context.Context, c *call) *result
}

func of[T any, P interface {
	*T
	op
}]() op {
	return P(new(T))
}

type tool struct {
	name, description string
	newOp             func() op
	// flat marks the tools whose fields are their arguments, with no request round them.
	flat, readOnly bool
	// lacks gives the nearest thing to each of the upstream's operations that has no verb. A key lists several.
	lacks map[string]string
}

const (
	faceTool    = "automation_face"
	monitorTool = "global_keylogger"
)

var tools = []tool{
	{name: "approve_automation", newOp: of[approve], flat: true,
		description: "Ask the person to let you use the desktop for some minutes, and wait for their answer. " +
			"This call only asks: nothing is approved unless they say yes. 0 minutes gives an approval back."},
	{name: "automation_safety", newOp: of[safety], flat: true,
		description: "status gives the approval's end, the stop switch, dry run, the bypass and the count of actions. " +
			"reset_counters asks the person to clear the last minute's count."},
	{name: "automation_windows", newOp: of[windows],
		description: "List, find and arrange windows. list, find and get_active give handles, which the other operations and tools take. " +
			"position moves and sizes a window."},
	{name: "get_window_state", newOp: of[windowState], readOnly: true,
		description: "Read one window's controls, with a picture of it. " +
			"automation_elements takes the snapshot_id with an element_index, for as long as that control exists."},
	{name: "automation_elements", newOp: of[elements],
		description: "Read or work one control of a window. " +
			"Name it by snapshot_id and element_index, by the control_id that list gave, or by its title and control_type. Clicks and hover also take x and y."},
	{name: "automation_mouse", newOp: of[mouse],
		description: "Move, click, drag and scroll at screen pixels. A click or a scroll without x and y happens where the pointer is. " +
			"position reads the pointer; telemetry shows the person the pointer and your input."},
	{name: "automation_keyboard", newOp: of[keyboard],
		description: `type enters any Unicode text. press taps one key. hotkey presses keys together, such as ["ctrl", "s"]. ` +
			`hold does too, but given a single key leaves it down until release.`},
	{name: "automation_visual", newOp: of[visual],
		description: "Take a screenshot, or read the words in its pixels with extract_text: of the whole screen, a monitor, a window or a region.",
		lacks: map[string]string{
			"find_image find_image_multi_scale find_image_feature_match": "find the control with get_window_state, or its words with extract_text",
			"highlight describe_region":                                  "take a screenshot of that region",
			"record record_to_gif":                                       "take screenshots; the operator can replay the session in the console's timeline",
		}},
	{name: "automation_system", newOp: of[system],
		description: "Start an app and get its window, read or set the clipboard, wait for some seconds or for a window, or describe the computer and its monitors.",
		lacks: map[string]string{
			"processes": "automation_windows list gives the process_id of each window",
			"telemetry analyze_failures issue_draft weekly_report": "the operator can read every call and its outcome with `cubicle journal`",
			"voice_listen voice_status":                            "ask the person in the conversation; Cubicle uses no microphone",
		}},
	{name: faceTool, newOp: of[face],
		description: "Learn whether the operator is at the machine. " +
			"capture and recognize ask them to look into their camera in Cubicle's console, and answer present or absent. " +
			"add asks them to enrol there, and delete to remove a face. You never get a picture."},
	{name: monitorTool, newOp: of[monitor],
		description: "Watch the keys pressed on the desktop, to debug shortcuts and focus. " +
			"Each start asks the person, and a banner tells them for as long as it runs. Password fields are masked, and events are kept in memory only."},
}

func offered(opts Options) []tool {
	return slices.DeleteFunc(slices.Clone(tools), func(t tool) bool {
		return t.name == faceTool && !opts.Face || t.name == monitorTool && !opts.InputMonitor
	})
}

// absentTools gives the nearest thing to each of the upstream's tools that is not offered.
var absentTools = map[string]string{
	"get_desktop_state":           "list the windows with automation_windows, and read one with get_window_state",
	"cua_computer_use_screenshot": "use automation_visual with the operation screenshot and a window_handle",
	"automation_assert":           "use automation_elements with verify_text, wait or exists",
	"automation_dialog":           "use automation_elements: set_text on the dialog's field, then click its button",
	"automation_shortcut":         "use automation_keyboard with the operation hotkey",
	"automation_smart":            "use automation_windows to find the app, and automation_elements to click by title",
	"automation_watch":            "use automation_system with wait_for_window, or automation_elements with wait",
	"automation_analyze":          "read each window with get_window_state",
	"automation_task":             "make the calls one by one; the toolset core has run_steps for a list of them",
	"automation_mission":          "make the calls one by one; the toolset core has run_steps and skills",
	"automation_macro":            "make the calls one by one; the toolset core records lessons and replays skills",
}

// refuseAbsentTools answers a prompt that was written for the upstream, where the protocol would only say "unknown tool".
func refuseAbsentTools(host *mcpserver.Host) {
	host.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if called, ok := req.(*mcp.CallToolRequest); ok && called.Params != nil && absentTools[called.Params.Name] != "" {
				name := called.Params.Name
				return failure(action.Errorf(action.Unsupported, "Cubicle has no tool %s", name).Then("%s", absentTools[name])).encode(), nil
			}
			return next(ctx, method, req)
		}
	})
}
