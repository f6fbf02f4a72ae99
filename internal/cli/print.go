package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"text/tabwriter"
	"unicode"

	"golang.org/x/term"

	"github.com/cubicle-computer/cubicle/action"
)

// inert replaces what a terminal would obey, or what reorders text. Lines and tabs stay.
func inert(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && f != nil && term.IsTerminal(int(f.Fd()))
}

// sayf tells the person something that is not the command's result.
func (a *app) sayf(format string, args ...any) {
	_, _ = fmt.Fprintln(a.err, inert(fmt.Sprintf(format, args...)))
}

// print writes a command's result: value with --json, and otherwise text.
func (a *app) print(value any, text string) error {
	if a.json {
		return writeJSON(a.out, value)
	}
	if text == "" {
		return nil
	}
	_, err := fmt.Fprintln(a.out, strings.TrimSuffix(inert(text), "\n"))
	return err
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func (a *app) printReply(reply *action.Reply) error {
	return cmp.Or(a.print(reply, reply.Text()), exitOf(reply))
}

// printOutcome prints the reply of a call that has succeeded, and passes on the error of another.
func (a *app) printOutcome(reply *action.Reply, err error) error {
	if err != nil {
		return err
	}
	return a.printReply(reply)
}

// exitOf keeps a dry run, or steps that stopped early, from passing for success.
func exitOf(reply *action.Reply) error {
	if launched, ok := reply.Result.(*action.ComputerResult); ok && launched.Run != nil && launched.Run.Status != action.RunSucceeded {
		return exit(exitWaits)
	}
	switch run := reply.Run(); {
	case !reply.Failed():
		return nil
	case run != nil && run.StopReason != "":
		return exit(exitFailed)
	}
	return exit(exitDryRun)
}

func (a *app) printError(err error) {
	if a.json && writeJSON(a.out, map[string]any{"error": action.AsError(err)}) == nil {
		return
	}
	a.sayf("cubicle: %v", action.AsError(err))
}

// printTable prints rows under their heading. If there is only the heading, the reply's own text says so.
func (a *app) printTable(reply *action.Reply, rows [][]string) error {
	if len(rows) == 1 {
		return a.printReply(reply)
	}
	return a.print(reply, table(rows))
}

// table lines up rows. No cell can break out of its place.
func table(rows [][]string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = strings.Join(strings.Fields(inert(cell)), " ")
		}
		_, _ = fmt.Fprintln(w, strings.Join(row, "\t")) // A Builder takes all.
	}
	_ = w.Flush()
	return trailingSpaces.ReplaceAllString(text.String(), "")
}

// trailingSpaces is the padding before a row's empty last cells. Leaving those cells out would start new columns at that row.
var trailingSpaces = regexp.MustCompile(`(?m) +$`)
