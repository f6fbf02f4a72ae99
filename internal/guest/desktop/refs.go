package desktop

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/cubicle-computer/cubicle/action"
)

// generation bounds the refs that are remembered: between this many and twice as many.
const generation = 25_000

// refs gives each element its ref, and remembers what the ref was given to.
type refs struct {
	next func() int

	mu         sync.Mutex
	young, old table
	turns      int
}

type table struct {
	byKey, byRef map[string]*referent
}

// referent is what a ref stands for.
type referent struct {
	ref, key string
	// since is when the ref was given.
	since time.Time
	// label is how the element was last shown.
	label  action.Element
	handle Handle
	// word is set for a ref from OCR.
	word *seenWord
}

// give returns the ref for r's key and when that was first given. It keeps r as the latest description.
func (t *refs) give(r referent) (ref string, since time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if known := t.young.byKey[r.key]; known != nil {
		r.ref, r.since = known.ref, known.since
		*known = r
		return r.ref, r.since
	}
	if known := t.old.byKey[r.key]; known != nil {
		r.ref, r.since = known.ref, known.since
	} else {
		r.ref, r.since = "e"+strconv.Itoa(t.next()), time.Now()
	}
	if t.young.byKey == nil || len(t.young.byKey) >= generation {
		t.old, t.young = t.young, table{map[string]*referent{}, map[string]*referent{}}
		t.turns++
	}
	t.young.byKey[r.key], t.young.byRef[r.ref] = &r, &r
	return r.ref, r.since
}

// age counts the generations so far.
func (t *refs) age() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.turns
}

// tidyRef takes a ref as models copy it: in brackets, or in capitals.
func tidyRef(ref string) string { return strings.ToLower(strings.Trim(ref, "[] @#")) }

func (t *refs) find(ref string) (referent, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, known := range []*referent{t.young.byRef[tidyRef(ref)], t.old.byRef[tidyRef(ref)]} {
		if known != nil {
			r := *known
			r.label.Ref = r.ref
			return r, nil
		}
	}
	if number, ok := strings.CutPrefix(tidyRef(ref), "e"); !ok || number == "" || strings.Trim(number, "0123456789") != "" {
		return referent{}, action.Errorf(action.Invalid, "%s is not a ref", action.Quote(action.Shorten(ref, 60))).
			Then("give one from look, such as e12, or use name")
	}
	return referent{}, action.Errorf(action.StaleRef, "%s is not a ref of this desktop as it now runs", tidyRef(ref)).Then("look again for fresh refs")
}

func (r referent) stale() error {
	return action.Errorf(action.StaleRef, "%s is gone", r.label.Label()).Then("look again for fresh refs")
}

// recordMark comes before the record in a key.
const recordMark = "\x00"

// recordOf returns the end of the key of a control in a row: the name of that row. Views keep a row's controls, and
// show whichever record is at their place. A page's keys need none, since its script knows rows that the outline leaves out.
func recordOf(n *Node, parent *item, siblings []*Node) string {
	if n.Is(InPage) || n.Role == "cell" && n.Is(Editable) {
		return ""
	}
	if entries[n.Role] && n.Name != "" {
		return rowLabel(n.Name, strings.Split(n.Value, " | "))
	}
	// A table with no rows has the cells of one row side by side.
	if n.Role == "cell" {
		var columns []string
		for _, other := range siblings {
			if other.Role != "cell" || other.Bounds.Min.Y != n.Bounds.Min.Y {
				continue
			}
			if name, _ := plainCell(other); name != "" {
				columns = append(columns, name)
			}
		}
		if len(columns) > 0 {
			return rowLabel(columns[0], columns[1:])
		}
	}
	for up := parent; up != nil && !containers[up.Role]; up = up.parent {
		if entries[up.Role] && up.Name != "" && !up.is(Editable) {
			return rowLabel(up.Name, strings.Split(up.Value, " | "))
		}
	}
	return ""
}

// rowLabel is a row's first column, and also its first words if that is only a number, which may be its place in the view.
func rowLabel(first string, others []string) string {
	hasWords := func(column string) bool { return strings.ContainsFunc(column, unicode.IsLetter) }
	if i := slices.IndexFunc(others, hasWords); i >= 0 && !hasWords(first) {
		first += " " + others[i]
	}
	return recordMark + first
}

// standsFor reports whether a node that was read apart from its row is the referent.
// Its record is checked when it is in a view again, which it must be to be pressed.
func (r referent) standsFor(n *Node) bool {
	key, _, _ := strings.Cut(r.key, recordMark)
	return key == keyOf(n)
}
