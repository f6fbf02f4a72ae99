package e2e_test

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// saved returns what an editor on the file writes when asked to save.
func (d desk) saved(file string) string {
	d.t.Helper()
	d.do("key", "keys", "ctrl+s")
	d.do("wait", "until", "gone", "role", "window", "value", "*/workspace")
	return d.sh("cat " + file)
}

func typing(d desk) {
	random := rand.New(rand.NewPCG(1, 2))
	var many, long strings.Builder
	for range 300 {
		block := [][2]rune{{' ', '~'}, {'À', 'ÿ'}, {'А', 'я'}, {'Α', 'Ρ'}, {'一', '龥'}, {'😀', '🙏'}}[random.IntN(6)]
		many.WriteRune(block[0] + random.Int32N(block[1]-block[0]))
	}
	for n := range 2000 {
		fmt.Fprintf(&long, "строка %d\n", n)
	}
	d.do("write_file", "path", "t.txt", "content", "")
	d.do("open", "target", "t.txt")
	for i, text := range []string{"Ññ 美国 Привет 😀 <>", "a\tb\nc e\u0301 مرحبا 👩‍👧 \"'`^~\\|", many.String(), long.String(), "Caps Lock Is On, É"} {
		if i == 4 {
			d.do("key", "keys", "CapsLock")
			defer d.do("key", "keys", "CapsLock")
		}
		// A pace asks for real keys, where the text would otherwise be inserted.
		for _, pace := range []int{0, 1} {
			if pace > 0 && text == long.String() {
				continue
			}
			d.do("type", "text", text, "clear", true, "pace_ms", pace)
			if got := d.saved("t.txt"); got != text {
				d.t.Fatalf("typed %.400q\nsaved %.400q", text, got)
			}
		}
	}
}

func clipboard(d desk) {
	d.do("write_file", "path", "c.txt", "content", "")
	d.do("open", "target", "c.txt")
	for _, text := range []string{"naïve 😀", strings.Repeat("0123456789 длинный\n", 20_000)} {
		d.do("clipboard", "text", text)
		d.do("key", "keys", "ctrl+a ctrl+v")
		d.do("wait", "until", "window", "value", "*/workspace")
		if got := d.saved("c.txt"); got != text {
			d.t.Fatalf("pasted %d bytes, saved %d", len(text), len(got))
		}
	}
	d.do("key", "keys", "ctrl+a ctrl+c")
	d.has(d.do("clipboard"), "0123456789 длинный\n0123", "Cut after")
	d.do("type", "text", "from the editor", "clear", true)
	d.do("key", "keys", []string{"ctrl+a", "Control+C"})
	d.has(d.do("clipboard"), "from the editor")
}

func pressAndRelease(d desk) {
	d.fixture("canvas.py")
	d.do("click", "x", 200, "y", 300, "hold", "press")
	d.do("click", "x", 220, "y", 310, "count", 0)
	d.wantEvents("press 200 300", "move 220 310")
	d.do("click", "hold", "release")
	d.has(d.events(), "release 220 310")

	d.do("click", "x", 300, "y", 300, "modifiers", "ctrl+shift")
	d.wantEvents("down Control_L", "down Shift_L", "press 300 300 control shift", "release 300 300 control shift", "up Shift_L", "up Control_L")
	d.do("key", "keys", "shift", "hold", "press")
	d.wantEvents("down Shift_L")
	d.do("key", "keys", "shift", "hold", "release")
	d.do("key", "keys", "Enter", "repeat", 2)
	d.wantEvents("up Shift_L", "down Return", "up Return", "down Return", "up Return")

	for range 10 {
		d.has(d.do("scroll", "direction", "down", "amount", 1, "x", 300, "y", 300), "No visible effect")
	}
	d.do("scroll", "direction", "left", "amount", 1)
	d.wantEvents(strings.Repeat("scroll down\n", 10) + "scroll left")
}

