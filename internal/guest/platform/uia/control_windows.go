package uia

import (
	"fmt"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// Messages of the standard controls.
const (
	wmGetText       = 0x000d
	wmGetTextLength = 0x000e
	wmCommand       = 0x0111
	wmHScroll       = 0x0114
	wmVScroll       = 0x0115
	emSetSel        = 0x00b1
	emReplaceSel    = 0x00c2
	bmGetCheck      = 0x00f0
	bmClick         = 0x00f5
	tbmGetPos       = 0x0400
	tbmGetRangeMin  = 0x0401
	tbmGetRangeMax  = 0x0402
	tbmSetPos       = 0x0405
	pbmGetPos       = 0x0408
)

// control is a window, as its class, its style and the standard messages describe it.
type control struct {
	window winapi.Window
	// label is the static text just before it, which names a field.
	label winapi.Window
}

var classRoles = map[string]string{
	"button": "button", "edit": "textbox", "static": "text", "combobox": "combobox", "listbox": "list", "combolbox": "list", "syslink": "link",
	"scrollbar": "scrollbar", "msctls_trackbar32": "slider", "msctls_progress32": "progressbar", "msctls_statusbar32": "status",
	"syslistview32": "list", "systreeview32": "tree", "systabcontrol32": "tablist", "toolbarwindow32": "toolbar",
}

// buttonRoles goes by the last four bits of a button's style.
var buttonRoles = map[uint32]string{2: "checkbox", 3: "checkbox", 5: "checkbox", 6: "checkbox", 4: "radio", 9: "radio", 7: "group"}

// withoutMnemonic drops the & that marks a label's access key.
var withoutMnemonic = strings.NewReplacer("&&", "&", "&", "").Replace

func (c control) role() string {
	const password, picture = 0x20, 3
	class, style := strings.ToLower(c.window.Class()), c.window.Style()
	if parts := strings.Split(class, "."); len(parts) > 2 { // As in WindowsForms10.EDIT.app.0.
		class = parts[1]
	}
	if strings.HasPrefix(class, "richedit") || strings.HasSuffix(class, "edit") { // As in Delphi's TEdit.
		class = "edit"
	}
	switch role := classRoles[class]; {
	case role == "button" && buttonRoles[style&0xf] != "":
		return buttonRoles[style&0xf]
	case role == "textbox" && style&password != 0:
		return "password"
	case role == "text" && style&0x1f == picture:
		return "image"
	case role != "":
		return role
	}
	return "group"
}

// wrapsBox reports whether it is the frame of a combo box with icons, which has that box's label and text.
func (c control) wrapsBox() bool { return strings.EqualFold(c.window.Class(), "ComboBoxEx32") }

// ask returns a message's answer as the int that it is, or -1.
//
//go:uintptrescapes
func (c control) ask(message, wParam, lParam uintptr) int {
	result, answered := c.window.Send(callLimit, message, wParam, lParam)
	if !answered {
		return -1
	}
	return int(int32(result))
}

func (c control) text(most int) string {
	units := make([]uint16, 1+min(most, max(c.ask(wmGetTextLength, 0, 0), 0)))
	if len(units) > 1 {
		c.ask(wmGetText, uintptr(len(units)), uintptr(unsafe.Pointer(&units[0])))
	}
	return winapi.Text(units)
}

func (c control) Describe(bool) (desktop.Node, error) {
	w := c.window
	if !w.Exists() {
		return desktop.Node{}, desktop.ErrGone
	}
	const most, readOnly, defaultButton, droppedState = 2*desktop.MaxValue + 2, 0x800, 1, 0x157
	n := desktop.Node{Key: fmt.Sprint("window ", w), Role: c.role(), Bounds: w.Bounds().Sub(winapi.VirtualScreen().Min)}
	style, focus := w.Style(), winapi.Window(w.InputState().Focus)
	facts := map[desktop.State]bool{desktop.Hidden: !w.Visible(), desktop.Disabled: style&winapi.StyleDisabled != 0, desktop.Focused: focus == w}
	if c.label != 0 {
		n.Name = withoutMnemonic(control{window: c.label}.text(most))
	}
	switch n.Role {
	case "textbox":
		n.Value, facts[desktop.Editable] = c.text(most), style&readOnly == 0
	case "password":
		facts[desktop.Editable] = true
		if c.ask(wmGetTextLength, 0, 0) > 0 {
			n.Value = masked
		}
	case "combobox":
		n.Value, facts[desktop.Editable] = c.text(most), c.field() != c
		if wrapper := (control{window: w.Parent()}); wrapper.wrapsBox() {
			n.Value = wrapper.text(most)
		}
		facts[desktop.Focused] = focus == w || focus != 0 && focus.Parent() == w
		facts[desktop.Expandable], facts[desktop.Expanded] = true, c.ask(droppedState, 0, 0) > 0
	case "slider":
		n.Value = strconv.Itoa(c.ask(tbmGetPos, 0, 0))
	case "progressbar":
		n.Value = strconv.Itoa(c.ask(pbmGetPos, 0, 0))
	case "checkbox", "radio":
		check := c.ask(bmGetCheck, 0, 0)
		facts[desktop.Checkable], facts[desktop.Checked], facts[desktop.Mixed] = true, check == 1, check == 2
		n.Name = withoutMnemonic(c.text(most))
	case "group": // It is not asked, since a control of an unknown class might answer with a password.
		n.Name = withoutMnemonic(w.Title())
	case "button", "text", "link", "status":
		n.Name, facts[desktop.Default] = withoutMnemonic(c.text(most)), n.Role == "button" && style&0xf == defaultButton
	}
	n.State = stateOf(facts)
	return n, nil
}

func (c control) Children(deep bool) (children []Element, _ error) {
	if role := c.role(); role == "combobox" || role == "list" {
		return c.entries(deep), nil
	}
	var label winapi.Window
	if c.wrapsBox() {
		label = c.label
	}
	for _, w := range c.window.Children() {
		if child := (control{w, label}); w.Visible() || deep {
			children = append(children, child)
			label = 0
			if child.role() == "text" {
				label = w
			}
		}
	}
	return children, nil
}

func (c control) Text() (string, error) { return c.text(maxText), nil }

func (c control) Do(op desktop.Op, text string) error {
	role := c.role()
	edits := role == "textbox" || role == "password"
	switch {
	case op == desktop.SetValue && role == "slider":
		return c.slide(text)
	case op == desktop.CheckNumber && role == "slider":
		number, _ := strconv.ParseFloat(text, 64) // The caller has written it.
		return c.checkRange(number)
	case op == desktop.SetValue && edits:
		c.ask(emSetSel, 0, ^uintptr(0))
		fallthrough
	case op == desktop.Insert && edits: // Unlike WM_SETTEXT, it can be undone, and the application hears of it.
		if _, answered := c.window.Send(callLimit, emReplaceSel, 1, uintptr(unsafe.Pointer(&winapi.Units(winapi.WithCRLF(text))[0]))); answered {
			return nil
		}
		return desktop.ErrFrozen
	case op == desktop.Activate && (role == "button" || role == "checkbox" || role == "radio") && c.window.Post(bmClick, 0, 0):
		return nil
	case op == desktop.Focus:
		thread, _ := c.window.Creator()
		own := uintptr(windows.GetCurrentThreadId())
		winapi.AttachThreadInput.Do(own, uintptr(thread), 1)
		defer winapi.AttachThreadInput.Do(own, uintptr(thread), 0)
		winapi.SetFocus.Do(uintptr(c.window))
		if c.window.InputState().Focus == windows.HWND(c.window) || role == "combobox" {
			return nil
		}
	}
	return desktop.ErrCannot
}

func (c control) checkRange(number float64) error {
	return desktop.CheckRange(number, float64(c.ask(tbmGetRangeMin, 0, 0)), float64(c.ask(tbmGetRangeMax, 0, 0)))
}

func (c control) slide(text string) error {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return desktop.ErrCannot
	}
	if err := c.checkRange(number); err != nil {
		return err
	}
	c.ask(tbmSetPos, 1, uintptr(int(number)))
	const vertical, thumbPosition, endTrack = 0x2, 4, 8
	scroll, parent := uintptr(wmHScroll), control{window: c.window.Parent()}
	if c.window.Style()&vertical != 0 {
		scroll = wmVScroll
	}
	parent.ask(scroll, thumbPosition|uintptr(uint16(int(number)))<<16, uintptr(c.window))
	parent.ask(scroll, endTrack, uintptr(c.window))
	return nil
}

func (control) Release() {}
