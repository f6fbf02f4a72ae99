package e2e_test

import "fmt"

// pageOutOfView changes blocks far below the view in ways that keep their size.
func pageOutOfView(d desk) {
	d.showHTML("below", `<style>.closed .late, #flip:checked ~ * .flipped { visibility: hidden } .popup { display: none }
		#flip:checked ~ * .popup { display: block; position: fixed; top: 0; right: 0 }</style>
		<input type=checkbox id=flip aria-label=Flip><div style="height: 3000px"></div>
		<main id=all style="display: contents"><p><a href=#1 id=text>Alpha</a><p><a href=#2 id=label>Beta</a><p><a href=#3 class=late>Gamma</a>
		<p><a href=#4 class=styled>Delta</a><p><span id=span>Epsilon</span><p><input aria-label=Zeta id=field>
		<p><a href=#5 id=far>Eta</a><p>Theta<button class=popup>Iota</button>
		<p><a href=#6 class=flipped>Lambda</a><p><a href=#7 class=ruled>Rho</a></main>`)
	for _, c := range []struct{ script, before, after, effect string }{
		{`text.firstChild.data = "Omega"`, `link "Alpha"`, `link "Omega"`, "Omega"},
		{`label.ariaLabel = "Sigma"`, `link "Beta"`, `link "Sigma"`, "Sigma"},
		{`all.className = "closed"`, `link "Gamma"`, "", "Gamma"},
		{`document.head.insertAdjacentHTML("beforeend", "<style>.styled { visibility: hidden }</style>")`, `link "Delta"`, "", "Delta"},
		{`span.addEventListener("click", () => {})`, `text "Epsilon"`, `clickable "Epsilon"`, "Epsilon"},
		{`field.value = "Kappa"`, "", `textbox "Zeta" = "Kappa"`, "Kappa"},
		{`far.focus({preventScroll: true})`, "", `link "Eta" (focused`, "Eta"},
		{`flip.checked = true`, `link "Lambda"`, `button "Iota"`, "Iota"},
		{`document.styleSheets[0].insertRule(".ruled { visibility: hidden }"); flip.className = "a"`, `link "Rho"`, "", ""},
	} {
		before := d.do("look", "window", "page")
		d.do("browser", "action", "eval", "expression", "flip.dataset.round = Math.random()") // The reading of its effect keeps the blocks.
		d.has(d.do("browser", "action", "eval", "expression", c.script+"; 0"), c.effect)
		after := d.do("look", "window", "page")
		if c.before != "" {
			d.has(before, c.before)
			d.lacks(after, c.before)
		}
		if c.after != "" {
			d.lacks(before, c.after)
			d.has(after, c.after)
		}
	}
}

// pageUnheardChanges has a worker set a field's property, which raises no event, at moments around the reading of an effect.
func pageUnheardChanges(d desk) {
	d.showHTML("unheard", `<button id=go>Go</button><p id=count>0</p><input aria-label=Note id=note><input type=checkbox aria-label=All id=box><script>
		const worker = new Worker(URL.createObjectURL(new Blob(["onmessage = ({data}) => setTimeout(postMessage, data * 8, data)"], {type: "text/javascript"})))
		let answered = 0
		go.onclick = () => worker.postMessage(++count.textContent)
		worker.onmessage = ({data}) => {
			if (data % 3) box.indeterminate = data % 3 == 1
			else note.value = "round " + data
			answered = data
		}</script>`)
	for round := 1; round <= 9; round++ {
		d.do("click", "name", "Go")
		// A script of ours would have the page read anew, so the wait is outside it.
		d.sh("sleep 0.3")
		outline := d.do("look", "window", "page")
		d.holds(fmt.Sprint("answered == ", round))
		switch round % 3 {
		case 0:
			d.has(outline, fmt.Sprintf(`"Note" = "round %d"`, round))
		case 1:
			d.has(outline, `"All" (mixed`)
		case 2:
			d.lacks(outline, "mixed")
		}
	}
}

// pageRepeats has a clock that writes the same words again, a drop zone around its button, and an icon whose class starts with its card's.
func pageRepeats(d desk) {
	outline := d.showHTML("repeats", `<p>Changed <b>by Ada</b> <a href=#log>Log</a> <span id=clock>now</span></p>
		<button onclick="clock.replaceChildren(this.id); this.id = 'later'" id=now>Tick</button>
		<div style="cursor: pointer" ondrop=0 onclick="this.title = 'pressed'" id=zone><button>Drop files here</button></div>
		<div class=order-card><div class=order-card__close style="cursor: pointer; width: 20px; height: 20px"></div></div>`)
	d.has(outline, `clickable "Drop files here" (drop zone)`, `clickable "close"?`)
	d.lacks(outline, `button "Drop files here"`)
	d.lacks(d.do("click", "name", "Tick"), `"now"`)
	d.has(d.do("click", "name", "Tick"), `text "later"`)
	d.do("click", "name", "Drop files here", "role", "button")
	d.holds(`zone.title == "pressed"`)
}
