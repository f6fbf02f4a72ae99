package wstls

import (
	"io"
	"net"
	"strings"
	"testing"
	"time"
)

func TestAListenerGivesLinksToItsDaemonAlone(t *testing.T) {
	port, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, machine, daemon, times := t.Context(), NewKey(), NewKey(), make(chan time.Time, 9)
	l, err := Listen(port, Secret{Key: machine, Peer: daemon.Public()}, func(now time.Time) { times <- now })
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	client := Client{URL: "http://" + port.Addr().String(), Key: daemon, Peer: machine.Public()}
	connect := func() (outer, inner net.Conn) {
		outer, err := client.Link(ctx, nil)
		if err != nil {
			t.Fatal(err)
		}
		inner, _ = l.Accept(ctx)
		return outer, inner
	}
	before := time.Now()
	outer, inner := connect()
	if told := <-times; told.Before(before.Round(0)) || told.After(time.Now()) {
		t.Errorf("the machine was told the time %v", told)
	}
	for name, stranger := range map[string]Client{
		"the machine's own key":       {URL: client.URL, Key: machine, Peer: machine.Public()},
		"a daemon of another machine": {URL: client.URL, Key: daemon, Peer: NewKey().Public()},
	} {
		if _, err := stranger.Link(ctx, nil); err == nil {
			t.Errorf("%s got a link", name)
		}
	}
	if err := client.Run(ctx, []string{"true"}, nil, io.Discard); err == nil {
		t.Error("a program was run")
	}
	go io.WriteString(outer, "still here")
	var got strings.Builder
	io.CopyN(&got, inner, 10)
	if got.String() != "still here" {
		t.Errorf("after the strangers, the link gave %q", got.String())
	}
	connect()
	if _, err := inner.Read(make([]byte, 1)); err == nil {
		t.Error("the earlier link goes on")
	}
}
