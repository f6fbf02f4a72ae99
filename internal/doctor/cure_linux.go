package doctor

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// step is one command of a cure, to be run as root.
type step struct {
	argv  []string
	stdin string
	// optional steps may fail.
	optional bool
}

func command(argv ...string) step { return step{argv: argv} }

func writeFile(path, text string) step { return step{argv: []string{"tee", path}, stdin: text} }

// curable makes a blocking finding whose words and whose fix come from the same steps.
func (h host) curable(name, detail, words string, steps ...step) Finding {
	lines := make([]string, len(steps))
	for i := range steps {
		if !h.root {
			steps[i].argv = append([]string{"sudo"}, steps[i].argv...)
		}
		lines[i] = steps[i].String()
	}
	f := Block(name, detail, words+": "+strings.Join(lines, "; "))
	f.Fix = func(ctx context.Context, out io.Writer) error {
		for _, s := range steps {
			if err := h.apply(ctx, s, out); err != nil && !s.optional {
				return err
			}
		}
		return nil
	}
	return f
}

func (h host) apply(ctx context.Context, s step, out io.Writer) error {
	program := h.find(s.argv[0])
	if program == "" {
		return action.Errorf(action.NotReady, "this host has no %s", s.argv[0]).
			Then("have root run: %s", strings.Replace(s.String(), "sudo ", "", 1))
	}
	_, _ = fmt.Fprintln(out, "$", s)
	cmd := exec.CommandContext(ctx, program, s.argv[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(s.stdin), out, out
	// dpkg refuses to run without the sbin folders, which `su` leaves out.
	cmd.Env = append(cmd.Environ(), "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin")
	if err := cmd.Run(); err != nil {
		return action.Errorf(action.Failed, "`%s` failed: %v", s, err).Then("see its output above, then run `cubicle up` again")
	}
	return nil
}

// String gives the step as one would type it.
func (s step) String() string {
	if s.stdin == "" {
		return quote(s.argv...)
	}
	lines := strings.Split(strings.TrimSuffix(s.stdin, "\n"), "\n")
	return `printf '%s\n' ` + quote(lines...) + " | " + quote(s.argv...)
}

var plainWord = regexp.MustCompile(`^[\w./:=+-]+$`)

// quote joins words as a shell takes them.
func quote(words ...string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
