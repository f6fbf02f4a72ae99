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

// helperPod is a Pod that runs nothing of the guest's, through which a stopped machine's volume is read and written.
type helperPod struct {
	// uid is empty if this process knows of none.
	uid   types.UID
	users int
	idle  *time.Timer
}

// run is how the snapshots reach a machine's folders.
func (b *Backend) run(ctx context.Context, id string, argv []string, in io.Reader, out io.Writer) error {
	m, c, err := b.reach(id)
	if err == nil {
		err = b.ensurePod(ctx, c, m)
	}
	if err != nil {
		return err
	}
	defer b.release(m)
	w := &revocable{to: out}
	defer w.revoke()
	return c.exec(ctx, m, argv, in, w)
}

// ensurePod makes sure that the machine has a Pod that runs, if only a helper Pod.
func (b *Backend) ensurePod(ctx context.Context, c *cluster, m *machine) error {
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
		p, err = b.place(ctx, c, m, b.podManifest(m, backend.Spec{Name: helperRole, Image: r.Image, CPUs: 1, MemoryBytes: 512 << 20}, helperRole, sleep))
	}
	if err != nil {
		return err
	}
	m.helper.users++
	if p.role() == helperRole {
		m.helper.uid = p.UID
	}
	return nil
}

func (b *Backend) release(m *machine) {
	m.placing.Lock()
	defer m.placing.Unlock()
	if m.helper.idle != nil {
		m.helper.idle.Stop()
	}
	m.helper.users--
	if m.helper.uid != "" {
		m.helper.idle = time.AfterFunc(lingerTime, func() { b.deleteHelper(m) })
	}
}

// deleteHelper deletes a helper Pod that has no work.
func (b *Backend) deleteHelper(m *machine) {
	m.placing.Lock()
	defer m.placing.Unlock()
	if m.helper.uid == "" || m.helper.users > 0 {
		return
	}
	c, err := b.connect()
	if err == nil {
		err = c.remove(context.Background(), m.pod(), m.helper.uid)
	}
	m.helper.uid = ""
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
