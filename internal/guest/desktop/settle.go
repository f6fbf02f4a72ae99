package desktop

import (
	"context"
	"time"
)

const (
	// quiet is how long nothing must change for the desktop to count as settled: two frames at 60 Hz.
	quiet = 34 * time.Millisecond
	// firstSign is how long an input that has changed no element gets to do so.
	firstSign = 150 * time.Millisecond
	// settleLimit bounds the wait for an effect, from when the application has taken the input.
	settleLimit = 1500 * time.Millisecond
	// takeLimit bounds the wait for the application to take the input, and to finish computing its answer.
	takeLimit = 4 * time.Second
	// loadLimit bounds the wait for a page that is loading.
	loadLimit = 10 * time.Second
	// timerHorizon is how long after an input a page's timer may be due and still be waited for.
	timerHorizon = 1100 * time.Millisecond
	// loopHorizon is the same for an application's timer, of which only the time is known. It ends before a caret blinks.
	loopHorizon = 380 * time.Millisecond
	// timerNotice is how far off a later timer may be and still be mentioned.
	timerNotice = 3 * time.Second
)

// settling is one wait for the end of what an input set off.
type settling struct {
	*turn
	// start is when the application had taken the input.
	start, deadline time.Time
	// laterTimer says that the page has set a timer which is too far off to wait for.
	laterTimer bool
	// awaitedLong says that one of the application's timers was waited for, and not a short one.
	awaitedLong bool
}

// settle waits until what the latest input set off has ended, and reports whether it did within the limit.
// It leaves its last reading in t.latest, and in t.pending what is still under way.
func (t *turn) settle(from *view) (bool, error) {
	if err := t.Input.Flush(); err != nil {
		return false, err
	}
	patience := firstSign
	if t.expectsNothing {
		patience = quiet
	}
	flushed := t.activity.provoke()
	t.awaitTaken()
	s := &settling{turn: t, start: time.Now()}
	s.deadline = s.start.Add(settleLimit)

	for seen := t.sent; ; {
		t.activity.awaitChange(t.ctx, seen, flushed.Add(patience))
		still := s.awaitPage()
		v, err := t.refresh()
		if err != nil {
			return false, err
		}
		// The time that a large window takes to be read is ours, and no sign that it is still changing.
		if time.Since(s.start) < takeLimit {
			s.deadline = s.deadline.Add(time.Since(v.at))
		}
		if active := v.active(); active != nil && active.reading.Frozen && t.pending == "" && !still {
			t.pending = "the application is not responding"
		}
		if t.pending != "" || !still {
			return false, nil
		}

		seen = v.at
		t.pending = s.applicationWork(v)
		last, _ := t.activity.latest()
		if t.pending != "" || last.After(v.at) {
			if pause(t.ctx, quiet/2) != nil || time.Now().After(s.deadline) {
				return false, t.ctx.Err()
			}
			seen = t.sent
			continue
		}

		due := t.nextTimer(v)
		changed := len(t.Pages.News(false)) > 0 || diff(from, v, 0).Structural()
		if s.awaits(due, changed) {
			if err := pause(t.ctx, time.Until(due)+time.Millisecond); err != nil {
				return false, err
			}
			seen = t.sent
			continue
		}

		if changed {
			return true, nil
		}
		if time.Since(flushed) >= patience {
			if s.laterTimer {
				t.pending = "the page has set a timer"
			}
			return true, nil
		}
	}
}

// Timers is a [Programs] that can tell when an application will next wake by itself.
type Timers interface {
	// NextTimer returns how long a process, which has just answered a call, means to sleep.
	NextTimer(pid int) (time.Duration, bool)
}

// nextTimer returns when the active application's next timer is due, or zero. It must follow a reading at once.
func (t *turn) nextTimer(v *view) time.Time {
	timers, known := t.Programs.(Timers)
	active := v.active()
	if !known || active == nil || active.reading.Root == nil || active.reading.Page != nil {
		return time.Time{}
	}
	span, set := timers.NextTimer(active.PID)
	if !set {
		return time.Time{}
	}
	return time.Now().Add(span)
}

