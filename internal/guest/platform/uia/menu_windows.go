package uia

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// menu is an HMENU. Unlike UI Automation, it tells what a menu holds while that is closed.
type menu struct {
	clicked
	handle uintptr
	// bar is the window whose menu bar it is, and popup the one in which it is open. It has at most one of them.
	bar, popup winapi.Window
}

// clicked is an element that only real input works.
type clicked struct{}

func (clicked) Text() (string, error)       { return "", desktop.ErrCannot }
func (clicked) Do(desktop.Op, string) error { return desktop.ErrCannot }
func (clicked) Release()                    {}

func barOf(w winapi.Window) menu { return menu{handle: winapi.GetMenu.Do(uintptr(w)), bar: w} }

func menuIn(popup winapi.Window) menu {
	const getMenu = 0x1e1
	handle, _ := popup.Send(callLimit, getMenu, 0, 0)
	return menu{handle: handle, popup: popup}
}

// submenu finds out whether a menu is open.
func submenu(handle uintptr) menu {
	for _, w := range winapi.TopLevel() {
		if w.Visible() && w.Class() == winapi.MenuClass && menuIn(w).handle == handle {
			return menu{handle: handle, popup: w}
		}
	}
	return menu{handle: handle}
}

func (m menu) count() int { return winapi.GetMenuItemCount.Int(m.handle) }

func (m menu) items() (items []Element) {
	for i := range m.count() {
		items = append(items, &menuItem{menu: m, index: uintptr(i)})
	}
	return items
}

func (m menu) Describe(bool) (desktop.Node, error) {
	n := desktop.Node{Key: fmt.Sprint("menu ", m.handle), Role: "menubar"}
	for _, item := range m.items() {
		part, _ := item.Describe(false) // One that has gone has no bounds.
		n.Bounds = n.Bounds.Union(part.Bounds)
	}
	return n, nil
}

func (m menu) Children(bool) ([]Element, error) { return m.items(), nil }

type menuItem struct {
	clicked
	menu  menu
	index uintptr
}

// itemInfo is a MENUITEMINFOW.
type itemInfo struct {
	size, mask, kind, state, id uint32
	submenu                     uintptr
	_                           [3]uintptr
	text                        *uint16
	length                      uint32
	_                           uintptr
}

func (it *menuItem) info() (info itemInfo, label string, err error) {
	const stateIDSubmenuTextAndType, byPosition = 0x147, 1
	var text [512]uint16
	info = itemInfo{size: uint32(unsafe.Sizeof(info)), mask: stateIDSubmenuTextAndType, text: &text[0], length: uint32(len(text))}
	if winapi.GetMenuItemInfo.Int(it.menu.handle, it.index, byPosition, uintptr(unsafe.Pointer(&info))) == 0 {
		err = desktop.ErrGone
	}
	return info, winapi.Text(text[:]), err
}

func (it *menuItem) Describe(fresh bool) (desktop.Node, error) {
	if fresh && it.menu.bar == 0 {
		it.menu = submenu(it.menu.handle)
	}
	const separator, disabled, checked = 0x800, 0x3, 0x8
	info, label, err := it.info()
	name, shortcut, _ := strings.Cut(label, "\t")
	n := desktop.Node{
		Key:      fmt.Sprint("menu ", it.menu.handle, it.index, info.id),
		Role:     "menuitem",
		Name:     withoutMnemonic(name),
		Shortcut: strings.ToLower(shortcut),
	}
	if info.submenu != 0 {
		n.Role = "menu"
	} else if info.kind&separator != 0 {
		n.Role = "separator"
	}
	var r winapi.Rect
	shown := it.menu.bar | it.menu.popup
	if shown != 0 && winapi.GetMenuItemRect.Int(uintptr(it.menu.bar), it.menu.handle, it.index, uintptr(unsafe.Pointer(&r))) != 0 {
		n.Bounds = r.Image().Sub(winapi.VirtualScreen().Min)
	}
	n.State = stateOf(map[desktop.State]bool{
		desktop.Hidden: n.Bounds.Empty(), desktop.Disabled: info.state&disabled != 0, desktop.Checkable | desktop.Checked: info.state&checked != 0,
	})
	return n, err
}

func (it *menuItem) Children(deep bool) ([]Element, error) {
	info, _, err := it.info()
	if err != nil || info.submenu == 0 {
		return nil, err
	}
	if m := submenu(info.submenu); m.popup != 0 || deep {
		return m.items(), nil
	}
	return nil, nil
}
