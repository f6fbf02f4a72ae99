//go:build linux

package faults_test

import (
	"context"
	"fmt"
	"time"

	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// rogueAgent puts testdata/rogue.py in the place of default's agent.
func rogueAgent(r rig) {
	agent, err := link.ReadAgent(r.Binary)
	if err != nil {
		r.t.Fatal(err)
	}
	daemon, before := r.daemon(), r.peakMemory()
	r.install("rogue.py")
	r.sh("default", fmt.Sprintf("sed -i s/BUILD/%s/ rogue.py; sudo install rogue.py %s", agent.Build, link.NewAgentPath))
	r.Run("exec", "--", "sh", "-c", "sudo kill -9 $(pgrep -of '"+supervisor+"')")
	honest := testbed.Args{"path": "honest"}
	r.until("rogue", "read_file", honest)

	for path, want := range map[string]string{
		"not json": "invalid character", "wrong types": "cannot unmarshal", "deep": "depth", "cut": "EOF", "huge frame": "over the limit",
		"much text": "broke the rules", "long error": "failed: xxx", "false dry run": "was dropped", "bad image": "The image was left out",
	} {
		answer := r.client.Call("read_file", testbed.Args{"path": path})
		r.wantIn(answer.Text, want)
		if len(answer.Text) > 20_000 || len(answer.Images) > 0 {
			r.t.Fatalf("%s: %d bytes and %d images were passed on", path, len(answer.Text), len(answer.Images))
		}
	}
	// A soak outwaits the daemon's own limit, which is nearly a minute.
	outwait := setting(r.t, "ROUNDS") > 1 && r.random.IntN(4) == 0
	for _, path := range []string{"endless progress", "endless images", "endless output"} {
		if outwait {
			r.wantIn(r.client.Call("read_file", testbed.Args{"path": path}).Text, "did not answer in time")
			continue
		}
		ctx, cancel := context.WithTimeout(r.t.Context(), time.Second)
		answer, err := r.client.Try(ctx, "read_file", testbed.Args{"path": path})
		cancel()
		if err == nil {
			r.t.Fatalf("%s ended, with %.200s", path, answer.Text)
		}
	}
	r.wantIn(r.client.Must("read_file", honest).Text, "rogue")
	r.wantBoundedMemory(before)

	// Noise ends the link, and so the rogue. The read is then made again, on the real agent.
	r.wantIn(r.client.Call("read_file", testbed.Args{"path": "noise"}).Text, "not_found", "unavailable")
	r.until("real", "exec", testbed.Args{"command": "echo real"})
	if r.daemon() != daemon {
		r.t.Fatal("the daemon died")
	}
}
