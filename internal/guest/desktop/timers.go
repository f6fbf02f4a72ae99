package desktop

import "time"

const (
	// loopHorizon is how long after an application's latest work its main loop's timer may be due and still be waited for.
	// It ends before a caret blinks or a tooltip shows.
	loopHorizon = 380 * time.Millisecond
	// sliceGap is the longest pause within work that goes on in slices, or between the frames of an animation.
	sliceGap = 60 * time.Millisecond
	// timerJitter is how far two readings of one timer may differ.
	timerJitter = 10 * time.Millisecond
)

// Timers is a [Programs] that can tell when an application will next wake by itself.
type Timers interface {
	// NextTimers is asked about a process that has just answered a call.
	NextTimers(pid int) DueTimes
}

// DueTimes holds when an application's first timer of each kind is due. A time is zero if there is none.
type DueTimes struct {
	// Loop is that of its main loop.
	Loop time.Time
	// Script is that of the scripts that run its interface, as in Thunderbird and Firefox.
	Script time.Time
}

// nextTimers returns those of the active application. It must follow a reading at once.
func (t *turn) nextTimers(v *view) DueTimes {
	timers, known := t.Programs.(Timers)
	active := v.active()
	if !known || active == nil || active.reading.Root == nil || active.reading.Page != nil {
		return DueTimes{}
	}
	return timers.NextTimers(active.PID)
}

// awaitedTimer returns when the timer is due that is worth waiting for, or zero. It may open a submenu, start a search or update a toolbar.
//
// Only the first timer can be seen, so one that was set before the input is waited for too: one that the input set may stand behind it.
// Each may also set the next. A menu that has opened is a whole answer, though.
func (s *settling) awaitedTimer(due DueTimes, menuOpened bool) time.Time {
	if s.timerWait >= timerHorizon || time.Since(s.start) > takeLimit {
		return time.Time{}
	}
	// A timer may have run unseen before the first reading.
	if !s.askedTimers && !menuOpened {
		s.worked = time.Now()
	}
	s.askedTimers = true
	if last := s.activity.lastChange(); last.After(s.worked) {
		s.worked = last
	}
	loopEnd := s.worked.Add(loopHorizon)
	isOld := due.Loop.Sub(s.timerBefore).Abs() <= timerJitter
	awaitsLoop := !due.Loop.IsZero() && due.Loop.Before(loopEnd) && (!menuOpened || !isOld)
	awaitsScript := !due.Script.IsZero() && due.Script.Before(s.start.Add(timerHorizon)) && (!menuOpened || due.Script.Before(loopEnd))

	switch {
	case awaitsScript && (!awaitsLoop || due.Script.Before(due.Loop)):
		return due.Script
	case !awaitsLoop:
		return time.Time{}
	case time.Until(due.Loop) > sliceGap && !menuOpened:
		s.worked = due.Loop
	}
	s.timerWait += max(time.Until(due.Loop), sliceGap)
	return due.Loop
}
