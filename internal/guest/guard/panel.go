package guard

import (
	"fmt"
	"image"

	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

const panelWidth, panelHeight = 10 * grid, 5 * grid

// mood is why the HUD is up.
type mood int

const (
	moodWatching mood = iota
	moodWorking
	moodStopped
)

// panel is all that the HUD shows.
type panel struct {
	mood     mood
	failsafe bool
	pointer  image.Point
	// rows hold the agent's input, latest first.
	rows [3]row
}

type row struct {
	kind, text string
	times      int
}

func (p panel) paint(area image.Rectangle, scale float64) picture.Frame {
	const left, column, right = 16, 76, panelWidth - 16
	bright, dim, faint := rgb(0xf3f4f6), rgb(0xb4bac6), rgb(0x8a92a3)
	band, ink, title, foot := rgb(0x2f3747), bright, "Cubicle: the agent’s input", "Your own keys are never shown here."
	switch p.mood {
	case moodWatching:
	case moodWorking:
		band, ink, title = rgb(0xf5b83d), rgb(0x241a03), "Agent at work. Please step back."
		if p.failsafe {
			foot = "To stop it, put the pointer in the top left corner."
		}
	case moodStopped:
		band, title, foot = rgb(0x1f8a5b), "Stopped. The desktop is yours.", "To let the agent go on: cubicle resume-all"
	}
	c := newCanvas(area, scale, rgb(0x171b24))
	c.fill(0, 0, panelWidth, 36, band)
	c.dot(left+5, 18, 5, ink)
	c.text(left+18, 23, right-left-18, bold, 15, ink, title)
	c.text(left, 58, column, regular, 13, faint, "pointer")
	c.text(column, 58, right-column, regular, 13, bright, fmt.Sprintf("%d, %d", p.pointer.X, p.pointer.Y))
	if p.rows[0].kind == "" {
		c.text(left, 78, right-left, regular, 13, faint, "No input yet")
	}
	for i, r := range p.rows {
		if r.times > 1 {
			r.text += fmt.Sprintf("  ×%d", r.times)
		}
		c.text(left, 78+20*i, column, regular, 13, faint, r.kind)
		c.text(column, 78+20*i, right-column, regular, 13, bright, r.text)
		bright = dim
	}
	c.fill(left, 130, right-left, 1, rgb(0x2f3747))
	c.text(left, 149, right-left, regular, 12, dim, foot)
	return c.frame()
}
