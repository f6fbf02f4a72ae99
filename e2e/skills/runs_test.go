//go:build unix

package skills_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestRuns(t *testing.T) {
	t.Parallel()
	r := newRig(t, testbed.New(t, "CUBICLE_TEMPLATE=headless"))
	r.bed.Start()
	r.part("procedures call each other, with inputs, files and answers", replay)
	r.part("inputs stay text", inputsStayText)
	r.part("a stuck run is retried, skipped and mended", stuck)
	r.part("runs queue, and can be cancelled", queueAndCancel)
	r.part("a token runs only on its own computers", confined)
	r.part("capsulate's tools", capsulateTools)
	r.part("a run outlives its daemon, and keeps no secret", outlivesTheDaemon)
}

func replay(r rig) {
	r.save("log", `{"procedures": {"add": {"params": {"line": {"required": true}}, "steps": [
		{"do": "exec", "command": "echo {{line}} >>replay; wc -l <replay | tr -d '\\n'", "save": {"lines": "stdout"}}]}}}`)
	r.skill(`{"action": "save", "name": "order", "description": "Orders.", ` +
		`"files": [{"path": "bin/total.sh", "content": "echo $(($1 * 3)) >>replay\r\n"}], "spec": {
		"inputs": {"who": {"type": "string", "required": true}, "count": {"type": "integer", "default": 2}},
		"procedures": {
			"main": {"steps": [
				{"do": "use", "procedure": "greet"},
				{"do": "use", "procedure": "broken", "optional": true},
				{"do": "ask", "question": "Which colour for {{who}}?", "gives": ["colour"], "options": ["Red", "Blue"]},
				{"do": "use", "skill": "log", "procedure": "add", "args": {"line": "{{colour}}"}, "save": {"n": "lines"}},
				{"do": "exec", "argv": ["sh", "{{skill_dir}}/bin/total.sh", "{{count}}"]}]},
			"greet": {"steps": [{"do": "use", "skill": "log", "procedure": "add", "args": {"line": "hello {{who}}"}}]},
			"broken": {"steps": [{"do": "exec", "command": "false"}, {"do": "exec", "command": "echo never >>replay"}]}}}}`)
	r.refused("the input who is missing", `{"action": "run", "name": "order"}`)
	r.refused(`did you mean "count"`, `{"action": "run", "name": "order", "inputs": {"who": "a", "cuont": 1}}`)
	r.refused("of type integer", `{"action": "run", "name": "order", "inputs": {"who": "a", "count": 1.5}}`)
	r.refused("there is no computer", `{"action": "run", "name": "order", "inputs": {"who": "a"}, "computer": "absent"}`)
	id := r.settled(r.skill(`{"action": "run", "name": "order", "inputs": {"who": "Zoë", "count": "5"}}`), "needs_input", "Which colour for Zoë?")
	r.wantInbox("order", "run_needs_input")
	r.refused(`["Red","Blue"]`, `{"action": "continue", "run": %q, "inputs": {"colour": "green"}}`, id)
	r.has(r.bed.Must("runs", "continue", id, "-i", "colour=blue"), "succeeded", `n = "2"`)
	r.wantFile("replay", "hello Zoë\nBlue\n15\n")
	r.wantInbox("order", "")

	r.agent.Must("run_steps", r.args(`{"steps": [{"do": "use", "skill": "log", "procedure": "add", "args": {"line": "x"}, "save": {"n": "lines"}},
		{"do": "write_file", "path": "n", "content": "{{n}}"}]}`))
	r.wantFile("n", "4")
	r.has(r.agent.Call("run_steps", r.args(`{"steps": [{"do": "use", "skill": "order", "args": {"who": "x"}}]}`)).Text, "no step was run", "ask needs a run")

	var journal struct{ Result action.JournalResult }
	r.bed.JSON(&journal, "do", "journal")
	for _, e := range journal.Result.Entries {
		if bytes.Contains(e.Arguments, []byte("total.sh")) && e.Verb == "exec" && e.Actor == "mcp:testbed" {
			r.skill(`{"action": "export", "name": "order", "path": "out"}`)
			r.skill(`{"action": "export", "name": "order", "path": "out/order.zip"}`)
			r.skill(`{"action": "import", "name": "copy", "path": "out/order"}`)
			r.skill(`{"action": "import", "name": "copy", "path": "out/order.zip"}`)
			r.has(r.skill(`{"action": "get", "name": "copy", "version": 2}`), "bin/total.sh", "Which colour")
			return
		}
	}
	r.Error("the step after the operator's answer is not in the journal under the agent that started the run")
}

