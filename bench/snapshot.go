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
	defer r.destroy(computer)
	r.call("exec", args{"computer": computer, "command": fmt.Sprintf("mkdir %s && cd $_ && head -c %dMB /dev/urandom | split -b 1MB", marker, megabytes)})

	plainCopy := func(int) float64 { return r.plainCopy(marker) }
	saves, copies := alternate(samples, func(int) float64 {
		defer r.call("snapshot", args{"action": "delete", "name": "timed"})
		return r.timedClean("snapshot", args{"action": "save", "computer": computer, "name": "timed"})
	}, plainCopy)
	r.add(compare(fmt.Sprintf("Save a snapshot, %d MB changed", megabytes), saves, "`cp -a` and `sync`", copies, within(1.5, "as long")))

	r.call("snapshot", args{"action": "save", "computer": computer, "name": base})
	defer r.call("snapshot", args{"action": "delete", "name": base})
	var forks times
	restores, sums := alternate(samples, func(int) float64 {
		forks = append(forks, r.timedClean("snapshot", args{"action": "fork", "name": base, "as": "fork"}))
		r.want(r.call("exec", args{"computer": "fork", "command": "ls " + marker + " | wc -l"}), fmt.Sprint("^", megabytes, "\n"))
		r.destroy("fork")
		r.call("exec", args{"computer": computer, "command": "rm -r " + marker})
		defer r.call("snapshot", args{"action": "delete", "name": "before-restore-1"})
		return r.timedClean("snapshot", args{"action": "restore", "computer": computer, "name": base})
	}, func(n int) float64 {
		start := r.timedClean("computer", args{"action": "launch", "computer": "cold"})
		r.destroy("cold")
		return start + plainCopy(n)
	})
	const rival = "a cold start, `cp -a` and `sync`"
	r.add(compare(fmt.Sprintf("Restore, %d MB changed", megabytes), restores, rival, sums, within(1, "as long")))
	r.add(compare(fmt.Sprintf("Fork, %d MB changed", megabytes), forks[warmUps:], rival, sums, within(1, "as long")))
}

// sharing times a desktop in which one file has changed since its last snapshot.
func sharing(r *rig) {
	r.needRoot()
	const computer, marker = "large", "bulk"
	samples := max(r.samples/8, 1)
	// The set-up goes through the command line, where long work does not go on as a job.
	shell := func(command string) { r.bed.Must("exec", "-c", computer, "--", "bash", "-ec", command) }
	saveBase := func() { r.bed.Must("snapshot", "save", "base", "-c", computer) }
	snapshot := func(action, name string) args { return args{"action": action, "computer": computer, "name": name} }
	remove := func(name string) { r.bed.Must("snapshot", "delete", name) }
	var grown int64
	save := func(n int) float64 {
		shell(fmt.Sprint("echo ", n, " >one"))
		defer remove("timed")
		before := r.snapshotBytes()
		ms := r.timedClean("snapshot", snapshot("save", "timed"))
		r.bed.Must("prune", "--show") // It waits for the links that are made after the reply.
		grown = r.snapshotBytes() - before
		return ms
	}
	r.call("computer", args{"action": "launch", "computer": computer})
	defer r.destroy(computer)

	shell("mkdir " + marker + " && cd $_ && head -c 1000MB /dev/urandom | split -b 1MB")
	saveBase()
	saves, copies := alternate(samples, save, func(int) float64 { return r.plainCopy(marker) })
	r.add(compare("Save after one file changed, 1 GB in all", saves, "`cp -a` and `sync`", copies, timesAsFast(10)))
	share := float64(grown) / 1e9 * 100
	r.add(row{"Room for that save", figure(float64(grown)/1e6) + " MB", "the files: 1000 MB", figure(share) + "%", "under 1%", verdict(share < 1)})

	restores, starts := alternate(samples, func(int) float64 {
		shell("echo changed >one")
		defer shell("test ! -e one")
		defer remove("before-restore-1")
		return r.timedClean("snapshot", snapshot("restore", "base"))
	}, func(int) float64 {
		defer r.destroy("cold")
		return r.timedClean("computer", args{"action": "launch", "computer": "cold"})
	})
	r.add(compare("Restore after one file changed, 1 GB in all", restores, "a cold start", starts, within(1.2, "as long")))
	remove("base")

	shell("cd " + marker + " && rm x* && for d in {1..200}; do mkdir $d; seq 1000 | split -l 1 -a 3 - $d/; done")
	saveBase()
	defer remove("base")
	saves, finds := alternate(samples, save, func(int) float64 {
		layer := r.layerWith(marker)
		start := time.Now()
		r.onHost("find", layer, "-ctime", "+1000")
		return since(start)
	})
	r.add(compare("Save after one file changed, 200,000 files in all", saves, "a `find` that stats them", finds, within(2, "as long")))
}

// timedClean keeps a sample from paying for what the one before it has left unwritten.
func (r *rig) timedClean(tool string, a args) float64 {
	r.onHost("sync")
	ms, _ := timed(r.mcp, tool, a)
	return ms
}

// layerWith finds the layer of the computer that has a folder in its workspace.
func (r *rig) layerWith(marker string) string {
	return filepath.Dir(filepath.Dir(r.inHome("local/machines/*/upper/workspace/" + marker)))
}

func (r *rig) plainCopy(marker string) float64 {
	layer, to := r.layerWith(marker), filepath.Join(r.bed.Home, "copy")
	defer func() { _ = os.RemoveAll(to) }() // So does the home's removal.
	r.onHost("sync")
	start := time.Now()
	r.onHost("cp", "-a", layer, to)
	r.onHost("sync")
	return since(start)
}

// snapshotBytes counts a file with several names once.
func (r *rig) snapshotBytes() (bytes int64) {
	out, err := exec.Command("du", "--summarize", "--block-size=1", filepath.Join(r.bed.Home, "local", "snapshots")).Output()
	if _, scanErr := fmt.Sscan(string(out), &bytes); err != nil || scanErr != nil {
		r.Fatalf("measuring the snapshots: %v, %v", err, scanErr)
	}
	return bytes
}

func (r *rig) onHost(argv ...string) {
	if out, err := exec.Command(argv[0], argv[1:]...).CombinedOutput(); err != nil {
		r.Fatalf("%q: %v\n%s", argv, err, out)
	}
}
