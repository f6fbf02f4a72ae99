// Package win32 gives the desktop its screen, input, windows and clipboard on Windows.
// Its coordinates are physical pixels, from the corner of the box around all monitors.
package win32
