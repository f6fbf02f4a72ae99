package desktop

import (
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// HitTester is a [Handle] whose application says where the element can be hit, and who got an event. Those of pages are.
type HitTester interface {
	// Aim scrolls the element into view, and finds a point of its own.
	Aim(ctx context.Context) (Aim, error)
	// Arrive waits until the pointer has come to that point and the application has answered, and tests the point again.
	// With guard, a press that then hits anything else is kept from the application.
	Arrive(ctx context.Context, guard bool) (Verdict, error)
	// Receipt waits for that press.
	Receipt(ctx context.Context) (Verdict, error)
	// Released waits until the application has answered the end of that press, and reports whether it could tell.
	Released(ctx context.Context) bool
	// NextFrame waits until the moves that the application has got are handled.
	NextFrame(ctx context.Context) error
	Extent(ctx context.Context) (Extent, error)
	// DropRefused reports whether a drag that began on the element ended with nobody taking it.
	DropRefused(ctx context.Context) (bool, error)
	// OpensList reports whether the element says that a press opens a list or a menu.
	OpensList(ctx context.Context) (bool, error)
	// ShowsChoice reports whether a drop-down shows an option beside its field, as it does a tag.
	ShowsChoice(ctx context.Context, option string) bool
}

// Aim is a point on an element, or else the name of what covers the element.
type Aim struct {
	At    image.Point
	Cover string
	// Shared says that the point lies on a control within the element.
	Shared bool
}

// Verdict says what became of a move or a press.
type Verdict struct {
	// Taken is false if the event did not come in its usual time.
	Taken bool
	// Instead names what it hit, if that was not the element.
	Instead string
}

// Extent is the whole of the row or card that an element belongs to.
type Extent struct {
	image.Rectangle
	// Across says that its neighbours stand beside it.
	Across bool
}

const (
	// aimings is how often the pointer follows an element that moves away from it.
	aimings = 4
	// intakeLimit bounds the wait for an application to take in a move. One that is frozen still gets its press.
	intakeLimit = time.Second
)

func hitTesterOf(it *item) HitTester {
	if it == nil || it.node == nil {
		return nil
	}
	h, _ := it.node.Handle.(HitTester)
	return h
}

func (t *turn) moveTo(p image.Point) {
	t.markInput()
	t.Input.Move(p)
}

// ping waits until the active window has read the input sent so far.
func (t *turn) ping(limit time.Duration) {
	ctx, cancel := context.WithTimeout(t.ctx, limit)
	defer cancel()
	_ = t.Input.Flush() // A display that is lost fails the verb at its end.
	t.Windows.CatchUp(ctx)
}

// overPage reports whether the latest view, if there is one, has the current page's window on top at a point.
func (t *turn) overPage(p image.Point) bool {
	return t.latest != nil && t.latest.page != nil && t.latest.topAt(p) == t.latest.page.window
}

// takeIn waits until the application under a point has handled the pointer's moves.
func (t *turn) takeIn(p image.Point) {
	t.ping(intakeLimit)
	if !t.overPage(p) {
		return
	}
	if h := hitTesterOf(t.latest.page); h != nil {
		ctx, cancel := context.WithTimeout(t.ctx, intakeLimit)
		defer cancel()
		_ = h.NextFrame(ctx) // A page that is leaving or frozen has nothing to catch up on.
	}
}

// pressOn brings the pointer to an element, and runs press once the point has proved to be the element's with the pointer on it.
// With no press it only points.
func (t *turn) pressOn(it *item, press func() error) (spot, error) {
	instead := ""
	for range aimings {
		at, err := t.reach(it)
		if err != nil {
			return spot{}, err
		}
		it = at.item
		if at.shared {
			return spot{}, action.Errorf(action.Ambiguous, "every point of %s belongs to a control within it:%s", it.Label(), listItems(t.latest.controlsIn(it))).
				Then("give one of those by its ref")
		}
		if press != nil {
			if err := t.keepApart(at.Point, it.key); err != nil {
				return spot{}, err
			}
		}
		if h := hitTesterOf(it); h != nil && it.Role != "document" {
			instead, err = t.pressInPage(at, h, press)
		} else {
			it, instead, err = t.pressInWindow(at, press)
		}
		if err != nil || instead == "" {
			return at, err
		}
	}
	return spot{}, action.Errorf(action.Covered, "whenever the pointer comes to %s, it is on %s, so nothing was pressed", it.Label(), instead).
		Then("wait until=stable, or look at what the pointer has brought up")
}

func (v *view) controlsIn(it *item) []*item {
	return keep(v.under(v.byKey[it.key]), func(other *item) bool { return other.key != it.key && (controls[other.Role] || entries[other.Role]) })
}

// pressInPage returns what the pointer was on instead, in which case the page got no press.
func (t *turn) pressInPage(at spot, h HitTester, press func() error) (instead string, err error) {
	if now, _ := t.Input.Pointer(); now == at.Point { // The browser passes on only a move that goes somewhere.
		t.Desktop.Input.Move(at.Add(image.Pt(1, 0)))
	}
	t.moveTo(at.Point)
	if err := t.Input.Flush(); err != nil {
		return "", err
	}
	verdict, err := h.Arrive(t.ctx, press != nil)
	for deadline := time.Now().Add(takeLimit); err == nil && !verdict.Taken && time.Now().Before(deadline); {
		if _, err := t.refresh(); err != nil {
			return "", err
		}
		if err := t.latest.underBubble(at.item, at.Point); err != nil {
			return "", err
		}
		t.Desktop.Input.Move(at.Add(image.Pt(1, 0)))
		t.Desktop.Input.Move(at.Point)
		t.ping(reactLimit)
		verdict, err = h.Arrive(t.ctx, press != nil)
	}
	switch {
	case err != nil:
		return "", err
	case !verdict.Taken:
		return "", t.coveredByBrowser(at)
	case verdict.Instead != "" || press == nil:
		return verdict.Instead, nil
	}

	// The question goes first, since the page's own handlers may keep it from answering for long.
	receipt := make(chan Verdict, 1)
	ask := func() {
		v, err := h.Receipt(t.ctx)
		// A page that opens a dialog, leaves or starts to compute has got its press.
		v.Taken = v.Taken || err != nil
		receipt <- v
	}
	go ask()
	t.markInput()
	if err := errors.Join(press(), t.Input.Flush()); err != nil {
		return "", err
	}
	verdict = <-receipt
	for deadline := time.Now().Add(takeLimit); !verdict.Taken && time.Now().Before(deadline); {
		t.ping(reactLimit)
		ask()
		verdict = <-receipt
	}
	if !verdict.Taken {
		return "", action.Errorf(action.Failed, "the button was pressed at %d,%d, but the page did not get the press meant for %s", at.X, at.Y, at.item.Label()).
			Then("look: a prompt of the browser may have come between")
	}
	return verdict.Instead, nil
}

// pressInWindow is pressInPage for an application that cannot hit-test. It reads the desktop again if
// anything has stirred since the aim was taken, and returns the element as it then is.
func (t *turn) pressInWindow(at spot, press func() error) (it *item, instead string, err error) {
	it = at.item
	if err := t.awaitTrust(it); err != nil {
		return it, "", err
	}
	t.moveTo(at.Point)
	t.takeIn(at.Point)
	if it.window != nil && t.latest.byKey[it.key] != nil && t.disturbed(it) {
		if _, err := t.refresh(); err != nil {
			return it, "", err
		}
		if t.latest.byKey[it.key] == nil && t.latest.overdue(it.window) {
			return it, "", action.Errorf(action.Unavailable, "%s could not be read in time, so nothing was pressed", it.window.item.Label()).Then("try again")
		}
		if it, err = t.again(it); err != nil {
			return nil, "", err
		}
		if !t.latest.owns(it, at.Point) {
			return it, "something else", nil
		}
	}
	if press == nil {
		return it, "", nil
	}
	t.markInput()
	return it, "", press()
}

// overdue reports whether the view's reading of a window may lack what is there.
func (v *view) overdue(s *surface) bool {
	now := v.byKey[s.item.key]
	return now != nil && now.window.reading.overdue()
}

// owns reports whether a press at a point goes to the element.
func (v *view) owns(it *item, p image.Point) bool {
	at, cover := v.freePoint(it)
	isOwn := at.Point == p && !at.shared || !slices.ContainsFunc(areasOf(v.innerControls(it)), p.In)
	return cover == nil && p.In(it.area) && it.shows(v.topAt(p)) && isOwn
}

// disturbed reports whether the latest view may no longer say what lies at an element's place. Reading a whole window costs far more.
func (t *turn) disturbed(it *item) bool {
	windows, err := t.Windows.List()
	if err != nil || !slices.EqualFunc(windows, t.latest.windows, func(w Window, s *surface) bool { return w.ID == s.ID && w.Frame == s.Frame }) {
		return true
	}
	if it.node == nil || it.node.Handle == nil || !controls[it.Role] && !entries[it.Role] {
		return false
	}
	// The highlight of a menu follows the pointer, and says nothing of where the items are.
	stirred, _ := t.activity.times()
	if !isMenuEntry(it) && stirred.After(t.latest.at) {
		return true
	}
	now, err := it.node.Handle.Read(t.ctx, false)
	return err != nil || now.Bounds != it.node.Bounds
}
