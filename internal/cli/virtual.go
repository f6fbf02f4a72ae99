package cli

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/compat/virtualcomputer"
	"github.com/cubicle-computer/cubicle/internal/compat/virtualcomputer/adopt"
	"github.com/cubicle-computer/cubicle/internal/daemon"
)

// serveVirtual serves a client entry of mcp-virtual-computer. As there, a bad one gets one line and exit code 1.
func (a *app) serveVirtual(ctx context.Context, e *virtualEntry) error {
	err := a.loadVirtual(e)
	if err == nil {
		relayOnOneThread()
		server := virtualcomputer.New(e.opts)
		if e.transport == "stdio" {
			return serveStdio(ctx, server.Toolset(), a.client.Do)
		}
		err = a.listenVirtual(ctx, e, server)
	}
	if err == nil {
		return nil
	}
	cause := action.AsError(err)
	a.sayf("cubicle: %s", strings.TrimSuffix(cause.Message+"; "+cause.Next, "; "))
	return exit(exitFailed)
}

func (a *app) loadVirtual(e *virtualEntry) error {
	if err := e.read(); err != nil {
		return err
	}
	if err := cmp.Or(e.settle(a.flags), a.load()); err != nil {
		return err
	}
	// The size travels with the launch, so it is no setting of the daemon's.
	if e.flags.Changed("cpu") || e.flags.Changed("memory") {
		e.opts.Size = action.Size{CPUs: a.cfg.CPUs, MemoryBytes: int64(a.cfg.MemoryBytes)}.String()
		delete(a.flags, "cpus")
		delete(a.flags, "memory")
		if err := a.load(); err != nil {
			return err
		}
	}
	_, unknown := a.drivers.Find(a.cfg.Backend)
	switch {
	case unknown != nil:
		return unknown
	case e.flags.Changed("output-limit") && e.opts.OutputLimit > a.cfg.Limits.OutputBytes:
		return action.Errorf(action.Invalid, "--output-limit is over the operator's limit of %d", a.cfg.Limits.OutputBytes).Then("raise CUBICLE_OUTPUT_BYTES too")
	}
	e.opts.BeforeLaunch = func(ctx context.Context) error {
		if status := a.client.Status(ctx); status != nil && *a.flags["backend"] != "" && status.Settings["backend"] != a.cfg.Backend {
			return action.Errorf(action.NotReady, "this entry asks for the backend %s, and the running daemon uses %s", a.cfg.Backend, status.Settings["backend"]).
				Then("run `cubicle launch %s --backend %s` once", e.opts.ID, a.cfg.Backend)
		}
		return nil
	}
	return nil
}

func (a *app) listenVirtual(ctx context.Context, e *virtualEntry, server *virtualcomputer.Server) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(e.host, strconv.Itoa(e.port)))
	if err != nil {
		return action.Errorf(action.Unavailable, "%v", err).Then("give another --host or --port")
	}
	e.site.Hosts, e.site.Release, e.site.SessionIdle = append(e.site.Hosts, e.host), daemon.Release, time.Duration(e.sessionSeconds)*time.Second
	web := &http.Server{Handler: server.Handler(e.site, a.client.Do), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()
	a.sayf("cubicle: MCP is at http://%s/mcp", listener.Addr())
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (a *app) adoptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "adopt [ID]", Short: "Bring over the files of an mcp-virtual-computer container",
		Long: "Copy the home and the workspace of the container kilntainer-ID, running or stopped, into a new computer named ID.\n" +
			"The container is only read. ID is your entry's COMPUTER_ID, and " + virtualcomputer.DefaultID + " by default.",
	}
	merge := cmd.Flags().Bool("merge", false, "copy into a computer that exists, and keep the files that it has")
	cmd.RunE = a.runs(func(ctx context.Context, args []string) error {
		id := adopt.ID(append(args, virtualcomputer.DefaultID)[0])
		name, err := virtualcomputer.ComputerName(id)
		if err != nil {
			return err
		}
		from, err := engine.Search{Host: engine.ThisHost()}.Find(ctx)
		if err != nil {
			return err
		}
		return a.printOutcome(adopt.Plan{Engine: from, ID: id, Computer: name, Merge: *merge, Call: a.stream}.Run(ctx))
	})
	return cmd
}
