package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/cli/connect"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/daemon"
	"github.com/cubicle-computer/cubicle/internal/link"
)

func (a *app) upCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "up", Short: "Check the host, install Cubicle, build the image and start the default computer",
		Long: "Check the host, install Cubicle, build the image and start the default computer.\n" +
			"Run it again after an upgrade or a change of settings: it replaces the daemon, and computers keep running.",
	}
	yes := cmd.Flags().BoolP("yes", "y", false, "apply the doctor's cures without asking")
	var template string
	a.templateFlag(cmd, &template)
	cmd.RunE = a.runs(func(ctx context.Context, _ []string) error {
		if a.dryRun {
			return a.printReply(&action.Reply{DryRun: true})
		}
		binary, isSelf, err := a.install(ctx)
		if err != nil {
			return err
		}
		if !isSelf {
			return a.handOver(ctx, binary)
		}
		if err := a.cure(ctx, a.examine, *yes); err != nil {
			return err
		}
		if err := a.client.Renew(ctx); err != nil {
			return err
		}
		if err := saveEnvironment(a.cfg.Home); err != nil {
			return localError(err)
		}
		reply, err := a.call(ctx, &action.ComputerRequest{Action: "start", Template: template})
		if err != nil {
			return err
		}
		return a.welcome(ctx, binary, reply)
	})
	return cmd
}

// entry repeats this run's flags and variables, since the client may be the one to start the next daemon.
func (a *app) entry(binary string) connect.Entry {
	entry := connect.Entry{Command: binary, Args: []string{"mcp"}, Env: map[string]string{}}
	for key, value := range a.cfg.Overrides {
		entry.Env[config.Variable(key)] = value
	}
	if user, err := os.UserHomeDir(); err != nil || a.cfg.Home != filepath.Join(user, config.HomeName) {
		entry.Env[config.Variable("home")] = a.cfg.Home
	}
	return entry
}

func (a *app) welcome(ctx context.Context, binary string, reply *action.Reply) error {
	entry := a.entry(binary)
	servers := map[string]connect.Entry{"cubicle": entry}
	var text strings.Builder
	fmt.Fprintf(&text, "Cubicle %s is up.\n%s\n\n", daemon.Release, reply.Text())
	var console *action.Link
	_, owner, err := a.ownerLink(ctx, "")
	if err != nil {
		a.sayf("cubicle: there is no link to the console: %v", err)
	} else {
		console = owner.Link
		fmt.Fprintf(&text, "Watch it in the console. This link works once; `cubicle console` makes another:\n\n  %s\n\n", console.URL)
		defer a.browse(ctx, console.URL)
	}
	fmt.Fprintf(&text, "Run `cubicle connect CLIENT` for one of %s.\nFor another MCP client, add this to its configuration:\n\n",
		strings.Join(connect.Names(), ", "))
	if err := writeJSON(&text, map[string]any{"mcpServers": servers}); err != nil {
		return err
	}
	var folder, home string
	if found, _ := exec.LookPath("cubicle"); found != binary {
		folder = filepath.Dir(binary)
	}
	if own := entry.Env[config.Variable("home")]; os.Getenv(config.Variable("home")) != own {
		home = own
	}
	if folder+home != "" {
		fmt.Fprintf(&text, "\nTo use the command line, run this, and add it to your shell's profile:\n\n  %s\n", profileLine(folder, home))
	}
	text.WriteString("\nThen try `cubicle shell`, or `cubicle do look` on a desktop. `cubicle down` stops it all.")
	err = a.print(struct {
		*action.Reply
		Binary  string                   `json:"binary"`
		Servers map[string]connect.Entry `json:"mcpServers"`
		Console *action.Link             `json:"console,omitempty"`
	}{reply, binary, servers, console}, text.String())
	return cmp.Or(err, exitOf(reply))
}

// profileLine puts a folder on the PATH and sets the home, in this system's shell. Either may be empty.
func profileLine(folder, home string) string {
	start, between, onPath, setHome, quote := "export ", " ", `PATH=%s:"$PATH"`, "%s=%s", shellQuote
	if runtime.GOOS == "windows" {
		start, between, onPath, setHome, quote = "", "; ", `$env:Path = %s + ';' + $env:Path`, "$env:%s = %s", link.PowerShellQuote
	}
	var parts []string
	if folder != "" {
		parts = append(parts, fmt.Sprintf(onPath, quote(folder)))
	}
	if home != "" {
		parts = append(parts, fmt.Sprintf(setHome, config.Variable("home"), quote(home)))
	}
	return start + strings.Join(parts, between)
}

func shellQuote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
