package skill

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

func TestASavedSkillReadsBackAndExports(t *testing.T) {
	l := Open(t.Context(), Options{Home: t.TempDir(), Events: &dispatch.Events{}, Limits: action.DefaultLimits, Scrub: func(any) []string { return nil }})
	defer l.Close()
	const text = "<a> & b"
	spec := &action.Spec{Procedures: map[string]action.Procedure{action.MainProcedure: {Steps: []action.Step{{"do": "type", "text": text}}}}}
	draft := Draft{Name: "greet", Description: "Greets", Spec: spec, Lesson: "lesson-a", Files: []action.SkillFile{{Path: "a.txt", Content: "hello"}}}
	_, err := l.Save(t.Context(), action.Actor{}, draft)
	if err != nil {
		t.Fatal(err)
	}
	made, err := l.FromLesson(t.Context())
	if err != nil || made["lesson-a"].Skill != "greet" {
		t.Errorf("the lessons gave %+v: %v", made, err)
	}

	_, content, err := l.Get(t.Context(), "greet", 0)
	if err != nil {
		t.Fatal(err)
	}
	folder, err := l.folderOf(t.Context(), "greet", content)
	if err != nil || len(folder.Files) != 3 || string(folder.Files[2].Data) != "hello" {
		t.Fatalf("the folder is %+v: %v", folder, err)
	}
	written := string(folder.Files[1].Data)
	if !json.Valid([]byte(written)) || !strings.Contains(written, text) || !strings.HasSuffix(written, "\n}\n") {
		t.Errorf("the spec is written as %q", written)
	}

	for name, version := range map[string]int{"greet": 2, "other": 0} {
		_, err := l.Find(t.Context(), name, version)
		if !action.Is(err, action.NotFound) {
			t.Errorf("%s v%d gave %v", name, version, err)
		}
	}
}
