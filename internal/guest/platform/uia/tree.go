package uia

import (
	"context"
	"errors"
	"log"
	"maps"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

const (
	// keepFor is how long a reading is trusted with no sign of change. A covered window may give none.
	keepFor = 3 * time.Second
	// shunFor is how long a way of reading a window is left alone once it has hung the child.
	shunFor = 30 * time.Second
	// glance is how long a window that was frozen gets to show that it no longer is.
	glance = 30 * time.Millisecond
)

// Tree implements [desktop.Tree].
type Tree struct {
	child   child
	changed Changed
	// deeds counts what has been done through handles.
	deeds atomic.Int64
	// plain holds, by window, the time until which it is read without UI Automation.
	plain sync.Map

	// mu is held during a reading.
	mu   sync.Mutex
	last map[uint64]reading
}

// Changed reports whether a window, among all, may have changed since a time.
type Changed func(w desktop.Window, all []desktop.Window, since time.Time) bool

// reading is a window's tree, and what it depended on.
type reading struct {
	desktop.Reading
	at    time.Time
	deeds int64
	// own is the window with its process's popups, in which its menus open.
	own []desktop.Window
	// shunned says that it hung the child even when read plainly.
	shunned bool
}

// New makes a Tree whose child is what command returns: a process that runs [Serve] on its standard streams.
func New(command func() *exec.Cmd, changed Changed) *Tree {
	return &Tree{child: child{command: command, turn: make(chan struct{}, 1)}, changed: changed, last: map[uint64]reading{}}
}

// Close ends the child.
func (t *Tree) Close() {
	t.child.turn <- struct{}{}
	defer func() { <-t.child.turn }()
	t.child.end()
}

// Read implements [desktop.Tree]. The active window and popups each have the whole time limit.
// The other windows share one, and those that have waited longest go first.
func (t *Tree) Read(ctx context.Context, windows []desktop.Window, limits action.Limits) map[uint64]desktop.Reading {
	t.mu.Lock()
	defer t.mu.Unlock()
	var open []uint64
	for _, w := range windows {
		open = append(open, w.ID)
	}
	maps.DeleteFunc(t.last, func(id uint64, _ reading) bool {
		if !slices.Contains(open, id) {
			t.plain.Delete(id)
			return true
		}
		return false
	})
	limit := time.Duration(limits.TreeMilliseconds) * time.Millisecond
	readings, spare := map[uint64]desktop.Reading{}, limit
	for _, w := range slices.SortedStableFunc(slices.Values(windows), func(a, b desktop.Window) int { return t.last[a.ID].at.Compare(t.last[b.ID].at) }) {
		if w.PID == 0 || w.ShowsPage || w.Minimized || ctx.Err() != nil {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(windows), func(o desktop.Window) bool { return o != w && (o.Kind != desktop.Popup || o.PID != w.PID) })
		last, inFront := t.last[w.ID], w.Active || w.Kind == desktop.Popup
		same := slices.Equal(own, last.own)
		switch {
		case last.shunned && time.Since(last.at) < shunFor:
		case same && last.Root != nil && last.deeds == t.deeds.Load() && time.Since(last.at) < keepFor && !t.changed(w, windows, last.at):
		case !inFront && spare <= 0:
			if !same { // Its controls are no longer where they were.
				last.Reading = desktop.Reading{Cut: true, Late: true}
			}
		default:
			r := request{Window: w.ID, Nodes: limits.TreeNodes, Time: limit, Patience: limit, Open: open}
			if !inFront {
				r.Time = limit / 4
			}
			if last.Frozen {
				r.Patience = glance
			}
			last = t.read(ctx, r)
			if !inFront {
				spare -= time.Since(last.at)
			}
			last.own = own
			if ctx.Err() == nil {
				t.last[w.ID] = last
			}
		}
		readings[w.ID] = last.Reading
	}
	return readings
}

func (t *Tree) read(ctx context.Context, r request) reading {
	now := reading{at: time.Now(), deeds: t.deeds.Load()}
	wasPlain := t.isPlain(r.Window)
	answer, err := t.ask(ctx, r)
	if errors.Is(err, errHung) && !wasPlain {
		answer, err = t.ask(ctx, r)
	}
	now.Root, now.Cut, now.Late = answer.Node, answer.Cut, answer.Late
	now.Frozen, now.shunned = errors.Is(err, desktop.ErrFrozen), errors.Is(err, errHung)
	if err != nil && ctx.Err() == nil && !slices.ContainsFunc(faults, func(known error) bool { return errors.Is(err, known) }) {
		log.Print(err)
	}
	return now
}

func (t *Tree) isPlain(window uint64) bool {
	until, shunned := t.plain.Load(window)
	return shunned && time.Now().Before(until.(time.Time))
}

func (t *Tree) ask(ctx context.Context, r request) (response, error) {
	r.Plain = t.isPlain(r.Window)
	// A walk ends with the first call that returns after its time, and that call gets as long as the window did.
	answer, err := t.child.ask(ctx, r, r.Time+max(r.Patience, r.Time)+time.Second)
	if errors.Is(err, errHung) && r.Verb == readNode && !r.Deep {
		t.plain.Store(r.Window, time.Now().Add(shunFor))
	}
	if answer.Node != nil {
		t.attach(answer.Node, r.Window)
		if r.Key == "" {
			answer.Node.Handle = handle{t, r.Window, ""}
		}
	}
	return answer, err
}

func (t *Tree) attach(n *desktop.Node, window uint64) {
	n.Handle = handle{t, window, n.Key}
	for _, child := range n.Children {
		t.attach(child, window)
	}
}

// handle implements [desktop.Handle]. It holds nothing of the child's, so it outlasts it.
type handle struct {
	tree   *Tree
	window uint64
	key    string
}

func (h handle) ask(ctx context.Context, r request) (response, error) {
	const limit = 2 * time.Second
	r.Window, r.Key, r.Nodes, r.Time, r.Patience = h.window, h.key, action.DefaultLimits.TreeNodes, limit, limit
	return h.tree.ask(ctx, r)
}

func (h handle) Read(ctx context.Context, deep bool) (*desktop.Node, error) {
	answer, err := h.ask(ctx, request{Deep: deep})
	return answer.Node, err
}

func (h handle) Text(ctx context.Context) (string, error) {
	answer, err := h.ask(ctx, request{Verb: readText})
	return answer.Text, err
}

func (h handle) Do(ctx context.Context, op desktop.Op, text string) error {
	if h.key == "" {
		return desktop.ErrCannot
	}
	defer h.tree.deeds.Add(1)
	_, err := h.ask(ctx, request{Verb: operate, Op: op, Text: text})
	return err
}
