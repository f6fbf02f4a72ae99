package e2e_test

import (
	"fmt"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// showHTML serves a page of its own, goes there, and returns the reply.
func (d desk) showHTML(name, html string) string {
	d.t.Helper()
	d.do("write_file", "path", "~/site/"+name+".html", "content", "<!doctype html><meta charset=utf-8><title>"+name+"</title>"+html)
	return d.visit(name + ".html")
}

func pagePending(d desk) {
	d.showHTML("pending", `<input aria-label=Search id=q><ul id=fruit><li>apple<li>banana</ul><p id=out>Idle</p>
		<button onclick="setTimeout(() => fetch('/slow').then(() => out.textContent = 'Chained'), 200)">Chain</button>
		<button onclick="setTimeout(() => out.textContent = 'Late', 2800)">Later</button><button>Nothing</button>
		<script>
		let timer
		q.oninput = () => { clearTimeout(timer); timer = setTimeout(() => fruit.firstChild.hidden = true, 500) }
		;(async () => { for (;;) await new Promise(resolve => setTimeout(resolve, 300)) })()
		</script>`)
	d.has(d.do("type", "name", "Search", "text", "b"), `Gone: [`, `text "apple"`)
	if chain := d.do("click", "name", "Chain"); !strings.Contains(chain, "More may follow") {
		d.has(chain, `text "Chained"`)
	}
	d.do("wait", "until", "text", "value", "Chained")
	d.do("click", "name", "Nothing")
	d.has(d.do("click", "name", "Nothing"), "No visible effect")
	d.do("element", "action", "focus", "name", "Later")
	d.lacks(d.do("key", "keys", "Enter"), "No visible effect")
	d.holds(`String(setTimeout).includes("[native code]")`)
}

func pageMoves(d desk) {
	outline := d.showHTML("moves", `<style>.lane { float: left; width: 200px; background: #eee }</style>
		<div><div class=lane><h2>Open</h2><p id=a>Paint</p><p id=b>Sweep</p><p id=c>Wash</p></div><div class=lane id=done><h2>Done</h2></div></div>
		<button onclick="a.before(c)">Raise</button><button onclick="done.append(b)">Finish</button>`)
	d.has(outline, "] group\n")
	raised := d.do("click", "name", "Raise")
	d.has(raised, `text "Wash"; moved to after [`+d.ref(outline, `heading "Open"`))
	d.lacks(raised, "Paint")
	d.has(d.do("click", "name", "Finish"), `text "Sweep"; moved into [`, `group of "Done"`)
	d.has(d.do("click", "name", "Paint", "count", 2), `Selected text: "Paint`)
}

func pageWhole(d desk) {
	outline := d.showHTML("whole", `<div aria-hidden=true>Drawn all the same</div><div aria-hidden=true style="opacity: 0">Clear</div>
		<table><tr><td>3 March <span aria-hidden=true>Wednesday</span></table>
		<button id=zoom-in><i class="fa fa-plus" style="display: block; width: 16px; height: 16px"></i></button>
		<label><input type=checkbox id=news hidden><span>Newsletter</span></label>
		<p style="cursor: pointer"><span id=reply>Reply</span> <span id=forward>Forward</span></p>
		<div id=zone style="height: 40px">Drop files</div><join-us></join-us>
		<div><template shadowrootmode=closed><button onclick="window.left = true">Leave</button></template></div>
		<div><template shadowrootmode=open><p onclick="">Sync <span aria-hidden=true><slot></slot></span></p></template>Paused</div>
		<p>Joined on <span><template shadowrootmode=open>1 May</template></span></p>
		<svg width=300 height=100><rect x=10 y=10 width=40 height=60 fill="#ff0000"/><text x=80 y=40>Axis label</text></svg>
		<script>
		for (const el of [reply, forward]) el.addEventListener("click", () => window.hit = el.id)
		zone.addEventListener("drop", () => {})
		customElements.define("join-us", class extends HTMLElement { constructor() { super()
			const root = this.attachShadow({mode: "closed"})
			root.innerHTML = "<button>Join</button>"
			root.firstChild.onclick = () => window.joined = true
		} })
		</script>`)
	d.has(outline, `text "Drawn all the same"`, `button "zoom in"?`, `checkbox "Newsletter"`, `clickable "Reply"`,
		"group (drop zone)", `shape = "#ff0000" 40x60 at`, `text "Axis label"`, `text "Joined on 1 May"`)
	d.lacks(outline, "Clear")
	d.refused("timeout", "wait", "until", "gone", "value", "Drawn all the same", "timeout_s", 0.1)
	d.has(d.do("look", "find", "Wednesday"), `text "3 March Wednesday"`)
	d.has(d.do("click", "name", "Newsletter"), "checked")
	d.do("click", "name", "Forward")
	d.has(d.do("look", "find", "Paused"), `clickable "Sync"`)
	d.do("click", "name", "Join")
	d.do("click", "name", "Leave")
	d.holds(`news.checked && hit == "forward" && joined && left && document.querySelector("join-us").shadowRoot === null`)
}

// pageAnswersLate has a drawing loop that finds what the pointer is on, as a game does, and fields that a mask empties after a click.
func pageAnswersLate(d desk) {
	const count = 6
	d.showHTML("loop", `<button id=a>Left</button><button id=b>Right</button><script>
		var under, hovered, pressed = ""
		onpointermove = ({target}) => under = target.id
		onpointerdown = () => pressed += hovered
		const loop = () => { hovered = under; requestAnimationFrame(loop) }
		loop()
		</script>`)
	for range count {
		d.do("click", "name", "Left")
		d.do("click", "name", "Right")
	}
	d.holds(fmt.Sprintf(`pressed == "ab".repeat(%d)`, count))

	fields := ""
	for i := range count {
		fields += fmt.Sprintf(`<input aria-label="Code %d" onclick="requestAnimationFrame(() => this.value = '')">`, i)
	}
	d.showHTML("masks", fields)
	for i := range count {
		d.do("type", "name", fmt.Sprint("Code ", i), "text", "7")
	}
	d.holds(`[...document.querySelectorAll("input")].every(field => field.value == "7")`)
}

func pageLabels(d desk) {
	d.showHTML("labels", `<style>#bold::before { content: "Bold" }</style><p>Guest</p><input id=guest><p><input type=checkbox id=meal> Breakfast</p>
		<p>Town: <input id=town aria-label="Where you live"></p><button id=bold></button>
		<p>Budget</p><div id=budget role=slider tabindex=0 aria-valuenow=50 style="width: 20px; height: 20px; margin-left: 300px"></div>
		<div><input aria-label=Room><div>Not booked</div></div><hr style="margin: 16px 0"><input value=Notes>
		<canvas id=chart width=900 height=100></canvas>
		<script>budget.onkeydown = ({key}) => budget.ariaValueNow = Math.min(200, +budget.ariaValueNow + ({ArrowRight: 10, ArrowLeft: -10}[key] ?? 0))</script>`)
	d.has(d.do("look", "window", "page"), `textbox "Guest"?`, `button "Bold"`, `textbox = "Notes"`)
	d.Must("fill", d.jsonArgs(`{"fields": [{"name": "Guest", "value": "Zoë"}, {"name": "Breakfast", "value": "true"},
		{"name": "Town", "value": "Oslo"}, {"name": "Budget", "value": "120"}]}`))
	d.holds(`guest.value == "Zoë" && meal.checked && town.value == "Oslo" && budget.ariaValueNow == 120`)
	d.refused("mismatch", "element", "action", "set_value", "name", "Budget", "value", 300)
	d.do("browser", "action", "eval", "expression", "Object.assign(budget, {ariaValueMin: 0, ariaValueMax: 200}).id")
	d.refused("invalid_argument", "fill", "fields", []testbed.Args{{"name": "Guest?", "value": "Ada"}, {"name": "Budget", "value": "300"}})
	d.holds(`guest.value == "Zoë"`)
	d.do("type", "name", "Guest?", "text", "!")
	d.holds(`guest.value == "Zoë!"`)
	if pictures := d.Must("look", testbed.Args{"selector": "#chart"}).Images; len(pictures) != 1 {
		d.t.Errorf("a look at a canvas has %d pictures", len(pictures))
	}
}

func pageTables(d desk) {
	outline := d.showHTML("tables", `<table id=plain><tr><th>Name<th>Debit<th>Credit<tr><td rowspan=2>Cy, Jr.<td><td>-7<tr><td>=1+1<td></table>
		<div id=grid role=grid aria-rowcount=300 style="height: 300px; overflow: auto"><div id=rows style="height: 6000px; position: relative"></div></div>
		<script>
		const draw = () => rows.innerHTML = Array.from({length: 17}, (_, i) => Math.floor(grid.scrollTop / 20) + i).filter(n => n < 300).map(n =>
			'<div role=row aria-rowindex=' + (n + 1) + ' style="position: absolute; height: 20px; top: ' + 20 * n + 'px">' +
			'<span role=gridcell>' + (n + 1) + '</span></div>').join("")
		grid.onscroll = draw
		draw()
		</script>`)
	d.has(outline, `text "Cy, Jr. |  | -7"`, "table (300 rows)")
	d.refused("ambiguous", "look", "show", "table")
	d.do("look", "show", "table", "selector", "#plain", "save_to", "plain.csv")
	if got, want := d.sh("cat plain.csv"), "Name,Debit,Credit\n\"Cy, Jr.\",,-7\n,'=1+1,"; strings.TrimSpace(got) != want {
		d.t.Errorf("the file holds:\n%s\nwant:\n%s", got, want)
	}
	d.do("look", "show", "table", "selector", "#grid", "save_to", "grid.csv")
	d.sh("seq 300 | cmp - grid.csv")
	d.holds("grid.scrollTop == 0")

	// The grid has made two rows more than it shows.
	d.has(d.do("look", "window", "page"), `row = "15"`, "show=table")
	d.lacks(d.do("look", "window", "page"), `row = "17"`)
	d.has(d.do("look", "selector", "#grid"), `row = "17"`)
	d.has(d.do("look", "find", "17", "role", "row"), `row = "17"`)

	// This grid numbers nothing, its rows differ in height, and many are equal.
	d.showHTML("unnumbered", `<div id=pane style="height: 200px; overflow: auto"><table style="border-spacing: 0"><thead style="position: sticky; top: 0">
		<tr><th>Id<th>City<input value=Li><th>Paid</thead><tbody id=rows></tbody></table></div><script>
		const height = n => 24 + n % 3 * 12, place = n => n && place(n - 1) + height(n - 1), room = pixels => '<tr style="height: ' + pixels + 'px">'
		const draw = () => {
			const near = [...Array(150).keys()].filter(n => Math.abs(place(n) - pane.scrollTop - 100) < 200)
			const row = n => room(height(n)) + "<td>" + (n >> 2) + "<td>Lima<td aria-checked=true><svg width=9 height=9></svg>"
			rows.innerHTML = room(place(near[0])) + near.map(row).join("") + room(place(150) - place(near.at(-1) + 1))
		}
		pane.onscroll = draw
		pane.style.overflowAnchor = "none"
		draw()
		</script>`)
	d.has(d.do("look", "window", "page"), `textbox "City"? = "Li"`)
	d.do("look", "show", "table", "save_to", "unnumbered.csv")
	d.sh("(echo Id,City,Paid; for n in $(seq 0 149); do echo $((n / 4)),Lima,✓; done) | diff - unnumbered.csv")

	// A table that only has room to spare is read as it stands.
	d.showHTML("roomy", `<div style="height: 3000px"></div><table style="border-spacing: 0 20px"><tr><td rowspan=2>a<td>1<tr><td>2`+
		strings.Repeat("<tr><td>b<td>3", 30)+`</table><div style="height: 3000px"></div>`)
	d.has(d.do("look", "show", "table"), ": 32 rows\n| a | 1 |\n|  | 2 |\n| b | 3 |")
	d.holds("scrollY == 0")

	rows := strings.Repeat("<tr><td><td>1<td><td>open<td>", 11) + "<tr><td><td>2<td><td>open<td>May"
	d.showHTML("constant", "<table><tr><th><th>Id<th>Note<th>State<th>Due"+rows+"</table>")
	d.has(d.do("look", "show", "table", "save_to", "all.csv"), `"State" = "open"`, "\n| Id | Note | Due |\n| 1 |  |  |")
	d.sh("head -n 2 all.csv | tr '\\n' ' ' | grep -x ',Id,Note,State,Due ,1,,open, '")
}

func pageAbsence(d desk) {
	d.showHTML("long", `<div id=list></div><button onclick="window.pressed = true">Last button</button>
		<script>list.innerHTML = Array.from({length: 21000}, (_, n) => "<div>Line " + n + "</div>").join("")</script>`)
	d.refused("timeout", "wait", "until", "gone", "value", "Line 20500", "timeout_s", 0.1)
	d.refused("limit_exceeded", "click", "name", "Line 20500")
	d.do("click", "name", "Last button")
	d.holds("pressed")

	d.showHTML("stale", `<p>Saved</p><button>Save</button><button onclick="setTimeout(() => confirm('Sure?'), 2000)">Ask</button>`)
	expect := testbed.Args{"until": "text", "value": "Saved", "timeout_s": 0.2}
	d.has(d.Call("run_steps", testbed.Args{"steps": []testbed.Args{{"do": "click", "name": "Save", "expect": expect}}}).Text, "timeout")
	d.do("click", "name", "Ask", "no_wait", true)
	d.has(d.refused("covered", "wait", "until", "text", "value", "Never", "timeout_s", 40), "Sure?")
	d.do("browser", "action", "dialog")
}

func pageStuck(d desk) {
	d.do("write_file", "path", "~/site/spin.html", "content",
		`<button>Inside</button><script>onmessage = () => { for (const end = Date.now() + 4000; Date.now() < end; ); }</script>`)
	d.showHTML("stuck", `<iframe src="http://127.0.0.1:8000/spin.html"></iframe><button onclick="frames[0].postMessage(0, '*')">Stall</button>
		<button onclick="print()">Print</button><button onclick="window.old = true; setTimeout(spin, 50)">Spin</button><input aria-label=Draft id=draft>
		<script>spin = () => { for (;;); }; onbeforeunload = event => { if (draft.value) event.preventDefault() }</script>`)
	d.do("wait", "until", "element", "value", "Inside")
	d.has(d.do("click", "name", "Print"), "print dialog")
	d.do("browser", "action", "pdf", "save_to", "page.pdf")
	d.has(d.sh("head -c 4 page.pdf"), "%PDF")

	d.lacks(d.do("click", "name", "Stall")+d.do("look", "find", "Stall")+d.do("key", "keys", "shift"), "Gone", "Inside")

	d.do("click", "name", "Spin", "no_wait", true)
	d.has(d.do("browser", "action", "reload"), `button "Spin"`)
	d.holds(`!window.old`)
	d.holds(`window.old = true, !!(onbeforeunload = () => { setTimeout(spin) })`)
	d.has(d.do("browser", "action", "reload"), `button "Spin"`)
	d.holds(`!window.old`)

	d.do("browser", "action", "new_tab", "url", site+"stuck.html")
	d.do("type", "name", "Draft", "text", "unsaved")
	d.do("browser", "action", "close_tab")
	d.do("browser", "action", "dialog", "accept", false)
	d.holds(`draft.value == "unsaved"`)
	d.do("browser", "action", "close_tab")
	d.do("browser", "action", "dialog")
	d.holds(`draft.value == ""`)

	d.do("open", "target", "page.pdf")
	d.has(d.do("browser", "action", "tabs"), "file:///workspace/page.pdf")
	d.lacks(d.sh("ls"), "page (1).pdf")
	d.do("browser", "action", "close_tab")
}

// pageWorkers has a worker start another, which fetches something slowly.
func pageWorkers(d desk) {
	d.do("write_file", "path", "~/site/outer.js", "content", `onmessage = () => new Worker("inner.js").onmessage = ({data}) => postMessage(data)`)
	d.do("write_file", "path", "~/site/inner.js", "content", `fetch("/slow").then(() => postMessage("Fetched"))`)
	d.do("write_file", "path", "~/site/sound.js", "content", `registerProcessor("sound", class extends AudioWorkletProcessor {})`)
	d.showHTML("workers", `<button onclick="worker.postMessage(0)">Work</button><p id=out>Idle</p><script>
		const worker = new Worker("outer.js")
		worker.onmessage = ({data}) => out.textContent = data
		</script>`)
	d.has(d.do("click", "name", "Work"), "Fetched")
	d.holds(`new OfflineAudioContext(1, 1, 44100).audioWorklet.addModule("sound.js").then(() => true)`)
}

// pageDevices has a menu that is styled as Tailwind does it: for a device that can hover.
func pageDevices(d desk) {
	d.showHTML("devices", `<style>ul { display: none } @media (hover: hover) and (pointer: fine) { nav:hover ul { display: block } }</style>
		<nav><button>Products</button><ul><li><a href=#tea>Tea</a></ul></nav><canvas id=map></canvas><script>
		const gl = map.getContext("webgl2", {preserveDrawingBuffer: true})
		gl.clearColor(0, 0, 1, 1)
		gl.clear(gl.COLOR_BUFFER_BIT)
		</script>`)
	d.has(d.do("look", "show", "pixel", "x", 100, "y", 220), "#0000ff")
	d.has(d.do("click", "name", "Products", "count", 0), `link "Tea"`)
}
