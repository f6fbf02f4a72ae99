package lesson

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/journal"
)

// saveRecent makes a skill of a computer's last actions.
func (l *Lessons) saveRecent(ctx context.Context, call *action.Call, r *action.LessonRequest) (*action.LessonResult, error) {
	computer := action.ComputerOf(r)
	moments, err := l.recent(ctx, computer, r.Last)
	if err != nil {
		return nil, err
	}
	for _, m := range moments {
		l.readWords(ctx, computer, m)
	}
	source := &record{Lesson: action.Lesson{Computer: computer, Title: l.opts.Scrubbed(cmp.Or(r.Description, r.Name)), Ended: time.Now()}}
	if l.opts.Computers.Runs(computer) {
		if source.Environment, err = l.environment(ctx, call, computer, "status"); err != nil {
			return nil, err
		}
	}
	return l.makeSkill(ctx, call, source, moments, r, &action.SkillRequest{Note: fmt.Sprintf("From the last %s on %s", action.Plural(r.Last, "action"), computer)})
}

// recent returns the journal's last n actions on a computer, with the waits among and after them.
func (l *Lessons) recent(ctx context.Context, computer string, n int) (moments []*moment, _ error) {
	born, _ := l.opts.Computers.Born(computer) // The journal outlives a computer.
	var later []action.Sign
	if l.opts.Computers.Runs(computer) && !l.opts.Screens.HandedOff(computer) {
		// No action has yet seen what the latest came to. A computer with no screen has nothing to add.
		if reply, err := l.call(ctx, reader, &action.InspectRequest{Reading: reading(computer)}); err == nil {
			later = reply.Result.(*action.InspectResult).Earlier
		}
	}
	count := 0
	for e, err := range l.opts.Journal.Backward(ctx, computer, 0) {
		if err != nil {
			return nil, err
		}
		m, changes := fromJournal(&e)
		if m != nil && e.Time.Before(born) {
			break
		}
		if m != nil {
			steps := m.byField(e.Seen)
			slices.Reverse(steps)
			moments, m = append(moments, steps...), steps[0]
		}
		if !changes {
			continue
		}
		// What an action saw of the one before it counts only if nothing came between.
		if m != nil && e.Seen != nil {
			m.amend(later)
		}
		later = cmp.Or(e.Seen, &action.Seen{}).Earlier
		if m == nil {
			continue
		}
		count++
		if count == n {
			slices.Reverse(moments)
			return moments, nil
		}
	}
	return nil, action.Errorf(action.NotFound, "the journal has only %s of computer %s that can be replayed", action.Plural(count, "action"), computer).
		Then("give a lower last; reads and failed calls do not count, and a person's input is recorded only in a lesson")
}

// fromJournal returns an entry's moment, if it is one to replay, and says whether the call may have changed anything.
func fromJournal(e *action.Entry) (m *moment, changes bool) {
	verb, err := action.Lookup(e.Verb)
	if err != nil {
		return nil, false
	}
	request := verb.NewRequest()
	_ = json.Unmarshal(e.Arguments, request) // What the journal has cut may not decode, and is refused below.
	problem := journal.Cut(e.Arguments)
	changes = action.OpOf(request).Class != action.Read && (verb.Guest || replayable(request))
	if e.Outcome != action.OutcomeOK || !replayable(request) && (problem == "" || !verb.Guest || verb.Streams || verb != action.Clipboard && !changes) {
		return nil, changes
	}
	if m = momentOf(e); m != nil {
		m.problem = problem
	}
	return m, changes || problem != "" && m != nil
}

// readWords has OCR read what a press hit, where nothing there had a name.
func (l *Lessons) readWords(ctx context.Context, computer string, m *moment) {
	for _, at := range []*action.Locator{m.Locator, m.To} {
		if at == nil || at.Patch == "" {
			continue
		}
		if m.Args["path"] == nil && l.opts.Computers.Runs(computer) {
			// Without words, the point still stands.
			if reply, err := l.call(ctx, reader, &action.InspectRequest{Patch: at.Patch, Reading: reading(computer)}); err == nil {
				at.Text = reply.Result.(*action.InspectResult).Words
			}
		}
		at.Patch = ""
	}
}

func reading(computer string) action.Reading {
	return action.Reading{On: action.On{Computer: computer}}
}
