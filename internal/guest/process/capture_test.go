//go:build linux || windows

package process

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unicode/utf8"
)

func newCapture(t *testing.T) *capture {
	c := &capture{keep: 4000, stream: "stdout", folder: newOutputFolder(t.TempDir())}
	t.Cleanup(c.release)
	return c
}

func TestReadsBetweenAnyTwoBytesGiveTheWholeText(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	text := strings.Repeat("aé美😀\n", 500)
	c, got := newCapture(t), ""
	for rest := text; rest != ""; {
		n := min(1+random.IntN(9), len(rest))
		c.add([]byte(rest[:n]))
		rest = rest[n:]
		got += c.take(2000, rest == "")
	}
	if got != text {
		t.Fatalf("got %.100q", got)
	}
}

func TestACutKeepsBothEndsAndNamesTheWhole(t *testing.T) {
	for _, size := range []int{700, 2000, 3000, 100_000} {
		text := "first" + strings.Repeat("美", size) + "last"
		c := newCapture(t)
		for rest := text; rest != ""; rest = rest[min(777, len(rest)):] {
			c.add([]byte(rest[:min(777, len(rest))]))
		}
		got := c.take(2000, true)
		saved, _ := os.ReadFile(c.file.Name())
		keepsEnds := strings.HasPrefix(got, "first") && strings.HasSuffix(got, "last")
		if !keepsEnds || !utf8.ValidString(got) || !strings.Contains(got, c.file.Name()) || len(got) > 2300 || string(saved) != text {
			t.Errorf("%d characters gave %d bytes, and a file of %d", size, len(got), len(saved))
		}
	}
}

func TestKeptOutputIsBoundedAndTheNewestStays(t *testing.T) {
	folder := newOutputFolder(t.TempDir())
	folder.limit = 25_000
	running := &capture{keep: 100, stream: "stdout", folder: folder}
	running.add(make([]byte, 10_000))
	defer running.release()

	for range 10 {
		c := &capture{keep: 100, stream: "stdout", folder: folder}
		c.add(make([]byte, 10_000))
		c.take(200, true)
		c.release()
		for _, f := range []*os.File{running.file, c.file} {
			kept, err := os.ReadFile(f.Name())
			if len(kept) != 10_000 {
				t.Fatalf("%d bytes are left: %v", len(kept), err)
			}
		}
	}
	files, _ := os.ReadDir(folder.path)
	if len(files) != 3 {
		t.Errorf("there are %d files, want the running command's and two more", len(files))
	}
}

func TestTakingTheNextPartLosesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	whole := strings.Repeat("añ€😀\n", 20_000)
	c := capture{keep: 2000, stream: "stdout", folder: newOutputFolder(t.TempDir())}
	defer c.release()

	var got strings.Builder
	for rest := whole; rest != "" || c.pending() > 0; {
		n := min(len(rest), random.IntN(1<<random.IntN(14)))
		c.add([]byte(rest[:n]))
		rest = rest[n:]
		got.WriteString(c.takeNext(10+random.IntN(1990), rest == ""))
	}
	if got.String() != whole {
		t.Errorf("it gave %d bytes that differ from the %d that were printed", got.Len(), len(whole))
	}

	// Without a file, what memory has dropped is said to be left out.
	c = capture{keep: 2000}
	c.add([]byte(whole))
	if text := c.takeNext(2000, true); !strings.Contains(text, "bytes left out") || c.pending() > 0 {
		t.Errorf("it gave %q", text)
	}
}
