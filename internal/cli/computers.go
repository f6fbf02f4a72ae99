package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/image"
)

func (a *app) launchCommand() *cobra.Command {
	request := &action.ComputerRequest{Action: "launch"}
	cmd := namesCommand("launch [NAME]", "Make and start a computer", a.sends(request, &request.Computer))
	a.templateFlag(cmd, &request.Template)
	shapeFlags(cmd, &request.Shape)
	cmd.Flags().StringVar(&request.Bundle, "bundle", "", "bundles to install, joined by commas")
	cmd.Flags().StringVar(&request.Skill, "skill", "", "launch this skill's environment, and run its setup")
	cmd.Flags().IntVar(&request.SkillVersion, "skill-version", 0, "default: the current one")
	cmd.Flags().Var(seconds{&request.TTL}, "ttl", "destroy it after this long, such as 2h")
	cmd.Flags().StringVar(&request.Network, "network", "", "off, on, or hosts joined by commas (default: the network setting, or on)")
	cmd.Flags().StringArrayVarP((*[]string)(&request.Env), "env", "e", nil, "NAME=value for all its commands; may be repeated")
	return cmd
}

func (a *app) lsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "ls", Aliases: []string{"list"}, Short: "List the computers",
		RunE: shows(a, &action.ComputerRequest{Action: "list"}, func(reply *action.Reply, result *action.ComputerResult) error {
			if len(result.Computers) == 0 {
				return a.printReply(reply)
			}
			rows := [][]string{{"NAME", "STATE", "TEMPLATE", "BACKEND", "CREATED", "NETWORK", "ISOLATION"}}
			var notes []string
			for _, c := range result.Computers {
				rows = append(rows, []string{c.Name, c.State, c.Template, c.Backend, c.Created.Local().Format("2006-01-02 15:04"),
					action.Shorten(c.Network.String(), 40), strings.Join(c.Isolation, ", ")})
				if c.Progress != nil {
					notes = append(notes, fmt.Sprintf("%s is at %s", c.Name, c.Progress))
				}
				if c.Approval == action.ApprovalBypassed {
					notes = append(notes, c.Name+": approval and the failsafe are BYPASSED (bypass_approval)")
				} else if c.Approval != "" {
					notes = append(notes, c.Name+": approval for agents is "+c.Approval)
				}
				if c.Notice != "" {
					notes = append(notes, c.Name+": "+c.Notice)
				}
				if c.Problem != "" {
					notes = append(notes, c.Name+": "+c.Problem)
				}
			}
			return a.print(reply, table(rows)+strings.Join(append(notes, reply.Notes...), "\n"))
		}),
	}
}

func (a *app) list(ctx context.Context) ([]action.Computer, error) {
	_, result, err := callFor[*action.ComputerResult](ctx, a, &action.ComputerRequest{Action: "list"})
	if err != nil {
		return nil, err
	}
	return result.Computers, nil
}

func (a *app) rmCommand() *cobra.Command {
	cmd := a.computerCommand("rm NAME... | rm --all --yes", "Destroy computers; undo brings them back for 7 days")
	all := cmd.Flags().Bool("all", false, "destroy every computer")
	yes := cmd.Flags().BoolP("yes", "y", false, "confirm --all")
	purge := cmd.Flags().Bool("purge", false, "delete the files now, and keep nothing for an undo")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		switch {
		case *all == (len(args) > 0):
			return errors.New("give either names or --all")
		case *all && !*yes:
			return errors.New("--all destroys every computer, so it needs --yes")
		}
		return nil
	}
	cmd.RunE = a.runs(func(ctx context.Context, names []string) error {
		known, err := a.list(ctx)
		if err != nil {
			return err
		}
		for _, name := range names {
			// A mistyped name stops the command before it has destroyed anything.
			_, err := a.call(ctx, &action.ComputerRequest{Action: "status", On: action.On{Computer: name}})
			if err != nil {
				return err
			}
		}
		if *all {
			for _, c := range known {
				names = append(names, c.Name)
			}
		}
		return a.destroy(ctx, names, *purge)
	})
	return cmd
}

// destroy goes on past a computer that fails.
func (a *app) destroy(ctx context.Context, names []string, purge bool) error {
	gone := &action.ComputerResult{Computers: []action.Computer{}}
	var failure error
	for _, name := range names {
		reply, err := a.call(ctx, &action.ComputerRequest{Action: "destroy", Purge: purge, On: action.On{Computer: name}})
		switch {
		case err != nil:
			if failure != nil {
				a.sayf("cubicle: %v", failure)
			}
			failure = err
		case reply.DryRun:
			return a.printReply(reply)
		default:
			gone.Computers = append(gone.Computers, reply.Result.(*action.ComputerResult).Computers...)
		}
	}
	if failure == nil {
		return a.printReply(&action.Reply{Result: gone})
	}
	if len(gone.Computers) > 0 {
		a.sayf("%s", gone.Text())
	}
	return failure
}

// computerFlag adds -c to a command that works inside a computer.
func (a *app) computerFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVarP(name, "computer", "c", "", `the computer's name (default "default")`)
	_ = cmd.RegisterFlagCompletionFunc("computer", a.completeComputers) // The flag exists.
}

func (a *app) templateFlag(cmd *cobra.Command, template *string) {
	cmd.Flags().StringVarP(template, "template", "t", "", strings.Join(templateNames(), ", ")+" or one of your own (default: the template setting, or desktop)")
	_ = cmd.RegisterFlagCompletionFunc("template", cobra.FixedCompletions(templateNames(), cobra.ShellCompDirectiveNoFileComp))
}

func templateNames() (names []string) {
	for _, t := range image.Templates() {
		names = append(names, t.Name)
	}
	return names
}

// completeComputers starts no daemon: pressing Tab should leave nothing running.
func (a *app) completeComputers(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	ctx, cancel := context.WithTimeout(cmd.Context(), 2*time.Second)
	defer cancel()
	var names []string
	if a.load() == nil && a.client.Status(ctx) != nil {
		computers, _ := a.list(ctx)
		for _, c := range computers {
			if strings.HasPrefix(c.Name, strings.ToLower(typed)) && !slices.Contains(args, c.Name) {
				names = append(names, c.Name)
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
