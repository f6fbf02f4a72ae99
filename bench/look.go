package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
)

const (
	activateMousepad = `xdotool search --onlyvisible --name 'Mousepad$' windowactivate --sync; `
	activateThunar   = `xdotool search --onlyvisible --name 'Thunar$' windowactivate --sync; `
)

// retype replaces the first line in Mousepad, and returns what it now says.
func (r *rig) retype(n int) string {
	mark := fmt.Sprintf("mark%dx", n)
	r.guest.sh(activateMousepad + "xdotool key ctrl+Home shift+End type " + mark)
	return mark
}

func (r *rig) walk() (float64, string) { return r.guest.run("python3", guestFolder+"walk.py") }

func screenshot(r *rig) { raceScreenshot(r, "", 10) }

func outline(r *rig) { raceOutline(r, "", 30) }

// unprepared times the same looks on a computer that reads nothing ahead.
func unprepared(r *rig) {
	r = newRig(r, r.samples, r.results, "CUBICLE_READ_AHEAD_SECONDS=0")
	raceScreenshot(r, ", not read ahead", 5)
	raceOutline(r, ", not read ahead", 10)
}

func raceScreenshot(r *rig, how string, target float64) {
	// Every line of the text moves, and the picture has to differ from the one before.
	change := func(n int) {
		r.guest.sh(activateMousepad + "xdotool key " + []string{"Next Next", "Next", "ctrl+Home"}[n%3])
		settle()
	}
	var last []byte
	check := func(data []byte) {
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil || picture.Bounds() != image.Rect(0, 0, 1280, 800) {
			r.Fatalf("a screenshot is not a PNG of the whole screen: %v", err)
		}
		var text []byte
		for y := 100; y < 500; y++ {
			for x := 20; x < 400; x++ {
				red, _, _, _ := picture.At(x, y).RGBA()
				text = append(text, byte(red>>8))
			}
		}
		if bytes.Equal(text, last) {
			r.Fatalf("a screenshot does not show the change before it")
		}
		last = text
	}
	r.race("Screenshot of a changed screen"+how, "scrot", timesAsFast(target),
		func(n int) float64 {
			change(n)
			ms, answer := timed(r.mcp, "look", args{"show": "screenshot"})
			check(answer.Images[0].Data)
			return ms
		},
		func(n int) float64 {
			change(n)
			ms, _ := r.guest.run("scrot", "--overwrite", "/dev/shm/scrot.png")
			check([]byte(r.bed.Must("exec", "--", "cat", "/dev/shm/scrot.png")))
			return ms
		})
}

func raceOutline(r *rig, how string, target float64) {
	// change returns what our outline and the baseline's must then show.
	measure := func(work string, change func(n int) (ours, theirs []string)) {
		r.race(work+how, "pyatspi", timesAsFast(target),
			func(n int) float64 {
				signs, _ := change(n)
				settle()
				ms, answer := timed(r.mcp, "look", nil)
				for _, sign := range append(signs, `cell "report10.txt"`, `"Applications"`) {
					r.want(answer.Text, sign)
				}
				return ms
			},
			func(n int) float64 {
				_, signs := change(n)
				settle()
				ms, text := r.walk()
				for _, sign := range signs {
					r.want(text, sign)
				}
				return ms
			})
	}
	measure("Outline after one application changed", func(n int) (ours, theirs []string) {
		mark := r.retype(n)
		return []string{mark}, []string{mark}
	})
	// Thunar gets another selection, the panel another active window, and all windows are drawn anew.
	measure("Outline after all applications changed", func(n int) (ours, theirs []string) {
		mark, file := r.retype(1000+n), fmt.Sprintf("report%d.txt", n%3+1)
		r.guest.sh(activateThunar + "xdotool key End Home" + strings.Repeat(" Down", n%3+1) + "; xrefresh")
		return []string{mark, `cell "` + file + `".*selected`, `Thunar" \(active`}, []string{mark, `'` + file + `'.*selected`}
	})
}
