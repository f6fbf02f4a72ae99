package e2e_test

import (
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// asks returns once a call has opened a question, with a function that says yes and returns the call's answer.
func (a automation) asks(tool string, args testbed.Args) (yes func() testbed.Answer) {
	a.t.Helper()
	answered := make(chan testbed.Answer, 1)
	go func() {
		answer, _ := a.client.Try(a.t.Context(), tool, args)
		answered <- answer
	}()
	a.until("a question is open", func() bool {
		if len(answered) > 0 {
			a.t.Fatalf("nobody was asked: %s", (<-answered).Text)
		}
		var open struct{ Result action.Approvals }
		a.bed.JSON(&open, "approve", "status", "default")
		return len(open.Result.Computers) > 0 && len(open.Result.Computers[0].Questions) > 0
	})
	return func() testbed.Answer {
		a.bed.Must("approve")
		return <-answered
	}
}

func automationApproval(a automation) {
	a.client = a.bed.With(a.t, "CUBICLE_APPROVAL=on", "WINDOWS_COMPUTER_USE_MCP_MAX_ACTIONS_PER_MINUTE=9000").MCP("--tools", "windows")
	a.do("clipboard", "text", "before")
	refused := func() {
		a.t.Helper()
		a.want(a.send("system", "clipboard_set", "text", "unapproved"), "status=clarification_needed")
		a.lacks(a.do("clipboard"), "unapproved")
	}
	a.has(a.at(a.send("mouse", "click"), "recovery_tip"), "approve_automation")
	yes := a.asks("approve_automation", testbed.Args{"duration_minutes": 10})
	refused()
	a.want(yes(), "status=success", "approval=granted")
	a.ok("system", "clipboard_set", "text", "after")
	a.has(a.do("clipboard"), "after")

	yes = a.asks("automation_safety", testbed.Args{"operation": "reset_counters"})
	status := a.client.Must("automation_safety", nil)
	a.want(status, "hitl.approval=granted", "snapshot.kill_switch=false", "snapshot.max_actions_per_minute=9000",
		"face_tool_opt_in=false", "keylogger_tool_opt_in=true")
	if a.at(status, "snapshot.actions_last_60s") == "0" {
		a.t.Fatalf("the count was cleared before a person said so: %s", status.Text)
	}
	a.want(yes(), "snapshot.actions_last_60s=0", "snapshot.total_mutations_session="+a.at(status, "snapshot.total_mutations_session"))
	a.want(a.client.Must("approve_automation", testbed.Args{"duration_minutes": 0}), "safe_window_until=0")
	refused()
}

func automationWatching(a automation) {
	monitor := func(operation string, pairs ...any) testbed.Answer {
		a.t.Helper()
		return a.client.Must("global_keylogger", testbed.Args{"request": argsOf(append(pairs, "operation", operation))})
	}
	yes := a.asks("global_keylogger", testbed.Args{"request": testbed.Args{"operation": "start", "max_buffer": 50}})
	a.want(monitor("status"), "data.running=false")
	a.want(yes(), "status=success", "data.running=true", "data.max_buffer=50")
	if a.colour(testbed.BannerColour).Empty() {
		a.t.Error("the monitor runs with no banner")
	}
	a.sh("xdotool key F9")
	a.until("the key is told", func() bool { return strings.Contains(monitor("read").Text, `"key":"F9"`) })
	a.want(monitor("stop"), "data.running=false")
	a.want(monitor("clear"), "data.events_in_buffer=0")
	a.want(monitor("read"), "data.count=0")

	if !a.colour(testbed.PanelColour).Empty() {
		a.t.Fatal("the HUD shows unasked")
	}
	a.ok("mouse", "telemetry", "telemetry_duration", 120)
	a.until("the HUD shows", func() bool { return !a.colour(testbed.PanelColour).Empty() })
}
