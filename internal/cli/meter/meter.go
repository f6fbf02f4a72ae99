// Package meter shows the progress of long work, with the time left.
package meter

import (
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/cubicle-computer/cubicle/action"
)

// Meter shows progress: as a bar on a terminal, and otherwise as a line now and then.
type Meter struct {
	w     io.Writer
	began time.Time

	mu    sync.Mutex
	drawn bool
	// tenth is how far the last plain line had come.
	tenth int
	pace  pace
}

// pace estimates the time left from the rate of progress. It counts from the first report of any, since work may be joined halfway.
type pace struct {
	since time.Time
	from  float64
}

// left returns words to follow a stage, or "" while there is too little to go by.
func (p *pace) left(now time.Time, done float64) string {
	if p.from == 0 || done < p.from {
		*p = pace{since: now, from: done}
	}
	spent, gained := now.Sub(p.since), done-p.from
	if spent < 5*time.Second || gained < 0.05 || done >= 1 {
		return ""
	}
	seconds := spent.Seconds() * (1 - done) / gained
	if seconds > 90 {
		return fmt.Sprintf(", about %.0f min left", seconds/60)
	}
	return fmt.Sprintf(", about %.0f s left", 5*math.Ceil(seconds/5))
}

// New returns a meter that writes to w.
func New(w io.Writer) *Meter { return &Meter{w: w, began: time.Now(), tenth: -1} }

// Show reports a stage, and how much of the work is done, from 0 to 1. The stage must hold no terminal controls.
func (m *Meter) Show(stage string, done float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	elapsed := time.Since(m.began)
	stage = strings.Join(strings.Fields(stage), " ") + m.pace.left(time.Now(), done)
	screen, isFile := m.w.(*os.File)
	if !isFile || !term.IsTerminal(int(screen.Fd())) {
		// An ordinary start is over before it is worth a line.
		if tenth := int(10 * done); tenth > m.tenth && elapsed > 3*time.Second {
			m.tenth = tenth
			_, _ = fmt.Fprintf(m.w, "%3.0f%% %s\n", 100*done, stage)
		}
		return
	}
	const cells = 24
	full := min(max(int(cells*done), 0), cells)
	line := fmt.Sprintf("%s%s %3.0f%% %d:%02d %s", strings.Repeat("█", full), strings.Repeat("░", cells-full),
		100*done, int(elapsed.Minutes()), int(elapsed.Seconds())%60, stage)
	if width, _, err := term.GetSize(int(screen.Fd())); err == nil && width > 2 {
		line = action.Shorten(line, width-1)
	}
	m.drawn = true
	_, _ = fmt.Fprintf(m.w, "\r%s\x1b[K", line)
}

// Clear takes the bar away.
func (m *Meter) Clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.drawn {
		m.drawn = false
		_, _ = io.WriteString(m.w, "\r\x1b[K")
	}
}

// Before returns a writer that takes the bar away before it writes to w.
func (m *Meter) Before(w io.Writer) io.Writer {
	if w == nil {
		return nil
	}
	return clearing{m, w}
}

type clearing struct {
	meter *Meter
	w     io.Writer
}

func (c clearing) Write(p []byte) (int, error) {
	c.meter.Clear()
	return c.w.Write(p)
}
