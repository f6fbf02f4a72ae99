package local

import (
	"context"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/backendtest"
)

// save takes a snapshot that is deleted with the test. A machine that runs is held for the copy, and then runs some scripts.
func save(t *testing.T, b *Backend, spec backend.Spec, beforeSync ...string) string {
	t.Helper()
	id := snapshotID(t, b)
	if running(t, b, spec.ID) {
		must(t, b.Suspend(t.Context(), spec.ID))
	}
	must(t, b.Save(t.Context(), spec.ID, id, func() {
		must(t, b.Resume(t.Context(), spec.ID))
		for _, script := range beforeSync {
			expect(t, b, spec, agent, script, "")
		}
	}))
	return id
}

func snapshotID(t *testing.T, b *Backend) string {
	id := backend.NewID()
	t.Cleanup(func() { must(t, b.DeleteSnapshot(context.Background(), id)) })
	return id
}

// restore returns the snapshot of what it replaced, and leaves the machine running.
func restore(t *testing.T, b *Backend, spec backend.Spec, snapshot string) (replaced string) {
	t.Helper()
	replaced = snapshotID(t, b)
	spec.Snapshot = snapshot
	must(t, b.Stop(t.Context(), spec.ID))
	must(t, b.Restore(t.Context(), spec, replaced))
	start(t, b, spec)
	return replaced
}

// held returns the MiB that each snapshot alone takes, and under "" those that they share.
func held(t *testing.T, b *Backend) map[string]int64 {
	t.Helper()
	uses, err := b.Usage(t.Context())
	must(t, err)
	found := map[string]int64{}
	for _, use := range uses {
		switch use.Kind {
		case backend.UseSnapshot:
			found[use.ID] = use.Bytes >> 20
		case backend.UseShared:
			found[""] = use.Bytes >> 20
		}
	}
	return found
}

func aRestoreThatDiesLeavesNoSnapshot(t *testing.T, b *Backend) {
	ctx, spec, staged := t.Context(), create(t, b), snapshotID(t, b)
	start(t, b, spec)
	expect(t, b, spec, agent, `echo saved | tee /workspace/a >/workspace/b`, "")
	spec.Snapshot = save(t, b, spec)
	must(t, b.Stop(ctx, spec.ID))
	must(t, b.Stage(ctx, spec, staged))
	if ids, err := b.Snapshots(ctx); err != nil || !slices.Equal(ids, []string{spec.Snapshot}) {
		t.Errorf("the snapshots are %v (%v)", ids, err)
	}

	// What was staged shares files with the machine, so it must not be used once that has run.
	start(t, b, spec)
	expect(t, b, spec, agent, `echo later >>/workspace/a`, "")
	must(t, b.Stop(ctx, spec.ID))
	must(t, b.Restore(ctx, spec, staged))
	start(t, b, spec)
	expect(t, b, spec, agent, `cat /workspace/{a,b}`, "saved\nsaved")
	restore(t, b, spec, staged)
	expect(t, b, spec, agent, `cat /workspace/a`, "saved\nlater")
}

func snapshotsShareWhatIsUnchanged(t *testing.T, b *Backend) {
	ctx, spec := t.Context(), create(t, b)
	start(t, b, spec)
	expect(t, b, spec, agent, `cd /workspace; head -c 20M /dev/urandom >big; cksum big >sum; echo one >small`, "")
	first := save(t, b, spec)
	expect(t, b, spec, agent, `cd /workspace; head -c 3M /dev/urandom >more; echo two >small`, "")
	if bytes, err := b.CopyBytes(ctx, backend.Disk{Machine: spec.ID}); err != nil || bytes>>20 != 3 {
		t.Errorf("the next save is said to take %d bytes (%v)", bytes, err)
	}
	second := save(t, b, spec)
	if got := held(t, b); !maps.Equal(got, map[string]int64{first: 0, second: 3, "": 20}) {
		t.Errorf("two snapshots hold %v", got)
	}

	// It shares with an older snapshot once the latest has gone, and a restore keeps the very file.
	must(t, b.DeleteSnapshot(ctx, second))
	third := save(t, b, spec)
	inode := backendtest.Try(t, b, spec.ID, agent, `stat -c %i /workspace/big`).Output
	replaced := restore(t, b, spec, first)
	expect(t, b, spec, agent, `cd /workspace; stat -c '%i %h' big; cat small; test ! -e more`, inode+" 1\none")
	fourth := save(t, b, spec)
	if got := held(t, b); !maps.Equal(got, map[string]int64{first: 0, third: 0, replaced: 0, fourth: 0, "": 23}) {
		t.Errorf("after a restore they hold %v", got)
	}

	// No write reaches a snapshot, and no deletion another.
	expect(t, b, spec, agent, `echo spoilt >>/workspace/big`, "")
	for _, id := range []string{first, third, fourth} {
		must(t, b.DeleteSnapshot(ctx, id))
	}
	restore(t, b, spec, replaced)
	expect(t, b, spec, agent, `cd /workspace; cksum big | cmp - sum; cat small; stat -c %s more`, "two\n3145728")
}

