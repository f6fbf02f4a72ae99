package cli

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
)

// seconds is a flag such as 15m, for an argument in seconds.
type seconds struct{ p *action.Seconds }

func (seconds) Type() string   { return "time" }
func (seconds) String() string { return "" }
func (s seconds) Set(text string) error {
	d, err := time.ParseDuration(strings.ToLower(text))
	*s.p = action.Seconds(d.Seconds())
	if err != nil || d <= 0 {
		return errors.New("give a time with its unit, such as 90s, 15m or 2h")
	}
	return nil
}

// folders is a repeated flag whose paths are made absolute, since the daemon runs elsewhere.
type folders struct{ p *[]string }

func (folders) Type() string   { return "folder" }
func (folders) String() string { return "" }
func (f folders) Set(text string) error {
	if !strings.EqualFold(text, "none") && !filepath.IsAbs(text) {
		here, err := filepath.Abs(".")
		if err != nil {
			return err
		}
		dir, rest, more := strings.Cut(text, ":")
		text = filepath.Join(here, dir)
		if more {
			text += ":" + rest
		}
	}
	*f.p = append(*f.p, text)
	return nil
}

func shapeFlags(cmd *cobra.Command, shape *action.Shape) {
	flags := cmd.Flags()
	flags.StringVar(&shape.Size, "size", "", "CPUs and memory, such as 2c4g")
	flags.StringVar(&shape.Screen, "screen", "", "WIDTHxHEIGHT")
	flags.StringArrayVarP(&shape.Volumes, "volume", "v", nil, "NAME[:/path][:ro], or none; may be repeated")
	flags.Var(folders{&shape.Folders}, "folder", "a host folder as PATH[:/path][:rw], read-only by default, or none; may be repeated")
	flags.Var(seconds{&shape.Idle}, "idle", "suspend it after this long unused, such as 15m")
}

// lifecycleCommands are the computer verb's actions that take a name and little else.
func (a *app) lifecycleCommands() (commands []*cobra.Command) {
	for _, c := range []struct{ action, short string }{
		{"start", "Start a computer; one that is stopped can get another size, screen or mounts"},
		{"stop", "Stop a computer, and keep its files"},
		{"suspend", "Hold a computer still, with its memory, until it is next used"},
		{"resume", "Let a suspended computer go on"},
		{"reset", "Start a computer anew from its template; undo brings its files back"},
	} {
		request := &action.ComputerRequest{Action: c.action}
		cmd := a.computerCommand(c.action+" [NAME]", c.short)
		cmd.RunE = a.sends(request, &request.Computer)
		switch c.action {
		case "start":
			shapeFlags(cmd, &request.Shape)
		case "reset":
			cmd.Use = "reset NAME"
		}
		commands = append(commands, cmd)
	}
	catalog := &cobra.Command{Use: "catalog", Short: "List the templates, bundles and volumes", RunE: a.sends(&action.ComputerRequest{Action: "catalog"})}
	return append(commands, a.undoCommand(), a.purgeCommand(), a.poolCommand(), a.installCommand(), catalog, a.volumeCommand(), a.pruneCommand())
}

func (a *app) installCommand() *cobra.Command {
	request := &action.ComputerRequest{Action: "install"}
	cmd := &cobra.Command{
		Use: "install BUNDLE...", Short: "Install bundles in a computer, whatever its network policy", Args: cobra.MinimumNArgs(1),
		RunE: a.runs(func(ctx context.Context, args []string) error {
			request.Bundle = strings.Join(args, ",")
			return a.callAndPrint(ctx, request)
		}),
	}
	for _, b := range action.Bundles {
		cmd.ValidArgs = append(cmd.ValidArgs, b.Name)
	}
	a.computerFlag(cmd, &request.Computer)
	return cmd
}
