package win32

import (
	"bytes"
	"image"

	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

// absolute returns the number from 0 to 65535 by which SendInput means a pixel of a screen's width or height.
// It aims at the pixel's centre, so that no way of rounding leads to a neighbour.
func absolute(pixel, extent int) int32 {
	pixel = min(max(pixel, 0), extent-1)
	return int32((2*pixel + 1) << 15 / max(extent, 1))
}

// changes returns the areas in which two frames of one size differ, each within a tile.
// They are exact, since a tile on a window's edge would put its drawing down to the window beneath.
func changes(was, now picture.Frame) (areas []image.Rectangle) {
	const tile = 32
	for top := now.Rect.Min.Y; top < now.Rect.Max.Y; top += tile {
		same := true
		for y := top; same && y < min(top+tile, now.Rect.Max.Y); y++ {
			same = bytes.Equal(was.Row(y), now.Row(y))
		}
		for left := now.Rect.Min.X; !same && left < now.Rect.Max.X; left += tile {
			if area := changeIn(was, now, image.Rect(left, top, left+tile, top+tile)); !area.Empty() {
				areas = append(areas, area)
			}
		}
	}
	return areas
}

// changeIn works inwards from each row's ends, so that a video costs a few pixels a row.
func changeIn(was, now picture.Frame, tile image.Rectangle) (area image.Rectangle) {
	was, now = was.Crop(tile), now.Crop(tile)
	for y := now.Rect.Min.Y; y < now.Rect.Max.Y; y++ {
		p, q := was.Row(y), now.Row(y)
		if bytes.Equal(p, q) {
			continue
		}
		first, last := 0, len(p)-1
		for p[first] == q[first] {
			first++
		}
		for p[last] == q[last] {
			last--
		}
		area = area.Union(image.Rect(first/4, y, last/4+1, y+1).Add(image.Pt(now.Rect.Min.X, 0)))
	}
	return area
}
