package screenshare

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// room is one computer, whose screen says nothing, under the clock of a test.
type room struct {
	*Screens
	t    *testing.T
	home string
	mux  *dispatch.Mux
	born atomic.Pointer[time.Time] // Timers read it too.
	// broken is what a write to the clipboard gives.
	clipboard string
	broken    error
	// copying orders a write to the clipboard before that of a timer.
	copying sync.Mutex
}

func (r *room) Born(string) (time.Time, error) { return *r.born.Load(), nil }
func (r *room) Runs(string) bool               { return true }
func (r *room) Names() []string                { return []string{"default"} }
func (r *room) LetGo(context.Context, string)  {}
func (r *room) Running(ctx context.Context, call *action.Call) (*action.Reply, error) {
	if write, ok := call.Request.(*action.ClipboardRequest); ok {
		r.copying.Lock()
		defer r.copying.Unlock()
		if r.broken == nil {
			r.clipboard = *write.Text
		}
		return &action.Reply{}, r.broken
	}
	if call.Streams == nil {
		return &action.Reply{}, nil
	}
	go io.Copy(io.Discard, call.Streams.In)
	<-ctx.Done()
	return nil, context.Cause(ctx)
}

func inRoom(t *testing.T, test func(*room)) {
	home := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		r := &room{t: t, home: home}
		r.born.Store(new(time.Now()))
		r.open()
		defer func() { r.Close() }()
		test(r)
	})
}

func (r *room) open() {
	r.Screens = Open(r.t.Context(), Options{Home: r.home, Computers: r, Calls: &dispatch.Calls{}, Events: &dispatch.Events{},
		Halted: func() bool { return false }, Gate: func(context.Context, *action.Call) (*action.Reply, error) {
			return &action.Reply{Result: &action.ConsoleResult{Link: &action.Link{Expires: time.Now().Add(time.Hour)}}}, nil
		}})
	r.mux = dispatch.NewMux()
	r.Register(r.mux)
	r.mux.Start()
}

var (
	agent = action.Actor{Name: "mcp:test"}
	ana   = action.Actor{Name: "Ana", Person: "p1"}
	bo    = action.Actor{Name: "Bo", Person: "p2"}
	owner = action.Actor{Name: "owner", Person: "p3", Operator: true}
)

// want makes a call as the gate would, and checks its text or its error.
func (r *room) want(actor action.Actor, name, args, want string) {
	r.t.Helper()
	verb, _ := action.Lookup(name)
	request, err := verb.Decode([]byte(args))
	if err != nil {
		r.t.Fatal(err)
	}
	call, reply := &action.Call{Verb: verb, Request: request, Actor: actor}, &action.Reply{Result: action.Donef("passed")}
	leave, err := r.Admit(r.t.Context(), call)
	if err == nil {
		if !call.Op().Is(action.Guest) && verb != action.ComputerVerb {
			reply, err = r.mux.Do(r.t.Context(), call)
		}
		leave(reply)
	}
	got := ""
	if err != nil {
		got = err.Error()
	} else {
		got = reply.Text()
	}
	if !strings.Contains(got, want) {
		r.t.Fatalf("%s: %s %s gave %q, want %q", actor.Name, name, args, got, want)
	}
}

// view opens the screen. It returns a way to press a key, a way to leave, and the stream's end.
func (r *room) view(actor action.Actor, input bool) (press, leave func(), end <-chan error) {
	in, keys := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		streams := &action.Streams{In: in, Out: io.Discard}
		_, err := r.mux.Do(r.t.Context(), &action.Call{Verb: action.Watch, Request: &action.WatchRequest{Input: input}, Actor: actor, Streams: streams})
		in.Close()
		ended <- err
	}()
	send := func(wire string) {
		io.WriteString(keys, wire)
		synctest.Wait()
	}
	send("RFB 003.008\n\x01\x01")
	return func() { send("\x04\x01\x00\x00\x00\x00\x00a\x04\x00\x00\x00\x00\x00\x00a") }, func() { keys.Close(); synctest.Wait() }, ended
}

const click, status = `{"x":1,"y":1}`, `{"action":"status"}`

func TestAnAgentsHoldLapses(t *testing.T) {
	inRoom(t, func(r *room) {
		press, leave, _ := r.view(ana, true)
		defer leave()
		r.want(agent, "click", click, "passed")
		time.Sleep(44 * time.Second)
		press()
		r.want(agent, "console", status, "The agent (mcp:test) holds")
		time.Sleep(time.Second)
		r.want(agent, "console", status, "free")
		press()
		r.want(agent, "click", click, `human_in_control: a person, "Ana"`)
		time.Sleep(touchHold)
		r.want(agent, "click", click, "passed")
	})
}

