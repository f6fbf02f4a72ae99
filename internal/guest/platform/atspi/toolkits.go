package atspi

import (
	"fmt"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

const roleSection = 85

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
