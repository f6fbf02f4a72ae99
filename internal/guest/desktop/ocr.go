package desktop

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

// seenWord is a word with the pixels that it was read from.
type seenWord struct {
	Word
	pixels uint64
}

// read runs OCR on an area, and returns the words line by line, with the pixels.
func (d *Desktop) read(ctx context.Context, area image.Rectangle) (lines [][]Word, f picture.Frame, err error) {
	if err := d.capture(area, func(screen picture.Frame) { f.CopyFrom(screen.Crop(area)) }); err != nil {
		return nil, f, err
	}
	words, err := d.scans.read(ctx, d.Programs, f)
	slices.SortFunc(words, func(a, b Word) int { return centre(a.Bounds).Y - centre(b.Bounds).Y })
	for _, w := range words {
		if n := len(lines); n > 0 && centre(w.Bounds).Y-centre(lines[n-1][0].Bounds).Y <= min(w.Bounds.Dy(), lines[n-1][0].Bounds.Dy())/2 {
			lines[n-1] = append(lines[n-1], w)
		} else {
			lines = append(lines, []Word{w})
		}
	}
	for _, line := range lines {
		slices.SortFunc(line, func(a, b Word) int { return a.Bounds.Min.X - b.Bounds.Min.X })
	}
	return lines, f, err
}

// listWord gives a ref to a word that was read in a frame.
func (d *Desktop) listWord(w Word, f picture.Frame, depth int) *item {
	e := action.Element{Role: "word", Name: w.Text, Bounds: action.RectOf(w.Bounds), Depth: depth}
	r := referent{key: fmt.Sprint("word ", w), label: e, word: &seenWord{w, f.Crop(w.Bounds).Hash()}}
	e.Ref, _ = d.refs.give(r)
	return &item{Element: e, key: r.key, area: w.Bounds}
}

func (d *Desktop) ocr(ctx context.Context, area image.Rectangle, r *action.LookRequest, budget int, result *action.LookResult) error {
	lines, f, err := d.read(ctx, area)
	if err != nil {
		return err
	}
	if result.Located = r.Find != ""; result.Located {
		for _, line := range lines {
			for _, w := range phrases(line, r.Find) {
				result.Elements = append(result.Elements, d.listWord(w, f, 0).Element)
			}
		}
		result.Elements = page(result.Elements, func(e action.Element) int { return len(e.Line()) + 20 }, r.Cursor, budget, result)
	} else {
		size := func(line []Word) (n int) {
			for _, w := range line {
				n += len(w.Text) + len("[e1000] ")
			}
			return n + len("y=100:")
		}
		for _, line := range page(lines, size, r.Cursor, budget, result) {
			result.Content += fmt.Sprintf("y=%d:", centre(line[0].Bounds).Y)
			for _, w := range line {
				e := d.listWord(w, f, 0).Element
				result.Words = append(result.Words, e)
				result.Content += " [" + e.Ref + "]" + e.Name
			}
			result.Content += "\n"
		}
	}
	if len(result.Elements)+len(result.Words) == 0 {
		result.Content = "OCR found no such text. A smaller region reads better."
	}
	return nil
}

// phrases returns each run of words in a line that holds text, as one word.
func phrases(line []Word, text string) (found []Word) {
	text = foldName(text)
	length := max(len(strings.Fields(text)), 1)
	for start := 0; start+length <= len(line); start++ {
		phrase := line[start]
		for _, w := range line[start+1 : start+length] {
			phrase = Word{phrase.Text + " " + w.Text, phrase.Bounds.Union(w.Bounds)}
		}
		if strings.Contains(foldText(phrase.Text), text) {
			found = append(found, phrase)
		}
	}
	return found
}

// wordItem checks that a word is still where it was read. Other pixels there may be only a highlight, so it then reads again.
func (d *Desktop) wordItem(ctx context.Context, r referent) (*item, error) {
	w, same := r.word, false
	if err := d.capture(w.Bounds, func(f picture.Frame) { same = f.Crop(w.Bounds).Hash() == w.pixels }); err != nil {
		return nil, err
	}
	if !same {
		lines, _, err := d.read(ctx, w.Bounds.Inset(-w.Bounds.Dy()/2-2))
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(lines, func(line []Word) bool {
			return slices.ContainsFunc(phrases(line, w.Text), func(now Word) bool { return foldName(now.Text) == foldName(w.Text) })
		}) {
			return nil, r.stale()
		}
	}
	return &item{Element: r.label, key: r.key, area: w.Bounds}, nil
}
