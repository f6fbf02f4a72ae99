package gate

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/policy/approval"
	"github.com/cubicle-computer/cubicle/internal/policy/stop"
)

// world is what lies round a gate.
type world struct {
	*dispatch.Mux
	stop    *stop.Switch
	present bool
	// Holds reports whether a screen is the owner's alone.
	Holds          func(string) bool
	events         []string
	entries        []action.Entry
	halted, isReal bool
	// password says that all text goes into a password field.
	password bool
	// begun holds the arguments that were written before their calls.
	begun              string
	letGo              atomic.Int32
	noJournal, noLatch error
	held               error
	during             func(context.Context) error
	// answers has safety and approve carried out.
	answers bool
	// finishing guards entries against calls that end at once.
	finishing sync.Mutex
}

func (w *world) Begin(e *action.Entry) error {
	w.begun += string(e.Arguments)
	w.events = append(w.events, "begin")
	return w.noJournal
}

func (w *world) Finish(e *action.Entry) {
	w.finishing.Lock()
	defer w.finishing.Unlock()
	w.entries = append(w.entries, *e)
}

func (w *world) Halted(context.Context) (bool, error) { return w.halted, nil }
func (w *world) SetHalted(_ context.Context, halted bool) error {
	if w.noLatch == nil {
		w.halted = halted
	}
	return w.noLatch
}

func (w *world) Admit(context.Context, *action.Call) (func(*action.Reply), error) {
	return func(*action.Reply) {}, w.held
}
func (w *world) Real(string) bool                     { return w.isReal }
func (w *world) PushSettings(context.Context, string) { w.events = append(w.events, "retold") }
func (w *world) Names() []string                      { return []string{"default"} }
func (w *world) Variables(string) action.Env          { return nil }
func (w *world) Narrows(*action.Call) bool            { return false }
func (w *world) LetGo(context.Context, string)        { w.letGo.Add(1) }

func (w *world) open(opts Options) *world {
	w.Mux = dispatch.NewMux()
	opts.Journal, opts.Computers, opts.Screens, opts.Limits = w, w, w, action.DefaultLimits
	opts.Calls = &dispatch.Calls{}
	opts.Present = func() bool { return w.present }
	opts.Desk = approval.New(approval.Options{MaxMinutes: 60, Calls: opts.Calls, Events: &dispatch.Events{}})
	opts.Desk.Attach(w)
	w.stop, _ = stop.Open(context.Background(), stop.Options{Mux: w.Mux, Calls: opts.Calls, Events: &dispatch.Events{}, Latch: w, Questions: opts.Desk})
	opts.Stop = w.stop
	w.Holds = OwnerOnly(w.stop, opts.Desk, w)
	g := New(opts)

	// The real handlers take the place of this one where a test needs them.
	w.Handle(func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		if w.during != nil && call.Verb.Guest {
			return nil, w.during(ctx)
		}
		w.events = append(w.events, "done")
		return &action.Reply{Result: call.Verb.NewResult(), Frame: "f1", Target: &action.Element{Ref: "e1"}, Effect: &action.Effect{}, Password: w.password}, nil
	}, dispatch.Operations(action.Verbs...)...)
	w.stop.Register(func(context.Context, bool) *action.Reply {
		w.events = append(w.events, "done")
		return &action.Reply{Result: &action.Done{}}
	})
	if w.answers {
		g.Register(w.Mux)
	}
	w.Start(g.Check)
	return w
}

func (w *world) carriedOut() bool { return slices.Contains(w.events, "done") }

func callOf(t *testing.T, name, args string) *action.Call {
	t.Helper()
	verb, _ := action.Lookup(name)
	request, err := verb.Decode([]byte(args))
	if err != nil {
		t.Fatalf("%s %s: %v", name, args, err)
	}
	return &action.Call{Verb: verb, Request: request, Actor: action.Actor{Name: "cli", Operator: true}, Streams: &action.Streams{}}
}

// What the gate must make of a call. This is stated here, not derived from the verbs, so that a wrong class shows.
type kind int

