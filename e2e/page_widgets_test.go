package e2e_test

import "github.com/cubicle-computer/cubicle/internal/testbed"

func pageGridParts(d desk) {
	d.showHTML("split", `<div><div><table><thead><tr><th>Id<button aria-label="Sort"></button><th>City</thead></table></div>
		<div><table><tr><td>1<td>Oslo<tr><td>2<td>Lima</table></div></div>`)
	d.do("look", "show", "table", "save_to", "split.csv")
	d.sh("printf 'Id,City\\n1,Oslo\\n2,Lima\\n' | diff - split.csv")

	// This grid draws only the rows and columns in view, and numbers the headers that it draws from 1.
	d.showHTML("wide", `<div id=grid role=grid aria-rowcount=81 aria-colcount=9 style="width: 300px; height: 200px; overflow: auto">
		<div id=room style="width: 900px; height: 1620px; position: relative"></div></div><script>
		const near = (from, size, count, most) => Array.from({length: count}, (_, i) => Math.floor(from / size) + i).filter(n => n < most)
		const cell = (row, column, i) => '<span style="position: absolute; width: 100px; left: ' + 100 * column + 'px" ' +
			(row ? "role=gridcell aria-colindex=" + (column + 1) : "role=columnheader aria-colindex=" + (i + 1)) + ">" + row + "." + column + "</span>"
		const draw = () => room.innerHTML = near(grid.scrollTop, 20, 11, 81).map(row =>
			'<div role=row aria-rowindex=' + (row + 1) + ' style="position: absolute; height: 20px; top: ' + 20 * row + 'px">' +
			near(grid.scrollLeft, 100, 4, 9).map((column, i) => cell(row, column, i)).join("") + "</div>").join("")
		grid.onscroll = draw
		draw()
		</script>`)
	d.do("look", "show", "table", "save_to", "wide.csv")
	d.sh(`for row in $(seq 0 80); do seq -s , -f "$row.%g" 0 8; done | diff - wide.csv`)
}

func pageDrawnLists(d desk) {
	d.showHTML("drawn", `<label for=kept>City</label><div id=box role=combobox aria-expanded=false tabindex=0 style="width: 200px">
		<select id=kept tabindex=-1 style="position: absolute; opacity: 0; pointer-events: none"><option>Oslo<option>Rome</select>
		<div role=listbox><div id=shown role=option>Oslo</div></div>
		<div id=list role=listbox hidden><div role=option>Rome</div></div></div>
		<input aria-label=Town role=combobox autocomplete=new-password value=Lima>
		<input aria-label=Count id=count role=spinbutton aria-valuemax=10>
		<script>box.onclick = ({target}) => {
			if (list.contains(target)) kept.value = shown.textContent = target.textContent
			box.ariaExpanded = list.hidden
			list.hidden = !list.hidden
		}</script>`)
	d.has(d.do("look", "window", "page"), `combobox "Town" = "Lima"`)
	d.refused("invalid_argument", "fill", "fields", []testbed.Args{{"name": "City", "value": "Rome"}, {"name": "Count", "value": "50"}})
	d.holds(`shown.textContent == "Oslo" && count.value == ""`)
	d.do("fill", "fields", []testbed.Args{{"name": "City", "value": "Rome"}, {"name": "Count", "value": "-5"}})
	d.holds(`shown.textContent == "Rome" && kept.value == "Rome" && count.value == -5`)
}

// pageSeveralChoices has a list whose options have no role and switch at each click, and whose tags lie over its field.
func pageSeveralChoices(d desk) {
	d.showHTML("several", `<div id=frame style="border: 1px solid; width: 300px; position: relative">
		<input id=field aria-label=Fruit role=combobox aria-expanded=false readonly style="width: 280px">
		<div id=tags style="position: absolute; inset: 0"><span>Apple</span></div></div>
		<div id=list hidden style="position: absolute; background: white"><p onclick=flip(this)>Apple<p onclick=flip(this)>Pear</div>
		<input id=alerts type=checkbox role=switch aria-label=Alerts aria-checked=true onclick="this.ariaChecked = this.ariaChecked != 'true'; return false">
		<label for=kept>State</label><select id=kept tabindex=-1 style="height: 1px; width: 1px; border: 0"><option>Utah</select>
		<span><span role=combobox aria-label=Utah>Utah</span></span>
		<script>const chosen = new Set(["Apple"])
		const flip = ({innerText}) => {
			chosen.delete(innerText) || chosen.add(innerText)
			tags.innerHTML = [...chosen].map(name => "<span>" + name + "</span>").join(" ")
		}
		frame.onclick = () => { field.ariaExpanded = list.hidden; list.hidden = !list.hidden }</script>`)
	d.has(d.do("look", "role", "combobox"), `combobox "State" = "Utah"`)
	d.do("element", "action", "select", "name", "Fruit", "value", "Apple")
	d.do("fill", "fields", []testbed.Args{{"name": "Fruit", "value": "Pear"}, {"name": "Alerts", "value": "false"}})
	d.holds(`[...chosen] == "Apple,Pear" && list.hidden && alerts.ariaChecked == "false"`)
}

// pageAnimation has a heading, since Chromium gives a page with nothing to paint no wheel for its first half second.
func pageAnimation(d desk) {
	d.showHTML("grow", `<h1>Map</h1><canvas id=map width=300 height=300></canvas><script>
		map.onwheel = () => {
			const start = performance.now(), pen = map.getContext("2d")
			const draw = () => {
				pen.fillStyle = "hsl(" + (performance.now() - start) / 2 + " 90% 50%)"
				pen.fillRect(0, 0, 300, 300)
				if (performance.now() - start < 400) requestAnimationFrame(draw)
			}
			draw()
		}</script>`)
	effect := d.do("scroll", "selector", "#map", "direction", "up", "amount", 1)
	d.holds(`map.getContext("2d").getImageData(0, 0, 1, 1).data[3] > 0`)
	d.lacks(effect, "No visible effect")
}

