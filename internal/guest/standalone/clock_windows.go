package standalone

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// setClock corrects a machine that was held still. It takes an administrator, and does nothing for another user.
func setClock(now time.Time) {
	if time.Since(now).Abs() < 5*time.Second {
		return
	}
	now = now.UTC()
	t := windows.Systemtime{Year: uint16(now.Year()), Month: uint16(now.Month()), Day: uint16(now.Day()),
		Hour: uint16(now.Hour()), Minute: uint16(now.Minute()), Second: uint16(now.Second()), Milliseconds: uint16(now.Nanosecond() / 1e6)}
	_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("SetSystemTime").Call(uintptr(unsafe.Pointer(&t)))
}
