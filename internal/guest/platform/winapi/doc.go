// Package winapi binds the parts of the Windows API that the desktop needs and x/sys lacks. It is for 64-bit Windows.
package winapi
