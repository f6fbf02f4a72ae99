package steps

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

// bench is a runner over a gate that records its calls.
type bench struct {
	*Runner
	t     *testing.T
	mux   *dispatch.Mux
	calls []string
	// answer may change a reply, or fail the call.
	answer func(*action.Call, *action.Reply) error
}

func newBench(t *testing.T) *bench {
	b := &bench{t: t, mux: dispatch.NewMux()}
	jobs := &dispatch.Jobs{}
	b.Runner = &Runner{Limits: action.DefaultLimits, Jobs: jobs,
		LetGo: func(_ context.Context, computer string) { b.calls = append(b.calls, "let go of "+computer) },
		Do: func(_ context.Context, call *action.Call) (*action.Reply, error) {
			if call.Actor != (action.Actor{Name: "mcp:probe"}) {
				t.Errorf("a step's actor is %+v", call.Actor)
			}
			b.calls = append(b.calls, call.Verb.Name+" "+action.JSON(call.Request))
			reply := &action.Reply{Result: call.Verb.NewResult(), Effect: &action.Effect{}}
			if exec, ok := call.Request.(*action.ExecRequest); ok {
				reply.Result = &action.Output{Stdout: exec.Command}
			}
			if b.answer != nil {
				return reply, b.answer(call, reply)
			}
			return reply, nil
		}}
	b.Register(b.mux)
	jobs.Register(b.mux)
	b.mux.Start()
	t.Cleanup(func() { jobs.Close(nil) })
	return b
}

func (b *bench) call(verb *action.Verb, args string) (*action.Reply, error) {
	request, err := verb.Decode([]byte(args))
	if err != nil {
		return nil, err
	}
	call := &action.Call{Verb: verb, Request: request, Actor: action.Actor{Name: "mcp:probe"}, Budget: action.CoreBudget}
	return b.mux.Do(b.t.Context(), call)
}

func (b *bench) run(args string) *action.Reply {
	b.t.Helper()
	reply, err := b.call(action.RunSteps, args)
	if err != nil {
		b.t.Fatalf("%s: %v", args, err)
	}
	return reply
}

const saves = `{"do":"exec","command":"7","save":{"v":"stdout"}}`

func TestABadStepIsNamedAndNothingRuns(t *testing.T) {
	for step, want := range map[string]string{
		`{}`:                                            `"do" is missing`,
		`{"do":"clik"}`:                                 `did you mean "click"`,
		`{"do":"{{v}}"}`:                                `no verb "{{v}}"`,
		`{"do":"resume_all"}`:                           "cannot be a step",
		`{"do":"attach"}`:                               "cannot be a step",
		`{"do":"run_steps","steps":[]}`:                 "cannot be a step",
		`{"do":"use","procedure":"main"}`:               "use does not say which skill",
		`{"do":"ask"}`:                                  "ask needs a run in the background",
		`{"do":"click","name":"a","cont":2}`:            `did you mean "count"`,
		`{"do":"look","optinal":true}`:                  `did you mean "optional"`,
		`{"do":"exec","cmd":["a"],"cdw":"/"}`:           `unknown argument "cdw"`,
		`{"do":"key","keys":["ctrl","nope"]}`:           `no key "nope"`,
		`{"do":"look","computer":"a b"}`:                "cannot name a computer",
		`{"do":"computer","action":"destroy"}`:          "needs the name",
		`{"do":"click_element","selector":{"nme":"a"}}`: `did you mean "name"`,
		`{"do":"click_element","selector":{}}`:          "which element",
		`{"do":"element","action":"set_value","selector":{"name":"a"}}`:    "needs a value",
		`{"do":"check","file":"a","window":"b"}`:                           "exactly one",
		`{"do":"check","pixel":{"x":1,"y":1,"color":"red"}}`:               "pixel.color",
		`{"do":"click","x":1,"y":1,"frame":"none"}`:                        `no frame "none"`,
		`{"do":"click","x":1,"y":1,"frame":"flat"}`:                        "frames.flat: scale is 0",
		`{"do":"look","expect":{"until":"text"}}`:                          "expect: until=text",
		`{"do":"look","save":{"a b":""}}`:                                  `save: "a b"`,
		`{"do":"click","ref":"{{v}}","button":"up"}`:                       `button cannot be "up"`,
		`{"do":"scroll","ref":"{{v}}"}`:                                    `"direction" is missing`,
		`{"do":"click","locator":{"role":"a","name":"{{v}}","exat":true}}`: `"locator.exat"`,
		`{"do":"click","x":"{{v}}","y":"{{w}}"}`:                           `y cannot be "{{w}}"`,
		`{"do":"type","text":"{{v}}","sumbit":true}`:                       `unknown argument "sumbit"`,
		`{"do":"type","text":"` + strings.Repeat("a", 100_001) + `"}`:      "typed_characters",
	} {
		b := newBench(t)
		_, err := b.call(action.RunSteps, `{"frames":{"flat":{"origin":[0,0],"scale":0}},"steps":[`+saves+`,`+step+`]}`)
		if text := fmt.Sprint(err); !strings.Contains(text, "step 2 of 2") || !strings.Contains(text, want) || b.calls != nil {
			t.Errorf("%.80s: after %v, want %q in:\n%s", step, b.calls, want, text)
		}
	}
	if _, err := newBench(t).call(action.RunSteps, `{"steps":[`+strings.Repeat(saves+",", 200)+saves+`]}`); !action.Is(err, action.LimitExceeded) {
		t.Errorf("201 steps gave %v", err)
	}
}