func screenshots(d desk) {
	d.fixture("canvas.py")
	mapping := regexp.MustCompile(`x = (\d+) \+ px\*([\d.]+), y = (\d+) \+ py\*([\d.]+\d|\d)`)
	for mime, args := range map[string][]any{
		"image/png window": {"window", "Canvas"},
		"image/png half":   {"scale", 0.5},
		"image/jpeg zoom":  {"region", []int{450, 350, 200, 120}, "scale", 3, "format", "jpeg"},
	} {
		shot := d.Must("look", argsOf(append(args, "show", "screenshot")))
		img, format, err := image.Decode(bytes.NewReader(shot.Images[0].Data))
		if err != nil || !strings.HasPrefix(mime, "image/"+format) || shot.Images[0].MIME != "image/"+format {
			d.t.Fatalf("%s: decoded as %s: %v", mime, format, err)
		}
		var red image.Rectangle
		for y := range img.Bounds().Dy() {
			for x := range img.Bounds().Dx() {
				if r, g, b, _ := img.At(x, y).RGBA(); r > 0xe000 && g < 0x2000 && b < 0x2000 {
					red = red.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		var n [4]float64
		for i, text := range mapping.FindStringSubmatch(shot.Text)[1:] {
			n[i], _ = strconv.ParseFloat(text, 64)
		}
		middle := red.Min.Add(red.Max).Div(2)
		d.do("click", "x", n[0]+float64(middle.X)*n[1], "y", n[2]+float64(middle.Y)*n[3])
		if events := d.events(); !regexp.MustCompile(`^press 50\d 40\d`).MatchString(events) {
			d.t.Fatalf("%s: the click missed the square at 500,400: %s", mime, events)
		}
	}
	d.has(d.do("look", "x", 505, "y", 405), "#ff0000")
	d.do("look", "save_to", "shots/s.png")
	if file := d.Must("read_file", argsOf([]any{"path", "shots/s.png"})); len(file.Images) != 1 || !strings.Contains(file.Text, "1280x800") {
		d.t.Fatalf("the saved screenshot reads as: %s", file.Text)
	}
	if click := d.Must("click", argsOf([]any{"x", 200, "y", 300, "screenshot", true})); len(click.Images) != 1 {
		d.t.Fatalf("the click has no screenshot")
	}
}

func drags(d desk) {
	d.fixture("canvas.py")
	d.do("drag", "x", 150, "y", 200, "to_x", 350, "to_y", 260)
	if events := d.events(); !strings.HasPrefix(events, "press 150 200\nmove") || !strings.HasSuffix(events, "release 350 260") {
		d.t.Fatalf("a straight drag gave:\n%s", events)
	}
	var octagon [][]float64
	for i := range 8 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 4)
		octagon = append(octagon, []float64{300 + 150*cos, 320 + 150*sin})
	}
	d.do("drag", "path", octagon, "smooth", true, "closed", true)
	lines := strings.Split(d.events(), "\n")
	if len(lines) < 24 || lines[0] != "press 450 320" || lines[len(lines)-1] != "release 450 320" {
		d.t.Fatalf("a closed drag gave %q", lines)
	}
	for _, line := range lines {
		var kind string
		var x, y float64
		// The octagon's own sides come within 139 of the centre.
		if _, err := fmt.Sscan(line, &kind, &x, &y); err != nil || math.Abs(math.Hypot(x-300, y-320)-150) > 3 {
			d.t.Fatalf("%q is not on the circle", line)
		}
	}

	d.sh("mkdir -p sort/box; touch sort/loose.txt sort/named.txt")
	d.do("open", "target", "sort")
	d.do("wait", "until", "element", "value", "loose.txt")
	outline := d.do("look")
	d.do("drag", "from_ref", d.ref(outline, `cell "loose.txt"`), "to_ref", d.ref(outline, `cell "box"`))
	d.do("wait", "until", "file", "value", "sort/box/loose.txt")
	d.do("wait", "until", "gone", "value", "loose.txt", "role", "cell")
	d.do("drag", "from_name", "named.txt", "to_name", "box")
	d.do("wait", "until", "file", "value", "sort/box/named.txt")
}

func ocr(d desk) {
	d.fixture("canvas.py")
	words := d.do("look", "show", "ocr")
	d.has(words, "]Applications")
	word := d.ref(words, "Pineapple")
	d.has(d.do("look", "show", "ocr", "find", "pineapple", "window", "Canvas"), `word "Pineapple"`)
	d.do("click", "ref", word)
	if events := d.events(); !regexp.MustCompile(`^press 1[678]\d 15\d`).MatchString(events) {
		d.t.Fatalf("the click missed the word: %s", events)
	}
	d.has(d.do("key", "keys", "w"), "Pixels changed in the area")
	d.refused("stale_ref", "click", "ref", word)
}

func twoTypists(d desk) {
	d.do("write_file", "path", "both.txt", "content", "")
	d.do("open", "target", "both.txt")
	var all sync.WaitGroup
	for _, letter := range []string{"a", "б"} {
		client := d.bed.MCP()
		all.Go(func() {
			for range 3 {
				if answer, err := client.Try(d.t.Context(), "type", argsOf([]any{"text", strings.Repeat(letter, 200) + "\n"})); err != nil || answer.IsError {
					d.t.Errorf("typing: %v %s", err, answer.Text)
				}
			}
		})
	}
	all.Wait()
	if got := d.saved("both.txt"); len(regexp.MustCompile(`(?m)^(a{200}|б{200})$`).FindAllString(got, -1)) != 6 {
		d.t.Fatalf("the texts are mixed:\n%s", got)
	}
}
