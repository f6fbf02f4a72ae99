package atspi

import (
	"github.com/godbus/dbus/v5"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// The members of AtspiRole that the walk treats in a way of their own.
const (
	roleCheckMenuItem = 8
	roleFileChooser   = 19
	roleFiller        = 20
	roleLabel         = 29
	roleLayeredPane   = 30
	roleMenu          = 33
	rolePanel         = 39
	roleMenuBar       = 34
	roleRadioMenuItem = 45
	roleScrollBar     = 48
	roleScrollPane    = 49
	roleSeparator     = 50
	roleText          = 61
	roleApplication   = 75
	roleWebPage       = 95
)

// roleNames gives the desktop's word for an AtspiRole. Any other is a group.
var roleNames = map[uint32]string{
	2: "alert", 6: "canvas", 7: "checkbox", 8: "menuitem", 10: "columnheader", 11: "combobox", 13: "icon", 16: "dialog", 18: "canvas",
	19: "dialog", 23: "window", 26: "icon", 27: "image", 29: "text", 31: "list", 32: "listitem", 33: "menu", 34: "menubar", 35: "menuitem",
	37: "tab", 38: "tablist", 40: "password", 41: "menu", 42: "progressbar", 43: "button", 44: "radio", 45: "menuitem", 47: "rowheader",
	48: "scrollbar", 49: "scrollpane", 50: "separator", 51: "slider", 52: "spinbutton", 54: "status", 55: "table", 56: "cell",
	57: "columnheader", 58: "rowheader", 60: "terminal", 61: "textbox", 62: "togglebutton", 63: "toolbar", 65: "tree", 66: "tree",
	68: "scrollpane", 69: "window", 73: "paragraph", 77: "textbox", 79: "textbox", 81: "text", 82: "document", 83: "heading", 88: "link",
	90: "row", 91: "treeitem", 92: "document", 93: "document", 94: "document", 95: "document", 98: "list", 101: "alert", 102: "alert",
	103: "progressbar", 116: "text", 129: "button", 130: "switch",
}

// leaves are the roles whose children would only repeat them.
var leaves = map[string]bool{"text": true, "image": true, "checkbox": true, "radio": true, "switch": true, "slider": true, "terminal": true}

// leavesIfNamed are those whose children matter only if they hold the name.
var leavesIfNamed = map[string]bool{"button": true, "togglebutton": true, "columnheader": true}

// states is an AtspiStateSet.
type states uint64

// Members of AtspiStateType.
const (
	stateChecked            = 4
	stateDefunct            = 6
	stateEditable           = 7
	stateEnabled            = 8
	stateExpandable         = 9
	stateExpanded           = 10
	stateFocusable          = 11
	stateFocused            = 12
	stateModal              = 16
	statePressed            = 20
	stateSelected           = 23
	stateSensitive          = 24
	stateShowing            = 25
	stateVertical           = 29
	stateVisible            = 30
	stateManagesDescendants = 31
	stateIndeterminate      = 32
	stateIsDefault          = 39
	stateCheckable          = 41
	stateHasPopup           = 42
	stateReadOnly           = 43
)

func statesFrom(words []uint32) states {
	if len(words) != 2 {
		return 1 << stateDefunct
	}
	return states(words[0]) | states(words[1])<<32
}

func statesOf(call *dbus.Call) states { return statesFrom(await[[]uint32](call)) }

func (s states) has(state uint) bool { return s&(1<<state) != 0 }

func (s states) portable(k *kind) (out desktop.State) {
	role := roleNames[k.role]
	toggles := role == "checkbox" || role == "radio" || role == "switch" || role == "togglebutton" || k.role == roleCheckMenuItem || k.role == roleRadioMenuItem
	for state, holds := range map[desktop.State]bool{
		desktop.Hidden:      !s.has(stateShowing),
		desktop.Focused:     s.has(stateFocused),
		desktop.Disabled:    !s.has(stateSensitive) && !s.has(stateEnabled), // LibreOffice sets only the one, and GTK 4 only the other.
		desktop.Checkable:   toggles || s.has(stateCheckable),
		desktop.Checked:     s.has(stateChecked) || role == "togglebutton" && s.has(statePressed),
		desktop.Default:     s.has(stateIsDefault),
		desktop.HasPopup:    s.has(stateHasPopup),
		desktop.FileChooser: k.role == roleFileChooser,
		desktop.Modal:       k.role == rolePanel && s.has(stateModal),
		desktop.Mixed:       s.has(stateIndeterminate),
		desktop.Selected:    s.has(stateSelected),
		desktop.Expandable:  s.has(stateExpandable),
		desktop.Expanded:    s.has(stateExpanded),
		desktop.Editable:    s.has(stateEditable) && !s.has(stateReadOnly),
	} {
		if holds {
			out |= state
		}
	}
	return out
}