func inputsStayText(r rig) {
	const nasty = "a'b\"c $(touch owned) `touch owned`; touch owned \\ ${HOME} * {{x}}\n\" + require('fs').writeFileSync('owned','') + \" 😀 é\\"
	steps := []testbed.Args{
		{"command": `printf %s {{x}} >q`}, {"command": `printf %s "{{x}}" >q`}, {"command": `printf %s '{{x}}' >q`},
		{"command": "# it's a comment\nprintf %s \"$(printf %s {{x}})\" >q; test $(({{n}} + 1)) = 8"},
		{"cmd": []string{"sudo", "-u", "agent", "sh", "-ec", `printf %s {{x}} >q`}},
		{"argv": []string{"sh", "-c", "--", `printf %s {{x}} >q`}}, {"argv": []string{"bash", "-co", "pipefail", "-e", `printf %s {{x}} >q`}},
		{"language": "python", "code": `open("q", "w").write({{x}}); assert {{n}} == 7`},
		{"argv": []string{"python3", "-c", `open("q", "w").write(f'''{{x}}''')`}},
		{"language": "node", "code": "require('fs').writeFileSync('q', `{{x}}`)"},
	}
	var all []testbed.Args
	for _, s := range steps {
		s["do"] = "exec"
		all = append(all, s, testbed.Args{"do": "exec", "command": `cmp q want && rm q && test ! -e owned`})
	}
	r.agent.Must("write_file", testbed.Args{"path": "want", "content": nasty})
	r.agent.Must("skill", testbed.Args{"action": "save", "name": "quote", "description": "Quotes.",
		"spec": testbed.Args{"inputs": testbed.Args{"x": testbed.Args{}, "n": testbed.Args{}}, "procedures": testbed.Args{"main": testbed.Args{"steps": all}}}})
	run := func(n any) string {
		return r.agent.Must("skill", testbed.Args{"action": "run", "name": "quote", "inputs": testbed.Args{"x": nasty, "n": n}}).Text
	}
	r.settled(run(7), "succeeded")
	r.skill(`{"action": "cancel", "run": %q}`, r.settled(run("a[$(touch owned)]"), "needs_help", "only a number"))
	r.bed.Sh("test ! -e owned")
}

func stuck(r rig) {
	r.save("build", `{"inputs": {"out": {"default": "built"}}, "procedures": {
		"main": {"steps": [
			{"do": "exec", "command": "echo first >>{{out}}"},
			{"do": "check", "file": "ready"},
			{"do": "exec", "command": "test -e {{out}}2"},
			{"do": "use", "procedure": "pack"}, {"do": "use", "procedure": "pack"}]},
		"pack": {"steps": [{"do": "exec", "command": "no-such-packer"}]}}}`)
	id := r.settled(r.skill(`{"action": "run", "name": "build"}`), "needs_help (check_failed), at main, step 2 of 5")
	r.wantInbox("build", "run_needs_help")
	r.refused("asks no question", `{"action": "continue", "run": %q}`, id)
	r.bed.Sh("touch ready")
	r.settled(r.skill(`{"action": "retry", "run": %q}`, id), "needs_help (step_failed), at main, step 3 of 5")
	r.settled(r.skill(`{"action": "skip", "run": %q}`, id), "main, step 4 of 5 > pack, step 1 of 1", "no-such-packer")
	r.refused("step 1 of 1 (exec)", `{"action": "continue", "run": %q, "steps": [{"do": "exec"}]}`, id)
	const mended = `{"action": "continue", "run": %q, "steps": [{"do": "exec", "command": "echo packed >>{{out}}"}]}`
	r.settled(r.skill(mended, id), "succeeded", "proposed as build v2")
	r.wantFile("built", "first\npacked\npacked\n")
	r.wantInbox("build", "version_proposed")
	r.refused("needs nothing: its status is succeeded", `{"action": "retry", "run": %q}`, id)

	// The same fix is not proposed twice, and it keeps its placeholders.
	r.bed.Sh("touch built2 other2")
	r.settled(r.skill(mended, r.settled(r.skill(`{"action": "run", "name": "build"}`), "needs_help")), "proposed as build v2")
	r.wantStates("build", "current proposed")
	r.bed.Must("run", "build", "--version", "2", "-i", "out=other")
	r.wantFile("other", "first\npacked\npacked\n")
	got := r.bed.Run("run", "build")
	if got.Code != 4 {
		r.Errorf("a stuck run gives %+v", got)
	}
	r.bed.Must("runs", "cancel", runID.FindString(got.Stdout))
}