const (
	read kind = iota
	change
	// A brake goes on whatever is refused, but for a dry run. A control goes on then too.
	brake
	control
	resume
	// A question is real in a dry run, and is no action. A surrender is an agent's control.
	question
	surrender
	// A backup is a change that a person can make under the stop switch.
	backup
)

var samples = map[string]map[string]kind{
	"look":      {`{}`: read, `{"show":"menus"}`: change, `{"save_to":"a.png"}`: change},
	"click":     {`{"ref":"e1"}`: change},
	"type":      {`{"text":"a"}`: change},
	"key":       {`{"keys":"a"}`: change},
	"scroll":    {`{"direction":"up"}`: change},
	"drag":      {`{"from_ref":"e1","to_ref":"e2"}`: change},
	"element":   {`{"action":"focus","ref":"e1"}`: change},
	"fill":      {`{"fields":[{"ref":"e1","value":"a"}]}`: change},
	"open":      {`{"target":"a"}`: change},
	"window":    {`{"action":"list"}`: read, `{"action":"close"}`: change},
	"clipboard": {`{}`: read, `{"text":""}`: change},
	"browser":   {`{"action":"tabs"}`: read, `{"action":"eval","expression":"1"}`: change},
	"wait":      {`{"until":"stable"}`: read},
	"exec":      {`{"command":"true"}`: change},
	"process":   {`{"action":"list"}`: read, `{"action":"write","job":"j1","text":"y"}`: change},
	"read_file": {`{"path":"a"}`: read}, "write_file": {`{"path":"a","content":""}`: change},
	"edit_file": {`{"path":"a","old_text":"a","new_text":""}`: change},
	"computer": {`{"action":"list"}`: read, `{"action":"status"}`: read, `{"action":"launch"}`: change, `{"action":"start"}`: change,
		`{"action":"set_env","env":"A=1"}`: change, `{"action":"network","network":"off"}`: change, `{"action":"secrets"}`: read,
		`{"action":"catalog"}`: read, `{"action":"resume"}`: change, `{"action":"reset","computer":"a"}`: change,
		`{"action":"install","bundle":"dev"}`: change, `{"action":"suspend"}`: brake,
		`{"action":"stop"}`: brake, `{"action":"destroy","computer":"a"}`: brake},
	"network": {`{"action":"status"}`: read, `{"action":"allow","rules":"a.test"}`: change, `{"action":"set","rules":"on"}`: change,
		`{"action":"set","rules":"off"}`: control, `{"action":"deny","rules":"a.test"}`: control},
	"set_secret": {`{"name":"a"}`: change}, "remove_secret": {`{"name":"a"}`: control},
	"port": {`{"port":80}`: change},
	"cdp":  {`{}`: change}, "devtools": {`{}`: change},
	"signin": {`{"action":"export"}`: change, `{"action":"import","state":{"cookies":[]}}`: change},
	"find":   {`{}`: read}, "catch_up": {`{}`: read}, "inspect": {`{}`: read},
	"lesson": {`{"action":"list"}`: read, `{"action":"start"}`: change}, "say": {`{"text":"a"}`: read},
	"snapshot": {`{"action":"list"}`: read, `{"action":"diff"}`: read, `{"action":"save"}`: backup, `{"action":"restore"}`: change,
		`{"action":"fork"}`: change},
	"console": {`{"action":"status"}`: read, `{"action":"say","note":"a"}`: read, `{"action":"handoff","note":"a"}`: change,
		`{"action":"share","port":80}`: change, `{"action":"record"}`: change, `{"action":"pace","mode":"fast"}`: change,
		`{"action":"link"}`: brake, `{"action":"take"}`: brake, `{"action":"release"}`: brake, `{"action":"revoke"}`: brake},
	"skill": {`{"action":"list"}`: read, `{"action":"status","run":"run-a"}`: read, `{"action":"export","name":"a"}`: read,
		`{"action":"export","name":"a","path":"a.zip"}`: change, `{"action":"save","name":"a"}`: change, `{"action":"run","name":"a"}`: change,
		`{"action":"retry","run":"run-a"}`: change, `{"action":"approve","name":"a","version":1}`: change, `{"action":"cancel","run":"run-a"}`: brake},
	"hud": {`{}`: read}, "monitor": {`{"action":"status"}`: read, `{"action":"read"}`: read, `{"action":"start"}`: change,
		`{"action":"stop"}`: brake, `{"action":"clear"}`: brake},
	"safety": {`{"action":"status"}`: read, `{"action":"request"}`: question, `{"action":"reset_counters"}`: question, `{"action":"revoke"}`: surrender},
	"approve": {
		`{"action":"status"}`:         read,
		`{"action":"grant"}`:          resume,
		`{"action":"reset_counters"}`: resume,
		`{"action":"deny"}`:           control,
		`{"action":"revoke"}`:         control,
	},
	"presence": {`{"action":"status"}`: read, `{"action":"check"}`: change, `{"action":"delete","name":"a"}`: change},
	"face":     {`{"action":"status"}`: read, `{"action":"check"}`: read, `{"action":"delete","name":"a"}`: control},
	"timeline": {`{}`: read}, "stored_frame": {`{"id":"f"}`: read}, "trace": {`{}`: read},
	"trajectory": {`{}`: read}, "episode": {`{"action":"start","name":"a"}`: read, `{"action":"end"}`: read},
	"list_files": {`{}`: read}, "thumbnail": {`{}`: read}, "watch": {`{"input":true}`: read}, "sound": {`{}`: read}, "events": {`{}`: read},
	"save_template": {`{"name":"a"}`: change}, "export": {`{"name":"a"}`: change}, "import": {`{}`: change},
	"attach": {`{}`: change}, "upload": {`{"path":"a"}`: change}, "download": {`{"path":"a"}`: read},
	"stop_all": {`{}`: control}, "resume_all": {`{}`: resume}, "build_image": {`{}`: change}, "journal": {`{}`: read},
	"storage": {`{"action":"usage"}`: read, `{"action":"prune"}`: change, `{"action":"delete_volume","volume":"a"}`: change},
	"pool":    {`{"action":"list"}`: read, `{"action":"set","name":"a","count":1}`: change},
	"kept":    {`{"action":"list"}`: read, `{"action":"undo","computer":"a"}`: backup, `{"action":"purge","all":true}`: control},
	"serve":   {`{"action":"status"}`: read, `{"action":"start"}`: change, `{"action":"reset"}`: control},
	"token":   {`{"action":"list"}`: read, `{"action":"create","name":"a"}`: change, `{"action":"revoke","name":"a"}`: control},
	"links":   {`{"action":"list"}`: read, `{"action":"owner"}`: control, `{"action":"revoke","all":true}`: control},
	"daemon":  {`{"action":"status"}`: read, `{"action":"exit"}`: control, `{"action":"down"}`: control},
}

