package supervisor

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"os"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/guest/commands"
	"github.com/cubicle-computer/cubicle/internal/guest/network"
	"github.com/cubicle-computer/cubicle/internal/guest/process"
	"github.com/cubicle-computer/cubicle/internal/guest/serial"
	"github.com/cubicle-computer/cubicle/internal/guest/session"
	"github.com/cubicle-computer/cubicle/internal/guest/worker"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// redial is how often the supervisor tries the link while the daemon is away.
const redial = 100 * time.Millisecond

// outputDir holds the whole output of commands whose replies were cut.
const outputDir = "/tmp/cubicle-output"

type supervisor struct {
	runner  *process.Autostart
	worker  *workerKeeper
	network *network.Network
	halted  atomic.Bool
	// scripts holds the variable with which a script attaches to the browser.
	scripts []string
}

// Run returns only on an error. A new agent takes its place in the same process.
func Run() error {
	// It mostly relays, and waking a second thread costs a call more than the work does.
	runtime.GOMAXPROCS(1)
	process.ReserveThreads()
	heritage := process.Inherit()
	self, err := link.ReadAgent("/proc/self/exe")
	if err != nil {
		return err
	}
	for dir, owner := range map[string]int{link.RunDir: 0, session.RunDir: link.UserID, link.StateDir: link.UserID} {
		if err := errors.Join(os.MkdirAll(dir, 0o755), os.Chown(dir, owner, owner)); err != nil && dir != link.StateDir {
			return err
		}
	}
	_ = os.Chmod(session.RunDir, 0o700)
	if session.HasDesktop() {
		hookChromium()
		startDesktop()
	}
	runner := process.NewRunner(session.Env(), outputDir, serial.Open(link.StateDir+"/jobs", 1))
	runner.Adopt(heritage)
	s := &supervisor{network: network.Start(), runner: process.OpenAutostart(runner, link.StateDir, link.RunDir), worker: keepWorker()}
	if session.HasDesktop() {
		s.scripts = s.network.ServeScripts()
	}
	mux := s.newMux()
	for {
		conn, err := net.Dial("unix", link.ListenerPath())
		var peer *link.Session
		if err == nil {
			peer, err = link.Answer(conn, self.Build, link.NewAgentPath)
		}
		switch {
		case errors.Is(err, link.ErrReplaced):
			// The browser would end with the worker. Closed in order, it leaves its tabs and sign-ins to the next.
			if _, err := s.closeBrowser(context.Background()); err != nil {
				slog.Warn("the browser's state was not saved", "error", err)
			}
			return runner.Become(link.NewAgentPath, "guest")
		case err != nil:
			time.Sleep(redial)
		default:
			s.network.Use(peer)
			go peer.Serve(context.Background(), link.GuestVerbs, mux.Do)
			<-peer.Closed()
			s.worker.letGo()
		}
	}
}

func (s *supervisor) newMux() *dispatch.Mux {
	mux := dispatch.NewMux()
	commands.Register(mux, s.runner, s.worker.earlier)
	mux.Handle(s.worker.do, slices.DeleteFunc(worker.Operations(), func(name string) bool { return name == link.Shutdown.Name })...)
	mux.Handle(s.shutDown, link.Shutdown.Name)
	mux.Handle(s.worker.serveScreen, link.Screen.Name)
	dispatch.Handle(mux, s.configure, link.Configure.Name)
	mux.Start()
	return mux
}

func (s *supervisor) configure(ctx context.Context, call *action.Call, settings *link.Settings) (*action.Reply, error) {
	settings.Env = slices.Concat(s.network.Variables(), s.scripts, settings.Env)
	s.halted.Store(settings.Halted)
	s.runner.Configure(*settings)
	if err := trust(ctx, settings.Certificates); err != nil {
		slog.Warn("the operator's certificates are not installed", "error", err)
	}

	// The jobs come before the worker, whose browser may open their pages.
	if sealed := s.runner.Start(ctx, settings); len(sealed) > 0 {
		return &action.Reply{Result: &link.Configured{Sealed: sealed}}, nil
	}
	settings.Unsealed = nil
	return s.worker.configure(ctx, call)
}
