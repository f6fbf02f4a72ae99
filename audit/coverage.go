package main

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// measureCoverage compares the outline of an application's first screen with OCR of it, and with a list of its controls that Cubicle did not make.
func (c *computer) measureCoverage() {
	now := c.look().outline
	area := `--window "$(xdotool getactivewindow)"`
	var controls []string
	if c.page != nil {
		const viewport = `"--autoselect " + [screenX, screenY + outerHeight - innerHeight, innerWidth, innerHeight]`
		if err := c.page.eval(viewport, &area); err != nil {
			c.Fatalf("finding the page on the screen: %v", err)
		}
		controls = c.pageControls()
	} else {
		if err := json.Unmarshal([]byte(c.sh("python3 /mnt/audit/controls.py")), &controls); err != nil {
			c.Fatalf("listing the controls: %v", err)
		}
	}

	// The "thumbnail" is larger than the screen, since Tesseract reads large letters far better.
	table := c.sh("cd /tmp; scrot --overwrite " + area + " --thumb 2200x0 seen.png && OMP_THREAD_LIMIT=1 tesseract seen-thumb.png - --psm 11 tsv 2>/dev/null")
	found := coverage{wordsCovered(legibleWords(table), now), controlsCovered(controls, now)}
	c.record.update(func() { c.record.coverage[c.app.name] = found })
}

// pageControls lists the names of the controls in Chromium's own accessibility tree.
func (c *computer) pageControls() []string {
	var tree struct {
		Nodes []struct {
			Ignored    bool
			Role, Name struct{ Value string }
		}
	}
	if err := c.page.send("Accessibility.getFullAXTree", args{}, &tree); err != nil {
		c.Fatalf("reading Chromium's tree: %v", err)
	}
	roles := slices.Concat(writable[:3], pressable, []string{"checkbox", "radio", "switch", "tab", "treeitem", "slider"})
	var names []string
	for _, node := range tree.Nodes {
		if !node.Ignored && slices.Contains(roles, node.Role.Value) {
			names = append(names, node.Name.Value)
		}
	}
	return names
}

// legibleWords takes the words that Tesseract is sure of from its table.
func legibleWords(table string) []string {
	var words []string
	for line := range strings.Lines(table) {
		columns := strings.Split(line, "\t")
		if len(columns) < 12 {
			continue
		}
		confidence, _ := strconv.ParseFloat(columns[10], 64) // The header counts as unsure.
		if word := letters(columns[11]); confidence >= 90 && len(word) >= 3 {
			words = append(words, word)
		}
	}
	return words
}

func wordsCovered(words []string, now outline) share {
	var text strings.Builder
	for _, e := range now {
		text.WriteString(letters(e.name+e.value) + " ")
	}
	found := share{whole: len(words)}
	for _, word := range words {
		if strings.Contains(text.String(), word) {
			found.part++
		}
	}
	return found
}

// controlsCovered counts the controls whose name a line of the outline has. One that its application leaves nameless counts as missing.
func controlsCovered(names []string, now outline) share {
	found := share{whole: len(names)}
	for _, name := range names {
		if slices.ContainsFunc(now, func(e *element) bool { return !e.is("text") && bears([]string{name}, e.name) }) {
			found.part++
		}
	}
	return found
}
