package fly

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
)

// lingerTime keeps a Machine up for the next step of a restore or a diff.
const lingerTime = 10 * time.Second

// machineLock is held to change a machine or its record.
type machineLock struct {
	sync.Mutex
	// filesOnly is set while a stopped computer's Machine runs its listener alone, so that its files can be read and written.
	filesOnly bool
	users     int
	idle      *time.Timer
}

func (b *Backend) lockOf(id string) *machineLock {
	t, _ := b.locks.LoadOrStore(id, new(machineLock))
	return t.(*machineLock)
}

func (b *Backend) change(id string, work func(*record, *machineLock) error) error {
	t := b.lockOf(id)
	t.Lock()
	defer t.Unlock()
	r, err := b.machines().Get(id)
	if err != nil {
		return err
	}
	return work(r, t)
}

// run is how the snapshots reach a machine's folders.
func (b *Backend) run(ctx context.Context, id string, argv []string, in io.Reader, out io.Writer) error {
	var client wstls.Client
	t := b.lockOf(id)
	t.Lock()
	t.users++
	t.Unlock()
	defer b.release(id, t)
	err := b.change(id, func(r *record, t *machineLock) (err error) {
		if r.Boot != nil {
			m, err := b.get(ctx, r)
			client = b.client(r)
			if err != nil || !m.resting() {
				return err
			}
			// Fly, or its owner, has stopped it.
			r.Boot = nil
			if err := b.keep(r); err != nil {
				return err
			}
		}
		t.filesOnly = true
		err = b.powerOn(ctx, r)
		client = b.client(r)
		return err
	})
	if err != nil {
		return err
	}
	return client.Run(ctx, argv, in, out)
}

func (b *Backend) release(id string, t *machineLock) {
	t.Lock()
	defer t.Unlock()
	if t.idle != nil {
		t.idle.Stop()
	}
	t.users--
	if t.filesOnly {
		t.idle = time.AfterFunc(lingerTime, func() { b.stopIfIdle(id, t) })
	}
}

// stopIfIdle stops a Machine that has no more files to carry. If that fails, its listener soon ends by itself.
func (b *Backend) stopIfIdle(id string, t *machineLock) {
	t.Lock()
	defer t.Unlock()
	if !t.filesOnly || t.users > 0 {
		return
	}
	t.filesOnly = false
	r, err := b.machines().Get(id)
	if err == nil {
		err = b.powerOff(context.Background(), r)
	}
	if err != nil {
		slog.Warn("an idle Fly Machine was not stopped", "id", id, "error", err)
	}
}
