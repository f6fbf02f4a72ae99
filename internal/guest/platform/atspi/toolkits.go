package atspi

import (
	"fmt"
	"html"
	"regexp"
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
