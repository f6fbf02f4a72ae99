package uia

import (
	"context"
	"errors"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

func always(desktop.Window, []desktop.Window, time.Time) bool { return true }

func read(t *testing.T, tree *Tree, limits action.Limits, ids ...uint64) map[uint64]desktop.Reading {
	var windows []desktop.Window
	for _, id := range ids {
		windows = append(windows, desktop.Window{ID: id, PID: int(id), Active: true})
	}
	return tree.Read(t.Context(), windows, limits)
}

func keys(n *desktop.Node) (all string) {
	if n == nil {
		return ""
	}
	for _, child := range n.Children {
		all += " " + keys(child)
	}
	return n.Key + all
}

func TestAFormIsReadAndWorked(t *testing.T) {
	t.Parallel()
	tree, starts := newTree(t, "fake", always)
	ctx, root := t.Context(), read(t, tree, action.DefaultLimits, form)[form].Root
	if got := keys(root); got != "form note pin ring" {
		t.Fatalf("the tree is %q", got)
	}
	field, pin := root.Children[0], root.Children[1]
	if !field.Is(desktop.Partial) || !strings.HasPrefix(field.Value, "one\ntwo 😀x") || pin.Value != masked {
		t.Errorf("the values are %+v and %+v", field, pin)
	}
	if text, err := field.Handle.Text(ctx); text != plainLines(note) {
		t.Errorf("the whole text is %q, %v", text, err)
	}
	if text, err := pin.Handle.Text(ctx); err == nil {
		t.Errorf("a password was read: %q", text)
	}
	if err := field.Handle.Do(ctx, desktop.Insert, ""); !action.Is(err, action.Invalid) {
		t.Errorf("a refusal arrives as %v", err)
	}
	if err := field.Handle.Do(ctx, desktop.Select, ""); !errors.Is(err, desktop.ErrCannot) {
		t.Errorf("what it cannot do gives %v", err)
	}
	if _, err := (handle{tree, form, "vanished"}).Read(ctx, false); !errors.Is(err, desktop.ErrGone) {
		t.Errorf("an element that has gone gives %v", err)
	}
	if deep, _ := root.Handle.Read(ctx, true); keys(deep) != "form note pin hidden ring" {
		t.Errorf("the deep tree is %q", keys(deep))
	}

	// The caller is let go at once, and the child is killed in its own time.
	short, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if err := field.Handle.Do(short, desktop.Activate, ""); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a call that hangs gives %v", err)
	}
	err := field.Handle.Do(ctx, desktop.SetValue, "new")
	if now, _ := field.Handle.Read(ctx, false); err != nil || now.Value != "new" || *starts != 2 {
		t.Errorf("after %d starts the old handle gives %v and %+v", *starts, err, now)
	}
}

func TestAWindowThatHangsCostsOnlyItself(t *testing.T) {
	t.Parallel()
	tree, starts := newTree(t, "fake", always)
	limits := action.Limits{TreeNodes: 100, TreeMilliseconds: 400}
	for round := range 2 {
		got := read(t, tree, limits, hangsUnlessPlain, hangsAlways, crashes, asleep, form)
		for id, frozen := range map[uint64]bool{hangsUnlessPlain: false, hangsAlways: true, crashes: false, asleep: true, form: false} {
			if r := got[id]; r.Frozen != frozen || (r.Root == nil) != frozen {
				t.Errorf("in round %d window %d reads %+v", round, id, r)
			}
		}
		if *starts != 5 {
			t.Errorf("after round %d the child has started %d times", round, *starts)
		}
	}
}

func TestBudgetsCutTheDeepestParts(t *testing.T) {
	t.Parallel()
	tree, _ := newTree(t, "fake", always)
	if r := read(t, tree, action.Limits{TreeNodes: 5, TreeMilliseconds: 20000}, endless)[endless]; !r.Cut || keys(r.Root) != "n n0 n00 n01 n1" {
		t.Errorf("five nodes are %q, %+v", keys(r.Root), r)
	}
	if r := read(t, tree, action.Limits{TreeNodes: 1e6, TreeMilliseconds: 400}, slow)[slow]; !r.Cut || r.Root == nil || len(r.Root.Children) != 2 {
		t.Errorf("a slow tree reads %+v", r)
	}
}

func TestAReadingIsKeptUntilSomethingChanges(t *testing.T) {
	t.Parallel()
	changed := false
	tree, _ := newTree(t, "fake", func(desktop.Window, []desktop.Window, time.Time) bool { return changed })
	windows := []desktop.Window{{ID: form, PID: 1, Active: true}}
	root := func() *desktop.Node { return tree.Read(t.Context(), windows, action.DefaultLimits)[form].Root }
	root()
	for why, change := range map[string]func(){
		"an event": func() { changed = true },
		"a move":   func() { windows[0].Frame.Max.X++ },
		"a popup":  func() { windows = append(windows, desktop.Window{ID: asleep, PID: 1, Kind: desktop.Popup}) },
		"a write":  func() { root().Children[0].Handle.Do(t.Context(), desktop.SetValue, "x") },
	} {
		before := root()
		if at := tree.last[form].at; root() != before && time.Since(at) < keepFor {
			t.Errorf("it was read again before %s", why)
		}
		change()
		if root().Name == before.Name {
			t.Errorf("it was not read again after %s", why)
		}
		changed = false
	}
}

func TestPropertiesBecomeNodes(t *testing.T) {
	for name, c := range map[string]struct {
		p    properties
		want desktop.Node
	}{
		"a button on a monitor to the left, with the defaults of patterns that it lacks": {
			properties{controlType: 50000, elementName: "OK", runtimeID: []int32{42, 7}, boundingRect: []float64{-1900, 20, 80, 30}, toggleState: 2, legacyState: 0x100},
			desktop.Node{Key: "uia [42 7]", Role: "button", Name: "OK", Bounds: image.Rect(20, 120, 100, 150), State: desktop.Default},
		},
		"a password": {properties{controlType: 50004, isPassword: true, helpText: "PIN"}, desktop.Node{Role: "password", Name: "PIN", State: desktop.Editable}},
		"an editor": {
			properties{controlType: 50030, hasValue: true, valueText: "a", hasFocus: true},
			desktop.Node{Role: "textbox", Value: "a", State: desktop.Editable | desktop.Focused},
		},
		"a page": {properties{controlType: 50030, hasValue: true, valueReadOnly: true}, desktop.Node{Role: "document"}},
		"a radio button": {
			properties{controlType: 50013, canSelect: true, isSelected: true, isEnabled: false},
			desktop.Node{Role: "radio", State: desktop.Checkable | desktop.Checked | desktop.Disabled},
		},
		"a mixed box": {
			properties{controlType: 50002, canToggle: true, toggleState: 2},
			desktop.Node{Role: "checkbox", State: desktop.Checkable | desktop.Mixed},
		},
		"a drop-down list": {
			properties{controlType: 50003, hasValue: true, valueText: "A4", canExpand: true},
			desktop.Node{Role: "combobox", Value: "A4", State: desktop.Expandable},
		},
		"a leaf":   {properties{controlType: 50024, canExpand: true, expandState: 3, isOffscreen: true}, desktop.Node{Role: "treeitem", State: desktop.Hidden}},
		"a slider": {properties{controlType: 50015, hasRange: true, rangeValue: 0.5}, desktop.Node{Role: "slider", Value: "0.5"}},
	} {
		if got := c.p.node(image.Pt(-1920, -100), ""); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s is %+v", name, got)
		}
		for id := range c.p {
			if !slices.Contains(fetched, id) {
				t.Errorf("%d is not fetched", id)
			}
		}
	}
}
