package winapi

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// Proc is a function of a system library.
type Proc struct{ *windows.LazyProc }

// Do calls a function whose result says all that there is to know.
//
//go:uintptrescapes
func (p Proc) Do(args ...uintptr) uintptr {
	result, _, _ := syscall.SyscallN(p.Addr(), args...)
	return result
}

// Int calls a function that returns an int or a BOOL, which leave the upper half of the register undefined.
//
//go:uintptrescapes
func (p Proc) Int(args ...uintptr) int {
	result, _, _ := syscall.SyscallN(p.Addr(), args...)
	return int(int32(result))
}

func library(name string) func(string) Proc {
	dll := windows.NewLazySystemDLL(name)
	return func(name string) Proc { return Proc{dll.NewProc(name)} }
}

var user, gdi, kernel, ole, oleaut = library("user32.dll"), library("gdi32.dll"), library("kernel32.dll"), library("ole32.dll"), library("oleaut32.dll")

// The functions, by their own names. Those that take text are the UTF-16 ones.
var (
	AttachThreadInput             = user("AttachThreadInput")
	ClientToScreen                = user("ClientToScreen")
	CloseClipboard                = user("CloseClipboard")
	CreateWindowEx                = user("CreateWindowExW")
	DispatchMessage               = user("DispatchMessageW")
	EmptyClipboard                = user("EmptyClipboard")
	EnumDisplayMonitors           = user("EnumDisplayMonitors")
	EnumWindows                   = user("EnumWindows")
	GetAncestor                   = user("GetAncestor")
	GetAsyncKeyState              = user("GetAsyncKeyState")
	GetClientRect                 = user("GetClientRect")
	GetClipboardData              = user("GetClipboardData")
	GetCursorPos                  = user("GetCursorPos")
	GetDC                         = user("GetDC")
	GetMenu                       = user("GetMenu")
	GetMenuItemCount              = user("GetMenuItemCount")
	GetMenuItemInfo               = user("GetMenuItemInfoW")
	GetMenuItemRect               = user("GetMenuItemRect")
	GetMessage                    = user("GetMessageW")
	GetSystemMetrics              = user("GetSystemMetrics")
	GetWindow                     = user("GetWindow")
	GetWindowLong                 = user("GetWindowLongW")
	GetWindowPlacement            = user("GetWindowPlacement")
	GetWindowRect                 = user("GetWindowRect")
	InternalGetWindowText         = user("InternalGetWindowText")
	IsClipboardFormatAvailable    = user("IsClipboardFormatAvailable")
	MapVirtualKeyEx               = user("MapVirtualKeyExW")
	OpenClipboard                 = user("OpenClipboard")
	PostMessage                   = user("PostMessageW")
	RegisterWindowMessage         = user("RegisterWindowMessageW")
	ReleaseDC                     = user("ReleaseDC")
	SendInput                     = user("SendInput")
	SendMessageTimeout            = user("SendMessageTimeoutW")
	SetClipboardData              = user("SetClipboardData")
	SetFocus                      = user("SetFocus")
	SetForegroundWindow           = user("SetForegroundWindow")
	SetProcessDPIAware            = user("SetProcessDPIAware")
	SetProcessDpiAwarenessContext = user("SetProcessDpiAwarenessContext")
	SetWindowPos                  = user("SetWindowPos")
	SetWinEventHook               = user("SetWinEventHook")
	ShowWindowAsync               = user("ShowWindowAsync")
	VkKeyScanEx                   = user("VkKeyScanExW")
	WindowFromPoint               = user("WindowFromPoint")

	BitBlt             = gdi("BitBlt")
	CreateCompatibleDC = gdi("CreateCompatibleDC")
	CreateDIBSection   = gdi("CreateDIBSection")
	DeleteDC           = gdi("DeleteDC")
	DeleteObject       = gdi("DeleteObject")
	GdiFlush           = gdi("GdiFlush")
	SelectObject       = gdi("SelectObject")

	GlobalAlloc  = kernel("GlobalAlloc")
	GlobalFree   = kernel("GlobalFree")
	GlobalLock   = kernel("GlobalLock")
	GlobalSize   = kernel("GlobalSize")
	GlobalUnlock = kernel("GlobalUnlock")

	CoCreateInstance = ole("CoCreateInstance")

	SysAllocString = oleaut("SysAllocString")
	SysFreeString  = oleaut("SysFreeString")
	SysStringLen   = oleaut("SysStringLen")
	VariantClear   = oleaut("VariantClear")
)
