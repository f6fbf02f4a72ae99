package desktop

import (
	"context"
	"slices"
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
	// timerNotice is how far off a later timer may be and still be mentioned.
	timerNotice = 3 * time.Second
	// A screen that is not at rest at the limit gets extraRounds more readings, each after up to extraWait.
	// They take longer on a slow machine, as the changes do.
	extraRounds = 4
	extraWait   = 250 * time.Millisecond
)

// settling is one wait for the end of what an input set off.
type settling struct {
	*turn
	// start is when the application had taken the input.
	start, deadline time.Time
	// laterTimer says that the page has set a timer which is too far off to wait for.
	laterTimer bool
	// worked is the latest time at which the application was busy or changed something, or a timer of its own was due.
	worked time.Time
	// askedTimers says that the application's timers have been looked at.
	askedTimers bool
	// timerWait is the time spent on its main loop's timers. Its work between them is not counted, since a slow machine stretches that.
	timerWait time.Duration
	// extra counts the rounds after the limit.
	extra int
	// earlyReadings counts those of readEarly, and early is the latest.
	earlyReadings int
	early         *view
	// pageDraws says that the page was found to have more to draw.
	pageDraws bool
}

// settle waits until what the latest input set off has ended, and reports whether it did within the limit.
// It leaves its last reading in t.latest, and in t.pending what is still under way.
func (t *turn) settle(from *view) (bool, error) {
	if err := t.Input.Flush(); err != nil {
		return false, err
	}
	defer func() { t.settled = time.Now() }()
	patience := firstSign
	if t.expectsNothing {
		patience = quiet
	}
	flushed := t.activity.markInput()
	t.awaitTaken()
	s := &settling{turn: t, start: time.Now()}
	s.deadline = s.start.Add(settleLimit)
	s.worked = s.start

	for seen := t.sent; ; {
		t.activity.awaitChange(t.ctx, seen, flushed.Add(patience))
		still := s.awaitPage()
		previous := t.latest
		v, err := s.read()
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
		if t.pending != "" {
			return false, nil
		}

		seen = v.at
		t.pending = s.applicationWork(v)
		// A slow reading is always overtaken by something, if only by a caret. Two that agree are as good as one that is not.
		overtaken := t.activity.lastChange().After(v.at) && (s.extra == 0 || diff(previous, v, 0).Structural())
		if t.pending != "" || overtaken || !still {
			if pause(t.ctx, quiet/2) != nil || !s.hasTime() {
				return false, t.ctx.Err()
			}
			seen = t.sent
			continue
		}

		timers := t.nextTimers(v)
		changed := len(t.Pages.News(false)) > 0 || diff(from, v, 0).Structural()
		if due := s.awaitedTimer(timers, changed && v.popups() > from.popups()); !due.IsZero() {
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

// hasTime reports whether the wait may go on. Past the limit it does only for changes that have no known cause.
func (s *settling) hasTime() bool {
	if time.Now().Before(s.deadline) {
		return true
	}
	if s.pending != "" || s.extra == extraRounds {
		return false
	}
	s.extra++
	s.deadline = time.Now().Add(extraWait)
	return true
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
		s.readEarly()
		still = awaitRest(s.ctx, s.lastChange, quiet, s.deadline)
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
		if s.pending == "" && time.Since(s.lastChange()) >= quiet || !time.Now().Before(s.deadline) {
			return still
		}
		// A timer may be called off, so a long one is asked about again.
		rest = min(max(rest, poll), firstSign, time.Until(s.deadline))
		if s.pending != "" && pause(s.ctx, rest) != nil {
			return still
		}
	}
}

// lastChange returns when the quiet time began. A page that has nothing more to draw can be taken at its word, unless a picture is wanted.
func (s *settling) lastChange() time.Time {
	v := s.early
	drawsUnheard := func(it *item) bool { return it.Role == "canvas" || it.Role == "video" }
	plain := v != nil && v.pageIsActive() && v.popup() == nil && len(v.bubbles(v.page.window)) == 0 && !slices.ContainsFunc(v.items, drawsUnheard)
	if !plain || s.pageDraws || s.pictured {
		return s.activity.lastChange()
	}
	return s.activity.lastMade()
}

// readEarly reads a page while the quiet time runs. A change may come only after that has begun, so it has two tries.
func (s *settling) readEarly() {
	const most = 2
	for s.earlyReadings < most && s.latest != nil && s.latest.pageIsActive() && !s.latest.page.window.reading.overdue() {
		if loading, _ := s.Pages.Busy(s.sent); loading || s.earlyHolds() {
			return
		}
		s.earlyReadings++
		began := time.Now()
		s.early, _ = s.observeCovered(s.ctx) // The next reading meets the same error.
		s.deadline = s.deadline.Add(time.Since(began))
	}
}

// earlyHolds reports whether nothing has changed since the early reading began.
func (s *settling) earlyHolds() bool {
	return s.early != nil && s.early.at.After(s.activity.lastChange())
}

// read makes the reading that counts. An early one does, if it has only just been made.
func (s *settling) read() (*view, error) {
	if !s.earlyHolds() || s.early == s.latest || time.Since(s.early.at) > 2*quiet {
		return s.refresh()
	}
	s.latest = s.early
	return s.early, nil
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
	s.pageDraws = work.Draws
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
	if active != nil && active.reading.Page != nil && s.before != nil && time.Since(s.start) < settleLimit {
		isEmpty := func(bubble *item) bool { return s.before.byKey[bubble.key] == nil && len(v.under(bubble)) == 1 }
		if slices.ContainsFunc(v.bubbles(active), isEmpty) {
			return "a dialog of the browser has yet to describe itself"
		}
	}
	// Its timers cannot be seen, and it takes a new setting only 100 ms after the control shows it.
	if v.showsPrintDialog() && time.Since(s.activity.lastChange()) < 2*firstSign && time.Since(s.start) < takeLimit {
		return "the print dialog is at work"
	}
	// Its moving dots pass for a spinner, and a setting that changes meanwhile can be lost.
	if v.showsPrintDialog() && slices.ContainsFunc(v.items, func(it *item) bool { return it.Name == "Loading preview" && !it.is(InPage) }) {
		return "the print dialog is loading its preview"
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
		s.worked = time.Now()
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
