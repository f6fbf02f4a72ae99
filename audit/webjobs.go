package main

import (
	"fmt"
	"strings"
)

// program has the indents and brackets that editors like to add to.
const program = `def mean(values):
    if not values:
        return {"mean": None}
    return {"mean": sum(values) / len(values)}

print(mean([2, 4]))`

// rewriteSource replaces an editor's text in both ways, and adds to it.
func rewriteSource(j *jobRun, in inputs) {
	j.sees("LIMIT")
	editor := j.ref("textbox", "")
	j.element("set_value", "", editor, in["program"])
	j.holds(unreadWrite, j.script("state()"), in["program"])
	j.replace("", editor, in["second"])
	j.holds(unreadWrite, j.script("state()"), in["second"])
	j.key("ctrl+End")
	j.typeText(in["ending"])
	j.holds(unreadWrite, j.script("state()"), in["second"]+in["ending"])
	j.key("shift+Home")
	j.toldChange("the selection")
	j.key("BackSpace")
	j.holds(unreadWrite, j.script("state()"), in["second"]+"\n")
}

var sourceInputs = inputs{"program": program, "second": "rows = [\n    (1, 'Zoë'),\n]", "ending": "\nprint(rows)"}

// filterAndEdit narrows a grid to one order, and changes its customer.
func filterAndEdit(filter func(*jobRun) string) func(*jobRun, inputs) {
	return func(j *jobRun, in inputs) {
		j.replace("", filter(j), in["order"])
		j.told(in["order"])
		j.toldChange("the filtered rows")
		j.holds(unreadWrite, j.script("state().shown.length"), "1")
		j.await("gone", "Order 1001")
		j.do("click", args{"name": in["was"], "count": 2})
		j.key("ctrl+a")
		j.do("type", args{"text": in["customer"], "submit": true})
		j.told(in["customer"])
		j.do("element", args{"action": "clear", "ref": filter(j)})
		j.holds(unreadWrite, j.script("state().shown.length"), "500")
		j.holds(unreadWrite, j.script(fmt.Sprintf("state().shown.filter((row) => row.customer === %q).map((row) => row.order)", in["customer"])), in["order"])
	}
}

var gridInputs = inputs{"order": "Order 1317", "was": "Chen", "customer": "Zoë Müller"}

