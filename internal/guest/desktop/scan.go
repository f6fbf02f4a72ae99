package desktop

import (
	"bytes"
	"context"
	"image"
	"slices"
	"sync"

	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

const (
	keptScans = 4
	// scanMargin is how far around a change OCR reads, so that it sees whole letters.
	scanMargin = 12
)

// scans keeps what OCR last read in a few areas, so that it reads again only the lines that have changed.
type scans struct {
	mu   sync.Mutex
	kept []scan
}

type scan struct {
	pixels picture.Frame
	words  []Word
}

// read returns the words in a frame, which it keeps.
func (s *scans) read(ctx context.Context, programs Programs, f picture.Frame) ([]Word, error) {
	s.mu.Lock()
	var last scan
	if i := slices.IndexFunc(s.kept, func(old scan) bool { return old.pixels.Rect == f.Rect }); i >= 0 {
		last = s.kept[i]
	}
	s.mu.Unlock()

	bands := last.changedBands(f)
	read, err := readBands(ctx, programs, f, bands)
	if err != nil {
		return nil, err
	}
	words := slices.DeleteFunc(slices.Clone(last.words), func(w Word) bool { return slices.ContainsFunc(bands, centre(w.Bounds).In) })
	words = append(words, read...)

	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept = slices.DeleteFunc(s.kept, func(old scan) bool { return old.pixels.Rect == f.Rect })
	s.kept = append(s.kept[max(len(s.kept)-keptScans+1, 0):], scan{f, words})
	return slices.Clone(words), nil
}

// readBands reads strips of a frame as one picture, since starting the program costs more than a line does.
func readBands(ctx context.Context, programs Programs, f picture.Frame, bands []image.Rectangle) (words []Word, _ error) {
	if len(bands) == 0 {
		return nil, nil
	}
	width := 0
	for _, band := range bands {
		width = max(width, band.Inset(-scanMargin).Intersect(f.Rect).Dx())
	}
	stack := picture.Frame{Stride: 4 * width, Rect: image.Rect(0, 0, width, 0)}
	shifts := make([]image.Point, len(bands))
	for i, band := range bands {
		strip := f.Crop(band.Inset(-scanMargin))
		shifts[i] = strip.Rect.Min.Sub(image.Pt(0, stack.Rect.Max.Y))
		stack.Rect.Max.Y += strip.Rect.Dy()
		for y := strip.Rect.Min.Y; y < strip.Rect.Max.Y; y++ {
			row := strip.Row(y)
			stack.Pix = append(stack.Pix, row...)
			stack.Pix = append(stack.Pix, bytes.Repeat(row[len(row)-4:], width-strip.Rect.Dx())...)
		}
	}

	read, err := programs.ReadText(ctx, stack)
	for _, w := range read {
		for i, band := range bands {
			if bounds := w.Bounds.Add(shifts[i]); centre(bounds).In(band) {
				words = append(words, Word{w.Text, bounds})
			}
		}
	}
	return words, err
}

// changedBands returns the strips that hold all that differs from the scan, and cut none of its words.
func (last scan) changedBands(f picture.Frame) (bands []image.Rectangle) {
	if last.pixels.Rect != f.Rect {
		return []image.Rectangle{f.Rect}
	}
	const step = 8
	for y := f.Rect.Min.Y; y < f.Rect.Max.Y; y += step {
		band := picture.Difference(last.pixels, f, image.Rect(f.Rect.Min.X, y, f.Rect.Max.X, y+step))
		if band.Empty() {
			continue
		}
		band = last.withWords(band)
		for len(bands) > 0 && band.Min.Y <= bands[len(bands)-1].Max.Y+4*scanMargin {
			band = last.withWords(band.Union(bands[len(bands)-1]))
			bands = bands[:len(bands)-1]
		}
		bands = append(bands, band)
	}
	return bands
}

// withWords widens a band by the words that it touches or continues, and by the rest of their phrases.
func (last scan) withWords(band image.Rectangle) image.Rectangle {
	top, bottom := band.Min.Y, band.Max.Y
	for before := (image.Rectangle{}); before != band; {
		before = band
		for _, w := range last.words {
			gap := max(w.Bounds.Dy(), scanMargin)
			if w.Bounds.Overlaps(image.Rect(band.Min.X-gap, top, band.Max.X+gap, bottom)) {
				band = band.Union(w.Bounds)
			}
		}
	}
	return band
}
