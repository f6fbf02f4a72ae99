//go:build linux || windows

package process

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// spillAfter is less than any caller's budget, so that whatever is cut is on disk.
	spillAfter = 1 << 10
	spillLimit = 64 << 20
)

// capture keeps one stream of a command's output in bounded memory: the start
// and the end of what has not been read. The whole goes to a file.
type capture struct {
	// keep bounds head and tail, each.
	keep int
	// stream is "stdout" or "stderr".
	stream string
	// folder takes the file, once there is enough to need one. It is nil if the output may hold a secret.
	folder *outputFolder

	head, tail []byte
	skipped    int64

	total    int64
	early    []byte
	file     *os.File
	written  int64
	wasCut   bool
	released bool
}

func (c *capture) add(p []byte) {
	c.spill(p)
	n := min(len(p), c.keep-len(c.head))
	c.head = append(c.head, p[:n]...)
	c.tail = append(c.tail, p[n:]...)
	if extra := len(c.tail) - c.keep; extra > c.keep {
		c.skipped += int64(extra)
		c.tail = c.tail[:copy(c.tail, c.tail[extra:])]
	}
}

func (c *capture) spill(p []byte) {
	if c.folder == nil {
		return
	}
	before := c.total
	c.total += int64(len(p))
	if before <= spillAfter {
		c.early = append(c.early, p...)
		if c.total <= spillAfter {
			return
		}
		// Without the file the output is still shown, only not all of it.
		c.file, _ = c.folder.create(c.stream)
		p, c.early, before = c.early, nil, 0
	}
	if c.file != nil && c.written == before {
		n, _ := c.file.Write(p[:min(int64(len(p)), spillLimit-c.written)])
		c.written += int64(n)
	}
}

func (c *capture) pending() int64 { return int64(len(c.head)+len(c.tail)) + c.skipped }

// takeNext returns the start of what has not been read, and leaves the rest for later.
// What memory has dropped comes from the file. If that lacks it, takeNext cuts as take does.
func (c *capture) takeNext(budget int, ended bool) string {
	n := min(budget, len(c.head)-1)
	for back := 1; back < utf8.UTFMax && n > 0 && !utf8.RuneStart(c.head[n]); back++ {
		n--
	}
	fits := c.skipped == 0 && c.pending() <= int64(budget)
	if fits || n <= 0 {
		return c.take(budget, ended)
	}
	dropped := make([]byte, min(int64(n), c.skipped))
	if len(dropped) > 0 {
		// A nil or closed file gives an error too.
		if _, err := c.file.ReadAt(dropped, c.total-c.skipped-int64(len(c.tail))); err != nil {
			return c.take(budget, ended)
		}
	}

	// The head is filled up again, since add takes room in it to mean that nothing follows it.
	text := strings.ToValidUTF8(string(c.head[:n]), "\uFFFD")
	moved := min(n-len(dropped), len(c.tail))
	c.head = slices.Concat(c.head[n:], dropped, c.tail[:moved])
	c.tail = c.tail[moved:]
	c.skipped -= int64(len(dropped))
	return text
}

// take returns what has not been read, cut in the middle to about budget bytes.
// Unless the stream has ended, it holds back a character that is not yet whole.
func (c *capture) take(budget int, ended bool) string {
	data, size, gap := append(c.head, c.tail...), c.pending(), c.skipped > 0
	c.head, c.tail, c.skipped = nil, nil, 0
	if !ended {
		for i := max(0, len(data)-utf8.UTFMax+1); i < len(data); i++ {
			if !utf8.FullRune(data[i:]) {
				c.head = append(c.head, data[i:]...)
				data = data[:i]
				break
			}
		}
	}
	if !gap && len(data) <= budget {
		return strings.ToValidUTF8(string(data), "\uFFFD")
	}
	half := min(budget/2, c.keep)
	c.wasCut = true
	where := "It could not be saved"
	switch {
	case c.folder == nil:
		where = "It was not saved, since the command has secrets: send it to a file, or print less"
	case c.written == c.total:
		where = "The whole is in " + c.file.Name()
	case c.written > 0:
		where = fmt.Sprintf("The first %d bytes are in %s", c.written, c.file.Name())
	}
	return fmt.Sprintf("%s\n[%d bytes left out. %s]\n%s",
		strings.ToValidUTF8(string(data[:half]), ""), size-2*int64(half), where, strings.ToValidUTF8(string(data[len(data)-half:]), ""))
}

// release closes the file, and removes it unless a result has pointed to it.
func (c *capture) release() {
	if c.file != nil && !c.released {
		c.folder.close(c.file, c.wasCut)
		c.released = true
	}
}
