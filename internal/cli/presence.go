package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/presence"
)

func (a *app) presenceCommand() *cobra.Command {
	open := a.command("open", "Open the console's page for enrolling and checking your face", a.openPresence)
	list := listCommand("List the enrolled faces, and say whether you count as present", a.sends(&action.FaceRequest{Action: "status"}))
	list.Aliases = append(list.Aliases, "status")
	request := &action.FaceRequest{Action: "delete"}
	remove := namesCommand("rm NAME", "Delete an enrolled face", a.sends(request, &request.Name))
	return group("presence", "Let agents learn whether you are at your camera", a.presenceInstallCommand(), open, list, remove)
}

func (a *app) presenceInstallCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "install", Short: "Download the face library with your npm"}
	from := cmd.Flags().String("from", "", "take it from the `FOLDER` in which you ran: npm pack "+strings.Join(presence.Packages, " "))
	cmd.RunE = a.runs(func(ctx context.Context, _ []string) (err error) {
		switch {
		case a.dryRun:
			return a.printReply(&action.Reply{DryRun: true})
		case *from != "":
			err = presence.InstallFrom(a.cfg.Home, *from)
		default:
			err = presence.Install(ctx, a.cfg.Home)
		}
		if err != nil {
			return err
		}
		return a.printReply(&action.Reply{Result: action.Donef("Installed the face library. With enable_face set, enrol with `cubicle presence open`.")})
	})
	return cmd
}

func (a *app) openPresence(ctx context.Context, _ []string) error {
	_, status, err := callFor[*action.FaceStatus](ctx, a, &action.FaceRequest{Action: "status"})
	if err != nil {
		return err
	}
	if !status.Enabled {
		return action.Errorf(action.NotReady, "the presence check is off in the running daemon").Then("set enable_face, and run `cubicle up`")
	}
	reply, made, err := a.ownerLink(ctx, "")
	if err != nil {
		return err
	}
	made.Link.URL = strings.Replace(made.Link.URL, "#", "?page=presence#", 1)
	defer a.browse(ctx, made.Link.URL)
	return a.printReply(reply)
}