func TestAHolderKeepsTheScreenUntilTheyLeave(t *testing.T) {
	inRoom(t, func(r *room) {
		_, leave, _ := r.view(ana, true)
		r.want(agent, "click", click, "passed")
		r.want(ana, "console", `{"action":"take"}`, `"Ana", holds`)
		time.Sleep(time.Hour)
		r.want(agent, "click", click, "human_in_control")
		r.want(agent, "clipboard", `{"text":"x"}`, "human_in_control")
		r.want(agent, "exec", `{"command":"true"}`, "passed")
		r.want(agent, "look", `{}`, "passed")
		r.want(agent, "console", `{"action":"release"}`, "human_in_control")
		r.want(agent, "console", `{"action":"take"}`, "human_in_control")
		r.want(bo, "console", `{"action":"take"}`, "human_in_control")
		r.want(bo, "console", `{"action":"release"}`, "human_in_control")
		r.want(bo, "clipboard", `{"text":"x"}`, "human_in_control")
		r.want(ana, "clipboard", `{"text":"x"}`, "passed")
		leave()
		time.Sleep(absence - time.Second)
		r.want(agent, "click", click, "human_in_control")
		r.want(agent, "wait", `{"until":"job","job":"handoff"}`, "After 1.0 s: no person holds")
		r.want(agent, "click", click, "passed")

		r.want(ana, "console", `{"action":"take"}`, "Ana")
		r.want(owner, "console", `{"action":"take"}`, "owner")
		r.want(owner, "console", `{"action":"care","mode":"Careful"}`, "care careful")
		r.want(owner, "console", `{"action":"release","note":"use the blue one"}`, "free")
		r.want(agent, "click", click, "set care to careful: check the result of each step before the next.\n"+
			"A person, \"owner\", had the screen, and left a note: \"use the blue one\"")
	})
}

func TestTakingTheScreenCutsInputShort(t *testing.T) {
	inRoom(t, func(r *room) {
		enter := func(verb *action.Verb) context.Context {
			call := &action.Call{Verb: verb, Request: verb.NewRequest()}
			ctx, _ := r.opts.Calls.Enter(r.t.Context(), dispatch.Running{Call: call, Op: call.Op(), Computer: call.Computer()})
			return ctx
		}
		typing, command := enter(action.Type), enter(action.Exec)
		r.want(ana, "console", `{"action":"take"}`, "Ana")
		if !action.Is(context.Cause(typing), action.HumanInControl) || command.Err() != nil {
			t.Errorf("typing: %v; the command: %v", context.Cause(typing), command.Err())
		}
	})
}

func TestAPrivateHandoff(t *testing.T) {
	inRoom(t, func(r *room) {
		_, _, onlooker := r.view(bo, false)
		_, _, rival := r.view(owner, true)
		press, leave, _ := r.view(ana, true)
		r.want(agent, "console", `{"action":"handoff","note":"Sign in","private":true}`, "job=handoff-")
		if err := <-onlooker; !action.Is(err, action.HumanInControl) {
			t.Errorf("a view went on: %v", err)
		}
		press()
		if err := <-rival; !action.Is(err, action.HumanInControl) {
			t.Errorf("a second person's view went on: %v", err)
		}
		leave()

		// Neither asking again nor a new daemon lifts it.
		r.want(agent, "console", `{"action":"handoff","note":"Sign in, please"}`, "job=handoff-")
		wait := `{"until":"job","timeout_s":1,"job":"` + r.screens["default"].Handoff.Job + `"}`
		r.Close()
		r.open()
		for _, verb := range action.Verbs {
			if request := verb.NewRequest(); verb.Guest || verb == action.Thumbnail || verb == action.SnapshotVerb {
				if _, err := r.Admit(r.t.Context(), &action.Call{Verb: verb, Request: request, Actor: agent}); !action.Is(err, action.HumanInControl) {
					t.Errorf("%s: %v", verb.Name, err)
				}
			}
		}
		r.want(agent, "console", `{"action":"record"}`, "human_in_control")
		r.want(agent, "console", `{"action":"release"}`, "human_in_control")
		r.want(bo, "console", `{"action":"take"}`, "human_in_control")
		r.want(agent, "wait", wait, `timeout: "Ana" still has`)
		time.Sleep(absence)
		r.want(agent, "wait", wait, "timeout: nobody has come")
		r.want(bo, "console", `{"action":"release","note":"Done it"}`, "free")
		r.want(agent, "wait", wait, `"Bo" handed the screen back, with the note "Done it"`)
		r.want(agent, "look", `{}`, "passed")
	})
}

