package httpapi

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// pull starts a verb that sends a stream. Reading gives the verb's error, if it has one; end cancels it, and waits.
func (s *Server) pull(r *request, request action.Request) (_ io.Reader, end func()) {
	ctx, cancel := context.WithCancel(r.Context())
	out, into := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, err := s.call(ctx, r.callOf(request, &action.Streams{Out: into}))
		into.CloseWithError(err)
	}()
	return out, func() {
		cancel()
		_ = out.Close()
		<-done
	}
}

// relay answers with what a verb sends. It waits for the first byte, so that a refusal can be the status.
func (s *Server) relay(w http.ResponseWriter, r *request, request action.Request, mediaType string) error {
	out, end := s.pull(r, request)
	defer end()
	body := bufio.NewReader(out)
	if _, err := body.Peek(1); err != nil {
		return err
	}
	w.Header().Set("Content-Type", mediaType)
	if _, err := io.Copy(w, body); err != nil {
		panic(http.ErrAbortHandler) // A part must not pass for the whole.
	}
	return nil
}

// trajectory gives the verb of that name to a client without WebSockets.
func (s *Server) trajectory(w http.ResponseWriter, r *request) error {
	noImages, err := r.flag("no_images")
	if err != nil {
		return err
	}
	request := &action.TrajectoryRequest{Episode: r.URL.Query().Get("episode"), NoImages: noImages, Reading: action.Reading{On: r.on()}}
	return s.relay(w, r, request, linesType)
}

// events gives the events verb as server-sent events.
func (s *Server) events(w http.ResponseWriter, r *request) error {
	screenOnly, err := r.flag("screen_only")
	if err != nil {
		return err
	}
	out, end := s.pull(r, &action.EventsRequest{Only: r.URL.Query().Get("computer"), ScreenOnly: screenOnly})
	defer end()
	lines, left := make(chan []byte), make(chan struct{})
	defer close(left)
	var ended error
	go func() {
		defer close(lines)
		for in := bufio.NewReader(out); ; {
			var line []byte
			if line, ended = in.ReadBytes('\n'); ended != nil {
				return
			}
			select {
			case lines <- line:
			case <-left:
				return
			}
		}
	}()
	// The status is held back for a moment, so that a refusal can be one.
	quiet := time.NewTimer(200 * time.Millisecond)
	for begun := false; ; begun = true {
		text, open := ": still here\n\n", true
		var line []byte
		select {
		case line, open = <-lines:
			text = fmt.Sprintf("data: %s\n", line)
		case <-quiet.C:
		}
		switch {
		case !open && ended == io.EOF: //nolint:errorlint // A reader gives it bare.
			return nil
		case !open && !begun:
			return ended
		case !open:
			failure, _ := json.Marshal(action.AsError(ended)) // Strings always encode.
			text = fmt.Sprintf("event: failure\ndata: %s\n\n", failure)
		case !begun:
			w.Header().Set("Content-Type", "text/event-stream")
			w.Header().Set("X-Accel-Buffering", "no")
		}
		if _, err := io.WriteString(w, text); err != nil || http.NewResponseController(w).Flush() != nil || !open {
			return nil //nolint:nilerr // The client has left, or stalled.
		}
		quiet.Reset(pingTime)
	}
}
