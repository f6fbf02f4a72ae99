// Package capacity accounts for the host's memory and disk. It admits boots and copies,
// keeps the warm pool and the disk's reserve, and shows and frees the room that things take.
package capacity

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/store"
)

const (
	headlessMemory = 128 << 20
	// kernelMemory is what a virtual machine adds: QEMU, a kernel, and a page cache that it shares with nobody.
	kernelMemory = 384 << 20
)

// Options say how much of the host computers may take.
type Options struct {
	*fleet.Config
	// Pool is how many computers of the default template are kept warm, and DiskReserve the bytes that computers leave free.
	Pool        int
	DiskReserve int64
	// Packages are added to every recipe, and so decide which cached images are of use.
	Packages []string
	// FreeMemory and FreeDisk measure the host. Nil means the real measure.
	FreeMemory func() (bytes int64, known bool)
	FreeDisk   func(dir string) (bytes int64, known bool)
}

// Host implements [fleet.Capacity].
type Host struct {
	Options
	// poolsChanged has the pools looked at now.
	poolsChanged atomic.Bool

	mu sync.Mutex
	// reserved is the memory set aside for the computers that are booting.
	reserved int64
	warm     []warm
	// abandonRefill ends the refill that is under way, and returns once its machine is gone.
	abandonRefill func()
}

// New makes a host with an empty pool.
func New(opts Options) *Host {
	if opts.FreeMemory == nil {
		opts.FreeMemory = freeMemory
	}
	if opts.FreeDisk == nil {
		opts.FreeDisk = backend.FreeDisk
	}
	return &Host{Options: opts}
}

// Watch keeps the pool full and the reserve free, until the fleet closes.
func (h *Host) Watch(f *fleet.Fleet) {
	// The call that started the daemon goes first.
	f.Every((&poolKeeper{Host: h, fleet: f, next: time.Now().Add(lull), full: time.Now()}).tend)
	if h.DiskReserve > 0 {
		home := &diskWatch{host: h, folder: h.Home, disk: "the host's disk", reserve: h.DiskReserve}
		f.Every(func(ctx context.Context) {
			home.check(ctx, func() map[*fleet.Computer]int64 { return measureHome(ctx, f) })
		})
		folders := map[string]*diskWatch{}
		f.Every(func(ctx context.Context) { h.checkFolders(ctx, f, folders) })
		// Kept computers give way a little before any that runs would be suspended.
		f.Every(func(ctx context.Context) { _ = h.CheckDisk(ctx, h.DiskReserve/2) })
	}
}

// Close removes the warm machines. The fleet must be closed first.
func (h *Host) Close() {
	h.dropWarm(context.Background(), func(warm) bool { return true })
}

// ReserveMemory implements [fleet.Capacity]. Launches at the same moment count each other, and warm computers give way first.
func (h *Host) ReserveMemory(ctx context.Context, record store.Computer) (release func(), err error) {
	traits := h.Traits(record.Backend)
	need := int64(headlessMemory)
	switch {
	case traits.Remote || traits.Real:
		return func() {}, nil
	case traits.OwnKernel && record.Spec.Template == backend.WindowsTemplate:
		need = record.Spec.MemoryBytes // Windows touches all that it is given.
	case h.HasDesktop(record.Spec.Template):
		need = fleet.DesktopMemory
	}
	if traits.OwnKernel {
		need += kernelMemory
	}
	for {
		release, err = h.reserve(record.Spec.Template, need)
		if err == nil || !h.dropOneWarm(ctx) {
			return release, err
		}
	}
}

func (h *Host) reserve(template string, need int64) (release func(), _ error) {
	free, known := h.FreeMemory()
	h.mu.Lock()
	defer h.mu.Unlock()
	free -= h.reserved
	if known && free < need {
		return nil, action.Errorf(action.LimitExceeded, "the host has %d MiB of memory free, and a %s computer needs %d", max(free, 0)>>20, template, need>>20).
			Then("stop or destroy another computer, or free memory on the host")
	}
	h.reserved += need
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.reserved -= need
	}, nil
}

// freeMemory asks Linux what can be had without swapping.
func freeMemory() (int64, bool) {
	info, err := os.ReadFile("/proc/meminfo")
	if err != nil {
		return 0, false
	}
	_, rest, _ := strings.Cut(string(info), "MemAvailable:")
	var kibibytes int64
	_, err = fmt.Sscan(rest, &kibibytes)
	return kibibytes << 10, err == nil
}
