package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// inHome returns the one path in the home that matches a pattern.
func (r *rig) inHome(pattern string) string {
	paths, _ := filepath.Glob(filepath.Join(r.bed.Home, pattern))
	if len(paths) != 1 {
		r.Fatalf("the home should have one %s, and has %q", pattern, paths)
	}
	return paths[0]
}

// image returns the id of the computer's, since a home may hold others.
func (r *rig) image() string {
	var disk struct{ Image string }
	if err := atomicfile.ReadJSON(r.inHome("local/machines/*/disk.json"), &disk); err != nil {
		r.Fatalf("finding the computer's image: %v", err)
	}
	return disk.Image
}

// holderPID returns the process that all of the computer's descend from.
func (r *rig) holderPID() int {
	var run struct{ PID int }
	if err := atomicfile.ReadJSON(r.inHome("local/machines/*/run.json"), &run); err != nil {
		r.Fatalf("finding the computer's holder: %v", err)
	}
	return run.PID
}

// proc reads a file about a process. One that has ended gives "".
func proc(pid int, name string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	return string(text)
}

// lineage returns a process with all that descend from it.
func lineage(pid int) []int {
	all := []int{pid}
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		for word := range strings.FieldsSeq(proc(pid, "task/"+thread.Name()+"/children")) {
			child, _ := strconv.Atoi(word)
			all = append(all, lineage(child)...)
		}
	}
	return all
}

// agentPIDs returns the guest agent's supervisor and worker.
func (r *rig) agentPIDs() (pids []int) {
	for _, pid := range lineage(r.holderPID()) {
		if argv := proc(pid, "cmdline"); strings.HasSuffix(argv, "cubicle\x00guest\x00") || strings.HasSuffix(argv, "cubicle\x00guest\x00worker\x00") {
			pids = append(pids, pid)
		}
	}
	if len(pids) != 2 {
		r.Fatalf("the guest agent should be two processes, and is %v", pids)
	}
	return pids
}

// privateMiB adds up processes' anonymous memory, swapped out or not.
func (r *rig) privateMiB(pids ...int) (total float64) {
	for _, pid := range pids {
		for _, kib := range r.want(proc(pid, "smaps_rollup"), `(?s)\nAnonymous: +(\d+) kB.*\nSwap: +(\d+) kB`) {
			n, _ := strconv.Atoi(kib)
			total += float64(n) / 1024
		}
	}
	return total
}

// cpuTime adds up what processes have used, with their children that have ended.
func cpuTime(pids []int) (total time.Duration) {
	const userTime, tick = 11, 10 * time.Millisecond
	for _, pid := range pids {
		stat := proc(pid, "stat")
		if fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:]); len(fields) > 0 {
			for _, field := range fields[userTime : userTime+4] {
				ticks, _ := strconv.Atoi(field)
				total += time.Duration(ticks) * tick
			}
		}
	}
	return total
}
