package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func page(r *rig) {
	const links = 200
	b := r.openBrowsers()
	r.race("Page: navigate", playwright, timesAsFast(1),
		func(n int) float64 { settle(); return b.ourNavigate(links, n) },
		func(n int) float64 { settle(); return b.theirNavigate(links, n) })

	b.load(links)
	var ours, theirs string
	r.race("Page: outline of 200 links", playwright, timesAsFast(1.5),
		func(int) (ms float64) { ms, ours = b.ourOutline(links); return ms },
		func(int) (ms float64) { ms, theirs = b.theirOutline(links); return ms })
	ratio, target, met := within(0.5, "the bytes")(float64(len(ours)), float64(len(theirs)))
	r.add(row{"Page: size of that outline", fmt.Sprint(len(ours), " bytes"), fmt.Sprint(playwright, ": ", len(theirs), " bytes"), ratio, target, verdict(met)})

	refs := func(label string) (string, string) {
		return r.want(testbed.OneALine(ours), `\[(e\d+)\] `+label)[0], r.want(theirs, label+` .*?\[ref=(\w+)\]`)[0]
	}
	// A side's page is read by script, and so not through what is being timed.
	oursSays := func(expression, want string) {
		r.want(r.call("browser", args{"action": "eval", "expression": expression}), want)
	}
	theirsSays := func(expression, want string) {
		r.want(b.rival.Must("browser_evaluate", args{"function": "() => " + expression}).Text, want)
	}

	ourButton, theirButton := refs(`button "Add"`)
	added := func(n int) string { return fmt.Sprintf("Added %d times", n/2+1) }
	r.race("Page: click, with its effect", playwright, timesAsFast(5),
		func(n int) float64 {
			settle()
			ms, answer := timed(r.mcp, "click", args{"ref": ourButton})
			r.want(answer.Text, added(n))
			return ms
		},
		func(n int) float64 {
			settle()
			ms, _ := timed(b.rival, "browser_click", args{"target": theirButton})
			theirsSays(`document.querySelector("p").textContent`, added(n))
			return ms
		})

	const value = `document.querySelector("input").value`
	ourField, theirField := refs(`textbox "Customer"`)
	name := func(n int) string { return fmt.Sprint("Ada Lovelace ", n) }
	r.race("Page: fill a field, not waiting for effects", playwright, timesAsFast(1),
		func(n int) float64 {
			settle()
			ms, _ := timed(r.mcp, "type", args{"ref": ourField, "text": name(n), "clear": true, "no_wait": true})
			settle()
			oursSays(value, `(?m)^"`+name(n)+`"$`)
			return ms
		},
		func(n int) float64 {
			settle()
			ms, _ := timed(b.rival, "browser_type", args{"target": theirField, "text": name(n)})
			theirsSays(value, `(?m)^"`+name(n)+`"$`)
			return ms
		})
}

func pageGrowth(r *rig) {
	b := r.openBrowsers()
	agent := r.agentPIDs()
	time.Sleep(5 * time.Second) // The agent gives back what earlier rows used.
	rest := r.privateMiB(agent...)

	var ours, theirs, memory [2]float64
	for i, links := range []int{500, 5000} {
		b.load(links)
		var used []float64
		a, z := alternate(max(r.samples/4, 1),
			func(int) float64 {
				ms, _ := b.ourOutline(links)
				used = append(used, r.privateMiB(agent...)-rest)
				return ms
			},
			func(int) float64 { ms, _ := b.theirOutline(links); return ms })
		ours[i], theirs[i], memory[i] = a.median(), z.median(), slices.Max(used)
	}
	span := func(of [2]float64, unit string) string { return figure(of[0]) + " to " + figure(of[1]) + unit }
	ratio, target, met := within(10, "as long")(ours[1], ours[0])
	r.add(row{"Page: outline time, from 500 to 5,000 links", span(ours, " ms"), playwright + ": " + span(theirs, " ms"), ratio, target, verdict(met)})
	ratio, target, met = within(10, "as much")(memory[1], memory[0])
	r.add(row{"Page: the agent's added memory, from 500 to 5,000 links", span(memory, " MiB"), "", ratio, target, verdict(met && memory[0] > 0)})
}
