package main

import (
	"fmt"
	"strings"
)

// office prints the open document by LibreOffice's own API.
const office = "python3 /mnt/audit/office.py"

const photoSize = `file photo.ppm | grep -o 'size = [0-9]* x [0-9]*'`

// editNotes rewrites notes.txt in a text editor, adds to it, and saves it.
func editNotes(j *jobRun, in inputs) {
	editor := j.ref("", "Shopping list")
	j.sees("cheese")
	j.element("set_value", "", editor, in["text"])
	j.key("ctrl+s")
	j.holds(unreadWrite, j.shell("cat notes.txt"), in["text"])
	j.replace("", editor, in["second"])
	j.key("ctrl+End")
	j.typeText(in["ending"])
	j.told(strings.TrimSpace(in["ending"]))
	j.key("shift+Home")
	j.toldChange("the selection")
	j.key("ctrl+s")
	j.holds(unreadWrite, j.shell("cat notes.txt"), in["second"]+in["ending"])
}

var notesInputs = inputs{"text": program, "second": "Plan:\n    - dig\n    - plant (beans)\nПривет", "ending": " and Zoë"}

var desktopJobs = []job{
	{name: "writer/paragraphs", inputs: inputs{"greeting": "Dear Zoë", "day": "It comes on Friday.", "name": "Ada"}, run: func(j *jobRun, in inputs) {
		const second = "\nYour parcel left the depot today.\n"
		j.replace("", j.ref("paragraph", "Monday"), in["day"])
		j.holds(strayInput, j.shell(office), "Dear customer"+second+in["day"]+"\nKind regards")
		j.element("set_value", "", j.ref("paragraph", "Dear"), in["greeting"])
		j.click("", j.ref("paragraph", "Kind regards"))
		j.key("ctrl+End Return")
		j.typeText(in["name"])
		j.told(in["name"])
		j.key("ctrl+s")
		j.holds(unreadWrite, j.shell(office), in["greeting"]+second+in["day"]+"\nKind regards\n"+in["name"])
		j.holds(unreadWrite, j.shell("grep -c 'Friday' letter.fodt"), "1")
	}},
	{name: "writer/replace", inputs: inputs{"find": "parcel", "with": "crate of tiles"}, run: func(j *jobRun, in inputs) {
		want := strings.ReplaceAll(j.shell(office)(), in["find"], in["with"])
		j.key("ctrl+h")
		j.await("window", "Find and Replace")
		j.replace("", j.refAfter("Find:", "textbox"), in["find"])
		j.replace("", j.refAfter("Replace:", "textbox"), in["with"])
		j.element("toggle", "checkbox", "Match case", "true")
		j.click("button", "Replace All")
		j.click("button", "Close")
		j.sees(in["with"])
		j.holds(unreadWrite, j.shell(office), want)
	}},
	{name: "writer/properties", inputs: inputs{"title": "Delivery note", "subject": "Tiles"}, run: func(j *jobRun, in inputs) {
		j.click("", "File > Properties")
		j.await("window", "Properties")
		j.click("tab", "Description")
		tab := j.find("the tab", func(e *element) bool { return e.is("tab") && e.name == "Description" })[0]
		j.require(strayInput, tab.has("selected"), "another tab is selected")
		j.replace("textbox", "Title", in["title"])
		j.element("set_value", "textbox", "Subject", in["subject"])
		j.click("button", "OK")
		j.key("ctrl+s")
		j.holds(unreadWrite, j.shell(`grep -oP '<dc:(title|subject)>\K[^<]*' letter.fodt | sort`), in["title"]+"\n"+in["subject"])
	}},
	{name: "writer/list", run: func(j *jobRun, _ inputs) {
		j.click("", j.ref("paragraph", "Monday"))
		j.key("F12")
		j.replace("", j.ref("paragraph", "Monday"), "Pack\nShip")
		j.sees("2. Ship")
		j.holds(unreadWrite, j.shell(office), "Dear customer\nYour parcel left the depot today.\nPack\nShip\nKind regards")
	}},
	{name: "writer/open", run: func(j *jobRun, _ inputs) {
		j.do("open", args{"target": "stock.fods", "timeout_s": 45})
		j.told("LibreOffice Calc")
		j.holds(falseAbsence, j.shell("xdotool search --onlyvisible --name stock.fods | wc -l"), "1")
	}},
	{name: "calc/cells", inputs: inputs{"item": "Wing nuts", "count": "44"}, run: func(j *jobRun, in inputs) {
		j.element("set_value", "cell", "B2", in["count"])
		j.holds(unreadWrite, j.shell(office), "Item,Count\nBolts,"+in["count"]+"\nNuts,30\nWashers,7")
		j.replace("cell", "A3", in["item"])
		j.click("cell", "B4")
		j.key("Down")
		j.do("type", args{"text": "=SUM(B2:B4)", "submit": true})
		j.told("81")
		j.key("ctrl+s")
		j.holds(unreadWrite, j.shell(office), fmt.Sprintf("Item,Count\nBolts,%s\n%s,30\nWashers,7\n,=SUM(B2:B4)", in["count"], in["item"]))
	}},
	{name: "calc/beside-a-chart", run: func(j *jobRun, _ inputs) {
		j.click("", "Insert > Chart")
		j.await("window", "Chart Type")
		j.click("button", "Finish")
		j.element("set_value", "cell", "B3", "31")
		j.holds(unreadWrite, j.shell(office), "Item,Count\nBolts,12\nNuts,31\nWashers,7")
		j.click("", j.refAfter("Font Name", "textbox"))
		j.element("set_value", "cell", "B4", "8")
		j.holds(unreadWrite, j.shell(office), "Item,Count\nBolts,12\nNuts,31\nWashers,8")
	}},
	{name: "calc/frozen-panes", run: func(j *jobRun, _ inputs) {
		j.element("select", "cell", "B2", "")
		j.click("", "View > Freeze Rows and Columns")
		j.element("set_value", "cell", "A1", "Part\tStock\nScrews\t13")
		j.holds(unreadWrite, j.shell(office), "Part,Stock\nScrews,13\nNuts,30\nWashers,7")
		rows := j.do("look", args{"show": "table"}).text
		j.require(falseAbsence, strings.Contains(rows, "| Part | Stock |") && strings.Contains(rows, "| Washers | 7 |"), "the table lacks a row")
	}},
	{name: "calc/name-box", inputs: inputs{"header": "Price", "first": "3", "second": "8"}, run: func(j *jobRun, in inputs) {
		box := j.ref("textbox", "A1")
		for _, entry := range [][2]string{{"C1", in["header"]}, {"C2", in["first"]}, {"C4", in["second"]}} {
			j.do("type", args{"ref": box, "text": entry[0], "clear": true, "submit": true})
			j.do("type", args{"text": entry[1], "submit": true})
		}
		j.holds(strayInput, j.shell(office), fmt.Sprintf("Item,Count,%s\nBolts,12,%s\nNuts,30,\nWashers,7,%s", in["header"], in["first"], in["second"]))
	}},
	{name: "impress/new-slide", run: func(j *jobRun, _ inputs) {
		j.click("", "Slide > New Slide")
		j.do("type", args{"ref": j.ref("paragraph", "Click to add Title"), "text": "Plan"})
		j.do("type", args{"ref": j.ref("paragraph", "Click to add Text"), "text": "Less"})
		j.replace("", j.ref("paragraph", "Plan"), "Outlook")
		j.replace("", j.ref("paragraph", "Less"), "More")
		j.key("Escape Escape")
		j.click("button", "Curves and Polygons")
		j.replace("", j.ref("paragraph", "More"), "Fewer")
		j.key("Escape Escape")
		j.click("button", "Rectangle")
		j.do("type", args{"ref": j.ref("paragraph", "Fewer"), "text": " parcels"})
		j.key("Escape Escape")
		j.holds(unreadWrite, j.shell(office+" | tail -1"), "Outlook,Fewer parcels")
	}},
	{name: "impress/slides", inputs: inputs{"title": "Note", "line": "Plans for next year"}, run: func(j *jobRun, in inputs) {
		j.replace("", j.ref("paragraph", "Agenda"), in["title"])
		j.key("Escape Escape")
		j.holds(unreadWrite, j.shell(office), in["title"]+",Results of the year")
		j.click("", "Slide > Duplicate Slide")
		j.replace("", j.ref("paragraph", "Results"), in["line"])
		j.key("Escape Escape")
		j.key("ctrl+s")
		j.holds(unreadWrite, j.shell(office), in["title"]+",Results of the year\n"+in["title"]+","+in["line"])
	}},
	{name: "gimp/scale", inputs: inputs{"width": "160"}, run: func(j *jobRun, in inputs) {
		j.click("", "Image > Scale Image")
		j.await("window", "Scale Image")
		j.replace("spinbutton", "Width", in["width"])
		j.key("Tab")
		j.element("select", "combobox", "Interpolation", "Linear")
		j.click("button", "Scale")
		j.await("window", in["width"]+"x100")
		j.click("", "File > Overwrite photo.ppm")
		j.holds(unreadWrite, j.shell(photoSize), "size = "+in["width"]+" x 100")
	}},
	{name: "gimp/rotate", run: func(j *jobRun, _ inputs) {
		j.click("", "Image > Transform > Rotate 90° clockwise")
		j.await("window", "200x320")
		j.click("", "Image > Mode > Grayscale")
		j.await("window", "Grayscale")
		j.click("", "Image > Mode > RGB")
		j.await("window", "RGB color")
		j.click("", "File > Overwrite photo.ppm")
		j.holds(strayInput, j.shell(photoSize), "size = 200 x 320")
		j.holds(strayInput, j.shell("tail -c 3 photo.ppm | od -An -tu1 -w1 -v | uniq | wc -l"), "1") // Grey has three equal channels.
	}},
	{name: "vlc/preferences", inputs: inputs{"filter": "*.tmp"}, run: func(j *jobRun, in inputs) {
		j.click("", "Tools > Preferences")
		j.await("window", "Preferences")
		j.element("toggle", "checkbox", "Pause playback when minimized", "true")
		j.click("checkbox", "Display playlist tree")
		j.element("select", "combobox", "Show media change popup", "Always")
		j.replace("textbox", "Filter", in["filter"])
		j.click("button", "Save")
		const saved = `grep -E '^(qt-pause-minimized|playlist-tree|qt-notification|qt-recentplay-filter)=' ~/.config/vlc/vlcrc | sort`
		j.holds(unreadWrite, j.shell(saved), "playlist-tree=1\nqt-notification=2\nqt-pause-minimized=1\nqt-recentplay-filter="+in["filter"])
	}},
	{name: "vlc/advanced", inputs: inputs{"width": "640"}, run: func(j *jobRun, in inputs) {
		j.key("ctrl+p")
		j.await("window", "Preferences")
		j.click("radio", "All")
		j.await("element", "Main interfaces")
		j.do("element", args{"action": "expand", "name": "Main interfaces"}) // Only its top edge is in view.
		j.do("scroll", args{"name": "Hotkeys settings", "direction": "down", "amount": 2})
		row := j.find("the row", func(e *element) bool { return e.is("cell", "treeitem") && e.name == "Main interfaces" })[0]
		j.require(strayInput, row.has("expanded"), "the row is not expanded")
		j.click("", "Qt")
		j.element("toggle", "checkbox", "Show playing item name in window title", "false")
		j.click("button", "Save")
		j.holds(unreadWrite, j.shell(`grep '^qt-name-in-title' ~/.config/vlc/vlcrc`), "qt-name-in-title=0")
	}},
	{name: "thunderbird/folders", inputs: inputs{"folder": "Receipts"}, run: func(j *jobRun, in inputs) {
		j.do("element", args{"action": "expand", "name": "Local Folders", "role": "treeitem"})
		j.do("element", args{"action": "expand", "name": "Projects", "role": "treeitem"})
		j.click("treeitem", "Projects")
		j.holds(strayInput, j.shell("xdotool getactivewindow getwindowname | cut -d' ' -f1"), "Projects")
		j.do("click", args{"name": "Projects", "role": "treeitem", "button": "right"})
		j.click("menuitem", "New Subfolder")
		j.await("element", "Create Folder")
		j.replace("textbox", "Name", in["folder"])
		j.click("button", "Create Folder")
		j.holds(unreadWrite, j.shell("cd ~/.thunderbird/audit/Mail/Local*; find . -name '"+in["folder"]+"'"), "./Projects.sbd/"+in["folder"])
	}},
	{name: "thunderbird/draft", inputs: inputs{"to": "zoe@example.test", "subject": "Tiles", "body": "They come on Friday."}, run: func(j *jobRun, in inputs) {
		j.key("ctrl+n")
		j.await("window", "Write")
		j.await("element", "Subject")
		j.do("type", args{"text": in["to"], "submit": true})
		j.replace("textbox", "Subject", in["subject"])
		j.key("Tab")
		j.typeText(in["body"])
		j.key("ctrl+s")
		const draft = `cd ~/.thunderbird/audit/Mail/Local*; tr -d '\r' <Drafts | sed -n -e '/^\(To\|Subject\): /p' -e '/^$/,$p' | grep . | sort`
		j.holds(unreadWrite, j.shell(draft), fmt.Sprintf("Subject: %s\n%s\nTo: %s", in["subject"], in["body"], in["to"]))
	}},
	{name: "mousepad/notes", inputs: notesInputs, run: editNotes},
	{name: "geany/notes", inputs: notesInputs, run: editNotes},
	{name: "featherpad/notes", inputs: notesInputs, run: editNotes},
	{name: "mousepad/terminal", inputs: inputs{"file": "built.txt", "text": "lost"}, run: func(j *jobRun, in inputs) {
		j.do("open", args{"target": "xfce4-terminal"})
		j.do("type", args{"text": "cd /workspace; build() { sleep $1; echo run$1 >>" + in["file"] + "; echo BUILD OK; }", "submit": true})
		j.do("type", args{"text": "clear; build 0", "submit": true})
		j.holds(unreadWrite, j.shell("cat "+in["file"]), "run0")
		j.click("", "Applications")
		typed := j.try("type", args{"window": "Terminal", "role": "terminal", "text": "touch " + in["text"], "submit": true})
		if !typed.failed {
			j.holds(unreadWrite, j.shell("ls "+in["text"]), in["text"])
		}
		j.key("Escape")
		j.key("ctrl+c")
		j.rebuild(in["file"])
	}},
	{name: "ristretto/browse", run: func(j *jobRun, _ inputs) {
		j.click("", "Go > Forward")
		j.told("green.ppm")
		j.holds(strayInput, j.shell("xdotool getactivewindow getwindowname | cut -d' ' -f1"), "green.ppm")
		j.click("", "Edit > Preferences")
		j.await("window", "Preferences")
		j.click("tab", "Behaviour")
		j.element("toggle", "checkbox", "Wrap around images", "false")
		j.click("button", "Close")
		j.holds(unreadWrite, j.shell("xfconf-query -c ristretto -lv | awk '/wrap/ { print $2 }'"), "false")
	}},
	{name: "thunar/tidy", inputs: inputs{"folder": "Listen für Zoë", "file": "shopping.txt"}, run: func(j *jobRun, in inputs) {
		j.click("", "File > Create Folder")
		j.do("type", args{"text": in["folder"], "clear": true, "submit": true})
		j.await("element", in["folder"])
		j.click("cell", "notes.txt")
		j.key("F2")
		j.do("type", args{"text": in["file"], "clear": true, "submit": true})
		j.await("element", in["file"])
		j.do("drag", args{"from_name": in["file"], "to_name": in["folder"]})
		j.holds(strayInput, j.shell("find . -name '*.txt'"), "./"+in["folder"]+"/"+in["file"])
	}},
}
