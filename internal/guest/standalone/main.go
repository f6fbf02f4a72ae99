package standalone

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/network"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
	"github.com/cubicle-computer/cubicle/internal/guest/worker"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/lease"
)

// redial is how often a seat tries the link while the daemon is away.
const redial = 100 * time.Millisecond

// Main runs a seat with the arguments that follow "guest seat", and returns its exit code.
func Main(args []string) int {
	flags := flag.NewFlagSet("cubicle guest seat", flag.ContinueOnError)
	state := flags.String("state", "", "the `folder` of the seat's own files (default: cubicle-seat in the user's cache)")
	checks := flags.Bool("check", false, "only describe the desktop, as JSON")
	var way transport
	way.declare(flags)
	if flags.Parse(args) != nil {
		return 2
	}
	var err error
	if *checks {
		err = check()
	} else {
		err = run(*state, &way)
	}
	if err != nil {
		_ = json.NewEncoder(os.Stderr).Encode(action.AsError(err)) // A backend passes this on.
		return 1
	}
	return 0
}

func check() error {
	ctx, cancel := context.WithTimeout(context.Background(), worker.ReadyLimit)
	defer cancel()
	d, err := openDesktop(ctx, new(desktop.Activity))
	if err != nil {
		return err
	}
	if d.leave != nil {
		defer d.leave()
	}
	if err := d.Screen.Capture(func(picture.Frame) {}); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(d.status())
}

func run(state string, way *transport) error {
	connect, err := way.open()
	if err != nil {
		return err
	}
	if state == "" {
		if state, err = os.UserCacheDir(); err != nil {
			return err
		}
		state = filepath.Join(state, "cubicle-seat")
	}
	path, err := os.Executable()
	if err != nil {
		return err
	}
	self, err := link.ReadAgent(path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(state, 0o700); err != nil {
		return err
	}
	release, err := lease.Take(state)
	if err != nil {
		return err
	}
	defer release()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	s, err := open(ctx, state)
	if err == nil {
		err = lease.Publish(state, s.status())
	}
	if err != nil {
		return err
	}
	if way.cutOff() {
		if s.network, err = network.StartProxy(); err != nil {
			return err
		}
	}
	// Windows cannot replace the file of a program that runs, so each build's successor has a name of its own.
	successor := filepath.Join(state, "after-"+self.Build+filepath.Ext(path))
	ended := make(chan error, 1)
	go func() { ended <- s.serve(connect, self.Build, successor) }()
	select {
	case err = <-ended:
	case <-s.lost:
		s.endJobs()
		return errors.New("the desktop has gone")
	case <-ctx.Done():
	}
	s.letGo()
	if s.leave != nil {
		s.leave()
	}
	if errors.Is(err, link.ErrReplaced) {
		way.close()
		return become(successor)
	}
	s.endJobs()
	if errors.Is(err, errAbandoned) {
		return nil
	}
	return err
}

// serve answers one link after another. It returns when there is a new agent to run, or no daemon can come again.
func (s *seat) serve(connect connector, build, successor string) error {
	for {
		conn, err := connect()
		var session *link.Session
		if err == nil {
			session, err = link.Answer(conn, build, successor)
		}
		switch {
		case errors.Is(err, link.ErrReplaced), errors.Is(err, errAbandoned):
			return err
		case err != nil:
			time.Sleep(redial)
		default:
			if s.network != nil {
				s.network.Use(session)
			}
			go session.Serve(context.Background(), link.GuestVerbs, s.mux.Do)
			<-session.Closed()
			s.letGo()
		}
	}
}
