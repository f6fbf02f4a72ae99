//go:build linux

package faults_test

import (
	"maps"
	"slices"
	"testing"
)

// Snapshots share files with each other, and a restore links to a computer's own for a while.
// Wherever that is cut off, a later write in place must reach no snapshot.
func TestAKilledDaemonAmongSharedFiles(t *testing.T) {
	t.Parallel()
	r := newRig(t, newBed(t))
	r.sh("default", "mkdir many; touch many/{1..500}")
	for range 4 {
		r.write("default", r.files)
	}
	thenWriteInPlace := func(cut func(rig)) func(rig) {
		return func(r rig) {
			r.save()
			cut(r)
			r.sh("default", `for f in kept/*; do echo more >>"$f"; done`)
			maps.Copy(r.files, r.read("default"))
			for _, name := range slices.Sorted(maps.Keys(r.snapshots)) {
				r.drop(name)
			}
		}
	}
	r.play(fault{"save", thenWriteInPlace(cutSave)}, fault{"restore", thenWriteInPlace(cutRestore)}, fault{"delete", thenWriteInPlace(cutDelete)})
}
