package main

import (
	"fmt"
	"strings"
)

// variation holds other inputs for a job, and the judge of a replay with them.
type variation struct {
	sets [replaySets]inputs
	// state is called before the replay. It returns a source outside Cubicle, and what that must give afterwards.
	state func(j *jobRun, in inputs) (source func() string, want string)
}

// vary makes the sets from their names and rows of values.
func vary(names string, rows ...[]string) (sets [replaySets]inputs) {
	for i, row := range rows {
		sets[i] = inputs{}
		for column, name := range strings.Fields(names) {
			sets[i][name] = row[column]
		}
	}
	return sets
}

func set(values ...string) []string { return values }

const (
	squares = "squares = [n * n for n in range(5)]\nprint(sum(squares))"
	greeter = "def greet(name):\n    return f\"Hej {name}\"\n\nprint(greet(\"Åsa\"))"
	oneLine = "print(7 * 6)"
)

var sourceVariation = variation{
	sets: vary("program second ending",
		set(squares, "pairs = {\n    'a': (1, 2),\n}", "\nlen(pairs)"), set(oneLine, greeter, "\nx = 1"), set(greeter, "y = 2", "\nprint(y)")),
	state: func(j *jobRun, in inputs) (func() string, string) { return j.script("state()"), in["second"] + "\n" },
}

var gridVariation = variation{
	// The second order's customer is another than the recorded one's.
	sets: vary("order was customer", set("Order 1324", "Chen", "Åsa Lind"), set("Order 1250", "Farah", "Li"), set("Order 1498", "Boris", "O'Neil & Co")),
	state: func(j *jobRun, in inputs) (func() string, string) {
		const changed = "[state().shown.length, state().shown.filter((row) => row.customer === %q).map((row) => row.order)]"
		return j.script(fmt.Sprintf(changed, in["customer"])), "500," + in["order"]
	},
}

var notesVariation = variation{
	sets: vary("text second ending",
		set(squares, "Monday:\n  - paint\n  - rest", " till noon"), set("x", "One line", " and more"), set(greeter, "Tea (green)\nMilk", " für Åsa")),
	state: func(j *jobRun, in inputs) (func() string, string) {
		return j.shell("cat notes.txt"), in["second"] + in["ending"]
	},
}

func builtTwice(j *jobRun, in inputs) (func() string, string) {
	return j.shell("cat " + in["file"]), "run0\nrun4"
}

