package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// openFixture shows guest/fixture.py until the family ends, and returns its button's ref.
func (r *rig) openFixture(mode string) string {
	r.guest.sh("python3 " + guestFolder + "fixture.py " + mode + " >/tmp/clicks 2>/dev/null &")
	r.call("wait", args{"until": "element", "value": "Press", "role": "button"})
	r.Cleanup(func() { r.call("window", args{"action": "close", "window": "Fixture"}) })
	return r.want(r.call("look", args{"window": "Fixture"}), `\[(e\d+)\] button "Press"`)[0]
}

// middle returns the centre of the last node in the baseline's outline that starts with label.
func (r *rig) middle(label string) (x, y int) {
	_, text := r.walk()
	var box [4]int
	for i, number := range r.want(text, `(?s:.*)\n`+label+`.* \((\d+), (\d+), (\d+), (\d+)\)`) {
		box[i], _ = strconv.Atoi(number)
	}
	return box[0] + box[2]/2, box[1] + box[3]/2
}

func (r *rig) xdotoolClick(x, y int) float64 {
	ms, _ := r.guest.run("xdotool", "mousemove", strconv.Itoa(x), strconv.Itoa(y), "click", "--delay", "0", "1")
	return ms
}

func pointer(r *rig) {
	r.openFixture("")
	x, y := r.middle(`(?:push )?button 'Press'`)
	arrived := func(n int) {
		time.Sleep(50 * time.Millisecond)
		r.guest.sh(fmt.Sprintf("timeout 5 sh -c 'until grep -qx %d /tmp/clicks; do sleep 0.01; done'", n+1))
	}
	r.race("Move and click, not waiting for effects", "`xdotool --delay 0`", timesAsFast(2),
		func(n int) float64 {
			defer arrived(n)
			ms, _ := timed(r.mcp, "click", args{"x": x - 50, "y": y, "no_wait": true})
			return ms
		},
		func(n int) float64 {
			defer arrived(n)
			return r.xdotoolClick(x+50, y)
		})
}

func menu(r *rig) {
	r.guest.sh(activateMousepad)
	ref := r.want(r.call("look", args{"window": "Mousepad", "role": "menu"}), `\[(e\d+)\] menu "Search"`)[0]
	x, y := r.middle(`menu 'Search'`)
	shut := func() {
		r.guest.sh("xdotool key Escape mousemove 300 300")
		settle()
	}
	r.race("Click that opens a menu, with its effect", "xdotool and pyatspi", timesAsFast(5),
		func(int) float64 {
			defer shut()
			ms, answer := timed(r.mcp, "click", args{"ref": ref})
			r.want(answer.Text, `(?s)Clicked.*menuitem ("[^"]*", \[e\d+\] )*"Find and Replace`)
			return ms
		},
		func(int) float64 {
			defer shut()
			click := r.xdotoolClick(x, y)
			walk, text := r.walk()
			r.want(text, `menu item 'Find and Replace.*showing`)
			return click + walk
		})
}

func lateEffects(r *rig) {
	ref := r.openFixture("late")
	var lost, late int
	for n := 1; n <= r.samples; n++ {
		next := time.After(700 * time.Millisecond)
		own := r.call("click", args{"ref": ref})
		<-next
		following := r.call("exec", args{"argv": []string{"true"}})
		switch answer := fmt.Sprintf(`text "Answer %d"`, n); {
		case strings.Contains(own, answer):
		case strings.Contains(following, answer):
			late++
		default:
			lost++
			r.Logf("%s was lost:\n%s\n%s", answer, own, following)
		}
	}
	r.add(row{
		work:   "Effects that come after 0 to 500 ms",
		ours:   fmt.Sprintf("%d of %d lost; %d%% came with the next call", lost, r.samples, 100*late/r.samples),
		target: "none lost", verdict: verdict(lost == 0),
	})
}
