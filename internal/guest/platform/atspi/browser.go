package atspi

import (
	"context"
	"slices"
	"sync"

	"github.com/godbus/dbus/v5"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// hasBubble reports whether a browser's tree holds a prompt or a dialog, or is not yet described.
func hasBubble(root *desktop.Node) bool {
	var holds func(n *desktop.Node) bool
	holds = func(n *desktop.Node) bool {
		return n.Role == "alert" || n.Role == "dialog" || n.Role == "window" || slices.ContainsFunc(n.Children, holds)
	}
	return root == nil || len(root.Children) == 0 || slices.ContainsFunc(root.Children, holds)
}

// senders keeps the objects that an application's latest events came from.
type senders struct {
	mu    sync.Mutex
	paths []dbus.ObjectPath
}

func (s *senders) add(path dbus.ObjectPath) {
	const most = 64
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.paths, path) {
		s.paths = append(s.paths[max(len(s.paths)-most, 0):], path)
	}
}

func (s *senders) latest() []dbus.ObjectPath {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.paths)
}

// withFileDialog adds a browser's file dialog to its top-level objects. Chromium leaves out that
// dialog, which GTK draws, but the dialog's objects send events, and lead up to it. The caller holds the lock.
func (a *app) withFileDialog(ctx context.Context, tops []reference, windows []desktop.Window) []reference {
	showsPage := slices.ContainsFunc(windows, func(w desktop.Window) bool { return w.ShowsPage })
	if !showsPage || !slices.ContainsFunc(windows, func(w desktop.Window) bool { return w.ChoosesFile }) {
		return tops
	}
	tried := map[dbus.ObjectPath]bool{}
	for _, path := range slices.Backward(append(a.senders.latest(), a.fileDialog)) {
		for o := (object{a, path}); o.path != "" && o.path != nullPath && !tried[o.path]; {
			tried[o.path] = true
			parent := o.parent(ctx)
			isTop := o.hasRole(ctx, roleFileChooser) && parent.hasRole(ctx, roleApplication)
			if isTop && statesOf(o.call(ctx, "Accessible.GetState")).has(stateShowing) {
				a.fileDialog = o.path
				return append(slices.Clone(tops), reference{a.root.App, o.path})
			}
			o = parent
		}
	}
	return tops
}

func (o object) hasRole(ctx context.Context, role uint32) bool {
	if o.path == "" {
		return false
	}
	k, err := o.kind(ctx)
	return err == nil && k.role == role
}

// amendInPage corrects what Chromium says of a drop-down in the web page of one of its dialogs.
func (w *walk) amendInPage(o object, n *desktop.Node) {
	switch n.Role {
	case "menuitem": // It calls no option enabled.
		n.State &^= desktop.Disabled
	case "combobox": // Its list knows the choice.
		for _, list := range await[[]reference](o.call(w.ctx, "Accessible.GetChildren")) {
			chosen := await[reference](object{w.app, list.Path}.call(w.ctx, "Selection.GetSelectedChild", int32(0)))
			if chosen.Path != "" && chosen.Path != nullPath {
				n.Value = await[string](object{w.app, chosen.Path}.get(w.ctx, "Accessible", "Name"))
			}
		}
	}
}
