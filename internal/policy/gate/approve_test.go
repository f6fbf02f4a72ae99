package gate

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/config"
)

var (
	agent  = action.Actor{Name: "mcp:agent"}
	person = action.Actor{Name: "cli", Operator: true}
)

const press = `key {"keys":"a"}`

// desktop is a real one, in a bubble whose clock the test moves.
type desktop struct {
	*world
	t *testing.T
}

func onDesktop(t *testing.T, opts Options, test func(desktop)) {
	synctest.Test(t, func(t *testing.T) {
		opts.RateLimit, opts.Safety.ApprovalMinutes, opts.Credentials = config.AutoRate, 60, anyCredential{}
		test(desktop{(&world{isReal: true, answers: true}).open(opts), t})
	})
}

// try gives the text of a call's reply or error.
func (d desktop) try(actor action.Actor, written string) (text string, failed bool) {
	verb, args, _ := strings.Cut(written, " ")
	call := callOf(d.t, verb, args)
	call.Actor = actor
	reply, err := d.Do(d.t.Context(), call)
	if err != nil {
		return string(action.AsError(err).Code) + " " + err.Error(), true
	}
	return reply.Text(), reply.DryRun
}

func (d desktop) passes(actor action.Actor, written, says string) {
	d.t.Helper()
	if text, failed := d.try(actor, written); failed || !strings.Contains(text, says) {
		d.t.Fatalf("%s by %s does not pass with %q: %s", written, actor.Name, says, text)
	}
}

func (d desktop) refuses(actor action.Actor, written, says string) {
	d.t.Helper()
	if text, failed := d.try(actor, written); !failed || !strings.Contains(text, says) {
		d.t.Fatalf("%s by %s is not refused with %q: %s", written, actor.Name, says, text)
	}
}

// typing starts input that lasts until it is cut short, and then says why.
func (d desktop) typing() <-chan string {
	why := make(chan string, 1)
	d.during = func(ctx context.Context) error { <-ctx.Done(); return context.Cause(ctx) }
	go func() {
		text, _ := d.try(agent, `type {"text":"a"}`)
		why <- text
	}()
	synctest.Wait()
	d.during = nil
	return why
}

func TestAnApprovalIsCappedAndRevocable(t *testing.T) {
	onDesktop(t, Options{}, func(d desktop) {
		d.passes(agent, `safety {"action":"request","minutes":9999,"wait_s":0}`, "for 60 minutes?")
		d.passes(person, `approve {"action":"grant","minutes":9999}`, "another 1h0m0s")
		began := time.Now()
		if why := <-d.typing(); !strings.Contains(why, "ran out") || time.Since(began) != time.Hour {
			t.Errorf("after %v: %s", time.Since(began), why)
		}
		d.refuses(agent, press, "approval_required")

		d.passes(person, `approve {"action":"grant"}`, "another 5m0s")
		cut, released := d.typing(), d.letGo.Load()
		d.passes(person, `approve {"action":"revoke"}`, "Revoked 1")
		if why := <-cut; !strings.Contains(why, "was revoked") || d.letGo.Load() == released {
			t.Errorf("%s, and keys were let go %d times", why, d.letGo.Load()-released)
		}
		d.refuses(agent, press, "approval_required")
	})
}

func TestAnAgentCannotAnswerItsOwnQuestion(t *testing.T) {
	link := action.Actor{Name: "link", Person: "l", Grant: &action.Grant{Scope: action.LinkWork}}
	onDesktop(t, Options{}, func(d desktop) {
		d.passes(person, `approve {"action":"grant"}`, "")
		// The agent now has the keyboard, so a yes that answers no question may be its own.
		d.refuses(person, `approve {"action":"grant","minutes":60}`, "could have sent this")
		d.refuses(person, `approve {"action":"reset_counters"}`, "could have sent this")
		d.refuses(agent, `type {"text":"cubicle --home /h approve"}`, "for a person")
		d.refuses(link, `exec {"command":"cubicle resume-all"}`, "for a person")
		d.passes(link, `exec {"command":"true"}`, "")

		cut := d.typing()
		d.passes(agent, `safety {"action":"request","minutes":60,"wait_s":0}`, "Waiting for a person")
		if why := <-cut; !strings.Contains(why, "is held") || !d.Holds("default") {
			t.Errorf("the input under way gave: %s", why)
		}
		d.refuses(agent, press, "is held")
		d.refuses(link, `exec {"command":"true"}`, "is held")
		d.refuses(agent, `approve {"action":"grant"}`, "permission_denied")
		d.refuses(link, `approve {"action":"grant"}`, "permission_denied")
		d.passes(person, `approve {"action":"deny"}`, "No to")
		d.passes(agent, press, "")
		d.passes(agent, `safety {"action":"status"}`, "another 5m0s")
	})
}

