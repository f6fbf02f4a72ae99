package atspi

import (
	"cmp"
	"context"
	"image"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/godbus/dbus/v5"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

const (
	maxDepth = 100
	// siblingsAtOnce bounds the calls that wait in an application's socket.
	siblingsAtOnce = 32
)

// walk is one reading of a tree. Every call costs the application time, so it
// leaves out what is hidden, and asks each object only what its role can answer.
type walk struct {
	app    *app
	ctx    context.Context
	origin image.Point
	// deep takes in what is hidden too.
	deep bool
	// popups are where GTK 4 has popovers open.
	popups  []image.Rectangle
	budget  int64
	visited atomic.Int64
}

// place is where in the tree an object stands.
type place struct {
	depth      int
	parentRole uint32
	parent     dbus.ObjectPath
	// inDialog holds below a dialog, and inPage below a web page in one.
	inDialog, inPage bool
	// unsaid says that the objects here do not tell whether they are showing, so that being visible must do.
	unsaid bool
}

// node returns nil for an object that is gone or not wanted.
func (w *walk) node(path dbus.ObjectPath, at place) *desktop.Node {
	o, ctx := object{w.app, path}, w.ctx
	if path == nullPath || at.depth > maxDepth || w.visited.Add(1) > w.budget {
		return nil
	}
	if known, ok := w.app.kinds.Load(path); ok && (known.(*kind).role == roleScrollBar || known.(*kind).role == roleSeparator) {
		return nil
	}
	s := statesOf(o.call(ctx, "Accessible.GetState"))
	// GTK 3 says that a viewport is not showing once it has been scrolled by its own height.
	if (at.parentRole == roleScrollPane || at.unsaid) && s.has(stateVisible) && !w.deep {
		s |= 1 << stateShowing
	}
	if s.has(stateDefunct) || at.depth > 0 && !s.has(stateShowing) && (!w.deep || !s.has(stateVisible) && !w.inMenu(at)) {
		return nil
	}
	k, err := o.kind(ctx)
	if err != nil {
		return nil
	}
	if k.drifts && k.role == roleRootPane {
		o.measureDrift(ctx)
	}
	origin := w.origin.Add(w.app.correction(k))
	n := &desktop.Node{Key: w.app.root.App + string(path), Role: cmp.Or(roleNames[k.role], "group"), State: s.portable(k), Handle: handle{o, w.origin}}
	if k.drifts && n.Role == "cell" { // It is made anew for each question. Its sheet and its address last.
		n.Key = w.app.root.App + string(at.parent) + " cell"
	}
	if n.Role == "spinbutton" && w.app.qt && k.has("EditableText") && !s.has(stateReadOnly) { // Qt leaves that state out.
		n.State |= desktop.Editable
	}
	if n.Is(desktop.Modal) {
		n.Role = "dialog"
	}
	if k.role == roleText && !k.has("EditableText") {
		n.Role = "text"
	}
	if w.app.office && n.Role == "combobox" {
		n.State |= desktop.ValueUnsaid
	}
	if w.app.qt && n.Role == "tab" && n.Is(desktop.Focused) { // Qt says so of the current tab, wherever the focus is.
		n.State = n.State&^desktop.Focused | desktop.Selected
	}
	if w.app.relative && n.Role == "button" && !s.has(stateFocusable) && w.isMenuButton(o) {
		n.State |= desktop.HasPopup
	}
	// Qt gives a scroll area no role, and calls all that it holds showing. But no widget is drawn beyond its parent.
	if w.app.qt && k.role == roleFiller && at.depth > 0 {
		n.Role = "scrollpane"
	}
	var name, extents, children, shortcut *dbus.Call
	if k.role != roleFiller {
		name = o.get(ctx, "Accessible", "Name")
	}
	if n.Role != "group" || len(w.popups) > 0 {
		extents = o.extents(ctx)
	}
	closedMenu := k.role == roleMenu && (at.parentRole == roleMenuBar || at.parentRole == roleMenu) && !s.has(stateSelected) && !w.deep
	// A page is read through the browser, which is far quicker.
	isPage := k.role == roleWebPage && !at.inDialog && !w.app.gecko
	descend := !leaves[n.Role] && !k.childless && !closedMenu && !isPage && (w.deep || at.depth > 0 || s.has(stateShowing))
	large := descend && (k.has("Table") || s.has(stateManagesDescendants))
	if descend && !large && !leavesIfNamed[n.Role] {
		children = o.call(ctx, "Accessible.GetChildren")
	}
	if w.deep && n.Role == "menuitem" {
		shortcut = o.call(ctx, "Action.GetKeyBinding", int32(0))
	}
	w.value(o, k, n)
	if w.app.gecko {
		w.geckoText(o, k, n)
	}
	n.Name = await[string](name)
	if n.Name == "" && k.role == roleLabel && k.drifts { // The fields of LibreOffice's status bar have only a text.
		n.Name = await[string](o.call(ctx, "Text.GetText", int32(0), int32(-1)))
	}
	if n.Name+n.Value != "" && extents == nil {
		extents = o.extents(ctx)
	}
	if descend && !large && leavesIfNamed[n.Role] && (n.Name == "" || n.Is(desktop.Expandable)) {
		children = o.call(ctx, "Accessible.GetChildren")
	}
	n.Bounds = boundsOf(extents).Add(origin)
	if k.drifts && k.role == roleMenuBar && n.Bounds.Empty() { // LibreOffice keeps a second menu bar, which it never draws.
		return nil
	}
	n.Shortcut = shortcutOf(await[string](shortcut))
	w.amend(o, k, n, at)
	if at.inPage && !w.app.gecko {
		w.amendInPage(o, n)
	} else {
		w.label(o, n, at)
	}
	if ctx.Err() != nil { // Its name, value or place may be missing.
		return nil
	}

	paths := await[[]reference](children)
	if large {
		paths = w.visibleChildren(o, k, n.Bounds.Sub(origin))
	}
	isDialog := n.Role == "dialog" || n.Role == "alert" || n.Role == "window" && at.depth > 0
	below := place{depth: at.depth + 1, parentRole: k.role, parent: path, inDialog: at.inDialog || isDialog, inPage: at.inPage || k.role == roleWebPage}
	n.Children = w.nodes(paths, below)
	// GTK's icon view calls none of its icons showing until it has been scrolled.
	if k.role == roleLayeredPane && k.has("Selection") && len(n.Children) == 0 && len(paths) <= fewChildren {
		below.unsaid = true
		n.Children = w.nodes(paths, below)
	}
	switch {
	case len(w.popups) > 0 && at.depth > 0:
		w.placePopover(n)
	case w.app.qt && k.has("Table"):
		keyByName(n)
	case w.app.qt && n.Role == "scrollpane" && s.has(stateFocusable) && holdsNothing(n):
		w.markCanvas(o, n, origin)
	case w.app.office && k.role == roleFiller && len(paths) == 1 && len(n.Children) == 0:
		w.embeddedText(o, object{w.app, paths[0].Path}, n, origin)
	case w.app.office && !k.drifts && n.Role == "group":
		keyLoneButtons(n)
	case w.app.gtk && !w.app.office && k.role == rolePanel && len(paths) == 0 && n.Name == "" && at.depth > 0:
		w.markCanvas(o, n, origin)
	}
	w.lendName(o, n)
	return n
}

// inMenu is for Qt, whose menu items are not even visible until their menu opens.
func (w *walk) inMenu(at place) bool {
	return at.parentRole != roleMenu && strings.HasPrefix(roleNames[at.parentRole], "menu") ||
		roleNames[at.parentRole] == "combobox" || roleNames[at.parentRole] == "list"
}

func (w *walk) nodes(children []reference, at place) []*desktop.Node {
	nodes := make([]*desktop.Node, len(children))
	if len(children) == 1 {
		nodes[0] = w.node(children[0].Path, at)
	} else {
		var next atomic.Int64
		var all sync.WaitGroup
		for range min(len(children), siblingsAtOnce) {
			all.Go(func() {
				for i := int(next.Add(1)) - 1; i < len(children) && w.ctx.Err() == nil; i = int(next.Add(1)) - 1 {
					nodes[i] = w.node(children[i].Path, at)
				}
			})
		}
		all.Wait()
	}
	return slices.DeleteFunc(nodes, func(n *desktop.Node) bool { return n == nil })
}

func (w *walk) value(o object, k *kind, n *desktop.Node) {
	switch {
	case n.Role == "password":
		if await[int32](o.get(w.ctx, "Text", "CharacterCount")) > 0 {
			n.Value = "••••••••" // Its length stays hidden too.
		}
	case k.has("Value") && (n.Role == "slider" || n.Role == "spinbutton" || n.Role == "progressbar"):
		n.Value = strconv.FormatFloat(await[float64](o.get(w.ctx, "Value", "CurrentValue")), 'f', -1, 32)
		if n.Role == "spinbutton" && (n.Is(desktop.Focused) || w.app.qt) && k.has("Text") { // Qt's number for a date is 0.
			length := await[int32](o.get(w.ctx, "Text", "CharacterCount"))
			n.Value = typedOver(n.Value, await[string](o.call(w.ctx, "Text.GetText", int32(0), length)))
		}
	case k.has("Text") && (n.Is(desktop.Editable) || n.Role == "textbox" || n.Role == "terminal" || n.Role == "paragraph" || k.role == roleText):
		w.text(o, n)
	}
}

var firstNumber = regexp.MustCompile(`-?\d+([.,]\d+)?`)

// typedOver returns a spin button's text in place of its number if the two differ. GTK takes over what was typed only when the focus leaves.
func typedOver(number, text string) string {
	held, _ := strconv.ParseFloat(number, 64) // It was made from one.
	shown, err := strconv.ParseFloat(strings.Replace(firstNumber.FindString(text), ",", ".", 1), 64)
	if err == nil && math.Abs(shown-held) < 0.01 || text == "" {
		return number
	}
	return text
}

// text reads a short text whole, and of a long one the part around the caret, which is where things change.
func (w *walk) text(o object, n *desktop.Node) {
	length := await[int32](o.get(w.ctx, "Text", "CharacterCount"))
	start, end := int32(0), length
	if length > desktop.MaxValue {
		n.State |= desktop.Partial
		end = min(length, max(await[int32](o.get(w.ctx, "Text", "CaretOffset"))+desktop.MaxValue/8, desktop.MaxValue))
		start = end - desktop.MaxValue
	}
	if length > 0 {
		n.Value = await[string](o.call(w.ctx, "Text.GetText", start, end))
	}
	// A selection in a document can run through paragraphs that do not have the focus.
	if length > 0 && (n.Is(desktop.Focused) || n.Role == "paragraph") && await[int32](o.call(w.ctx, "Text.GetNSelections")) > 0 {
		n.Selection = w.selection(o)
	}
	if n.Role == "terminal" {
		n.Value = strings.TrimRight(n.Value, " \n")
	}
	if start > 0 {
		n.Value = "…" + n.Value
	}
	if end < length {
		n.Value += "…"
	}
}

// selection returns the start of the text that is selected in an object.
func (w *walk) selection(o object) string {
	var start, end int32
	call := <-o.call(w.ctx, "Text.GetSelection", int32(0)).Done
	if call.Store(&start, &end) != nil || start == end || min(start, end) < 0 {
		return ""
	}
	start, end = min(start, end), max(start, end)
	return await[string](o.call(w.ctx, "Text.GetText", start, min(end, start+desktop.MaxValue)))
}

// label names a control that has no name as a screen reader would: by its label, its hint or its tooltip.
func (w *walk) label(o object, n *desktop.Node, at place) {
	const labelledBy = 2
	field := n.Role == "textbox" || n.Role == "password" || n.Role == "spinbutton" || n.Role == "slider" || n.Role == "switch"
	button := n.Role == "button" || n.Role == "togglebutton" || n.Role == "radio" || n.Role == "checkbox" || n.Role == "canvas"
	item := n.Role == "menuitem" && w.app.relative
	if n.Role != "combobox" && (n.Name != "" || !field && !button && !item) {
		return
	}
	relations, description := o.call(w.ctx, "Accessible.GetRelationSet"), o.get(w.ctx, "Accessible", "Description")
	label := ""
	for _, relation := range await[[]struct {
		Kind    uint32
		Targets []reference
	}](relations) {
		// Qt calls a group box the label of all that it holds.
		relation.Targets = slices.DeleteFunc(relation.Targets, func(r reference) bool { return w.app.qt && r.Path == at.parent })
		if relation.Kind == labelledBy && len(relation.Targets) > 0 {
			source := object{w.app, relation.Targets[0].Path}
			label = await[string](source.get(w.ctx, "Accessible", "Name"))
			if label == "" && item { // In GTK 4's menus, the label has only a text.
				label = await[string](source.call(w.ctx, "Text.GetText", int32(0), int32(-1)))
			}
		}
	}
	if n.Role == "combobox" && roleNames[at.parentRole] == "combobox" { // It is the arrow of one of LibreOffice's, and has its name.
		n.Name = cmp.Or(label, n.Name)
		return
	}
	if n.Role == "combobox" && n.Name != label { // Its name is its choice.
		n.Name, n.Value = "", cmp.Or(n.Value, n.Name)
	}
	if n.Name = cmp.Or(label, await[string](description)); n.Name == "" && field {
		n.Name = await[map[string]string](o.call(w.ctx, "Accessible.GetAttributes"))["placeholder-text"]
	}
}

// shortcutOf reads the last part of a binding such as "s;<Alt>f:s;<Primary><Shift>s".
func shortcutOf(binding string) string {
	parts := strings.Split(binding, ";")
	keys := strings.NewReplacer("<Primary>", "ctrl+", "<Control>", "ctrl+", "<Shift>", "shift+", "<Alt>", "alt+", "<Super>", "super+").Replace(parts[len(parts)-1])
	if utf8.RuneCountInString(keys) == 1 { // A mnemonic, which works only in the open menu.
		return ""
	}
	return keys
}
