package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
)

// cdp measures Playwright's click in the computer's browser, beside one at the debugging port of the host's. cdp.ts takes the samples.
func cdp(r *rig) {
	site := httptest.NewServer(http.FileServerFS(guestFiles))
	r.Cleanup(site.Close)
	server := r.guest.sh("python3 -m http.server --bind 127.0.0.1 --directory " + guestFolder + " " + guestPort + " >/dev/null 2>&1 & echo $!")
	r.Cleanup(func() { r.guest.sh("kill " + server) })
	r.call("wait", args{"until": "port", "value": guestPort})
	address := strings.TrimSpace(r.bed.Must("cdp"))
	r.Cleanup(func() { r.call("window", args{"action": "close", "window": "Chromium"}) })

	const page = "/page.html?links=200&visit=0"
	cmd := r.bed.Node("bench/cdp.ts", address, "http://127.0.0.1:"+guestPort+page, site.URL+"/guest"+page, strconv.Itoa(warmUps+r.samples))
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	var got struct{ Ours, Direct times }
	if err != nil || json.Unmarshal(out, &got) != nil {
		r.Fatalf("Playwright's part failed: %v\n%s", err, out)
	}
	r.add(compare("Playwright's click through `cubicle cdp`", got.Ours[warmUps:], "a direct connection", got.Direct[warmUps:], within(1.5, "as long")))
}