func TestAHandoffThatNobodyAnswers(t *testing.T) {
	inRoom(t, func(r *room) {
		for _, end := range []func(){
			func() { time.Sleep(time.Hour) },
			func() { r.want(agent, "console", `{"action":"release"}`, "free") },
		} {
			r.want(agent, "console", `{"action":"handoff","note":"Sign in"}`, "job=handoff-")
			job := r.screens["default"].Handoff.Job
			r.want(agent, "click", click, "job="+job)
			end()
			r.want(agent, "wait", `{"until":"job","job":"`+job+`"}`, "failed: the hand-off ended with nobody pressing Done")
		}
		r.want(agent, "console", `{"action":"handoff","note":"Sign in"}`, "job=handoff-")
		r.born.Store(new(time.Now().Add(time.Second))) // It is destroyed, and another takes its name.
		r.want(agent, "click", click, "passed")
	})
}

func TestAHolderHearsOfItWhateverTheirName(t *testing.T) {
	inRoom(t, func(r *room) {
		ctx, hangUp := context.WithCancel(r.t.Context())
		defer hangUp()
		twin := action.Actor{Name: owner.Name, Person: "p4", Operator: true}
		var heard strings.Builder
		r.want(owner, "console", `{"action":"take"}`, "owner")
		go r.mux.Do(ctx, &action.Call{Verb: action.Events, Request: &action.EventsRequest{}, Actor: twin, Streams: &action.Streams{Out: &heard}})
		synctest.Wait()
		r.want(twin, "console", `{"action":"take"}`, "owner")
		synctest.Wait()
		if !strings.Contains(heard.String(), `"yours":true`) {
			t.Errorf("the new holder heard only %s", heard.String())
		}
	})
}

type stalled struct{ ctx context.Context }

func (s stalled) Write([]byte) (int, error) { <-s.ctx.Done(); return 0, io.ErrClosedPipe }

func TestAStalledReaderHoldsNobodyUp(t *testing.T) {
	inRoom(t, func(r *room) {
		ctx, hangUp := context.WithCancel(r.t.Context())
		var heard strings.Builder
		for _, out := range []io.Writer{stalled{ctx}, &heard} {
			go r.mux.Do(ctx, &action.Call{Verb: action.Events, Request: &action.EventsRequest{ScreenOnly: true}, Streams: &action.Streams{Out: out}})
		}
		for range backlog + 10 {
			synctest.Wait()
			r.want(agent, "say", `{"text":"line"}`, "Said")
			r.opts.Events.Publish(action.Event{Kind: action.EventEntry})
		}
		synctest.Wait()
		hangUp()
		if n := strings.Count(heard.String(), `"kind":"say"`); n != backlog+10 || strings.Contains(heard.String(), "entry") {
			t.Errorf("the other reader heard %d lines, or an entry of the journal", n)
		}
	})
}

func TestAPrivateHandoffLeavesNothingOnTheClipboard(t *testing.T) {
	const private, done = `{"action":"handoff","note":"sign in","private":true}`, `{"action":"release"}`
	inRoom(t, func(r *room) {
		for name, end := range map[string]func(){
			"done":    func() { r.want(ana, "console", done, "free") },
			"run out": func() { time.Sleep(2 * time.Hour) },
		} {
			r.want(agent, "console", private, "handed off")
			r.copying.Lock()
			r.clipboard = "hunter2"
			r.copying.Unlock()
			end()
			synctest.Wait()
			if r.clipboard != "" {
				t.Errorf("%s: the clipboard holds %q", name, r.clipboard)
			}
		}

		r.want(agent, "console", private, "handed off")
		r.clipboard, r.broken = "hunter2", action.Errorf(action.Unavailable, "no link")
		r.want(ana, "console", done, "free")
		r.Close()
		r.open()
		r.want(agent, "clipboard", `{}`, "unavailable")
		r.want(agent, "exec", `{"command":"xclip -o"}`, "unavailable")
		r.broken = nil
		r.want(agent, "clipboard", `{}`, "passed")
		if r.clipboard != "" {
			t.Errorf("after a restart the clipboard holds %q", r.clipboard)
		}

		r.want(agent, "console", private, "handed off")
		r.clipboard = "hunter2"
		r.Close()
		os.WriteFile(filepath.Join(r.home, "screens.db"), []byte(strings.Repeat("no database ", 500)), 0o600)
		r.open()
		r.want(agent, "clipboard", `{}`, "passed")
		if r.clipboard != "" {
			t.Errorf("after the hand-off was lost with its database, the clipboard holds %q", r.clipboard)
		}

		r.want(agent, "console", `{"action":"handoff","note":"copy the code"}`, "handed off")
		r.clipboard = "for the agent"
		r.want(ana, "console", done, "free")
		r.want(agent, "clipboard", `{}`, "passed")
		if r.clipboard == "" {
			t.Error("an open hand-off emptied the clipboard")
		}
	})
}
