package uia

import (
	"cmp"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// property is a PROPERTYID.
type property int

const (
	runtimeID      property = 30000
	boundingRect   property = 30001
	controlType    property = 30003
	elementName    property = 30005
	acceleratorKey property = 30006
	hasFocus       property = 30008
	isEnabled      property = 30010
	helpText       property = 30013
	isPassword     property = 30019
	nativeWindow   property = 30020
	isOffscreen    property = 30022
	canExpand      property = 30028
	hasRange       property = 30033
	canSelect      property = 30036
	hasText        property = 30040
	canToggle      property = 30041
	hasValue       property = 30043
	valueText      property = 30045
	valueReadOnly  property = 30046
	rangeValue     property = 30047
	rangeMinimum   property = 30049
	rangeMaximum   property = 30050
	expandState    property = 30070
	isSelected     property = 30079
	toggleState    property = 30086
	legacyState    property = 30096
)

// Control types that are treated in a way of their own.
const (
	typeMenuBar  = 50010
	typeTitleBar = 50037
)

// roles gives the desktop's word for a control type. Any other is a group.
var roles = map[int]string{
	50000: "button", 50002: "checkbox", 50003: "combobox", 50004: "textbox", 50005: "link", 50006: "image", 50007: "listitem", 50008: "list",
	50009: "menu", typeMenuBar: "menubar", 50011: "menuitem", 50012: "progressbar", 50013: "radio", 50014: "scrollbar", 50015: "slider",
	50016: "spinbutton", 50017: "status", 50018: "tablist", 50019: "tab", 50020: "text", 50021: "toolbar", 50023: "tree", 50024: "treeitem",
	50027: "scrollbar", 50028: "table", 50029: "row", 50030: "document", 50031: "button", 50032: "dialog", 50035: "columnheader", 50036: "table",
	typeTitleBar: "toolbar", 50038: "separator", 50040: "toolbar",
}

// properties is what one request has fetched about an element. A value is a bool, an int, a float64, a string, []int32 or []float64.
type properties map[property]any

// fetched are all the properties that node reads.
var fetched = []property{
	runtimeID, boundingRect, controlType, elementName, acceleratorKey, hasFocus, isEnabled, helpText, isPassword,
	nativeWindow, isOffscreen, canExpand, hasRange, canSelect, hasText, canToggle, hasValue, valueText, valueReadOnly,
	rangeValue, rangeMinimum, rangeMaximum, expandState, isSelected, toggleState, legacyState,
}

func get[T any](p properties, id property) T {
	value, _ := p[id].(T)
	return value
}

func (p properties) is(id property) bool { return get[bool](p, id) }

// node describes the element. corner is where the screenshot starts, and place tells it from any other if it has no runtime id.
// A pattern's properties count only if it has the pattern: the others hold defaults, such as a toggle state of "mixed".
func (p properties) node(corner image.Point, place string) desktop.Node {
	n := desktop.Node{
		Key:      place,
		Role:     cmp.Or(roles[get[int](p, controlType)], "group"),
		Name:     get[string](p, elementName),
		Shortcut: strings.ToLower(get[string](p, acceleratorKey)),
	}
	if id := get[[]int32](p, runtimeID); len(id) > 0 {
		n.Key = fmt.Sprint("uia ", id)
	}
	if r := get[[]float64](p, boundingRect); len(r) == 4 && r[2] > 0 && r[3] > 0 && r[2]+r[3] < 1<<30 {
		n.Bounds = image.Rect(0, 0, int(r[2]), int(r[3])).Add(image.Pt(int(r[0]), int(r[1]))).Sub(corner)
	}
	const defaultButton, readOnly, leaf = 0x100, 0x40, 3
	editable := p.is(hasValue) && !p.is(valueReadOnly) || !p.is(hasValue) && n.Role == "textbox" && get[int](p, legacyState)&readOnly == 0
	switch {
	case p.is(isPassword):
		n.Role, editable = "password", true
	case n.Role == "document" && editable:
		n.Role = "textbox"
	case n.Role == "button" && p.is(canToggle):
		n.Role = "togglebutton"
	}
	field := n.Role == "textbox" || n.Role == "password" || n.Role == "combobox" || n.Role == "spinbutton"
	if p.is(hasRange) && n.Role != "scrollbar" {
		n.Value = strconv.FormatFloat(get[float64](p, rangeValue), 'f', -1, 32)
	} else if p.is(hasValue) {
		n.Value = get[string](p, valueText)
	}
	if n.Name == "" && (field || strings.HasSuffix(n.Role, "button")) {
		n.Name = get[string](p, helpText)
	}
	toggled, selected, expansion := -1, p.is(canSelect) && p.is(isSelected), leaf
	if p.is(canToggle) {
		toggled = get[int](p, toggleState)
	}
	if p.is(canExpand) {
		expansion = get[int](p, expandState)
	}
	n.State = stateOf(map[desktop.State]bool{
		desktop.Hidden:     p.is(isOffscreen),
		desktop.Focused:    p.is(hasFocus),
		desktop.Disabled:   p[isEnabled] == false,
		desktop.Checkable:  toggled >= 0 || n.Role == "radio",
		desktop.Checked:    toggled == 1 || n.Role == "radio" && selected,
		desktop.Mixed:      toggled == 2,
		desktop.Selected:   selected && n.Role != "radio",
		desktop.Expandable: expansion != leaf,
		desktop.Expanded:   expansion == 1 || expansion == 2,
		// A drop-down list, and a file that can be renamed, also say that their value can be set.
		desktop.Editable: editable && (field && (n.Role != "combobox" || p.is(hasText)) || n.Role == "row"),
		desktop.Default:  n.Role == "button" && get[int](p, legacyState)&defaultButton != 0,
	})
	return n
}

func stateOf(facts map[desktop.State]bool) (state desktop.State) {
	for fact, holds := range facts {
		if holds {
			state |= fact
		}
	}
	return state
}

// plainLines gives text the line ends that the verbs use. A rich edit control ends its lines with \r alone.
var plainLines = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace
