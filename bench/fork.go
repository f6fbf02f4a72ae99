package main

import (
	"strings"
	"time"
)

// pooledFork times forks of a desktop whose browser has a page open, which a job of its own serves.
func pooledFork(r *rig) {
	const parent, heading = "parent", "Served in the fork"
	r.call("computer", args{"action": "launch", "computer": parent})
	r.call("write_file", args{"computer": parent, "path": "index.html", "content": "<title>Shop</title><h1>" + heading + "</h1>"})
	r.call("exec", args{"computer": parent, "command": "python3 -m http.server 8000", "autostart": true})
	r.call("wait", args{"computer": parent, "until": "port", "value": "8000", "timeout_s": 45})
	r.call("browser", args{"computer": parent, "action": "navigate", "url": "http://localhost:8000"})
	for _, name := range []string{"pooled", "plain"} {
		r.call("snapshot", args{"action": "save", "computer": parent, "name": name})
		defer r.call("snapshot", args{"action": "delete", "name": name})
	}
	r.destroy(parent)

	fork := func(snapshot string) float64 {
		defer r.destroy("fork")
		start := time.Now()
		r.call("snapshot", args{"action": "fork", "name": snapshot, "as": "fork"})
		text := ""
		for !strings.Contains(text, heading) && time.Since(start) < 2*time.Minute {
			text = r.call("look", args{"computer": "fork"})
		}
		ms := since(start)
		r.want(text, heading)
		return ms
	}
	refilled := func() {
		for start := time.Now(); !strings.Contains(r.bed.Must("pool"), "pooled: 1 of 1"); settle() {
			if time.Since(start) > 3*time.Minute {
				r.Fatalf("the pool was not refilled")
			}
		}
		time.Sleep(2 * time.Second) // Chromium works on after its page shows.
	}
	r.bed.Must("pool", "pooled", "1")
	defer r.bed.Must("pool", "pooled", "0") // Deleting the snapshot would leave its computer for some seconds, to the next family.
	refilled()
	ours, theirs := alternate(max(r.samples/8, 1),
		func(int) float64 {
			defer refilled()
			return fork("pooled")
		},
		func(int) float64 { return fork("plain") })
	r.add(compare("Fork from a pool, to a look at its open page", ours, "a fork with no pool", theirs, timesAsFast(20)))
}

// destroy keeps nothing for an undo, so that no family fills the disk for the next.
func (r *rig) destroy(computer string) {
	r.call("computer", args{"action": "destroy", "computer": computer, "purge": true})
}
