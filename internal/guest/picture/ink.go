package picture

import "image"

// Ink returns the frame as dark marks on white, whatever colours they had. A
// screen mixes light and dark backgrounds, and OCR reads only one kind at a time.
//
// The background at a pixel is the commonest grey in a stretch of its row: text
// runs along rows, and so do the bars and highlights behind it.
func Ink(f Frame) Frame {
	const reach, gain = 40, 3
	size := f.Rect.Size()
	out := Frame{make([]byte, 4*size.X*size.Y), 4 * size.X, image.Rectangle{Max: size}}
	grey := make([]int, size.X)
	for y := range size.Y {
		src, dst := f.Row(f.Rect.Min.Y+y), out.Row(y)
		for x := range grey {
			grey[x] = (29*int(src[4*x]) + 150*int(src[4*x+1]) + 77*int(src[4*x+2])) >> 8
		}
		var counts [256]int
		background := grey[0]
		for x := -reach; x < size.X; x++ {
			if leaving := x - reach - 1; leaving >= 0 {
				counts[grey[leaving]]--
			}
			if coming := x + reach; coming < size.X {
				if counts[grey[coming]]++; counts[grey[coming]] > counts[background] {
					background = grey[coming]
				}
			}
			if x >= 0 {
				ink := byte(255 - min(gain*max(grey[x]-background, background-grey[x])/2, 255))
				dst[4*x], dst[4*x+1], dst[4*x+2] = ink, ink, ink
			}
		}
	}
	return out
}
