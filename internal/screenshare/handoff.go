package screenshare

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const webhookTime = 5 * time.Second

func (s *Screens) handOff(ctx context.Context, call *action.Call, r *action.ConsoleRequest) (*action.ConsoleResult, error) {
	if err := s.wake(ctx, call); err != nil {
		return nil, err
	}
	name := action.ComputerOf(r)
	linked, err := s.opts.Gate(ctx, &action.Call{Verb: action.Console, Actor: call.Actor,
		Request: &action.ConsoleRequest{Action: "link", Mode: action.LinkControl, TTL: r.TTL, On: r.On}})
	if err != nil {
		return nil, err
	}
	result := &action.ConsoleResult{Summary: "The screen is handed off.", Link: linked.Result.(*action.ConsoleResult).Link}
	// The id must not be one that an earlier daemon gave out.
	handoff := &action.Handoff{Job: action.ScreenJob + "-" + strings.ToLower(rand.Text()[:6]), Note: r.Note, Private: r.Private, Expires: result.Link.Expires}
	if len(linked.Notes) > 0 { // The gate has cut the link short, which must not lift a private hand-off's curtain early.
		result.Summary += " " + strings.Join(linked.Notes, " ")
		handoff.Expires = time.Now().Add(r.TTL.Or(action.DefaultLinkLife))
	}
	err = s.change(name, func(sc *screen) error {
		// Asking again, as after a client's time-out, changes the note. What is private stays so.
		if sc.Handoff != nil {
			handoff.Job, handoff.Private = sc.Handoff.Job, r.Private || sc.Handoff.Private
		}
		sc.Handoff, sc.Holder.Brief = handoff, false
		if sc.Holder.Person != "" {
			sc.until = time.Time{}
		}
		sc.Links += " " + result.Link.ID
		s.interrupt(sc)
		result.Job, result.Screen = handoff.Job, sc.state(call.Actor.Person)
		return nil
	})
	if err == nil && s.opts.Webhook != "" {
		if err := s.notify(ctx, name, handoff, result.Link); err != nil {
			result.Summary += fmt.Sprintf(" The operator's webhook was not reached (%v), so nobody has been told.", err)
		} else {
			result.Summary += " The operator's webhook has been told."
		}
	}
	return result, err
}

// notify posts a hand-off to the webhook. Its error leaves out the address, which may be a credential.
func (s *Screens) notify(ctx context.Context, computer string, handoff *action.Handoff, link *action.Link) error {
	// Chat services show text, in which these three are markup.
	escaped := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(handoff.Note)
	body, err := json.Marshal(map[string]any{"event": "handoff", "computer": computer, "job": handoff.Job, "note": handoff.Note,
		"private": handoff.Private, "url": link.URL, "expires": handoff.Expires,
		"text": fmt.Sprintf("The AI needs you on %s: %s\n%s", computer, escaped, link.URL)})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, webhookTime)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.opts.Webhook, bytes.NewReader(body))
	if err != nil {
		return errors.New("its address is not a URL")
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return errors.Unwrap(err) // It is a *url.Error, which holds the address.
	}
	_ = response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("it answered %d", response.StatusCode)
	}
	return nil
}

// awaitHandback waits for a hand-off, or with [action.ScreenJob] for any person's hold, to end.
func (s *Screens) awaitHandback(ctx context.Context, call *action.Call, r *action.WaitRequest) (*action.Reply, error) {
	job, began := r.JobID(), time.Now()
	name := s.computerOf(call.Actor, job, action.ComputerOf(r))
	expired := time.After(r.Limit(call.Budget))
	for {
		var freed <-chan struct{}
		var state *action.ScreenState
		var back action.Handback
		err := s.change(name, func(sc *screen) error {
			switch open := sc.Handoff != nil && sc.Handoff.Job == job; {
			case open || job == action.ScreenJob && sc.human():
				freed, state = sc.freed, sc.state("")
			case job == action.ScreenJob || job == sc.BackJob:
				back = sc.Back
			default:
				return action.Errorf(action.NotFound, "there is no job %s; a later hold of the screen may have replaced it", action.Quote(action.Shorten(job, 60))).
					Then("use console with action=status")
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if freed == nil {
			return handedBack(job, back, time.Since(began))
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-expired:
			if state.Holder == "" {
				return nil, action.Errorf(action.Timeout, "nobody has come to the screen yet").
					Then("make sure that the person has the link, and wait again; console with action=release withdraws the request")
			}
			return nil, action.Errorf(action.Timeout, "%s still has the screen", action.Quote(state.Holder)).Then("wait again")
		}
	}
}

// computerOf finds the computer of a job, so that a caller need not name it again.
func (s *Screens) computerOf(actor action.Actor, job, named string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	for name, sc := range s.screens {
		if actor.Reaches(name) && (sc.BackJob == job || sc.Handoff != nil && sc.Handoff.Job == job) {
			return name
		}
	}
	return named
}

func handedBack(job string, back action.Handback, waited time.Duration) (*action.Reply, error) {
	result := &action.WaitResult{WaitedMS: waited.Milliseconds(), Handback: &back}
	switch {
	case !back.Done && job != action.ScreenJob:
		return nil, action.Errorf(action.Failed, "the hand-off ended with nobody pressing Done: it ran out, or was withdrawn").
			Then("look, to see whether it was done after all, or ask again")
	case !back.Done:
		result.Summary = "no person holds the screen."
	case back.Note == "":
		result.Summary = action.Quote(back.By) + " handed the screen back, with no note. Look, since it has changed."
	default:
		result.Summary = fmt.Sprintf("%s handed the screen back, with the note %s. Look, since it has changed.", action.Quote(back.By), action.Quote(back.Note))
	}
	return &action.Reply{Result: result}, nil
}
