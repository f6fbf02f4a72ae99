//go:build linux

package e2e_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestAFailedInstallerRunsOnceAndStatusSaysWhy(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, headlessDefault)
	b.Must("image", "build")
	b.Must("down")
	var asked atomic.Int32
	fail := make(chan struct{})
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		select {
		case <-fail:
		case <-r.Context().Done():
		}
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	t.Cleanup(func() { mirror.CloseClientConnections(); mirror.Close() })
	b = b.With(t, "CUBICLE_MIRROR="+mirror.URL)
	c := b.MCP()
	status := func() string { return c.Must("computer", testbed.Args{"action": "status", "computer": "a"}).Text }

	launched := make(chan testbed.Answer)
	go func() {
		answer, _ := c.Try(t.Context(), "computer", testbed.Args{"action": "launch", "computer": "a", "bundle": "dev"})
		launched <- answer
	}()
	testbed.Soon(t, "the installer's start", func() bool { return asked.Load() > 0 })
	testbed.Has(t, status(), "Job install-a is at", "package lists")
	brief, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	c.Try(brief, "computer", testbed.Args{"action": "install", "computer": "a", "bundle": " DEV "})
	testbed.Has(t, c.Call("computer", testbed.Args{"action": "install", "computer": "a", "bundle": "office"}).Text, "is installing dev")
	close(fail)
	testbed.Has(t, (<-launched).Text, "install")
	testbed.Has(t, c.Call("wait", testbed.Args{"until": "job", "job": "install-a"}).Text, "503")
	for range 5 {
		testbed.Has(t, status(), "a: running", "installing dev in a failed", "503 Service Unavailable")
		inComputer(b, "a", "true")
	}
	if asked.Load() != 1 {
		t.Errorf("the mirror was asked %d times", asked.Load())
	}

	capsules := capsule{desk{c, b, t}, b.MCP("--tools", "capsulate"), ""}
	capsules.fails("422", "launch", "template", "ubuntu-22.04-headless", "bundle", "games")
	capsules.fails("400", "launch", "template", "ubuntu-22.04-headless", "size", "big")
	testbed.Has(t, capsules.try("launch", "template", "ubuntu-22.04-headless", "bundle", "graphics").Text, "installing graphics", "503")
	small := capsules.call("launch", "template", "ubuntu-22.04-headless", "size", "1c0.25g")
	capsules.want(small, "size=1c0.25g")
	if capsules.id = capsules.at(small, "sessionId"); strings.Contains(b.Must("do", "computer", "action=status", "-c", capsules.id), "cgroup limits") {
		capsules.want(capsules.call("run_code", "code", "dd if=/dev/zero of=/dev/null bs=300M count=1; echo $?"), "stdout=137\n")
	}
}

// The daemon fetches LibreOffice from Debian's mirror, as an image build does.
func TestOfficeInstallsOfflineAndCalcShowsItsVisibleCells(t *testing.T) {
	t.Parallel()
	// The long walk is for a busy machine. One of every cell would never end.
	b := testbed.New(t, testbed.Toolkits, "CUBICLE_TREE_MILLISECONDS=15000")
	b.Start()
	d := desk{b.MCP(), b, t}
	b.Sh(`python3 -c 'for r in range(1, 3001): print(*(r*100+c for c in range(60)), sep=",")' >big.csv; touch empty.xlsx`)
	for _, target := range []string{"LibreOffice Calc", "empty.xlsx"} {
		testbed.Has(t, d.refused("not_found", "open", "target", target), "office bundle", "action=install")
	}
	testbed.Has(t, b.Must("install", "office"), "Installed: office", "Network: off")
	b.Sh("soffice --headless --convert-to ods big.csv")
	d.do("open", "target", "big.ods")
	d.do("wait", "until", "window", "value", "big.ods — LibreOffice Calc", "timeout_s", 40)

	cells := func() (addresses []string) {
		outline := testbed.OneALine(b.Must("do", "look", "window=Calc"))
		for _, m := range regexp.MustCompile(`cell "([A-Z]+\d+)" = "\d+"`).FindAllStringSubmatch(outline, -1) {
			addresses = append(addresses, m[1])
		}
		return addresses
	}
	shows := func(address, absent string) {
		t.Helper()
		testbed.Soon(t, "cell "+address, func() bool { return strings.Contains(strings.Join(cells(), " ")+" ", address+" ") })
		if all := cells(); len(all) < 100 || len(all) > 800 || strings.Contains(" "+strings.Join(all, " ")+" ", " "+absent+" ") {
			t.Errorf("with %s in view, the outline has %d cells: %v", address, len(all), all)
		}
	}
	shows("A1", "A60")
	testbed.Has(t, b.Must("do", "look"), `cell "C2" = "202"`)
	d.do("click", "name", "C2", "role", "cell")
	d.do("key", "keys", "ctrl+c")
	testbed.Soon(t, "C2 on the clipboard", func() bool { return strings.Contains(d.do("clipboard")+"\n", "202\n") })
	gallery := d.ref(b.Must("do", "look"), `togglebutton "Gallery"`)
	d.do("element", "action", "set_value", "role", "cell", "name", "A1", "value", "=SUM(B1:C1)")
	if now := d.ref(b.Must("do", "look"), `togglebutton "Gallery"`); now != gallery {
		t.Errorf("the side bar's button was %s, and is %s", gallery, now)
	}
	d.do("click", "role", "cell", "name", "A1")
	d.do("wait", "until", "text", "value", "=SUM(B1:C1)")
	testbed.Has(t, b.Must("do", "look"), `text "Sheet 1 of 1"`, `combobox "Font Size"`, `togglebutton "Gallery"?`)
	testbed.Has(t, d.do("window", "action", "list"), "1 window.")
	d.do("key", "keys", "ctrl+End")
	shows("BH3000", "A1")

	// The side bar's trees are GTK's, and their rows lie where they say, unlike what LibreOffice draws itself.
	d.do("open", "target", "soffice --writer", "kind", "app")
	d.do("wait", "until", "element", "value", "Style Inspector", "timeout_s", 40)
	d.do("click", "name", "Style Inspector")
	for _, row := range []string{"Character Styles", "Paragraph Direct Formatting"} {
		d.do("click", "name", row, "role", "cell")
		d.has(d.do("look", "find", row, "role", "cell"), "selected")
	}
}
