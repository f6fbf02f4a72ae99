package e2e_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestAnAgentLosesAndLoosensNothing(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, "reached") }))
	defer server.Close()
	address := fmt.Sprint("host.cubicle.internal:", server.Listener.Addr().(*net.TCPAddr).Port)
	b := testbed.New(t, headlessDefault, "CUBICLE_NETWORK="+address)
	b.Start()
	c := b.MCP()
	fetch := func(computer string) string { return inComputer(b, computer, "curl -s "+address+" || echo refused") }

	b.Must("launch", "vault", "--volume", "shared")
	inComputer(b, "vault", "echo first >note")
	wantText(t, fetch("vault"), "reached")
	b.Must("network", "vault", "off")
	b.Must("snapshot", "save", "backup", "-c", "vault")

	// Its data goes to no computer that can send it on.
	c.Must("snapshot", testbed.Args{"action": "restore", "name": "backup", "computer": "default"})
	c.Must("computer", testbed.Args{"action": "destroy", "computer": "vault"})
	b.Must("network", "default", "set", address)
	c.Must("computer", testbed.Args{"action": "launch", "computer": "sharer", "volumes": []string{"shared:ro"}})
	c.Must("computer", testbed.Args{"action": "launch", "computer": "vault"})
	wantText(t, fetch("default"), "reached")
	c.Must("snapshot", testbed.Args{"action": "restore", "name": "backup", "computer": "default"})
	for _, name := range []string{"default", "sharer", "vault"} {
		wantText(t, fetch(name), "refused")
	}
	if text := c.Call("snapshot", testbed.Args{"action": "delete", "name": "backup"}).Text; !strings.HasPrefix(text, "permission_denied") {
		t.Errorf("deleting the operator's snapshot gave %s", text)
	}

	// The first vault comes back, also after a reset, and the agent's one is kept in turn.
	b.Must("undo", "vault")
	inComputer(b, "vault", "echo second >>note")
	testbed.Has(t, c.Must("computer", testbed.Args{"action": "reset", "computer": "vault"}).Text, "cubicle undo vault")
	inComputer(b, "vault", "test ! -e note")
	testbed.Has(t, b.Must("undo"), "reset", "undo")
	b.Must("undo", "vault")
	wantText(t, inComputer(b, "vault", "cat note"), "first\nsecond")
	wantText(t, fetch("vault"), "refused")
	testbed.Has(t, b.Must("prune", "--show"), "kept computer vault")
	b.Must("purge", "vault")
	if shown := b.Must("prune", "--show"); strings.Contains(shown, "kept computer") {
		t.Errorf("after the purge:\n%s", shown)
	}
	b.Must("network", "--all", "set", address)
	wantText(t, fetch("sharer"), "reached")
}

func TestAStopLetsProgramsFinishUnlessTheStopSwitchIsThrown(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, headlessDefault)
	b.Start()
	// Each writes only as it ends. One is a job, one is root's and detached, and one never ends.
	const program = `python3 -c "import signal,sys,time
signal.signal(signal.SIGTERM, lambda *_: (time.sleep(0.2), open('%[1]s','w').write('saved'), %[2]s))
open('%[1]s','w').write('up')
while True: time.sleep(1)"`
	begin := func() {
		c := b.MCP()
		c.Must("exec", testbed.Args{"command": "rm -f job daemon stubborn"})
		c.Must("exec", testbed.Args{"background": true, "command": fmt.Sprintf(program, "job", "sys.exit()")})
		c.Must("exec", testbed.Args{"background": true, "command": fmt.Sprintf(program, "stubborn", "None")})
		c.Must("exec", testbed.Args{"command": "sudo setsid -f " + fmt.Sprintf(program, "daemon", "sys.exit()") + " >/dev/null 2>&1"})
		c.Must("exec", testbed.Args{"command": "until [ -s job -a -s daemon -a -s stubborn ]; do sleep 0.02; done"})
	}
	begin()
	b.Must("stop")
	wantText(t, inComputer(b, "default", "cat job daemon stubborn"), "savedsavedsaved")
	begin()
	b.Must("stop-all")
	b.Must("stop")
	b.Must("resume-all")
	wantText(t, inComputer(b, "default", "cat job daemon stubborn"), "upupup")
}
