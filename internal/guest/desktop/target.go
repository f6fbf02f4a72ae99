package desktop

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// reactLimit is how long a window or a menu gets to do as it was asked.
const reactLimit = 2 * time.Second

// spot is where a pointer action lands.
type spot struct {
	image.Point
	// item is nil for a bare point.
	item *item
	// shared says that the point lies on a control within the item, which has no part of its own.
	shared bool
}

func (s spot) String() string {
	if s.item != nil {
		return s.item.Label()
	}
	return fmt.Sprintf("%d,%d", s.X, s.Y)
}

// find returns the element that a target means. For a point, that is the innermost one there.
func (t *turn) find(target action.Target) (it *item, err error) {
	v, err := t.look()
	switch {
	case err != nil:
		return nil, err
	case target.X != nil:
		if it = v.itemAt(image.Pt(*target.X, *target.Y)); it == nil {
			err = action.Errorf(action.NotFound, "there is no element at %d,%d", *target.X, *target.Y).Then("look, then give a ref")
		}
	case target.Selector != "":
		it, err = t.oneBySelector(t.ctx, v, target.Selector)
	case target.Ref != "":
		it, err = t.byRef(t.ctx, v, target.Ref)
	case strings.Contains(target.Name, menuStep) && len(named(v.items, target.Name, target.Role)) == 0:
		it, err = t.followMenus(strings.Split(target.Name, menuStep), target.Window)
	default:
		var isCell bool
		if it, isCell, err = t.findCell(target); !isCell && err == nil {
			it, err = t.findByName(target)
		}
	}
	if err == nil && it.is(Disabled) {
		err = t.awaitEnabled(func(other *item) bool { return other.key == it.key })
		it = cmp.Or(t.latest.byKey[it.key], it)
	}
	if err == nil {
		it = it.narrowed(target.Name)
		t.hits = append(t.hits, hit{t.latest, it})
	}
	if err == nil && t.reply.Target == nil {
		t.reply.Target = &it.Element
	}
	return it, err
}

// findField is find for a write, in which a label's name means its field.
func (t *turn) findField(target action.Target) (*item, error) {
	it, err := t.find(target)
	if err != nil || target.Name == "" {
		return it, err
	}
	field := t.latest.fieldFor(it)
	if field != it {
		t.hits[len(t.hits)-1].item = field
		t.reply.Target = &field.Element
	}
	return field, nil
}

// findAmong is findField, but first among the elements that fit the verb. A field often shares its name with a link, a button or its row.
func (t *turn) findAmong(target action.Target, fits func(*item) bool) (*item, error) {
	v, err := t.look()
	if err != nil {
		return nil, err
	}
	root, err := t.window(v, target.Window)
	if err != nil || target.Name == "" {
		return t.findField(target)
	}
	found := named(keep(v.under(root), fits), target.Name, target.Role)
	found = prefer(found, func(it *item) bool { return it.window.Active })
	// A whole label beats the start of another field's name.
	isLabel := func(it *item) bool { return sameName(target.Name, it.Name) && v.fieldFor(it) != it }
	if len(found) == 1 && (sameName(target.Name, found[0].Name) || !slices.ContainsFunc(v.under(root), isLabel)) {
		target = action.Target{Ref: found[0].Ref}
	}
	it, err := t.findField(target)
	if err != nil || fits(it) || !entries[it.Role] || it.is(InPage) || !it.area.Empty() {
		return it, err
	}
	// A row that is scrolled away may lend its name to a control, once that is in view.
	if _, err := t.reveal(it); err != nil {
		return nil, err
	}
	t.hits, t.reply.Target = t.hits[:len(t.hits)-1], nil
	return t.findAmong(target, fits)
}

// locate returns the point at which input reaches a target, and nothing else.
func (t *turn) locate(target action.Target) (spot, error) {
	if target.X == nil {
		it, err := t.find(target)
		if err != nil {
			return spot{}, err
		}
		return t.reach(it)
	}
	p := image.Pt(*target.X, *target.Y)
	if t.latest != nil && t.reply.Target == nil {
		if it := t.latest.itemAt(p); it != nil {
			t.reply.Target = &it.Element
		}
	}
	return spot{Point: p}, t.onScreen(p)
}

func (d *Desktop) onScreen(p image.Point) error {
	if screen := d.Screen.Bounds(); !p.In(screen) {
		return action.Errorf(action.Invalid, "%d,%d is off the screen, which is %dx%d", p.X, p.Y, screen.Dx(), screen.Dy()).
			Then("give screen pixels; a scaled screenshot says how its points map back")
	}
	return nil
}

func covered(it *item, cover *surface) error {
	if cover.Kind == Popup {
		return action.Errorf(action.Covered, "an open menu or list of %s would take the input meant for %s", action.Quote(cover.App), it.Label()).
			Then("choose from it, or close it with the Escape key")
	}
	if cover.Modal {
		return action.Errorf(action.Covered, "%s is blocked by the dialog %s", it.Label(), cover.item.Label()).Then("answer or close that dialog first")
	}
	return action.Errorf(action.Covered, "%s is covered by %s", it.Label(), cover.item.Label()).Then("move or minimize one of the windows")
}

