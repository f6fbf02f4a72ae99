package main

import (
	"regexp"
	"strings"
)

const (
	giteaSite = "http://localhost:3000/"
	issueBody = "The basket forgets its items."
)

func signInByFields(j *jobRun) {
	j.visit(giteaSite + "user/login")
	j.replace("textbox", "Username", "tester")
	j.do("type", args{"name": "Password", "role": "password", "text": "audit-password", "submit": true})
}

func signInByForm(j *jobRun) {
	j.visit(giteaSite + "user/login")
	j.fill(true, "Username", "tester", "Password", "audit-password")
}

var orderNumber = regexp.MustCompile(`Order \d+`)

var errands = []errand{
	{name: "gitea/repository", now: func(j *jobRun) {
		signInByForm(j)
		j.visit(giteaSite + "repo/create")
		j.fill(false, "Repository Name", "garden", "Make repository private", "true", "Description", "Plans", "Initialize Repository", "true")
		j.click("button", "Create Repository")
	}, then: func(j *jobRun) {
		signInByFields(j)
		j.visit(giteaSite + "repo/create")
		j.replace("textbox", "Repository Name", "garden")
		j.click("checkbox", "Make repository private")
		j.replace("textbox", "Description", "Plans")
		j.click("checkbox", "Initialize Repository")
		j.click("button", "Create Repository")
	}, check: func(j *jobRun) {
		j.holds(unreadWrite, j.gitea("repos/tester/garden", "[a.description, a.private, a.empty]"), "Plans,true,false")
	}},
	{name: "gitea/issue", now: func(j *jobRun) {
		signInByForm(j)
		j.visit(giteaSite + "tester/shop/issues/new")
		j.fill(true, j.shown("combobox", "Labels"), "urgent", "Title", "Lost items", "Leave a comment", issueBody)
	}, then: func(j *jobRun) {
		signInByFields(j)
		j.visit(giteaSite + "tester/shop/issues/new")
		j.click("", j.shown("combobox", "Labels"))
		j.click("", "urgent")
		j.replace("textbox", "Leave a comment", issueBody)
		j.do("type", args{"name": "Title", "role": "textbox", "text": "Lost items", "submit": true})
	}, check: func(j *jobRun) {
		j.holds(unreadWrite, j.gitea("repos/tester/shop/issues/2", `[a.title, a.body, a.labels?.[0]?.name]`), "Lost items,"+issueBody+",urgent")
	}},
	{name: "react-select/order", now: func(j *jobRun) {
		j.glance()
		j.fill(false, "Count", "5", "City", "Riga", "Extras", "Tracking", "Size", "Large")
	}, then: func(j *jobRun) {
		j.glance()
		j.replace("spinbutton", "Count", "5")
		for _, choice := range [][2]string{{"City", "Riga"}, {"Extras", "Tracking"}} {
			j.do("type", args{"role": "combobox", "name": choice[0], "text": choice[1], "submit": true})
		}
		j.click("combobox", "Size")
		j.key("Down End Return")
	}, check: func(j *jobRun) {
		j.holds(unreadWrite, j.script("state()"), "city=Riga&size=Large&extras=Tracking&count=5")
	}},
	{name: "codemirror/replace", now: func(j *jobRun) {
		j.glance()
		j.click("textbox", "Source")
		j.key("ctrl+f")
		j.fill(false, "Find", "result", "Replace", "amount", "match case", "true")
		j.click("button", "replace all")
	}, then: func(j *jobRun) {
		j.glance()
		j.click("textbox", "Source")
		j.key("ctrl+f")
		j.replace("textbox", "Find", "result")
		j.replace("textbox", "Replace", "amount")
		j.click("checkbox", "match case")
		j.click("button", "replace all")
	}, check: func(j *jobRun) {
		j.holds(unreadWrite, j.script(`[state().includes("result"), state().includes("amount")]`), "false,true")
	}},
	{name: "ag-grid/read", now: func(j *jobRun) {
		j.glance()
		j.do("look", args{"show": "table", "find": "Seoul"})
		j.read = j.last.text
	}, then: func(j *jobRun) {
		j.glance()
		j.replace("textbox", "City Filter Input", "Seoul")
		j.await("gone", "Order 1001")
		j.read = j.do("look", args{"show": "text"}).text
		for !strings.Contains(j.read, "Order 1499") && j.cost.calls < 50 {
			j.read += j.do("scroll", args{"role": "table", "direction": "down", "amount": 8}).text
			j.read += j.do("look", args{"show": "text"}).text
		}
	}, check: func(j *jobRun) {
		orders := j.script(`state().shown.filter((row) => row.city === "Seoul").map((row) => row.order)`)()
		for _, order := range orderNumber.FindAllString(orders, -1) {
			j.require(falseAbsence, strings.Contains(j.read, order), "no reply has "+order)
		}
		j.require(falseAbsence, orderNumber.MatchString(orders), "the grid has no such order: "+orders)
	}},
	{name: "vlc/preferences", now: func(j *jobRun) {
		j.glance()
		j.click("", "Tools > Preferences")
		j.fill(false, "Pause playback when minimized", "true", "Display playlist tree", "true", "Show media change popup", "Always", "Filter", "*.tmp")
		j.click("button", "Save")
	}, then: func(j *jobRun) {
		j.glance()
		j.click("", "Tools > Preferences")
		j.click("checkbox", "Pause playback when minimized")
		j.click("checkbox", "Display playlist tree")
		j.click("combobox", "Show media change popup")
		j.key("End Return")
		j.element("set_value", "textbox", "Filter", "*.tmp")
		j.click("button", "Save")
	}, check: func(j *jobRun) {
		const saved = `grep -E '^(qt-pause-minimized|playlist-tree|qt-notification|qt-recentplay-filter)=' ~/.config/vlc/vlcrc | sort`
		j.holds(unreadWrite, j.shell(saved), "playlist-tree=1\nqt-notification=2\nqt-pause-minimized=1\nqt-recentplay-filter=*.tmp")
	}},
	{name: "writer/replace", now: func(j *jobRun) {
		j.glance()
		j.key("ctrl+h")
		j.fill(false, "Find:", "parcel", "Replace:", "crate", "Match case", "true")
		j.click("button", "Replace All")
	}, then: func(j *jobRun) {
		j.glance()
		j.key("ctrl+h")
		j.typeText("parcel")
		j.key("alt+p")
		j.typeText("crate")
		j.click("checkbox", "Match case")
		j.click("button", "Replace All")
	}, check: func(j *jobRun) {
		j.holds(unreadWrite, j.shell(office+" | grep -c 'Your crate left'"), "1")
	}},
	{name: "calc/column", now: func(j *jobRun) {
		j.glance()
		j.element("set_value", "cell", "C1", "Double\n=B2*2\n=B3*2\n=B4*2")
	}, then: func(j *jobRun) {
		j.glance()
		j.key("Right Right")
		j.typeText("Double\n=B2*2\n=B3*2\n=B4*2\n")
	}, check: func(j *jobRun) {
		j.holds(unreadWrite, j.shell(office), "Item,Count,Double\nBolts,12,=B2*2\nNuts,30,=B3*2\nWashers,7,=B4*2")
	}},
	{name: "gimp/rotate", now: func(j *jobRun) {
		j.glance()
		j.click("", "Image > Transform > Rotate 90° clockwise")
		j.click("", "File > Overwrite photo.ppm")
	}, then: func(j *jobRun) {
		j.glance()
		j.click("", "Image > Transform")
		j.key("Right")
		j.click("", j.shown("menuitem", "Rotate 90° clockwise"))
		j.click("", "File > Overwrite photo.ppm")
	}, check: func(j *jobRun) {
		j.holds(strayInput, j.shell(photoSize), "size = 200 x 320")
	}},
	{name: "mousepad/save-as", now: func(j *jobRun) {
		j.glance()
		j.key("ctrl+shift+s")
		j.do("element", args{"action": "choose_file", "value": "/tmp/copy.txt"})
	}, then: func(j *jobRun) {
		j.glance()
		j.key("ctrl+shift+s")
		j.do("type", args{"text": "/tmp/copy.txt", "clear": true, "submit": true})
	}, check: func(j *jobRun) {
		j.holds(unreadWrite, j.shell("cmp notes.txt /tmp/copy.txt && echo same"), "same")
	}},
}
