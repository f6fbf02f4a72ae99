package main

import (
	"fmt"
	"strconv"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

const guestSite = "http://127.0.0.1:" + guestPort + "/"

// webJob opens a page, fills a field, presses a button and reads the outcome, in the fewest calls that each side needs.
func webJob(r *rig) {
	b := r.openBrowsers()
	var ourBytes, theirBytes int
	var took float64
	use := func(c *testbed.Client, bytes *int, tool string, a args) string {
		ms, answer := timed(c, tool, a)
		took += ms
		*bytes += len(answer.Text)
		return answer.Text
	}
	r.race("Page: a job of three steps", playwright, within(0.33, "as long"),
		func(n int) float64 {
			r.call("browser", args{"action": "navigate", "url": "about:blank"}) // Links that the last page had too would take one line.
			settle()
			took, ourBytes = 0, 0
			use(r.mcp, &ourBytes, "browser", args{"action": "navigate", "url": fmt.Sprint(guestSite, "page.html?links=200&visit=", n)})
			use(r.mcp, &ourBytes, "type", args{"name": "Customer", "text": "Ada"})
			r.want(use(r.mcp, &ourBytes, "click", args{"name": "Add", "role": "button"}), "Added 1 times")
			return took
		},
		func(n int) float64 {
			settle()
			took, theirBytes = 0, 0
			use(b.rival, &theirBytes, "browser_navigate", args{"url": fmt.Sprint(b.rivalURL, "/guest/page.html?links=200&visit=", n)})
			outline := use(b.rival, &theirBytes, "browser_snapshot", nil)
			ref := func(label string) string { return r.want(outline, label+` .*?\[ref=(\w+)\]`)[0] }
			use(b.rival, &theirBytes, "browser_type", args{"target": ref(`textbox "Customer"`), "text": "Ada"})
			use(b.rival, &theirBytes, "browser_click", args{"target": ref(`button "Add"`)})
			r.want(use(b.rival, &theirBytes, "browser_snapshot", nil), "Added 1 times")
			return took
		})
	ratio, target, met := within(0.33, "the bytes")(float64(ourBytes), float64(theirBytes))
	r.add(row{"Page: text of that job", fmt.Sprint(ourBytes, " bytes"), fmt.Sprint(playwright, ": ", theirBytes, " bytes"), ratio, target, verdict(met)})
}

// longTable compares a page of 20,000 rows with one of 200, and with its load in a Chromium that nothing drives.
func longTable(r *rig) {
	r.serveGuestFiles()
	r.guest.sh("cd " + guestFolder + "; for n in 200 20000; do python3 ledger.py $n >$n.html; done")
	visit := func(rows, n int) float64 {
		ms, answer := timed(r.mcp, "browser", args{"action": "navigate", "url": fmt.Sprintf("%s%d.html?%d", guestSite, rows, n)})
		r.want(answer.Text, `"Order 5`)
		return ms
	}
	clicks := func(rows int) func(int) float64 {
		return func(n int) float64 {
			visit(rows, n)
			r.call("click", args{"name": "Add", "role": "button"})
			settle()
			ms, answer := timed(r.mcp, "click", args{"name": "Add", "role": "button"})
			r.want(answer.Text, "Added 2 times")
			return ms
		}
	}
	samples := max(r.samples/4, 1)
	large, small := alternate(samples, clicks(20000), clicks(200))
	r.add(compare("Page: click with its effect, at 20,000 rows", large, "at 200 rows", small, within(3, "as long")))

	const bare = "chromium --user-data-dir=/tmp/bare --no-first-run --no-proxy-server "
	pid := r.guest.sh(bare + guestSite + "200.html?first >/dev/null 2>&1 & echo $!; xdotool search --sync --name 'Ledger first' >/dev/null")
	r.Cleanup(func() {
		r.guest.sh("kill " + pid + "\nwhile xdotool search --onlyvisible --name 'Ledger (bare|first)'; do sleep 0.2; done")
	})
	ours, theirs := alternate(samples,
		func(n int) float64 {
			visit(200, n)
			settle()
			return visit(20000, n)
		},
		func(n int) float64 {
			r.guest.sh(fmt.Sprintf("%s%s20000.html?bare%d", bare, guestSite, n))
			title := r.guest.sh(fmt.Sprintf("timeout 60 xdotool search --sync --name 'bare%d drawn' getwindowname windowactivate --sync", n))
			r.guest.sh("xdotool key ctrl+w")
			time.Sleep(time.Second)                                                // Its process ends meanwhile.
			ms, _ := strconv.ParseFloat(r.want(title, `drawn in (\d+) ms`)[0], 64) // It is all digits.
			return ms
		})
	r.add(compare("Page: navigate to 20,000 rows", ours, "Chromium's own load", theirs, within(1.5, "as long")))
}

// virtualGrid saves a grid that holds only the rows in view.
func virtualGrid(r *rig) {
	const mostMiB = 100
	r.serveGuestFiles()
	r.call("browser", args{"action": "navigate", "url": guestSite + "grid.html"})
	ms, _ := timed(r.mcp, "look", args{"show": "table", "save_to": "grid.csv"})
	held := r.privateMiB(r.agentPIDs()...)
	r.guest.sh(`seq 10000 | sed 's/.*/&,Customer &/' | cmp - grid.csv`)
	took := fmt.Sprintf("one call, %s s, every row once; the agent holds %s MiB", figure(ms/1000), figure(held))
	r.add(row{work: "A virtual grid of 10,000 rows to CSV", ours: took, target: fmt.Sprintf("under %d MiB", mostMiB), verdict: verdict(held < mostMiB)})
}

// ocr reads a screen full of text, of which one line has changed.
func ocr(r *rig) {
	r.call("window", args{"action": "focus", "window": "Mousepad"})
	r.Cleanup(func() { r.call("window", args{"action": "focus", "window": "Thunar"}) })
	words := []string{"Harbour", "Meadow", "Lantern"}
	// The licence's third line is empty.
	write := func(n int) string {
		r.call("key", args{"keys": "ctrl+Home Down Down Home shift+End"})
		r.call("type", args{"text": words[n/2%len(words)]})
		time.Sleep(time.Second)
		return words[n/2%len(words)]
	}
	ours, theirs := alternate(max(r.samples/4, 1),
		func(n int) float64 {
			word := write(n)
			ms, answer := timed(r.mcp, "look", args{"show": "ocr"})
			r.want(answer.Text, word)
			return ms
		},
		func(n int) float64 {
			r.guest.sh("scrot --overwrite /tmp/screen.png")
			ms, text := r.guest.run("env", "OMP_THREAD_LIMIT=1", "tesseract", "/tmp/screen.png", "-", "--psm", "11")
			r.want(text, words[n/2%len(words)])
			return ms
		})
	r.add(compare("OCR after one line changed", ours, "Tesseract on the screen", theirs, timesAsFast(5)))
}
