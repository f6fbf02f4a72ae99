//go:build linux

package faults_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// contents holds the digest of each file in a computer's folder "kept".
type contents map[string]string

// write makes or replaces one file, and notes it once that is acknowledged.
func (r rig) write(computer string, files contents) {
	r.t.Helper()
	name := fmt.Sprint("file-", r.random.IntN(20))
	text := strings.Repeat(fmt.Sprintln(r.random.Uint64()), 1+r.random.IntN(20_000))
	r.client.Must("write_file", testbed.Args{"computer": computer, "path": "kept/" + name, "content": text})
	files[name] = digest(text)
}

func (r rig) read(computer string) contents {
	r.t.Helper()
	files := contents{}
	for line := range strings.Lines(r.sh(computer, `mkdir -p kept; cd kept; ls -A | xargs -r sha256sum`)) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		files[name] = sum
	}
	return files
}

func (r rig) wantFiles(computer string, want contents) {
	r.t.Helper()
	if got := r.read(computer); !maps.Equal(got, want) {
		r.t.Fatalf("%s holds\n%v\nbut it acknowledged\n%v", computer, got, want)
	}
}

func (r rig) wantSnapshot(name string, want contents) {
	r.t.Helper()
	r.Must("snapshot", "fork", name, "--as", "probe")
	r.wantFiles("probe", want)
	r.Must("rm", "--purge", "probe")
}

func (r rig) save() (name string) {
	r.t.Helper()
	name = r.name("saved")
	r.Must("snapshot", "save", name)
	r.snapshots[name] = maps.Clone(r.files)
	return name
}

// anySnapshot picks a snapshot that differs from what default holds.
func (r rig) anySnapshot() string {
	if len(r.snapshots) == 0 {
		r.save()
	}
	r.write("default", r.files)
	return slices.Sorted(maps.Keys(r.snapshots))[r.random.IntN(len(r.snapshots))]
}

// newSnapshots lists those that are not in the ledger.
func (r rig) newSnapshots() []string {
	return slices.DeleteFunc(r.snapshotNames(), func(name string) bool { return r.snapshots[name] != nil })
}

// drop checks a snapshot a last time, and deletes it.
func (r rig) drop(name string) {
	r.t.Helper()
	r.wantSnapshot(name, r.snapshots[name])
	r.Must("snapshot", "delete", name)
	delete(r.snapshots, name)
}
