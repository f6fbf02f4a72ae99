package app

import (
	"bytes"
	"context"
	"encoding/base64"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	// pollTime is short, for hosts that make one tool call at a time.
	pollTime = 5 * time.Second
	// absence is how long streams outlast a page that has stopped asking for them.
	absence = 30 * time.Second
	// A piece of output is at most pieceBytes, and one answer stops at answerBytes, which base64 keeps under 1 MB.
	pieceBytes  = 64 << 10
	answerBytes = 512 << 10
	// backlog is how many pieces wait in either direction before their writer does.
	backlog    = 64
	maxStreams = 16
)

// frame is what a page says of one stream. Its parts take effect in the order of the fields.
type frame struct {
	Stream int                  `json:"stream" arg:"required"`
	Verb   string               `json:"verb,omitempty" doc:"Opens the stream"`
	Args   object               `json:"args,omitempty"`
	Data   string               `json:"data,omitempty" doc:"Base64"`
	Resize *action.TerminalSize `json:"resize,omitempty"`
	EOF    bool                 `json:"eof,omitempty"`
	Close  bool                 `json:"close,omitempty"`
}

// piece is what a page hears of one stream.
type piece struct {
	Stream int           `json:"stream"`
	Data   []byte        `json:"data,omitempty"`
	Ended  bool          `json:"ended,omitempty"`
	Error  *action.Error `json:"error,omitempty"`
}

// view is one open page.
type view struct {
	do    action.Handler
	actor action.Actor
	out   chan piece
	gone  *time.Timer

	mu      sync.Mutex
	streams map[int]*stream
}

func newView(do action.Handler, actor action.Actor) *view {
	v := &view{do: do, actor: actor, out: make(chan piece, backlog), streams: map[int]*stream{}}
	v.gone = time.AfterFunc(absence, func() {
		v.mu.Lock()
		defer v.mu.Unlock()
		for _, s := range v.streams {
			s.cancel()
		}
	})
	return v
}

func (v *view) prepare(name string, args object, streams *action.Streams) (*action.Call, error) {
	verb, err := action.Lookup(name)
	if err != nil {
		return nil, err
	}
	if verb.Streams != (streams != nil) {
		return nil, action.Errorf(action.Invalid, "%s cannot be called this way", name).Then("open a verb with streams by send, and give any other to call")
	}
	request, err := verb.Decode([]byte(action.JSON(args)))
	return &action.Call{Verb: verb, Request: request, Actor: v.actor, Streams: streams}, err
}

func (v *view) take(ctx context.Context, f frame) error {
	data, err := base64.StdEncoding.DecodeString(f.Data)
	if err != nil {
		return action.Errorf(action.Invalid, "data is not base64").Then("use the standard alphabet, with padding")
	}
	s, err := v.stream(f)
	if s == nil {
		return err
	}
	if len(data) > 0 {
		s.feed(ctx, data)
	}
	if f.Resize != nil {
		select {
		case s.resize <- *f.Resize:
		default: // It has no terminal.
		}
	}
	if f.EOF {
		s.feed(ctx, nil)
	}
	if f.Close {
		s.cancel()
	}
	return ctx.Err()
}

// stream finds or opens the stream of a frame. It returns none for one that has ended, which the page will hear of.
func (v *view) stream(f frame) (*stream, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if s := v.streams[f.Stream]; s != nil || f.Verb == "" {
		return s, nil
	}
	if len(v.streams) >= maxStreams {
		return nil, action.Errorf(action.LimitExceeded, "a page has at most %d streams", maxStreams).Then("close one")
	}
	s := &stream{id: f.Stream, in: make(chan []byte, backlog), out: v.out, resize: make(chan action.TerminalSize, backlog)}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	v.streams[s.id] = s
	v.gone.Reset(absence)
	go v.run(s, f)
	return s, nil
}

func (v *view) run(s *stream, f frame) {
	defer s.cancel()
	call, err := v.prepare(f.Verb, f.Args, &action.Streams{In: s, Out: s, Err: s, Resize: s.resize})
	if err == nil {
		_, err = v.do(s.ctx, call)
	}
	v.mu.Lock()
	delete(v.streams, s.id)
	v.mu.Unlock()
	end := piece{Stream: s.id, Ended: true}
	if err != nil {
		end.Error = action.AsError(err)
	}
	select {
	case v.out <- end:
	case <-time.After(absence):
	}
}

// receive waits for one piece, and adds those that are ready.
func (v *view) receive(ctx context.Context, _ Opened) (any, error) {
	v.gone.Reset(absence)
	pieces := []piece{}
	select {
	case p := <-v.out:
		pieces = v.appendReady(append(pieces, p))
	case <-time.After(pollTime):
	case <-ctx.Done():
	}
	return object{"pieces": pieces}, nil
}

func (v *view) appendReady(pieces []piece) []piece {
	for size := 0; size < answerBytes; {
		select {
		case p := <-v.out:
			pieces, size = append(pieces, p), size+len(p.Data)+64
		default:
			return pieces
		}
	}
	return pieces
}

// stream is the input and output of one call.
type stream struct {
	id     int
	ctx    context.Context
	cancel context.CancelFunc
	// in ends with a nil.
	in     chan []byte
	rest   []byte
	out    chan<- piece
	resize chan action.TerminalSize
}

func (s *stream) feed(ctx context.Context, data []byte) {
	select {
	case s.in <- data:
	case <-s.ctx.Done():
	case <-ctx.Done():
		s.cancel() // It must not go on with a gap.
	}
}

func (s *stream) Read(p []byte) (int, error) {
	if len(s.rest) == 0 {
		select {
		case s.rest = <-s.in:
		case <-s.ctx.Done():
			return 0, s.ctx.Err()
		}
		if s.rest == nil {
			return 0, io.EOF
		}
	}
	n := copy(p, s.rest)
	s.rest = s.rest[n:]
	return n, nil
}

func (s *stream) Write(p []byte) (n int, _ error) {
	for data := range slices.Chunk(p, pieceBytes) {
		select {
		case s.out <- piece{Stream: s.id, Data: bytes.Clone(data)}:
			n += len(data)
		case <-s.ctx.Done():
			return n, s.ctx.Err()
		}
	}
	return n, nil
}