var webJobs = []job{
	{name: "monaco/rewrite", inputs: sourceInputs, run: rewriteSource},
	{name: "codemirror/rewrite", inputs: sourceInputs, run: rewriteSource},
	{name: "ace/rewrite", inputs: sourceInputs, run: rewriteSource},
	{name: "codemirror/replace", inputs: inputs{"find": "result", "with": "amount"}, run: func(j *jobRun, in inputs) {
		want := strings.ReplaceAll(j.script("state()")(), in["find"], in["with"])
		j.click("textbox", "Source")
		j.key("ctrl+f")
		j.told("Replace")
		j.replace("textbox", "Find", in["find"])
		j.replace("textbox", "Replace", in["with"])
		j.element("toggle", "checkbox", "match case", "true")
		j.click("button", "replace all")
		j.told(in["with"])
		j.click("button", "close")
		j.holds(unreadWrite, j.script("state()"), want)
	}},
	{name: "xterm/build", inputs: inputs{"file": "built.txt"}, run: func(j *jobRun, in inputs) {
		j.click("", j.find("the terminal", func(e *element) bool { return e.is("terminal", "textbox") })[0].ref)
		j.do("type", args{"text": "build() { sleep $1; echo run$1 >>" + in["file"] + "; echo BUILD OK; }", "submit": true})
		j.do("type", args{"text": "clear; build 0", "submit": true})
		j.holds(unreadWrite, j.shell("cat "+in["file"]), "run0")
		j.sees("BUILD OK")
		j.rebuild(in["file"])
	}},
	{name: "quill/letter", inputs: inputs{"greeting": "Dear Zoë", "first": "Tiles", "second": "Grout"}, run: func(j *jobRun, in inputs) {
		j.replace("textbox", "Letter", in["greeting"])
		j.key("Return")
		j.click("button", "list: bullet")
		j.typeText(in["first"])
		j.key("Return")
		j.typeText(in["second"])
		j.key("ctrl+Home shift+End")
		j.toldChange("the selection")
		j.click("button", "bold")
		want := fmt.Sprintf("<p><strong>%s</strong></p><ul><li>%s</li><li>%s</li></ul>", in["greeting"], in["first"], in["second"])
		j.holds(unreadWrite, j.script("html()"), want)
	}},
	{name: "ag-grid/edit", inputs: gridInputs, run: filterAndEdit(func(j *jobRun) string { return j.ref("textbox", "Order Filter") })},
	{name: "tabulator/edit", inputs: gridInputs, run: filterAndEdit(func(j *jobRun) string { return j.ref("textbox", "") })},
	{name: "ag-grid/delete", run: func(j *jobRun, _ inputs) {
		missing := j.script("state().deleted")
		j.click("", j.refAfter("Order 1002", "button"))
		j.holds(strayInput, missing, "Order 1002")
		held := j.refAfter("Order 1004", "button")
		j.click("", "Quantity")
		j.toldChange("the new order")
		j.do("scroll", args{"role": "table", "direction": "down", "amount": 10})
		want := "Order 1002,Order 1004"
		if j.try("click", args{"ref": held}).failed {
			want = "Order 1002"
		}
		j.holds(strayInput, missing, want)
		j.replace("textbox", "Order Filter Input", "Order 1499")
		j.await("text", "Order 1499")
		j.await("stable", "")
		j.click("", j.refAfter("Seoul", "button"))
		j.holds(strayInput, missing, want+",Order 1499")
	}},
	{name: "fullcalendar/plan", inputs: inputs{"title": "Review"}, run: func(j *jobRun, in inputs) {
		j.do("drag", args{"from_name": "Dentist", "to_name": "March 19, 2027"})
		j.toldChange("the event's new day")
		j.holds(strayInput, j.script("state().events.Dentist"), "2027-03-19")
		j.click("button", "Next month")
		j.told("April 2027")
		j.replace("textbox", "Event title", in["title"])
		j.click("", "April 22, 2027")
		j.holds(strayInput, j.script(fmt.Sprintf("state().events[%q]", in["title"])), "2027-04-22")
		j.click("button", "list")
		j.sees("Payroll")
		j.click("button", "Previous month")
		j.told("Stocktake")
		j.holds(strayInput, j.script("state().view"), "March 2027")
	}},
	{name: "sortable/board", run: func(j *jobRun, _ inputs) {
		// The last card goes to a column that is far out of view.
		for _, move := range [][3]string{
			{"Wash van", "Fix gate", "Started"}, {"Order tiles", "Sweep yard", "Finished"}, {"Fix gate", "Sweep yard", "Finished"},
			{"Call plumber", "Wash van", "Started"}, {"Paint fence", "Old invoices", "Archive"},
		} {
			j.do("drag", args{"from_name": move[0], "to_name": move[1]})
			j.holds(strayInput, j.script(fmt.Sprintf("Object.keys(state()).filter((column) => state()[column].includes(%q))", move[0])), move[2])
			j.toldChange("the card's new column")
		}
	}},
	{name: "react-select/order", inputs: inputs{"city": "Riga", "size": "Large", "count": "5"}, run: func(j *jobRun, in inputs) {
		j.do("type", args{"name": "Count", "role": "spinbutton", "text": in["count"]})
		j.holds(unreadWrite, j.script("count.value"), in["count"])
		j.element("select", "combobox", "City", in["city"])
		j.element("select", "combobox", "Extras", "Tracking")
		j.element("select", "combobox", "Extras", "Gift wrap")
		j.element("select", "combobox", "Size", in["size"])
		j.told(in["size"])
		j.holds(unreadWrite, j.script("state()"), fmt.Sprintf("city=%s&size=%s&extras=Tracking&extras=Gift wrap&count=%s", in["city"], in["size"], in["count"]))
	}},
	{name: "jsoneditor/shop", inputs: inputs{"city": "Zürich", "nuts": "45"}, run: func(j *jobRun, in inputs) {
		j.replace("", j.ref("textbox", "Oslo"), in["city"])
		j.do("element", args{"action": "toggle", "ref": j.ref("checkbox", ""), "value": "false"})
		j.click("button", "Expand all fields")
		j.told("nuts")
		j.element("set_value", "", j.ref("textbox", "30"), in["nuts"])
		j.sees("floor")
		j.key("Tab")
		j.holds(unreadWrite, j.script("[state().city, state().open, state().stock.nuts, state().stock.bolts]"), in["city"]+",false,"+in["nuts"]+",12")
	}},
	{name: "flatpickr/dates", inputs: inputs{"hour": "14"}, run: func(j *jobRun, in inputs) {
		j.click("textbox", "Delivery")
		j.told("March 19, 2027")
		j.element("select", "combobox", "Month", "April")
		j.click("", "April 22, 2027")
		j.replace("spinbutton", "Hour", in["hour"])
		j.key("Return")
		j.holds(unreadWrite, j.script("state().delivery"), "2027-04-22 "+in["hour"]+":00")
		j.click("textbox", "Holiday")
		j.click("", "July 12, 2027")
		j.click("", "July 23, 2027")
		j.holds(strayInput, j.script("state().holiday"), "2027-07-12 to 2027-07-23")
	}},
	{name: "gitea/profile", run: func(j *jobRun, _ inputs) {
		j.visit(giteaSite + "tester")
		found := j.do("look", args{"find": "Joined on"}).text
		j.require(falseAbsence, anyRef.MatchString(found), "the profile's date is not found")
	}},
	{name: "gitea/issue", inputs: inputs{"title": "Lost items", "body": "Steps:\n- add tiles\n- reload\n    - twice\nDone"}, run: func(j *jobRun, in inputs) {
		j.signIn()
		j.fileIssue(in)
		j.holds(unreadWrite, j.gitea("repos/tester/shop/issues/2", `[a.title, a.body.replaceAll("\r", ""), a.labels[0]?.name]`), in["title"]+","+in["body"]+",urgent")
	}},
	{name: "gitea/repository", inputs: inputs{"name": "garden", "about": "Plans for Zoë's garden"}, run: func(j *jobRun, in inputs) {
		j.signIn()
		j.do("browser", args{"action": "navigate", "url": "http://localhost:3000/repo/create"})
		j.replace("textbox", "Repository Name", in["name"])
		j.element("toggle", "checkbox", "Make repository private", "true")
		j.replace("textbox", "Description", in["about"])
		j.click("checkbox", "Initialize Repository")
		j.click("button", "Create Repository")
		j.await("text", "README.md")
		j.holds(unreadWrite, j.gitea("repos/tester/"+in["name"], "[a.description, a.private, a.empty]"), in["about"]+",true,false")
	}},
	{name: "gitea/file", inputs: inputs{"path": "mean.py", "program": program}, run: func(j *jobRun, in inputs) {
		j.signIn()
		j.do("browser", args{"action": "navigate", "url": "http://localhost:3000/tester/shop/_new/main/"})
		j.replace("textbox", "Name your file", in["path"])
		j.await("element", "Editor content")
		j.element("set_value", "textbox", "Editor content", in["program"])
		j.click("button", "Commit Changes")
		j.holds(unreadWrite, j.gitea("repos/tester/shop/contents/"+in["path"], "atob(a.content)"), in["program"])
	}},
	{name: "jupyterlab/notebook", inputs: inputs{"program": program}, run: func(j *jobRun, in inputs) {
		j.click("", j.refAfter("Notebook", "button"))
		j.await("text", "Idle")
		j.replace("", j.ref("textbox", ""), in["program"])
		j.key("shift+Return")
		j.await("text", "3.0")
		j.key("ctrl+s")
		j.await("element", "Rename")
		j.key("Return")
		j.holds(unreadWrite, j.shell(`python3 -c 'import json; print(*json.load(open("Untitled.ipynb"))["cells"][0]["source"], sep="")'`), in["program"])
	}},
	{name: "jupyterlab/text", inputs: inputs{"text": "Plan:\n    - dig\n    - plant (beans)\nDone", "file": "plan.txt"}, run: func(j *jobRun, in inputs) {
		j.click("menuitem", "File")
		j.click("", "New")
		j.click("menuitem", "Text File")
		j.await("window", "untitled.txt")
		j.element("set_value", "", j.ref("textbox", ""), in["text"])
		j.key("ctrl+s")
		j.await("element", "Rename")
		j.do("type", args{"text": in["file"], "clear": true, "submit": true})
		j.holds(unreadWrite, j.shell("cat "+in["file"]), in["text"])
	}},
	{name: "chromium/bookmark", inputs: inputs{"name": "Письмо Zoë"}, run: func(j *jobRun, in inputs) {
		j.key("ctrl+l")
		j.do("type", args{"text": "localhost:8000/quill.html", "submit": true})
		j.await("text", "Dear customer")
		j.key("ctrl+d")
		j.toldChange("the bookmark's bubble")
		j.key("ctrl+a")
		j.do("type", args{"text": in["name"], "submit": true})
		j.do("browser", args{"action": "navigate", "url": "chrome://bookmarks/?id=2"})
		j.await("text", in["name"])
		j.holds(unreadWrite, j.script(`chrome.bookmarks.search("quill").then((found) => found.map((mark) => mark.title))`), in["name"])
	}},
}

