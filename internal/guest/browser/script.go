package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link/devtools"
)

const (
	// maxBacklog bounds what waits for a script that does not read. The pipe serves the tools too, and so never waits for one.
	maxBacklog = 2 * devtools.MaxMessage
	// maxDomains bounds those that are counted. The protocol has fewer.
	maxDomains = 80
)

var errBacklog = action.Errorf(action.LimitExceeded, "the script has stopped reading, and was disconnected").Then("connect again")

// script is one client of the DevTools protocol that shares our pipe. It has a session of its own with the browser, which
// stands in for the root session. The browser undoes what that session and those below it have set, once it is detached.
type script struct {
	browser *Browser
	pipe    *pipe
	root    string
	end     context.CancelCauseFunc
	// wake says that the backlog has grown.
	wake chan struct{}

	// Only the goroutine that takes the script's commands has these, until it has ended.
	commands map[string]int
	changed  changes

	mu       sync.Mutex
	sessions map[string]bool
	// pending holds the pipe's ids of the commands that have no answer yet.
	pending map[int]bool
	backlog []byte
	gone    bool
}

// Attach serves [action.DevTools].
func (b *Browser) Attach(ctx context.Context, streams *action.Streams) (*action.ScriptUse, error) {
	p, err := b.running(ctx)
	if err != nil {
		return nil, err
	}
	var attached struct{ SessionID string }
	if err := p.call(ctx, "", "Target.attachToBrowserTarget", nil, &attached); err != nil {
		return nil, explain(err)
	}
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	s := &script{browser: b, pipe: p, root: attached.SessionID, end: end, wake: make(chan struct{}, 1)}
	s.commands, s.sessions, s.pending = map[string]int{}, map[string]bool{}, map[int]bool{}
	s.adopt(s.root)
	b.scriptCame(ctx)
	s.queue(nil)

	// taking is held during each command, so that none is sent once the script is being detached.
	var taking sync.Mutex
	go func() {
		err := devtools.ReadMessages(streams.In, func(command []byte) bool {
			taking.Lock()
			defer taking.Unlock()
			return ctx.Err() == nil && s.take(ctx, command)
		})
		end(errors.Join(io.EOF, err))
	}()
	written := make(chan struct{})
	go func() {
		defer close(written)
		s.write(ctx, streams.Out)
	}()

	select {
	case <-ctx.Done():
	case <-p.closed:
		end(errClosed)
	}
	taking.Lock()
	defer taking.Unlock()
	s.detach(context.WithoutCancel(ctx))
	<-written
	if cause := context.Cause(ctx); !errors.Is(cause, io.EOF) {
		return nil, explain(cause)
	}
	return &action.ScriptUse{Commands: s.commands}, nil
}

// running starts the browser unless it runs, and returns its pipe.
func (b *Browser) running(ctx context.Context) (*pipe, error) {
	if err := b.start(ctx); err != nil {
		return nil, err
	}
	t, err := b.current()
	if err != nil {
		return nil, err
	}
	return t.pipe, nil
}

// take passes on one command, and reports whether the script stays.
func (s *script) take(ctx context.Context, data []byte) bool {
	var command message
	if json.Unmarshal(data, &command) != nil || command.Method == "" {
		s.refuse(&command, invalidRequest, "a message must be a JSON object with an id and a method")
		return true
	}
	domain, _, _ := strings.Cut(command.Method, ".")
	if len(s.commands) < maxDomains {
		s.commands[action.Shorten(domain, 30)]++
	}
	session := cmp.Or(command.Session, s.root)
	s.mu.Lock()
	own := s.sessions[session]
	s.mu.Unlock()

	switch why := refused[command.Method]; {
	case !own:
		s.refuse(&command, unknownSession, "Session with given id not found.")
	case why != "":
		s.refuse(&command, serverError, "Cubicle refuses "+command.Method+": "+why)
	case command.Method == "Browser.close": // The browser is the agent's too, so only the script leaves.
		s.answer(&command, &message{Result: json.RawMessage("{}")})
		return false
	default:
		s.forward(session, &command, s.adjust(ctx, session, &command))
	}
	return true
}

// forward gives the command an id of the pipe's, since the answer for a session that has just ended names no session.
func (s *script) forward(session string, command *message, args json.RawMessage) {
	s.mu.Lock()
	id := s.pipe.expect(func(reply *message) {
		s.mu.Lock()
		delete(s.pending, reply.ID)
		s.mu.Unlock()
		s.answer(command, reply)
	})
	s.pending[id] = true
	s.mu.Unlock()
	s.pipe.write(id, session, command.Method, args)
}

// The protocol's codes for errors.
const (
	invalidRequest = -32600
	serverError    = -32000
	unknownSession = -32001
)

func (s *script) refuse(command *message, code int, why string) {
	s.answer(command, &message{Error: &refusal{Code: code, Message: why}})
}

func (s *script) answer(command, reply *message) {
	data, _ := json.Marshal(struct { // All of it has been decoded.
		ID      int             `json:"id"`
		Result  json.RawMessage `json:"result,omitempty"`
		Error   *refusal        `json:"error,omitempty"`
		Session string          `json:"sessionId,omitempty"`
	}{command.ID, reply.Result, reply.Error, command.Session})
	s.queue(data)
}

// adopt has the script get a session's events.
func (s *script) adopt(session string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.gone {
		s.sessions[session] = true
		s.pipe.route(session, s.hear)
	}
}

func (s *script) hear(m *message) {
	var child struct{ SessionID string }
	switch m.Method {
	case "Target.attachedToTarget":
		_ = json.Unmarshal(m.Params, &child)
		s.adopt(child.SessionID)
	case "Target.detachedFromTarget":
		_ = json.Unmarshal(m.Params, &child)
		s.mu.Lock()
		delete(s.sessions, child.SessionID)
		s.mu.Unlock()
		s.pipe.route(child.SessionID, nil)
	}
	data := m.raw
	if m.Session == s.root {
		data, _ = json.Marshal(map[string]any{"method": m.Method, "params": m.Params}) // Both have been decoded.
	}
	s.queue(data)
}

func (s *script) queue(data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.backlog)+len(data) > maxBacklog {
		s.end(errBacklog)
		return
	}
	s.backlog = append(append(s.backlog, data...), 0)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// write sends the backlog whenever it has grown, and once more at the end.
func (s *script) write(ctx context.Context, out io.Writer) {
	for last := false; !last; {
		select {
		case <-s.wake:
		case <-ctx.Done():
			last = true
		}
		s.mu.Lock()
		data := s.backlog
		s.backlog = nil
		s.mu.Unlock()
		if len(data) == 0 {
			continue
		}
		if _, err := out.Write(data); err != nil {
			s.end(err)
			return
		}
	}
}

// detach leaves the browser as the tools need it, however the script has ended.
func (s *script) detach(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	s.mu.Lock()
	s.gone = true
	sessions, pending := slices.Collect(maps.Keys(s.sessions)), slices.Collect(maps.Keys(s.pending))
	s.mu.Unlock()
	for _, session := range sessions {
		s.pipe.route(session, nil)
	}
	for _, id := range pending {
		s.pipe.forget(id)
	}
	_ = s.pipe.call(ctx, "", "Target.detachFromTarget", params{"sessionId": s.root}, nil) // It fails only with the browser.
	s.undo()
	s.browser.scriptLeft(ctx)
}
