//go:build linux

package sdk_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

var (
	// A page's console blocks are run. A block of another kind is saved, if the line before it ends by naming a file.
	guideBlock = regexp.MustCompile("(?s)(?:as `([\\w.]+)`:\n\n)?```(\\w*)\n(.*?)```")
	// Refs, runs' ids and times differ from one run to the next.
	changing   = regexp.MustCompile(`\be\d+\b|\brun-\w{8}\b|\d{4}-\d\d-\d\d \d\d:\d\d(:\d\d)?`)
	shownError = regexp.MustCompile(`(?m)^cubicle: |needs_help`)
	runID      = regexp.MustCompile(`\brun-\w{8}\b`)
)

// TestTheGuide follows each walk-through in a home of its own, and then checks what it did.
func TestTheGuide(t *testing.T) {
	for page, check := range map[string]func(*reader){
		"first-job":        checkFirstJob,
		"sign-in-and-fork": checkSignInAndFork,
		"teach-a-skill":    checkSkill,
		"bound-an-agent":   checkBounds,
		"from-a-program":   checkProgram,
	} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			r := newReader(t)
			r.follow(page)
			check(r)
		})
	}
}

func checkFirstJob(r *reader) {
	testbed.Has(r, r.file(".claude.json"), `"cubicle"`, `"mcp"`)
	testbed.Has(r, r.file("job.html"), `id="trace"`)
	if note := r.bed.Sh("cat note.txt"); note != "Buy milk" {
		r.Errorf("the note is %q", note)
	}
}

func checkSignInAndFork(r *reader) {
	r.shopSaw("Sign-in: ada")
	for _, computer := range []string{"account", "worker-1"} {
		testbed.Lacks(r, r.bed.Must("trajectory", computer, "--no-images"), "open-sesame")
	}
	testbed.Lacks(r, r.bed.Must("ls"), "worker", "account")
}

func checkSkill(r *reader) {
	r.shopSaw("Order: Coffee for Ada", "Order: Cocoa for Grace", "Order: Tea for Zoë", "Order: Cocoa for Lee, Jr.", "Order: Coffee for O'Neil")
	if rows := strings.Count(r.file("results.csv"), "succeeded"); rows != 3 {
		r.Errorf("%d rows succeeded", rows)
	}
}

func checkBounds(r *reader) {
	r.shopSaw()
	testbed.Lacks(r, r.bed.Must("token", "list"), "helper")
	testbed.Lacks(r, r.bed.Must("trajectory", "box", "--no-images"), "sk-demo-1234")
	testbed.Lacks(r, r.bed.Must("exec", "-c", "box", "--", "ls"), "too-late")
}

func checkProgram(r *reader) {
	r.shopSaw("Order: Cocoa for Ada")
	if !strings.HasPrefix(r.file("receipt.png"), "\x89PNG") {
		r.Error("the receipt is no picture")
	}
	testbed.Lacks(r, r.bed.Must("ls")+r.bed.Must("undo"), "computer-1")
}

// reader is someone who follows the guide: a terminal, and the guide's shop running in another.
type reader struct {
	*testing.T
	bed      *testbed.Bed
	terminal *terminal
	shop     *exec.Cmd
	shopLog  *bufio.Scanner
	// ports replaces the pages' fixed ports with the test's own.
	ports *strings.Replacer
	// lastRun is the first run that the previous command named. It replaces a run's id in the next.
	lastRun string
}

func newReader(t *testing.T) *reader {
	r := &reader{T: t, bed: testbed.New(t)}
	r.terminal = newTerminal(t, r.bed)
	r.terminal.env = append(r.terminal.env, "CLAUDE_CONFIG_DIR="+r.terminal.folder, "NO_PROXY=127.0.0.1", "no_proxy=127.0.0.1",
		"PYTHONPATH="+filepath.Join(testbed.Root(), "sdk", "python"), "PYTHONDONTWRITEBYTECODE=1")

	r.shop = exec.CommandContext(t.Context(), "python3", filepath.Join(testbed.Root(), "docs/guide/shop.py"), "0")
	r.shop.Env = append(os.Environ(), "PYTHONUTF8=1")
	r.shopLog = bufio.NewScanner(must(r.shop.StdoutPipe())(t))
	if err := r.shop.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.shop.Wait() })
	if !r.shopLog.Scan() {
		t.Fatal("the shop did not start")
	}

	// A token has the daemon take a free port, so no other program can take it first.
	r.bed.Must("token", "create", "guide")
	var serving struct{ Result action.Serving }
	r.bed.JSON(&serving, "serve", "--status")
	portOf := func(address string) string { return address[strings.LastIndex(address, ":"):] }
	r.ports = strings.NewReplacer(":8000", portOf(r.shopLog.Text()), ":7070", portOf(serving.Result.URL))
	return r
}

func (r *reader) follow(page string) {
	text := must(os.ReadFile(filepath.Join(testbed.Root(), "docs", "guide", page+".md")))(r)
	for _, block := range guideBlock.FindAllStringSubmatch(r.ports.Replace(string(text)), -1) {
		file, kind, content := block[1], block[2], block[3]
		if file != "" {
			if err := os.WriteFile(filepath.Join(r.terminal.folder, file), []byte(content), 0o644); err != nil {
				r.Fatal(err)
			}
		}
		if kind != "console" {
			continue
		}
		joined := strings.ReplaceAll("\n"+content, "\\\n", "")
		for _, exchange := range strings.Split(joined, "\n$ ")[1:] {
			command, shown, _ := strings.Cut(exchange, "\n")
			r.enter(command, shown)
		}
	}
}

// enter runs a command, which must fail only if the page shows an error. Its output must have the lines that the page shows, in order.
// It may have others between them, such as a slow machine's progress.
func (r *reader) enter(command, shown string) {
	command = runID.ReplaceAllString(command, r.lastRun)
	out, err := r.terminal.run(command)
	r.lastRun = runID.FindString(out)
	r.Logf("$ %s\n%s", command, out)
	if failed := err != nil; failed != shownError.MatchString(shown) {
		r.Fatalf("it ended with the error %v, and the page shows:\n%s", err, shown)
	}

	lines := strings.Split(changing.ReplaceAllString(out, "_"), "\n")
	for line := range strings.Lines(changing.ReplaceAllString(shown, "_")) {
		words := strings.Fields(regexp.QuoteMeta(line))
		if len(words) == 0 || strings.TrimSpace(line) == "..." {
			continue
		}
		pattern := `^\s*` + strings.ReplaceAll(strings.Join(words, `\s+`), `\.\.\.`, `.*`) + `\s*$`
		at := slices.IndexFunc(lines, regexp.MustCompile(pattern).MatchString)
		if at < 0 {
			r.Fatalf("the output lacks the page's line: %s", line)
		}
		lines = lines[at+1:]
	}
}

func (r *reader) file(name string) string {
	return string(must(os.ReadFile(filepath.Join(r.terminal.folder, name)))(r))
}

// shopSaw ends the shop, and compares all that it has recorded.
func (r *reader) shopSaw(want ...string) {
	r.shop.Process.Signal(syscall.SIGTERM)
	var got []string
	for r.shopLog.Scan() {
		got = append(got, r.shopLog.Text())
	}
	if !slices.Equal(got, want) {
		r.Errorf("the shop saw %q, want %q", got, want)
	}
}
