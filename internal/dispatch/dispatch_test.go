package dispatch_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

func succeed(context.Context, *action.Call) (*action.Reply, error) { return &action.Reply{}, nil }

func callOf(request action.Request) *action.Call {
	return &action.Call{Verb: action.VerbOf(request), Request: request}
}

func TestEachOperationNeedsExactlyOneHandler(t *testing.T) {
	for _, c := range []struct {
		registered []string
		sound      bool
	}{
		{[]string{"click", "type"}, true},
		{[]string{"click"}, false},
		{[]string{"click", "type", "type"}, false},
		{[]string{"click", "type", "tpye"}, false},
	} {
		mux := dispatch.NewMux()
		mux.Handle(succeed, c.registered...)
		if err := mux.Verify([]string{"click", "type"}); (err == nil) != c.sound {
			t.Errorf("%v gave %v", c.registered, err)
		}
	}
}

func TestAnEarlyCallWaitsForTheChecks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		mux := dispatch.NewMux()
		mux.Handle(succeed, "click")
		answer := make(chan error)
		go func() {
			_, err := mux.Do(t.Context(), callOf(&action.ClickRequest{}))
			answer <- err
		}()
		synctest.Wait()

		mux.Start(func(action.Handler) action.Handler {
			return func(context.Context, *action.Call) (*action.Reply, error) {
				return nil, action.Errorf(action.Denied, "no")
			}
		})
		if err := <-answer; !action.Is(err, action.Denied) {
			t.Errorf("the call gave %v", err)
		}
	})
}

func TestAPanicEndsOneCallAndIsCounted(t *testing.T) {
	var metrics dispatch.Metrics
	mux := dispatch.NewMux()
	mux.Handle(func(context.Context, *action.Call) (*action.Reply, error) { panic("bug") }, "click")
	mux.Start(metrics.Count)
	_, err := mux.Do(t.Context(), callOf(&action.ClickRequest{}))
	if tally := metrics.Tallies()["click"]; !action.Is(err, action.Failed) || tally.Open != 0 || tally.Outcomes["failed"] != 1 {
		t.Errorf("the call gave %v, and the counts are %+v", err, tally)
	}
}

func TestJobsAreWaitedForAndKilled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var jobs dispatch.Jobs
		mux := dispatch.NewMux()
		jobs.Register(mux)
		mux.Start()
		minute := func(ctx context.Context, _ *dispatch.Job) (*action.WaitResult, error) {
			select {
			case <-time.After(time.Minute):
				return &action.WaitResult{Summary: "finished"}, nil
			case <-ctx.Done():
				return nil, context.Cause(ctx)
			}
		}
		jobs.Start(t.Context(), dispatch.JobSpec{ID: "start-a", Computer: "a"}, minute)
		jobs.Start(t.Context(), dispatch.JobSpec{ID: "steps-b", Killable: true}, minute)
		jobs.Start(t.Context(), dispatch.JobSpec{ID: "steps-c"}, func(context.Context, *dispatch.Job) (*action.WaitResult, error) { panic("bug") })

		wait := func(id string) action.Request { return &action.WaitRequest{Until: "job", Job: id} }
		kill := func(id string) action.Request { return &action.ProcessRequest{Action: "kill", Job: id} }
		for i, step := range []struct {
			request action.Request
			// only confines the caller to one computer.
			only string
			want action.Code
		}{
			{kill("start-a"), "", action.Invalid},
			{kill("steps-b"), "a", action.NotFound},
			{kill("steps-b"), "", ""},
			{wait("steps-b"), "", action.Cancelled},
			{wait("steps-c"), "", action.Failed},
			{wait("start-a"), "b", action.NotFound},
			{wait("start-a"), "a", action.Timeout},
			{wait("start-a"), "a", ""},
			{wait("start-a"), "", ""},
		} {
			call := callOf(step.request)
			if step.only != "" {
				call.Actor.Grant = &action.Grant{Computers: []string{step.only}}
			}
			_, err := mux.Do(t.Context(), call)
			if step.want == "" && err != nil || step.want != "" && !action.Is(err, step.want) {
				t.Errorf("step %d gave %v, want %q", i, err, step.want)
			}
		}

		time.Sleep(25 * time.Hour)
		<-jobs.Start(t.Context(), dispatch.JobSpec{ID: "start-d"}, minute).Done()
		if jobs.Get("start-a") != nil || jobs.Get("start-d") == nil {
			t.Error("an outcome is to be kept for a day, and no longer")
		}
	})
}

func TestCancelEndsOnlyTheChosenCalls(t *testing.T) {
	var calls dispatch.Calls
	cause := errors.New("stop")
	chosen, leave := calls.Enter(t.Context(), dispatch.Running{Computer: "a"})
	other, _ := calls.Enter(t.Context(), dispatch.Running{Computer: "b"})
	context.AfterFunc(chosen, leave)
	wait := calls.Cancel(func(r *dispatch.Running) error { return map[string]error{"a": cause}[r.Computer] })
	wait(t.Context())
	if !errors.Is(context.Cause(chosen), cause) || other.Err() != nil {
		t.Errorf("the chosen call has %v, and the other %v", context.Cause(chosen), other.Err())
	}
}

func TestASubscriberHearsUntilItLeaves(t *testing.T) {
	var events dispatch.Events
	var heard []string
	leave := events.Subscribe(func(e action.Event) { heard = append(heard, "first "+e.Text) })
	events.Subscribe(func(e action.Event) { heard = append(heard, "second "+e.Text) })
	events.Publish(action.Event{Text: "a"})
	leave()
	events.Publish(action.Event{Text: "b"})
	if !slices.Equal(heard, []string{"first a", "second a", "second b"}) {
		t.Errorf("they heard %v", heard)
	}
}
