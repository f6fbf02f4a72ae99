package fly

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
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
	if _, err := b.record(spec.ID); !action.Is(err, action.NotFound) {
		return err
	}
	app, err := b.app(ctx)
	if err == nil && spec.Snapshot != "" {
		err = b.Owe(spec.ID, spec.Snapshot)
	}
	if err != nil {
		return err
	}
	return b.keep(&record{Version: formatVersion, ID: spec.ID, App: app, Image: spec.Image, Size: b.sizeOf(spec), Host: backend.HostName(spec.Name),
		Secret: wstls.NewKey(), Identity: wstls.NewKey()})
}

// Stop keeps the whole root, which Fly charges a little for.
func (b *Backend) Stop(ctx context.Context, id string) error {
	return backend.UnlessMissing(b.change(id, func(r *record, t *turn) error {
		if err := backend.UnlessMissing(b.powerOff(ctx, r)); err != nil {
			return err
		}
		r.Boot, t.carrying = nil, false
		return b.keep(r)
	}))
}

// Destroy keeps the record until Fly has deleted the Machine, so that none is forgotten while it costs money.
func (b *Backend) Destroy(ctx context.Context, id string) error {
	err := b.change(id, func(r *record, t *turn) error {
		err := b.locate(ctx, r)
		if err == nil && r.Machine != "" {
			err = b.call(ctx, "DELETE "+r.route()+"?force=true&kill=true", nil, nil)
		}
		if backend.UnlessMissing(err) != nil {
			return err
		}
		t.carrying = false
		return os.Remove(b.path("machines", id+".json"))
	})
	return cmp.Or(backend.UnlessMissing(err), b.Forget(id))
}

// List goes by the records while Fly is out of reach, so that other backends' computers go on.
func (b *Backend) List(ctx context.Context) (list []backend.Machine, _ error) {
	all, err := b.records()
	if err != nil {
		return nil, err
	}
	bounded, cancel := context.WithTimeout(ctx, listTime)
	defer cancel()
	byApp := map[string][]flyMachine{}
	for _, r := range all {
		state := "started"
		if r.Machine != "" && time.Now().UnixNano() > b.awayUntil.Load() {
			switch found, err := b.stateOf(bounded, r, byApp); {
			case ctx.Err() != nil:
				return nil, context.Cause(ctx)
			case action.Is(err, action.NotFound):
				continue
			case err != nil:
				slog.Warn("Fly's Machines were not listed", "error", err)
				b.awayUntil.Store(time.Now().Add(awayTime).UnixNano())
			default:
				state = found
			}
		}
		if r.Boot != nil && (state == "started" || state == "starting") {
			list = append(list, r.running())
		} else {
			list = append(list, backend.Machine{ID: r.ID})
		}
	}
	return list, nil
}

// stateOf lists each app once. A list can lag, so a Machine that it does not show as the record has it is asked for.
func (b *Backend) stateOf(ctx context.Context, r *record, byApp map[string][]flyMachine) (string, error) {
	listed, known := byApp[r.App]
	if !known {
		if err := b.call(ctx, "GET "+r.machines(), nil, &listed); err != nil {
			return "", err
		}
		byApp[r.App] = listed
	}
	at := slices.IndexFunc(listed, func(m flyMachine) bool { return m.ID == r.Machine && !m.gone() })
	if at >= 0 && (r.Boot == nil || listed[at].State == "started") {
		return listed[at].State, nil
	}
	m, err := b.get(ctx, r)
	return m.State, err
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
	var all []flyMachine
	if err := b.call(ctx, "GET "+r.machines(), nil, &all); err != nil {
		return err
	}
	if at := slices.IndexFunc(all, func(m flyMachine) bool { return m.Name == r.name() && !m.gone() }); at >= 0 {
		r.Machine = all[at].ID
		return b.keep(r)
	}
	return nil
}
