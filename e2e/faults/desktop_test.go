//go:build linux

package faults_test

import (
	"os"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestAWoundedDesktop(t *testing.T) {
	t.Parallel()
	r := newRig(t, newBed(t, "CUBICLE_TEMPLATE=desktop"))
	r.install("held.py")
	r.sh("default", "echo '<title>Page</title><button onclick=\"this.textContent=`Pressed`\">Press</button>' >page.html")
	r.play(
		fault{"X killed", func(r rig) { r.killInside("^Xtigervnc"); r.wantEditor() }},
		fault{"Chromium killed", killBrowser},
		fault{"daemon killed in mid-drag", func(r rig) { cutDrag(r, func() { r.kill(r.daemon()) }) }},
		fault{"supervisor killed in mid-drag", func(r rig) { cutDrag(r, func() { r.killInside(supervisor) }) }},
		fault{"worker killed in mid-drag", func(r rig) { cutDrag(r, func() { r.killInside(worker) }) }},
	)
}

// install copies a fixture into default's workspace.
func (r rig) install(name string) {
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		r.t.Fatal(err)
	}
	r.client.Must("write_file", testbed.Args{"path": name, "content": string(text)})
}

// wantEditor shows that windows, the tree and the keyboard all work.
func (r rig) wantEditor() {
	r.t.Helper()
	file := r.name("note") + ".txt"
	r.sh("default", "touch "+file)
	r.until("", "look", nil)
	r.client.Must("open", testbed.Args{"target": "/workspace/" + file})
	r.client.Must("type", testbed.Args{"text": "still here"})
	r.until("still here", "look", testbed.Args{"window": file})
	r.client.Must("key", testbed.Args{"keys": "ctrl+s"})
	r.until("still here", "read_file", testbed.Args{"path": file})
	r.client.Must("window", testbed.Args{"action": "close", "window": file})
}

func killBrowser(r rig) {
	press := func() {
		r.client.Must("open", testbed.Args{"target": "file:///workspace/page.html"})
		r.client.Must("click", testbed.Args{"name": "Press", "role": "button"})
		r.until("Pressed", "look", nil)
	}
	press()
	const browser = "^[^ ]*/chromium .*--remote-debugging-pipe"
	r.killInside(browser)
	press()
	r.killInside(browser)
	r.until("left: 0.", "exec", testbed.Args{"command": "echo left: $(pgrep -cx chromium)."})
}

// cutDrag does harm while a button and a key are down, in a drag that would go on for 100 s.
// With Shift, a press on the desktop would open its menu.
func cutDrag(r rig, harm func()) {
	var path []testbed.Args
	for n := range 1000 {
		path = append(path, testbed.Args{"x": 1100 + n%2*50, "y": 600})
	}
	r.until("", "look", nil)
	drag := r.begin("drag", testbed.Args{"path": path, "step_ms": 100, "modifiers": "ctrl"})
	held := testbed.Args{"command": "python3 held.py"}
	r.until("held: control left.", "exec", held)
	harm()
	r.wantIn(drag(), "outcome_unknown")
	r.until("held: nothing.", "exec", held)
	r.until("", "look", testbed.Args{"show": "screenshot"})
}
