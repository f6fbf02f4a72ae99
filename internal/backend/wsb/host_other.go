//go:build !windows

package wsb

func thisWindows() windows { return windows{} }
