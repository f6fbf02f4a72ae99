package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
)

func (a *app) undoCommand() *cobra.Command {
	request := &action.KeptRequest{Action: "undo"}
	cmd := &cobra.Command{Use: "undo [NAME]", Short: "Bring back a computer as it was before its last reset or destroy; with no name, list what is kept"}
	cmd.Flags().StringVar(&request.ID, "id", "", "bring back this one from the list, and not the latest")
	cmd.RunE = a.runs(func(ctx context.Context, _ []string) error {
		if request.Computer == "" && request.ID == "" {
			return a.listKept(ctx)
		}
		return a.callAndPrint(ctx, request)
	}, &request.Computer)
	return cmd
}

func (a *app) listKept(ctx context.Context) error {
	reply, found, err := callFor[*action.KeptResult](ctx, a, &action.KeptRequest{Action: "list"})
	if err != nil {
		return err
	}
	const layout = "2006-01-02 15:04"
	rows := [][]string{{"NAME", "ID", "BEFORE", "BY", "ON", "KEPT UNTIL"}}
	for _, k := range found.Kept {
		rows = append(rows, []string{k.Computer, k.ID, k.Reason, k.By, k.Time.Local().Format(layout), k.Until.Local().Format(layout)})
	}
	return a.printTable(reply, rows)
}

func (a *app) purgeCommand() *cobra.Command {
	request := &action.KeptRequest{Action: "purge"}
	cmd := &cobra.Command{Use: "purge NAME | purge --id ID | purge --all --yes", Short: "Delete for good what resets and destroys have kept"}
	cmd.Flags().StringVar(&request.ID, "id", "", "only this one of those that undo lists")
	cmd.Flags().BoolVar(&request.All, "all", false, "what is kept of every computer")
	yes := cmd.Flags().BoolP("yes", "y", false, "confirm --all")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) > 1 || request.All == (len(args) > 0 || request.ID != ""):
			return errors.New("give one name, or --id, or --all")
		case request.All && !*yes:
			return errors.New("--all leaves nothing to undo, so it needs --yes")
		}
		return nil
	}
	cmd.RunE = a.sends(request, &request.Computer)
	return cmd
}
