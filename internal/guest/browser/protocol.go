package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
)

// params are the arguments of a DevTools method.
type params = map[string]any

// message is a call, a reply or an event of the DevTools protocol.
type message struct {
	ID      int             `json:"id"`
	Session string          `json:"sessionId"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params"`
	Result  json.RawMessage `json:"result"`
	Error   *refusal        `json:"error"`
	// raw is the message as it came from the browser.
	raw []byte
}

// refusal is the browser's answer to a call that it could not carry out.
type refusal struct {
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
}

func (r *refusal) Error() string { return r.Message }

var errClosed = errors.New("the browser has closed")

// pipe speaks the protocol over the two pipes of --remote-debugging-pipe: JSON, each message ended by a NUL.
type pipe struct {
	closed chan struct{}

	writing sync.Mutex
	out     io.Writer

	mu      sync.Mutex
	lastID  int
	waiting map[int]func(*message)
	// routes holds who gets the events of the sessions that are not the tabs'.
	routes map[string]func(*message)
}

func newPipe(out io.Writer) *pipe {
	return &pipe{out: out, closed: make(chan struct{}), waiting: map[int]func(*message){}, routes: map[string]func(*message){}}
}

// listen passes on replies and events in their order, until the browser closes. Whoever gets one must not wait for a reply.
func (p *pipe) listen(in io.Reader, hear func(*message)) {
	defer close(p.closed)
	for r := bufio.NewReaderSize(in, 64<<10); ; {
		data, err := r.ReadBytes(0)
		if err != nil {
			return
		}
		m := &message{raw: data[:len(data)-1]}
		if json.Unmarshal(m.raw, m) != nil {
			continue
		}
		p.mu.Lock()
		take := p.routes[m.Session]
		if m.ID != 0 {
			take = p.waiting[m.ID]
			delete(p.waiting, m.ID)
		}
		p.mu.Unlock()
		switch {
		case take != nil:
			take(m)
		case m.ID == 0:
			hear(m)
		}
	}
}

// route has hear get a session's events, or with nil no longer.
func (p *pipe) route(session string, hear func(*message)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.routes, session)
	if hear != nil && session != "" {
		p.routes[session] = hear
	}
}

// expect returns the id for a call. If answered is not nil, it gets the reply.
func (p *pipe) expect(answered func(*message)) (id int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastID++
	if answered != nil {
		p.waiting[p.lastID] = answered
	}
	return p.lastID
}

// forget drops the reply to a call.
func (p *pipe) forget(id int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.waiting, id)
}

func (p *pipe) write(id int, session, method string, args json.RawMessage) {
	data, _ := json.Marshal(struct { // The arguments are JSON already.
		ID      int             `json:"id"`
		Session string          `json:"sessionId,omitempty"`
		Method  string          `json:"method"`
		Params  json.RawMessage `json:"params,omitempty"`
	}{id, session, method, args})
	p.writing.Lock()
	defer p.writing.Unlock()
	_, _ = p.out.Write(append(data, 0)) // A failure shows as the pipe's closing.
}

// send makes a call and does not wait. If answered is not nil, it gets the reply.
func (p *pipe) send(session, method string, args params, answered func(*message)) (id int) {
	var encoded json.RawMessage
	if len(args) > 0 {
		encoded, _ = json.Marshal(args) // The arguments are plain values.
	}
	id = p.expect(answered)
	p.write(id, session, method, encoded)
	return id
}

// call makes a call, and decodes its result into result, if that is not nil.
func (p *pipe) call(ctx context.Context, session, method string, args params, result any) error {
	reply := make(chan *message, 1)
	id := p.send(session, method, args, func(m *message) { reply <- m })
	defer p.forget(id)
	select {
	case m := <-reply:
		if m.Error != nil {
			return m.Error
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	case <-p.closed:
		return errClosed
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
