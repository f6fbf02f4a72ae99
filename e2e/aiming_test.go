package e2e_test

import (
	"regexp"
	"strings"
	"testing"
)

// TestAiming checks that input reaches its target and nothing else, by what the application recorded.
func TestAiming(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.bed.Must("cp", "testdata/site", "default:/home/agent/")
	d.serve()
	d.run("in a page", func(d desk) {
		for _, c := range []struct {
			name string
			test func(desk)
		}{
			{"a ref stays with its record", recycledRows},
			{"a press lands on the element's own part", ownParts},
			{"an element that its controls fill is pressed where that is harmless", filledElements},
			{"frames, smooth scrolls and the browser's star are effects", pageMotion},
			{"a page that is left is not shown as the next", pageLeft},
			{"a download that the browser holds back is named", heldDownload},
			{"a page opens behind a dialog", openBehindDialog},
			{"custom lists and menus are chosen from", customLists},
			{"a drag sorts, scrolls, or says that it failed", pageDrags},
			{"presses at one place make no double click", pressesStayApart},
			{"files go to dialogs, pickers and drop zones", pageFileDialogs},
			{"the browser's own interface has refs", browserInterface},
		} {
			d.t.Run(c.name, func(t *testing.T) {
				sub := desk{d.With(t), d.bed.With(t), t}
				sub.visit("aim.html")
				c.test(sub)
			})
		}
	})
	d.run("in a file dialog and its menus", choosingFiles)
	d.run("in a sidebar that has one place twice", twinPlaces)
	d.run("in a scrolled pane of Qt", qtScrolledAway)
	d.run("near the end of a long text", longTextSearch)
	d.run("just after a restore", clickAfterRestore)
}

// logged checks all that the page has recorded.
func (d desk) logged(want string) {
	d.t.Helper()
	d.holds(`log.join() == "` + want + `" || log.join()`)
}

func recycledRows(d desk) {
	outline := d.do("look", "window", "page")
	first, more := d.ref(outline, `button "Delete"`), d.ref(outline, `button "More Pears"`)
	d.do("browser", "action", "eval", "expression", `rows[0].children[2].textContent = "paid"`)
	d.do("click", "ref", first)
	d.do("scroll", "direction", "down", "ref", first)
	d.refused("stale_ref", "click", "ref", first)
	d.logged("delete 0")

	d.do("click", "ref", more)
	d.do("click", "ref", more)
	d.holds(`cart.children[1].firstChild.textContent == "Pears: 2"`)
}

func ownParts(d desk) {
	d.do("click", "name", "Fruit")
	d.do("click", "name", "Star")
	d.do("click", "name", "Shy")
	d.do("click", "name", "Later")
	d.logged("Fruit,star,shy,later")
}

func customLists(d desk) {
	d.has(d.refused("not_found", "element", "action", "select", "name", "Label", "value", "feature"), `"duplicate"`)
	d.refused("not_found", "element", "action", "select", "name", "More", "value", "Print")
	d.refused("unsupported", "element", "action", "select", "name", "Next", "value", "bug")
	d.holds("options.hidden && menu.hidden")
	d.do("element", "action", "select", "name", "Label", "value", "duplicate")
	d.do("element", "action", "select", "name", "More", "value", "Rename")
	d.do("click", "name", "More > Archive it")
	d.logged("duplicate,Rename,Archive it")
}

func pageDrags(d desk) {
	d.do("drag", "from_name", "Milk", "to_name", "Tea", "place", "before")
	d.holds(`order() == "Eggs,Bread,Milk,Tea" || order()`)
	d.do("drag", "from_name", "Tea", "to_name", "Eggs", "place", "after")
	d.holds(`order() == "Eggs,Tea,Bread,Milk" || order()`)
	d.refused("failed", "drag", "from_name", "Eggs", "to_name", "Closed")
	d.refused("invalid_argument", "drag", "from_name", "Eggs", "to_x", 5, "to_y", 500, "place", "after")
	d.do("drag", "from_name", "Milk", "to_name", "Far away")
	d.holds(`far.lastChild.textContent == "Milk"`)
}

// The second press of a double click starts no drag, and opens what has slid under the pointer.
func pressesStayApart(d desk) {
	d.do("click", "name", "Milk")
	d.do("drag", "from_name", "Milk", "to_name", "Tea", "place", "after")
	d.holds(`order() == "Eggs,Bread,Tea,Milk" || order()`)

	d.holds(`(todo.onclick = (e) => log.push(e.detail) && e.target.remove(), true)`)
	d.do("click", "name", "Eggs")
	d.do("click", "name", "Bread")
	d.logged("1,1")
}

