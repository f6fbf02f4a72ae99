package uia

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// startLimit bounds the start of the child, which a virus scanner may hold up.
const startLimit = 20 * time.Second

// errHung says that the child had to be killed, or died, over a request.
var errHung = fmt.Errorf("%w", desktop.ErrFrozen)

// child is the process that runs [Serve]. It is started when it is needed.
type child struct {
	command func() *exec.Cmd
	// turn is held during an exchange, and guards what follows.
	turn      chan struct{}
	cmd       *exec.Cmd
	requests  *json.Encoder
	responses *json.Decoder
}

// ask kills the child if it has not answered within limit. A caller whose ctx ends leaves the exchange to finish.
func (c *child) ask(ctx context.Context, r request, limit time.Duration) (response, error) {
	select {
	case c.turn <- struct{}{}:
	case <-ctx.Done():
		return response{}, ctx.Err()
	}
	var answer response
	done := make(chan error, 1)
	go func() {
		defer func() { <-c.turn }()
		if err := c.start(); err != nil {
			done <- err
			return
		}
		done <- c.within(limit, func() error { return errors.Join(c.requests.Encode(r), c.responses.Decode(&answer)) })
	}()
	select {
	case err := <-done:
		return answer, cmp.Or(err, answer.Fault.err())
	case <-ctx.Done():
		return response{}, ctx.Err()
	}
}

func (c *child) start() error {
	if c.cmd != nil {
		return nil
	}
	cmd := c.command()
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("starting the reader of controls: %w", err)
	}
	c.cmd, c.requests, c.responses = cmd, json.NewEncoder(in), json.NewDecoder(out)
	if c.within(startLimit, func() error { return c.responses.Decode(new(response)) }) != nil {
		return errors.New("the reader of controls does not start")
	}
	return nil
}

func (c *child) within(limit time.Duration, exchange func() error) error {
	cmd := c.cmd
	killer := time.AfterFunc(limit, func() { _ = cmd.Process.Kill() })
	if err := exchange(); killer.Stop() && err == nil {
		return nil
	}
	c.end()
	return errHung
}

func (c *child) end() {
	if c.cmd != nil {
		_ = c.cmd.Process.Kill() // It may have ended already.
		_ = c.cmd.Wait()
		c.cmd = nil
	}
}