func (r rig) untilFile(path string) {
	r.Helper()
	r.agent.Must("wait", testbed.Args{"until": "file", "value": path, "timeout_s": 40})
}

func queueAndCancel(r rig) {
	slow := runID.FindString(r.skill(`{"action": "run", "wait_s": 0, "steps": [{"do": "exec", "command": "echo $$ >slow; exec sleep 100"}, ` +
		`{"do": "exec", "command": "touch late"}]}`))
	r.untilFile("slow")
	next := r.skill(`{"action": "run", "wait_s": 0.2, "steps": [{"do": "exec", "command": "touch next"}]}`)
	r.has(next, "queued")
	r.has(r.skill(`{"action": "cancel", "run": %q}`, slow), "cancelled", "goes on as a job")
	r.settled(next, "succeeded")
	r.bed.Sh("test ! -e late && test -e next && kill $(cat slow)")

	halted := r.skill(`{"action": "run", "wait_s": 0, "steps": [{"do": "exec", "command": "touch halted; sleep 100", "optional": true}, ` +
		`{"do": "exec", "command": "touch late"}]}`)
	r.untilFile("halted")
	r.bed.Must("stop-all")
	id := r.settled(halted, "needs_help (interrupted)")
	r.refused("stop switch", `{"action": "skip", "run": %q}`, id)
	r.bed.Must("resume-all")
	r.settled(id, "needs_help (interrupted)")
	r.agent.Must("process", testbed.Args{"action": "kill", "job": id})
	r.settled(id, "cancelled")
	r.bed.Sh("test ! -e late")
}

func confined(r rig) {
	r.bed.Must("token", "create", "narrow", "--computer", "default")
	var tokens struct{ Result action.Credentials }
	r.bed.JSON(&tokens, "token", "list")
	token := action.Actor{Name: "token:narrow", Grant: &action.Grant{ID: tokens.Result.Credentials[0].ID, Scope: action.ScopeUse, Computers: []string{"default"}}}
	others := r.settled(r.skill(`{"action": "run", "steps": [{"do": "ask", "question": "?"}]}`), "needs_input")
	for _, request := range []*action.SkillRequest{
		{Action: "continue", Run: others, Steps: []action.Step{{"do": "say", "text": "mine"}}}, {Action: "save", Name: "build", Description: "Mine."},
	} {
		if _, err := r.as(token, request); !action.Is(err, action.NotFound) && !action.Is(err, action.Denied) {
			r.Errorf("%s gives %v", request.Action, err)
		}
	}
	r.bed.Must("runs", "cancel", others)
	reply, err := r.as(token, &action.SkillRequest{
		Action: "run",
		Steps:  []action.Step{{"do": "ask", "question": "?"}, {"do": "computer", "action": "launch", "computer": "wider"}},
	})
	if err != nil {
		r.Fatal(err)
	}
	id := reply.Result.(*action.SkillResult).Run.ID
	r.has(r.bed.Run("runs", "skip", id).Stdout, "needs_help", "only for default")
	r.bed.Must("runs", "cancel", id)
}

