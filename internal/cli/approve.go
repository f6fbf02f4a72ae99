package cli

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
)

func (a *app) approveCommand() *cobra.Command {
	r := &action.ApproveRequest{}
	command := func(use, short, what string) *cobra.Command {
		return &cobra.Command{Use: use + " [NAME]", Short: short, ValidArgsFunction: a.completeComputers,
			RunE: a.runs(func(ctx context.Context, _ []string) error {
				r.Action = what
				return a.approve(ctx, r)
			}, &r.Only)}
	}
	cmd := command("approve", "Say yes to an agent's question, or approve a computer for some minutes", "grant")
	cmd.Example = "  cubicle approve\n  cubicle approve desk --minutes 20\n  cubicle approve revoke"
	cmd.PersistentFlags().StringVarP(&r.Only, "computer", "c", "", "the computer, as NAME gives it")
	cmd.Flags().Float64VarP(&r.Minutes, "minutes", "m", 0, "for how long (default: as asked, or 5)")
	deny := command("deny", "Say no to the open questions", "deny")
	for _, answering := range []*cobra.Command{cmd, deny} {
		answering.Flags().StringVar(&r.ID, "id", "", "the question, if several are open")
	}
	cmd.AddCommand(deny, command("revoke", "End approvals now, and the input under way", "revoke"),
		command("status", "Show the open questions, and how the gates stand", "status"),
		command("reset", "Empty the rate limit's count of the last minute", "reset_counters"))
	return cmd
}

func (a *app) approve(ctx context.Context, r *action.ApproveRequest) error {
	loosens := r.Action == "grant" || r.Action == "reset_counters"
	if !loosens || r.ID != "" || !isTerminal(a.in) {
		return a.callAndPrint(ctx, r)
	}
	// A person at a terminal reads a question before they answer it.
	_, status, err := callFor[*action.Approvals](ctx, a, &action.ApproveRequest{Action: "status", Only: r.Only})
	if err != nil {
		return err
	}
	var open []action.Question
	computers := status.Computers
	for _, s := range computers {
		open = append(open, s.Questions...)
	}
	if len(open) == 1 && r.Action == "grant" {
		return a.answerAtTerminal(ctx, open[0], r.Minutes)
	}
	err = a.callAndPrint(ctx, r)
	if !action.Is(err, action.ApprovalRequired) {
		return err
	}
	// An agent may be at this keyboard. A question holds its input, so open one.
	ask := &action.SafetyRequest{Action: "request", Minutes: r.Minutes, Wait: new(action.Seconds(0)), On: action.On{Computer: r.Only}}
	if i := slices.IndexFunc(computers, func(s action.SafetyStatus) bool { return s.Real && s.Approval == action.ApprovalGranted }); i >= 0 {
		ask.Computer = computers[i].Computer
	}
	kind := action.AskApproval
	if r.Action == "reset_counters" {
		ask.Action, kind = r.Action, action.AskReset
	}
	_, asked, failure := callFor[*action.SafetyStatus](ctx, a, ask)
	if failure != nil {
		return failure
	}
	for _, q := range asked.Questions {
		if q.Kind == kind {
			return a.answerAtTerminal(ctx, q, r.Minutes)
		}
	}
	return err
}

// answerAtTerminal answers a question as the terminal says. The code is new, so nothing that was typed ahead is a yes.
func (a *app) answerAtTerminal(ctx context.Context, q action.Question, minutes float64) error {
	code := strings.ToLower(rand.Text()[:3])
	a.sayf("%s\nType %s and Enter for yes, or only Enter for no.", q.Prompt(), code)
	answer := &action.ApproveRequest{Action: "deny", ID: q.ID}
	if a.readAnswer(ctx) == code {
		answer.Action, answer.Minutes = "grant", minutes
	}
	err := a.callAndPrint(context.WithoutCancel(ctx), answer)
	if err != nil || answer.Action == "grant" {
		return err
	}
	return exit(exitFailed)
}

func (a *app) stopAllCommand() *cobra.Command {
	const short = "Throw the stop switch: pause jobs, and refuse input, changes and launches"
	return &cobra.Command{Use: "stop-all", Short: short, RunE: a.sends(&action.StopAllRequest{})}
}

func (a *app) resumeAllCommand() *cobra.Command {
	return &cobra.Command{Use: "resume-all", Short: "Clear the stop switch", RunE: a.sends(&action.ResumeAllRequest{})}
}
