//go:build linux || windows

package apps

import (
	"context"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

const (
	// enlarge brings a screen's letters to the size that Tesseract is trained on.
	enlarge = 2
	// leastConfidence drops what it makes of icons.
	leastConfidence = 45
)

// tesseract reads a frame with that program.
func (p Programs) tesseract(ctx context.Context, program string, f picture.Frame) ([]desktop.Word, error) {
	run, err := p.takeSpare(program)
	if err != nil {
		return nil, err
	}
	large := picture.Resize(picture.Ink(f), f.Rect.Size().Mul(enlarge))
	grey := fmt.Appendf(nil, "P5 %d %d 255\n", large.Rect.Dx(), large.Rect.Dy())
	for i := 0; i < len(large.Pix); i += 4 {
		grey = append(grey, large.Pix[i])
	}
	table, err := run.read(ctx, grey)
	if err != nil {
		return nil, err
	}
	p.keepSpare(program)

	var words []desktop.Word
	for row := range strings.Lines(table) {
		const left, top, width, height, confidence, text = 6, 7, 8, 9, 10, 11
		cells := strings.Split(row, "\t")
		if len(cells) <= text {
			continue
		}
		number := func(column int) int { n, _ := strconv.ParseFloat(cells[column], 64); return int(n) }
		if word := strings.TrimSpace(cells[text]); word != "" && number(confidence) >= leastConfidence {
			words = append(words, wordAt(word, image.Pt(number(left), number(top)), image.Pt(number(width), number(height)), enlarge, f))
		}
	}
	return words, nil
}

// wordAt places a word that was found in a copy of f, enlarged by scale.
func wordAt(text string, corner, size image.Point, scale int, f picture.Frame) desktop.Word {
	far := corner.Add(size).Add(image.Pt(1, 1))
	return desktop.Word{Text: text, Bounds: image.Rectangle{corner.Div(scale), far.Div(scale)}.Add(f.Rect.Min)}
}