func TestWhatDependsOnAVariableIsCheckedAtItsStep(t *testing.T) {
	for step, want := range map[string]string{
		`{"do":"click","x":"{{v}}"}`:               "x and y go together",
		`{"do":"click","ref":"e{{v}}","count":99}`: "count is 99",
	} {
		b := newBench(t)
		run := b.run(`{"steps":[` + saves + `,` + step + `]}`).Run()
		failure := run.Steps[1].Error
		if len(b.calls) != 1 || failure.Code != action.Invalid || !strings.Contains(failure.Message, want) {
			t.Errorf("%s gave %v, after %v", step, failure, b.calls)
		}
	}
}

func TestAnyArgumentCanBeAVariable(t *testing.T) {
	for _, step := range []string{
		`{"do":"window","action":"{{v}}","window":"{{v}}","width":"{{v}}","height":"{{v}}"}`,
		`{"do":"window","action":"resize","title":"a","w":"{{v}}","h":"{{v}}"}`,
		`{"do":"window","action":"resize","title":"a","w":1,"h":1,"frame":"f"}`,
		`{"do":"drag","path":"{{v}}","smooth":"{{v}}","button":"{{v}}"}`,
		`{"do":"drag","path":[["{{v}}",1],"{{v}}"],"stepMs":"{{v}}","frame":"f"}`,
		`{"do":"look","region":"{{v}}","scale":"{{v}}","computer":"{{v}}"}`,
		`{"do":"exec","argv":"{{v}}","env":["{{v}}","A={{v}}"]}`,
		`{"do":"exec","cmd":["{{v}}"],"env":"{{v}}"}`,
		`{"do":"key","keys":"ctrl+{{v}}"}`,
		`{"do":"wait","until":"port","value":"{{v}}"}`,
		`{"do":"click_element","selector":"{{v}}"}`,
		`{"do":"check","pixel":"{{v}}"}`,
		`{"do":"check","element":"{{v}}"}`,
		`{"do":"check","pixel":{"x":"{{v}}","y":1,"color":"#ff00{{v}}"}}`,
		`{"do":"look","save":{"r":"ref"},"expect":{"until":"gone","ref":"{{r}}"}}`,
	} {
		request, err := action.RunSteps.Decode([]byte(`{"frames":{"f":{"origin":"{{v}}","scale":"{{v}}"}},"steps":[` + saves + `,` + step + `]}`))
		if err == nil {
			_, err = (&Runner{Limits: action.DefaultLimits}).Compile(t.Context(), request.(*action.StepsRequest))
		}
		if err != nil {
			t.Errorf("%s: %v", step, err)
		}
	}
}

