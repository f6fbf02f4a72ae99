package atspi

import (
	"fmt"
	"html"
	"image"
	"regexp"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

const (
	roleAlert   = 2
	roleDialog  = 16
	roleSection = 85
)

var (
	markup = regexp.MustCompile(`<[^>]*>`)
	// mnemonic is the key that Qt gives for an item without a shortcut. It works only in the open menu.
	mnemonic = regexp.MustCompile(`^Alt\+.$`)
)

// amend corrects what a toolkit says of an object, once its name and place are read.
func (w *walk) amend(o object, k *kind, n *desktop.Node, at place) {
	const tallestToast = 150
	switch {
	case w.app.qt:
		if strings.HasPrefix(n.Name, "<html>") {
			n.Name = html.UnescapeString(markup.ReplaceAllString(n.Name, ""))
		}
		n.Name = strings.ReplaceAll(n.Name, embedded, "")
		n.Shortcut = mnemonic.ReplaceAllString(n.Shortcut, "")
	case w.app.relative && at.depth > 0 && (k.role == roleDialog || k.role == roleAlert) && n.Bounds.Dy() > tallestToast:
		n.State |= desktop.Modal // libadwaita draws its dialogs over their window, and does not say that they block it.
	case w.app.gtk && !w.app.office && n.Role == "cell" && n.Name == "" && k.has("Action") && !k.has("Text") && !k.has("Image"):
		if await[string](o.call(w.ctx, "Action.GetName", int32(0))) == "toggle" {
			n.Role = "checkbox"
			n.State = n.State&^desktop.Selected | desktop.Checkable
		}
	}
}

// placePopover moves a popover of GTK 4, which is known by its size, to its window.
func (w *walk) placePopover(n *desktop.Node) {
	i := slices.IndexFunc(w.popups, func(popup image.Rectangle) bool { return popup.Size() == n.Bounds.Size() })
	if i < 0 || slices.ContainsFunc(n.Children, func(part *desktop.Node) bool { return part.Is(desktop.Floats) }) {
		return
	}
	n.State |= desktop.Floats
	shift(n, w.popups[i].Min.Sub(n.Bounds.Min))
}

// shift moves a part of a popover, with all in it. GTK 4 leaves each widget's padding out of its children's places.
// No widget there is taller than it needs to be, so the padding shows as spare room below them.
func shift(n *desktop.Node, by image.Point) {
	var content image.Rectangle
	for _, part := range n.Children {
		content = content.Union(part.Bounds)
	}
	var padding image.Point
	if !content.Empty() && content.In(n.Bounds) {
		padding.Y = max((n.Bounds.Max.Y-content.Max.Y)-(content.Min.Y-n.Bounds.Min.Y), 0) / 2
	}
	n.Bounds = n.Bounds.Add(by)
	if h, ok := n.Handle.(handle); ok {
		n.Handle = handle{h.object, h.origin.Add(by)}
	}
	for _, part := range n.Children {
		if !part.Is(desktop.Floats) {
			shift(part, by.Add(padding))
		}
	}
}

// keyByName gives the entries of one of Qt's item views keys that last. Qt 5 makes a new object for an entry each time that it is asked.
func keyByName(view *desktop.Node) {
	seen := map[string]int{}
	for _, n := range view.Children {
		kind := n.Role + " " + n.Name
		seen[kind]++
		n.Key = fmt.Sprint(view.Key, " ", kind, " ", seen[kind])
	}
}

// geckoText gives a block of a Thunderbird or Firefox document the text that stands directly in it, which is no child of its own.
func (w *walk) geckoText(o object, k *kind, n *desktop.Node) {
	if k.role == roleSection && k.has("Text") && !n.Is(desktop.Editable) {
		w.text(o, n)
	}
	// This character stands for a child.
	if !n.Is(desktop.Editable) {
		n.Value = strings.TrimSpace(strings.ReplaceAll(n.Value, "\uFFFC", ""))
	}
	if k.role == roleSection && n.Role == "group" && n.Value != "" {
		n.Role = "paragraph"
	}
}

// isMenuButton is for GTK 4, in which only the toggle inside such a button says that it opens a menu.
func (w *walk) isMenuButton(o object) bool {
	children := await[[]reference](o.call(w.ctx, "Accessible.GetChildren"))
	return len(children) > 0 && statesOf(object{w.app, children[0].Path}.call(w.ctx, "Accessible.GetState")).has(stateHasPopup)
}