func TestNoVerbGoesRoundTheGate(t *testing.T) {
	for _, verb := range action.Verbs {
		if len(samples[verb.Name]) == 0 && verb != action.RunSteps { // Each of its steps meets the gate.
			t.Errorf("%s has no sample: say here what the gate must make of it", verb.Name)
		}
		for args, k := range samples[verb.Name] {
			whenHalted := k != change && k != question
			if k == backup {
				k = change
				try := (&world{halted: true}).open(Options{})
				call := callOf(t, verb.Name, args)
				call.Actor = action.Actor{}
				refusal := action.Halted
				if verb.Operator {
					refusal = action.Denied
				}
				if _, err := try.Do(t.Context(), call); !action.Is(err, refusal) {
					t.Errorf("%s %s by an agent when halted gave %v", verb.Name, args, err)
				}
			}
			// try makes the call, and checks that it is either carried out or ends as refusal says.
			try := func(when string, w *world, actor action.Actor, passes bool, refusal string) {
				t.Helper()
				call := callOf(t, verb.Name, args)
				call.Actor, w.events, w.entries = actor, nil, nil
				reply, err := w.Do(t.Context(), call)
				want := refusal
				if passes {
					want = action.OutcomeOK
				}
				quiet := verb.Operator || slices.Contains(strings.Fields("lesson inspect events thumbnail skill safety timeline stored_frame"), verb.Name)
				unrecorded := passes && quiet && k == read
				if w.carriedOut() != passes || (err == nil && !reply.DryRun) != passes || !unrecorded && (len(w.entries) != 1 || w.entries[0].Outcome != want) {
					t.Errorf("%s %s %s: events %v, error %v, entries %+v; want %s", verb.Name, args, when, w.events, err, w.entries, want)
				}
				if passes && k != read && w.events[0] != "begin" {
					t.Errorf("%s %s %s was carried out before it was recorded", verb.Name, args, when)
				}
			}
			operator := action.Actor{Operator: true}
			try("by the operator", new(world).open(Options{}), operator, true, "")
			try("by an agent", new(world).open(Options{}), action.Actor{}, !verb.Operator, "permission_denied")
			try("when halted", (&world{halted: true}).open(Options{}), operator, whenHalted, "halted")
			try("under its own kill switch", new(world).open(Options{}), action.Actor{Operator: true, Strict: action.Strictness{Halted: true}}, whenHalted, "halted")
			try("in a dry run", new(world).open(Options{DryRun: true}), operator, k != change && k != brake, "dry_run")
			try("in its own dry run", new(world).open(Options{}), action.Actor{Operator: true, DryRun: true}, k != change && k != brake, "dry_run")
			try("with no journal", (&world{noJournal: errors.New("disk full")}).open(Options{}), operator, k != change && k != resume && k != question, "unavailable")
			try("when the screen's holder refuses", (&world{held: action.Errorf(action.HumanInControl, "held")}).open(Options{}), operator, false, "human_in_control")
			if !verb.Operator {
				// The library of skills is on no computer.
				free := k != change && args != `{"action":"destroy","computer":"a"}` ||
					verb == action.SkillVerb && !strings.Contains(args, `"run","name"`) && !strings.Contains(args, "path") ||
					action.ComputerOf(callOf(t, verb.Name, args).Request) == ""
				try("on a real desktop", (&world{isReal: true}).open(Options{}), action.Actor{}, free, "approval_required")
				try("with approval on", new(world).open(Options{Safety: config.Safety{Approval: config.On}}), action.Actor{}, free, "approval_required")
				try("with the bypass", (&world{isReal: true}).open(Options{Safety: config.Safety{Bypass: true}}), action.Actor{}, true, "")
			}
			try("by hand on a real desktop", (&world{isReal: true}).open(Options{}), operator, true, "")
			limited := new(world).open(Options{RateLimit: 1})
			try("within the rate", limited, operator, true, "")
			try("over the rate", limited, operator, k != change, "rate_limited")
		}
	}
}

