package win32

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

func TestEveryPixelCanBeAimedAt(t *testing.T) {
	for _, extent := range []int{1, 800, 1366, 2560 + 1920, 3 * 3840} {
		for pixel := range extent {
			n := int(absolute(pixel, extent))
			if n < 0 || n > 65535 || n*extent/65536 != pixel || n*extent/65535 != pixel {
				t.Fatalf("pixel %d of %d is sent as %d", pixel, extent, n)
			}
		}
	}
}

func TestChangesHoldExactlyWhatWasDrawn(t *testing.T) {
	random, screen := rand.New(rand.NewPCG(1, 1)), image.Rect(0, 0, 150, 70)
	for range 200 {
		was, now := picture.FrameOf(image.NewRGBA(screen)), picture.FrameOf(image.NewRGBA(screen))
		drawn := image.Rect(random.IntN(151), random.IntN(71), random.IntN(151), random.IntN(71))
		for y := drawn.Min.Y; y < drawn.Max.Y; y++ {
			for x := drawn.Min.X; x < drawn.Max.X; x++ {
				now.Row(y)[4*x+random.IntN(3)] = 1
			}
		}
		pixels := 0
		for _, area := range changes(was, now) {
			pixels += area.Dx() * area.Dy()
			if !area.In(drawn) {
				t.Fatalf("%v was drawn, and %v is reported", drawn, area)
			}
		}
		if pixels != drawn.Dx()*drawn.Dy() {
			t.Fatalf("%v was drawn, and %d pixels are reported", drawn, pixels)
		}
	}
}

func TestKeys(t *testing.T) {
	for _, name := range action.KeyNames {
		if virtualKeys[name] == 0 {
			t.Errorf("%s has no key", name)
		}
	}
	for _, c := range []struct {
		layout string
		char   rune
		scan   int16
		want   []virtualKey
	}{
		{"US", '?', 0x1bf, []virtualKey{keyShift, 0xbf}},
		{"German", '@', 0x651, []virtualKey{keyControl, keyAlt, 'Q'}},
		{"Russian", 's', -1, []virtualKey{'S'}},
		{"US", 'é', -1, nil},
		{"Japanese", 'ｱ', 0x833, nil},
	} {
		if got := keysFor(c.char, c.scan); !slices.Equal(got, c.want) {
			t.Errorf("%c on a %s layout takes the keys %x, not %x", c.char, c.layout, got, c.want)
		}
	}
}
