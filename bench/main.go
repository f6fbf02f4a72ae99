// Command bench times Cubicle from an MCP client, beside other ways of doing the
// same work, and prints a Markdown table. docs/internals/performance.md has the method.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// family is a few rows that share their set-up. It leaves the desktop as it found it.
type family struct {
	name string
	run  func(*rig)
}

var families = []family{
	{"screenshot", screenshot},
	{"outline", outline},
	{"unprepared", unprepared},
	{"pointer", pointer},
	{"menu", menu},
	{"late", lateEffects},
	{"exec", execTrue},
	{"download", download},
	{"start", coldStart},
	{"pool", warmStart},
	{"crowd", crowd},
	{"snapshot", snapshots},
	{"sharing", sharing},
	{"pooled-fork", pooledFork},
	{"rest", atRest},
	{"console", console},
	{"page", page},
	{"cdp", cdp},
	{"growth", pageGrowth},
	{"web-job", webJob},
	{"table", longTable},
	{"grid", virtualGrid},
	{"ocr", ocr},
	{"vm", virtual("headless")},
	{"vm-desktop", virtual("desktop")},
	{"replay", replays},
}

func main() {
	var names []string
	for _, f := range families {
		names = append(names, f.name)
	}
	rows := flag.String("rows", strings.Join(names, ","), "the rows to run, joined by commas")
	samples := flag.Int("samples", 40, "samples for each side of a row; slow rows take fewer")
	flag.Parse()
	chosen := strings.Split(strings.ToLower(strings.ReplaceAll(*rows, " ", "")), ",")
	if flag.NArg() > 0 || *samples < 1 || slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }) {
		fmt.Fprintln(os.Stderr, "bench takes at least one sample, and only the rows listed here.")
		flag.Usage()
		os.Exit(2)
	}

	var results table
	completed := true
	ok := testbed.Program(func(t testbed.TB) {
		shared := newRig(t, *samples, &results)
		for _, f := range families {
			if !slices.Contains(chosen, f.name) {
				continue
			}
			t.Logf("Measuring %s", f.name)
			if !testbed.Program(func(t testbed.TB) { f.run(shared.with(t)) }) {
				completed = false
				results = append(results, row{work: f.name, verdict: "**not measured**"})
			}
		}
	})
	fmt.Print(results)
	if !ok || !completed {
		os.Exit(1)
	}
}
