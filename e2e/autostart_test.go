//go:build linux

package e2e_test

import (
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestAutostartJobs(t *testing.T) {
	t.Parallel()
	bed := testbed.New(t, "CUBICLE_TEMPLATE=headless")
	setSecret := func(value string) {
		if result := bed.Feed(strings.NewReader(value), "secret", "set", "KEY", "--exec"); result.Code != 0 {
			t.Fatalf("%+v", result)
		}
	}
	setSecret("private-first")
	bed.Start()
	agent := bed.MCP()
	jobs := func(computer string) string {
		return agent.Must("process", testbed.Args{"action": "list", "computer": computer}).Text
	}
	prints := func(computer, job, text string) {
		t.Helper()
		agent.Must("wait", testbed.Args{"until": "output", "job": job, "value": text, "timeout_s": 45, "computer": computer})
	}
	reboot := func() {
		bed.Must("stop")
		bed.Must("start")
	}
	const list = "/var/lib/cubicle/v1/autostart.json"

	// The server prints the lengths of its variables.
	agent.Must("exec", testbed.Args{"command": `echo "has ${#KEY} ${#TOKEN}"; exec sleep 6001`, "autostart": true,
		"secrets": []string{"KEY"}, "env": []string{"TOKEN=private-variable"}})
	agent.Must("exec", testbed.Args{"command": "echo boot >>boots; echo counted", "autostart": true})
	agent.Must("exec", testbed.Args{"command": "sleep 6003", "background": true})
	testbed.Has(t, agent.Call("exec", testbed.Args{"command": "true", "cwd": "missing", "autostart": true}).Text, "not_found")
	testbed.Lacks(t, bed.Sh("sudo cat "+list), "private-", "TOKEN=", "missing")
	agent.Must("wait", testbed.Args{"until": "job", "job": "j2"})
	bed.Must("snapshot", "save", "ready")

	// A boot gives a secret its present value.
	setSecret("private-the-second")
	reboot()
	prints("default", "j1", "has 18 16")
	prints("default", "j2", "counted")
	testbed.Has(t, jobs("default"), "running, autostart")
	testbed.Lacks(t, jobs("default"), "6003")

	// An agent that restarts is no boot: it takes over what runs, and repeats nothing that has ended.
	agent.Must("wait", testbed.Args{"until": "job", "job": "j2"})
	bed.Run("exec", "--", "sh", "-c", `sudo kill -9 $PPID`)
	testbed.Soon(t, "the agent is back", func() bool { return bed.Run("exec", "--", "true").Code == 0 })
	prints("default", "j1", "has 18 16")
	if got := strings.Fields(bed.Sh("pgrep -cxf 'sleep 6001'; wc -l <boots")); strings.Join(got, " ") != "1 2" {
		t.Errorf("the servers and the boots number %v", got)
	}

	// A kill is for good, but a snapshot has its own list.
	agent.Must("process", testbed.Args{"action": "kill", "job": "J1"})
	reboot()
	testbed.Lacks(t, jobs("default"), "j1")
	bed.Must("snapshot", "restore", "ready", "--discard")
	prints("default", "j1", "has 18 16")

	// A job that fails in the pool, where the machine has no name yet, is tried again in the fork.
	agent.Must("exec", testbed.Args{"command": `[ $(hostname) = twin ] && echo named`, "autostart": true})
	named := strings.Fields(jobs("default")[strings.LastIndex(jobs("default"), "\n")+1:])[0]
	bed.Must("snapshot", "save", "pooled")
	bed.Must("pool", "pooled", "1")
	testbed.Soon(t, "the pool is full", func() bool { return strings.Contains(bed.Must("pool"), "1 of 1") })
	bed.Must("snapshot", "fork", "pooled", "--as", "twin")
	bed.Must("pool", "pooled", "0")
	prints("twin", "j1", "has 18 16")
	prints("twin", named, "named")

	// A job that cannot have its variables says why, and holds up no other.
	bed.Must("secret", "rm", "KEY")
	reboot()
	testbed.Has(t, agent.Must("process", testbed.Args{"action": "read", "job": "j1"}).Text, "there is no secret KEY", "exit code 126")
	prints("default", "j2", "counted")
	agent.Must("process", testbed.Args{"action": "kill", "job": "j1"})

	// A list of a later release is left as it is.
	bed.Sh(`sudo sed -i 's/"version":1/"version":2/' ` + list)
	reboot()
	testbed.Has(t, agent.Call("exec", testbed.Args{"command": "true", "autostart": true}).Text, "version 2")
	bed.Sh("sudo rm " + list)
	agent.Must("exec", testbed.Args{"command": "true", "autostart": true})
}
