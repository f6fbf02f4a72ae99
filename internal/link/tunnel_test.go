package link

import (
	"bytes"
	"context"
	"crypto/rand"
	"io"
	"net"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

// socketPair returns the two ends of a loopback connection.
func socketPair(t *testing.T) (a, b *net.TCPConn) {
	t.Helper()
	l, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	if a, err = net.DialTCP("tcp", nil, l.Addr().(*net.TCPAddr)); err == nil {
		b, err = l.AcceptTCP()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { a.Close(); b.Close() })
	return a, b
}

// tunnelled returns a program's and a server's sockets, joined through a link.
func tunnelled(t *testing.T) (program, server *net.TCPConn, guest *Session) {
	program, inside := socketPair(t)
	server, outside := socketPair(t)
	near, far := net.Pipe()
	host, guest := Client(near), Server(far)
	go host.ServeTunnels(t.Context(), func(_ context.Context, address string) (Socket, error) {
		if address != "a.test:80" {
			return nil, action.Errorf(action.Denied, "not %s", address)
		}
		return outside, nil
	})
	tunnel, err := guest.Dial("a.test:80")
	if err != nil {
		t.Fatal(err)
	}
	go tunnel.Join(inside)
	return program, server, guest
}

func TestTunnelKeepsHalfClose(t *testing.T) {
	data := make([]byte, 5<<20)
	rand.Read(data)
	for _, swap := range []bool{false, true} {
		first, second, _ := tunnelled(t)
		if swap {
			first, second = second, first
		}
		go func() {
			first.Write(data)
			first.CloseWrite()
		}()
		go func() {
			got, _ := io.ReadAll(second)
			second.Write(got)
			second.Close()
		}()
		if got, err := io.ReadAll(first); err != nil || !bytes.Equal(got, data) {
			t.Errorf("%d of %d bytes came back: %v", len(got), len(data), err)
		}
	}
}

func TestBrokenTunnelIsNoOrderlyEnd(t *testing.T) {
	program, server, _ := tunnelled(t)
	Reset(server)
	if _, err := io.ReadAll(program); err == nil {
		t.Error("a server's reset read as an end")
	}
	program, server, guest := tunnelled(t)
	guest.Close()
	if _, err := io.ReadAll(program); err == nil {
		t.Error("a lost link read as an end")
	}
	io.ReadAll(server) // It returns once the host has let go.
}

func TestGuestStreamsReachOnlyTunnels(t *testing.T) {
	_, _, guest := tunnelled(t)
	if _, err := guest.Dial("b.test:80"); !action.Is(err, action.Denied) {
		t.Errorf("a refusal gave %v", err)
	}
	if _, err := guest.Do(t.Context(), &action.Call{Verb: action.Look, Request: &action.LookRequest{}}); !action.Is(err, action.Unavailable) {
		t.Errorf("a call from the guest gave %v", err)
	}
	if _, err := guest.Dial(string(make([]byte, maxAddressBytes+1))); err == nil || action.Is(err, action.Denied) {
		t.Errorf("an overlong address gave %v", err)
	}
}
