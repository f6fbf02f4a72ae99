package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
)

func (a *app) consoleCommand() *cobra.Command {
	cmd := a.computerCommand("console [NAME]", "Open the console in a browser, or make a link for someone else")
	cmd.Example = `  cubicle console
  cubicle console work --view --ttl 30m`
	modes := map[string]*bool{
		action.LinkView:    cmd.Flags().Bool("view", false, "make a link that shows the screen, and nothing else"),
		action.LinkControl: cmd.Flags().Bool("control", false, "make a link that adds input, the clipboard and sound"),
		action.LinkWork:    cmd.Flags().Bool("work", false, "make a link that also adds the terminal and files"),
	}
	cmd.MarkFlagsMutuallyExclusive("view", "control", "work")
	ttl := cmd.Flags().Duration("ttl", action.DefaultLinkLife, "how long such a link lasts, up to 24h")
	stay := cmd.Flags().Bool("no-open", false, "only print the owner's link")
	cmd.RunE = a.runs(func(ctx context.Context, args []string) error {
		name := strings.Join(args, "")
		for mode, chosen := range modes {
			if *chosen {
				return a.callAndPrint(ctx, &action.ConsoleRequest{Action: "link", Mode: mode, TTL: action.Seconds(ttl.Seconds()), On: action.On{Computer: name}})
			}
		}
		if cmd.Flags().Changed("ttl") {
			return action.Errorf(action.Invalid, "--ttl does not go with the owner's link, which works once").Then("add --view, --control or --work")
		}
		reply, made, err := a.ownerLink(ctx, name)
		if err != nil {
			return err
		}
		if !*stay {
			defer a.browse(ctx, made.Link.URL)
		}
		return a.printReply(reply)
	})
	return cmd
}

func (a *app) ownerLink(ctx context.Context, computer string) (*action.Reply, *action.Credentials, error) {
	return callFor[*action.Credentials](ctx, a, &action.LinksRequest{Action: "owner", Only: computer})
}

func (a *app) shareCommand() *cobra.Command {
	request := &action.ConsoleRequest{Action: "share"}
	cmd := &cobra.Command{
		Use: "share [[NAME:]PATH]", Short: "Make an expiring link to a computer's file, folder, port or trace",
		Example: `  cubicle share report.pdf
  cubicle share work:/workspace/site --ttl 1h
  cubicle share --port 3000
  cubicle share --trace -c work`,
	}
	a.computerFlag(cmd, &request.Computer)
	cmd.Flags().IntVar(&request.Port, "port", 0, "share the web server on this port")
	trace := cmd.Flags().Bool("trace", false, "share the replay of what was done")
	ttl := cmd.Flags().Duration("ttl", action.DefaultLinkLife, "how long the link lasts, up to 24h")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if *trace {
			request.Mode = action.ShareTrace
		}
		if len(args) == 1 {
			var on action.On
			if on, request.Path, _ = splitPlace(args[0]); on.Computer != "" {
				request.On = on
			}
		}
		if len(args) > 1 || request.Validate() != nil {
			return errors.New("give exactly one of a path, --port (1 to 65535) and --trace")
		}
		return nil
	}
	cmd.RunE = a.runs(func(ctx context.Context, _ []string) error {
		request.TTL = action.Seconds(ttl.Seconds())
		return a.callAndPrint(ctx, request)
	})
	return cmd
}
