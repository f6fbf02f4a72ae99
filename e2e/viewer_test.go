package e2e_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// person calls the daemon as the console does for someone in a browser, but with a client that can misbehave.
type person struct {
	desk
	session *link.Session
	actor   action.Actor
}

func (d desk) person(name string) person {
	conn, err := net.Dial("unix", filepath.Join(d.bed.Home, "daemon", "sock"))
	if err != nil {
		d.t.Fatal(err)
	}
	p := person{d, link.Client(conn), action.Actor{Name: name, Person: name}}
	d.t.Cleanup(func() { p.session.Close() })
	return p
}

func (p person) call(request action.Request) *action.Reply {
	p.t.Helper()
	reply, err := p.session.Do(p.t.Context(), &action.Call{Verb: action.VerbOf(request), Request: request, Actor: p.actor})
	if err != nil {
		p.t.Fatal(err)
	}
	return reply
}

// stream holds all that a streaming verb has sent.
type stream struct {
	person
	in    *bufio.Writer
	leave func()
	mu    sync.Mutex
	got   []byte
}

func (s *stream) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.got = append(s.got, p...)
	return len(p), nil
}

func (s *stream) text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return string(s.got)
}

func (p person) stream(request action.Request, out io.Writer) *stream {
	ctx, cancel := context.WithCancel(p.t.Context())
	in, feed := io.Pipe()
	s := &stream{person: p, in: bufio.NewWriter(feed), leave: cancel}
	if out == nil {
		out = s
	}
	go func() {
		_, err := p.session.Do(ctx, &action.Call{Verb: action.VerbOf(request), Request: request, Actor: p.actor, Streams: &action.Streams{In: in, Out: out}})
		in.Close()
		if err != nil {
			s.Write([]byte(err.Error()))
		}
	}()
	return s
}

func (s *stream) until(what string, holds func(string) bool) {
	s.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(s.text()); time.Sleep(10 * time.Millisecond) {
		if text := s.text(); time.Now().After(deadline) {
			s.t.Fatalf("no %s in %d bytes, which end in %q", what, len(text), text[max(0, len(text)-1500):])
		}
	}
}

func (s *stream) await(part string) {
	s.t.Helper()
	s.until(part, func(text string) bool { return strings.Contains(text, part) })
}

// send writes numbers and texts as RFB has them.
func (s *stream) send(fields ...any) {
	for _, field := range fields {
		if text, ok := field.(string); ok {
			field = []byte(text)
		}
		binary.Write(s.in, binary.BigEndian, field)
	}
	s.in.Flush()
}

// watch opens the screen, and asks for every change in one encoding.
func (p person) watch(input bool, encoding int32, out io.Writer) *stream {
	s := p.stream(&action.WatchRequest{Input: input}, out)
	s.send("RFB 003.008\n\x01\x01", "\x02\x00", uint16(4), encoding, int32(-312), int32(-224), int32(-261))
	s.send("\x03\x00\x00\x00\x00\x00", uint16(1280), uint16(800))
	if out == nil {
		s.catchUp()
	}
	return s
}

// catchUp asks for the whole picture, and returns once the server has handled all that was sent.
func (s *stream) catchUp() {
	s.t.Helper()
	mark := time.Now().Format("fence 150405.000000")
	s.send("\x03\x00\x00\x00\x00\x00", uint16(1280), uint16(800), "\xf8\x00\x00\x00\x80\x00\x00\x01", uint8(len(mark)), mark)
	s.await(mark)
}

func (s *stream) key(keysym rune, down bool) { s.send("\x04", down, "\x00\x00", keysym) }

func (s *stream) write(text string) {
	for _, c := range text {
		s.key(c, true)
		s.key(c, false)
	}
}

func (s *stream) copy(text string) { s.send("\x06\x00\x00\x00", uint32(len(text)), text) }

func loud(samples string) bool {
	all := make([]int16, len(samples)/2)
	binary.Read(bytes.NewReader([]byte(samples)), binary.LittleEndian, all)
	n := 0
	for _, sample := range all {
		if sample > 5000 {
			n++
		}
	}
	return n > 4800
}
