package fly

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
)

// listTime bounds a list, which every backend's computers wait for. An API that fails it is left alone for awayTime.
const listTime, awayTime = 15 * time.Second, 30 * time.Second

// Create makes the machine's record and keys. The Machine itself comes with the first start.
func (b *Backend) Create(ctx context.Context, spec backend.Spec) error {
	if err := backend.CheckIDs(spec.ID); err != nil {
		return err
	}
	if b.opts.WantsProcessLimit {
		return action.Errorf(action.Unsupported, "max_processes is set, and root in a Fly Machine could lift it").Then("unset it")
	}
	if _, err := b.machines().Get(spec.ID); !action.Is(err, action.NotFound) {
		return err
	}
	app, err := b.app(ctx)
	if err == nil && spec.Snapshot != "" {
		err = b.QueueRestore(spec.ID, spec.Snapshot)
	}
	if err != nil {
		return err
	}
	return b.keep(&record{ID: spec.ID, App: app, Image: spec.Image, Size: b.sizeOf(spec), Host: backend.HostName(spec.Name),
		Secret: wstls.NewKey(), Identity: wstls.NewKey()})
}

// Stop keeps the whole root, which Fly charges a little for.
func (b *Backend) Stop(ctx context.Context, id string) error {
	lock := b.locks.Lock(id)
	defer lock.Unlock()
	r, damage := b.machines().Get(id)
	err := damage
	if damage != nil {
		r, err = b.salvage(ctx, id, damage)
	}
	if err == nil {
		err = backend.UnlessMissing(b.powerOff(ctx, r))
	}
	if err != nil || damage != nil {
		return backend.UnlessMissing(err)
	}
	r.Boot = nil
	lock.WhenIdle = nil
	return b.keep(r)
}

// Destroy keeps the record until Fly has deleted the Machine, so that none is forgotten while it costs money.
func (b *Backend) Destroy(ctx context.Context, id string) error {
	if !backend.IsID(id) {
		return nil
	}
	lock := b.locks.Lock(id)
	defer lock.Unlock()
	r, err := b.machines().Get(id)
	if err == nil {
		err = b.locate(ctx, r)
	} else {
		r, err = b.salvage(ctx, id, err)
	}
	if err == nil && r.Machine != "" {
		err = b.call(ctx, "DELETE "+r.route()+"?force=true&kill=true", nil, nil)
	}
	if backend.UnlessMissing(err) != nil {
		return err
	}
	lock.WhenIdle = nil
	return cmp.Or(b.machines().Delete(id), b.Forget(id))
}

// Status implements [backend.Backend].
func (b *Backend) Status(ctx context.Context, id string) (backend.Machine, error) {
	return b.describe(ctx, id, b.get)
}

// List lists each app once.
func (b *Backend) List(ctx context.Context) ([]backend.Machine, error) {
	ids, err := b.machines().Names()
	if err != nil {
		return nil, err
	}
	byApp := map[string][]flyMachine{}
	find := func(ctx context.Context, r *record) (flyMachine, error) { return b.listed(ctx, r, byApp) }
	return backend.Describe(ctx, ids, func(ctx context.Context, id string) (backend.Machine, error) { return b.describe(ctx, id, find) })
}

// describe guesses by the record while Fly is out of reach.
func (b *Backend) describe(ctx context.Context, id string, find func(context.Context, *record) (flyMachine, error)) (backend.Machine, error) {
	found := backend.Machine{ID: id}
	var m flyMachine
	r, err := b.machines().Get(id)
	if err == nil && r.Machine != "" {
		err = b.outage.Ask(ctx, listTime, awayTime, func(ctx context.Context) (err error) {
			m, err = find(ctx, r)
			return err
		})
	}
	if action.Is(err, action.NotFound) {
		return found, err
	}
	if r != nil && r.Boot != nil && (err != nil || m.State == "started" || m.State == "starting") {
		found = r.running()
	}
	found.Unknown = err
	return found, context.Cause(ctx)
}

// listed finds a Machine in its app's list. A list can lag, so a Machine that it does not show as the record has it is asked for.
func (b *Backend) listed(ctx context.Context, r *record, byApp map[string][]flyMachine) (flyMachine, error) {
	listed, known := byApp[r.App]
	if !known {
		if err := b.call(ctx, "GET "+r.machines(), nil, &listed); err != nil {
			return flyMachine{}, err
		}
		byApp[r.App] = listed
	}
	at := slices.IndexFunc(listed, func(m flyMachine) bool { return m.ID == r.Machine && !m.gone() })
	if at >= 0 && (r.Boot == nil || listed[at].State == "started") {
		return listed[at], nil
	}
	return b.get(ctx, r)
}

func (r *record) running() backend.Machine {
	memory := "memory limit"
	if r.Rounded {
		memory = fmt.Sprintf("memory rounded up to %d MB", r.Size.MemoryMB)
	}
	return backend.Machine{ID: r.ID, Running: true, Isolation: []string{"Firecracker", memory},
		Notice: "It costs money while it runs: Fly Machine " + r.Machine + " in the app " + r.App + ". Stop it when it is not needed."}
}

// flyMachine is the part of the API's answer that is used. The rest holds the Machine's key.
type flyMachine struct {
	ID, Name, State string
	Config          struct {
		Guest size
		DNS   struct{ Hostname string }
	}
}

func (m flyMachine) gone() bool { return strings.HasPrefix(m.State, "destroy") }

func (m flyMachine) resting() bool {
	return m.State == "stopped" || m.State == "suspended" || m.State == "failed"
}

func (b *Backend) get(ctx context.Context, r *record) (m flyMachine, err error) {
	if err = b.call(ctx, "GET "+r.route(), nil, &m); action.Is(err, action.NotFound) || m.gone() {
		err = action.Errorf(action.NotFound, "Machine %s has been deleted from the Fly app %s", r.Machine, r.App).Then("reset or destroy the computer")
	}
	return m, err
}

// locate finds a Machine that was made although the answer was lost.
func (b *Backend) locate(ctx context.Context, r *record) error {
	if r.Machine != "" {
		return nil
	}
	if err := b.findByName(ctx, r); err != nil || r.Machine == "" {
		return err
	}
	return b.keep(r)
}

func (b *Backend) findByName(ctx context.Context, r *record) error {
	var all []flyMachine
	err := b.call(ctx, "GET "+r.machines(), nil, &all)
	if at := slices.IndexFunc(all, func(m flyMachine) bool { return m.Name == r.name() && !m.gone() }); at >= 0 {
		r.Machine = all[at].ID
	}
	return err
}
