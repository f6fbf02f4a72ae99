//go:build linux

package gates_test

// toolset states what the gates must make of each tool, and of each value of its action or operation. That is
// stated here, not derived from the verbs, so that a wrong class shows.
type toolset struct {
	// changes holds the arguments of the uses that must be refused, by "tool", "tool:action" or "tool:action variant".
	// $W stands for the editor's window.
	changes map[string]string
	// reads lists those that alter nothing, and brakes those that only take away.
	reads, brakes string
	// elsewhere holds the changes that touch no computer themselves: they ask a person, or keep the library of skills.
	// They need no approval, and the stop switch refuses them.
	elsewhere map[string]string
}

// brakeOnly marks the changes that need approval, and that the stop switch lets through.
var brakeOnly = map[string]bool{"computer:destroy": true, "destroy": true}

var core = toolset{
	changes: map[string]string{
		"look menus":               `"show":"menus"`,
		"look save":                `"show":"screenshot","save_to":"leak.png"`,
		"click":                    `"x":300,"y":300`,
		"type":                     `"text":"leak"`,
		"key":                      `"keys":"x"`,
		"scroll":                   `"direction":"down","x":300,"y":300`,
		"drag":                     `"x":300,"y":300,"to_x":320,"to_y":320`,
		"open":                     `"target":"thunar"`,
		"clipboard":                `"text":"leak"`,
		"element:set_value":        `"role":"text","value":"leak"`,
		"element:clear":            `"role":"text"`,
		"element:toggle":           `"name":"File"`,
		"element:expand":           `"name":"File"`,
		"element:collapse":         `"name":"File"`,
		"element:invoke":           `"name":"File"`,
		"fill":                     `"fields":[{"role":"text","value":"leak"}]`,
		"element:choose_file":      `"value":"leak"`,
		"element:select_text":      `"role":"text","value":"leak"`,
		"element:select":           `"name":"File"`,
		"element:focus":            `"name":"File"`,
		"element:scroll_into_view": `"name":"File"`,
		"window:focus":             `"window":"Mousepad"`,
		"window:minimize":          ``,
		"window:maximize":          ``,
		"window:restore":           ``,
		"window:close":             ``,
		"window:move":              `"x":9,"y":9`,
		"window:resize":            `"width":300,"height":300`,
		"browser:navigate":         `"url":"about:blank"`,
		"browser:back":             ``,
		"browser:forward":          ``,
		"browser:reload":           ``,
		"browser:new_tab":          ``,
		"browser:select_tab":       `"tab":1`,
		"browser:close_tab":        ``,
		"browser:eval":             `"expression":"1"`,
		"browser:dialog":           `"accept":true`,
		"browser:upload":           `"ref":"e1","paths":["note.txt"]`,
		"browser:viewport":         `"width":500,"height":500`,
		"browser:scroll":           `"dy":9`,
		"browser:pdf":              `"save_to":"leak.pdf"`,
		"exec":                     `"command":"touch leak"`,
		"process:write":            `"job":"j1","text":"leak"`,
		"process:kill":             `"job":"j1"`,
		"write_file":               `"path":"leak","content":"leak"`,
		"edit_file":                `"path":"note.txt","old_text":"safe","new_text":"leak"`,
		"run_steps":                `"steps":[{"do":"type","text":"leak","optional":true},{"do":"key","keys":"x"}]`,
		"computer:launch":          `"computer":"leak"`,
		"computer:start":           ``,
		"computer:resume":          ``,
		"computer:reset":           `"computer":"default"`,
		"computer:destroy":         `"computer":"default"`,
		"computer:install":         `"bundle":"dev"`,
		"computer:set_env":         `"env":["LEAK=1"]`,
		"computer:network":         `"network":"off"`,
		"snapshot:save":            `"name":"leak"`,
		"snapshot:restore":         ``,
		"snapshot:fork":            ``,
		"snapshot:delete":          `"name":"leak"`,
		"console:handoff":          `"note":"leak"`,
		"console:share":            `"path":"note.txt"`,
		"console:record":           ``,
		"console:pace":             `"mode":"natural"`,
		"console:visible":          `"mode":"on"`,
		"console:care":             `"mode":"quick"`,
		"console:desktop":          `"mode":"virtual"`,
		"skill:run":                `"steps":[{"do":"type","text":"leak"}]`,
		"skill:rehearse":           `"name":"core","computer":"default"`,
		"skill:import":             `"path":"leak.zip"`,
		"skill:export":             `"name":"core","path":"leak.zip"`,
		"skill:environment":        `"name":"core"`,
		"skill:lesson_start":       ``,
		"skill:lesson_note":        `"text":"leak"`,
		"skill:lesson_resume":      ``,
		"skill:lesson_discard":     ``,
		"skill:lesson_draft":       ``,
		"skill:lesson_save":        `"name":"leak","last":1`,
	},
	reads: `wait read_file window:list browser:tabs browser:screenshot browser:logs browser:requests process:list process:read computer:list computer:status
		computer:catalog computer:secrets snapshot:list snapshot:diff console:say console:status skill:help skill:list skill:get skill:versions
		skill:runs skill:status skill:inbox skill:lesson_get skill:lesson_on skill:lesson_list skill:lesson_frame`,
	// A link lets nobody give input unless the computer is approved, and the MCP App's tools are held to such a link.
	brakes: `computer:stop computer:suspend console:link console:release console:take console:revoke skill:cancel skill:lesson_pause skill:lesson_finish
		console_app_open console_app_call console_app_send console_app_receive`,
	elsewhere: map[string]string{
		"computer:request_approval": ``, "skill:save": `"name":"leak","description":"Leak.","instructions":"Leak."`,
		"skill:approve": `"name":"core","version":1`, "skill:reject": `"name":"core","version":1`, "skill:rollback": `"name":"core","version":1`,
		"skill:archive": `"name":"core"`, "skill:unarchive": `"name":"core"`, "skill:weekly": `"name":"core"`,
		"skill:continue": `"run":"run-a"`, "skill:retry": `"run":"run-a"`, "skill:skip": `"run":"run-a"`,
	},
}

