package cli

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
)

func (a *app) lessonCommand() *cobra.Command {
	cmd := group("lesson", "Record how a job is done, and make a skill of it")
	cmd.Example = `  cubicle lesson start "Add a customer" --mode human
  cubicle lesson note "The form forgets the date if it is typed first"
  cubicle lesson finish
  cubicle lesson draft --name add-customer
  cubicle lesson save add-customer --last 6 --input customer=Ada`
	r := &action.LessonRequest{}
	var inputs []string
	// first is the argument that the command's first word gives.
	sub := func(use, short string, first *string) *cobra.Command {
		sub := &cobra.Command{Use: use, Short: short, ValidArgsFunction: cobra.NoFileCompletions}
		sub.RunE = a.runs(func(ctx context.Context, _ []string) error {
			r.Action = sub.Name()
			r.Inputs = action.Values{}
			if err := addInputs(r.Inputs, inputs); err != nil {
				return err
			}
			return a.showLesson(ctx, r)
		}, first)
		a.computerFlag(sub, &r.Computer)
		cmd.AddCommand(sub)
		return sub
	}
	start := sub("start [TITLE]", "Start recording a computer", &r.Title).Flags()
	start.StringVar(&r.Goal, "goal", "", "what the job is for")
	start.StringVar(&r.Mode, "mode", "", "who teaches: ai or human (default ai)")
	start.StringVar(&r.Name, "skill", "", "the skill that it is to improve")
	start.BoolVar(&r.Video, "video", false, "also film the screen")
	start.BoolVar(&r.Voice, "voice", false, "not supported")
	note := sub("note TEXT", "Add a note to a lesson", &r.Text).Flags()
	note.StringVar(&r.Lesson, "lesson", "", "the lesson (default: the computer's)")
	note.BoolVar(&r.Screenshot, "screenshot", false, "keep a keyframe with it")
	sub("pause [LESSON]", "Stop recording for a while", &r.Lesson)
	sub("resume [LESSON]", "Go on recording", &r.Lesson)
	sub("finish [LESSON]", "End a lesson, and print its digest", &r.Lesson)
	sub("discard [LESSON]", "Delete what a lesson has recorded", &r.Lesson)
	sub("get [LESSON]", "Print a lesson's digest", &r.Lesson).Aliases = []string{"digest"}
	sub("on", "Show the lesson that is under way on a computer", nil)
	list := sub("list", "List the lessons, newest first", nil)
	list.Aliases, list.Flag("computer").Usage = []string{"ls"}, "only this computer's"
	list.Flags().StringVar(&r.Status, "status", "", "only those that are recording, paused, processing, ready, failed or discarded")
	draft := sub("draft [LESSON]", "Make a draft of a skill from a lesson", &r.Lesson)
	draft.Flags().StringVar(&r.Name, "name", "", "the skill's name (default: from the title)")
	save := sub("save NAME", "Make a skill of a computer's last actions, with no lesson", &r.Name)
	save.Flags().IntVarP(&r.Last, "last", "n", 0, "how many actions")
	for _, sub := range []*cobra.Command{draft, save} {
		sub.Flags().StringVar(&r.Description, "description", "", "what the skill does, and when to use it")
		sub.Flags().StringArrayVar(&inputs, "input", nil, "NAME=VALUE: a value that was used, to become an input (default: each field that was set)")
		sub.Flags().StringSliceVar(&r.Fixed, "fixed", nil, "of the inputs that the digest offers, those to keep as they were typed")
		sub.Flags().StringToStringVar(&r.Rename, "rename", nil, "OLD=NEW: another name for an input that the digest offers")
		sub.Flags().BoolVar(&r.NoInputs, "no-inputs", false, "keep every value as it was typed")
	}
	cmd.AddCommand(a.command("frame LESSON NUMBER FILE", "Write one of a lesson's keyframes as a JPEG file", a.saveFrame))
	return cmd
}

func (a *app) saveFrame(ctx context.Context, args []string) error {
	n, err := strconv.Atoi(args[1])
	if err != nil {
		return action.Errorf(action.Invalid, "%s is not a keyframe's number", action.Quote(args[1])).
			Then("count from 1; `cubicle lesson get --json` gives each step's")
	}
	reply, err := a.call(ctx, &action.LessonRequest{Action: "frame", Lesson: args[0], Frame: n})
	if err != nil {
		return err
	}
	path, err := saveImage(reply.Image, args[2])
	if err != nil {
		return err
	}
	return a.print(map[string]string{"path": path}, "Saved as "+path+".")
}

func (a *app) showLesson(ctx context.Context, r *action.LessonRequest) error {
	r.Mode = strings.ToLower(strings.TrimSpace(r.Mode))
	if r.Action != "list" {
		return a.callAndPrint(ctx, r)
	}
	r.Status = strings.ToLower(strings.TrimSpace(r.Status))
	reply, result, err := callFor[*action.LessonResult](ctx, a, r)
	if err != nil {
		return err
	}
	rows := [][]string{{"ID", "STATUS", "COMPUTER", "STARTED", "SKILL", "TITLE"}}
	for _, l := range result.Lessons {
		rows = append(rows, []string{l.ID, l.Status, l.Computer, l.Started.Local().Format(time.DateTime), l.Skill, l.Title})
	}
	return a.printTable(reply, rows)
}
