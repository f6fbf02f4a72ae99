package kubernetes

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// lingerTime keeps a porter for the next step of a restore or a diff.
const lingerTime = 5 * time.Second

// porter is a Pod that runs nothing of the guest's, through which a stopped machine's volume is read and written.
type porter struct {
	// uid is empty if this process knows of none.
	uid   string
	users int
	idle  *time.Timer
}

// run is how the snapshots reach a machine's folders.
func (b *Backend) run(ctx context.Context, id string, argv []string, in io.Reader, out io.Writer) error {
	m, c, err := b.reach(id)
	if err == nil {
		err = b.hire(ctx, c, m)
	}
	if err != nil {
		return err
	}
	defer b.release(m)
	w := &revocable{to: out}
	defer w.revoke()
	return c.exec(ctx, m, argv, in, w)
}

// hire makes sure that the machine has a Pod that runs, if only a porter.
func (b *Backend) hire(ctx context.Context, c *cluster, m *machine) error {
	m.placing.Lock()
	defer m.placing.Unlock()
	r, err := b.records.Get(m.id)
	if err != nil {
		return err
	}
	p, err := c.pod(ctx, m)
	if err == nil && !p.runs() {
		// One that a dead daemon left ends by itself.
		sleep := []string{link.Init[0], "-g", "--", "sleep", "14400"}
		p, err = b.place(ctx, c, m, b.podManifest(m, backend.Spec{Name: porterRole, Image: r.Image, CPUs: 1, MemoryBytes: 512 << 20}, porterRole, sleep))
	}
	if err != nil {
		return err
	}
	if m.porter.users++; p.role() == porterRole {
		m.porter.uid = p.Metadata.UID
	}
	return nil
}

func (b *Backend) release(m *machine) {
	m.placing.Lock()
	defer m.placing.Unlock()
	if m.porter.idle != nil {
		m.porter.idle.Stop()
	}
	if m.porter.users--; m.porter.uid != "" {
		m.porter.idle = time.AfterFunc(lingerTime, func() { b.dismiss(m) })
	}
}

// dismiss deletes a porter that has no work.
func (b *Backend) dismiss(m *machine) {
	m.placing.Lock()
	defer m.placing.Unlock()
	if m.porter.uid == "" || m.porter.users > 0 {
		return
	}
	c, err := b.connect()
	if err == nil {
		err = c.remove(context.Background(), m.pod(), m.porter.uid)
	}
	if m.porter.uid = ""; err != nil {
		slog.Warn("a porter was not deleted", "pod", m.name(), "error", err)
	}
}

// revocable is a writer that its owner can take back.
type revocable struct {
	mu sync.Mutex
	to io.Writer
}

func (r *revocable) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.to.Write(p)
}

func (r *revocable) revoke() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.to = io.Discard
}