// verbs holds the verbs that are steps, and no tools of core.
var verbs = toolset{
	changes: map[string]string{
		"lesson:start": ``, "lesson:note": `"text":"leak"`, "lesson:resume": ``, "lesson:discard": ``, "lesson:draft": ``, "lesson:save": `"name":"leak","last":1`,
		"monitor:start": ``, "cdp": ``,
	},
	reads: `find catch_up inspect say list_files thumbnail timeline stored_frame hud safety:status monitor:status monitor:read
		episode:start episode:end lesson:get lesson:on lesson:list lesson:frame presence:status`,
	brakes: `safety:revoke monitor:stop monitor:clear lesson:pause lesson:finish`,
	elsewhere: map[string]string{
		"safety:request": ``, "safety:reset_counters": ``, "presence:check": ``, "presence:enrol": `"name":"leak"`, "presence:delete": `"name":"leak"`,
	},
}

// shared holds what capsulate has both as a tool and as a step.
var shared = toolset{
	changes: map[string]string{
		"click": `"x":300,"y":300`, "type": `"text":"leak"`, "key": `"keys":["x"]`, "move": `"x":300,"y":300`, "scroll": `"x":300,"y":300,"dy":1`,
		"drag": `"x1":300,"y1":300,"x2":320,"y2":320`, "click_element": `"name":"File"`, "clipboard": `"text":"leak"`, "windows": `"title":"Mousepad"`,
		"element:set_value": `"role":"text","value":"leak"`, "element:clear": `"role":"text"`, "element:toggle": `"name":"File"`,
		"element:expand": `"name":"File"`, "element:collapse": `"name":"File"`, "element:invoke": `"name":"File"`,
		"element:select": `"name":"File"`, "element:focus": `"name":"File"`, "element:scroll_into_view": `"name":"File"`,
		"window:focus": `"title":"Mousepad"`, "window:minimize": `"title":"Mousepad"`, "window:maximize": `"title":"Mousepad"`,
		"window:restore": `"title":"Mousepad"`, "window:close": `"title":"Mousepad"`, "window:move": `"title":"Mousepad","x":9,"y":9`,
		"window:resize": `"title":"Mousepad","w":300,"h":300`, "open": `"target":"thunar"`, "menus": ``, "write_file": `"path":"leak","content":"leak"`,
		"browser_open": ``, "browser_navigate": `"url":"about:blank"`, "browser_click": `"ref":"e1"`, "browser_fill": `"ref":"e1","value":"leak"`,
		"browser_select": `"ref":"e1","option":"leak"`, "browser_press": `"keys":["x"]`, "browser_scroll": `"dy":9`, "browser_eval": `"expression":"1"`,
		"browser_tabs:new": ``, "browser_tabs:select": `"tab":"1"`, "browser_tabs:close": `"tab":"1"`,
	},
	reads: `read_file screenshot ui_tree find_element wait_element ocr wait_for browser_snapshot browser_wait browser_text browser_screenshot browser_tabs:list`,
}

var capsulateSteps = shared.with(toolset{
	changes: map[string]string{
		"exec":          `"cmd":["touch","leak"]`,
		"check":         `"exec":["touch","leak"]`,
		"clipboard_set": `"text":"leak"`,
		"window_focus":  `"title":"Mousepad"`,
	},
	reads: `pause pixel screen`,
})

