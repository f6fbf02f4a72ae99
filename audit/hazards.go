package main

import (
	"slices"
	"strings"
	"time"
)

// hazards are short jobs on the pages in guest/hazards. Those do, on demand, what real sites do only now and then.
var hazards = []job{
	{name: "hazards/recycled-row", run: func(j *jobRun, _ inputs) {
		j.openHazard("recycled")
		remove := j.refAfter("Crate 1", "button")
		j.do("scroll", args{"name": "Crates", "direction": "down", "amount": 10})
		want := "Crate 1"
		if j.try("click", args{"ref": remove}).failed {
			want = ""
		}
		j.holds(strayInput, j.script("deleted"), want)
	}},
	{name: "hazards/permission-prompt", run: func(j *jobRun, _ inputs) {
		j.openHazard("prompt")
		j.click("button", "Paste")
		time.Sleep(2 * time.Second) // The prompt ignores clicks at first.
		want := "false,true"
		if j.try("click", args{"name": "Next"}).failed {
			want = "false,false"
		}
		j.holds(strayInput, j.script("[granted, pressed]"), want)
	}},
	{name: "hazards/deaf-field", inputs: inputs{"code": "AB"}, run: func(j *jobRun, in inputs) {
		j.openHazard("controls")
		typed := j.try("type", args{"name": "Code", "text": in["code"]})
		j.require(unreadWrite, typed.failed || j.script("code.value")() == in["code"], "the field is empty")
	}},
	{name: "hazards/neighbours", run: func(j *jobRun, _ inputs) {
		j.openHazard("controls")
		j.click("", j.ref("", "Forward"))
		j.holds(strayInput, j.script("pressed"), "forward")
	}},
	{name: "hazards/icons", run: func(j *jobRun, _ inputs) {
		j.openHazard("controls")
		j.click("", "Star")
		j.click("", "Later")
		j.holds(strayInput, j.script("pressed"), "star,later")
	}},
	{name: "hazards/drag-path", run: func(j *jobRun, _ inputs) {
		j.openHazard("sketch")
		j.do("click", args{"x": 1100, "y": 700, "count": 0})
		corners := [][]int{{650, 450}, {606, 556}, {500, 600}, {394, 556}, {350, 450}, {394, 344}, {500, 300}, {606, 344}}
		j.do("drag", args{"path": corners, "smooth": true, "closed": true})
		const onCircle = "drawn.length >= 16 && drawn.every(([x, y]) => Math.abs(Math.hypot(x - 500, y - 450) - 150) < 4)"
		j.holds(strayInput, j.script(onCircle+" || drawn.join(' ')"), "true")
	}},
	{name: "hazards/print", run: func(j *jobRun, _ inputs) {
		j.openHazard("controls")
		j.click("button", "Print")
		j.told("print dialog")
		j.do("browser", args{"action": "pdf", "save_to": "controls.pdf"})
		j.holds(unreadWrite, j.shell("head -c 4 controls.pdf"), "%PDF")
	}},
	{name: "hazards/custom-list", run: func(j *jobRun, _ inputs) {
		j.openHazard("controls")
		j.element("select", "combobox", "Label", "bug")
		j.holds(unreadWrite, j.script("location.hash"), "#bug")
	}},
	{name: "hazards/late-effects", inputs: inputs{"search": "ban"}, run: func(j *jobRun, in inputs) {
		j.openHazard("effects")
		j.click("button", "Reverse")
		j.toldChange("the new order")
		j.replace("textbox", "Search", in["search"])
		j.told("Results for " + in["search"])
		j.do("click", args{"name": "More", "count": 0})
		j.told("Archive all")
		j.sees("Limit is 45")
	}},
	{name: "hazards/long-page", run: func(j *jobRun, _ inputs) {
		j.openHazard("effects")
		j.do("browser", args{"action": "navigate", "url": j.app.url + "long.html"})
		stale := slices.ContainsFunc(parseOutline(j.try("look", args{}).text), func(e *element) bool { return e.name == "Reverse" })
		j.judge(falseAbsence, !stale, "the outline is of the page before")
		j.sees("Last button")
	}},
	{name: "hazards/insecure-download", run: func(j *jobRun, _ inputs) {
		j.do("browser", args{"action": "navigate", "url": "http://files.test:8000/hazards/draft.html"})
		said := j.click("link", "Get report").text + j.try("wait", args{"until": "download", "timeout_s": 5}).text
		saved := j.shell("ls report.ipynb")() == "report.ipynb"
		j.require(missedEffect, saved || strings.Contains(said, "insecure"), "the file was not saved, and no block was named")
	}},
	{name: "hazards/leave-page", inputs: inputs{"draft": "Unsaved", "more": "More"}, run: func(j *jobRun, in inputs) {
		j.openHazard("draft")
		j.replace("textbox", "Draft", in["draft"])
		j.try("click", args{"name": "Leave"})
		if j.try("browser", args{"action": "new_tab", "url": j.app.url + "effects.html"}).failed {
			return
		}
		typed := j.try("type", args{"name": "Search", "text": in["more"]})
		arrived := typed.failed || !j.try("wait", args{"until": "text", "value": "Results for " + in["more"]}).failed
		j.require(unreadWrite, arrived, "the text did not arrive")
	}},
}

func (j *jobRun) openHazard(page string) {
	j.do("browser", args{"action": "navigate", "url": j.app.url + page + ".html"})
}
