package lesson

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/store"
)

const (
	keyframeWidth = 960
	// lookLimit bounds what a person's input waits for. It allows for an application that is slow to take the input before.
	lookLimit = 6 * time.Second
	// lastLookLimit allows for a page that the last action is still loading.
	lastLookLimit = 15 * time.Second
)

// recorder writes down one lesson as it goes.
type recorder struct {
	*Lessons
	id, computer string
	born         time.Time

	mu sync.Mutex
	// recording is false while it is paused, and once it has ended.
	recording bool
	count     int
	// last is the latest action, at lastIndex, while the guest's latest is the same one.
	last      *moment
	lastIndex int
	// shown is the latest keyframe, of the screen's frame shownID.
	shown   int
	shownID string
	person  person
	// reads counts the OCR under way.
	reads sync.WaitGroup
}

func (l *Lessons) attach(r *record) {
	rec := &recorder{Lessons: l, id: r.ID, computer: r.Computer, born: r.Born}
	if err := l.db.QueryRowContext(l.ctx, "SELECT coalesce(max(n), 0) FROM moments WHERE lesson = ?", r.ID).Scan(&rec.count); err != nil {
		slog.Error("a lesson cannot be read", "lesson", r.ID, "error", err)
	}
	l.recorders.Store(r.Computer, rec)
	if r.Status == action.LessonRecording && rec.hasComputer() {
		rec.begin()
	}
	l.announce(r.Computer, r.ID)
}

func (l *Lessons) detach(rec *recorder) {
	l.recorders.CompareAndDelete(rec.computer, rec)
	l.announce(rec.computer, rec.id)
}

func (l *Lessons) recorderOn(computer string) *recorder {
	found, _ := l.recorders.Load(computer)
	rec, _ := found.(*recorder)
	return rec
}

func (r *recorder) hasComputer() bool {
	born, err := r.opts.Computers.Born(r.computer)
	return err == nil && born.Equal(r.born)
}

func (r *recorder) begin() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.recording, r.person = true, person{copied: r.person.copied}
	r.opts.Screens.SetLesson(r.computer, r.id)
	r.opts.Screens.Observe(r.computer, r.observe)
}

// stop ends the recording until the next begin, once the latest action has shown its effect.
func (r *recorder) stop() {
	r.mu.Lock()
	if r.recording {
		r.conclude(true)
		r.halt()
	}
	r.mu.Unlock()
	r.reads.Wait()
}

func (r *recorder) halt() {
	r.recording, r.last = false, nil
	r.opts.Screens.Observe(r.computer, nil)
	r.opts.Screens.SetLesson(r.computer, "")
}

// conclude writes what a person is in the middle of, and what the latest action has come to.
func (r *recorder) conclude(settle bool) {
	r.endTyping()
	if r.last != nil {
		r.look(action.InspectRequest{Settle: settle}, true)
	}
}

// look asks the guest what is there, and completes the latest action with the answer. What it cannot learn stays empty.
func (r *recorder) look(request action.InspectRequest, film bool) *action.InspectResult {
	ctx, cancel := context.WithTimeout(r.ctx, map[bool]time.Duration{false: lookLimit, true: lastLookLimit}[request.Settle])
	defer cancel()
	result := &action.InspectResult{}
	request.Reading = reading(r.computer)
	if r.opts.Computers.Runs(r.computer) && r.hasComputer() && !r.opts.Screens.HandedOff(r.computer) {
		if reply, err := r.call(ctx, reader, &request); err == nil {
			result = reply.Result.(*action.InspectResult)
		} else {
			r.last = nil
		}
	}
	if r.last != nil && film {
		r.last.amend(result.Earlier)
		r.last.Frame = r.keyframe(ctx)
		r.store(r.lastIndex, r.last)
	}
	if request.For != "" {
		r.last = nil
	}
	return result
}

// keyframe returns the number of a picture of the screen as it is, or 0.
func (r *recorder) keyframe(ctx context.Context) int {
	if r.opts.Screens.HandedOff(r.computer) {
		return 0
	}
	reply, err := r.call(ctx, reader, &action.ThumbnailRequest{Width: keyframeWidth, Unless: r.shownID, Reading: reading(r.computer)})
	if err != nil {
		return 0
	}
	if reply.Image != nil {
		if r.shown, err = r.putFrame(r.id, *reply.Image); err != nil {
			return 0
		}
		r.shownID = reply.Frame
	}
	return r.shown
}

// add records a moment. One that is on the screen becomes the latest action.
func (r *recorder) add(m *moment, onScreen bool) {
	r.count++
	if r.store(r.count, m) && r.count >= action.MaxLessonSteps {
		r.pauseItself(fmt.Sprintf("It paused by itself, at the limit of %d steps.", action.MaxLessonSteps))
	}
	if onScreen && r.recording {
		r.last, r.lastIndex = m, r.count
	}
	if m.Locator == nil || m.Locator.Patch == "" && (m.To == nil || m.To.Patch == "") {
		return
	}
	n, read := r.count, &moment{Args: maps.Clone(m.Args), Seen: action.Seen{Locator: new(*m.Locator)}}
	if m.To != nil {
		read.To = new(*m.To)
	}
	r.reads.Go(func() {
		r.readWords(r.ctx, r.computer, read)
		r.mu.Lock()
		defer r.mu.Unlock()
		m.Locator, m.To = read.Locator, read.To
		r.store(n, m)
	})
}

func (r *recorder) store(n int, m *moment) bool {
	err := r.write("INSERT OR REPLACE INTO moments VALUES (?, ?, ?)", r.id, n, store.JSON(m))
	if err != nil {
		r.pauseItself(fmt.Sprintf("It paused by itself, because a step could not be stored: %v.", err))
	}
	r.announce(r.computer, r.id)
	return err == nil
}

// pauseItself pauses a lesson that cannot go on, so that nobody takes it to be recording.
func (r *recorder) pauseItself(why string) {
	r.halt()
	if _, err := r.change(r.ctx, r.id, func(lesson *record) error {
		if lesson.Status == action.LessonRecording {
			lesson.Status, lesson.Problem = action.LessonPaused, why
		}
		return nil
	}); err != nil {
		slog.Error("a lesson has stopped recording", "lesson", r.id, "why", why, "error", err)
	}
}
