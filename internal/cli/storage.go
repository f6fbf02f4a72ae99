package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

func (a *app) pruneCommand() *cobra.Command {
	request := &action.StorageRequest{Action: "prune"}
	cmd := &cobra.Command{Use: "prune", Short: "Delete the images that nothing needs, and show disk use", Args: cobra.NoArgs}
	show := cmd.Flags().Bool("show", false, "only show disk use")
	cmd.Flags().BoolVar(&request.Cache, "all", false, "also clear the cache of downloads, and of images that this home would not use")
	cmd.MarkFlagsMutuallyExclusive("show", "all")
	cmd.RunE = a.runs(func(ctx context.Context, _ []string) error {
		if *show {
			request.Action = "usage"
		}
		return a.callAndPrint(ctx, action.Storage, request)
	})
	return cmd
}

func (a *app) volumeCommand() *cobra.Command {
	run := func(ctx context.Context, args []string) error {
		request := &action.StorageRequest{Action: "usage"}
		if len(args) > 0 {
			request.Action, request.Volume = "delete_volume", args[0]
		}
		reply, err := a.call(ctx, action.Storage, request, nil)
		if err != nil {
			return err
		}
		if reply.DryRun {
			return a.printReply(reply)
		}
		result := reply.Result.(*action.StorageResult)
		result.Kept = slices.DeleteFunc(result.Kept, func(u action.DiskUse) bool { return u.Kind != backend.UseVolume })
		if len(args) > 0 {
			return a.print(reply, "Deleted volume "+args[0]+", with its files.")
		}
		rows := [][]string{{"NAME", "SIZE", "MOUNTED IN"}}
		for _, v := range result.Kept {
			rows = append(rows, []string{v.Name, action.ByteCount(v.Bytes), strings.Join(v.UsedBy, ", ")})
		}
		return a.print(reply, table(rows))
	}
	cmd := &cobra.Command{Use: "volume", Short: "List or delete the folders that outlive computers", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(
		&cobra.Command{Use: "ls", Aliases: []string{"list"}, Short: "List the volumes", Args: cobra.NoArgs, RunE: a.runs(run)},
		&cobra.Command{Use: "rm NAME", Short: "Delete a volume, with its files", Args: cobra.ExactArgs(1), RunE: a.runs(run)})
	return cmd
}