// variations has a row for each job that types into somebody else's software.
var variations = map[string]variation{
	"monaco/rewrite":     sourceVariation,
	"codemirror/rewrite": sourceVariation,
	"ace/rewrite":        sourceVariation,
	"ag-grid/edit":       gridVariation,
	"tabulator/edit":     gridVariation,
	"mousepad/notes":     notesVariation,
	"geany/notes":        notesVariation,
	"featherpad/notes":   notesVariation,
	"codemirror/replace": {vary("find with", set("items", "goods"), set("LIMIT", "N"), set("price", "net_cost")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.script("state()"), strings.ReplaceAll(j.script("state()")(), in["find"], in["with"])
		}},
	"xterm/build":       {vary("file", set("log.out"), set("a"), set("second-try.txt")), builtTwice},
	"mousepad/terminal": {vary("file text", set("log.out", "found"), set("a", "b.c"), set("second-try.txt", "x")), builtTwice},
	"quill/letter": {vary("greeting first second", set("Hello Åsa", "Nails", "Two hammers"), set("Hi", "A", "B"), set("To whom it concerns", "12 planks", "Glue")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.script("html()"), fmt.Sprintf("<p><strong>%s</strong></p><ul><li>%s</li><li>%s</li></ul>", in["greeting"], in["first"], in["second"])
		}},
	"fullcalendar/plan": {vary("title", set("Lunch with Åsa"), set("Q2"), set("Audit (part 2)")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.script(fmt.Sprintf("[state().events.Dentist, state().events[%q], state().view]", in["title"])), "2027-03-19,2027-04-22,March 2027"
		}},
	"react-select/order": {vary("city size count", set("Zagreb", "Small", "12"), set("Lisbon", "Medium", "1"), set("Oslo", "Large", "300")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.script("state()"), fmt.Sprintf("city=%s&size=%s&extras=Tracking&extras=Gift wrap&count=%s", in["city"], in["size"], in["count"])
		}},
	"jsoneditor/shop": {vary("city nuts", set("São Paulo", "7"), set("A", "1200"), set("St John's (east)", "0")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.script("[state().city, state().open, state().stock.nuts, state().stock.bolts]"), in["city"] + ",false," + in["nuts"] + ",12"
		}},
	"flatpickr/dates": {vary("hour", set("09"), set("23"), set("10")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.script("[state().delivery, state().holiday]"), "2027-04-22 " + in["hour"] + ":00,2027-07-12 to 2027-07-23"
		}},
	"gitea/issue": {vary("title body", set("Login fails on page 2", "It says **no**.\n\nTwice."), set("Typo", ""), set("Åsa's basket is empty", "One line")),
		func(j *jobRun, in inputs) (func() string, string) {
			const issue = `a.filter((i) => i.title === %q).map((i) => [i.body.replaceAll("\r", ""), i.labels[0]?.name])`
			return j.gitea("repos/tester/shop/issues", fmt.Sprintf(issue, in["title"])), in["body"] + ",urgent"
		}},
	"gitea/repository": {vary("name about", set("kitchen-2027", "Tiles and taps"), set("x", ""), set("Notes.old", "Åsa's notes (private)")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.gitea("repos/tester/"+in["name"], "[a.description, a.private, a.empty]"), in["about"] + ",true,false"
		}},
	"gitea/file": {vary("path program", set("squares.py", squares), set("NOTES", "Nothing yet"), set("answer.txt", oneLine)),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.gitea("repos/tester/shop/contents/"+in["path"], "atob(a.content)"), in["program"]
		}},
	"jupyterlab/notebook": {vary("program", set(squares), set(greeter), set(oneLine)),
		func(j *jobRun, in inputs) (func() string, string) {
			const firstCell = `python3 -c 'import json, sys; print(*json.load(sys.stdin)["cells"][0]["source"], sep="")' <"$(ls -t *.ipynb | head -1)"`
			return j.shell(firstCell), in["program"]
		}},
	"jupyterlab/text": {vary("text file", set("Monday:\n  - paint", "week 12.txt"), set("x", "a.md"), set(greeter, "greet.py")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.shell("cat '" + in["file"] + "'"), in["text"]
		}},
	"chromium/bookmark": {vary("name", set("Letter to Åsa"), set("Q"), set("Draft 2 (old)")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.script(`chrome.bookmarks.search("quill").then((found) => found.map((mark) => mark.title))`), in["name"]
		}},
	"writer/paragraphs": {
		vary("greeting day name", set("Hello Åsa", "It is late.", "Boris Orlov"), set("Hi", "It comes at 9.", "Li"), set("Dear all", "We will call.", "Dana")),
		func(j *jobRun, in inputs) (func() string, string) {
			want := in["greeting"] + "\nYour parcel left the depot today.\n" + in["day"] + "\nKind regards\n" + in["name"]
			return j.shell(office + "; grep -c '" + in["day"] + "' letter.fodt"), want + "\n1"
		}},
	"writer/replace": {vary("find with", set("depot", "main store"), set("Monday", "3 May"), set("regards", "wishes")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.shell(office), strings.ReplaceAll(j.shell(office)(), in["find"], in["with"])
		}},
	"writer/properties": {vary("title subject", set("Invoice 12", "Nails for Åsa"), set("A", "B"), set("Reminder", "Second notice")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.shell(`for tag in title subject; do grep -oP "<dc:$tag>\K[^<]*" letter.fodt; done`), in["title"] + "\n" + in["subject"]
		}},
	"calc/cells": {vary("item count", set("Hinges", "1250"), set("M8", "0"), set("Pins for Åsa", "7")),
		func(j *jobRun, in inputs) (func() string, string) {
			want := fmt.Sprintf("Item,Count\nBolts,%s\n%s,30\nWashers,7\n,=SUM(B2:B4)\n1", in["count"], in["item"])
			return j.shell(office + "; grep -c '>" + in["item"] + "<' stock.fods"), want
		}},
	"calc/name-box": {vary("header first second", set("Weight", "120", "45"), set("Kg", "1", "1"), set("Shelf row", "0", "999")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.shell(office), fmt.Sprintf("Item,Count,%s\nBolts,12,%s\nNuts,30,\nWashers,7,%s", in["header"], in["first"], in["second"])
		}},
	"impress/slides": {vary("title line", set("Budget 2028", "What Åsa needs"), set("Q1", "Up"), set("Thanks", "Any questions?")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.shell(office), in["title"] + ",Results of the year\n" + in["title"] + "," + in["line"]
		}},
	"gimp/scale": {vary("width", set("80"), set("640"), set("240")),
		func(j *jobRun, in inputs) (func() string, string) {
			heights := map[string]string{"80": "50", "640": "400", "240": "150"}
			return j.shell(photoSize), "size = " + in["width"] + " x " + heights[in["width"]]
		}},
	"vlc/preferences": {vary("filter", set("private"), set("x"), set(".*trailer.*")),
		func(j *jobRun, in inputs) (func() string, string) {
			const saved = `grep -E '^(qt-pause-minimized|playlist-tree|qt-notification|qt-recentplay-filter)=' ~/.config/vlc/vlcrc | sort`
			return j.shell(saved), "playlist-tree=1\nqt-notification=2\nqt-pause-minimized=1\nqt-recentplay-filter=" + in["filter"]
		}},
	"thunderbird/folders": {vary("folder", set("Offers 2027"), set("A"), set("Travel")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.shell("cd ~/.thunderbird/audit/Mail/Local*; find . -name '" + in["folder"] + "'"), "./Projects.sbd/" + in["folder"]
		}},
	"thunderbird/draft": {vary("to subject body",
		set("boris@example.test", "Invoice 12", "Please pay."), set("li@example.test", "Hi", "Yes"), set("dana.b@example.test", "Re: nails", "We have none.")),
		func(j *jobRun, in inputs) (func() string, string) {
			const lines = `cd ~/.thunderbird/audit/Mail/Local*; tr -d '\r' <Drafts | grep -xF -e 'To: %s' -e 'Subject: %s' -e '%s' | sort -u | wc -l`
			return j.shell(fmt.Sprintf(lines, in["to"], in["subject"], in["body"])), "3"
		}},
	"thunar/tidy": {vary("folder file", set("Archive 2027", "old list.txt"), set("b", "a.md"), set("Åsa", "README")),
		func(j *jobRun, in inputs) (func() string, string) {
			return j.shell("find . -name notes.txt -o -name '" + in["file"] + "'"), "./" + in["folder"] + "/" + in["file"]
		}},
}
