package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// snapshots times a desktop that has changed files of 1 MB each, beside a plain copy of its layer.
func snapshots(r *rig) {
	r.needRoot()
	for _, megabytes := range []int{50, 500} {
		r.snapshotRows(megabytes, max(r.samples/8, 1))
	}
}

func (r *rig) snapshotRows(megabytes, samples int) {
	const computer, base = "changed", "base"
	marker := fmt.Sprint("mb-", megabytes)
	r.call("computer", args{"action": "launch", "computer": computer})
	defer r.call("computer", args{"action": "destroy", "computer": computer})
	r.call("exec", args{"computer": computer, "command": fmt.Sprintf("mkdir %s && cd $_ && head -c %dMB /dev/urandom | split -b 1MB", marker, megabytes)})
	r.call("snapshot", args{"action": "save", "computer": computer, "name": base})
	defer r.call("snapshot", args{"action": "delete", "name": base})

	// No sample pays for what the one before it has left unwritten.
	clean := func(tool string, a args) float64 {
		r.onHost("sync")
		ms, _ := timed(r.mcp, tool, a)
		return ms
	}
	plainCopy := func(int) float64 {
		layer, to := filepath.Dir(filepath.Dir(r.inHome("local/machines/*/upper/workspace/"+marker))), filepath.Join(r.bed.Home, "copy")
		defer func() { _ = os.RemoveAll(to) }() // So does the home's removal.
		r.onHost("sync")
		start := time.Now()
		r.onHost("cp", "-a", layer, to)
		r.onHost("sync")
		return since(start)
	}
	saves, copies := alternate(samples, func(int) float64 {
		defer r.call("snapshot", args{"action": "delete", "name": "timed"})
		return clean("snapshot", args{"action": "save", "computer": computer, "name": "timed"})
	}, plainCopy)
	r.add(compare(fmt.Sprintf("Save a snapshot, %d MB changed", megabytes), saves, "`cp -a` and `sync`", copies, within(1.5, "as long")))

	var forks times
	restores, sums := alternate(samples, func(int) float64 {
		forks = append(forks, clean("snapshot", args{"action": "fork", "name": base, "as": "fork"}))
		r.want(r.call("exec", args{"computer": "fork", "command": "ls " + marker + " | wc -l"}), fmt.Sprint("^", megabytes, "\n"))
		r.call("computer", args{"action": "destroy", "computer": "fork"})
		defer r.call("snapshot", args{"action": "delete", "name": "before-restore-1"})
		return clean("snapshot", args{"action": "restore", "computer": computer, "name": base})
	}, func(n int) float64 {
		start := clean("computer", args{"action": "launch", "computer": "cold"})
		r.call("computer", args{"action": "destroy", "computer": "cold"})
		return start + plainCopy(n)
	})
	const rival = "a cold start, `cp -a` and `sync`"
	r.add(compare(fmt.Sprintf("Restore, %d MB changed", megabytes), restores, rival, sums, within(1, "as long")))
	r.add(compare(fmt.Sprintf("Fork, %d MB changed", megabytes), forks[warmUps:], rival, sums, within(1, "as long")))
}

func (r *rig) onHost(argv ...string) {
	if out, err := exec.Command(argv[0], argv[1:]...).CombinedOutput(); err != nil {
		r.Fatalf("%q: %v\n%s", argv, err, out)
	}
}
