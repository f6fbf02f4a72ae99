package e2e_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

const indented = "if a:\n    b(\"é\", [1,\n        2])\n\n    - c 😀\nd"

// TestWriting checks that a write is read back and touches its target alone, by what the application holds afterwards.
func TestWriting(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.bed.Must("cp", "testdata/site", "default:/home/agent/")
	d.serve()
	d.run("in a page", func(d desk) {
		for name, test := range map[string]func(desk){
			"a field that holds something else stops the call": pageMismatch,
			"keys come as from a keyboard":                     pageKeys,
			"a mask gets what was asked":                       pageMasks,
			"indented text stays as it is":                     pageIndents,
			"a form is checked whole, and then filled":         pageFill,
			"a password is in no reply or record":              pagePassword,
			"a person types beyond ASCII":                      personTypes,
			"a terminal gives its whole text":                  pageTerminal,
			"a dialog keeps the keys":                          pageDialogTakesKeys,
		} {
			d.t.Run(name, func(t *testing.T) {
				sub := desk{d.With(t), d.bed.With(t), t}
				sub.visit("fields.html")
				test(sub)
			})
		}
	})
	d.run("in Qt", qtFields)
	d.run("under another application's menu", menuTakesKeys)
}

func literal(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

func pageMismatch(d desk) {
	d.do("type", "name", "Narrow", "text", "5")
	d.has(d.do("type", "name", "Card", "text", "41112222"), "4111 2222")
	d.refused("mismatch", "type", "name", "Deaf", "text", "ab", "submit", true)
	d.has(d.refused("mismatch", "type", "name", "Short", "text", "abcdef\nmore", "no_wait", true), `"abcd"`)
	d.refused("mismatch", "element", "action", "set_value", "name", "Forgetful", "value", "x")
	d.refused("mismatch", "element", "action", "set_value", "name", "Card", "value", "12ab")
	d.holds(`form.narrow.value === "5" && window.sent === undefined`)

	d.do("element", "action", "focus", "name", "Send")
	d.refused("unsupported", "type", "text", "x", "clear", true)
	d.holds(`getSelection().toString() === ""`)
}

// The key verb goes through the display, so the page's record of it is what a keyboard gives.
func pageKeys(d desk) {
	d.do("browser", "action", "eval", "expression", `seen = [];
		for (const type of ["keydown", "keypress", "input", "keyup"]) {
			form.city.addEventListener(type, (e) => e.key === "Shift" || seen.push([type, e.key, e.code, e.keyCode, e.shiftKey, e.data, e.isTrusted]));
		}`)
	d.do("click", "name", "City")
	d.do("key", "keys", "a shift+z 7 shift+2 space minus shift+slash apostrophe")
	d.do("browser", "action", "eval", "expression", `keyboard = seen.splice(0).join("|")`)
	d.do("type", "name", "City", "text", "aZ7@ -?'")
	d.holds(`seen.length === 32 && seen.join("|") === keyboard`)

	// The space that follows the question must not answer it.
	d.do("browser", "action", "eval", "expression", `form.short.oninput = () => { form.short.value === "a" && (window.sure = confirm("Sure?")) }`)
	d.do("type", "name", "Short", "text", "a b")
	d.do("browser", "action", "dialog", "accept", false)
	d.holds(`sure === false && form.short.value === "a b"`)
}

func pageMasks(d desk) {
	d.do("write_file", "path", "~/site/masks.bundle.js", "content", string(testbed.Bundle(d.t, "e2e/testdata/site/masks.js", "--minify")))
	d.visit("masks.html")
	d.do("type", "name", "Phone", "text", "1234567890")
	d.do("type", "name", "Price", "text", "1234.5")
	d.holds(`phone.value === "(12) 3456-7890" && price.value === "1,234.50"`)
}

func pageIndents(d desk) {
	d.do("type", "name", "Notes", "text", indented, "clear", true)
	d.do("element", "action", "set_value", "name", "Code", "value", indented)
	d.holds(`form.notes.value === ` + literal(indented))
	d.holds(`[...code.childNodes].map((line) => line.textContent).join("\n") === ` + literal(indented))

	d.do("element", "action", "select_text", "name", "Code", "value", "- c")
	d.do("type", "text", "Z")
	d.holds(`code.textContent.endsWith("    Z 😀d")`)
	d.refused("ambiguous", "element", "action", "select_text", "name", "Notes", "value", "    ")
	d.refused("not_found", "element", "action", "select_text", "name", "Notes", "value", "absent")

	d.do("type", "name", "Notes", "text", "xy", "pace_ms", 20)
	d.holds(`pressed.join("") === "xy" && form.notes.value.endsWith("\ndxy")`)
	d.refused("limit_exceeded", "type", "text", strings.Repeat("x", 100), "pace_ms", 5000)
}

func pageFill(d desk) {
	fields := func(size string) []testbed.Args {
		return []testbed.Args{{"name": "City", "value": "Oslo"}, {"name": "Size", "value": size}, {"name": "Agree", "value": true},
			{"name": "Day", "value": "2027-03-01"}, {"name": "Narrow", "value": 3}, {"name": "Notes", "value": indented}}
	}
	d.refused("not_found", "fill", "fields", fields("Huge"), "submit", true)
	d.holds(`form.city.value === "" && !form.agree.checked`)
	d.refused("mismatch", "fill", "fields", []testbed.Args{{"name": "Forgetful", "value": "x"}, {"name": "City", "value": "Riga"}}, "submit", true)
	d.holds(`window.sent === undefined`)

	d.do("run_steps", "steps", []testbed.Args{{"do": "fill", "fields": fields("Large"), "submit": true}})
	d.holds(`[sent.city, sent.size, sent.agree, sent.day, sent.narrow].join() === "Oslo,Large,on,2027-03-01,3" && sent.notes === ` + literal(indented))
}

func pagePassword(d desk) {
	said := d.do("type", "name", "Password", "text", "zq-first")
	said += d.refused("mismatch", "type", "name", "Password", "text", "zq-second-is-too-long", "clear", true)
	said += d.do("element", "action", "set_value", "name", "Password", "value", "zq-third")
	said += d.do("fill", "fields", []testbed.Args{{"name": "Password", "value": "zq-fourth"}})
	said += d.do("type", "name", "City", "text", "Oslo\tzq-fifth")
	said += d.do("type", "name", "City", "text", "Riga", "clear", true)
	said += d.do("key", "keys", "Tab z q 6", "no_wait", true)
	said += d.do("type", "text", "zq-7", "no_wait", true)
	d.holds(`form.password.value.length === 7`)
	journal := d.bed.Must("do", "journal", "--json")
	d.has(journal, "Riga")
	d.lacks(said+journal, "zq-", "z q 6")
}

// Each letter needs a key of its own, and Chromium is kept too busy to follow the key map.
func personTypes(d desk) {
	const text = "Привет мир, Ёж é 美"
	d.do("click", "name", "City")
	d.do("exec", "command", "for i in 1 2 3 4; do timeout 20 sh -c 'while [ ! -e calm ]; do :; done' & done; wait", "background", true)
	defer d.sh("touch calm")
	p := d.person("ada")
	screen := p.watch(true, 0, nil)
	defer screen.leave()
	p.call(&action.ConsoleRequest{Action: "take"})
	for _, c := range text {
		if c > 0xff {
			c += 0x01000000
		}
		screen.key(c, true)
		screen.key(c, false)
	}
	screen.catchUp()
	p.call(&action.ConsoleRequest{Action: "release"})
	d.do("wait", "until", "text", "value", text)
	d.holds(`form.city.value === ` + literal(text))
}

func pageTerminal(d desk) {
	d.do("write_file", "path", "~/site/terminal.bundle.js", "content", string(testbed.Bundle(d.t, "e2e/testdata/site/terminal.js", "--minify")))
	d.do("write_file", "path", "~/site/terminal.html", "content", `<!doctype html><body><script src="terminal.bundle.js"></script>`)
	terminal := d.ref(d.visit("terminal.html")+d.do("look"), "terminal")
	d.do("type", "ref", terminal, "text", "echoed")
	d.has(d.do("look", "show", "text", "ref", terminal), "row 1 of the log\nrow 2 of", "row 100 of the log\nECHOED")
}

func pageDialogTakesKeys(d desk) {
	d.do("browser", "action", "eval", "expression", "onbeforeunload = (event) => event.preventDefault(); 0")
	d.do("type", "name", "City", "text", "Oslo")
	d.do("click", "name", "Leave")
	d.refused("covered", "type", "text", " more")
	d.refused("covered", "key", "keys", "ctrl+a")
	d.do("browser", "action", "dialog", "accept", false)
	d.holds(`(onbeforeunload = null, form.city.value === "Oslo")`)
}

func qtFields(d desk) {
	d.fixture("fields.py")
	defer d.do("window", "action", "close", "window", "Fields")
	d.refused("mismatch", "type", "name", "Short", "text", "abcdef")
	d.lacks(d.refused("mismatch", "type", "name", "Password", "text", "zq-too-long"), "zq-")
	d.do("type", "name", "Code", "text", indented)
	d.do("element", "action", "select_text", "name", "Code", "value", "d")
	d.do("type", "text", "end")
	d.do("fill", "fields", []testbed.Args{{"name": "Short", "value": "ab"}, {"name": "Password", "value": "right"},
		{"name": "Count", "value": 7}, {"name": "Agree", "value": true}})
	d.do("click", "name", "Save")
	d.wantEvents(`ab right 'if a:\n    b("é", [1,\n        2])\n\n    - c 😀\nend' 7 True`)
}

func menuTakesKeys(d desk) {
	d.do("write_file", "path", "m.txt", "content", "")
	d.do("open", "target", "m.txt")
	d.do("click", "name", "Applications")
	d.refused("covered", "type", "text", "lost")
	d.refused("covered", "key", "keys", "ctrl+s")
	d.do("key", "keys", "Escape")
	d.do("type", "text", "kept")
	if got := d.saved("m.txt"); got != "kept" {
		d.t.Fatalf("saved %q", got)
	}
}
