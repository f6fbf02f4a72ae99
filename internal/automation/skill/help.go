package skill

import (
	"context"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// actionHelp pairs each action with what it does, in the order of the help.
var actionHelp = [][2]string{
	{"list", "finds skills"},
	{"get", "reads one; part is instructions or spec, and path one of its files"},
	{"save", "makes a skill, or a proposed version. Whatever it leaves out, each key of spec included, is kept from version or else from the latest. " +
		"files: [{path, content | content_b64 | delete}]. rename: {OLD: NEW} inputs"},
	{"versions", ""},
	{"rehearse", "tries a version on a new computer, or on computer: its setup, fingerprint and checks, or without checks its main"},
	{"approve", "makes a version current, after a passed rehearsal or with force"},
	{"reject", ""}, {"rollback", "by default to the one that was current before"}, {"archive", ""}, {"unarchive", ""},
	{"environment", "saves computer, as it is, for a new version to launch from; procedure is the setup. The computer tool's launch takes skill"},
	{"weekly", "rehearses the current version every week"},
	{"import", "path is a folder or a .zip in the computer"}, {"export", "likewise"},
	{"run", "replays procedure (default main), or steps, in the background on computer, or with launch on a new one. " +
		"It waits 40 s; after that use wait with until=job. With rows (CSV text whose headers name the inputs) or path (such a file in the computer) " +
		"it runs once for each row, " +
		"on that many copies of computer if forks is given"},
	{"runs", ""}, {"status", "part=table gives a batch's results as CSV"},
	{"continue", "answers a run's question with inputs, or gives steps in place of a stuck one, " +
		"or a lesson in which it was done; either is then proposed as a fix"},
	{"retry", "inputs sets variables first. For a batch, row is run again from its first step"},
	{"skip", "remove proposes a version without the step"}, {"cancel", ""},
	{"inbox", "lists what waits for someone"},
}

const specHelp = `spec, in which every key is optional:
{"inputs": {"file": {"type": "string", "required": true, "example": "a.txt", "description": "…"}},
 "procedures": {"main": {"description": "…", "params": {}, "steps": [{"do": "open", "target": "mousepad"}, {"do": "type", "text": "{{file}}"}]}},
 "checks": [{"name": "saves", "steps": [{"do": "use", "procedure": "main"}, {"do": "check", "file": "{{file}}"}]}],
 "environment": {"image": "desktop", "size", "screen", "bundle", "setup": PROCEDURE, "fingerprint": [{"exec": ["mousepad", "--version"], "contains": "0.6"}]},
 "frames": {NAME: {"origin": [x, y], "scale": 1}}, "traps": [{"title", "detail", "fix"}], ` +
	`"apps": [{"name", "version"}], "hosts": [HOST], "kind": "tool" or "way"}
An input or a param has type (string, number, integer, boolean, point, points, object, array, any), ` +
	`required, default, enum, pattern, and example, which rehearsals use.
Steps are those of run_steps. Name targets by role and name, since refs do not last; give expect, and end with a check. ` +
	`In commands and code, {{NAME}} is always plain text. {{skill_dir}} is a folder with the skill's files.
{"do": "use", "procedure", "skill", "version", "args": {}} runs a procedure, and its result is what that saved.
{"do": "ask", "question", "gives": [NAME], "options": [], "context"} waits for values.
Never put a password into a skill or an input: type takes the name of a secret.`

func help(context.Context, *action.Call, *action.SkillRequest) (*action.SkillResult, error) {
	lines := []string{"A skill is instructions and a spec, in versions. Each action takes these arguments, though the schema lists only some (* is required):"}
	for _, a := range actionHelp {
		lines = append(lines, strings.TrimSpace(a[0]+"("+strings.Join(action.SkillArguments(a[0]), ", ")+") "+a[1]))
	}
	lines = append(lines, "The lesson_ actions: "+action.LessonVerb.Summary)
	for _, a := range action.LessonVerb.Arguments() {
		if a.Name != "action" && a.Name != "computer" {
			lines = append(lines, strings.TrimSuffix("  "+a.Name+": "+strings.TrimSpace(strings.Join(a.Enum, "|")+" "+a.Doc), ": "))
		}
	}
	return &action.SkillResult{Summary: strings.Join(append(lines, specHelp), "\n")}, nil
}
