package fly

import (
	"context"
	"io"
	"log/slog"
	"time"
)

// lingerTime keeps a Machine up for the next step of a restore or a diff.
const lingerTime = 10 * time.Second

// run is how the snapshots reach a machine's folders.
func (b *Backend) run(ctx context.Context, id string, argv []string, in io.Reader, out io.Writer) error {
	release := b.locks.Use(id, lingerTime)
	defer release()
	r, err := b.ensureListener(ctx, id)
	if err != nil {
		return err
	}
	return b.client(r).Run(ctx, argv, in, out)
}

// ensureListener has a stopped computer's Machine run its listener alone, so that its files can be read and written.
func (b *Backend) ensureListener(ctx context.Context, id string) (*record, error) {
	lock := b.locks.Lock(id)
	defer lock.Unlock()
	r, err := b.machines().Get(id)
	if err != nil {
		return nil, err
	}
	if r.Boot != nil {
		m, err := b.get(ctx, r)
		if err != nil || !m.resting() {
			return r, err
		}
		// Fly, or its owner, has stopped it.
		r.Boot = nil
		if err := b.keep(r); err != nil {
			return nil, err
		}
	}
	lock.WhenIdle = func() { b.stopIdle(id) }
	return r, b.powerOn(ctx, r)
}

// stopIdle stops a Machine that has no more files to carry. If that fails, its listener soon ends by itself.
func (b *Backend) stopIdle(id string) {
	r, err := b.machines().Get(id)
	if err == nil {
		err = b.powerOff(context.Background(), r)
	}
	if err != nil {
		slog.Warn("an idle Fly Machine was not stopped", "id", id, "error", err)
	}
}
