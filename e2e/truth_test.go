package e2e_test

import "strings"

func filledElements(d desk) {
	outline := d.showHTML("filled", `<style>[role=row] { display: flex } [role=row] > * { flex: 1 }</style>
		<div role=grid><div role=row aria-label=Order><span role=gridcell id=cell>Tiles</span><button id=drop>Drop</button></div>
		<div role=row aria-label=Question><button id=yes>Yes</button><button id=no>No</button></div></div>
		<div role=menu aria-label=Edit><div role=menuitem id=cut>Cut</div><div role=menuitem id=copy>Copy</div><div role=menuitem id=paste>Paste</div>
		<div id=rule style="height: 5px"></div><div role=menuitem id=undo>Undo</div></div>
		<span role=button aria-label=Refresh id=wrapper style="display: inline-flex"></span>
		<script>
		const log = []
		wrapper.attachShadow({mode: "open"}).innerHTML = '<button style="width: 30px; height: 30px; border: 0"></button>'
		cell.addEventListener("click", () => {})
		document.addEventListener("click", event => log.push(event.target.id))
		</script>`)
	d.do("click", "ref", d.ref(outline, `row "Order"`))
	d.refused("ambiguous", "click", "ref", d.ref(outline, `row "Question"`))
	d.do("click", "ref", d.ref(outline, `menu "Edit"`))
	d.do("click", "name", "Refresh")
	d.logged("cell,rule,wrapper")
}

func pageMotion(d desk) {
	d.showHTML("motion", `<button id=count>Count</button><p id=out>Idle</p><button id=glide>Glide</button><div id=host></div>
		<script>
		count.onclick = () => {
			let left = 15
			const step = () => left-- ? requestAnimationFrame(step) : out.textContent = "Counted"
			step()
		}
		const root = host.attachShadow({mode: "open"})
		root.innerHTML = '<div style="height: 200px; overflow: auto"><p>Top</p><div style="height: 9000px"></div><p>Bottom</p></div>'
		glide.onclick = () => root.firstChild.scrollTo({top: 10000, behavior: "smooth"})
		</script>`)
	// On an overloaded machine the frames may outlast the wait for timers.
	counted := d.do("click", "name", "Count")
	if !strings.Contains(counted, "More may follow") {
		d.has(counted, `text "Counted"`)
	}
	glided := d.do("click", "name", "Glide")
	if !strings.Contains(glided, "More may follow") {
		d.has(glided, "Now in view", `text "Bottom"`)
	}

	d.do("wait", "until", "element", "value", "Bookmark this tab")
	starred := d.do("click", "name", "Bookmark this tab") + d.do("wait", "until", "element", "value", "Done")
	d.has(starred+d.do("click", "name", "Done"), `was named "Bookmark this tab"`)
}

func pageLeft(d desk) {
	d.do("write_file", "path", "~/site/slowly.html", "content",
		`<title>Slowly</title><script>setTimeout(() => { for (const end = Date.now() + 2500; Date.now() < end; ); }, 0)</script><button>Arrived</button>`)
	d.showHTML("leaving", `<a href=slowly.html>Onward</a>`)
	d.do("click", "name", "Onward", "no_wait", true)
	d.do("wait", "until", "window", "value", "Slowly")
	outline := d.do("look", "window", "page")
	d.lacks(outline[strings.LastIndex(outline, "] document"):], "Onward")
	d.do("wait", "until", "element", "value", "Arrived", "timeout_s", 30)
}

func heldDownload(d desk) {
	d.sh(`echo 127.0.0.1 files.test | sudo tee -a /etc/hosts; echo {} > ~/site/report.ipynb; echo '<a href=report.ipynb download>Get</a>' > ~/site/get.html`)
	d.do("browser", "action", "navigate", "url", "http://files.test:8000/get.html")
	d.do("click", "name", "Get")
	d.has(d.refused("failed", "wait", "until", "download", "timeout_s", 30), "insecure")
	d.sh("test ! -e report.ipynb")
	// The browser's bubble about it would lie over the next page.
	d.do("window", "action", "close", "window", "chromium")
	d.do("wait", "until", "gone", "role", "window")
}

func openBehindDialog(d desk) {
	d.do("click", "name", "Attachment")
	d.do("wait", "until", "element", "value", "Cancel")
	d.do("open", "target", site+"next.html")
	d.has(d.do("browser", "action", "tabs"), "next.html")
	d.do("wait", "until", "text", "value", "Arrived")
	// The dialog belongs to its tab, and goes with it at the latest.
	d.do("window", "action", "close", "window", "chromium")
	d.do("wait", "until", "gone", "role", "window")
}

// Qt says that all in a scroll area is showing, also where other controls lie.
func qtScrolledAway(d desk) {
	outline := d.fixture("scrolled.py")
	defer d.do("window", "action", "close", "window", "Scrolled")
	d.has(outline, `"Far 0"`)
	d.lacks(outline, `"Far 6"`)
	d.events()
	d.do("click", "name", "Far 6")
	d.do("click", "name", "Far 0")
	d.wantEvents("clicked Far 6", "clicked Far 0")
}

func longTextSearch(d desk) {
	d.sh(`{ yes "$(seq -s ' ' 35)" | head -c 10000000; printf '\nneedle\n'; } > long.txt`)
	d.do("open", "target", "long.txt")
	d.do("wait", "until", "text", "value", "needle", "timeout_s", 45)
	found := d.do("look", "find", "needle")
	if !strings.Contains(found, "not read in time") && !strings.Contains(found, "not responding") {
		d.has(found, "] textbox")
	}
	d.refused("timeout", "wait", "until", "gone", "value", "needle", "timeout_s", 0.1)
}

func clickAfterRestore(d desk) {
	d.finished(d.do("snapshot", "action", "save", "name", "plain"))
	d.finished(d.do("snapshot", "action", "restore", "name", "plain"))
	opened := d.do("click", "name", "Applications")
	if !strings.Contains(opened, "with the next call") {
		d.has(opened, `menuitem "Xfce Terminal"`)
	}
	d.do("wait", "until", "element", "role", "menuitem", "value", "Xfce Terminal")
	d.do("key", "keys", "Escape")
}
