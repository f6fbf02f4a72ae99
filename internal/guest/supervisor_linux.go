package guest

import (
	"context"
	"errors"
	"net"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/network"
	"github.com/cubicle-computer/cubicle/internal/guest/process"
	"github.com/cubicle-computer/cubicle/internal/guest/serial"
	"github.com/cubicle-computer/cubicle/internal/guest/standalone"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// redial is how often the supervisor tries the link while the daemon is away.
const redial = 100 * time.Millisecond

type supervisor struct {
	runner  *process.Runner
	worker  *workerKeeper
	network *network.Network
}

// runSupervisor returns only when there is a new agent to run, or on an error.
func runSupervisor() error {
	// It mostly relays, and waking a second thread costs a call more than the work does.
	runtime.GOMAXPROCS(1)
	self, err := link.ReadAgent("/proc/self/exe")
	if err != nil {
		return err
	}
	for dir, owner := range map[string]int{link.RunDir: 0, userRunDir: link.UserID, stateDir: link.UserID} {
		if err := errors.Join(os.MkdirAll(dir, 0o755), os.Chown(dir, owner, owner)); err != nil && dir != stateDir {
			return err
		}
	}
	_ = os.Chmod(userRunDir, 0o700)
	if hasDesktop() {
		startDesktop()
	}
	s := &supervisor{network: network.Start(), runner: process.NewRunner(userEnv(), outputDir, serial.Open(stateDir+"/jobs", 1)), worker: keepWorker()}
	for {
		conn, err := net.Dial("unix", link.ListenerPath())
		var session *link.Session
		if err == nil {
			session, err = link.Answer(conn, self.Build, link.NewAgentPath)
		}
		switch {
		case errors.Is(err, link.ErrReplaced):
			return nil
		case err != nil:
			time.Sleep(redial)
		default:
			s.network.Use(session)
			go session.Serve(context.Background(), link.GuestVerbs, s.handle)
			<-session.Closed()
			s.worker.letGo()
		}
	}
}

func (s *supervisor) handle(ctx context.Context, call *action.Call) (*action.Reply, error) {
	switch r := call.Request.(type) {
	case *link.Settings:
		r.Env = slices.Concat(s.network.Variables(), r.Env)
		s.runner.Configure(*r)
		return s.worker.configure(ctx, call)
	case *action.Reading:
		return serveScreen(ctx, call.Streams)
	}
	return standalone.Commands{Runner: s.runner, Next: s.worker.do, Earlier: s.worker.earlier}.Handle(ctx, call)
}
