package link

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

// stale is a connection with an earlier session's bytes still in it.
type stale struct {
	net.Conn
	r io.Reader
}

func (s stale) Read(p []byte) (int, error) { return s.r.Read(p) }

func withStale(conn net.Conn, old string) net.Conn {
	return stale{conn, io.MultiReader(strings.NewReader(old), conn)}
}

func TestBootstrapSkipsStaleBytes(t *testing.T) {
	host, guest := net.Pipe()
	junk := string(noise(100_000))
	done := make(chan struct{})
	go func() {
		defer close(done)
		session, err := Answer(withStale(guest, junk), "b1", "")
		if err != nil {
			t.Error(err)
			return
		}
		session.Serve(context.Background(), GuestVerbs, func(context.Context, *action.Call) (*action.Reply, error) {
			return &action.Reply{Result: action.Donef("ready")}, nil
		})
	}()
	session, err := Greet(withStale(host, marker+"OLDNONCE b0\n"+junk), Agent{Build: "b1"})
	if err != nil {
		t.Fatal(err)
	}
	if reply, err := session.Do(t.Context(), &action.Call{Verb: Configure, Request: &Settings{}}); err != nil || reply.Text() != "ready" {
		t.Errorf("the session gave %v, %v", reply, err)
	}
	session.Close()
	<-done
}

// A daemon that died just after its greeting leaves that behind on a serial port.
func TestBootstrapOutlastsAStaleGreeting(t *testing.T) {
	host, guest := net.Pipe()
	defer host.Close()
	answered := make(chan error, 1)
	go func() {
		session, err := Answer(withStale(guest, marker+"hello OLD\n"), "b1", "")
		if err == nil {
			session.Close()
		}
		answered <- err
	}()
	lines := bufio.NewReader(host)
	lines.ReadString('\n')
	fmt.Fprint(host, marker+"hello NEW\n")
	if line, _ := lines.ReadString('\n'); line != "CUBICLE-LINK-1 NEW b1\n" {
		t.Fatalf("the guest answered %q", line)
	}
	fmt.Fprint(host, "CUBICLE-LINK-1 NEW 0\n")
	if err := await(t, answered, "the answer"); err != nil {
		t.Error(err)
	}
}

func TestBootstrapReplacesAnotherBuild(t *testing.T) {
	dir, binary := t.TempDir(), noise(1<<20)
	source, replacement := filepath.Join(dir, "new"), filepath.Join(dir, "stored")
	os.WriteFile(source, binary, 0o600)
	host, guest := net.Pipe()
	answered := make(chan error, 1)
	go func() {
		_, err := Answer(guest, "old", replacement)
		answered <- err
	}()
	if _, err := Greet(host, Agent{Path: source, Build: "new"}); !errors.Is(err, ErrReplaced) {
		t.Errorf("the host got %v", err)
	}
	if err := await(t, answered, "the answer"); !errors.Is(err, ErrReplaced) {
		t.Errorf("the guest got %v", err)
	}
	if stored, _ := os.ReadFile(replacement); !bytes.Equal(stored, binary) {
		t.Error("the stored agent differs")
	}
}

func TestACutReplacementIsNotStored(t *testing.T) {
	replacement := filepath.Join(t.TempDir(), "stored")
	host, guest := net.Pipe()
	go func() {
		defer host.Close()
		fmt.Fprint(host, marker+"hello N\n")
		bufio.NewReader(host).ReadString('\n')
		fmt.Fprint(host, marker+"N 1000\nonly a part")
	}()
	_, err := Answer(guest, "old", replacement)
	if _, missing := os.Stat(replacement); err == nil || errors.Is(err, ErrReplaced) || missing == nil {
		t.Errorf("a cut agent was taken: %v", err)
	}
}

func TestReadAgent(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the test binary is not a Linux one")
	}
	if agent, err := ReadAgent("/proc/self/exe"); err != nil || len(agent.Build) != 16 {
		t.Errorf("got %+v, %v", agent, err)
	}
	if _, err := ReadAgent("bootstrap.go"); err == nil {
		t.Error("a text file passed for an agent")
	}
}
