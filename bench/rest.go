package main

import (
	"fmt"
	"time"
)

func atRest(r *rig) {
	// Whichever rows came before, rest follows some work.
	for range 10 {
		r.call("click", args{"name": "Search", "role": "menu", "window": "Mousepad", "screenshot": true})
		r.call("key", args{"keys": "Escape"})
		r.call("look", args{"show": "both"})
	}
	daemon, holder := r.bed.DaemonPID(), r.holderPID()
	time.Sleep(5 * time.Second)

	used := func() time.Duration { return cpuTime(append(lineage(holder), daemon)) }
	start, before := time.Now(), used()
	time.Sleep(time.Duration(max(r.samples/2, 5)) * time.Second)
	percent := 100 * float64(used()-before) / float64(time.Since(start))

	under := func(work string, value, limit float64, unit string) {
		r.add(row{work: work, ours: figure(value) + unit, target: fmt.Sprint("under ", limit, unit), verdict: verdict(value < limit)})
	}
	under("Private memory at rest: daemon", r.privateMiB(daemon), 40, " MiB")
	under("Private memory at rest: guest agent", r.privateMiB(r.agentPIDs()...), 40, " MiB")
	under("An idle computer and the daemon", percent, 1, "% of a core")
}