// Each step changes the disk in a way that size and mtime do not show, or that moves names among files.
func sharingMissesNoChange(t *testing.T, b *Backend) {
	const describe = `cd /workspace; find . -mindepth 1 ! -name 'pipe*' -printf '%p %y %m %n %l %T@\n' | sort; find . -type f | sort | xargs cksum; ls /etc/apt`
	// A write to a mapped page that is dirty already changes no time at all.
	const poke = `cd /workspace; echo >pipe-in; cat pipe-out`
	spec := create(t, b)
	start(t, b, spec)
	states := map[string]string{}
	for _, step := range []string{
		`mkdir d e; touch {d,e}/x{1..300}
		 echo aaa >d/f; echo bbb >e/f; ln d/f hard; ln -s d soft; echo 0 >mapped; touch -d 2020-01-01 d/f e/f; mkfifo pipe-in pipe-out
		 setsid python3 -c '
import mmap
f = open("mapped", "r+b"); m = mmap.mmap(f.fileno(), 0)
while True: open("pipe-in").read(); m[0] += 1; open("pipe-out", "w").close()' &>/dev/null &
		` + poke,
		`true`,
		`echo ccc >d/f; touch -d 2020-01-01 d/f`,
		`mv d x; mv e d; mv x e`,
		`rm hard; cp -p e/f hard; chmod 600 d/f`,
		`rm -r d; ln -s e d; rm soft; mkdir soft; ln e/f soft/f; sudo rm -r /etc/apt; sudo mkdir /etc/apt`,
	} {
		expect(t, b, spec, agent, "cd /workspace; "+step, "")
		state := backendtest.Try(t, b, spec.ID, agent, describe).Output
		states[save(t, b, spec, poke)] = state
	}
	// A snapshot that a restore has made is as good as any, and so is a machine with no index, as those of earlier releases are.
	last := backendtest.Try(t, b, spec.ID, agent, describe).Output
	for round := range 2 {
		for id, want := range maps.Clone(states) {
			replaced := restore(t, b, spec, id)
			expect(t, b, spec, agent, describe, want)
			if len(states) < 10 {
				states[replaced] = last
			}
			last = want
		}
		if round == 0 {
			must(t, os.WriteFile(b.path("machines", spec.ID, indexFile), []byte("damaged"), 0o600))
		}
	}
}

// A daemon that ends just after a save leaves the links to a large folder unmade.
func pendingLinksLoseNothing(t *testing.T, b *Backend) {
	const describe = `cd /workspace; find . -mindepth 1 -printf '%p %y %m %u %n %l %T@\n' | sort | cksum; find . -type f | sort | xargs cat | cksum`
	ctx, spec := t.Context(), create(t, b)
	start(t, b, spec)
	expect(t, b, spec, agent, `cd /workspace; mkdir -p a/deep b $'\xff'; for d in a/deep b $'\xff'; do seq 300 | split -l 1 - $d/; done
		ln -s deep a/soft; mkfifo a/pipe; chmod 750 a`, "")
	donor := save(t, b, spec)

	cutOffSave := func(change string, wantPending ...string) (id, state string) {
		t.Helper()
		expect(t, b, spec, agent, "cd /workspace; "+change, "")
		state = backendtest.Try(t, b, spec.ID, agent, describe).Output
		ended := reopen(t, b, b.opts.Cache)
		id = snapshotID(t, b)
		must(t, b.Suspend(ctx, spec.ID))
		must(t, ended.Save(ctx, spec.ID, id, func() { must(t, ended.linking.Lock(ctx)) }))
		must(t, b.Resume(ctx, spec.ID))
		t.Cleanup(ended.linking.Unlock)

		pending, err := machine(b.path("snapshots", id)).readPending()
		if pending == nil || !slices.Equal(pending.Folders, wantPending) {
			t.Fatalf("after %q the pending links are %+v (%v), want %v", change, pending, err, wantPending)
		}
		return id, state
	}
	outlivesDonor, first := cutOffSave(`touch -r b/aa was; echo 9 >b/aa; touch -r was b/aa`, "/workspace/a")
	must(t, b.DeleteSnapshot(ctx, donor))
	readAtOnce, second := cutOffSave(`chmod 600 a/deep/ab`, "/workspace/b")

	restore(t, b, spec, readAtOnce)
	expect(t, b, spec, agent, describe, second)
	restore(t, b, spec, outlivesDonor)
	expect(t, b, spec, agent, describe, first)
}

func aSlowDeletionHoldsNobody(t *testing.T, b *Backend) {
	ctx, spec := t.Context(), create(t, b)
	// As if the trash were being emptied of a disk with very many files.
	must(t, b.emptying.Lock(ctx))
	must(t, b.Destroy(ctx, spec.ID))
	if _, err := b.Status(ctx, spec.ID); !action.Is(err, action.NotFound) {
		t.Errorf("the destroyed machine's status is %v", err)
	}
	start(t, b, create(t, b))
	b.emptying.Unlock()
	b.cleaner.Close()
	if left, _ := backend.Names(b.path("trash")); left != nil {
		t.Errorf("the trash still has %v", left)
	}
}
