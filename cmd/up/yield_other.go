//go:build !linux

package main

import "os/exec"

// startYielding has nothing to give way to, since only Linux builds an image meanwhile.
func startYielding(cmd *exec.Cmd) error { return cmd.Start() }
