package e2e_test

import "github.com/cubicle-computer/cubicle/internal/testbed"

func effects(d desk) {
	d.fixture("controls3.py")
	d.has(d.do("click", "x", 1270, "y", 790, "count", 0), "No visible effect")

	// The label changes 700 ms later, and the next call can be of any kind.
	first := d.do("click", "name", "Slow")
	next := d.do("exec", "command", "sleep 1")
	d.has(first+next, `text "Finished late"; was named "Idle"`)
	d.lacks(d.do("exec", "command", "true"), "Before this call")

	d.lacks(d.do("click", "name", "Agree", "no_wait", true), "checked", "No visible effect")
	d.has(d.do("wait", "until", "stable", "stable_ms", 200), "Before this call", `checkbox "Agree" (focused, checked)`)
}

func film(d desk) {
	d.fixture("canvas.py film")
	d.has(d.refused("timeout", "wait", "until", "stable", "timeout_s", 1), "120x90 at 550,120")
	for range 3 {
		d.lacks(d.do("click", "x", 200, "y", 300), "still changing")
	}
	d.has(d.do("key", "keys", "w"), "Pixels changed in the area")
}

func waits(d desk) {
	d.has(d.refused("timeout", "wait", "until", "window", "value", "Controls", "timeout_s", 0.2), "Controls")
	d.do("exec", "command", "sleep 0.3; python3 ~/controls3.py", "background", true)
	d.do("wait", "until", "window", "value", "controls")
	d.has(d.do("wait", "until", "element", "role", "button", "value", "Submit"), "(disabled)")
	d.has(d.refused("timeout", "wait", "until", "enabled", "value", "Submit", "timeout_s", 0.2), "(disabled)")
	d.do("type", "name", "Your name", "text", "x", "no_wait", true)
	d.do("wait", "until", "enabled", "value", "Submit")

	d.do("click", "name", "Slow", "no_wait", true)
	d.has(d.do("wait", "until", "text", "value", "finished"), "Finished late")
	d.do("wait", "until", "gone", "value", "Idle")
	victim := d.ref(d.do("look", "find", "victim"), `button "Victim"`)
	d.refused("timeout", "wait", "until", "gone", "ref", victim, "timeout_s", 0.2)
	d.do("click", "name", "Replace", "no_wait", true)
	d.do("wait", "until", "gone", "ref", victim)

	// A text is searched whole, though an outline shows only a part of it.
	d.sh("(seq 3000; echo needle; seq 3000) > long.txt")
	editor := d.ref(d.do("open", "target", "long.txt"), "textbox")
	d.do("wait", "until", "text", "value", "needle")
	d.has(d.do("look", "show", "text", "ref", editor), "1\n2\n3\n", "cursor=")
	d.has(d.do("look", "show", "text", "ref", editor, "cursor", 2999), "3000\nneedle\n")
}

func nativeEffects(d desk) {
	d.sh("echo 'hello world' > note.sh")
	d.has(d.do("open", "target", "note.sh", "app", "mousepad"), "note.sh - Mousepad")
	d.refused("not_found", "open", "target", "none.txt", "app", "mousepad")
	d.has(d.do("key", "keys", "shift+End"), `Selected text: "hello world"`)
	d.do("click", "name", "Document")
	d.has(d.do("click", "name", "Line Ending", "count", 0), `"Unix (LF)"`)
}

func freshOutput(d desk) {
	d.do("open", "target", "terminal")
	run := func(command string, seconds float64) string {
		expect := testbed.Args{"until": "text", "value": "BUILD OK", "timeout_s": seconds}
		return d.Call("run_steps", testbed.Args{"steps": []testbed.Args{{"do": "type", "text": command, "submit": true, "expect": expect}}}).Text
	}
	d.lacks(run("echo BUILD OK", 20), "timeout")
	d.has(run("false && echo BUILD OK", 0.3), "timeout")
	d.lacks(run("sleep 0.5; touch built; echo BUILD OK", 20), "timeout")
	d.sh("test -e built")
}

func drawnWords(d desk) {
	d.fixture("canvas.py")
	d.refused("timeout", "wait", "until", "gone", "value", "Pineapple", "timeout_s", 0.1)
	d.events()
	d.do("click", "name", "Pineapple")
	d.has(d.events(), "press 1")
	d.do("key", "keys", "w")
	d.do("wait", "until", "text", "value", "Watermelon")
	d.do("wait", "until", "gone", "value", "Pineapple")
}
