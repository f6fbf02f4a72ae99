package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
)

// sharingCommand makes a command whose words fill in a request of the verb console.
func (a *app) sharingCommand(cmd *cobra.Command, read func(r *action.ConsoleRequest, words []string) error) (*cobra.Command, *action.ConsoleRequest) {
	request := &action.ConsoleRequest{}
	cmd.Args = func(_ *cobra.Command, words []string) error { return read(request, words) }
	cmd.ValidArgsFunction = a.completeComputers
	cmd.RunE = a.sends(request)
	return cmd, request
}

// nameFirst takes the computer's name off words, unless they start with one of keywords.
func nameFirst(r *action.ConsoleRequest, words []string, keywords ...string) []string {
	if len(words) > 0 && !slices.Contains(keywords, strings.ToLower(words[0])) {
		r.Computer, words = words[0], words[1:]
	}
	return words
}

func (a *app) controlCommand() *cobra.Command {
	actions := []string{"status", "release", "pace", "visible", "care"}
	cmd, request := a.sharingCommand(&cobra.Command{
		Use:     "control [NAME] [release | pace SPEED | visible on|off | care LEVEL]",
		Short:   "Show who holds a screen, free it, or set how the agent works on it",
		Example: "  cubicle control work\n  cubicle control work pace natural\n  cubicle control work release --note 'Signed in'",
	}, func(r *action.ConsoleRequest, words []string) error {
		words = append(nameFirst(r, words, actions...), "", "")
		if r.Action, r.Mode = strings.ToLower(words[0]), words[1]; r.Action == "" {
			r.Action = "status"
		}
		if !slices.Contains(actions, r.Action) || len(words) > 4 {
			return errors.New("after the name, give release, or pace, visible or care with one value")
		}
		return nil
	})
	cmd.Flags().StringVar(&request.Note, "note", "", "with release: a note for the agent")
	return cmd
}

// readNote reads "[NAME] TEXT".
func readNote(what string) func(*action.ConsoleRequest, []string) error {
	return func(r *action.ConsoleRequest, words []string) error {
		if len(words) == 0 || len(words) > 2 {
			return errors.New("give the text as one argument, in quotes")
		}
		r.Action, r.Note = what, words[len(words)-1]
		if len(words) == 2 {
			r.Computer = words[0]
		}
		return nil
	}
}

func (a *app) sayCommand() *cobra.Command {
	cmd, _ := a.sharingCommand(&cobra.Command{Use: "say [NAME] TEXT", Short: "Show a line to those who watch a screen"}, readNote("say"))
	return cmd
}

func (a *app) handoffCommand() *cobra.Command {
	cmd, request := a.sharingCommand(&cobra.Command{
		Use:   "handoff [NAME] NOTE",
		Short: "Ask a person to take a screen, and wait until they hand it back",
	}, readNote("handoff"))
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
	cmd, request := a.sharingCommand(&cobra.Command{Use: "record [NAME] start|stop", Short: "Make a video of a screen, as a file in the computer"},
		func(r *action.ConsoleRequest, words []string) error {
			if words = nameFirst(r, words, "start", "stop"); len(words) != 1 {
				return errors.New("give start or stop")
			}
			r.Action, r.Mode = "record", words[0]
			return nil
		})
	cmd.Flags().StringVar(&request.Path, "path", "", "the WebM file to make (default: one in /workspace/videos)")
	return cmd
}
