package cli

import "github.com/spf13/cobra"

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.mcpCommand(), a.downCommand(),
		a.launchCommand(), a.lsCommand(), a.rmCommand(),
		a.execCommand(), a.doCommand(),
		a.daemonCommand(),
	}
}
