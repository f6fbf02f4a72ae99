package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

var idleDesktops = flag.Int("idle", 30, "how many desktops idle in the row crowd")

// warmStart gives the pool a home of its own, so that no other row meets a refill.
func warmStart(r *rig) {
	launch := func(c *testbed.Client, shows string) float64 {
		defer c.Must("computer", args{"action": "destroy", "computer": "new"})
		start := time.Now()
		c.Must("computer", args{"action": "launch", "computer": "new"})
		shot := c.Must("look", args{"computer": "new", "show": "screenshot"})
		ms := since(start)
		if len(shot.Images) != 1 {
			r.Fatalf("there is no screenshot in: %s", shot.Text)
		}
		r.want(c.Must("look", args{"computer": "new"}).Text, shows)
		return ms
	}
	bed := testbed.New(r, testbed.Toolkits, "CUBICLE_POOL=1")
	bed.Must("image", "build")
	pooled := bed.MCP()
	refilled := func() {
		for start := time.Now(); !strings.Contains(pooled.Must("computer", args{"action": "catalog"}).Text, "1 warm"); settle() {
			if time.Since(start) > 2*time.Minute {
				r.Fatalf("the pool was not refilled")
			}
		}
		time.Sleep(2 * time.Second) // Chromium works on after its window shows.
	}
	refilled()
	ours, theirs := alternate(max(r.samples/4, 1),
		func(int) float64 { defer refilled(); return launch(pooled, `Chromium"`) },
		func(int) float64 { return launch(r.mcp, `\] panel`) })
	r.add(compare("Launch from the pool to a screenshot", ours, "a cold start", theirs, timesAsFast(10)))
}

func crowd(r *rig) {
	round := func() (all times) {
		for range warmUps + r.samples {
			settle()
			start := time.Now()
			r.want(r.call("click", args{"name": "Search", "role": "menu", "window": "Mousepad"}), "Find")
			r.call("key", args{"keys": "Escape"})
			r.want(r.call("look", args{"show": "both"}), "Mousepad")
			r.want(r.call("exec", args{"command": "true"}), "exit code 0")
			all = append(all, since(start))
		}
		return all[warmUps:]
	}
	own, alone := r.holderPID(), round()
	for n := range *idleDesktops {
		name := fmt.Sprint("idle-", n)
		r.call("computer", args{"action": "launch", "computer": name})
		r.Cleanup(func() { r.call("computer", args{"action": "destroy", "computer": name}) })
	}
	time.Sleep(5 * time.Second)
	r.add(compare(fmt.Sprintf("Click, key, look and exec beside %d idle desktops", *idleDesktops), round(), "alone", alone, within(1.5, "as long")))

	var memory times
	records, _ := filepath.Glob(filepath.Join(r.bed.Home, "local/machines/*/run.json"))
	for _, record := range records {
		text, _ := os.ReadFile(record)
		if holder, _ := strconv.Atoi(r.want(string(text), `"pid":(\d+)`)[0]); holder != own {
			memory = append(memory, proportionalMiB(lineage(holder)))
		}
	}
	if len(memory) != *idleDesktops || len(memory) == 0 {
		r.Fatalf("%d idle desktops are running, not %d", len(memory), *idleDesktops)
	}
	r.add(row{work: "Memory of each idle desktop", ours: figure(memory.median()) + " / " + figure(memory.quantile(0.95)) + " MiB"})
}

// proportionalMiB adds up processes' memory, with each shared page split among its users.
func proportionalMiB(pids []int) (total float64) {
	for _, pid := range pids {
		var kib float64
		_, rest, _ := strings.Cut(proc(pid, "smaps_rollup"), "\nPss:")
		_, _ = fmt.Sscan(rest, &kib) // A process that has ended counts nothing.
		total += kib / 1024
	}
	return total
}
