package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// stopwatch runs and times programs where guest/stopwatch.py runs, so that
// their times leave out the cost of getting there.
type stopwatch struct {
	t       testbed.TB
	orders  *json.Encoder
	results *json.Decoder
}

func newStopwatch(t testbed.TB, cmd *exec.Cmd) stopwatch {
	cmd.Stderr = os.Stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatalf("starting the stopwatch: %v", err)
	}
	t.Cleanup(func() { _, _ = in.Close(), cmd.Wait() })
	return stopwatch{t, json.NewEncoder(in), json.NewDecoder(out)}
}

// run returns the milliseconds and the output of a program that has to succeed.
func (s stopwatch) run(argv ...string) (float64, string) {
	var result struct {
		MS          float64
		Code        int
		Out, Errors string
	}
	if err := errors.Join(s.orders.Encode(argv), s.results.Decode(&result)); err != nil || result.Code != 0 {
		s.t.Fatalf("%q: exit code %d, error %v\n%s%s", argv, result.Code, err, result.Out, result.Errors)
	}
	return result.MS, result.Out
}

// sh runs a script whose time does not count.
func (s stopwatch) sh(script string) string {
	_, out := s.run("bash", "-ec", script)
	return out
}
