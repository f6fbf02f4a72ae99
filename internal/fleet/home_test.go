package fleet_test

import (
	"context"
	"maps"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/fake"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

var (
	operator = action.Actor{Name: "cli", Operator: true}
	agent    = action.Actor{Name: "mcp:test"}
	person   = action.Actor{Name: "link", Person: "p1"}
)

const (
	diskBytes = 100 << 20
	reserve   = 200 << 20
)

// home is a rig whose machines have files, volumes and a size. Its way out ends in pipes, so nothing is ever dialled.
type home struct {
	*rig
	machines *machines
}

// machines adds to the fake backend what the operator's bounds need. Each machine takes diskBytes.
type machines struct {
	*fake.Backend
	r      *rig
	traits backend.Traits
	// total is the size of the host's disk.
	total atomic.Int64
	// The rig's lock guards these. volumes holds the names of each volume's files.
	volumes     map[string]map[string]bool
	unreachable error
}

func newHome(t *testing.T) *home {
	t.Parallel()
	h := &home{rig: newRig(t)}
	h.machines = &machines{Backend: fake.New("b"), r: h.rig, volumes: map[string]map[string]bool{}}
	h.machines.total.Store(1 << 40)
	h.backend = h.machines
	h.room.DiskReserve = reserve
	h.room.FreeDisk = func(string) (int64, bool) { return h.machines.total.Load() - h.used(), true }
	h.setting.Policy = egress.On
	h.setting.Outside = egress.Outside{
		Lookup: func(context.Context, string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr("93.184.216.34")}, nil
		},
		Own:   func() ([]netip.Addr, error) { return nil, nil },
		Proxy: func(*url.URL) (*url.URL, error) { return nil, nil },
		Dial: func(context.Context, string) (net.Conn, error) {
			near, far := net.Pipe()
			return near, far.Close()
		},
	}
	h.restart()
	return h
}

func (h *home) used() int64 {
	all, _ := h.machines.Backend.List(context.Background())
	return int64(len(all)) * diskBytes
}

// leaveFree resizes the host's disk.
func (h *home) leaveFree(bytes int64) { h.machines.total.Store(h.used() + bytes) }

func (m *machines) Traits() backend.Traits { return m.traits }

func (m *machines) CopyBytes(context.Context, backend.Disk) (int64, error) { return diskBytes, nil }

func (m *machines) Usage(context.Context) ([]backend.Use, error) { return nil, nil }

func (m *machines) DeleteVolume(context.Context, string) error { return nil }

func (m *machines) Volumes(context.Context) (names []string, _ error) {
	m.r.locked(func() { names = slices.Sorted(maps.Keys(m.volumes)) })
	return names, nil
}

func (m *machines) Start(ctx context.Context, spec backend.Spec) error {
	m.r.locked(func() {
		for _, mount := range spec.Mounts {
			if m.volumes[mount.Volume] == nil {
				m.volumes[mount.Volume] = map[string]bool{}
			}
		}
	})
	return m.Backend.Start(ctx, spec)
}

func (m *machines) Status(ctx context.Context, id string) (backend.Machine, error) {
	machine, err := m.Backend.Status(ctx, id)
	m.r.locked(func() {
		if m.unreachable != nil {
			machine = backend.Machine{ID: id, Unknown: m.unreachable}
		}
	})
	return machine, err
}

func (m *machines) List(ctx context.Context) (all []backend.Machine, err error) {
	m.r.locked(func() { err = m.unreachable })
	if err != nil {
		return nil, err
	}
	return m.Backend.List(ctx)
}

func (m *machines) Stage(ctx context.Context, _ backend.Spec, _ string) error {
	return m.r.step(ctx, "stage", func() {})
}

func (m *machines) Restore(ctx context.Context, spec backend.Spec, replaced string) error {
	if err := m.r.step(ctx, "restore", func() {}); err != nil {
		return err
	}
	return m.Backend.Restore(ctx, spec, replaced)
}

func (m *machines) Destroy(ctx context.Context, id string) error {
	if err := m.r.step(ctx, "destroy", func() {}); err != nil {
		return err
	}
	return m.Backend.Destroy(ctx, id)
}

func (h *home) try(ctx context.Context, actor action.Actor, name, args string) (*action.Reply, error) {
	verb, _ := action.Lookup(name)
	request, err := verb.Decode([]byte(args))
	if err == nil {
		err = request.Validate()
	}
	if err != nil {
		return nil, err
	}
	return h.mux.Do(ctx, &action.Call{Verb: verb, Request: request, Actor: actor})
}

func (h *home) must(actor action.Actor, name, args string) *action.Reply {
	h.t.Helper()
	reply, err := h.try(h.t.Context(), actor, name, args)
	if err != nil {
		h.t.Fatalf("%s: %s %s: %v", actor.Name, name, args, err)
	}
	return reply
}

func (h *home) refused(code action.Code, actor action.Actor, name, args string) {
	h.t.Helper()
	if _, err := h.try(h.t.Context(), actor, name, args); !action.Is(err, code) {
		h.t.Errorf("%s: %s %s gave %v, want %s", actor.Name, name, args, err, code)
	}
}

// do is must for an action of the verb computer. more holds further arguments, each after a comma.
func (h *home) do(actor action.Actor, what, computer, more string) action.Computer {
	h.t.Helper()
	reply := h.must(actor, "computer", `{"action":"`+what+`","computer":"`+computer+`"`+more+`}`)
	return reply.Result.(*action.ComputerResult).Computers[0]
}

func (h *home) write(computer, file string) {
	h.t.Helper()
	h.must(operator, "write_file", `{"computer":"`+computer+`","path":"`+file+`","content":"x"}`)
}

// has looks at a computer's disk from outside, which starts nothing.
func (h *home) has(computer, file string) (found bool) {
	if c := h.Get(computer); c != nil {
		h.machines.Walk(h.t.Context(), backend.Disk{Machine: c.Record().Spec.ID}, func(f backend.File) error {
			found = found || f.Path == "/workspace/"+file
			return nil
		})
	}
	return found
}

func (h *home) wantFile(computer, file string, want bool) {
	h.t.Helper()
	if h.has(computer, file) != want {
		h.t.Errorf("%s has the file %s: %v", computer, file, !want)
	}
}

// hosts are the ones that tests try.
var hosts = []string{"a.test", "b.test", "c.test"}

func (h *home) reached(computer string) []string {
	return slices.DeleteFunc(slices.Clone(hosts), func(host string) bool { return !h.Get(computer).Reaches(h.t.Context(), host+":443") })
}

func (h *home) wantReach(computer string, want ...string) {
	h.t.Helper()
	if got := h.reached(computer); !slices.Equal(got, want) {
		h.t.Errorf("%s reaches %v, want %v", computer, got, want)
	}
}

func (h *home) kept() []action.Kept {
	return h.must(operator, "kept", `{"action":"list"}`).Result.(*action.KeptResult).Kept
}

func (h *home) wantKept(want ...string) {
	h.t.Helper()
	var got []string
	for _, k := range h.kept() {
		got = append(got, k.Computer)
	}
	if !slices.Equal(got, want) {
		h.t.Errorf("these are kept: %v, want %v", got, want)
	}
}

// wantMachines waits for the backend to hold that many.
func (h *home) wantMachines(count int64) {
	h.t.Helper()
	if !poll.Within(h.t.Context(), time.Minute, time.Millisecond, func() bool { return h.used() == count*diskBytes }) {
		h.t.Fatalf("there are %d machines, want %d", h.used()/diskBytes, count)
	}
}
