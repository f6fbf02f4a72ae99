package cli

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
)

func (a *app) snapshotCommand() *cobra.Command {
	cmd := group("snapshot", "Save, restore, fork, compare and move computers' files")
	cmd.Example = `  cubicle snapshot save signed-in
  cubicle snapshot fork signed-in --count 5
  cubicle snapshot restore signed-in -c fork-3
  cubicle snapshot export signed-in work.cubicle`
	r := &action.SnapshotRequest{}
	sub := func(use, short string) *cobra.Command {
		sub := &cobra.Command{Use: use, Short: short, ValidArgsFunction: a.completeSnapshots}
		sub.PreRun = func(*cobra.Command, []string) { r.Action = sub.Name() }
		sub.RunE = a.sends(r, &r.Name, &r.To)
		if sub.Name() != "delete" {
			a.computerFlag(sub, &r.Computer)
		}
		cmd.AddCommand(sub)
		return sub
	}
	sub("save [NAME]", "Save a computer's files and browser sign-ins")
	list := sub("list", "List the snapshots, newest first")
	list.Aliases, list.Flag("computer").Usage = []string{"ls"}, "only this computer's"
	list.RunE = shows(a, r, a.printSnapshots)
	restore := sub("restore [NAME]", "Put a computer back to a snapshot, and save what that replaces")
	restore.Flags().BoolVar(&r.Discard, "discard", false, "keep no snapshot of what it replaces")
	fork := sub("fork [NAME]", "Make new computers from a snapshot, or from a computer as it is now")
	fork.Flags().IntVarP(&r.Count, "count", "n", 0, "how many (default 1)")
	fork.Flags().StringVar(&r.As, "as", "", "the new computer's name, which several get with a number (default fork)")
	fork.Flags().Var(age{&r.TTL}, "ttl", "destroy them after this long, or never with 0 (default: as long as the parent got)")
	diff := sub("diff [NAME [LATER]]", "List the files and packages changed since a snapshot")
	diff.Flags().StringVar(&r.Path, "path", "", "only this folder")
	sub("delete NAME", "Delete a snapshot or a saved template").Aliases = []string{"rm"}
	export := a.command("export NAME FILE", "Write a snapshot's home and workspace, with their credentials, as one file", a.exportSnapshot)
	cmd.AddCommand(a.saveTemplateCommand(), export, a.importCommand())
	return cmd
}

func (a *app) printSnapshots(reply *action.Reply, found *action.SnapshotResult) error {
	result := *found
	rows := [][]string{{"NAME", "COMPUTER", "TEMPLATE", "BACKEND", "CREATED", "KIND"}}
	for _, s := range result.Snapshots {
		kind := "snapshot"
		if s.IsTemplate {
			kind = "template"
		}
		rows = append(rows, []string{s.Name, s.Computer, s.Template, s.Backend, s.Created.Local().Format(time.DateTime), kind})
	}
	if len(rows) > 1 {
		result.Summary = strings.TrimSpace(table(rows))
	}
	return a.print(reply, result.Text())
}

func (a *app) saveTemplateCommand() *cobra.Command {
	r := &action.SaveTemplateRequest{}
	cmd := &cobra.Command{Use: "template NAME", Short: "Make a snapshot, or a computer as it is now, a template for launch",
		ValidArgsFunction: a.completeSnapshots, RunE: a.sends(r, &r.Name)}
	a.computerFlag(cmd, &r.Computer)
	return cmd
}

func (a *app) exportSnapshot(ctx context.Context, args []string) error {
	return a.printOutcome(a.callIntoFile(ctx, &action.ExportRequest{Name: args[0]}, args[1]))
}

func (a *app) importCommand() *cobra.Command {
	r := &action.ImportRequest{}
	cmd := &cobra.Command{Use: "import FILE", Short: "Make a new computer from an exported file",
		RunE: a.runs(func(ctx context.Context, args []string) error {
			file, err := os.Open(args[0])
			if err != nil {
				return localError(err)
			}
			defer func() { _ = file.Close() }()
			return a.printOutcome(a.stream(ctx, r, &action.Streams{In: file}))
		})}
	cmd.Flags().StringVar(&r.As, "as", "", "the new computer's name (default: the one in the file)")
	cmd.Flags().StringVarP(&r.Template, "template", "t", "", "its template (default: the one in the file)")
	return cmd
}

// completeSnapshots starts no daemon.
func (a *app) completeSnapshots(cmd *cobra.Command, _ []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	ctx, cancel := context.WithTimeout(cmd.Context(), 2*time.Second)
	defer cancel()
	if a.load() != nil || a.client.Status(ctx) == nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	if reply, err := a.call(ctx, &action.SnapshotRequest{Action: "list"}); err == nil {
		for _, s := range reply.Result.(*action.SnapshotResult).Snapshots {
			if strings.HasPrefix(s.Name, strings.ToLower(typed)) {
				names = append(names, s.Name)
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
