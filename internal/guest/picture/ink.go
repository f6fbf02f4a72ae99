package picture

import "image"

// Ink returns the frame as dark marks on white, whatever colours they had. A
// screen mixes light and dark backgrounds, and OCR reads only one kind at a time.
//
// The background at a pixel is the commonest grey in a stretch of its row: text
// runs along rows, and so do the bars and highlights behind it. A stretch ends at
// the side of a window or a pane, or what lies beyond would blot the first letter.
func Ink(f Frame) Frame {
	size := f.Rect.Size()
	grey := make([]byte, 0, size.X*size.Y)
	for y := f.Rect.Min.Y; y < f.Rect.Max.Y; y++ {
		for bgr := f.Row(y); len(bgr) > 0; bgr = bgr[4:] {
			grey = append(grey, byte((29*int(bgr[0])+150*int(bgr[1])+77*int(bgr[2]))>>8))
		}
	}
	out := Frame{make([]byte, 4*len(grey)), 4 * size.X, image.Rectangle{Max: size}}
	side := sides(grey, size.X)
	for start, end := 0, 1; end <= len(grey); end++ {
		if end%size.X == 0 || side[end] {
			// near returns the same stretch of another row, or of its own at the frame's edge.
			near := func(rows int) []byte {
				if at := start + rows*size.X; at >= 0 && at < len(grey) {
					return grey[at:]
				}
				return grey[start:]
			}
			inkStretch(out.Pix[4*start:], grey[start:end], near(-6), near(6))
			start = end
		}
	}
	return out
}

// sides marks the pixels that differ sharply from their left neighbours, down a line that is taller than a letter.
func sides(grey []byte, width int) []bool {
	const sharp, tall = 32, 80
	side, heights := make([]bool, len(grey)), make([]int, width)
	for i := range grey {
		x := i % width
		if x == 0 || contrast(grey[i], grey[i-1]) < sharp {
			heights[x] = 0
			continue
		}
		heights[x]++
		for up := i; heights[x] >= tall && up > i-tall*width && !side[up]; up -= width {
			side[up] = true
		}
	}
	return side
}

// inkStretch gives a row above and one below a small say, since bold letters can fill most of their own.
func inkStretch(dst, grey, above, below []byte) {
	const reach, gain, ownSay = 40, 3, 3
	var counts [256]int
	count := func(x, n int) {
		counts[grey[x]] += ownSay * n
		counts[above[x]] += n
		counts[below[x]] += n
	}
	background := grey[0]
	for x := -reach; x < len(grey); x++ {
		if leaving := x - reach - 1; leaving >= 0 {
			count(leaving, -1)
		}
		if coming := x + reach; coming < len(grey) {
			count(coming, 1)
			if counts[grey[coming]] > counts[background] {
				background = grey[coming]
			}
		}
		if x >= 0 {
			ink := byte(255 - min(gain*contrast(grey[x], background)/2, 255))
			dst[4*x], dst[4*x+1], dst[4*x+2] = ink, ink, ink
		}
	}
}

func contrast(a, b byte) int { return int(max(a, b) - min(a, b)) }
