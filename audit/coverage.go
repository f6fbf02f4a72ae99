package main

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
)

// measureCoverage compares the outline of an application's first screen with OCR of it, and with a list of its controls that Cubicle did not make.
func (c *computer) measureCoverage() {
	now := c.look().outline
	area := `--window "$(xdotool getactivewindow)"`
	var controls []control
	if c.page != nil {
		var viewport [4]int
		if err := c.page.eval("[screenX, screenY + outerHeight - innerHeight, innerWidth, innerHeight]", &viewport); err != nil {
			c.Fatalf("finding the page on the screen: %v", err)
		}
		area = fmt.Sprintf("--autoselect %d,%d,%d,%d", viewport[0], viewport[1], viewport[2], viewport[3])
		controls = c.pageControls(image.Pt(viewport[0], viewport[1]))
	} else {
		if err := json.Unmarshal([]byte(c.sh("python3 /mnt/audit/controls.py")), &controls); err != nil {
			c.Fatalf("listing the controls: %v", err)
		}
	}

	// The "thumbnail" is larger than the screen, since Tesseract reads large letters far better.
	table := c.sh("cd /tmp; scrot --overwrite " + area + " --thumb 2200x0 seen.png && OMP_THREAD_LIMIT=1 tesseract seen-thumb.png - --psm 11 tsv 2>/dev/null")
	placed := c.placedControls()
	found := coverage{
		words:    shareOf(c, legibleWords(table), now.hasWord),
		controls: shareOf(c, controls, func(each control) bool { return each.isNamedIn(now, placed) }),
	}
	c.record.update(func() { c.record.coverage[c.app.name] = found })
}

// shareOf counts the things that are covered. With -v it names the others.
func shareOf[T any](c *computer, things []T, isCovered func(T) bool) share {
	found := share{whole: len(things)}
	for _, thing := range things {
		if isCovered(thing) {
			found.part++
		} else if c.verbose {
			c.Logf("%s's outline lacks %v", c.app.name, thing)
		}
	}
	return found
}

// control is one that the application lists, or one of the outline, with its place on the screen.
type control struct {
	Role, Name string
	Bounds     struct{ X, Y, Width, Height int }
}

func (c control) box() image.Rectangle {
	return image.Rect(0, 0, c.Bounds.Width, c.Bounds.Height).Add(image.Pt(c.Bounds.X, c.Bounds.Y))
}

// isNamedIn reports whether a line of the outline has the control's name. A combo box may show it as its choice.
// For a control that its application leaves nameless, the outline must have a named control at its place, or a named combo box around it.
func (c control) isNamedIn(now outline, placed []control) bool {
	if letters(c.Name) != "" {
		return slices.ContainsFunc(now, func(e *element) bool {
			return !e.is("text") && bears([]string{c.Name}, e.name) || e.is("combobox") && e.value == c.Name
		})
	}
	const slack = 3
	return slices.ContainsFunc(placed, func(other control) bool {
		around := !c.box().Empty() && c.box().In(other.box().Inset(-slack))
		return other.Name != "" && around && (other.Role == "combobox" || other.box().In(c.box().Inset(-slack)))
	})
}

// placedControls returns the outline's elements that take input, with their places, which its text leaves out.
func (c *computer) placedControls() []control {
	var reply struct{ Result struct{ Elements []control } }
	if err := json.Unmarshal([]byte(c.bed.Must("do", "look", "-c", c.name, "--json")), &reply); err != nil {
		c.Fatalf("reading the outline as JSON: %v", err)
	}
	return slices.DeleteFunc(reply.Result.Elements, func(e control) bool { return slices.Contains([]string{"text", "group", "toolbar", "image"}, e.Role) })
}

// pageControls lists the controls in Chromium's own accessibility tree.
func (c *computer) pageControls(corner image.Point) []control {
	var tree struct {
		Nodes []struct {
			Ignored          bool
			BackendDOMNodeID int
			Role, Name       struct{ Value string }
		}
	}
	if err := c.page.send("Accessibility.getFullAXTree", args{}, &tree); err != nil {
		c.Fatalf("reading Chromium's tree: %v", err)
	}
	roles := slices.Concat(writable[:3], pressable, []string{"checkbox", "radio", "switch", "tab", "treeitem", "slider"})
	var controls []control
	for _, node := range tree.Nodes {
		if node.Ignored || !slices.Contains(roles, node.Role.Value) {
			continue
		}
		found := control{Role: node.Role.Value, Name: node.Name.Value}
		var box struct{ Model struct{ Border [8]float64 } }
		if c.page.send("DOM.getBoxModel", args{"backendNodeId": node.BackendDOMNodeID}, &box) == nil {
			quad := box.Model.Border
			found.Bounds.X, found.Bounds.Y = corner.X+int(quad[0]), corner.Y+int(quad[1])
			found.Bounds.Width, found.Bounds.Height = int(quad[4]-quad[0]), int(quad[5]-quad[1])
		}
		controls = append(controls, found)
	}
	return controls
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

func (o outline) hasWord(word string) bool {
	return slices.ContainsFunc(o, func(e *element) bool { return strings.Contains(letters(e.name+e.value), word) })
}