func pageFileDialogs(d desk) {
	d.sh("printf one > 'a é.txt'; printf other > 'a é.txt.bak'; printf two > b.txt")
	d.do("click", "name", "Attachment")
	d.do("wait", "until", "element", "value", "Cancel")
	d.do("element", "action", "choose_file", "value", "a é.txt")
	d.holds(`await file.files[0].text() == "one"`)
	d.do("browser", "action", "upload", "name", "Pick", "paths", "b.txt")
	d.do("browser", "action", "upload", "name", "Drop here", "paths", "a é.txt")
	d.refused("unsupported", "browser", "action", "upload", "name", "Closed", "paths", "b.txt")
	d.logged("two,one")
}

func browserInterface(d desk) {
	d.do("wait", "until", "element", "value", "Address and search bar")
	d.do("click", "name", "Paste")
	d.do("wait", "until", "element", "value", "Allow")
	d.has(d.refused("covered", "click", "name", "Next"), "clipboard")
	d.do("click", "name", "Block")
	d.do("click", "name", "Next")
	d.logged("denied,next")

	d.do("click", "name", "Chromium > More tools > Name window")
	d.do("type", "name", "Window name", "text", "Errands", "submit", true)
	d.do("wait", "until", "window", "value", "Errands")

	d.do("key", "keys", "ctrl+p")
	d.do("wait", "until", "element", "value", "More settings", "timeout_s", 30)
	// Chromium's preview can fail if a setting changes while it loads.
	d.do("wait", "until", "enabled", "value", "Save", "timeout_s", 30)
	d.do("wait", "until", "gone", "value", "Loading preview", "timeout_s", 30)
	d.do("element", "action", "select", "name", "Layout", "value", "Landscape")
	d.do("wait", "until", "gone", "value", "Loading preview", "timeout_s", 30)
	d.do("wait", "until", "enabled", "value", "Save", "timeout_s", 30)
	d.do("element", "action", "choose_file", "name", "Save", "value", "page.pdf")
	d.do("wait", "until", "file", "value", "page.pdf")
	if box := d.sh("until grep -aq %%EOF page.pdf; do sleep 0.05; done; grep -a MediaBox page.pdf"); !regexp.MustCompile(`0 0 (792|84\d)`).MatchString(box) {
		d.t.Fatalf("the pages are not in landscape: %s", box)
	}
}

// twinPlaces bookmarks the home, which Thunar's sidebar then has twice.
func twinPlaces(d desk) {
	d.sh("mkdir -p ~/.config/gtk-3.0; echo file://$HOME > ~/.config/gtk-3.0/bookmarks; echo file:///tmp >> ~/.config/gtk-3.0/bookmarks")
	defer d.sh("rm ~/.config/gtk-3.0/bookmarks")
	d.do("open", "target", "/usr")
	_, second, _ := strings.Cut(d.do("look", "find", "agent", "role", "cell"), `cell "agent"`)
	d.do("click", "ref", d.ref(second, `cell "agent"`))
	d.sh("xdotool search --name '^agent - Thunar'")
	d.do("key", "keys", "ctrl+w")
}

func choosingFiles(d desk) {
	d.sh("mkdir -p out; printf 'first draft' > draft.txt; touch out/final.txt.old")
	d.do("open", "target", "mousepad")
	d.refused("not_found", "element", "action", "choose_file", "value", "draft.txt")
	d.refused("not_found", "element", "action", "choose_file", "name", "File > Open", "value", "nowhere/draft.txt")
	d.refused("invalid_argument", "click", "name", "File > New Window > Other")
	d.do("element", "action", "choose_file", "name", "File > Open", "value", "draft.txt")
	d.do("click", "name", "File > Save As")
	// A press beside a popover would only close that.
	d.do("click", "name", "Create Folder")
	d.refused("covered", "click", "name", "Cancel")
	d.do("key", "keys", "Escape")
	d.has(d.do("look", "show", "table", "name", "Home", "role", "listitem"), "| Other Locations |")
	d.do("element", "action", "choose_file", "value", "out/final.txt")
	d.do("wait", "until", "file", "value", "out/final.txt")
	if got := d.sh("cat out/final.txt"); got != "first draft" {
		d.t.Fatalf("the file holds %q", got)
	}
}
