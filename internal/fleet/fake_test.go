package fleet_test

import (
	"cmp"
	"context"
	"errors"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/fleet/bundle"
	"github.com/cubicle-computer/cubicle/internal/fleet/capacity"
	"github.com/cubicle-computer/cubicle/internal/fleet/snapshot"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// rig is a fleet over a backend and guests that fail on cue, which real ones cannot.
// They speak the real link.
type rig struct {
	*fleet.Fleet
	mux  *dispatch.Mux
	host *capacity.Host
	// room holds the limits of the next restart.
	room  capacity.Options
	t     *testing.T
	store *store.Store

	mu       sync.Mutex
	running  map[string]bool
	events   []string
	settings link.Settings
	session  *link.Session
	memory   int64
	setting  fleet.NetworkOptions
	// backend, if set, replaces the plain fake at the next restart.
	backend backend.Backend
	// on overrides a step of the backend, by the method's name.
	on map[string]func(context.Context) error
	// guest answers the public verbs, if it is set.
	guest action.Handler
}

func newRig(t *testing.T) *rig {
	s, err := store.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{t: t, store: s, running: map[string]bool{}, memory: 1 << 40, on: map[string]func(context.Context) error{}}
	r.setting.Record = func(*action.Entry) {}
	r.room.FreeMemory = func() (int64, bool) { return r.memory, true }
	r.restart()
	t.Cleanup(func() {
		r.Close()
		s.Close()
	})
	return r
}

// restart stands for a new daemon over the same machines.
func (r *rig) restart() {
	if r.Fleet != nil {
		r.Close()
	}
	cfg := &fleet.Config{
		Store:    r.store,
		Jobs:     &dispatch.Jobs{},
		Events:   &dispatch.Events{},
		Backends: map[string]backend.Backend{"fake": cmp.Or[backend.Backend](r.backend, fakeBackend{r})},
		Backend:  "fake",
		Defaults: backend.Spec{Template: "desktop"},
		Agent:    link.Agent{Build: "b"},
		Limits:   action.DefaultLimits,
	}
	r.room.Config = cfg
	r.host = capacity.New(r.room)
	installer := bundle.New()
	err := snapshot.Recover(r.t.Context(), cfg)
	if err == nil {
		r.Fleet, err = fleet.Open(r.t.Context(), fleet.Options{
			Config:    cfg,
			Capacity:  r.host,
			Frames:    r,
			Network:   r.setting,
			Install:   installer.Install,
			Destroyed: func(context.Context, string) {},
			Guard:     func(string, bool) link.Guard { return link.Guard{} },
		})
	}
	if err != nil {
		r.t.Fatal(err)
	}

	snapshots := snapshot.New(r.Fleet)
	r.host.Watch(r.Fleet)
	r.mux = dispatch.NewMux()
	r.Register(r.mux)
	snapshots.Register(r.mux)
	r.host.Register(r.mux, r.Fleet, snapshots)
	cfg.Jobs.Register(r.mux)
	r.mux.Handle(func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		return r.SetHalted(ctx, call.Verb == action.StopAll), nil
	}, "stop_all", "resume_all")
	r.mux.Start()
}

func (r *rig) Close() {
	r.Fleet.Close()
	r.host.Close()
}

func (r *rig) locked(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do()
}

func (r *rig) step(ctx context.Context, name string, then func()) error {
	var override func(context.Context) error
	r.locked(func() { r.events, override = append(r.events, name), r.on[name] })
	if override != nil {
		if err := override(ctx); err != nil {
			return err
		}
	}
	r.locked(then)
	return nil
}

// happened returns the steps since it was last called.
func (r *rig) happened() (events string) {
	r.locked(func() { events, r.events = strings.Join(r.events, " "), nil })
	return events
}

func (r *rig) expect(want string) {
	r.t.Helper()
	if got := r.happened(); got != want {
		r.t.Errorf("these happened: %s\n          want: %s", got, want)
	}
}

// until waits for a step that happens in the background.
func (r *rig) until(event string) {
	r.t.Helper()
	for deadline, seen := time.Now().Add(20*time.Second), false; !seen; time.Sleep(time.Millisecond) {
		r.locked(func() { seen = slices.Contains(r.events, event) })
		if time.Now().After(deadline) {
			r.t.Fatalf("%s never happened", event)
		}
	}
}

func (r *rig) within(budget action.Budget, name, args string) (string, error) {
	verb, _ := action.Lookup(name)
	request, err := verb.Decode([]byte(args))
	if err != nil {
		return "", err
	}
	reply, err := r.mux.Do(r.t.Context(), &action.Call{Verb: verb, Request: request, Budget: budget})
	if err != nil {
		return err.Error(), err
	}
	return reply.Text(), nil
}

// says makes a call, and checks that its answer or its error holds want.
func (r *rig) says(name, args, want string) {
	r.t.Helper()
	if text, _ := r.within(action.Budget{}, name, args); !strings.Contains(text, want) {
		r.t.Errorf("%s %s\n got %s\nwant %s", name, args, text, want)
	}
}

func (r *rig) KeepFrame(computer, id string, fetch func() (*action.Image, error)) error {
	_, err := fetch()
	return err
}

type fakeBackend struct{ *rig }

func (b fakeBackend) Prepare(ctx context.Context, _ string, _ bool, progress backend.Progress) (string, error) {
	progress("installing", 0.4)
	return "image", b.step(ctx, "prepare", func() {})
}

func (b fakeBackend) Create(ctx context.Context, spec backend.Spec) error {
	return b.step(ctx, "create", func() { b.running[spec.ID] = false })
}

func (b fakeBackend) Start(ctx context.Context, spec backend.Spec) error {
	return b.step(ctx, "start", func() { b.running[spec.ID] = true })
}

func (b fakeBackend) Stop(ctx context.Context, id string) error {
	return b.step(ctx, "stop", func() { b.running[id] = false })
}

func (b fakeBackend) Destroy(ctx context.Context, id string) error {
	return b.step(ctx, "destroy", func() { delete(b.running, id) })
}

func (b fakeBackend) List(context.Context) (all []backend.Machine, _ error) {
	b.locked(func() {
		for id, running := range b.running {
			all = append(all, backend.Machine{ID: id, Running: running})
		}
	})
	return all, nil
}

func (b fakeBackend) Status(ctx context.Context, id string) (backend.Machine, error) {
	all, err := b.List(ctx)
	if at := slices.IndexFunc(all, func(m backend.Machine) bool { return m.ID == id }); at >= 0 {
		return all[at], err
	}
	return backend.Machine{}, backend.NoDisk(id)
}

func (b fakeBackend) Close() error { return nil }

func (b fakeBackend) Dial(_ context.Context, id string) (net.Conn, error) {
	var running bool
	b.locked(func() { running = b.running[id] })
	if !running {
		return nil, errors.New("the machine has stopped")
	}
	host, guest := net.Pipe()
	go func() {
		if session, err := link.Answer(guest, "b", ""); err == nil {
			b.locked(func() { b.session = session })
			session.Serve(context.Background(), link.GuestVerbs, b.answer)
		}
	}()
	return host, nil
}

func (r *rig) answer(ctx context.Context, call *action.Call) (*action.Reply, error) {
	var guest action.Handler
	err := r.step(ctx, call.Verb.Name, func() {
		if settings, ok := call.Request.(*link.Settings); ok {
			r.settings = *settings
		}
		guest = r.guest
	})
	if err == nil && guest != nil && call.Verb.Guest {
		return guest(ctx, call)
	}
	return &action.Reply{Notes: []string{"answered"}}, err
}
