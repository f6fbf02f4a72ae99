package local

import (
	"os"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func suspendHoldsEveryProcess(t *testing.T, b *Backend) {
	spec := create(t, b)
	start(t, b, spec)
	expect(t, b, spec, agent, `cd /workspace
		(while :; do date +%s%N >>ticks; sleep 0.01; done) >/dev/null 2>&1 &
		setsid sleep 600 >/dev/null 2>&1 & echo $! >paused
		until grep -qx sleep /proc/$!/comm; do sleep 0.01; done; kill -STOP $!
		until [ -e ticks -a "$(ps -o state= $!)" = T ]; do sleep 0.01; done`, "")
	ticks := b.path("machines", spec.ID, "upper/workspace/ticks")
	size := func() int64 {
		info, err := os.Stat(ticks)
		must(t, err)
		return info.Size()
	}
	suspended := func() bool {
		list, err := b.List(t.Context())
		must(t, err)
		return list[0].Running && list[0].Suspended
	}
	must(t, b.Suspend(t.Context(), spec.ID))
	must(t, b.Suspend(t.Context(), spec.ID))
	held := size()
	time.Sleep(300 * time.Millisecond)
	if size() != held || !suspended() {
		t.Fatalf("suspended: %v, and the file grew from %d to %d bytes", suspended(), held, size())
	}
	must(t, b.Resume(t.Context(), spec.ID))
	testbed.Soon(t, "the loop goes on", func() bool { return size() != held })
	expect(t, b, spec, agent, `ps -o state= $(cat /workspace/paused)`, "T")

	left := footprintOf(t, b, spec.ID)
	must(t, b.Suspend(t.Context(), spec.ID))
	must(t, b.Stop(t.Context(), spec.ID))
	left.checkGone(t)
	start(t, b, spec)
	if suspended() {
		t.Error("a new boot counts as suspended")
	}
}
