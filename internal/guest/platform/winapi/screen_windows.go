package winapi

import (
	"image"
	"syscall"
	"unsafe"
)

// UsePhysicalPixels makes every coordinate of this process a pixel of the monitor that it lies on, whatever the scale.
// It must come before any other use of the desktop.
func UsePhysicalPixels() {
	const perMonitorV2 = ^uintptr(3) // -4
	if SetProcessDpiAwarenessContext.Find() != nil || SetProcessDpiAwarenessContext.Int(perMonitorV2) == 0 {
		SetProcessDPIAware.Do()
	}
}

// VirtualScreen bounds all monitors. The primary one starts at 0,0, so this may start at a negative point.
func VirtualScreen() image.Rectangle {
	const left, top, width, height = 76, 77, 78, 79
	corner := image.Pt(GetSystemMetrics.Int(left), GetSystemMetrics.Int(top))
	return image.Rect(0, 0, GetSystemMetrics.Int(width), GetSystemMetrics.Int(height)).Add(corner)
}

var collectMonitor = syscall.NewCallback(func(_, _ uintptr, area *Rect, list *[]image.Rectangle) uintptr {
	*list = append(*list, area.Image())
	return 1
})

// Monitors returns each monitor's part of the [VirtualScreen].
func Monitors() (list []image.Rectangle) {
	EnumDisplayMonitors.Do(0, 0, collectMonitor, uintptr(unsafe.Pointer(&list)))
	return list
}

// Point is a POINT.
type Point struct{ X, Y int32 }

// Image converts it.
func (p Point) Image() image.Point { return image.Pt(int(p.X), int(p.Y)) }

// Rect is a RECT.
type Rect struct{ Min, Max Point }

// Image converts it.
func (r Rect) Image() image.Rectangle { return image.Rectangle{Min: r.Min.Image(), Max: r.Max.Image()} }
