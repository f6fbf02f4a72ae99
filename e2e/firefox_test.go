//go:build linux

package e2e_test

import (
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// A page's script runs only in a tab's process, which Firefox starts in namespaces of its own.
// The test builds an image, once for each cache.
func TestFirefoxOfAnOwnRecipeRunsAPage(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	putTemplate(t, b, "firefox/template.json", `{"from": "headless", "packages": ["firefox-esr"]}`)
	b.Must("launch", "a", "-t", "firefox")
	wantText(t, inComputer(b, "a", `echo '<script>fetch("answer-" + 6 * 7)</script>' >index.html
		python3 -m http.server --bind 127.0.0.1 8000 >requests 2>&1 &
		server=$!
		until curl -sf -o /dev/null http://127.0.0.1:8000/; do sleep 0.1; done
		firefox-esr --headless http://127.0.0.1:8000/ >firefox.log 2>&1 &
		timeout 40 sh -c 'until grep -q answer- requests; do sleep 0.2; done' || cat firefox.log
		kill $server $!
		grep -om1 'answer-[0-9]*' requests || :`), "answer-42")
}