func capsulateTools(r rig) {
	client := r.bed.MCP("--tools", "capsulate")
	type shape struct {
		RunID, Status, State string
		Version              int
		Waiting              struct {
			Reason string
			Gives  []string
		}
	}
	call := func(tool, format string, values ...any) (got shape, text string) {
		r.Helper()
		text = client.Must("capsulate_"+tool, r.args(format, values...)).Text
		_ = json.NewDecoder(strings.NewReader(text)).Decode(&got) // A list leaves it empty.
		return got, text
	}
	saved, _ := call("skills", `{"action": "save", "skillMd": "---\nname: note\ndescription: Writes a note.\n---\nSo.", "spec": {"procedures": {
		"put": {"params": {"text": {"type": "string"}}, "steps": [{"do": "write_file", "path": "/home/capsulate/note", "content": "{{text}}"}]},
		"main": {"steps": [{"do": "ask", "question": "What?", "gives": ["text"]}, {"do": "check", "file": "absent"}, {"do": "use", "procedure": "put", "args": {"text": "{{text}}"}}]}}}}`)
	run, _ := call("skill_run", `{"action": "start", "skill": "note", "sessionId": "default"}`)
	if saved.Version != 1 || saved.State != "current" || run.Status != "needs_input" || run.Waiting.Reason != "ask" || run.Waiting.Gives[0] != "text" {
		r.Fatalf("saved %+v, and started %+v", saved, run)
	}
	_, inbox := call("inbox", `{}`)
	r.has(inbox, `"kind": "run_needs_input"`, `"runId": "`+run.RunID)
	if run, _ = call("skill_run", `{"action": "continue", "runId": %q, "values": {"text": "one"}}`, run.RunID); run.Waiting.Reason != "check_failed" {
		r.Fatalf("it is %+v", run)
	}
	call("skill_run", `{"action": "continue", "runId": %q, "continueAction": "skip"}`, run.RunID)
	r.wantFile("/home/agent/note", "one")
	call("run_actions", `{"sessionId": "default", "skill": "note", "steps": [{"do": "use", "procedure": "put", "args": {"text": "two"}}]}`)
	r.wantFile("/home/agent/note", "two")
	_, runs := call("skill_run", `{"action": "list", "skill": "note", "status": "succeeded"}`)
	_, got := call("skills", `{"action": "get", "skill": "note"}`)
	r.has(runs+got, run.RunID, `"instructions": "So."`, `"procedures"`)

	run, _ = call("skill_run", `{"action": "start", "skill": "note", "sessionId": "default"}`)
	call("skill_run", `{"action": "cancel", "runId": %q}`, run.RunID)
	if run, _ = call("skill_run", `{"action": "get", "runId": %q}`, run.RunID); run.Status != "cancelled" {
		r.Errorf("it is %+v", run)
	}
	call("skills", `{"action": "save", "skill": "note", "instructions": "Not so."}`)
	for _, change := range [][2]string{
		{`"approve", "version": 2, "force": true`, "note (v2)"}, {`"rollback"`, "note (v1)"},
		{`"archive"`, "note (v1, archived)"}, {`"unarchive"`, "note (v1)"},
	} {
		call("skills", `{"skill": "note", "action": %s}`, change[0])
		r.has(r.skill(`{"action": "list", "archived": true}`), change[1])
	}
	call("skills", `{"action": "reject", "skill": "note", "version": 2}`)
	_, versions := call("skills", `{"action": "versions", "skill": "note"}`)
	_, listed := call("skills", `{"action": "list", "query": "note"}`)
	r.has(versions+listed, `"state": "rejected"`, `"currentVersion": 1`)
}

func outlivesTheDaemon(r rig) {
	const value = "hunter2-correct-horse"
	if set := r.bed.Feed(strings.NewReader(value), "secret", "set", "pw", "--anywhere"); set.Code != 0 {
		r.Fatalf("%+v", set)
	}
	r.refused("the secret pw", `{"action": "save", "name": "leak", "description": "Leaks.", "instructions": "Type %s."}`, value)
	r.save("long", `{"inputs": {"word": {}}, "procedures": {"main": {"steps": [
		{"do": "exec", "command": "echo one >>long; printf kept; echo $pw >&2", "secrets": ["pw"], "save": {"kept": "stdout", "echoed": "stderr"}},
		{"do": "exec", "command": "echo two {{word}} >>long; touch begun; until test -e go; do sleep 0.1; done"},
		{"do": "ask", "question": "Last word?"},
		{"do": "exec", "command": "touch again; sleep 1"},
		{"do": "exec", "command": "echo {{kept}} {{answer}} >>long"}]}}}`)
	id := r.skill(`{"action": "run", "name": "long", "wait_s": 0, "inputs": {"word": %q}}`, value)
	r.untilFile("begun")
	r.endDaemon(syscall.SIGKILL)
	id = r.settled(id, "needs_help (interrupted), at main, step 2 of 5")
	r.bed.Sh("touch go")
	r.settled(r.skill(`{"action": "skip", "run": %q}`, id), "needs_input")
	r.endDaemon(syscall.SIGKILL)
	r.skill(`{"action": "continue", "run": %q, "wait_s": 0, "inputs": {"answer": "end"}}`, id)
	// A daemon that leaves in good order finishes the step, and the next one goes on by itself.
	r.untilFile("again")
	r.endDaemon(syscall.SIGTERM)
	r.settled(id, "succeeded")
	r.bed.Sh(`test "$(cat long)" = "$(printf 'one\ntwo hunter2%s\nkept end' -correct-horse)"`)
	files, _ := filepath.Glob(filepath.Join(r.bed.Home, "skills.db*"))
	var stored []byte
	for _, file := range files {
		data, _ := os.ReadFile(file)
		stored = append(stored, data...)
	}
	if bytes.Contains(stored, []byte(value)) || !bytes.Contains(stored, []byte(id)) {
		r.Error("skills.db holds the secret, or not the run")
	}
}
