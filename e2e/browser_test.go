package e2e_test

import (
	"bytes"
	"image"
	"regexp"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

const site = "http://localhost:8000/"

// newSite starts a desktop that serves testdata/site on its own localhost.
func newSite(t *testing.T, env ...string) desk {
	t.Helper()
	bed := testbed.New(t, env...)
	bed.Start()
	d := desk{bed.MCP(), bed, t}
	bed.Must("cp", "testdata/site", "default:/home/agent/")
	d.do("write_file", "path", "~/site/app.js", "content", string(testbed.Bundle(t, "e2e/testdata/site/app.jsx", "--jsx=automatic", "--minify")))
	d.serve()
	return d
}

func (d desk) serve() {
	d.t.Helper()
	d.do("exec", "command", "python3 ~/site/server.py", "background", true)
	d.do("wait", "until", "port", "value", 8000)
}

func (d desk) visit(page string) string {
	d.t.Helper()
	return d.do("browser", "action", "navigate", "url", site+page)
}

// holds checks the page's own state.
func (d desk) holds(expression string) {
	d.t.Helper()
	if got := d.do("browser", "action", "eval", "expression", expression); !regexp.MustCompile(`(?m)^true$`).MatchString(got) {
		d.t.Fatalf("%s is not true:\n%s", expression, got)
	}
}

func TestBrowser(t *testing.T) {
	d := newSite(t)
	for _, c := range []struct {
		name string
		test func(desk)
	}{
		{"there is one browser, however it is opened, and it stays closed", oneBrowser},
		{"a form is outlined and filled", pageForm},
		{"a code goes into six boxes", pageCode},
		{"React sees what is typed", pageReact},
		{"effects tell of errors, requests and navigations", pageEffects},
		{"dialogs are reported and answered", pageDialogs},
		{"what is covered is refused, marked or left out", pageCovers},
		{"frames and shadow roots are read and worked", pageFrames},
		{"a large page is bounded", pageLarge},
		{"a change out of view is read, though the rest there is not read again", pageOutOfView},
		{"a change that raises no event is read, however soon after a reading it comes", pageUnheardChanges},
		{"what only repeats something is left out", pageRepeats},
		{"an effect waits for what the input began, and for nothing else", pagePending},
		{"workers run, and an effect waits for them", pageWorkers},
		{"a page has a mouse and WebGL", pageDevices},
		{"a page that answers in its next frame gets that frame", pageAnswersLate},
		{"order, groups and selection are effects", pageMoves},
		{"all that is drawn is outlined", pageWhole},
		{"a field is known by the text beside it", pageLabels},
		{"tables are read whole", pageTables},
		{"a grid in parts is read as one", pageGridParts},
		{"a drop-down that a script draws gets the choice itself", pageDrawnLists},
		{"a choice that is made already stays, and its list closes", pageSeveralChoices},
		{"text goes to an editor that a field opens, and to no other field", pageFocusElsewhere},
		{"a field is read back after it has taken its text", pageLateFields},
		{"a control ends in the state that is asked for", pageStatesAsked},
		{"custom elements and hidden inputs have their roles and labels", pageCustomElements},
		{"an editor that catches a paste gets the text once", pagePasteBin},
		{"an animation that an input began is its effect", pageAnimation},
		{"absence needs a whole reading, and an expect something new", pageAbsence},
		{"a stuck frame, the print dialog, an endless loop and unsaved text", pageStuck},
		{"files go up and down", pageFiles},
		{"tabs and popups", pageTabs},
		{"viewports, scripts and screenshots", pageViewport},
		{"a bound text is typed only at its site", pageBinding},
		{"a private CA is trusted", pagePrivateCA},
		{"a sign-in outlasts a restart", pageRestart},
	} {
		t.Run(c.name, func(t *testing.T) {
			sub := desk{d.With(t), d.bed.With(t), t}
			defer func() {
				if t.Failed() {
					t.Logf("the desktop:\n%s", sub.Call("look", nil).Text)
				}
			}()
			c.test(sub)
		})
	}
}

func oneBrowser(d desk) {
	d.refused("not_found", "look", "window", "page")
	d.do("click", "name", "Chromium Web Browser")
	d.do("wait", "until", "window", "value", "Chromium", "timeout_s", 40)
	d.sh("xdg-open " + site + "next.html")
	d.do("wait", "until", "text", "value", "Arrived")
	d.sh("chromium " + site + "form.html")
	d.has(d.do("browser", "action", "tabs"), `t1 "Next"`, `t2 "Form"`)
	d.holds("navigator.webdriver === false")
	d.lacks(d.sh(`tr '\0' ' ' </proc/$(pgrep -of 'type=renderer')/cmdline; ss -ltnp`), "--no-sandbox", "chromium\",pid")

	d.do("window", "action", "close", "window", "chromium")
	d.do("wait", "until", "gone", "role", "window")
	d.has(d.do("browser", "action", "tabs"), "not open")
	d.has(d.do("open", "target", site+"next.html"), `heading "Arrived" (level 1)`)
}

func pageForm(d desk) {
	outline := d.visit("form.html")
	d.has(outline, `textbox "Name"`, `button "Close"`, `clickable "Fake button"`, `checkbox "Gift wrap"`, `text "Tea | 3"`, `textbox "Notes"`)
	d.has(d.do("type", "name", "Name", "text", "Zoë 美 😀"), `= "Zoë 美 😀"`)
	d.do("type", "selector", "#notes", "text", strings.Repeat("long line\n", 400))
	d.do("element", "action", "toggle", "name", "Gift wrap")
	d.do("element", "action", "select", "name", "Size", "value", "l")
	d.do("element", "action", "set_value", "name", "Level", "value", 8)
	d.do("type", "name", "Day", "text", "2027-01-31")
	d.holds(`who.value == "Zoë 美 😀" && notes.value.length == 4000 && gift.checked && size.value == "l" && level.value == 8 && day.value == "2027-01-31"`)
	d.has(d.refused("invalid_argument", "type", "name", "Day", "text", "31/01/2027"), "YYYY-MM-DD")
	d.do("click", "ref", d.ref(d.do("click", "name", "Size"), `option "Small"`))
	d.do("click", "name", "Fake button")
	d.holds(`size.value == "s" && day.value == "2027-01-31" && out.textContent == "Span hit" && trusted`)
	d.has(d.do("element", "action", "expand", "name", "More"), "Inside details")
	d.has(d.do("click", "name", "Products", "count", 0), `link "Widgets"`)

	shown := d.do("click", "name", "Show")
	seen := outline + shown + d.do("look") + d.do("look", "show", "text") +
		d.do("look", "selector", "#pass") + d.do("look", "show", "text", "selector", "form")
	d.lacks(seen, "prefilled-secret")
	d.do("wait", "until", "text", "value", "Read the terms before")

	d.do("browser", "action", "eval", "expression", `let clicks = 0; addEventListener("click", () => clicks++)`)
	for range 40 {
		d.do("click", "x", 900, "y", 700, "count", 2, "no_wait", true)
	}
	d.do("wait", "until", "stable", "stable_ms", 300)
	d.holds("clicks == 80")

	renew := d.ref(outline, `button "Renew"`)
	d.do("click", "ref", renew)
	d.refused("stale_ref", "click", "ref", renew)
	name := d.ref(outline, `textbox "Name"`)
	d.do("browser", "action", "reload")
	d.refused("stale_ref", "type", "ref", name, "text", "x")
}

func pageCode(d desk) {
	d.visit("form.html")
	d.do("type", "name", "Digit 1", "text", "402913")
	hidden := d.do("type", "name", "Box 1", "text", "771234", "hide", true) + d.do("look", "find", "Box")
	d.has(hidden, `"Box 6" = "••••••••"`)
	d.lacks(hidden, `= "7"`, `"Box 6" = "4"`)
	d.holds(`[...code.children].map(box => box.value).join() == "4,0,2,9,1,3" && [...plain.children].map(box => box.value).join() == "7,7,1,2,3,4"`)
}

func pageReact(d desk) {
	d.has(d.visit("app.html"), `button "Submit" (disabled)`)
	d.has(d.do("type", "name", "User", "text", "ada"), `button "Submit"; was disabled`)
	d.has(d.do("element", "action", "clear", "name", "User"), `button "Submit" (disabled)`)
	// Each round needs characters that no key has had, in their place among those that have keys.
	d.do("browser", "action", "eval", "expression", "window.struck = ''; onkeydown = e => { struck += e.key.length < 3 ? e.key : '' }; 0")
	want := ""
	for c := 'а'; c < 'а'+6; c++ {
		text := "Li" + string(c) + "ge" + string(c+0x4a00) + "😀."
		d.do("type", "name", "User", "text", text)
		want += text
	}
	d.holds("struck === '" + want + "' && document.activeElement.value === struck")
	d.do("element", "action", "set_value", "name", "User", "value", "bob")
	d.events()
	d.has(d.do("type", "name", "Password", "text", "pw", "submit", true), `textbox "Title"`)
	d.wantEvents("login bob:pw")
}

func pageEffects(d desk) {
	d.visit("form.html")
	d.do("browser", "action", "logs")
	d.has(d.do("click", "name", "Break"), "TypeError", "/missing: status 404")
	d.has(d.do("browser", "action", "logs"), `log: "about to fail"`, "TypeError", "404")
	d.has(d.do("click", "name", "Fetch")+d.do("wait", "until", "text", "value", "Fetched"), `text "Fetched"; was named "Idle"`)
	d.has(d.do("click", "name", "Slow page"), `went to "`+site+`slow"`, `text "Slow answer"`)
	d.has(d.do("browser", "action", "back"), `heading "Order"`)
	d.has(d.do("click", "name", "Far link"), `heading "Arrived"`)
	d.holds(`location.search == "?far"`)
	d.do("browser", "action", "back")
	d.has(d.do("browser", "action", "forward"), "next.html?far")
	d.refused("not_found", "browser", "action", "forward")
	d.has(d.refused("failed", "browser", "action", "navigate", "url", "localhost:8001"), "ERR_CONNECTION_REFUSED")
}

func pageDialogs(d desk) {
	d.visit("form.html")
	d.has(d.do("click", "name", "Delete"), `dialog (confirm): "Delete it?"`)
	d.has(d.refused("covered", "click", "name", "Greet"), "Delete it?")
	d.do("browser", "action", "dialog", "accept", false)
	d.holds(`out.textContent == "Kept"`)
	d.do("click", "name", "Greet")
	d.has(d.do("browser", "action", "dialog", "text", "Åsa"), "Hello Åsa")
	d.refused("not_found", "browser", "action", "dialog")
	d.has(d.do("browser", "action", "eval", "expression", "alert('stuck')"), `"stuck"`)
	d.has(d.visit("next.html"), "Arrived")
}

func pageCovers(d desk) {
	d.has(d.visit("covered.html"), `button "Buy" (covered)`)
	d.has(d.refused("covered", "click", "name", "Buy"), `div#cookies "We use cookies`)
	d.holds(`document.title == "Covered"`)
	d.do("click", "name", "Accept")
	d.do("click", "name", "Buy")
	d.holds(`document.title == "Hit"`)

	d.do("click", "name", "Veil")
	if outline := d.do("look", "window", "page"); len(regexp.MustCompile(`"Item \d+" \(covered\)`).FindAllString(outline, -1)) != 50 {
		d.t.Fatalf("not all are marked:\n%s", outline)
	}
	d.do("click", "name", "Lift")
	d.do("click", "name", "Modal")
	outline := d.do("look", "window", "page")
	d.has(outline, `button "Done"`)
	d.lacks(outline, "Item")
}

func pageFrames(d desk) {
	d.visit("frames.html")
	d.events()
	for _, where := range []string{"same", "other"} {
		d.do("wait", "until", "element", "value", "Field "+where)
		d.do("type", "name", "Field "+where, "text", "héllo")
		d.do("click", "name", "Send "+where)
		d.do("wait", "until", "text", "value", "Sent from "+where)
		d.wantEvents(where + " héllo")
	}
	d.do("click", "name", "Shadow button")
	d.do("wait", "until", "text", "value", "Deep in the shadow")
	d.do("wait", "until", "text", "value", "Plain div")
}

func pageLarge(d desk) {
	effect, outline := d.visit("links/5000"), d.do("look", "window", "page")
	cursor := regexp.MustCompile(`cursor=(\d+)`).FindStringSubmatch(outline)
	if len(effect) > 10_000 || len(outline) > 10_000 || cursor == nil {
		d.t.Fatalf("%d and %d bytes:\n%s", len(effect), len(outline), outline)
	}
	d.has(d.do("look", "window", "page", "cursor", cursor[1]), `link "Link 400"`)
	if waited := d.do("wait", "until", "stable", "stable_ms", 200); strings.Contains(waited, "\n") {
		d.t.Fatalf("more than one line:\n%s", waited)
	}
	d.do("element", "action", "scroll_into_view", "name", "Link 4000")
	inView, _, _ := strings.Cut(d.do("look", "window", "page"), "Out of view")
	d.has(inView, `link "Link 4000"`)
	d.lacks(inView, `link "Link 0"`)
	d.has(d.do("scroll", "direction", "down", "amount", 10, "window", "page"), "Now in view:", `link "Link 40`)
	d.do("click", "name", "Link 4999")
	d.holds(`location.search == "?4999"`)
}

func pageFiles(d desk) {
	d.visit("form.html")
	d.sh("rm -f report* paper*; echo one > 'a é.txt'; echo two > b.txt")
	d.refused("ambiguous", "browser", "action", "upload", "paths", "b.txt")
	d.refused("not_found", "browser", "action", "upload", "name", "Attachment", "paths", "none.txt")
	d.has(d.do("browser", "action", "upload", "name", "Attachment", "paths", "a é.txt"), `= "a é.txt"`)
	d.do("browser", "action", "upload", "name", "Add photos", "paths", []string{"a é.txt", "/workspace/b.txt"})
	d.holds(`await file.files[0].text() == "one\n" && await document.getElementById("hidden").files[1].text() == "two\n"`)

	for _, path := range []string{"/workspace/report.txt", "/workspace/report (1).txt"} {
		d.do("click", "name", "Report")
		d.has(d.do("wait", "until", "download"), path)
		d.has(d.do("read_file", "path", path), "Grüße 42")
	}
	d.do("click", "name", "Paper")
	d.has(d.do("wait", "until", "download", "value", ".pdf"), "/workspace/paper.pdf")
	d.has(d.sh("cat paper.pdf"), "%PDF")
	d.refused("timeout", "wait", "until", "download", "timeout_s", 0.1)
}

func pageTabs(d desk) {
	outline := d.visit("form.html")
	first := regexp.MustCompile(`Tab (t\d+)`).FindStringSubmatch(outline)[1]
	for _, opener := range []string{"Elsewhere", "Popup"} {
		d.has(d.do("click", "name", opener)+d.do("wait", "until", "text", "value", "Arrived"), " opened.")
		d.has(d.do("look", "window", "page"), `document "Next"`)
		d.do("browser", "action", "close_tab")
		d.holds(`document.title == "Form"`)
	}
	d.has(d.do("browser", "action", "new_tab", "url", site+"covered.html"), `button "Accept"`)
	d.has(d.refused("not_visible", "click", "ref", d.ref(outline, `button "Renew"`)), "select_tab")
	d.do("browser", "action", "close_tab")
	d.do("browser", "action", "select_tab", "tab", first)
	d.do("type", "ref", d.ref(outline, `textbox "Name"`), "text", "back")
	d.holds(`who.value == "back"`)
}

func pageViewport(d desk) {
	for _, size := range []image.Point{{375, 600}, {1920, 1080}, {}} {
		d.visit("form.html")
		d.do("browser", "action", "viewport", "width", size.X, "height", size.Y)
		d.do("click", "name", "Fake button")
		d.holds(`out.textContent == "Span hit"`)
		shot := d.Must("browser", testbed.Args{"action": "screenshot"})
		if got, _, err := image.DecodeConfig(bytes.NewReader(shot.Images[0].Data)); err != nil || size.X > 0 && got.Width != size.X {
			d.t.Fatalf("a viewport of %v gave a screenshot %d wide: %v", size, got.Width, err)
		}
	}
	d.holds("innerWidth == 1280")
	whole := d.Must("browser", testbed.Args{"action": "screenshot", "full_page": true})
	if got, _, err := image.DecodeConfig(bytes.NewReader(whole.Images[0].Data)); err != nil || got.Height < 2*got.Width {
		d.t.Fatalf("the whole page is %dx%d: %v", got.Width, got.Height, err)
	}
	d.do("browser", "action", "scroll", "dy", 500)
	d.holds("() => scrollY == 500")
	d.has(d.do("browser", "action", "eval", "expression", "return Promise.resolve({a: [1, '<é>']})"), `{"a":[1,"<é>"]}`)
	d.has(d.refused("failed", "browser", "action", "eval", "expression", "nope()"), "ReferenceError")
}

func pageBinding(d desk) {
	d.visit("frames.html")
	d.do("wait", "until", "element", "value", "Field other")
	d.has(d.refused("permission_denied", "type", "name", "Field other", "text", "s3cret", "only_site", "localhost"), "127.0.0.1:8000")
	d.do("type", "name", "Field same", "text", "s3cret", "only_site", "localhost")
	d.do("key", "keys", "ctrl+l")
	d.refused("permission_denied", "type", "text", "s3cret", "only_site", "localhost")
	d.events()
	d.do("click", "name", "Send other")
	d.do("click", "name", "Send same")
	d.wantEvents("other ", "same s3cret")
}

func pageRestart(d desk) {
	d.visit("sign-in")
	d.visit("next.html")
	// By now the browser has run for a while, and has asked for nothing by itself.
	d.lacks(d.bed.Must("network", "default"), ":443", ":80")
	d.bed.Must("down")
	d.bed.Start()
	d.serve()
	d.has(d.visit("whoami"), "cookie: session=abc")
	d.holds(`localStorage.who == "ada" && sessionStorage.step == 2`)
}
