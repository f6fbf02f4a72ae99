// Command images makes this host able to run computers, and builds the images that
// the tests use, so that no test spends its time on that.
package main

import (
	"flag"
	"os"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

var forVM = flag.Bool("vm", false, "build the disk for the vm backend's tests, and not the images for local")

func main() {
	flag.Parse()
	if !testbed.Program(prepare) {
		os.Exit(1)
	}
}

func prepare(t testbed.TB) {
	if bed := testbed.Bare(t); bed.Run("doctor").Code != 0 {
		t.Logf("Applying the doctor's cures with `cubicle up --yes`")
		bed.Must("up", "--yes", "--template", "headless")
	}
	if *forVM {
		build(t, "headless as a virtual machine's disk", "headless", "CUBICLE_BACKEND=vm")
		return
	}

	testbed.Bare(t).DropOldBases()
	// A build uses one core, and the lanes take about as long as each other.
	var lanes sync.WaitGroup
	lanes.Go(func() {
		build(t, "headless", "headless")
		build(t, "desktop", "desktop")
	})
	lanes.Go(func() { build(t, "desktop with toolkits", "desktop", testbed.Toolkits) })
	lanes.Wait()
}

func build(t testbed.TB, name, template string, settings ...string) {
	start := time.Now()
	testbed.New(t, settings...).Must("image", "build", template)
	t.Logf("Image ready after %s: %s", time.Since(start).Round(time.Second), name)
}