// pageFocusElsewhere has a field that hands its focus to another, and one that opens an editor.
func pageFocusElsewhere(d desk) {
	d.showHTML("elsewhere", `<p><input aria-label=Total id=total onfocus="formula.focus()"><p><input aria-label=Formula id=formula>
		<p><input aria-label=Search onfocus="editor.hidden = false; editor.focus()"><p><input aria-label=Query id=editor hidden>`)
	d.refused("failed", "type", "name", "Total", "text", "12")
	d.holds(`total.value == "" && formula.value == ""`)
	d.do("type", "name", "Search", "text", "cats")
	d.holds(`editor.value == "cats"`)
}

// pageLateFields has fields that judge a text only when they are left, and an editor that ends when it is.
func pageLateFields(d desk) {
	d.showHTML("late", `<form onsubmit="window.sent = true; return false">
		<input aria-label=Width id=width onblur="window.kept = value = Math.min(value, 100)"></form>
		<input aria-label=Day onblur="value = new Date(value + 'T12:00').toLocaleDateString('en-US', {dateStyle: 'long'})">
		<input aria-label=Hours id=hours oninput="value.length == 2 && minutes.focus()">:<input aria-label=Minutes id=minutes>
		<button onclick="rename.hidden = false; rename.focus()">Rename</button><input aria-label=Title id=rename hidden onblur="remove()">`)
	set := func(name, value string) []testbed.Args { return []testbed.Args{{"name": name, "value": value}} }
	d.refused("mismatch", "fill", "fields", set("Width", "500"), "submit", true)
	d.holds(`kept == 100 && !window.sent`)
	d.refused("mismatch", "element", "action", "set_value", "name", "Width", "value", "400")
	d.do("fill", "fields", set("Width", "40"))
	d.holds(`kept == 40 && document.activeElement == width`)
	d.has(d.do("fill", "fields", set("Day", "2027-03-04")), "March 4, 2027")
	d.do("type", "name", "Hours", "text", "1430")
	d.holds(`hours.value == 14 && minutes.value == 30`)
	d.do("click", "name", "Rename")
	d.do("fill", "fields", set("Title", "Notes"))
	d.holds(`rename.value == "Notes"`)
}

// pageStatesAsked has controls that a click would take out of the state that is asked for.
func pageStatesAsked(d desk) {
	d.showHTML("asked", `<button role=checkbox id=terms aria-checked=mixed onclick="ariaChecked = ariaChecked != 'true'">Terms</button>
		<div role=radiogroup aria-label=Align onclick="event.target.ariaChecked = event.target.ariaChecked != 'true'">
		<button role=radio id=left aria-checked=true>Left</button><button role=radio id=right aria-checked=false>Right</button></div>
		<table role=grid><tr role=row id=row aria-label=Report aria-selected=true onclick="ariaSelected = false"><td>Report</table>
		<input aria-label=City id=city aria-haspopup=listbox aria-controls=cities onclick="cities.hidden = !cities.hidden">
		<div role=listbox id=cities hidden onclick="window.chosen = city.value = event.target.innerText; hidden = true">
		<div role=option>Oslo</div><div role=option>Rome</div></div>`)
	d.do("element", "action", "select", "name", "Left")
	d.do("element", "action", "select", "name", "Report", "role", "row")
	d.holds(`left.ariaChecked == "true" && row.ariaSelected == "true"`)
	d.do("fill", "fields", []testbed.Args{{"name": "Terms", "value": "false"}, {"name": "Align", "value": "Right"}, {"name": "City", "value": "Rome"}})
	d.holds(`terms.ariaChecked == "false" && right.ariaChecked == "true" && chosen == "Rome"`)
}

func pageCustomElements(d desk) {
	d.showHTML("custom", `<label><x-tick id=tick></x-tick>Agree</label><label for=due>Due</label><button id=due>15 January</button>
		<label><span style="position: absolute; width: 1px; height: 1px; overflow: hidden"><input type=checkbox></span>Subscribe</label>
		<script>customElements.define("x-tick", class extends HTMLElement {
			static formAssociated = true
			own = Object.assign(this.attachInternals(), {role: "checkbox", ariaChecked: "false"})
			connectedCallback() {
				this.style = "display: inline-block; width: 20px; height: 20px; background: red"
				this.onclick = (event) => { event.preventDefault(); this.own.ariaChecked = "true"; this.style.background = "green" }
			}
		})</script>`)
	outline := d.do("look", "window", "page")
	d.has(outline, `checkbox "Agree"`, `button "Due" = "15 January"`, `checkbox "Subscribe"`)
	d.lacks(outline, "Out of view")
	d.do("element", "action", "toggle", "name", "Agree", "value", "true")
	d.holds(`tick.own.ariaChecked == "true"`)
}

// pagePasteBin has an editor that catches a paste in a hidden element, and takes it from there a moment later.
func pagePasteBin(d desk) {
	d.showHTML("bin", `<div contenteditable aria-label=Letter id=letter style="white-space: pre">Hi</div>
		<div contenteditable id=bin aria-hidden=true style="opacity: 0"></div>
		<script>letter.onpaste = ({clipboardData}) => {
			const text = clipboardData.getData("text/plain")
			bin.focus()
			setTimeout(() => { letter.textContent += text; letter.focus() })
		}</script>`)
	d.do("type", "name", "Letter", "text", "One\nTwo")
	d.holds(`letter.innerText == "HiOne\nTwo"`)
}