var capsulate = shared.with(toolset{
	changes: map[string]string{
		"launch": `"template":"ubuntu-22.04-desktop"`, "destroy": ``, "exec": `"command":["touch","leak"]`, "run_code": `"lang":"bash","code":"touch leak"`,
		"set_env": `"vars":{"LEAK":"1"}`, "snapshot": ``, "handoff": `"note":"leak","waitSeconds":0`,
		"control:pace": `"pace":"natural"`, "control:visible": `"visible":true`, "control:care": `"care":"quick"`,
		"run_actions": `"steps":[{"do":"type","text":"leak"}]`, "skill_run:start": `"skill":"capsulate","procedure":"main"`,
		"skills:rehearse": `"skill":"capsulate"`, "skills:environment": `"skill":"capsulate"`,
		"lesson:start": `"title":"leak"`, "lesson:note": `"text":"leak"`, "lesson:resume": ``, "lesson:discard": ``, "lesson:draft": ``,
	},
	reads: `list get catalog screen_info wait_for_handback say inbox control:status lesson:get lesson:on lesson:list
		skills:list skills:get skills:versions skill_run:get skill_run:list`,
	brakes: `console_link control:take control:release lesson:pause lesson:finish skill_run:cancel`,
	elsewhere: map[string]string{
		"skills:save": `"skill":"leak","description":"Leak.","instructions":"Leak."`, "skills:approve": `"skill":"capsulate","version":1`,
		"skills:reject": `"skill":"capsulate","version":1`, "skills:rollback": `"skill":"capsulate","version":1`, "skills:archive": `"skill":"capsulate"`,
		"skills:unarchive": `"skill":"capsulate"`, "skills:weekly": `"skill":"capsulate"`, "skill_run:continue": `"runId":"run-a"`,
	},
})

var virtualComputer = toolset{
	changes: map[string]string{
		"click": `"x":300,"y":300`, "type": `"text":"leak"`, "scroll": `"direction":"down"`, "terminal_execute": `"command":"touch leak"`,
		"write_file": `"path":"leak","content":"leak"`, "edit_file": `"path":"note.txt","old_text":"safe","new_text":"leak"`,
		"close_window": `"window":"Mousepad"`, "maximize_window": `"window":"Mousepad"`, "minimize_window": `"window":"Mousepad"`,
		"restore_window": `"window":"Mousepad"`, "switch_window": `"window":"Mousepad"`, "move_window": `"window":"Mousepad","x":9,"y":9`,
		"set_desktop_environment": `"enabled":false`, "set_network_access": `"enabled":false`,
	},
	reads:  `list_directory list_windows look_at_screen read_file runtime_status`,
	brakes: `computer_ui console_app_open console_app_call console_app_send console_app_receive`,
}

var windows = toolset{
	changes: map[string]string{
		"automation_mouse:move": `"x":300,"y":300`, "automation_mouse:move_relative": `"x":9,"y":9`, "automation_mouse:click": `"x":300,"y":300`,
		"automation_mouse:double_click": ``, "automation_mouse:right_click": ``, "automation_mouse:scroll": ``,
		"automation_mouse:drag": `"x":300,"y":300,"target_x":320,"target_y":320`, "automation_mouse:hover": `"x":300,"y":300`,
		"automation_keyboard:type": `"text":"leak"`, "automation_keyboard:press": `"key":"x"`, "automation_keyboard:hotkey": `"keys":["ctrl","n"]`,
		"automation_keyboard:hold": `"keys":["shift"]`, "automation_keyboard:release": `"keys":["shift"]`,
		"automation_windows:manage": `"handle":$W,"action":"close"`, "automation_windows:focus": `"handle":$W`, "automation_windows:activate": `"handle":$W`,
		"automation_windows:maximize": `"handle":$W`, "automation_windows:minimize": `"handle":$W`, "automation_windows:restore": `"handle":$W`,
		"automation_windows:close": `"handle":$W`, "automation_windows:position": `"handle":$W,"x":9,"y":9,"width":300,"height":300`,
		"automation_elements:click": `"window_handle":$W,"title":"File"`, "automation_elements:double_click": `"window_handle":$W,"title":"File"`,
		"automation_elements:right_click": `"window_handle":$W,"title":"File"`, "automation_elements:hover": `"window_handle":$W,"title":"File"`,
		"automation_elements:set_text":      `"window_handle":$W,"control_type":"Edit","text":"leak"`,
		"automation_visual:screenshot save": `"output_path":"leak.png"`,
		"automation_system:clipboard_set":   `"text":"leak"`, "automation_system:start_app": `"app_path":"thunar"`,
		"global_keylogger:start": ``,
	},
	reads: `get_window_state automation_safety:status automation_mouse:position automation_mouse:telemetry automation_visual:extract_text
		automation_windows:list automation_windows:find automation_windows:get_active automation_windows:rect automation_windows:title automation_windows:state
		automation_elements:list automation_elements:info automation_elements:get_text automation_elements:wait automation_elements:exists
		automation_elements:rect automation_elements:visible automation_elements:enabled automation_elements:verify_text
		automation_system:status automation_system:help automation_system:wait automation_system:info automation_system:wait_for_window
		automation_system:clipboard_get global_keylogger:status global_keylogger:read automation_face:list`,
	brakes: `global_keylogger:stop global_keylogger:clear`,
	elsewhere: map[string]string{
		"approve_automation": ``, "automation_safety:reset_counters": ``, "automation_face:add": `"name":"leak"`, "automation_face:recognize": ``,
		"automation_face:capture": ``, "automation_face:delete": `"name":"leak"`,
	},
}
