package link

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// script is a peer that says fixed bytes and hangs up.
type script struct {
	net.Conn
	says  io.Reader
	heard bytes.Buffer
}

func saying(data []byte) *script { return &script{says: bytes.NewReader(data)} }

func (s *script) Read(p []byte) (int, error)      { return s.says.Read(p) }
func (s *script) Write(p []byte) (int, error)     { return s.heard.Write(p) }
func (s *script) Close() error                    { return nil }
func (s *script) CloseWrite() error               { return nil }
func (s *script) SetDeadline(time.Time) error     { return nil }
func (s *script) SetReadDeadline(time.Time) error { return nil }

func framed(k kind, body string) []byte {
	var out bytes.Buffer
	(&frameWriter{w: &out}).send(k, []byte(body))
	return out.Bytes()
}

func FuzzFrames(f *testing.F) {
	f.Add(slices.Concat(framed(kindOut, "text"), framed(kindIn, ""), framed('?', "later")))
	f.Add([]byte("R\xff\xff\xff\xff"))
	f.Add([]byte("R\x03\xff\xff\xffshort"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var again []byte
		for in := bytes.NewReader(data); ; {
			k, body, err := readFrame(in)
			if err != nil {
				break
			}
			if again = append(again, framed(k, string(body))...); !bytes.Equal(again, data[:len(data)-in.Len()]) {
				t.Fatalf("the frames so far were read as %q", again)
			}
		}
	})
}

// Whatever decodes must bear what the gate asks of it, and mean the same at the next hop.
func FuzzCall(f *testing.F) {
	for _, verb := range slices.Concat(action.Verbs, controlVerbs) {
		head, _ := json.Marshal(header[action.Request]{Verb: verb.Name, Args: verb.NewRequest()})
		f.Add(head)
	}
	f.Add([]byte(`{"verb":"drag","args":{"path":[{"x":1,"y":2},{"x":3,"y":4}],"modifiers":"shift"},"budget":{}}`))
	f.Add([]byte(`{"verb":"run_steps","args":{"steps":[{"do":"key","keys":"ctrl+a"},null]}}`))
	f.Add([]byte(`{"verb":"exec","args":null}`))
	f.Fuzz(func(t *testing.T, head []byte) {
		call, err := readCall(bytes.NewReader(framed(kindCall, string(head))), GuestVerbs, nil)
		if err != nil {
			if !action.Is(err, action.Invalid) {
				t.Fatalf("an error without a cause: %v", err)
			}
			return
		}
		class := call.Op().Class
		if errors.Join(call.Request.Validate(), action.DefaultLimits.Check(call.Request)) != nil {
			return
		}
		head, _ = json.Marshal(header[action.Request]{call.Verb.Name, call.Request, call.Actor, call.Budget, call.Pace, false})
		next, err := readCall(bytes.NewReader(framed(kindCall, string(head))), GuestVerbs, nil)
		if err != nil || next.Op().Class != class || next.Actor != call.Actor {
			t.Fatalf("%s was passed on as %+v, %v", head, next, err)
		}
	})
}

// sample fills every field, so that a seed shows the fuzzer all of a result's names.
func sample(v reflect.Value, depth int) {
	switch {
	case depth == 0 || !v.CanSet():
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		sample(v.Elem(), depth-1)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		sample(v.Index(0), depth-1)
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			sample(v.Field(i), depth-1)
		}
	case v.Kind() == reflect.String:
		v.SetString("a")
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(-1)
	}
}

