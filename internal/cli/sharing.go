package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
)

// nameFirst takes the computer's name off words, unless they start with one of keywords.
func nameFirst(r *action.ConsoleRequest, words []string, keywords ...string) []string {
	if len(words) > 0 && !slices.Contains(keywords, strings.ToLower(words[0])) {
		r.Computer, words = words[0], words[1:]
	}
	return words
}

func (a *app) controlCommand() *cobra.Command {
	r := &action.ConsoleRequest{}
	cmd := a.computerCommand("control [NAME] [release | pace SPEED | visible on|off | care LEVEL]",
		"Show who holds a screen, free it, or set how the agent works on it")
	cmd.Example = "  cubicle control work\n  cubicle control work pace natural\n  cubicle control work release --note 'Signed in'"
	cmd.Flags().StringVar(&r.Note, "note", "", "with release: a note for the agent")
	cmd.Args = func(_ *cobra.Command, words []string) error {
		actions := []string{"status", "release", "pace", "visible", "care"}
		words = append(nameFirst(r, words, actions...), "", "")
		r.Action, r.Mode = cmp.Or(strings.ToLower(words[0]), "status"), words[1]
		if !slices.Contains(actions, r.Action) || len(words) > 4 {
			return errors.New("after the name, give release, or pace, visible or care with one value")
		}
		return nil
	}
	cmd.RunE = a.sends(r)
	return cmd
}

// noteCommand makes a command that reads "[NAME] TEXT" into r.
func (a *app) noteCommand(use, short string, r *action.ConsoleRequest) *cobra.Command {
	cmd := a.computerCommand(use, short)
	cmd.Args = func(_ *cobra.Command, words []string) error {
		if len(words) == 0 || len(words) > 2 {
			return errors.New("give the text as one argument, in quotes")
		}
		r.Note = words[len(words)-1]
		if len(words) == 2 {
			r.Computer = words[0]
		}
		return nil
	}
	cmd.RunE = a.sends(r)
	return cmd
}

func (a *app) sayCommand() *cobra.Command {
	return a.noteCommand("say [NAME] TEXT", "Show a line to those who watch a screen", &action.ConsoleRequest{Action: "say"})
}

func (a *app) handoffCommand() *cobra.Command {
	request := &action.ConsoleRequest{Action: "handoff"}
	cmd := a.noteCommand("handoff [NAME] NOTE", "Ask a person to take a screen, and wait until they hand it back", request)
	cmd.Flags().BoolVar(&request.Private, "private", false, "let no agent see the computer until then")
	cmd.RunE = a.runs(func(ctx context.Context, _ []string) error {
		reply, asked, err := callFor[*action.ConsoleResult](ctx, a, request)
		if err != nil {
			return err
		}
		if err := a.print(reply, asked.Summary+"\n"+asked.Link.Text()); err != nil {
			return err
		}
		return a.callAndPrint(ctx, &action.WaitRequest{Until: "job", Job: asked.Job, Timeout: action.Seconds(2 * action.MaxLinkLife.Seconds()), On: request.On})
	})
	return cmd
}

func (a *app) recordCommand() *cobra.Command {
	r := &action.ConsoleRequest{Action: "record"}
	cmd := a.computerCommand("record [NAME] start|stop", "Make a video of a screen, as a file in the computer")
	cmd.Flags().StringVar(&r.Path, "path", "", "the WebM file to make (default: one in /workspace/videos)")
	cmd.Args = func(_ *cobra.Command, words []string) error {
		if words = nameFirst(r, words, "start", "stop"); len(words) != 1 {
			return errors.New("give start or stop")
		}
		r.Mode = words[0]
		return nil
	}
	cmd.RunE = a.sends(r)
	return cmd
}
