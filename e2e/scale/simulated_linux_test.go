// Package scale_test runs the real daemon, store, journal, link and MCP server over simulated machines.
package scale_test

import (
	"context"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/cli"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// worldVariable makes this program Cubicle, with its machines in the folder that it names.
const worldVariable = "SIMULATED_WORLD"

func TestMain(m *testing.M) {
	if world := os.Getenv(worldVariable); world != "" {
		open := func(*config.Config, string) (backend.Backend, error) { return simulated(world), nil }
		os.Exit(cli.Main(os.Args[1:], driver.Set{{Name: "simulated", Open: open}}))
	}
	m.Run()
}

// simulated is a folder in which a machine is a file that holds its name. It ends in .on while the machine runs.
// The guests live in the test's process, so that the daemon's memory is its own.
type simulated string

func (s simulated) path(name string) string { return filepath.Join(string(s), name) }

func (simulated) Traits() backend.Traits { return backend.Traits{Remote: true} }
func (simulated) Close() error           { return nil }

func (simulated) Prepare(context.Context, string, bool, backend.Progress) (string, error) {
	return "image", nil
}

func (s simulated) Create(_ context.Context, spec backend.Spec) error {
	return os.WriteFile(s.path(spec.ID+".off"), []byte(spec.Name), 0o600)
}

func (s simulated) Start(_ context.Context, spec backend.Spec) error {
	return os.Rename(s.path(spec.ID+".off"), s.path(spec.ID+".on"))
}

func (s simulated) Stop(_ context.Context, id string) error {
	_ = os.Rename(s.path(id+".on"), s.path(id+".off"))
	return nil
}

func (s simulated) Destroy(ctx context.Context, id string) error {
	_ = s.Stop(ctx, id)
	return os.RemoveAll(s.path(id + ".off"))
}

func (s simulated) Status(_ context.Context, id string) (backend.Machine, error) {
	found := backend.Machine{ID: id, Running: backend.Exists(s.path(id + ".on"))}
	if !found.Running && !backend.Exists(s.path(id+".off")) {
		return found, backend.NoDisk(id)
	}
	return found, nil
}

func (s simulated) List(context.Context) (all []backend.Machine, _ error) {
	entries, err := os.ReadDir(string(s))
	for _, e := range entries {
		if id, state, ok := strings.Cut(e.Name(), "."); ok {
			all = append(all, backend.Machine{ID: id, Running: state == "on"})
		}
	}
	return all, err
}

func (s simulated) Dial(_ context.Context, id string) (net.Conn, error) {
	if _, err := os.Stat(s.path(id + ".on")); err != nil {
		return nil, action.Errorf(action.Unavailable, "the machine has stopped")
	}
	conn, err := net.Dial("unix", s.path("socket"))
	if err == nil {
		_, err = io.WriteString(conn, id)
	}
	return conn, err
}

// serveGuest answers each command with the computer's name and the command.
func (s simulated) serveGuest(conn net.Conn, build string, linked func()) {
	id := make([]byte, 12)
	_, _ = io.ReadFull(conn, id)
	name, _ := os.ReadFile(s.path(string(id) + ".on"))
	session, err := link.Answer(conn, build, "")
	if err != nil {
		return
	}
	session.Serve(context.Background(), link.GuestVerbs, func(_ context.Context, call *action.Call) (*action.Reply, error) {
		switch r := call.Request.(type) {
		case *link.Settings:
			linked()
		case *action.ExecRequest:
			return &action.Reply{Result: &action.Output{Stdout: string(name) + " ran " + r.Command + "\n"}}, nil
		}
		return &action.Reply{}, nil
	})
}
