package cli

import (
	"cmp"
	"context"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	mcpserver "github.com/cubicle-computer/cubicle/internal/api/mcp"
	"github.com/cubicle-computer/cubicle/internal/api/toolsets"
	"github.com/cubicle-computer/cubicle/internal/compat/virtualcomputer"
	"github.com/cubicle-computer/cubicle/internal/compat/windows"
	"github.com/cubicle-computer/cubicle/internal/daemon"
	"github.com/cubicle-computer/cubicle/internal/link"
)

func (a *app) mcpCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "mcp", Short: "Serve MCP on standard input and output"}
	tools := cmd.Flags().String("tools", "core", "the toolset to offer: core, capsulate, virtual-computer or windows")
	entry := newVirtualEntry(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		a.failureCode, a.json = exitFailed, false // Standard output is the protocol's.
		a.isEntry = true
		set, err := toolsets.Find(*tools)
		if set.Name == virtualcomputer.Name {
			return a.serveVirtual(cmd.Context(), entry)
		}
		if err = cmp.Or(err, entry.unused()); err != nil {
			return err
		}
		relayOnOneThread()
		// Clients hide a server that exits, so a bad setting is told in each tool's result.
		var do action.Handler
		if err := a.load(); err != nil {
			a.printError(err)
			do = func(context.Context, *action.Call) (*action.Reply, error) { return nil, err }
		} else {
			do = a.client.Do
			if set.Name == windows.Name {
				set, do = a.windowsEntry()
			}
			set = set.For(daemon.System(a.cfg))
		}
		return serveStdio(cmd.Context(), set, do)
	}
	return cmd
}

func serveStdio(ctx context.Context, set mcpserver.Toolset, do action.Handler) error {
	server := mcpserver.New(set, daemon.Release, do)
	mcpserver.Elicit(server, do) // The owner has started this client.
	widen(os.Stdout)
	// A request over request_bytes should get that answer, where a line over this bound ends the session.
	err := mcpserver.ServeStreams(ctx, server, os.Stdin, os.Stdout, 2*link.MaxFrame)
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// relayOnOneThread suits a process that only passes messages on. A call goes through
// a chain of goroutines, and waking another thread for each costs more than their work.
func relayOnOneThread() {
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(1)
	}
	// A collection holds that thread up for longer than a call takes, and so small a heap would need one every few screenshots.
	ballast = make([]byte, 8<<20)
}

// ballast counts as live memory, and so puts the next collection off.
var ballast []byte //nolint:unused // Being there is its use.
