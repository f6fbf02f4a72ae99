package e2e_test

import "github.com/cubicle-computer/cubicle/internal/testbed"

func qtViews(d desk) {
	d.fixture("viewsqt.py")
	d.events()
	d.do("type", "name", "Nut", "text", "Washer", "submit", true)
	d.do("click", "name", "File > Export > As CSV")
	d.wantEvents("cell 1 2 Washer", "export")
	d.do("type", "locator", testbed.Args{"role": "cell", "name": "Washer"}, "text", "Pin", "submit", true) // As a skill does.
	d.wantEvents("cell 1 2 Pin")
	d.has(d.do("look", "show", "table"), "\n| Id | Name |\n| 1 | Bolt |")
	d.do("click", "name", "Bolt", "button", "right")
	d.do("click", "name", "Paste")
	d.wantEvents("pasted into")
	d.do("click", "name", "File > Warn")
	d.refused("covered", "type", "name", "Bolt", "text", "Screw", "submit", true)
	d.do("click", "name", "OK")
	d.wantEvents()
}

func gtkViews(d desk) {
	d.fixture("views3.py")
	d.events()
	d.do("element", "action", "toggle", "name", "Backups", "value", true)
	d.do("element", "action", "toggle", "name", "Media", "value", true)
	d.wantEvents("filter Media True")
	d.do("element", "action", "set_value", "name", "Date", "value", "03/15/26")
	d.wantEvents("date 03/15/26")
	d.do("element", "action", "select_text", "name", "Notes", "value", "beta ")
	d.do("key", "keys", "Delete")
	d.has(d.events(), "notes alpha gamma")
	d.has(d.do("click", "name", "Trash"), "Not supported", `"Home" (selected`)
	d.do("click", "name", "OK")
	d.do("window", "action", "close")
	d.events()

	d.fixture("views4.py")
	d.do("element", "action", "select_text", "role", "textbox", "value", "beta ")
	d.do("key", "keys", "Delete")
	d.wantEvents("text alpha gamma")
	d.do("fill", "fields", []testbed.Args{{"name": "From", "value": "May"}, {"name": "Until", "value": "June"}})
	d.do("click", "name", "Settings")
	d.wantEvents("left May", "left June")
	d.refused("covered", "click", "role", "textbox")
	d.wantEvents()
	d.do("click", "name", "Done")
	d.do("element", "action", "select", "role", "combobox", "value", "Windows")
	d.wantEvents("ending Windows")
}
