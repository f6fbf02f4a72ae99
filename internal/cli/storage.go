package cli

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

func (a *app) pruneCommand() *cobra.Command {
	request := &action.StorageRequest{Action: "prune"}
	cmd := &cobra.Command{Use: "prune", Short: "Delete the images that nothing needs, and show disk use"}
	show := cmd.Flags().Bool("show", false, "only show disk use")
	cmd.Flags().BoolVar(&request.Cache, "all", false, "also clear the cache of downloads, and of images that this home would not use")
	cmd.MarkFlagsMutuallyExclusive("show", "all")
	cmd.Flags().Var(age{&request.BeforeRestore}, "before-restore", "also delete the before-restore snapshots of this age or more, such as 7d; 0 takes all")
	cmd.MarkFlagsMutuallyExclusive("show", "before-restore")
	cmd.RunE = a.runs(func(ctx context.Context, _ []string) error {
		if *show {
			request.Action = "usage"
		}
		return a.callAndPrint(ctx, request)
	})
	return cmd
}

// age is a flag for a time that may be 0, or in days.
type age struct{ p **action.Seconds }

func (age) Type() string   { return "age" }
func (age) String() string { return "" }
func (a age) Set(text string) error {
	text, scale := strings.ToLower(strings.TrimSpace(text)), 1.0
	if days, ok := strings.CutSuffix(text, "d"); ok && strings.Trim(days, "0123456789.") == "" {
		text, scale = days+"h", 24
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return errors.New("give an age with its unit, such as 12h or 7d, or 0 for all")
	}
	*a.p = new(action.Seconds(d.Seconds() * scale))
	return nil
}

func (a *app) volumeCommand() *cobra.Command {
	usage, remove := &action.StorageRequest{Action: "usage"}, &action.StorageRequest{Action: "delete_volume"}
	show := func(reply *action.Reply, result *action.StorageResult) error {
		result.Kept = slices.DeleteFunc(result.Kept, func(u action.DiskUse) bool { return u.Kind != backend.UseVolume })
		if remove.Volume != "" {
			return a.print(reply, "Deleted volume "+remove.Volume+", with its files.")
		}
		rows := [][]string{{"NAME", "SIZE", "MOUNTED IN"}}
		for _, v := range result.Kept {
			rows = append(rows, []string{v.Name, action.ByteCount(v.Bytes), strings.Join(v.UsedBy, ", ")})
		}
		return a.print(reply, table(rows))
	}
	return group("volume", "List or delete the folders that outlive computers",
		&cobra.Command{Use: "ls", Aliases: []string{"list"}, Short: "List the volumes", RunE: shows(a, usage, show)},
		&cobra.Command{Use: "rm NAME", Short: "Delete a volume, with its files", RunE: shows(a, remove, show, &remove.Volume)})
}
