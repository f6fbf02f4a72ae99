package kubernetes

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// lingerTime keeps a helper Pod for the next step of a restore or a diff.
const lingerTime = 5 * time.Second

// run is how the snapshots reach a machine's folders.
func (b *Backend) run(ctx context.Context, id string, argv []string, in io.Reader, out io.Writer) error {
	m, c, err := b.reach(id)
	if err != nil {
		return err
	}
	release := b.placing.Use(id, lingerTime)
	defer release()
	if err := b.ensurePod(ctx, c, m); err != nil {
		return err
	}
	w := &revocable{to: out}
	defer w.revoke()
	return c.exec(ctx, m, argv, in, w)
}

// ensurePod makes sure that the machine has a Pod that runs, if only a helper Pod.
// That runs nothing of the guest's, and a stopped machine's volume is read and written through it.
func (b *Backend) ensurePod(ctx context.Context, c *cluster, m machine) error {
	lock := b.placing.Lock(m.id)
	defer lock.Unlock()
	r, err := b.records.Get(m.id)
	if err != nil {
		return err
	}
	p, err := c.pod(ctx, m)
	if err == nil && !p.runs() {
		// One that a dead daemon left ends by itself.
		sleep := []string{link.Init[0], "-g", "--", "sleep", "14400"}
		p, err = b.place(ctx, c, m, b.podManifest(m, backend.Spec{Name: helperRole, Image: r.Image, CPUs: 1, MemoryBytes: 512 << 20}, helperRole, sleep))
	}
	if err == nil && p.role() == helperRole {
		uid := p.UID
		lock.WhenIdle = func() { b.deleteHelper(m, uid) }
	}
	return err
}

// deleteHelper deletes a helper Pod that has no work.
func (b *Backend) deleteHelper(m machine, uid types.UID) {
	c, err := b.connect()
	if err == nil {
		err = c.remove(context.Background(), m.pod(), uid)
	}
	if err != nil {
		slog.Warn("a helper Pod was not deleted", "pod", m.name(), "error", err)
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
