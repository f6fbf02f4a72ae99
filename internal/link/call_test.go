package link

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"

	"go.uber.org/goleak"

	"github.com/cubicle-computer/cubicle/action"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// serve returns both ends of a session whose far end answers with handle.
func serve(t *testing.T, handle action.Handler) (near, far *Session) {
	a, b := net.Pipe()
	near, far = Client(a), Server(b)
	done := make(chan struct{})
	go func() {
		defer close(done)
		far.Serve(context.Background(), action.Lookup, handle)
	}()
	t.Cleanup(func() {
		near.Close()
		<-done
	})
	return near, far
}

func await[T any](t *testing.T, c <-chan T, what string) T {
	t.Helper()
	select {
	case v := <-c:
		return v
	case <-time.After(20 * time.Second):
		t.Fatal("never happened: " + what)
		panic("unreachable")
	}
}

func noise(n int) []byte {
	data := make([]byte, n)
	rand.NewChaCha8([32]byte{1}).Read(data)
	return data
}

func attach(streams *action.Streams) *action.Call {
	return &action.Call{Verb: action.Attach, Request: &action.AttachRequest{}, Streams: streams}
}

func TestRoundTrip(t *testing.T) {
	want := &action.Reply{
		Result: action.Donef("Ññ 美国 😀"), Frame: "f1", Notes: []string{"a note"},
		Target: &action.Element{Ref: "e1", Role: "button"}, Effect: &action.Effect{Events: []string{"rang"}},
		Image: &action.Image{MIME: "image/png", Width: 2, Height: 1, Data: noise(3 << 20)},
	}
	var progress []action.Progress
	call := &action.Call{
		Verb: action.Click, Request: &action.ClickRequest{Target: action.Target{X: new(0), Y: new(7)}, Count: new(0)},
		Actor: action.Actor{Name: "mcp:x", DryRun: true}, Budget: action.CoreBudget,
		Progress: func(p action.Progress) { progress = append(progress, p) },
	}
	near, _ := serve(t, func(_ context.Context, got *action.Call) (*action.Reply, error) {
		if got.Verb != call.Verb || !reflect.DeepEqual(got.Request, call.Request) || got.Actor != call.Actor || got.Budget != call.Budget {
			t.Errorf("the handler got %+v", got)
		}
		got.Report("half", 0.5)
		return want, nil
	})
	got, err := near.Do(t.Context(), call)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the reply differs (%v)", err)
	}
	if !reflect.DeepEqual(progress, []action.Progress{{Stage: "half", Done: 0.5}}) {
		t.Errorf("progress = %v", progress)
	}
}

func TestErrorsAndPanicsComeBack(t *testing.T) {
	want := action.Errorf(action.StaleRef, "gone").Then("look")
	near, _ := serve(t, func(_ context.Context, call *action.Call) (*action.Reply, error) {
		if call.Verb == action.Look {
			panic("a bug")
		}
		return nil, want
	})
	if _, err := near.Do(t.Context(), &action.Call{Verb: action.Look, Request: &action.LookRequest{}}); !action.Is(err, action.Failed) {
		t.Errorf("a panic gave %v", err)
	}
	if _, err := near.Do(t.Context(), &action.Call{Verb: action.Click, Request: &action.ClickRequest{}}); !reflect.DeepEqual(err, want) {
		t.Errorf("an error came back as %v", err)
	}
	if _, err := near.Do(t.Context(), &action.Call{Verb: Configure, Request: &Settings{}}); !action.Is(err, action.Invalid) {
		t.Errorf("a control verb from a client gave %v", err)
	}
}

