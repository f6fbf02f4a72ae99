package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// startYielding starts a command that gives way to the image's build, which can use only one core and so must never wait for it.
func startYielding(cmd *exec.Cmd) error {
	// Where Linux shares the cores among sessions first, only a session's own priority counts.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGINT}
	if err := cmd.Start(); err != nil {
		return err
	}
	const niceness = 15
	// Without these it is only slower.
	_ = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, niceness)
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/autogroup", cmd.Process.Pid), fmt.Append(nil, niceness), 0)
	return nil
}
