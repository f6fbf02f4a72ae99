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
}

// refusal is the browser's answer to a call that it could not carry out.
type refusal struct{ Message string }

func (r *refusal) Error() string { return r.Message }

var errClosed = errors.New("the browser has closed")

// pipe speaks the protocol over the two pipes of --remote-debugging-pipe: JSON, each message ended by a NUL.
type pipe struct {
	closed chan struct{}

	writing sync.Mutex
	out     io.Writer

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan *message
}

func newPipe(out io.Writer) *pipe {
	return &pipe{out: out, closed: make(chan struct{}), waiting: map[int]chan *message{}}
}

// listen passes on replies, and events in their order, until the browser closes. hear must not wait for a reply.
func (p *pipe) listen(in io.Reader, hear func(*message)) {
	defer close(p.closed)
	for r := bufio.NewReaderSize(in, 64<<10); ; {
		data, err := r.ReadBytes(0)
		if err != nil {
			return
		}
		m := new(message)
		if json.Unmarshal(data[:len(data)-1], m) != nil {
			continue
		}
		if m.ID == 0 {
			hear(m)
			continue
		}
		p.mu.Lock()
		if reply := p.waiting[m.ID]; reply != nil {
			reply <- m
		}
		p.mu.Unlock()
	}
}

// send makes a call and does not wait. If reply is not nil, it gets the answer.
func (p *pipe) send(session, method string, args params, reply chan *message) (id int) {
	p.mu.Lock()
	p.lastID++
	if id = p.lastID; reply != nil {
		p.waiting[id] = reply
	}
	p.mu.Unlock()
	data, _ := json.Marshal(struct { // The arguments are plain values.
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  params `json:"params,omitempty"`
	}{id, session, method, args})
	p.writing.Lock()
	defer p.writing.Unlock()
	_, _ = p.out.Write(append(data, 0)) // A failure shows as the pipe's closing.
	return id
}

// call makes a call, and decodes its result into result, if that is not nil.
func (p *pipe) call(ctx context.Context, session, method string, args params, result any) error {
	reply := make(chan *message, 1)
	id := p.send(session, method, args, reply)
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.waiting, id)
	}()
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
