package x11

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// property is a request whose reply is read later, so that many can be under way at once.
type property struct{ cookie xproto.GetPropertyCookie }

func (d *Display) ask(w xproto.Window, name string) property {
	const maxWords = 4096
	return property{xproto.GetProperty(d.conn, false, w, d.atom(name), xproto.GetPropertyTypeAny, 0, maxWords)}
}

// text is empty if the property or its window is missing.
func (p property) text() string {
	reply, _ := p.cookie.Reply()
	if reply == nil {
		return ""
	}
	return string(reply.Value)
}

func (p property) numbers() (numbers []uint32) {
	for data := []byte(p.text()); len(data) >= 4; data = data[4:] {
		numbers = append(numbers, xgb.Get32(data))
	}
	return numbers
}

func (p property) number() uint32 { return append(p.numbers(), 0)[0] }

// grow adds to r, times sign, the margins that a property gives as left, right, top and bottom.
func (p property) grow(r image.Rectangle, sign int) image.Rectangle {
	if m := p.numbers(); len(m) == 4 {
		return image.Rect(r.Min.X-sign*int(m[0]), r.Min.Y-sign*int(m[2]), r.Max.X+sign*int(m[1]), r.Max.Y+sign*int(m[3]))
	}
	return r
}

func (d *Display) has(atoms []uint32, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(atoms, uint32(d.atom(name))) })
}

// List implements [desktop.Windows].
func (d *Display) List() ([]desktop.Window, error) {
	clients, active, tree := d.ask(d.root, "_NET_CLIENT_LIST_STACKING"), d.ask(d.root, "_NET_ACTIVE_WINDOW"), xproto.QueryTree(d.conn, d.root)
	children, err := tree.Reply()
	if err != nil || children == nil {
		return nil, errLost
	}
	ids := clients.numbers()
	if len(ids) == 0 && d.keyboard.loan != nil {
		ids = d.unmanaged(children.Children)
	}
	var pending []func() (desktop.Window, bool)
	for _, id := range ids {
		pending = append(pending, d.describe(xproto.Window(id), false))
	}
	// Menus bypass the window manager, and lie above all that it manages.
	attributes := make([]xproto.GetWindowAttributesCookie, len(children.Children))
	for i, child := range children.Children {
		attributes[i] = xproto.GetWindowAttributes(d.conn, child)
	}
	for i, cookie := range attributes {
		a, _ := cookie.Reply()
		if isShown(a) && a.OverrideRedirect {
			pending = append(pending, d.describe(children.Children[i], true))
		}
	}
	var windows []desktop.Window
	activeID := uint64(active.number())
	for _, finish := range slices.Backward(pending) {
		if w, ok := finish(); ok {
			w.Active = w.ID == activeID
			windows = append(windows, w)
		}
	}
	return windows, d.drain()
}

// isShown reports whether a window is still there, is mapped, and has pixels.
func isShown(a *xproto.GetWindowAttributesReply) bool {
	return a != nil && a.MapState == xproto.MapStateViewable && a.Class == xproto.WindowClassInputOutput
}

// describe asks about a window. The function that it returns collects the answers.
func (d *Display) describe(id xproto.Window, popup bool) func() (desktop.Window, bool) {
	geometry, origin := xproto.GetGeometry(d.conn, xproto.Drawable(id)), xproto.TranslateCoordinates(d.conn, id, d.root, 0, 0)
	title, oldTitle, class := d.ask(id, "_NET_WM_NAME"), d.ask(id, "WM_NAME"), d.ask(id, "WM_CLASS")
	pid, owner, kinds, states := d.ask(id, "_NET_WM_PID"), d.ask(id, "WM_TRANSIENT_FOR"), d.ask(id, "_NET_WM_WINDOW_TYPE"), d.ask(id, "_NET_WM_STATE")
	border, shadow := d.ask(id, "_NET_FRAME_EXTENTS"), d.ask(id, "_GTK_FRAME_EXTENTS")
	role := d.ask(id, "WM_WINDOW_ROLE")
	return func() (desktop.Window, bool) {
		g, _ := geometry.Reply()
		at, _ := origin.Reply()
		if g == nil || at == nil {
			return desktop.Window{}, false
		}
		kind, state := kinds.numbers(), states.numbers()
		_, app, _ := strings.Cut(strings.TrimRight(class.text(), "\x00"), "\x00")
		w := desktop.Window{
			ID: uint64(id), PID: int(pid.number()), Owner: uint64(owner.number()),
			Title: strings.ToValidUTF8(cmp.Or(title.text(), oldTitle.text()), "\uFFFD"), App: strings.ToValidUTF8(app, "\uFFFD"),
			Client:    shadow.grow(rect(at.DstX, at.DstY, g.Width, g.Height), -1),
			Minimized: d.has(state, "_NET_WM_STATE_HIDDEN"), Modal: d.has(state, "_NET_WM_STATE_MODAL"),
			Maximized: d.has(state, "_NET_WM_STATE_MAXIMIZED_VERT") && d.has(state, "_NET_WM_STATE_MAXIMIZED_HORZ"),
		}
		w.ChoosesFile = strings.HasPrefix(role.text(), "GtkFileChooser")
		w.Frame = border.grow(w.Client, 1)
		switch {
		case popup:
			w.Kind = desktop.Popup
			passive := d.has(kind, "_NET_WM_WINDOW_TYPE_TOOLTIP", "_NET_WM_WINDOW_TYPE_DND", "_NET_WM_WINDOW_TYPE_NOTIFICATION")
			return w, !passive && w.PID != 0 && w.Frame.Overlaps(d.Bounds()) && w.Frame.Dx() > 10 && w.Frame.Dy() > 10
		case d.has(kind, "_NET_WM_WINDOW_TYPE_SPLASH"): // Not yet the application that open waits for.
			return w, false
		case d.has(kind, "_NET_WM_WINDOW_TYPE_DOCK"):
			w.Kind = desktop.Panel
		case d.has(kind, "_NET_WM_WINDOW_TYPE_DESKTOP"):
			w.Kind = desktop.Background
		}
		return w, true
	}
}
