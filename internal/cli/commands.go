package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"
)

// addCommands lays the commands out as the help shows them.
func (a *app) addCommands(root *cobra.Command) {
	cobra.EnableCommandSorting = false
	for _, section := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Set-up:", []*cobra.Command{
			a.upCommand(), a.connectCommand(), a.mcpCommand(), a.serveCommand(), a.tokenCommand(),
			a.command("down", "Stop the computers and the daemon; their files stay", a.down),
			a.command("doctor", "Name what would stop a computer from starting, and its cure", a.doctor),
			a.imageCommand(), a.adoptCommand(),
		}},
		{"Computers:", []*cobra.Command{
			a.launchCommand(), a.lsCommand(), a.rmCommand(), a.execCommand(), a.shellCommand(),
			a.cpCommand(), a.snapshotCommand(), a.portCommand(), a.doCommand(),
		}},
		{"Sharing a screen:", []*cobra.Command{
			a.consoleCommand(), a.shareCommand(), a.linksCommand(), a.controlCommand(), a.handoffCommand(), a.sayCommand(), a.recordCommand(),
		}},
		{"The browser:", []*cobra.Command{a.cdpCommand(), a.signInCommand()}},
		{"Learning:", []*cobra.Command{a.lessonCommand()}},
		{"Their life and storage:", a.lifecycleCommands()},
		{"Skills:", a.skillCommands()},
		{"Oversight:", []*cobra.Command{
			a.networkCommand(), a.secretCommand(), a.approveCommand(), a.presenceCommand(), a.stopAllCommand(),
			a.resumeAllCommand(), a.journalCommand(), a.traceCommand(), a.trajectoryCommand(),
		}},
	} {
		root.AddGroup(&cobra.Group{ID: section.title, Title: section.title})
		for _, cmd := range section.commands {
			cmd.GroupID = section.title
			root.AddCommand(cmd)
		}
	}
	root.AddCommand(a.command("version", "Show the release of this binary, and of the daemon if one runs", a.version))
	daemon := a.command("daemon", "Run the daemon in the foreground; other commands start it as needed", a.runDaemon)
	daemon.Hidden = true
	root.AddCommand(daemon)
	limitWords(root)
}

// limitWords has each command below parent take the words that its use names, unless it checks them itself.
func limitWords(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		switch least, most := countWords(cmd.Use); {
		case cmd.Args != nil:
		case most == 0:
			cmd.Args = cobra.NoArgs
		case least == 0:
			cmd.Args = cobra.MaximumNArgs(most)
		case least == most:
			cmd.Args = cobra.ExactArgs(most)
		default:
			cmd.Args = cobra.RangeArgs(least, most)
		}
		limitWords(cmd)
	}
}

// countWords reads a use such as "get NAME [VERSION]", whose words in brackets may be left out.
func countWords(use string) (least, most int) {
	required, _, _ := strings.Cut(use, "[")
	return strings.Count(strings.TrimSpace(required), " "), strings.Count(use, " ")
}

// command makes a command without flags or completions, whose work runs as [app.runs] has it.
func (a *app) command(use, short string, work func(ctx context.Context, args []string) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, RunE: a.runs(work)}
}

// group makes a command that only holds others. If it had no work of its own, cobra would let a mistyped one pass for success.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(commands...)
	return cmd
}

func listCommand(short string, run runner) *cobra.Command {
	return &cobra.Command{Use: "list", Aliases: []string{"ls"}, Short: short, RunE: run}
}

// namesCommand makes a command whose words are names, and so are not completed as files.
func namesCommand(use, short string, run runner) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, ValidArgsFunction: cobra.NoFileCompletions, RunE: run}
}

// computerCommand makes a command whose words are completed as computers.
func (a *app) computerCommand(use, short string) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, ValidArgsFunction: a.completeComputers}
}