// The daemon renders whatever a guest answers, so no reply may panic in its Text.
func FuzzReply(f *testing.F) {
	for i, verb := range action.Verbs {
		reply := action.Reply{Result: verb.NewResult()}
		sample(reflect.ValueOf(&reply).Elem(), 6)
		sample(reflect.ValueOf(reply.Result).Elem(), 6)
		reply.DryRun = false
		body, _ := json.Marshal(reply)
		f.Add(uint8(i), framed(kindImage, "pixels"), body)
	}
	f.Add(uint8(0), slices.Concat(framed(kindProgress, `{"stage":"a"}`), framed(kindOut, "a"), framed(kindTaken, "")), []byte(`{"result":null}`))
	f.Add(uint8(0), framed(kindFailure, `null`), []byte(`null`))
	f.Fuzz(func(t *testing.T, verb uint8, before, body []byte) {
		call := &action.Call{Verb: action.Verbs[int(verb)%len(action.Verbs)], Streams: &action.Streams{Out: io.Discard}}
		reply, err := receive(bytes.NewReader(slices.Concat(before, framed(kindReply, string(body)))), call, nil)
		if err != nil {
			return
		}
		if !reply.DryRun && reflect.TypeOf(reply.Result) != reflect.TypeOf(call.Verb.NewResult()) {
			t.Fatalf("the result of %s is a %T", call.Verb.Name, reply.Result)
		}
		if text := reply.Text(); len(text) > 1000*(len(before)+len(body)+10) {
			t.Fatalf("a short reply has %d bytes of text", len(text))
		}
	})
}

func FuzzBootstrap(f *testing.F) {
	f.Add([]byte("stale\n" + marker + "hello N\n" + marker + "N 0\n"))
	f.Add([]byte(marker + "hello A\n" + marker + "hello B\n" + marker + "A 0\n" + marker + "B 5\nagent"))
	f.Add([]byte(marker + "hello N\n" + marker + "N 9\ncut"))
	f.Add([]byte(marker + "hello N\n" + marker + "N -1\n"))
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte) {
		// No fixed bytes can know the host's nonce.
		if _, err := Greet(saying(data), Agent{Build: "b"}); err == nil || errors.Is(err, ErrReplaced) {
			t.Fatalf("the host took stale bytes for an answer: %v", err)
		}
		path := filepath.Join(folder, "agent")
		defer os.Remove(path)
		session, err := Answer(saying(data), "b", path)
		if err == nil {
			session.Close()
		}
		stored, missing := os.ReadFile(path)
		if errors.Is(err, ErrReplaced) != (missing == nil) || missing == nil && (len(stored) == 0 || !bytes.Contains(data, stored)) {
			t.Fatalf("the guest ended with %v, and stored %q", err, stored)
		}
	})
}

func FuzzTunnel(f *testing.F) {
	f.Add(slices.Concat(framed(kindDial, "a.test:80"), framed(kindOut, "GET /"), framed(kindOut, ""), framed(kindTaken, "")))
	f.Add(slices.Concat(framed(kindDial, "a.test:80"), framed(kindOut, ""), framed(kindOut, "after the end")))
	f.Add(slices.Concat(framed(kindDial, "a.test:80"), framed('?', "")))
	f.Add(framed(kindDial, strings.Repeat("a", maxAddressBytes+1)))
	f.Add(framed(kindCall, `{"verb":"exec"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		guest, server := saying(data), saying(nil)
		tunnel := &Tunnel{guest, frameWriter{w: guest}}
		address, err := tunnel.readAddress()
		if err != nil {
			return
		}
		rest, opens := bytes.CutPrefix(data, framed(kindDial, address))
		if !opens || len(address) > maxAddressBytes {
			t.Fatalf("%q would be dialled", address)
		}
		var sent []byte
		whole := false
		for in := bytes.NewReader(rest); !whole; {
			k, body, err := readFrame(in)
			if err != nil {
				break
			}
			if k == kindOut {
				sent, whole = append(sent, body...), len(body) == 0
			}
		}
		ended, _ := tunnel.receive(server)
		if got := server.heard.Bytes(); !bytes.HasPrefix(sent, got) || ended && (!whole || len(got) < len(sent)) {
			t.Fatalf("of %q (whole: %v) the server got %q (whole: %v)", sent, whole, got, ended)
		}
	})
}