func TestWhatStepsAskFor(t *testing.T) {
	for _, c := range []struct{ args, want string }{
		{`"steps":[{"do":"Type","text":12345678901234567891,"ref":null}]`, `type {"text":"12345678901234567891"}`},
		{
			`"computer":"A","steps":[{"do":"move","x":1,"y":2,"computer":"b"},{"do":"clipboard"}]`,
			`click {"x":1,"y":2,"count":0,"computer":"b"}; clipboard {"computer":"a"}`,
		},
		{`"dialect":"capsulate","steps":[{"do":"type","text":"a"}]`, `type {"text":"a","no_wait":true}`},
		{`"dialect":"capsulate","steps":[{"do":"exec","command":"a b"}]`, `exec {"command":"a b"}`},
		{`"steps":[{"do":"element","action":"focus","selector":"#a"}]`, `element {"action":"focus","selector":"#a"}`},
		{
			`"frames":{"f":{"origin":[10,20],"scale":2}},"steps":[{"do":"look","region":"[1,2,3,4.5]","frame":"f"},` +
				`{"do":"drag","x":0,"y":0,"to_x":"1","to_y":1,"frame":"f"}]`,
			`look {"region":{"x":12,"y":24,"width":6,"height":9}}; drag {"x":10,"y":20,"to_x":12,"to_y":22}`,
		},
		// A verb that both dialects have is read in the one that knows its fields.
		{`"steps":[{"do":"drag","x1":1,"y1":2,"x2":3,"y2":4},{"do":"key","keys":["ctrl","a"]}]`, `drag {"x":1,"y":2,"to_x":3,"to_y":4}; key {"keys":"ctrl+a"}`},
		{`"dialect":"capsulate","steps":[{"do":"window","action":"list"},{"do":"click","name":"a"}]`, `window {"action":"list"}; click {"name":"a"}`},
		// What a variable holds is not read for further ones.
		{`"steps":[{"do":"exec","command":"{{b}}","save":{"a":"stdout","b":"exitCode"}},{"do":"type","text":"{{a}} {{ b }} {{c}}"}]`,
			`exec {"command":"{{b}}"}; type {"text":"{{b}} 0 {{c}}"}`},
		// A variable that was not saved is not typed as its name.
		{`"steps":[{"do":"exec","command":"a","save":{"a":"nothing"},"optional":true},{"do":"type","text":"{{a}}"}]`, `exec {"command":"a"}`},
	} {
		b := newBench(t)
		b.run("{" + c.args + "}")
		if strings.Join(b.calls, "; ") != c.want {
			t.Errorf("got  %s\nwant %s", strings.Join(b.calls, "; "), c.want)
		}
	}
}

func TestEveryCoreToolIsAStep(t *testing.T) {
	for _, verb := range action.Verbs {
		if is := checkVerb(verb.Name) == nil; verb.Core && verb != action.RunSteps && !is || is && (verb.Operator || verb.Streams) {
			t.Errorf("%s is a step: %v", verb.Name, is)
		}
	}
}

func TestALongRunGoesOnAsAJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t)
		long := `{"steps":[{"do":"key","keys":"a","hold":"press"},` + strings.Repeat(`{"do":"pause","ms":99999},`, 6) + `{"do":"exec","command":"the end"}]}`
		began := time.Now()
		job := b.run(long).Run().Job
		if time.Since(began) != action.CoreBudget.Patience || job == "" {
			t.Fatalf("after %v the job is %q", time.Since(began), job)
		}
		if _, err := b.call(action.Wait, `{"until":"job","timeout_s":1,"job":"`+job+`"}`); !strings.Contains(fmt.Sprint(err), "step 6 of 8") {
			t.Errorf("a short wait gave %v", err)
		}
		reply, err := b.call(action.Wait, `{"until":"job","job":"`+job+`"}`)
		if err != nil || reply.Failed() || !strings.Contains(reply.Text(), "the end") || len(b.calls) != 2 {
			t.Fatalf("%+v, %v, after %v", reply, err, b.calls)
		}

		job = b.run(long).Run().Job
		if _, err := b.call(action.Process, `{"action":"kill","job":"`+job+`"}`); err != nil || !slices.Equal(b.calls[3:], []string{"let go of default"}) {
			t.Fatalf("%v, after %v", err, b.calls)
		}
		if reply, _ := b.call(action.Wait, `{"until":"job","job":"`+job+`"}`); !reply.Failed() || reply.Run().StopReason != action.StopCancelled {
			t.Errorf("a killed run reports:\n%s", reply.Text())
		}
	})
}

