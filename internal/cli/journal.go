package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/tailscale/hujson"

	"github.com/cubicle-computer/cubicle/action"
)

func (a *app) traceCommand() *cobra.Command {
	r, file := &action.TraceRequest{}, ""
	cmd := a.computerCommand("trace [NAME]", "Write one HTML file that replays what was done on a computer")
	cmd.RunE = a.runs(func(ctx context.Context, _ []string) error {
		if err := action.FoldComputer(r); err != nil {
			return err
		}
		file = cmp.Or(file, action.ComputerOf(r)+time.Now().Format("-20060102-150405")+".html")
		reply, err := a.callIntoFile(ctx, r, file)
		if err != nil {
			return err
		}
		reply.Notef("Open %s in a browser.", file)
		return a.printReply(reply)
	}, &r.Computer)
	cmd.Flags().StringVarP(&file, "output", "o", "", "the new file (default: NAME-DATE-TIME.html)")
	cmd.Flags().IntVarP(&r.Limit, "limit", "n", 1000, "how many of the latest actions, up to 10000")
	return cmd
}

func (a *app) trajectoryCommand() *cobra.Command {
	r, file := &action.TrajectoryRequest{}, ""
	cmd := a.computerCommand("trajectory [NAME]", "Write the calls on a computer as JSON Lines, with what the agent saw")
	cmd.Example = `  cubicle do episode action=start name=task-1
  cubicle trajectory --episode task-1 -o task-1.jsonl`
	cmd.RunE = a.runs(func(ctx context.Context, _ []string) error {
		if file == "" {
			_, err := a.stream(ctx, r, &action.Streams{Out: a.out})
			return err
		}
		return a.printOutcome(a.callIntoFile(ctx, r, file))
	}, &r.Computer)
	cmd.Flags().StringVarP(&file, "output", "o", "", "the new file (default: standard output)")
	cmd.Flags().StringVar(&r.Episode, "episode", "", "only the episodes of this name")
	cmd.Flags().BoolVar(&r.NoImages, "no-images", false, "leave out screenshots and frames")
	return cmd
}

func (a *app) journalCommand() *cobra.Command {
	request := &action.JournalRequest{}
	cmd := a.computerCommand("journal [NAME]", "Show the latest calls, on one computer or all")
	cmd.RunE = shows(a, request, func(reply *action.Reply, result *action.JournalResult) error {
		rows := [][]string{{"ID", "TIME", "ACTOR", "COMPUTER", "VERB", "OUTCOME", "MS", "ARGUMENTS", "RESULT"}}
		for _, e := range result.Entries {
			rows = append(rows, []string{strconv.FormatInt(e.ID, 10), e.Time.Local().Format(time.DateTime), action.Shorten(e.Actor, 24), e.Computer, e.Verb,
				e.Outcome, fmt.Sprintf("%.1f", e.DurationMS), action.Shorten(readable(e.Arguments), 60), action.Shorten(gist(e), 80)})
		}
		return a.print(reply, table(rows))
	}, &request.Only)
	cmd.Flags().IntVarP(&request.Limit, "limit", "n", 50, "how many entries, up to 1000")
	cmd.Flags().Int64Var(&request.Before, "before", 0, "only entries with a lower id")
	return cmd
}

// readable writes JSON without the escapes that encoding/json adds for web pages. Its keys keep their order, so a cut leaves the first.
func readable(text json.RawMessage) string {
	value, err := hujson.Parse(text)
	if err != nil {
		return string(text)
	}
	value.Format()
	value.Minimize()
	return value.String()
}

// gist says what came of a call.
func gist(e action.Entry) string {
	text := e.Message
	if e.Target != nil {
		text += " " + e.Target.Label() + ":"
	}
	if e.Effect != nil {
		text += " " + e.Effect.Text()
	}
	return text
}
