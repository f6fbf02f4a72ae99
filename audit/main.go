// Command audit drives real software through an MCP client, and judges each reply by a source that Cubicle does not use for it.
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func main() {
	site := flag.String("site", "", "only put the applications' files into this new folder, and print how to launch a computer that has them")
	flag.Parse()
	ok := testbed.Program(func(t testbed.TB) {
		fmt.Println(testbed.Applications, "cubicle launch --network=off", buildSite(t, *site), installServers(t))
	})
	if !ok {
		os.Exit(1)
	}
}
