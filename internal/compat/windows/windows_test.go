package windows

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
)

var everything = Options{Face: true, InputMonitor: true}

func connect(t *testing.T, opts Options, do action.Handler) *mcp.ClientSession {
	near, far := mcp.NewInMemoryTransports()
	if _, err := mcpserver.New(opts.Toolset(), "1.2.3", do).Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "probe"}, nil).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

type answer struct {
	Status, Message string
	Tip             string `json:"recovery_tip"`
	Data            object
}

func try(t *testing.T, session *mcp.ClientSession, tool, args string) (got answer) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(args)})
	if err == nil {
		err = json.Unmarshal([]byte(result.Content[0].(*mcp.TextContent).Text), &got)
	}
	if err != nil || result.IsError == (got.Status == "success") {
		t.Fatalf("%s %s: %v, %+v", tool, args, err, got)
	}
	return got
}

// upstream holds each tool's operations and fields, from windows-computer-use-mcp's models.
var upstream = map[string][2]string{
	"approve_automation": {"", "duration_minutes"},
	"automation_safety":  {"status reset_counters", ""},
	"get_window_state":   {"", "window_handle capture_mode use_ocr max_depth element_timeout"},
	"automation_windows": {"list find manage focus get_active maximize minimize restore close activate position rect title state",
		"handle title process_id class_name partial action x y width height monitor_index"},
	"automation_elements": {"list info click double_click right_click hover set_text get_text wait exists rect visible enabled verify_text",
		"window_handle control_id auto_id title control_type class_name x y absolute monitor_index " +
			"text expected_text exact_match button duration snapshot_id element_index dispatch verify verify_text max_depth timeout"},
	"automation_mouse": {"move move_relative click double_click right_click scroll drag hover position telemetry",
		"x y monitor_index target_x target_y x2 y2 button amount clicks horizontal duration hover_duration telemetry_duration capture_keys"},
	"automation_keyboard": {"type hotkey press release hold", "text key keys presses interval pause window_handle"},
	"automation_visual": {"screenshot extract_text find_image highlight record record_to_gif find_image_multi_scale find_image_feature_match describe_region",
		"window_handle monitor_index region_left region_top region_right region_bottom image_path template_path output_path " +
			"format return_base64 language ocr_config ocr_provider threshold control_id color thickness highlight_duration duration fps"},
	"automation_system": {"status help wait info wait_for_window clipboard_get clipboard_set processes start_app " +
		"telemetry analyze_failures issue_draft weekly_report voice_listen voice_status",
		"seconds title timeout exact_match text app_path work_dir filter"},
	"automation_face":  {"add recognize list delete capture", "name image_path camera_index save_capture_path tolerance"},
	"global_keylogger": {"start stop status read clear", "max_buffer include_release limit flush"},
}

func TestEveryOperationIsTakenOrRefusedByName(t *testing.T) {
	session := connect(t, everything, nil)
	for _, tool := range tools {
		var fields, operations []string
		for _, a := range action.ArgumentsOf(reflect.TypeOf(tool.newOp()).Elem()) {
			fields = append(fields, a.Name)
			if a.Name == "operation" {
				operations = a.Enum
			}
		}
		for field := range strings.FieldsSeq(upstream[tool.name][1]) {
			if !slices.Contains(fields, field) {
				t.Errorf("%s lacks the field %s", tool.name, field)
			}
		}
		for operation := range strings.FieldsSeq(upstream[tool.name][0]) {
			if slices.Contains(operations, operation) {
				continue
			}
			got := try(t, session, tool.name, `{"request":{"operation":"`+operation+`"}}`)
			if got.Data["code"] != "unsupported" || !strings.HasSuffix(got.Message, operation) || got.Tip == "" {
				t.Errorf("%s %s: %+v", tool.name, operation, got)
			}
		}
	}
	if got := try(t, session, "automation_macro", `{}`); got.Message != "Cubicle has no tool automation_macro" || got.Tip == "" {
		t.Errorf("%+v", got)
	}
}

func TestTwoToolsAreOptIn(t *testing.T) {
	for opts, absent := range map[Options][]string{everything: nil, {}: {faceTool, monitorTool}, {Face: true}: {monitorTool}, {InputMonitor: true}: {faceTool}} {
		session := connect(t, opts, nil)
		list, err := session.ListTools(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		left := maps.Clone(upstream)
		for _, tool := range list.Tools {
			delete(left, tool.Name)
		}
		if got := slices.Sorted(maps.Keys(left)); !slices.Equal(got, absent) {
			t.Errorf("%+v leaves out %v", opts, got)
		}
		for _, name := range absent {
			if _, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: object{"operation": "list"}}); err == nil {
				t.Errorf("%s can be called", name)
			}
		}
	}
}

