package inputmonitor

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// maxLine bounds what a guest can make the daemon hold beside the ring.
const maxLine = 1 << 20

// The error does not quote the line, since errors reach the journal.
var errMalformed = errors.New("the computer sent something that is no list of events")

// session is one run of the monitor, and then its events.
type session struct {
	born, until time.Time
	// underApproval says that the computer was approved when it began, so that it ends with that approval.
	underApproval bool
	end           context.CancelCauseFunc
	// failure may be read once done is closed.
	done    chan struct{}
	failure error

	mu      sync.Mutex
	ring    ring
	partial []byte
	// beat is closed, and replaced, at each line.
	beat chan struct{}
}

// Write takes the guest's lines.
func (s *session) Write(p []byte) (int, error) {
	if !time.Now().Before(s.until) { // Timers stand still while the host sleeps.
		return 0, action.Errorf(action.ApprovalRequired, "the approval has run out")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.partial = append(s.partial, p...); len(s.partial) <= maxLine; {
		line, rest, whole := bytes.Cut(s.partial, []byte("\n"))
		if !whole {
			return len(p), nil
		}
		var events []action.InputEvent
		if json.Unmarshal(line, &events) != nil {
			break
		}
		for _, e := range events {
			if !slices.Contains([]string{action.InputKey, action.InputButton, action.InputFocus}, e.Kind) {
				return 0, errMalformed
			}
			e.Time, e.Key, e.Window, e.Field = e.Time.Local(), action.Shorten(e.Key, 80), action.Shorten(e.Window, 200), action.Shorten(e.Field, 200)
			s.ring.add(e)
		}
		close(s.beat)
		s.partial, s.beat = rest, make(chan struct{})
	}
	return 0, errMalformed
}

// catchUp waits for the input so far, which the guest holds back until it has seen the banner and the focus again.
// The next line may have been begun already, so it waits for two.
func (s *session) catchUp(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	for range 2 {
		s.mu.Lock()
		beat := s.beat
		s.mu.Unlock()
		select {
		case <-beat:
		case <-s.done:
		case <-ctx.Done():
		}
	}
}

func (s *session) finish(cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failure, s.partial = cause, nil
	close(s.done)
}

func (s *session) status() *action.MonitorResult {
	s.mu.Lock()
	defer s.mu.Unlock()
	result := &action.MonitorResult{Buffered: len(s.ring.events), MaxBuffer: s.ring.size, Dropped: s.ring.dropped}
	if s.failure != nil {
		result.Ended = why(s.failure)
	} else {
		result.Running, result.Until = true, s.until
	}
	return result
}

func (s *session) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ring = ring{size: s.ring.size}
}

func (s *session) read(limit int, flush bool, room int) (_ []action.InputEvent, cut bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ring.read(limit, flush, room)
}
