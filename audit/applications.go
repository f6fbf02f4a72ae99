package main

import (
	"context"
	"net/url"
	"time"

	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// application is a program that nobody here wrote.
type application struct {
	name string
	// prepare is the argument of guest/prepare.sh.
	prepare string
	// A web application has a url, and the expression ready is true once it can be used.
	url, ready string
	// A desktop application has a command, and its main window's title holds window.
	command, window string
	// small says that it runs on the plain desktop image, with npm's packages alone.
	small bool
	// unseen says that no fix was written against it, so it shows whether fixes carry over.
	unseen bool
	// noWalk keeps the walker out.
	noWalk bool
}

func library(name string) *application {
	return &application{name: name, prepare: "pages", url: "http://localhost:8000/" + name + ".html", ready: "!!window.state", small: true}
}

func unseen(app *application) *application {
	app.unseen = true
	return app
}

// applications has the slowest first, so that the lanes end together.
var applications = []*application{
	{name: "gimp", prepare: "gimp", command: "gimp photo.ppm", window: "photo"},
	{name: "thunderbird", prepare: "thunderbird", command: "thunderbird --profile ~/.thunderbird/audit", window: "Thunderbird"},
	{name: "writer", prepare: "office", command: "libreoffice letter.fodt", window: "letter.fodt"},
	{name: "calc", prepare: "office", command: "libreoffice stock.fods", window: "stock.fods"},
	{name: "impress", prepare: "office", command: "libreoffice talk.fodp", window: "talk.fodp"},
	{name: "jupyterlab", prepare: "jupyterlab", url: "http://localhost:8888/lab",
		ready: `!!document.querySelector(".jp-LauncherCard") && !document.querySelector("#jupyterlab-splash")`},
	{name: "gitea", prepare: "gitea", url: "http://localhost:3000/tester/shop", ready: "true"},
	{name: "vlc", prepare: "vlc", command: "vlc", window: "VLC"},
	{name: "geany", prepare: "editors", command: "geany notes.txt", window: "notes.txt"},
	{name: "featherpad", prepare: "editors", command: "featherpad notes.txt", window: "notes.txt"},
	{name: "gnumeric", prepare: "editors", command: "gnumeric stock.csv", window: "stock.csv"},
	{name: "chromium", prepare: "pages", url: "chrome://settings/appearance", ready: "true", small: true},
	{name: "mousepad", prepare: "editors", command: "mousepad notes.txt", window: "notes.txt", small: true},
	{name: "thunar", prepare: "editors", command: "thunar /workspace", window: "Thunar", small: true},
	library("monaco"),
	library("codemirror"),
	library("ace"),
	library("quill"),
	library("ag-grid"),
	library("tabulator"),
	library("fullcalendar"),
	library("react-select"),
	// The first has one control, and the second none.
	{name: "xterm", prepare: "pages", url: "http://localhost:8000/xterm.html", ready: `window.state?.().includes("$")`, small: true, noWalk: true},
	{name: "sortable", prepare: "pages", url: "http://localhost:8000/sortable.html", ready: "!!window.state", small: true, noWalk: true},
	// These pages are the audit's own: see hazards.go.
	{name: "hazards", prepare: "pages", url: "http://localhost:8000/hazards/", ready: "true", small: true, noWalk: true},

	unseen(&application{name: "ristretto", prepare: "pictures", command: "ristretto blue.ppm", window: "blue.ppm"}),
	unseen(library("jsoneditor")),
	unseen(library("flatpickr")),
}

func (a *application) origin() string {
	address, _ := url.Parse(a.url) // The table's are valid.
	return address.Scheme + "://" + address.Host
}

// eventually reports whether a condition comes to hold within a limit.
func eventually(limit time.Duration, holds func() bool) bool {
	return poll.Within(context.Background(), limit, 250*time.Millisecond, holds)
}

// startTime allows for a first start on an overloaded machine.
const startTime = 4 * time.Minute

// start shows the application's first screen.
func (c *computer) start() {
	if c.page != nil {
		if !c.reload() {
			c.Fatalf("%s did not load", c.app.url)
		}
		return
	}

	// A window that opens before the window manager runs gets no focus.
	c.sh("until xdotool get_desktop >/dev/null 2>&1; do sleep 0.2; done")
	c.sh("setsid " + c.app.command + " >/tmp/application.log 2>&1 </dev/null &")
	var last int
	shown := eventually(startTime, func() bool {
		if c.call("wait", args{"until": "window", "value": c.app.window}).failed {
			return false
		}
		c.call("window", args{"action": "focus", "window": c.app.window})
		c.call("wait", args{"until": "stable"})
		now := c.look()
		settled := now.whole && len(now.outline) > 5 && len(now.outline) == last
		last = len(now.outline)
		return settled
	})
	if !shown {
		c.Fatalf("%s did not start: %s", c.app.name, c.sh("tail /tmp/application.log"))
	}
}

// reload loads the first page afresh in the witness's tab, and reports whether that worked.
func (c *computer) reload() bool { return c.load(c.app.url, c.app.ready) }

// load goes to a page without Cubicle, and waits until an expression is true there.
func (c *computer) load(address, ready string) bool {
	_ = c.page.send("Page.handleJavaScriptDialog", args{"accept": true}, nil) // There is seldom one.
	_ = c.page.eval("window.auditLeft = true", new(bool))                     // It fails on a page that has crashed.
	if c.page.send("Page.bringToFront", args{}, nil) != nil || c.page.send("Page.navigate", args{"url": address}, nil) != nil {
		return false
	}
	loaded := eventually(startTime, func() bool {
		var is bool
		return c.page.eval(`!window.auditLeft && document.readyState === "complete" && `+ready, &is) == nil && is
	})
	c.call("wait", args{"until": "stable", "stable_ms": 200, "timeout_s": 1}) // A caret may never rest.
	return loaded
}
