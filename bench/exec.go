package main

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

func (r *rig) needRoot() {
	if os.Geteuid() != 0 {
		r.Skipf("this row's baseline needs root")
	}
}

func execTrue(r *rig) {
	r.needRoot()
	// runc's record of the computer can be seen only from the holder's namespaces.
	holder := newStopwatch(r, exec.CommandContext(context.Background(),
		"nsenter", "--target", strconv.Itoa(r.holderPID()), "--mount", "--pid", "/usr/bin/python3", "-c", source("stopwatch.py")))
	const state = "/run/cubicle/runc"
	container := strings.TrimSpace(holder.sh("ls " + state))
	// For a minute after an input, every command also asks the desktop for late effects.
	r.call("click", args{"x": 300, "y": 300, "count": 0})
	r.race("`exec` of `true`", "`runc exec`", timesAsFast(4),
		func(int) float64 {
			ms, answer := timed(r.mcp, "exec", args{"argv": []string{"true"}})
			r.want(answer.Text, `(?i)exit code 0`)
			return ms
		},
		func(int) float64 {
			ms, _ := holder.run("runc", "--root", state, "exec", container, "true")
			return ms
		})
}
