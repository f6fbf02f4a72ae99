package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/api/toolsets"
	"github.com/cubicle-computer/cubicle/internal/cli/connect"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

func (a *app) connectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "connect CLIENT", Short: "Add Cubicle to an MCP client's configuration", ValidArgs: connect.Names(),
		Long: "Add Cubicle to an MCP client's configuration, and leave the rest of that file as it is.\nThe clients: " + strings.Join(connect.Names(), ", ") + ".",
	}
	name := cmd.Flags().String("name", "cubicle", "the entry's name")
	tools := cmd.Flags().String("tools", "", "the toolset that it offers (default: core)")
	file := cmd.Flags().String("file", "", "another file of that client's, such as a project's (default: the user's)")
	cmd.RunE = a.runs(func(ctx context.Context, args []string) error {
		client, err := connect.Find(args[0])
		if err == nil && *file == "" {
			*file, err = client.UserFile()
		}
		if err != nil {
			return err
		}
		entry := a.entry(a.installedPath())
		if *tools != "" {
			set, err := toolsets.Find(*tools)
			if err != nil {
				return err
			}
			entry.Args = append(entry.Args, "--tools", set.Name)
		}
		return a.connect(ctx, client, *file, *name, entry)
	})
	return cmd
}

func (a *app) connect(ctx context.Context, client connect.Client, file, name string, entry connect.Entry) error {
	// A link, as into a folder of dotfiles, stays one.
	target, mode := file, fs.FileMode(0o600)
	if info, err := os.Stat(file); err == nil {
		mode = info.Mode().Perm()
		if target, err = filepath.EvalSymlinks(file); err != nil {
			return localError(err)
		}
	}
	before, err := os.ReadFile(target)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return localError(err)
	}
	after, err := client.Add(string(before), name, entry)
	if err != nil {
		refusal := *action.AsError(err)
		refusal.Message = file + " is unchanged: " + refusal.Message
		return &refusal
	}
	if a.dryRun {
		return a.printReply(&action.Reply{DryRun: true})
	}
	if _, err := os.Stat(entry.Command); err != nil {
		if _, _, err := a.install(ctx); err != nil {
			return err
		}
	}
	changed, text := after != string(before), client.Title+" has that entry already, in "+file+"."
	if changed {
		if err := atomicfile.Write(target, strings.NewReader(after), mode); err != nil {
			return localError(err)
		}
		text = "Added " + action.Quote(name) + " to " + file + ". Restart " + client.Title + " to use it."
	}
	return a.print(map[string]any{"file": file, "changed": changed, "entry": entry}, text)
}