func TestQuestionsThatGetNoYesComeLessOften(t *testing.T) {
	onDesktop(t, Options{}, func(d desktop) {
		for range 3 {
			d.refuses(agent, `safety {"action":"request"}`, "nobody answered within 2 minutes")
		}
		d.refuses(agent, `safety {"action":"request"}`, "ask again in 60 s")
		time.Sleep(time.Minute)
		d.passes(agent, `safety {"action":"request","wait_s":0}`, "Waiting for a person")
	})
}

func TestOnlyAPersonResetsTheCount(t *testing.T) {
	onDesktop(t, Options{}, func(d desktop) {
		d.passes(person, `approve {"action":"grant"}`, "")
		for range 120 {
			d.passes(agent, press, "")
		}
		for _, answer := range []string{"deny", "grant"} {
			d.refuses(agent, press, "120 actions a minute")
			d.passes(agent, `safety {"action":"reset_counters","wait_s":0}`, "120 actions in the last minute")
			d.passes(person, `approve {"action":"`+answer+`"}`, "")
		}
		d.passes(agent, press, "")
		d.passes(agent, `safety {"action":"status"}`, "1 action in the last minute (limit 120), 121 in all")
	})
}

func TestTheFailsafeLatches(t *testing.T) {
	onDesktop(t, Options{}, func(d desktop) {
		d.passes(person, `approve {"action":"grant"}`, "")
		d.during = func(context.Context) error { return action.Errorf(action.Failsafe, "the corner") }
		d.refuses(agent, press, "the stop switch is thrown")
		d.during = nil
		d.refuses(agent, press, "halted")
		d.passes(agent, `safety {"action":"status"}`, "The failsafe has thrown")
		if !d.halted || !d.Holds("default") {
			t.Error("it would not outlast the daemon, or a link could press Resume")
		}
		d.passes(person, `resume_all {}`, "")
		d.passes(agent, press, "")

		// A guest that was given no failsafe cannot stop every other computer.
		d.isReal, d.during = false, func(context.Context) error { return action.Errorf(action.Failsafe, "the corner") }
		d.refuses(agent, press, "the corner")
		if d.stop.Halted() {
			t.Error("a guest has thrown the switch")
		}
	})
}

func TestTheBypassLiftsOnlyApprovalAndTheFailsafe(t *testing.T) {
	for _, ofDaemon := range []bool{true, false} {
		onDesktop(t, Options{Safety: config.Safety{Bypass: ofDaemon}}, func(d desktop) {
			demo := action.Actor{Name: "demo", Allowed: action.Allowance{Bypass: !ofDaemon}}
			for range 120 {
				d.passes(demo, press, "")
			}
			d.refuses(demo, press, "rate_limited")
			d.passes(demo, `safety {"action":"status"}`, "Failsafe off, HUD on, dry run off, bypass on")
			d.passes(person, `approve {"action":"status"}`, "BYPASSED")
			time.Sleep(time.Minute)
			d.refuses(action.Actor{Strict: action.Strictness{NoBypass: ofDaemon}}, press, "approval_required")

			dry := demo
			dry.DryRun = true
			d.refuses(dry, press, "DRY RUN")
			d.passes(demo, `safety {"action":"reset_counters","wait_s":0}`, "Waiting for a person")
			d.passes(person, `stop_all {}`, "")
			d.refuses(demo, press, "halted")
		})
	}
}

func TestPresenceComesOnTopOfApproval(t *testing.T) {
	onDesktop(t, Options{Safety: config.Safety{RequirePresence: true}}, func(d desktop) {
		d.present = true
		d.refuses(agent, press, "need a person's approval")
		d.passes(person, `approve {"action":"grant"}`, "")
		d.passes(agent, press, "")
		d.present = false
		d.refuses(agent, press, "must be present")
	})
}