func TestStreamsCarryEveryByte(t *testing.T) {
	sizes := make(chan action.TerminalSize, 1)
	sizes <- action.TerminalSize{Rows: 5, Cols: 9}
	near, _ := serve(t, func(_ context.Context, call *action.Call) (*action.Reply, error) {
		size := <-call.Streams.Resize
		io.WriteString(call.Streams.Err, "complaint")
		_, err := io.Copy(call.Streams.Out, call.Streams.In)
		return &action.Reply{Result: &action.Output{ExitCode: int(size.Cols)}}, err
	})
	data := noise(6 << 20)
	var out, errs bytes.Buffer
	reply, err := near.Do(t.Context(), attach(&action.Streams{In: bytes.NewReader(data), Out: &out, Err: &errs, Resize: sizes}))
	if err != nil || !bytes.Equal(out.Bytes(), data) || errs.String() != "complaint" || reply.Result.(*action.Output).ExitCode != 9 {
		t.Errorf("got %d of %d bytes, stderr %q, reply %+v, error %v", out.Len(), len(data), errs.String(), reply, err)
	}
}

func TestBrokenInputIsNotAnEnd(t *testing.T) {
	seen := make(chan error, 1)
	near, _ := serve(t, func(_ context.Context, call *action.Call) (*action.Reply, error) {
		_, err := io.ReadAll(call.Streams.In)
		seen <- err
		return nil, errors.New("cut")
	})
	_, err := near.Do(t.Context(), attach(&action.Streams{In: io.MultiReader(strings.NewReader("part"), iotest.ErrReader(errors.New("disk fault")))}))
	if err == nil || await(t, seen, "the handler's read") == nil {
		t.Errorf("a part of the input passed for the whole (%v)", err)
	}
}

// endless counts the reads of an input that never ends.
type endless struct{ reads atomic.Int32 }

func (e *endless) Read(p []byte) (int, error) { e.reads.Add(1); return len(p), nil }

func TestCancelReachesAHandlerThatLeavesItsInputUnread(t *testing.T) {
	cancelled := make(chan struct{})
	near, _ := serve(t, func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		if call.Verb == action.Attach {
			<-ctx.Done()
			close(cancelled)
		}
		return &action.Reply{}, nil
	})
	ctx, cancel := context.WithCancelCause(t.Context())
	in, failed := &endless{}, make(chan error, 1)
	go func() {
		_, err := near.Do(ctx, attach(&action.Streams{In: in}))
		failed <- err
	}()
	for in.reads.Load() < 3 {
		time.Sleep(time.Millisecond)
	}
	if _, err := near.Do(t.Context(), &action.Call{Verb: action.Look, Request: &action.LookRequest{}}); err != nil {
		t.Errorf("a stalled call held up another: %v", err)
	}
	cancel(action.Errorf(action.Halted, "stop"))
	if err := await(t, failed, "the caller's return"); !action.Is(err, action.Halted) {
		t.Errorf("the caller got %v, and not the cause", err)
	}
	await(t, cancelled, "the handler's cancellation")
	if n := in.reads.Load(); n > inputWindow+1 {
		t.Errorf("%d frames were read for a handler that took none", n)
	}
}

func TestLostLink(t *testing.T) {
	for want, call := range map[action.Code]*action.Call{
		action.OutcomeUnknown: {Verb: action.Exec, Request: &action.ExecRequest{Command: "true"}},
		action.Unavailable:    {Verb: action.Look, Request: &action.LookRequest{}},
	} {
		arrived := make(chan struct{})
		near, far := serve(t, func(ctx context.Context, _ *action.Call) (*action.Reply, error) {
			close(arrived)
			<-ctx.Done()
			return nil, ctx.Err()
		})
		go func() {
			<-arrived
			far.Close()
		}()
		if _, err := near.Do(t.Context(), call); !action.Is(err, want) {
			t.Errorf("%s gave %v, want %s", call.Verb.Name, err, want)
		}
		await(t, near.Closed(), "the session's end")
		if _, err := near.Do(t.Context(), call); !action.Is(err, action.Unavailable) {
			t.Errorf("%s that was never sent gave %v", call.Verb.Name, err)
		}
	}
}

func TestFramesAreBounded(t *testing.T) {
	for name, data := range map[string]string{"too large": "R\x7f\xff\xff\xff", "cut": "R\x00\x10\x00\x00abc"} {
		if _, _, err := readFrame(strings.NewReader(data)); err == nil {
			t.Errorf("a frame that is %s was read", name)
		}
	}
}
