package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

func (a *app) runCommand() *cobra.Command {
	r := &action.SkillRequest{Action: "run"}
	var rows string
	cmd := &cobra.Command{Use: "run SKILL [PROCEDURE]", Short: "Replay a skill, and follow it until it ends or needs you",
		ValidArgsFunction: cobra.NoFileCompletions,
		Example: `  cubicle run add-customer -i name="Ada Lovelace"
  cubicle run add-customer --rows customers.csv --forks 3 --out results.csv`,
		RunE: a.runs(func(_ context.Context, _ []string) (err error) {
			r.Rows, err = a.readText(rows)
			if err == nil && rows != "" && r.Rows == "" {
				return action.Errorf(action.Invalid, "%s is empty", rows).Then("give a CSV file whose headers name the inputs")
			}
			return err
		}, &r.Name, &r.Procedure)}
	cmd.Flags().StringVar(&rows, "rows", "", "run it for each row of this CSV file, whose headers name the inputs; - for the input")
	cmd.Flags().IntVar(&r.Forks, "forks", 0, "with --rows: on this many copies of the computer, or with --launch new computers")
	cmd.Flags().IntVar(&r.Version, "version", 0, "default: the current one")
	cmd.Flags().BoolVar(&r.Launch, "launch", false, "on a new computer, from the skill's environment")
	skillFlags(cmd, r)
	a.computerFlag(cmd, &r.Computer)
	a.thenFollows(cmd, r)
	return cmd
}

// thenFollows has a command, once it has filled in r, send that and follow the run.
func (a *app) thenFollows(cmd *cobra.Command, r *action.SkillRequest) {
	pairs := cmd.Flags().StringArrayP("input", "i", nil, "NAME=value; may be repeated")
	file := cmd.Flags().String("inputs", "", "a JSON file of values by name, or - for the input")
	detach := cmd.Flags().BoolP("detach", "d", false, "do not follow the run")
	out := outFlag(cmd)
	prepare := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := prepare(cmd, args); err != nil {
			return err
		}
		r.Inputs = action.Values{}
		if err := a.readJSON(*file, &r.Inputs); err != nil {
			return err
		}
		if err := addInputs(r.Inputs, *pairs); err != nil {
			return err
		}
		return a.followRun(cmd.Context(), r, !*detach, *out)
	}
}

// addInputs reads the NAME=value pairs of --input.
func addInputs(inputs action.Values, pairs []string) error {
	for _, pair := range pairs {
		name, value, ok := strings.Cut(pair, "=")
		if !ok || inputs == nil {
			return action.Errorf(action.Invalid, "%s is not an input", action.Quote(action.Shorten(pair, 40))).Then("write NAME=value")
		}
		inputs[strings.TrimSpace(name)] = value
	}
	return nil
}

func outFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("out", "", "write a batch's rows, with their outcomes and saved values, to this CSV file")
}

// followRun makes a call that gives a run, and prints how that ends up. Leaving does not cancel it.
func (a *app) followRun(ctx context.Context, r *action.SkillRequest, follow bool, out string) error {
	r.Wait = new(action.Seconds(0))
	reply, result, err := callFor[*action.SkillResult](ctx, a, r)
	if err != nil {
		return err
	}
	run := result.Run
	if follow && run.Busy() && !a.json {
		a.sayf("Following %s. It goes on if you leave; `cubicle runs cancel %[1]s` stops it.", run.ID)
	}
	for follow && run.Busy() {
		// A short wait lets a daemon that is being replaced leave.
		reply, result, err = callFor[*action.SkillResult](ctx, a, &action.SkillRequest{Action: "status", Run: run.ID, Wait: new(action.Seconds(10))})
		if err != nil {
			return err
		}
		run = result.Run
	}
	if out != "" {
		err = atomicfile.Write(out, strings.NewReader(run.CSV()), 0o600)
		if err != nil {
			return localError(err)
		}
	}
	text := reply.Text()
	if run.Busy() {
		text = strings.Replace(text, run.Next(), "cubicle runs follow "+run.ID, 1)
	} else if !run.Ended() {
		text = strings.Replace(text, run.Next(), run.Next()+" (see `cubicle runs --help`)", 1)
	}
	switch err := a.print(reply, text); {
	case err != nil, run.Busy(), run.Status == action.RunSucceeded:
		return err
	case run.Ended():
		return exit(exitFailed)
	}
	return exit(exitWaits)
}

func (a *app) runsCommand() *cobra.Command {
	r := &action.SkillRequest{Action: "runs"}
	cmd := &cobra.Command{Use: "runs", Short: "List, follow, answer and cancel skills' runs", RunE: a.sends(r),
		Example: `  cubicle runs --status needs_help
  cubicle runs continue run-4kq2x7ab -i colour=red
  cubicle runs continue run-4kq2x7ab --steps mended.json`}
	cmd.Flags().StringVar(&r.Name, "skill", "", "only this skill's")
	cmd.Flags().StringVar(&r.Status, "status", "", "only those with this status")
	list := listCommand("List the runs, newest first", cmd.RunE)
	list.Flags().AddFlagSet(cmd.Flags())
	cmd.AddCommand(list)
	sub := func(name, does, short string, work func(context.Context) error) *cobra.Command {
		sub := &cobra.Command{Use: name + " RUN", Short: short, ValidArgsFunction: cobra.NoFileCompletions,
			RunE: a.runs(func(ctx context.Context, args []string) error {
				r.Action, r.Run = does, args[0]
				return work(ctx)
			})}
		skillFlags(sub, r)
		cmd.AddCommand(sub)
		return sub
	}
	show := func(ctx context.Context) error { return a.callAndPrint(ctx, r) }
	var file string
	readSteps := func(context.Context) error { return a.readJSON(file, &r.Steps) }
	sub("get", "status", "Show a run", show).Aliases = []string{"status"}
	var out *string
	out = outFlag(sub("follow", "status", "Wait until a run ends or needs you", func(ctx context.Context) error { return a.followRun(ctx, r, true, *out) }))
	resume := sub("continue", "continue", "Answer a run's question, or replace its stuck step", readSteps)
	resume.Flags().StringVar(&file, "steps", "", "a JSON file of the steps to run in its place, or - for the input")
	resume.Flags().StringVar(&r.Lesson, "lesson", "", "a lesson in which you have done the stuck step")
	retry := sub("retry", "retry", "Do the stuck step again, or a batch's row from its first step", readSteps)
	retry.Flags().IntVar(&r.Row, "row", 0, "of a batch")
	skip := sub("skip", "skip", "Go on after the stuck step, or without a batch's row", readSteps)
	skip.Flags().IntVar(&r.Row, "row", 0, "of a batch")
	skip.Flags().BoolVar(&r.Remove, "remove", false, "also propose a version without the step")
	for _, steer := range []*cobra.Command{resume, retry, skip} {
		a.thenFollows(steer, r)
	}
	sub("cancel", "cancel", "End a run", show)
	return cmd
}
