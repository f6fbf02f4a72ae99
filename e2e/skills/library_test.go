//go:build unix

package skills_test

import (
	"archive/zip"
	"bytes"
	"database/sql"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestTheLibrary(t *testing.T) {
	t.Parallel()
	r := newRig(t, testbed.Bare(t))
	r.part("versions are kept, approved and rolled back", versionsAreKept)
	r.part("a search finds the likeliest first", search)
	r.part("a long skill is read in pages", pages)
	r.part("a bad spec is refused with its path", badSpecs)
	r.part("a folder imports the same however it was saved", importsTheSame)
	r.part("a bad archive makes nothing", badArchives)
}

const sayHello = `{"procedures": {"main": {"steps": [{"do": "say", "text": "hello"}]}}}`

func versionsAreKept(r rig) {
	r.has(r.skill(`{"action": "help"}`), "rehearse(name*", `"do": "ask"`)
	r.skill(`{"action": "save", "name": "Greet People", "description": "Says: hello", "instructions": "Be kind.", `+
		`"spec": %s, "files": [{"path": "a.txt", "content": "A"}]}`, sayHello)
	first := r.cli("skill", "get", "greet-people", "1").Content
	r.skill(`{"action": "save", "name": "greet-people", "spec": {"traps": [{"title": "Mondays"}]}, "files": [{"path": "b.txt", "content": "B"}]}`)
	r.skill(`{"action": "save", "name": "greet-people", "instructions": "Be brief.", "state": "draft", "files": [{"path": "a.txt", "delete": true}]}`)
	r.wantStates("greet-people", "current proposed draft")
	r.wantInbox("greet-people", "version_proposed")
	third := r.skill(`{"action": "get", "name": "greet-people", "version": 3}`)
	r.has(third, "Says: hello", "Be brief.", "Mondays", `{"do":"say","text":"hello"}`, "b.txt")
	if strings.Contains(third, "a.txt") || !reflect.DeepEqual(first, r.cli("skill", "get", "greet-people").Content) {
		r.Errorf("a deleted file is there, or the first version has changed:\n%s", third)
	}
	r.has(r.skill(`{"action": "get", "name": "greet-people", "path": "a.txt"}`), "1 byte\nA")

	r.refused("has not been rehearsed", `{"action": "approve", "name": "greet-people", "version": 2}`)
	r.refused("has not been rehearsed", `{"action": "rollback", "name": "greet-people", "version": 3}`)
	r.refused("is current", `{"action": "reject", "name": "greet-people", "version": 1}`)
	r.skill(`{"action": "approve", "name": "greet-people", "version": 2, "force": true}`)
	r.skill(`{"action": "reject", "name": "greet-people", "version": 3}`)
	r.wantStates("greet-people", "old current rejected")
	r.wantInbox("greet-people", "")
	r.skill(`{"action": "rollback", "name": "greet-people"}`)
	r.wantStates("greet-people", "current old rejected")

	r.skill(`{"action": "archive", "name": "greet-people"}`)
	r.has(r.skill(`{"action": "list", "query": "greet"}`), "No skill matches")
	r.refused("archived", `{"action": "run", "name": "greet-people", "version": 1}`)
	r.skill(`{"action": "unarchive", "name": "greet-people"}`)
	r.has(r.skill(`{"action": "list", "query": "greet"}`), "greet-people (v1)")
	r.refused("the nearest is greet-people", `{"action": "get", "name": "greet-peple"}`)
	r.refused("query does not go with get", `{"action": "get", "name": "greet-people", "query": "a"}`)
}

func TestOnlyTheOperatorForces(t *testing.T) {
	t.Parallel()
	r := newRig(t, testbed.Bare(t, "CUBICLE_OPERATOR_FORCES_SKILLS=true"))
	r.save("a", sayHello)
	r.save("a", sayHello)
	for _, args := range []string{
		`"action": "approve", "version": 1, "force": true`, `"action": "rollback", "version": 1, "force": true`,
		`"action": "save", "state": "current"`, `"action": "save", "force": true`,
		`"action": "import", "state": "current", "files": [{"path": "SKILL.md", "content": "---\ndescription: b\n---"}]`,
	} {
		r.refused("only the operator", `{"name": "a", %s}`, args)
	}
	// Nor do steps that an agent wrote get the powers of the operator who runs them.
	r.save("b", `{"procedures": {"main": {"steps": [{"do": "skill", "action": "approve", "name": "a", "version": 1, "force": true}]}}}`)
	stuck := r.bed.Run("run", "b", "--version", "1").Stdout
	r.has(stuck, "needs_help", "only the operator")
	r.bed.Must("runs", "cancel", runID.FindString(stuck))
	r.has(r.bed.Run("do", "run_steps", `steps=[{"do": "use", "skill": "b", "version": 1}]`).Stdout, "only the operator")
	r.wantStates("a", "proposed proposed")

	r.bed.Must("skill", "approve", "a", "1", "--force")
	r.settled(r.skill(`{"action": "rehearse", "name": "a", "version": 2, "computer": "default"}`), "succeeded")
	r.skill(`{"action": "approve", "name": "a", "version": 2}`)
	r.skill(`{"action": "rollback", "name": "a"}`)
	r.wantStates("a", "current old")
	r.bed.Must("skill", "reject", "a", "2")
	r.refused("was rejected", `{"action": "approve", "name": "a", "version": 2, "force": true}`)
}

// The dump is of a home with two versions of a skill, and a run that waits inside a procedure. It must never be rewritten.
func TestTheFirstFormatOpens(t *testing.T) {
	t.Parallel()
	bed := testbed.Bare(t)
	dump, _ := os.ReadFile("testdata/format1.sql")
	db, err := sql.Open("sqlite", filepath.Join(bed.Home, "skills.db"))
	if err == nil {
		_, err = db.Exec(string(dump))
		db.Close()
	}
	if err != nil {
		t.Fatal(err)
	}
	r := newRig(t, bed)
	r.wantStates("paint", "current proposed")
	r.has(r.skill(`{"action": "get", "name": "paint", "path": "notes.txt"}`), "Be brief.")
	r.settled(r.skill(`{"action": "continue", "run": %q, "inputs": {"answer": "yes"}}`, r.cli("runs").Runs[0].ID), "Zoë said yes")
}

func search(r rig) {
	r.skill(`{"action": "save", "name": "tidy-desktop", "description": "Clears icons.", "instructions": "Leave each invoice alone."}`)
	r.has(r.skill(`{"action": "save", "name": "zip-invoices", "description": "Packs a month's bills."}`), "no steps", "lesson_save")
	found := r.cli("skill", "list", "How do I pack the INVOICES").Skills
	if len(found) != 2 || found[0].Name != "zip-invoices" || found[0].Kind != "way" {
		r.Errorf("found %+v", found)
	}
}

func pages(r rig) {
	long := strings.Repeat("Grüße, 世界. ", 2000) + "THE END"
	r.skill(`{"action": "save", "name": "long", "description": "Long.", "instructions": %q}`, long)
	whole := ""
	for offset := 0; !strings.HasSuffix(whole, "THE END"); {
		page, more, _ := strings.Cut(r.skill(`{"action": "get", "name": "long", "offset": %d}`, offset), "\n[")
		if _, err := fmt.Sscanf(more, "%d more bytes: call again with offset=%d]", new(int), &offset); len(page) > 9000 || more != "" && err != nil {
			r.Fatalf("a page has %d bytes, and ends in %q", len(page), more)
		}
		whole += page
	}
	r.has(whole, long)
}

func badSpecs(r rig) {
	main := func(steps string) string { return `{"procedures": {"main": {"steps": [` + steps + `]}}}` }
	chain := func(depth int) string {
		procedures := []string{fmt.Sprintf(`"p%d": {"steps": [{"do": "say", "text": "bottom"}]}`, depth)}
		for i := range depth {
			procedures = append(procedures, fmt.Sprintf(`"p%d": {"steps": [{"do": "use", "procedure": "p%d"}]}`, i, i+1))
		}
		return `{"procedures": {` + strings.Join(procedures, ",") + `}}`
	}
	for spec, want := range map[string]string{
		`{"procedures": {"main": {"stepz": []}}}`:                                `"spec.procedures.main.stepz"`,
		`{"inputs": {"n": {"type": "text"}}}`:                                    "spec.inputs.n.type",
		`{"inputs": {"n": {"type": "integer", "default": "many"}}}`:              "spec.inputs.n.default",
		`{"inputs": {"n": {"pattern": "("}}}`:                                    "spec.inputs.n.pattern",
		`{"environment": {"setup": "prepare"}}`:                                  "spec.environment.setup",
		`{"environment": {"fingerprint": [{"contains": "1"}]}}`:                  "spec.environment.fingerprint[0].exec",
		`{"frames": {"paper": {"origin": [0, 0], "scale": 0}}}`:                  "spec.frames.paper",
		`{"checks": [{"name": "a", "steps": [{"do": "check"}]}]}`:                "spec.checks[0].steps[0]",
		`{"traps": [{"title": "a"}, {"detail": "b"}]}`:                           "spec.traps[1].title",
		`{"schema": 2, "novelty": 1}`:                                            "spec.schema is 2",
		main(``):                                                                 "spec.procedures.main.steps",
		main(`{"do": "look"}, {"do": "click", "x": 1, "y": 1, "n": 2}`):          `spec.procedures.main.steps[1]: unknown argument "n"`,
		main(`{"do": "use", "procedure": "other"}`):                              "has no procedure",
		main(`{"do": "use"}`):                                                    "uses itself",
		main(`{"do": "ask"}`):                                                    `"question" is missing`,
		main(`{"do": "exec", "language": "python", "code": "r'{{skill_dir}}'"}`): "raw or a bytes literal",
		chain(9): "nested more than 8",
	} {
		r.refused(want, `{"action": "save", "name": "bad", "description": "Bad.", "spec": %s}`, spec)
	}
	r.refused("there is no skill bad", `{"action": "get", "name": "bad"}`)
	r.save("deep", chain(8))
	r.settled(r.skill(`{"action": "run", "name": "deep", "procedure": "p0"}`), "succeeded", "p8, step 1 of 1: Say bottom, ok")
}

func zipped(r rig, files ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(files); i += 2 {
		head := &zip.FileHeader{Name: files[i], Method: zip.Deflate}
		if strings.HasSuffix(head.Name, "link") {
			head.SetMode(fs.ModeSymlink)
		}
		part, err := w.CreateHeader(head)
		if err != nil {
			r.Fatal(err)
		}
		part.Write([]byte(files[i+1]))
	}
	w.Close()
	return base64.StdEncoding.EncodeToString(out.Bytes())
}

const page = "---\nname: paint\ndescription: >\n  Paints a\n  picture.\nlicense: MIT\n---\n\n# Paint\n\nÉtape 1.\n"

func importsTheSame(r rig) {
	const spec = "{\n\"schema\": 1, \"kind\": \"tool\",\n\"procedures\": {\"main\": {\"steps\": [{\"do\": \"exec\", \"cmd\": [\"true\"]}]}}\n}\n"
	const script, picture = "#!/bin/sh\necho hi\n", "\x89PNG\r\n\x00"
	windows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	utf16 := func(text string) (out string) {
		for _, c := range windows(text) {
			out += string([]byte{byte(c), byte(c >> 8)})
		}
		return out
	}
	r.skill(`{"action": "import", "zip_b64": %q}`, zipped(r, "SKILL.md", page, "capsulate/skill.json", spec, "bin/go.sh", script, "a.png", picture))
	want := r.cli("skill", "get", "paint").Content
	r.has(want.SkillMD, "license: MIT", "Étape 1.")
	if want.Spec.Dialect != "capsulate" || len(want.Files) != 2 || want.Files[0].Bytes != len(picture) {
		r.Fatalf("it holds %+v", want)
	}
	same := func(how string) {
		r.Helper()
		if got := r.cli("skill", "get", "paint", fmt.Sprint(len(r.cli("skill", "versions", "paint").Versions))).Content; !reflect.DeepEqual(got, want) {
			r.Errorf("%s:\ngot  %+v\nwant %+v", how, got, want)
		}
	}
	for how, files := range map[string][]string{
		"from Windows": {
			`Paint\`, "", `Paint\skill.MD`, windows(page), `Paint\Capsulate\Skill.JSON`, windows(spec),
			`Paint\bin\go.sh`, windows(script), `Paint\a.png`, picture, `Paint\Thumbs.db`, "x",
		},
		"from a Mac": {
			"x/paint/SKILL.md", page, "x/paint/capsulate/skill.json", spec,
			"x/paint/bin/go.sh", script, "x/paint/a.png", picture, "__MACOSX/._SKILL.md", "x",
		},
		"as UTF-16": {"./SKILL.md", utf16(page), "./capsulate/skill.json", utf16(spec), "./bin/go.sh", script, "./a.png", picture},
	} {
		r.skill(`{"action": "import", "zip_b64": %q}`, zipped(r, files...))
		same(how)
	}
	dir := r.TempDir()
	for to, from := range map[string]string{dir: filepath.Join(dir, "paint"), filepath.Join(dir, "p.zip"): filepath.Join(dir, "p.zip")} {
		r.bed.Must("skill", "export", "paint", to)
		r.bed.Must("skill", "import", from)
		same("through " + from)
		r.has(r.bed.Run("skill", "export", "paint", to).Stderr, "is there already")
	}
	if got, _ := os.ReadFile(filepath.Join(dir, "paint", "a.png")); string(got) != picture {
		r.Errorf("the picture is %q", got)
	}
}

func badArchives(r rig) {
	own := strings.Replace(page, "paint", "never", 1)
	for want, files := range map[string][]string{
		`"../out.txt" leaves`:     {"../out.txt", "x"},
		`"a\\..\\..\\out" leaves`: {`a\..\..\out`, "x"},
		`"/tmp/out" leaves`:       {"/tmp/out", "x"},
		`"C:\\out" leaves`:        {`C:\out`, "x"},
		"is a link":               {"link", "/etc"},
		"a skill can have":        {"zeros", strings.Repeat("\x00", 40<<20)},
		"two files":               {"a.txt", "1", "A.TXT", "2"},
		"both a file and":         {"a", "1", "a/b", "2"},
		"skill.json, line 2":      {"cubicle/skill.json", "{\n,}"},
		"not Unicode text":        {"cubicle/skill.json", "{\"traps\": [{\"title\": \"\xe9\"}]}"},
	} {
		r.refused(want, `{"action": "import", "zip_b64": %q}`, zipped(r, append(files, "SKILL.md", own)...))
	}
	r.refused("there are 2 skills", `{"action": "import", "zip_b64": %q}`, zipped(r, "a/SKILL.md", own, "b/SKILL.md", own))
	r.refused("there is no SKILL.md", `{"action": "import", "zip_b64": %q}`, zipped(r, "README.md", own))
	r.refused("cannot be read", `{"action": "import", "zip_b64": %q}`, zipped(r, "SKILL.md", own)[:80])
	r.refused("there is no skill never", `{"action": "get", "name": "never"}`)
}