func TestAReportFitsAndKeepsTheFailure(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	noise := func() string {
		return strings.Repeat(strings.Repeat("é", random.IntN(200))+"\n", random.IntN(1<<random.IntN(8)))
	}
	for range 60 {
		b, count := newBench(t), 1+random.IntN(1<<random.IntN(9))%200
		b.answer = func(_ *action.Call, reply *action.Reply) error {
			reply.Result, reply.Effect = &action.LookResult{Content: noise()}, &action.Effect{Events: []string{noise()}}
			if random.IntN(4) == 0 {
				reply.Image = &action.Image{Data: make([]byte, random.IntN(700_000))}
			}
			switch {
			case len(b.calls) == count:
				return action.Errorf(action.Covered, "the cause %s", noise()).Then("the cure")
			case len(b.calls) < count && random.IntN(5) == 0:
				return action.Errorf(action.NotFound, "%s", noise())
			}
			return nil
		}
		reply := b.run(`{"observe":"outline","steps":[` + strings.Repeat(`{"do":"look","optional":true},`, count-1) + `{"do":"look"}]}`)
		text := reply.Text()
		images, _ := json.Marshal(reply.Images())
		if len(text) > action.CoreBudget.TextBytes || !utf8.ValidString(text) || len(reply.Images()) > 3 || len(text)+len(images) > 1_000_000 ||
			!strings.Contains(text, fmt.Sprint(count, ". look: covered: the cause")) || !strings.Contains(text, "Next: the cure") || !reply.Failed() {
			t.Fatalf("%d steps gave %d bytes of images, and %d of text:\n%s", count, len(images), len(text), text)
		}
	}
}

func TestOnlyTheLastInputKeepsItsEffectWhole(t *testing.T) {
	b := newBench(t)
	b.answer = func(call *action.Call, reply *action.Reply) error {
		reply.Result, reply.Effect = action.Donef("Done."), nil
		if click, ok := call.Request.(*action.ClickRequest); ok {
			page := slices.Repeat([]action.Element{{Ref: "e1", Role: "link", Name: "After " + click.Name}}, 50)
			reply.Effect = &action.Effect{Added: append(page, action.Element{Ref: "e2", Role: "alert", Name: "Alert " + click.Name})}
		}
		return nil
	}
	text := b.run(`{"steps":[{"do":"click","name":"a"},{"do":"click","name":"b"},{"do":"wait","until":"stable"}]}`).Text()
	if strings.Contains(text, "After a") || !strings.Contains(text, "Alert a") || strings.Count(text, "After b") != 50 {
		t.Errorf("the report should have the first click's alert alone, and all of the second's effect:\n%s", text)
	}
}

func TestStepsWithOnceAreLeftOutOnlyIfTheFirstFindsNoTarget(t *testing.T) {
	const list = `[{"do":"click","name":"a","once":"in"},{"do":"click","name":"b","once":"in"},{"do":"click","name":"c"}]`
	var written []action.Step
	json.Unmarshal([]byte(list), &written)
	spec := &action.Spec{Procedures: map[string]action.Procedure{action.MainProcedure: {Steps: written}}}
	for _, c := range []struct {
		failing string
		code    action.Code
		want    string
	}{{"", "", "abc"}, {"a", action.NotFound, "ac"}, {"a", action.Ambiguous, "a"}, {"b", action.NotFound, "ab"}} {
		for _, steps := range []string{list, `[{"do":"use","skill":"s"}]`} {
			b, clicked := newBench(t), ""
			b.Skills = func(context.Context, string, int) (*Skill, error) { return &Skill{Name: "s", Spec: spec}, nil }
			b.answer = func(call *action.Call, _ *action.Reply) error {
				name := call.Request.(*action.ClickRequest).Name
				clicked += name
				if name == c.failing {
					return action.Errorf(c.code, "no")
				}
				return nil
			}
			result := b.run(`{"steps":` + steps + `}`).Result.(*action.StepsResult)
			if clicked != c.want || (result.StopReason == "") != strings.HasSuffix(c.want, "c") {
				t.Errorf("%s with %s at %q: clicked %q, and stopped by %q", steps, c.code, c.failing, clicked, result.StopReason)
			}
		}
	}
}