func TestBadRequestsStopAtTheGate(t *testing.T) {
	for _, c := range []struct {
		verb    *action.Verb
		request action.Request
		want    action.Code
	}{
		{action.Click, &action.ClickRequest{}, action.Invalid},
		{action.ComputerVerb, &action.ComputerRequest{Action: "explode"}, action.Invalid},
		{action.Look, &action.LookRequest{On: action.On{Computer: "../a"}}, action.Invalid},
		{action.Attach, &action.AttachRequest{}, action.Invalid},
		{&action.Verb{Name: "_configure"}, &action.LookRequest{}, action.Invalid},
		{action.Type, &action.TypeRequest{Text: strings.Repeat("a", 100_001)}, action.LimitExceeded},
		{action.Exec, &action.ExecRequest{Command: "cat", Stdin: strings.Repeat("a", 16<<20)}, action.LimitExceeded},
	} {
		w := new(world).open(Options{})
		if _, err := w.Do(t.Context(), &action.Call{Verb: c.verb, Request: c.request}); !action.Is(err, c.want) || w.carriedOut() {
			t.Errorf("%s gave %v, want %s", c.verb.Name, err, c.want)
		}
	}
}

func TestTheEntryHoldsWhatReplayNeeds(t *testing.T) {
	w := new(world).open(Options{})
	w.Do(t.Context(), callOf(t, "click", `{"name":"Save","computer":"Work"}`))
	if e := w.entries[0]; e.Actor != "cli" || e.Computer != "work" || e.Verb != "click" || !strings.Contains(string(e.Arguments), "Save") ||
		e.Target.Ref != "e1" || e.Effect == nil || e.Frame != "f1" {
		t.Errorf("%+v", e)
	}
}

