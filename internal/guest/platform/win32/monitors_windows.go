package win32

import (
	"image"
	"slices"

	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// Monitors implements [desktop.Monitors], with the primary one first.
func (d *Display) Monitors() (areas []image.Rectangle) {
	corner := winapi.VirtualScreen().Min
	for _, area := range winapi.Monitors() {
		place := len(areas)
		if area.Min == (image.Point{}) {
			place = 0
		}
		areas = slices.Insert(areas, place, area.Sub(corner))
	}
	return areas
}