// Each change is pinned to its verb, and no way of holding it back may read as success.
func TestChanges(t *testing.T) {
	for _, c := range []struct{ tool, args, want string }{
		{"approve_automation", `{}`, `safety {"action":"request","wait_s":45}`},
		{"approve_automation", `{"duration_minutes":0}`, `safety {"action":"revoke"}`},
		{"automation_safety", `{"operation":"Reset_Counters "}`, `safety {"action":"reset_counters","wait_s":45}`},
		{"automation_mouse", `{"request":{"operation":"click","amount":1,"clicks":3,"x":null}}`, `click {"x":7,"y":8,"count":3,"no_wait":true}`},
		{"automation_mouse", `{"request":"{\"operation\":\"move\",\"x\":0,\"y\":5,\"monitor_index\":1}"}`, `click {"x":800,"y":25,"count":0,"no_wait":true}`},
		{"automation_mouse", `{"operation":"drag","x":9,"y":9,"target_x":0,"target_y":0,"x2":5}`, `drag {"x":9,"y":9,"to_x":0,"to_y":0,"no_wait":true}`},
		{"automation_keyboard", `{"operation":"hotkey","keys":["WinLeft"," ","+"," d "]}`, `key {"keys":"Super_L+space+plus+d","no_wait":true}`},
		{"automation_keyboard", `{"operation":"type","text":"a","window_handle":3}`, `type {"text":"a","window":"e3","no_wait":true}`},
		{"automation_windows", `{"operation":"manage","action":"activate","handle":3}`, `window {"action":"focus","window":"e3","no_wait":true}`},
		{"automation_elements", `{"operation":"right_click","window_handle":3,"x":1,"y":2}`, `click {"x":101,"y":202,"button":"right","count":1,"no_wait":true}`},
		{"automation_visual", `{"operation":"screenshot","output_path":"a.jpg"}`, `look {"show":"screenshot","format":"png","save_to":"a.jpg"}`},
		{"automation_system", `{"operation":"clipboard_set","text":""}`, `clipboard {"text":""}`},
		{"automation_system", `{"operation":"start_app","app_path":"notepad.exe"}`, `open {"target":"notepad.exe","kind":"app"}`},
		{"automation_face", `{"operation":"capture","camera_index":1,"tolerance":0.5}`, `presence {"action":"check","camera_index":1,"tolerance":0.5}`},
		{"global_keylogger", `{"operation":"start","max_buffer":9}`, `monitor {"action":"start","max_buffer":9}`},
	} {
		statuses := map[action.Code]string{
			"":                      "blocked",
			action.Halted:           "blocked",
			action.Failsafe:         "blocked",
			action.ApprovalRequired: "clarification_needed",
			action.Failed:           "error",
		}
		for code, status := range statuses {
			var made string
			session := connect(t, everything, func(_ context.Context, call *action.Call) (*action.Reply, error) {
				if call.Op().Class == action.Read {
					return &action.Reply{Result: &action.WindowResult{Screen: &action.Rect{}, Pointer: &action.Point{X: 7, Y: 8}, Monitors: []action.Rect{{}, {X: 800, Y: 20}},
						Windows: []action.Window{{Ref: "e3", Bounds: action.Rect{X: 100, Y: 200}}}}}, nil
				}
				args, _ := json.Marshal(call.Request)
				made = fmt.Sprintf("%s %s", call.Verb.Name, args)
				if code == "" {
					return &action.Reply{DryRun: true}, nil
				}
				return nil, action.Errorf(code, "no")
			})
			if got := try(t, session, c.tool, c.args); made != c.want || got.Status != status {
				t.Errorf("%s %s under %q: %+v\ngot  %s\nwant %s", c.tool, c.args, code, got, made, c.want)
			}
		}
	}
}

func TestHelpAndWaitNeedNoComputer(t *testing.T) {
	session := connect(t, Options{}, nil)
	help := fmt.Sprint(try(t, session, "automation_system", `{"operation":"help"}`).Data)
	if !strings.Contains(help, "automation_visual:[screenshot extract_text]") || strings.Contains(help, faceTool) {
		t.Errorf("help says %s", help)
	}
	began := time.Now()
	got := try(t, session, "automation_system", `{"operation":"wait","seconds":0.05}`)
	if got.Data["waited_seconds"] != 0.05 || time.Since(began) < 50*time.Millisecond {
		t.Errorf("%+v after %v", got, time.Since(began))
	}
}

func TestWhatCannotBeHonouredReachesNoVerb(t *testing.T) {
	session := connect(t, everything, nil)
	for _, c := range []struct{ tool, args, says string }{
		{"automation_face", `{"operation":"add","name":"a","image_path":"a.png"}`, "image_path"},
		{"automation_face", `{"operation":"capture","save_capture_path":"a.png"}`, "no picture leaves"},
		{"automation_elements", `{"operation":"click","window_handle":1,"auto_id":"ok","control_type":"Button"}`, "auto_id"},
		{"automation_system", `{"operation":"start_app","app_path":"a","work_dir":"b"}`, "work_dir"},
		{"automation_system", `{"operation":"wait","seconds":-1}`, "seconds is -1"},
		{"automation_visual", `{"operation":"extract_text","language":"deu"}`, "deu"},
		{"automation_mouse", `{"operation":"click","x":1}`, "both x and y"},
		{"automation_mouse", `{"request":{"operation":"click","buton":"left"}}`, "buton"},
		{"automation_mouse", `{}`, "operation"},
	} {
		if got := try(t, session, c.tool, c.args); got.Status != "error" || !strings.Contains(got.Message, c.says) || got.Tip == "" {
			t.Errorf("%s %s: %+v", c.tool, c.args, got)
		}
	}
}

func TestAFailedReadIsTheAnswerAndTheLastCall(t *testing.T) {
	for _, c := range []struct{ tool, args string }{
		{"automation_mouse", `{"operation":"click"}`},
		{"automation_keyboard", `{"operation":"type","text":"a","window_handle":3}`},
		{"automation_windows", `{"operation":"close","handle":3}`},
		{"automation_elements", `{"operation":"click","window_handle":3,"x":1,"y":2}`},
		{"automation_visual", `{"operation":"screenshot","monitor_index":0}`},
		{"automation_system", `{"operation":"info"}`},
		{"get_window_state", `{"window_handle":3}`},
	} {
		calls := 0
		session := connect(t, everything, func(context.Context, *action.Call) (*action.Reply, error) {
			calls++
			return nil, action.Errorf(action.Unavailable, "the link is down")
		})
		if got := try(t, session, c.tool, c.args); calls != 1 || got.Status != "error" || got.Message != "the link is down" {
			t.Errorf("%s %s made %d calls, and gave %+v", c.tool, c.args, calls, got)
		}
	}
}