func TestTheStopSwitchCancelsAndLatches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := new(world).open(Options{})
		stopped := make(chan struct{})
		w.during = func(ctx context.Context) error { <-ctx.Done(); <-stopped; return context.Cause(ctx) }
		var cut error
		go func() { _, cut = w.Do(t.Context(), callOf(t, "type", `{"text":"a"}`)) }()
		synctest.Wait()
		w.Do(t.Context(), callOf(t, "stop_all", `{}`))
		close(stopped)
		synctest.Wait()
		if !action.Is(cut, action.Halted) || !w.open(Options{}).stop.Halted() {
			t.Errorf("the call under way gave %v; after a restart halted is %v", cut, w.stop.Halted())
		}
		w.Do(t.Context(), callOf(t, "resume_all", `{}`))
		if w.stop.Halted() || w.halted {
			t.Error("resume_all did not clear it")
		}
	})
}

func TestTheStopSwitchFailsClosed(t *testing.T) {
	w := (&world{noLatch: errors.New("disk full")}).open(Options{})
	if reply, err := w.Do(t.Context(), callOf(t, "stop_all", `{}`)); err != nil || !w.stop.Halted() || !strings.Contains(reply.Text(), "disk full") {
		t.Errorf("stop_all gave %v, %v", reply, err)
	}
	if _, err := w.Do(t.Context(), callOf(t, "resume_all", `{}`)); err == nil || !w.stop.Halted() {
		t.Errorf("resume_all gave %v", err)
	}
}

func TestTheRateSlidesForEachComputer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := new(world).open(Options{RateLimit: 2})
		for i, step := range []struct {
			after          time.Duration
			computer, want string
		}{{0, "a", ""}, {40, "a", ""}, {5, "A", "in 15 s"}, {0, "b", ""}, {15, "a", ""}, {0, "a", "in 40 s"}} {
			time.Sleep(step.after * time.Second)
			_, err := w.Do(t.Context(), callOf(t, "key", `{"keys":"a","computer":"`+step.computer+`"}`))
			if (err == nil) != (step.want == "") || err != nil && !strings.Contains(err.Error(), step.want) {
				t.Errorf("step %d gave %v, want %q", i, err, step.want)
			}
		}
	})
}

func TestNoEntryHoldsWhatMayBeAPassword(t *testing.T) {
	typed := []string{`type {"text":"hunter2"}`, `key {"keys":"h u n t e r 2"}`, `element {"action":"set_value","ref":"e1","value":"hunter2"}`}
	lost := func(context.Context) error { return action.Errorf(action.NotFound, "no such field") }
	for _, c := range []struct {
		when  string
		world *world
		opts  Options
		calls []string
		kept  bool
	}{
		{"in a plain field", &world{}, Options{}, typed, true},
		{"in a password field", &world{password: true}, Options{}, typed, false},
		{"when the field is not found", &world{during: lost}, Options{}, typed, false},
		{"when halted", &world{halted: true}, Options{}, typed, false},
		{"in a dry run", &world{}, Options{DryRun: true}, typed, false},
		{"hidden or copied", &world{}, Options{}, []string{`type {"text":"hunter2","hide":true}`, `clipboard {"text":"hunter2"}`}, false},
	} {
		w := c.world.open(c.opts)
		for i, written := range c.calls {
			verb, args, _ := strings.Cut(written, " ")
			w.Do(t.Context(), callOf(t, verb, args))
			if got := string(w.entries[i].Arguments); strings.Contains(strings.ReplaceAll(got, " ", ""), "hunter2") != c.kept {
				t.Errorf("%s %s left %s", written, c.when, got)
			}
		}
		if strings.Contains(strings.ReplaceAll(w.begun, " ", ""), "hunter2") {
			t.Errorf("%s: the text was written before anyone knew where it goes: %s", c.when, w.begun)
		}
	}
	w := (&world{halted: true}).open(Options{})
	w.Do(t.Context(), callOf(t, "key", `{"keys":"ctrl+s Return"}`))
	if got := string(w.entries[0].Arguments); !strings.Contains(got, "ctrl+s Return") {
		t.Errorf("a refused shortcut left %s", got)
	}
}
