package backendtest

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// Run holds a backend to the interface, and to each optional part that it has. Each call of
// open gives a new backend over the same home, as a daemon's restart does. Any template will do.
func Run(t *testing.T, template string, open func() backend.Backend) {
	run(suite{T: t, template: template, open: open}, func(part func()) { part() })
}

// RunInexact is [Run] for a backend whose snapshots keep no holes, sockets, extended attributes or fractions of seconds.
func RunInexact(t *testing.T, template string, open func() backend.Backend) {
	run(suite{T: t, template: template, open: open, inexact: true}, func(part func()) { part() })
}

// RunTogether is [Run] with all parts at once, for a backend that mostly waits, and of which one home can have several.
func RunTogether(t *testing.T, template string, open func() backend.Backend) {
	var parts sync.WaitGroup
	run(suite{T: t, template: template, open: open}, parts.Go)
	parts.Wait()
}

func run(whole suite, begin func(part func())) {
	for _, c := range []struct {
		name string
		test func(suite)
	}{
		{"bad requests are refused", badRequests},
		{"a guest is usable", usable},
		{"a guest is isolated", isolated},
		{"limits hold as they are reported", limits},
		{"a full /dev/shm can be emptied", fullSharedMemory},
		{"files outlive a stop, and machines their backend", lifecycle},
		{"a machine that cannot boot says why", failedBoot},
		{"suspend holds every process", suspend},
		{"snapshots are restored, forked and read", snapshots},
		{"an image is read as it was built", readImage},
		{"volumes and host folders are mounted", mounts},
		{"no setuid or setgid file reaches a host folder", noSetID},
		{"a warm machine takes a name", warm},
		{"disk use is measured, and pruning spares what is needed", prune},
	} {
		begin(func() {
			whole.Run(c.name, func(t *testing.T) {
				s := whole
				s.T = t
				s.b = s.reopen()
				c.test(s)
			})
		})
	}
}

type suite struct {
	*testing.T
	b        backend.Backend
	template string
	open     func() backend.Backend
	inexact  bool
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s suite) must(err error) {
	s.Helper()
	must(s.T, err)
}

func (s suite) refused(what string, code action.Code, err error) {
	s.Helper()
	if !action.Is(err, code) {
		s.Errorf("%s gave %v, want %s", what, err, code)
	}
}

// part returns an optional part of the backend, or skips the test.
func part[P any](s suite) P {
	p, ok := s.b.(P)
	if !ok {
		s.Skipf("the backend is no %T", new(P))
	}
	return p
}

func (s suite) traits() backend.Traits { return backend.TraitsOf(s.b) }

func (s suite) reopen() backend.Backend {
	b := s.open()
	s.Cleanup(func() { s.must(b.Close()) })
	return b
}

// create makes a machine that is destroyed with the test.
func (s suite) create(changes ...func(*backend.Spec)) backend.Spec {
	s.Helper()
	image, err := s.b.Prepare(s.Context(), s.template, false, nil)
	s.must(err)
	spec := backend.Spec{ID: backend.NewID(), Name: "My_box", Template: s.template, Image: image,
		CPUs: 2, MemoryBytes: 2 << 30, MaxProcesses: 700, ScreenWidth: 1280, ScreenHeight: 800}
	for _, change := range changes {
		change(&spec)
	}
	s.must(s.b.Create(s.Context(), spec))
	s.Cleanup(func() { s.must(s.b.Destroy(context.Background(), spec.ID)) })
	return spec
}

func (s suite) start(spec backend.Spec) backend.Machine {
	s.Helper()
	s.must(s.b.Start(s.Context(), spec))
	m, err := s.b.Status(s.Context(), spec.ID)
	s.must(err)
	return m
}

func (s suite) launch(changes ...func(*backend.Spec)) backend.Spec {
	s.Helper()
	spec := s.create(changes...)
	s.start(spec)
	return spec
}

func (s suite) stop(spec backend.Spec) {
	s.Helper()
	s.must(s.b.Stop(s.Context(), spec.ID))
}

func (s suite) try(spec backend.Spec, user uint32, script string) Outcome {
	s.Helper()
	return Try(s.T, s.b, spec.ID, user, script)
}

func (s suite) expect(spec backend.Spec, user uint32, script, want string) {
	s.Helper()
	Expect(s.T, s.b, spec.ID, user, script, want)
}

// listed also holds Status to what List says.
func (s suite) listed(spec backend.Spec) backend.Machine {
	s.Helper()
	list, err := s.b.List(s.Context())
	s.must(err)
	status, err := s.b.Status(s.Context(), spec.ID)
	at := slices.IndexFunc(list, func(m backend.Machine) bool { return m.ID == spec.ID })
	if at < 0 {
		s.refused("the status of a machine that is not listed", action.NotFound, err)
		return backend.Machine{}
	}
	s.must(cmp.Or(err, status.Unknown, list[at].Unknown))
	if status.Running != list[at].Running || status.Suspended != list[at].Suspended {
		s.Errorf("the status is %+v, and the list has %+v", status, list[at])
	}
	return list[at]
}
