//go:build linux || windows

package process

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// openOutputs maps each pipe that a program may still write to, an *os.File, to its command's *pipes.
var openOutputs sync.Map

// pump copies a child's output to w. The function that it returns is called
// once the child has ended, and waits for the rest of the output, but not for
// programs that the child left running with the pipe open.
func pump(from *os.File, w io.Writer) (drain func(patience time.Duration)) {
	drained := make(chan struct{})
	go func() {
		defer func() { _ = from.Close() }()
		defer openOutputs.Delete(from)
		_, err := io.Copy(w, struct{ io.Reader }{from})
		_ = from.SetReadDeadline(time.Time{})
		if errors.Is(err, os.ErrDeadlineExceeded) {
			_, _ = io.CopyN(w, from, int64(unread(from)))
		}
		close(drained)
		// Closing the pipe would end those programs at their next word.
		_, _ = io.Copy(io.Discard, from)
	}()
	return func(patience time.Duration) {
		select {
		case <-drained:
			return
		default:
		}
		_ = from.SetReadDeadline(time.Now().Add(patience))
		<-drained
	}
}

// pipes joins a command's standard streams to ours.
type pipes struct {
	// stdin is nil if the command reads from the null device.
	stdin   *os.File
	outputs [2]*os.File
	drains  []func(time.Duration)
}

// read copies one of the two outputs to w.
func (p *pipes) read(i int, output *os.File, w io.Writer) {
	p.outputs[i] = output
	openOutputs.Store(output, p)
	p.drains = append(p.drains, pump(output, w))
}

// startPiped starts cmd with its output copied to stdout and stderr.
func startPiped(cmd *exec.Cmd, wantStdin bool, stdout, stderr io.Writer) (Family, *pipes, error) {
	var p pipes
	var theirs []*os.File
	defer func() {
		for _, f := range theirs {
			_ = f.Close()
		}
	}()
	for i, stream := range []struct {
		field *io.Writer
		to    io.Writer
	}{{&cmd.Stdout, stdout}, {&cmd.Stderr, stderr}} {
		r, w, err := PipeFromChild()
		if err != nil {
			return Family{}, nil, err
		}
		*stream.field, theirs = w, append(theirs, w)
		p.read(i, r, stream.to)
	}
	if wantStdin {
		r, w, err := PipeToChild()
		if err != nil {
			return Family{}, nil, err
		}
		cmd.Stdin, p.stdin, theirs = r, w, append(theirs, r)
	}
	family, err := Spawn(cmd)
	if err != nil {
		_ = p.stdin.Close()
		return Family{}, nil, startError(cmd, err)
	}
	return family, &p, nil
}

// finish collects the last output of a command that has ended.
func (p *pipes) finish() {
	_ = p.stdin.Close()
	var all sync.WaitGroup
	for _, drain := range p.drains {
		all.Go(func() { drain(20 * time.Millisecond) })
	}
	all.Wait()
}