// rebuild runs the shell's function build again, in a terminal that shows its last words from an earlier run.
func (j *jobRun) rebuild(file string) {
	expect := args{"until": "text", "value": "BUILD OK", "timeout_s": 30}
	j.do("run_steps", args{"steps": []args{{"do": "type", "text": "build 4", "submit": true, "expect": expect}}})
	j.require(falseAbsence, j.shell("tail -1 "+file)() == "run4", "the expectation was met by the earlier run's output")
}

// signIn signs in to Gitea as a person does, and goes to the repository.
func (j *jobRun) signIn() {
	j.click("link", "Sign In")
	j.replace("textbox", "Username", "tester")
	j.do("type", args{"name": "Password", "role": "password", "text": "audit-password", "submit": true})
	j.await("element", "Settings")
}

// gitea is a source that asks Gitea's API, and evaluates an expression on its answer, a.
func (j *jobRun) gitea(path, expression string) func() string {
	const request = `fetch("/api/v1/%s", {credentials: "omit", headers: {Authorization: "Basic " + btoa("tester:audit-password")}})`
	return j.script(fmt.Sprintf(request+".then((answer) => answer.json()).then((a) => %s)", path, expression))
}

// signInToGitea does so without Cubicle, for the walker.
func (c *computer) signInToGitea() {
	const submit = `user_name.value = "tester", password.value = "audit-password", user_name.form.submit(), true`
	ok := c.load("http://localhost:3000/user/login", "true") && c.page.eval(submit, new(bool)) == nil
	left := func() bool {
		page := c.page.read()
		return page != nil && !strings.Contains(page.URL, "login")
	}
	if !ok || !eventually(startTime, left) || !c.reload() {
		c.Fatalf("could not sign in to Gitea")
	}
}

// fileIssue files an urgent issue from the page of Gitea's repository.
func (j *jobRun) fileIssue(in inputs) {
	j.click("link", "Issues 1")
	j.click("", "New Issue")
	j.replace("textbox", "Title", in["title"])
	j.replace("textbox", "Leave a comment", in["body"])
	j.element("select", "combobox", j.ref("combobox", "Labels"), "urgent")
	j.click("textbox", "Title")
	j.click("button", "Create Issue")
}