// awaits reports whether an application's timer is worth waiting for: it may open a submenu, start a search or update a toolbar.
// One that was set before the input is not, unless nothing has changed yet: it may stand in front of one that the input set.
func (s *settling) awaits(due time.Time, changed bool) bool {
	const jitter = 10 * time.Millisecond
	// Work that one timer has begun may go on in slices, each after a short timer of its own.
	const slice = 60 * time.Millisecond
	isOld := due.Sub(s.timerBefore).Abs() <= jitter
	if due.IsZero() || isOld && changed || due.After(s.start.Add(timerHorizon)) {
		return false
	}
	if due.Before(s.start.Add(loopHorizon)) {
		s.awaitedLong = s.awaitedLong || time.Until(due) > slice
		return true
	}
	return s.awaitedLong && time.Until(due) <= slice
}

// awaitTaken waits until the active application, and the page that it shows, have handled the input.
func (t *turn) awaitTaken() {
	ctx, cancel := context.WithTimeout(t.ctx, takeLimit)
	defer cancel()
	if t.before != nil && t.before.active() != nil && t.before.active().reading.Frozen {
		return
	}
	t.Windows.CatchUp(ctx)
	if t.latest != nil && t.latest.pageIsActive() {
		t.Pages.CatchUp(ctx)
	}
}

func (v *view) pageIsActive() bool { return v.page != nil && v.page.window.Active }

// awaitPage waits until the browser has nothing under way that the input began, and the screen is quiet.
// It reports whether the screen was, and leaves in pending what outlasted the limit.
func (s *settling) awaitPage() (still bool) {
	const poll = 8 * time.Millisecond
	for {
		still = s.activity.awaitQuiet(s.ctx, quiet, s.deadline)
		loading, _ := s.Pages.Busy(s.sent)
		if loading && time.Since(s.start) < loadLimit && pause(s.ctx, poll) == nil {
			s.deadline = time.Now().Add(settleLimit)
			continue
		}
		if loading {
			s.pending = "the page is loading"
			return still
		}

		var rest time.Duration
		s.pending, rest = s.pageWork()
		last, _ := s.activity.latest()
		if s.pending == "" && time.Since(last) >= quiet || !time.Now().Before(s.deadline) {
			return still
		}
		// A timer may be called off, so a long one is asked about again.
		rest = min(max(rest, poll), firstSign, time.Until(s.deadline))
		if s.pending != "" && pause(s.ctx, rest) != nil {
			return still
		}
	}
}

// pageWork names what the input began in the browser and has not ended, and says how long that will take at least.
func (s *settling) pageWork() (what string, rest time.Duration) {
	if s.latest == nil || s.latest.page == nil {
		if _, fetching := s.Pages.Busy(s.sent); fetching {
			return "a request or download is under way", 0
		}
		return "", 0
	}
	since := s.sent
	if !s.began.IsZero() {
		since = s.began
	}
	work := s.Pages.Pending(s.ctx, since)
	horizon := s.start.Add(timerHorizon)
	s.laterTimer = work.Timer.After(horizon) && time.Until(work.Timer) < timerNotice
	switch {
	case work.Request != "":
		return work.Request, 0
	case !work.Timer.IsZero() && work.Timer.Before(horizon) && time.Now().Before(horizon):
		return "the page has set a timer", time.Until(work.Timer)
	case !work.Animation.IsZero() && work.Animation.Before(horizon):
		return "an animation is running", time.Until(work.Animation)
	}
	return "", 0
}

// applicationWork names what an application is doing that it has not yet shown.
func (s *settling) applicationWork(v *view) string {
	if loading, _ := s.Pages.Busy(s.sent); loading {
		return "the page is loading"
	}
	active := v.active()
	// A new window shows before its application has described it.
	isNew := active != nil && s.before != nil && s.before.byKey[active.item.key] == nil
	if isNew && active.reading.Root == nil && !active.reading.Frozen && time.Since(s.start) < settleLimit/2 {
		return "a new window has yet to describe itself"
	}
	// A browser's processes are never all at rest.
	if active != nil && active.reading.Page != nil {
		return ""
	}

	var pids []int
	if !s.activity.playing() { // A video keeps its player busy for ever.
		for _, w := range v.windows {
			if w.Active && !w.reading.Frozen {
				pids = append(pids, w.PID)
			}
		}
	}
	if len(pids) > 0 && s.Programs.Busy(pids, time.Now().Add(takeLimit)) {
		// On a slow machine the same answer takes longer, so the application's own work gets more time than a command's.
		if limit := s.start.Add(takeLimit); s.deadline.Before(limit) {
			s.deadline = time.Now().Add(min(time.Until(limit), max(time.Until(s.deadline), firstSign)))
		}
		return "the application is at work"
	}
	if s.Programs.Busy(nil, s.sent) {
		return "a program that has just started is at work"
	}
	return ""
}
