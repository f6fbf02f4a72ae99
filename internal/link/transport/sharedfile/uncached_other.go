//go:build !windows

package sharedfile

const uncached = 0
