package fly

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/backendtest"
	"github.com/cubicle-computer/cubicle/internal/backend/local"
	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// The fake's Machines have no network at all, although the policy has to be on.
func TestAgainstAFakeFly(t *testing.T) {
	place := testbed.New(t)
	self, _ := os.Executable()
	host, err := local.New(local.Options{Home: place.Home, Cache: place.Cache, Agent: self, Mirror: os.Getenv("CUBICLE_MIRROR")})
	must(t, err)
	t.Cleanup(func() { must(t, host.Close()) })
	image, err := host.Prepare(t.Context(), "headless", false, nil)
	must(t, err)

	t.Run("conformance", func(t *testing.T) {
		f := newFake(t)
		o := f.options()
		_, err := open(t, o).Prepare(t.Context(), "headless", false, nil)
		must(t, err)
		f.runOn(host, image)
		backendtest.RunTogether(t, "headless", func() backend.Backend { return open(t, o) })
		if len(f.machines) > 0 {
			t.Errorf("%d Machines are left", len(f.machines))
		}
	})
	t.Run("through MCP", func(t *testing.T) {
		f := newFake(t)
		f.runOn(host, image)
		throughMCP(t, f)
	})
}

func throughMCP(t *testing.T, f *fake) {
	bed := testbed.Bare(t, append(f.env(), "CUBICLE_FLY_EDGE="+f.URL+"/edge", "CUBICLE_BACKEND=fly", "CUBICLE_NETWORK=on", "CUBICLE_TEMPLATE=headless",
		"CUBICLE_POOL=1", "FLY_ORG=acme", "COMPUTER_ID=default", "DESKTOP_ENVIRONMENT=false")...)
	testbed.Has(t, bed.Run("doctor").Stdout, "FAIL  flyctl", "`cubicle up` installs it")
	original := bed.MCP("--tools", "virtual-computer", "--backend", "fly", "--fly-region", "AMS")
	testbed.Has(t, bed.Must("--fly-region", "AMS", "launch", "default"), "on fly (Firecracker")
	testbed.Has(t, original.Must("terminal_execute", testbed.Args{"command": "sudo sh -c 'echo kept >/etc/mark'; hostname"}).Text, "default")
	testbed.Has(t, bed.Must("doctor"), "ok    Fly account")
	testbed.Has(t, bed.Must("ls"), "costs money while it runs")

	b := open(t, Options{HostOptions: backend.HostOptions{Home: bed.Home, Agent: bed.Binary}})
	b.opts.Edge = f.URL + "/edge"
	ids, err := b.machines().Names()
	must(t, err)
	r, err := b.machines().Get(ids[0])
	must(t, err)
	m := f.machines[r.Machine]
	if len(f.machines) != 1 || m.Region != "ams" || m.Config.Guest != (size{"shared", 1, 1024}) || f.apps[r.App].Org != "acme" {
		t.Errorf("of %d Machines, the first is in %s with %+v", len(f.machines), m.Region, m.Config.Guest)
	}

	c, seen := bed.MCP(), ""
	sh := func(command string) string {
		text := c.Must("exec", testbed.Args{"command": command}).Text
		seen += text
		return text
	}
	calls := f.count("")
	c.Must("write_file", testbed.Args{"path": "note", "content": "first"})
	testbed.Has(t, sh("env; cat note; setsid sleep 999 &>/dev/null &"), "first")
	if f.count("") != calls {
		t.Errorf("actions called Fly: %q", f.calls[calls:])
	}
	cut := c.Call("computer", testbed.Args{"action": "network", "network": "off"})
	testbed.Has(t, cut.Text+bed.Run("launch", "other", "--network", "off").Stderr, "cannot be cut", "unsupported")
	if !cut.IsError || len(f.machines) != 1 {
		t.Errorf("a cut gave %+v, and there are %d Machines", cut, len(f.machines))
	}

	// The listener opens to its own secret only, and the daemon talks to its own Machine only.
	stranger, misled := b.client(r), b.client(r)
	stranger.Key, misled.Peer = r.Identity, wstls.NewKey().Public()
	for _, client := range []wstls.Client{stranger, misled} {
		refused(t, client.Run(t.Context(), []string{"touch", "/intruded"}, nil, io.Discard), action.Unavailable, "not reached")
	}
	must(t, b.client(r).Run(t.Context(), []string{"test", "!", "-e", "/intruded"}, nil, io.Discard))

	daemon, err := os.FindProcess(bed.DaemonPID())
	must(t, err)
	must(t, daemon.Kill())
	testbed.Has(t, bed.Sh("pgrep -fc '^sleep 999'"), "1")

	// Fly stops it, as for maintenance.
	c = bed.MCP()
	bed.Must("snapshot", "save", "before")
	sh("echo second >note")
	f.with(func() { f.halt(m) })
	if list := bed.Must("ls"); strings.Contains(list, "costs money") {
		t.Errorf("a stopped Machine is listed as:\n%s", list)
	}
	r.Agent = "an older build"
	must(t, b.keep(r))
	bed.Must("snapshot", "restore", "before")
	testbed.Has(t, bed.Sh("cat note /etc/mark; readlink /run/cubicle/cubicle"), "firstkept", sentAgent)

	log, err := os.ReadFile(filepath.Join(bed.Home, "daemon.log"))
	must(t, err)
	seen += string(log) + bed.Must("--json", "ls") + bed.Must("--json", "version")
	if strings.Contains(seen+fmt.Sprint(m.Config), string(r.Secret)) || strings.Contains(seen, string(r.Identity)) || strings.Contains(seen, "fm2_") {
		t.Error("a secret was shown")
	}

	// A damaged record keeps no daemon from starting, and no Machine from being stopped or deleted.
	must(t, os.WriteFile(b.machines().Path(r.ID), []byte(`{"version":1,"ap`), 0o600))
	daemon, err = os.FindProcess(bed.DaemonPID())
	must(t, err)
	must(t, daemon.Kill())
	testbed.Has(t, bed.Must("doctor"), b.machines().Path(r.ID), backend.RestoreOrDestroy)
	bed.Must("down")
	if m.State != "stopped" {
		t.Errorf("after down, the Machine is %s", m.State)
	}
	bed.Must("rm", "--purge", "default")
	if len(f.machines) != 0 || f.count("flyctl deploy") != 1 {
		t.Errorf("%d Machines are left, after %q", len(f.machines), f.calls)
	}
}
