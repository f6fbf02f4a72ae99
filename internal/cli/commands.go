package cli

import "github.com/spf13/cobra"

// addCommands lays the commands out as the help shows them.
func (a *app) addCommands(root *cobra.Command) {
	cobra.EnableCommandSorting = false
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Set-up:", []*cobra.Command{
			a.upCommand(), a.connectCommand(), a.mcpCommand(), a.serveCommand(), a.tokenCommand(),
			a.downCommand(), a.doctorCommand(), a.imageCommand(), a.adoptCommand(),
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
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	root.AddCommand(a.versionCommand(), a.daemonCommand())
}

// showHelp is the work of a command that only holds others. With none, cobra would let a mistyped one pass for success.
func showHelp(cmd *cobra.Command, _ []string) error { return cmd.Help() }
