package backendtest

import (
	"context"
	"encoding/json"
	"log"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
)

// The users that a script can run as.
const (
	Root  = 0
	Agent = link.UserID
)

type order struct {
	Script string
	User   uint32
}

// Outcome is how a script ended.
type Outcome struct {
	Output string
	Failed bool
}

// PlayAgent returns at once on the host. In a guest it never does: it runs one script for each connection.
func PlayAgent() {
	switch strings.Join(os.Args[1:], " ") {
	case "guest relay":
		_ = link.Relay(link.SocketPath, os.Stdin, os.Stdout)
		os.Exit(0)
	case "guest list":
		_ = archive.List(os.Stdout, "/")
		os.Exit(0)
	}
	if len(os.Args) > 3 && os.Args[1] == "guest" && os.Args[2] == "disk" {
		if err := archive.Tool(os.Args[3:], os.Stdout); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	}
	for slices.Equal(os.Args[1:], []string{"guest"}) {
		conn, err := net.Dial("unix", link.ListenerPath())
		if err != nil {
			time.Sleep(20 * time.Millisecond)
			continue
		}
		var o order
		if json.NewDecoder(conn).Decode(&o) == nil {
			cmd := exec.Command("/bin/bash", "-ec", o.Script)
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: o.User, Gid: o.User}}
			out, err := cmd.CombinedOutput()
			_ = json.NewEncoder(conn).Encode(Outcome{string(out), err != nil})
		}
		_ = conn.Close()
	}
}

// Try runs a bash script in a machine.
func Try(t *testing.T, b backend.Backend, id string, user uint32, script string) Outcome {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	conn, err := b.Dial(ctx, id)
	must(t, err)
	defer conn.Close()
	return converse(t, conn, user, script)
}

func converse(t *testing.T, conn net.Conn, user uint32, script string) (o Outcome) {
	t.Helper()
	must(t, conn.SetDeadline(time.Now().Add(3*time.Minute)))
	must(t, json.NewEncoder(conn).Encode(order{script, user}))
	must(t, json.NewDecoder(conn).Decode(&o))
	o.Output = strings.TrimSpace(o.Output)
	return o
}

// Expect runs a script that must succeed and print want.
func Expect(t *testing.T, b backend.Backend, id string, user uint32, script, want string) {
	t.Helper()
	if o := Try(t, b, id, user, script); o.Failed || o.Output != want {
		t.Errorf("%s\n got %q (failed: %v)\nwant %q", script, o.Output, o.Failed, want)
	}
}
