//go:build linux

package faults_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestAKilledDaemon(t *testing.T) {
	t.Parallel()
	r := newRig(t, newBed(t))
	// These make a copy or a deletion last long enough to be hit.
	r.sh("default", "head -c 8M /dev/urandom >ballast; mkdir many; touch many/{1..500}")
	r.play(slices.Repeat([]fault{
		{"launch and destroy", cutLaunchAndDestroy}, {"save", cutSave}, {"restore", cutRestore}, {"fork", cutFork}, {"delete", cutDelete},
		{"suspend and resume", cutSuspend}, {"reset", cutReset},
	}, 2)...)
}

// cut runs a command, and kills the daemon at a random point of it. It learns how long
// each kind takes, so that the points fall inside the command on any machine.
func (r rig) cut(kind string, args ...string) (acknowledged bool) {
	r.t.Helper()
	daemon, span := r.daemon(), cmp.Or(r.spans[kind], 300*time.Millisecond)
	delay := time.Duration(r.random.Float64() * float64(span))
	var said bytes.Buffer
	cmd := r.Command(args...)
	cmd.Stderr = &said
	began := time.Now()
	if err := cmd.Start(); err != nil {
		r.t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() { cmd.Wait(); close(ended) }()
	select {
	case <-ended:
		r.spans[kind] = time.Since(began)
		if !cmd.ProcessState.Success() {
			r.t.Fatalf("%v failed by itself: %s", args, &said)
		}
	case <-time.After(delay):
		r.spans[kind] = span * 3 / 2
	}
	r.kill(daemon)
	<-ended
	r.t.Logf("%v, killed after %v: exit code %d", args, delay.Round(time.Millisecond), cmd.ProcessState.ExitCode())
	return cmd.ProcessState.Success()
}

func cutLaunchAndDestroy(r rig) {
	name, files := r.name("victim"), contents{}
	if acknowledged := r.cut("launch", "launch", name); !r.has(name) {
		if acknowledged {
			r.t.Fatal("the launch was acknowledged, and the computer is gone")
		}
		r.Must("launch", name)
	}
	r.write(name, files)
	// It is there or kept, whenever the daemon dies.
	if acknowledged := r.cut("destroy", "rm", name); !r.has(name) {
		r.cut("undo", "undo", name)
	} else if acknowledged {
		r.t.Fatal("the computer outlived its destruction")
	}
	if !r.has(name) {
		r.Must("undo", name)
	}
	r.wantFiles(name, files)
	if acknowledged := r.cut("purge", "rm", "--purge", name); r.has(name) {
		if acknowledged {
			r.t.Fatal("the computer outlived its purge")
		}
		r.wantFiles(name, files)
		r.Must("rm", "--purge", name)
	}
}

func cutSave(r rig) {
	name := r.name("cut")
	if r.cut("save", "snapshot", "save", name) || slices.Contains(r.snapshotNames(), name) {
		r.snapshots[name] = maps.Clone(r.files)
		r.wantSnapshot(name, r.files)
	}
	if state := r.computers()["default"].State; state != "running" {
		r.t.Fatalf("the computer was left %s", state)
	}
}

func cutRestore(r rig) {
	name := r.anySnapshot()
	acknowledged := r.cut("restore", "snapshot", "restore", name)
	switch replaced := r.newSnapshots(); {
	case len(replaced) == 1 && strings.HasPrefix(replaced[0], "before-restore-"):
		// An engine saves what is replaced first, so a restore that is cut off may have done only that.
		r.snapshots[replaced[0]] = r.files
		if acknowledged || !onDocker() || !maps.Equal(r.read("default"), r.files) {
			r.files = maps.Clone(r.snapshots[name])
		}
		r.drop(replaced[0])
	case acknowledged:
		r.t.Fatalf("the restore was acknowledged, and the new snapshots are %v", replaced)
	}
}

func cutFork(r rig) {
	name := r.anySnapshot()
	acknowledged := r.cut("fork", "snapshot", "fork", name, "--count", "2")
	for _, fork := range []string{"fork-1", "fork-2"} {
		if acknowledged || r.has(fork) {
			r.wantFiles(fork, r.snapshots[name])
			r.Must("rm", "--purge", fork)
		}
	}
}

func cutDelete(r rig) {
	name := r.anySnapshot()
	if r.cut("delete", "snapshot", "delete", name) || !slices.Contains(r.snapshotNames(), name) {
		delete(r.snapshots, name)
		return
	}
	r.drop(name)
}

func cutSuspend(r rig) {
	mark := r.name("mark")
	r.sh("default", "echo "+mark+" >/dev/shm/mark")
	if r.cut("suspend", "suspend") {
		r.wantIn(r.computers()["default"].State, "suspended")
	}
	r.Must("suspend")
	r.cut("resume", "resume")
	r.wantIn(r.sh("default", "cat /dev/shm/mark"), mark)
}

// cutReset wants the old disk, or a new one with the old one kept, and the volume whole in either case.
func cutReset(r rig) {
	name, files := r.name("victim"), contents{}
	r.Must("launch", name, "--volume", name)
	r.sh(name, "echo stays >/mnt/"+name+"/note")
	r.write(name, files)
	acknowledged := r.cut("reset", "reset", name)
	if got := r.read(name); len(got) > 0 && (acknowledged || !maps.Equal(got, files)) {
		r.t.Fatalf("the computer holds %v, and held %v", got, files)
	}
	if len(r.read(name)) == 0 {
		r.Must("undo", name)
		r.wantFiles(name, files)
		r.Must("purge", name)
	}
	r.wantIn(r.sh(name, "cat /mnt/"+name+"/note"), "stays")
	r.Must("rm", "--purge", name)
	r.Must("volume", "rm", name)
}

func TestAKilledDaemonsPool(t *testing.T) {
	t.Parallel()
	r := newRig(t, newBed(t, "CUBICLE_POOL=1"))
	r.pool = 1
	// The pool is refilled only in a lull.
	await := func(r rig, file string) {
		r.witness.busy.Lock()
		defer r.witness.busy.Unlock()
		r.eventually("a warm machine", func() error {
			if found := r.machines(file); len(found) < 3 {
				return fmt.Errorf("there are only %v", found)
			}
			return nil
		})
	}
	r.play(fault{"refill", func(r rig) {
		r.kill(r.daemon())
		daemon := r.daemon()
		await(r, "")
		time.Sleep(time.Duration(r.random.IntN(100)) * time.Millisecond)
		r.kill(daemon)
	}}, fault{"launch", func(r rig) {
		await(r, "run.json")
		time.Sleep(time.Duration(r.random.IntN(1000)) * time.Millisecond)
		cutLaunchAndDestroy(r)
	}}, fault{"fork", func(r rig) {
		name := r.anySnapshot()
		r.Must("pool", "headless", "0")
		r.Must("pool", name, "1")
		r.eventually("a full pool", func() error {
			if pools := r.Must("pool"); !strings.Contains(pools, name+": 1 of 1") {
				return errors.New(pools)
			}
			return nil
		})
		cutFork(r)
		r.Must("pool", name, "0")
		r.drop(name)
		r.Must("pool", "headless", "1")
	}})
}

func TestAnUpgradeUnderLoad(t *testing.T) {
	t.Parallel()
	next := testbed.Build(t, []string{"CGO_ENABLED=0"}, "-ldflags=-X github.com/cubicle-computer/cubicle/internal/daemon.Release=99.0.0")
	r := newRig(t, newBed(t))
	r.strike(fault{"upgrade", func(r rig) {
		var load []*witness
		for range 3 {
			load = append(load, watch(r.t, r.Bed, "default"))
		}
		old, upgraded := r.daemon(), r.With(r.t)
		upgraded.Binary = next
		save := r.Command("snapshot", "save", "meanwhile")
		save.Stderr = new(bytes.Buffer)
		if err := save.Start(); err != nil {
			r.t.Fatal(err)
		}
		time.Sleep(time.Duration(r.random.IntN(200)) * time.Millisecond)
		upgraded.Must("ls")
		if err := save.Wait(); err != nil {
			r.t.Fatalf("the save failed: %v: %s", err, save.Stderr)
		}
		r.snapshots["meanwhile"] = maps.Clone(r.files)
		for _, w := range load {
			w.dismiss(r.t)
		}
		r.wantIn(r.sh("default", "sudo /proc/$(pgrep -of 'cubicle guest$')/exe --version"), "99.0.0")
		if r.daemon() == old {
			r.t.Fatal("the old daemon still runs")
		}
	}})
	r.finish()
}
