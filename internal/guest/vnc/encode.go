package vnc

import (
	"bytes"

	"github.com/klauspost/compress/zlib"

	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

// raw appends a frame's pixels, with red, green and blue at the places that order gives.
func raw(message []byte, f picture.Frame, order [3]int) []byte {
	for y := f.Rect.Min.Y; y < f.Rect.Max.Y; y++ {
		for row := f.Row(y); len(row) > 0; row = row[4:] {
			var pixel [4]byte
			pixel[order[0]], pixel[order[1]], pixel[order[2]] = row[2], row[1], row[0]
			message = append(message, pixel[:]...)
		}
	}
	return message
}

// encoder keeps the memory of one area for the next.
type encoder struct {
	rgb    []byte
	packed bytes.Buffer
	packer *zlib.Writer
}

// tight appends a frame in the Tight encoding: as one colour, or compressed without loss.
func (e *encoder) tight(message []byte, f picture.Frame) []byte {
	const fill, freshStream, smallestPacked = 0x80, 0x01, 12
	e.rgb = e.rgb[:0]
	for y := f.Rect.Min.Y; y < f.Rect.Max.Y; y++ {
		for row := f.Row(y); len(row) > 0; row = row[4:] {
			e.rgb = append(e.rgb, row[2], row[1], row[0])
		}
	}
	switch {
	case bytes.Equal(e.rgb[3:], e.rgb[:len(e.rgb)-3]):
		return append(append(message, fill), e.rgb[:3]...)
	case len(e.rgb) < smallestPacked:
		return append(append(message, 0), e.rgb...)
	}
	// The level is valid, and a buffer takes every write.
	e.packed.Reset()
	if e.packer == nil {
		e.packer, _ = zlib.NewWriterLevel(&e.packed, zlib.BestSpeed)
	}
	e.packer.Reset(&e.packed)
	_, _ = e.packer.Write(e.rgb)
	_ = e.packer.Flush()
	message = append(message, freshStream)
	// The length takes seven bits a byte, but all eight of a third.
	n := e.packed.Len()
	for i := 0; i < 2 && n >= 0x80; i, n = i+1, n>>7 {
		message = append(message, byte(n)|0x80)
	}
	return append(append(message, byte(n)), e.packed.Bytes()...)
}
