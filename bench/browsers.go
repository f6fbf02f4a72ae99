package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

const (
	playwright = "Playwright MCP"
	// Its browser resolves no name, so it reaches nothing but the page.
	playwrightConfig = `{"browser": {"launchOptions": {"args": ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]}}}`
	guestPort        = "8123"
)

// browsers are Cubicle's and Playwright's, each with guest/page.html on its own loopback.
type browsers struct {
	*rig
	rival    *testbed.Client
	rivalURL string
	// revisions counts the changes to each side's page since it was loaded.
	ourRevisions, theirRevisions int
}

func (r *rig) openBrowsers() *browsers {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		r.Skipf("this row's baseline needs chromium: run `make bench`")
	}
	site := httptest.NewServer(http.FileServerFS(guestFiles))
	r.Cleanup(site.Close)
	dir, err := os.MkdirTemp(r.bed.Home, "playwright-")
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "config.json"), []byte(playwrightConfig), 0o644)
	}
	if err != nil {
		r.Fatalf("setting up %s: %v", playwright, err)
	}
	cmd := exec.CommandContext(context.Background(), testbed.NodeProgram(r, "playwright-mcp"),
		"--headless", "--isolated", "--browser=chromium", "--executable-path", chromium, "--config=config.json")
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}

	r.serveGuestFiles()
	return &browsers{rig: r, rival: testbed.Connect(r, cmd), rivalURL: site.URL}
}

// serveGuestFiles serves them in the computer, and opens its browser, until the family ends.
func (r *rig) serveGuestFiles() {
	server := r.guest.sh("python3 -m http.server --bind 127.0.0.1 --directory " + guestFolder + " " + guestPort + " >/dev/null 2>&1 & echo $!")
	r.Cleanup(func() { r.guest.sh("kill " + server) })
	r.call("wait", args{"until": "port", "value": guestPort})
	r.call("browser", args{"action": "navigate", "url": "about:blank"})
	r.Cleanup(func() { r.call("window", args{"action": "close", "window": "Chromium"}) })
}

func (b *browsers) ourNavigate(links, visit int) float64 {
	url := fmt.Sprintf("http://127.0.0.1:%s/page.html?links=%d&visit=%d", guestPort, links, visit)
	ms, answer := timed(b.mcp, "browser", args{"action": "navigate", "url": url})
	b.want(answer.Text, fmt.Sprintf(`Catalogue visit %d\.`, visit))
	b.ourRevisions = 0
	return ms
}

func (b *browsers) theirNavigate(links, visit int) float64 {
	ms, answer := timed(b.rival, "browser_navigate", args{"url": fmt.Sprintf("%s/guest/page.html?links=%d&visit=%d", b.rivalURL, links, visit)})
	b.want(answer.Text, fmt.Sprintf(`Catalogue visit %d\.`, visit))
	b.theirRevisions = 0
	return ms
}

// load gives both sides a fresh page, with the keyboard on it.
func (b *browsers) load(links int) {
	b.ourNavigate(links, 0)
	b.call("click", args{"name": "Catalogue visit 0.", "role": "heading", "window": "page"})
	b.theirNavigate(links, 0)
}

var nextCursor = regexp.MustCompile(`cursor=(\d+)`)

// ourOutline changes the page, and then times the reading of all of it, in however many calls.
func (b *browsers) ourOutline(links int) (ms float64, text string) {
	b.guest.sh("xdotool key F8")
	b.ourRevisions++
	settle()
	for look := (args{"window": "page"}); ; {
		part, answer := timed(b.mcp, "look", look)
		ms, text = ms+part, text+answer.Text+"\n"
		more := nextCursor.FindStringSubmatch(answer.Text)
		if more == nil {
			break
		}
		look["cursor"] = json.Number(more[1])
	}
	b.wantWhole(testbed.OneALine(text), links, b.ourRevisions)
	return ms, text
}

func (b *browsers) theirOutline(links int) (float64, string) {
	b.rival.Must("browser_evaluate", args{"function": "() => revise()"})
	b.theirRevisions++
	settle()
	ms, answer := timed(b.rival, "browser_snapshot", nil)
	b.wantWhole(answer.Text, links, b.theirRevisions)
	return ms, answer.Text
}

// itemLink matches an outline's own lines, and not the news that the renamed link has gone.
var itemLink = regexp.MustCompile(`(?m)^ *(?:\[e\d+\]|-) link "Item number (\d+)"`)

func (b *browsers) wantWhole(outline string, links, revision int) {
	b.want(outline, fmt.Sprintf(`link "Revision %d\."`, revision))
	seen := map[string]bool{}
	for _, match := range itemLink.FindAllStringSubmatch(outline, -1) {
		seen[match[1]] = true
	}
	if len(seen) != links-1 {
		b.Fatalf("an outline has %d of the page's %d links", len(seen)+1, links)
	}
}
