package cli

import (
	"context"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

func TestGatherArguments(t *testing.T) {
	for _, c := range []struct {
		words []string
		want  string
	}{
		{[]string{"text=a=b c", "x=1"}, `{"computer":"w","text":"a=b c","x":"1"}`},
		{[]string{` {"text": 1.50}`, "clear="}, `{"clear":"","computer":"w","text":1.50}`},
		{[]string{"-"}, `{"computer":"w","from":"stdin"}`},
		{[]string{"x=1", "x=2"}, "given twice"},
		{[]string{"computer=v"}, "given twice"},
		{[]string{"hello"}, "write KEY=VALUE"},
		{[]string{"{text:a}"}, "not a JSON object"},
	} {
		got, err := gatherArguments(c.words, "w", strings.NewReader("\ufeff{\"from\": \"stdin\"}\r\n"))
		if string(got) != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%q gave %s, %v; want %s", c.words, got, err, c.want)
		}
	}
}

func TestSplitPlace(t *testing.T) {
	for place, want := range map[string]string{"work:a:b": "work a:b", "work:": "work /workspace", ":/etc": " /etc", "./a:b": "local", "plain": "local"} {
		got := "local"
		if on, path, inside := splitPlace(place); inside {
			got = on.Computer + " " + path
		}
		if got != want {
			t.Errorf("%s gave %q, want %q", place, got, want)
		}
	}
	for path, want := range map[string]string{".": "workspace", "a/b/": "b", "~": "agent", "/etc/x/..": "etc"} {
		if got := itemName(path); got != want {
			t.Errorf("the item of %s is %s, want %s", path, got, want)
		}
	}
}

func TestATableCellCannotBreakOut(t *testing.T) {
	if got := table([][]string{{"A", "B"}, {"x\n\ty\x1b[2J", "\u202ez"}}); got != "A        B\nx y�[2J  �z\n" {
		t.Errorf("got %q", got)
	}
}

func TestMistakesOnTheCommandLineStartNothing(t *testing.T) {
	for line, want := range map[string]struct {
		code int
		text string
	}{
		"rm --all":                     {exitUsage, "needs --yes"},
		"rm":                           {exitUsage, "names or --all"},
		"lss":                          {exitUsage, "Did you mean"},
		"image biuld":                  {exitUsage, "biuld"},
		"image push":                   {exitFailed, "give --to HOST/PATH"},
		"shell a b":                    {exitUsage, "at most 1"},
		"secret set a --site=":         {exitUsage, "--site is empty"},
		"secret set a --app x --app y": {exitUsage, "is for one app"},
		"cp a b":                       {exitFailed, "NAME:PATH"},
		"do clik --json":               {exitFailed, `"code": "invalid_argument"`},
		"mcp --tools nosuch":           {exitFailed, "core"},
		"up --dry-run":                 {exitDryRun, "DRY RUN"},
		"down":                         {0, "is down"},
		"__complete rm x":              {0, ":4"},
	} {
		home := t.TempDir()
		t.Setenv("CUBICLE_HOME", home)
		var out strings.Builder
		code := (&app{out: &out, err: &out}).run(t.Context(), strings.Fields(line))
		if _, noLog := os.Stat(home + "/daemon.log"); code != want.code || !strings.Contains(out.String(), want.text) || noLog == nil {
			t.Errorf("%s ended with %d:\n%s", line, code, &out)
		}
	}
}

func TestCuresNeedConsentAndAreCheckedAgain(t *testing.T) {
	var applied string
	// Each cure uncovers the next fault, and the last cure does not help.
	examine := func(context.Context) ([]doctor.Finding, error) {
		name := []string{"a", "b", "c", "c"}[len(applied)]
		return []doctor.Finding{{Name: name, Blocking: true, Cure: "cure " + name, Fix: func(context.Context, io.Writer) error {
			applied += name
			return nil
		}}}, nil
	}
	a := &app{out: io.Discard, err: io.Discard}
	if err := a.cure(t.Context(), examine, false); applied != "" || !action.Is(err, action.NotReady) || !strings.Contains(err.Error(), "--yes") {
		t.Errorf("without consent: applied %q, %v", applied, err)
	}
	if err := a.cure(t.Context(), examine, true); applied != "abc" || err == nil || !strings.Contains(err.Error(), "cure c") {
		t.Errorf("with --yes: applied %q, %v", applied, err)
	}
}

func TestACureThatIsNotNeededMayFail(t *testing.T) {
	tries := 0
	examine := func(context.Context) ([]doctor.Finding, error) {
		return []doctor.Finding{{Name: "a", Fix: func(context.Context, io.Writer) error {
			tries++
			return io.ErrClosedPipe
		}}}, nil
	}
	a := &app{out: io.Discard, err: io.Discard}
	for want, yes := range []bool{false, true} {
		err := a.cure(t.Context(), examine, yes)
		if err != nil || tries != want {
			t.Errorf("with consent %v: %d tries, %v", yes, tries, err)
		}
	}
}

func TestAnEmptyLastCellKeepsTheColumns(t *testing.T) {
	got := table([][]string{{"A", "B", "C"}, {"1", "2", ""}, {"3", "wide", "4"}})
	if want := "A  B     C\n1  2\n3  wide  4\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryCommandIsDocumented(t *testing.T) {
	manual, _ := os.ReadFile("../../docs/reference/cli.md")
	for _, cmd := range new(app).root().Commands() {
		if !strings.Contains(string(manual), "| `"+cmd.Name()) {
			t.Errorf("docs/reference/cli.md has no row for %s", cmd.Name())
		}
	}
}

func TestJournalArgumentsAreReadable(t *testing.T) {
	const stored = `{"path":"a \u0026 b","content":"\u003cp\u003e\n\\u003c","argv":[1.50,{}]}`
	const want = `{"path":"a & b","content":"<p>\n\\u003c","argv":[1.50,{}]}`
	text := []byte(stored)
	got := readable(text)
	if got != want || string(text) != stored {
		t.Errorf("got %s, and left %s", got, text)
	}
}
