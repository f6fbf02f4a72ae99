package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/daemon"
)

func (a *app) runDaemon(ctx context.Context, _ []string) error {
	if status := a.client.Status(ctx); status != nil {
		return action.Errorf(action.Exists, "a daemon runs in %s already, with pid %d", a.cfg.Home, status.PID).Then("end it with `cubicle do daemon action=exit`")
	}
	relayOnOneThread()
	return daemon.Run(ctx, a.cfg, a.drivers)
}

func (a *app) down(ctx context.Context, _ []string) error {
	if a.dryRun {
		return a.printReply(&action.Reply{DryRun: true})
	}
	if err := a.client.Down(ctx); err != nil {
		return err
	}
	return a.printReply(&action.Reply{Result: action.Donef("Cubicle is down. The computers' files stay in %s.", a.cfg.Home)})
}

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve", Short: "Answer HTTP: the console, MCP, REST, events and metrics",
		Long: "Have the daemon answer HTTP, now and whenever it runs. The command returns at once.\n" +
			"Each setting is remembered until it is given again; an empty value clears it.",
		Example: `  cubicle serve --listen 0.0.0.0:7070 --tls-cert cert.pem --tls-key key.pem
  cubicle serve --listen 127.0.0.1:7070 --public-url https://cubicle.example.com`,
	}
	request := &action.ServeRequest{Action: "start"}
	settings := []struct {
		field       **string
		flag, usage string
	}{
		{&request.Listen, "listen", "HOST:PORT to listen on (default: a free port on 127.0.0.1)"},
		{&request.PublicURL, "public-url", "what links start with, such as a reverse proxy's address"},
		{&request.PortURL, "port-url", "where a reverse proxy takes shared ports, such as https://*.ports.example.com"},
		{&request.TLSCert, "tls-cert", "a PEM certificate, to speak TLS"},
		{&request.TLSKey, "tls-key", "its PEM key"},
	}
	status := cmd.Flags().Bool("status", false, "only say where the daemon listens")
	reset := cmd.Flags().Bool("reset", false, "forget the settings, and listen only on loopback")
	for _, s := range settings {
		cmd.Flags().String(s.flag, "", s.usage)
		cmd.MarkFlagsMutuallyExclusive("status", "reset", s.flag)
	}
	cmd.RunE = a.runs(func(ctx context.Context, _ []string) (err error) {
		for _, s := range settings {
			value := cmd.Flag(s.flag).Value.String()
			if strings.HasPrefix(s.flag, "tls-") && value != "" {
				if value, err = filepath.Abs(value); err != nil {
					return err
				}
			}
			if cmd.Flags().Changed(s.flag) {
				*s.field = &value
			}
		}
		if *status {
			request.Action = "status"
		} else if *reset {
			request.Action = "reset"
		}
		return a.callAndPrint(ctx, request)
	})
	return cmd
}

func (a *app) version(ctx context.Context, _ []string) error {
	self, _ := daemon.Self() // The release is worth showing without the build.
	version := struct {
		Release  string               `json:"release"`
		Build    string               `json:"build,omitempty"`
		Platform string               `json:"platform"`
		Daemon   *action.DaemonStatus `json:"daemon,omitempty"`
	}{daemon.Release, self.Build, runtime.GOOS + "/" + runtime.GOARCH, a.client.Status(ctx)}
	text := strings.Join(strings.Fields(fmt.Sprintln("cubicle", version.Release, version.Platform, version.Build)), " ")
	if version.Daemon != nil {
		text += "\n" + version.Daemon.Text()
	}
	return a.print(version, text)
}