func coveredInPage(it *item, aim Aim) error {
	return action.Errorf(action.Covered, "%s is covered by %s", it.Label(), aim.Cover).Then("close or answer that first")
}

// reveal brings onto the screen an element that is scrolled away or in a closed menu.
func (t *turn) reveal(it *item) (*item, error) {
	if path := menuPath(it); len(path) > 1 && !it.is(InPage) {
		return t.followMenus(path, it.window.item.Ref)
	}
	t.markInput()
	err := ErrCannot
	if it.node != nil {
		err = it.node.Handle.Do(t.ctx, Reveal, "")
	}
	if err == nil {
		if _, err = t.until(reactLimit/4, func(v *view) bool { return v.byKey[it.key] != nil }); err == nil {
			_, err = t.settle(t.before)
		}
	}
	if err != nil && !errors.Is(err, ErrCannot) {
		return nil, err
	}
	if shown := t.latest.byKey[it.key]; shown != nil && !shown.narrowed(it.cell).area.Empty() {
		return shown.narrowed(it.cell), nil
	}
	return nil, action.Errorf(action.NotVisible, "%s is not on the screen", it.Label()).
		Then("bring back the window, tab or menu that holds it, move a window that lies partly off the screen, or look again")
}

// raise gives a window the keyboard and puts it in front.
func (t *turn) raise(s *surface) error {
	if blocker := t.latest.blocker(s); blocker != nil {
		return covered(s.item, blocker)
	}
	t.markInput()
	t.aimAt(s)
	if err := t.Windows.Arrange(s.Window, "focus", s.Frame); err != nil {
		return err
	}
	raised, err := t.until(reactLimit, func(v *view) bool {
		now := v.byKey[s.item.key]
		return now != nil && (now.window.Active && !now.window.Minimized || s.Kind != Application)
	})
	if err == nil && !raised {
		return action.Errorf(action.Failed, "%s did not come to the front", s.item.Label()).Then("take a screenshot to see what is in the way")
	}
	return err
}

// blocker returns the modal dialog that keeps input from a window.
func (v *view) blocker(s *surface) *surface {
	return v.firstWindow(func(o *surface) bool {
		if !o.Modal || o.Minimized || o == s || s.Kind != Application {
			return false
		}
		// A dialog that blocks a whole application has no owner, or one that is never shown.
		hasOwner := v.firstWindow(func(owner *surface) bool { return owner.ID == o.Owner }) != nil
		return o.Owner == s.ID || !hasOwner && o.PID == s.PID && !s.Modal
	})
}

// siblingDialog returns a modal dialog over another window of the same application. Some toolkits block them all.
func (v *view) siblingDialog(s *surface) *surface {
	return v.firstWindow(func(o *surface) bool { return s != nil && !s.Modal && o.Modal && o.PID == s.PID && o.Owner != s.ID })
}

// topAt returns the window that is seen at a point.
func (v *view) topAt(p image.Point) *surface {
	return v.firstWindow(func(s *surface) bool { return !s.Minimized && p.In(s.Frame) })
}

// shows reports whether the item is drawn in that window.
func (it *item) shows(s *surface) bool {
	return s == it.window || s != nil && s.Kind == Popup && it.floats && s.PID == it.window.PID
}

// itemAt returns the innermost element at a point.
func (v *view) itemAt(p image.Point) *item {
	top := v.topAt(p)
	for _, it := range slices.Backward(v.items) {
		if p.In(it.area) && it.shows(top) {
			return it
		}
	}
	return nil
}

func centre(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// awaitEnabled gives a disabled element time to follow the input just before.
// A file dialog, for one, enables Save only a moment after the name is typed.
func (t *turn) awaitEnabled(which func(*item) bool) error {
	const moment = 600 * time.Millisecond
	ready := allEnabled(which)
	left := moment - min(time.Since(t.sent), time.Since(t.reported.input))
	if left <= 0 || ready(t.latest) {
		return nil
	}
	_, err := t.until(left, ready)
	return err
}

// awaitDefaultButton gives the button that Enter presses time to be enabled. A file dialog first checks the name that
// was just typed, which takes longer on a slow machine, and it drops an Enter that comes meanwhile.
func (t *turn) awaitDefaultButton() error {
	isDefault := func(it *item) bool { return it.is(Default) && it.window.Active }
	if t.sent.IsZero() || t.latest.fileDialog() == nil {
		return t.awaitEnabled(isDefault)
	}
	_, err := t.until(takeLimit, allEnabled(isDefault))
	return err
}

// allEnabled returns the test that none of some elements is disabled.
func allEnabled(which func(*item) bool) func(*view) bool {
	return func(v *view) bool {
		return !slices.ContainsFunc(v.items, func(it *item) bool { return which(it) && it.is(Disabled) })
	}
}

func enabled(it *item) error {
	if it != nil && it.is(Disabled) {
		return action.Errorf(action.Disabled, "%s is disabled", it.Label()).Then("do what enables it, or wait until=enabled")
	}
	return nil
}
