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

// turn is held to change a machine or its record.
type turn struct {
	sync.Mutex
	// carrying is set while a stopped computer's Machine runs its door alone, so that its files can be read and written.
	carrying bool
	users    int
	idle     *time.Timer
}

func (b *Backend) turn(id string) *turn {
	t, _ := b.turns.LoadOrStore(id, new(turn))
	return t.(*turn)
}

func (b *Backend) change(id string, work func(*record, *turn) error) error {
	t := b.turn(id)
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
	t := b.turn(id)
	t.Lock()
	t.users++
	t.Unlock()
	defer b.release(id, t)
	err := b.change(id, func(r *record, t *turn) (err error) {
		if r.Boot != nil {
			m, err := b.get(ctx, r)
			if client = b.door(r); err != nil || !m.resting() {
				return err
			}
			// Fly, or its owner, has stopped it.
			r.Boot = nil
			if err := b.keep(r); err != nil {
				return err
			}
		}
		t.carrying = true
		err = b.powerOn(ctx, r)
		client = b.door(r)
		return err
	})
	if err != nil {
		return err
	}
	return client.Run(ctx, argv, in, out)
}

func (b *Backend) release(id string, t *turn) {
	t.Lock()
	defer t.Unlock()
	if t.idle != nil {
		t.idle.Stop()
	}
	if t.users--; t.carrying {
		t.idle = time.AfterFunc(lingerTime, func() { b.dismiss(id, t) })
	}
}

// dismiss stops a Machine that has no more files to carry. If that fails, its door soon ends by itself.
func (b *Backend) dismiss(id string, t *turn) {
	t.Lock()
	defer t.Unlock()
	if !t.carrying || t.users > 0 {
		return
	}
	t.carrying = false
	r, err := b.machines().Get(id)
	if err == nil {
		err = b.powerOff(context.Background(), r)
	}
	if err != nil {
		slog.Warn("an idle Fly Machine was not stopped", "id", id, "error", err)
	}
}
