//go:build !linux

package vminit

// Reexec handles nothing: only a Linux binary runs in a machine.
func Reexec([]string) (code int, handled bool) { return 0, false }
