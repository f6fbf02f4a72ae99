// Package picture turns pixels into images that a model can take.
package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"hash/maphash"
	"image"
)

// Frame holds pixels as displays do: four bytes each, blue first, the last unused.
type Frame struct {
	Pix    []byte
	Stride int
	// Rect is the part of the screen that Pix shows.
	Rect image.Rectangle
}

// Row returns the pixels of one row of the screen.
func (f Frame) Row(y int) []byte {
	start := (y - f.Rect.Min.Y) * f.Stride
	return f.Pix[start : start+4*f.Rect.Dx()]
}

// Crop returns a part of the frame that shares its pixels.
func (f Frame) Crop(r image.Rectangle) Frame {
	if r = r.Intersect(f.Rect); r.Empty() {
		return Frame{}
	}
	return Frame{f.Pix[(r.Min.Y-f.Rect.Min.Y)*f.Stride+4*(r.Min.X-f.Rect.Min.X):], f.Stride, r}
}

// CopyFrom makes f a copy of src, reusing f's memory.
func (f *Frame) CopyFrom(src Frame) {
	f.Pix, f.Stride, f.Rect = f.Pix[:0], 4*src.Rect.Dx(), src.Rect
	if size := f.Stride * f.Rect.Dy(); cap(f.Pix) < size {
		f.Pix = make([]byte, 0, size)
	}
	for y := src.Rect.Min.Y; y < src.Rect.Max.Y; y++ {
		f.Pix = append(f.Pix, src.Row(y)...)
	}
}

// RGBA converts the frame, with its corner at the origin.
func (f Frame) RGBA() *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: f.Rect.Size()})
	for y := range f.Rect.Dy() {
		swapRedAndBlue(out.Pix[y*out.Stride:], f.Row(f.Rect.Min.Y+y))
	}
	return out
}

// FrameOf converts an opaque image in place.
func FrameOf(img *image.RGBA) Frame {
	swapRedAndBlue(img.Pix, img.Pix)
	return Frame{img.Pix, img.Stride, img.Rect}
}

func swapRedAndBlue(dst, src []byte) {
	for i := 0; i+4 <= len(src); i += 4 {
		p := binary.LittleEndian.Uint32(src[i:])
		binary.LittleEndian.PutUint32(dst[i:], p>>16&0xff|p&0xff00|p&0xff<<16|0xff<<24)
	}
}

var seed = maphash.MakeSeed()

// Hash tells frames apart within this process.
func (f Frame) Hash() uint64 {
	sum := uint64(f.Rect.Dx())
	for y := f.Rect.Min.Y; y < f.Rect.Max.Y; y++ {
		sum = sum*0x100000001b3 + maphash.Bytes(seed, f.Row(y))
	}
	return sum
}

// Checksum tells frames apart across processes. It needs a frame that is not cropped.
func (f Frame) Checksum() uint64 {
	return uint64(crc32.ChecksumIEEE(f.Pix))<<32 | uint64(crc32.Checksum(f.Pix, crc32.MakeTable(crc32.Castagnoli)))
}

// Difference bounds the pixels within area in which two frames differ.
func Difference(a, b Frame, area image.Rectangle) (changed image.Rectangle) {
	area = area.Intersect(a.Rect).Intersect(b.Rect)
	a, b = a.Crop(area), b.Crop(area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		p, q := a.Row(y), b.Row(y)
		if bytes.Equal(p, q) {
			continue
		}
		for x := 0; x < len(p); x += 4 {
			if !bytes.Equal(p[x:x+3], q[x:x+3]) {
				changed = changed.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(area.Min.X+x/4, y)))
			}
		}
	}
	return changed
}
