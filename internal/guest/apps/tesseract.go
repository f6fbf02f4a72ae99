//go:build linux || windows

package apps

import (
	"context"
	"io"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// spareLife is how long a Tesseract waits for the next picture. It holds about 30 MB meanwhile.
const spareLife = 2 * time.Minute

// spare has loaded its model, which takes longer than reading a line does.
var spare atomic.Pointer[tesseractRun]

// tesseractRun is a Tesseract that waits for one picture.
type tesseractRun struct {
	cmd              *exec.Cmd
	input            io.WriteCloser
	table, complaint strings.Builder
	// ended is closed once err is set.
	ended chan struct{}
	err   error
}

func (p Programs) startTesseract(program string) (_ *tesseractRun, err error) {
	const sparseText = "11"
	run := &tesseractRun{ended: make(chan struct{})}
	run.cmd = exec.Command(program, "stdin", "stdout", "--psm", sparseText, "--dpi", "192", "-c", "tessedit_do_invert=0", "tsv")
	run.cmd.Env = append(p.Env(), "OMP_THREAD_LIMIT=1")
	run.cmd.Stdout, run.cmd.Stderr = &run.table, &run.complaint
	if run.input, err = run.cmd.StdinPipe(); err == nil {
		err = run.cmd.Start()
	}
	if err != nil {
		return nil, action.Errorf(action.Failed, "tesseract did not start: %v", err).Then("use a screenshot")
	}
	go func() {
		run.err = run.cmd.Wait()
		spare.CompareAndSwap(run, nil)
		close(run.ended)
	}()
	return run, nil
}

func (p Programs) takeSpare(program string) (*tesseractRun, error) {
	if run := spare.Swap(nil); run != nil {
		return run, nil
	}
	return p.startTesseract(program)
}

func (p Programs) keepSpare(program string) {
	run, err := p.startTesseract(program)
	if err != nil {
		return // The next reading says why.
	}
	if earlier := spare.Swap(run); earlier != nil {
		earlier.kill()
	}
	time.AfterFunc(spareLife, func() {
		if spare.CompareAndSwap(run, nil) {
			run.kill()
		}
	})
}

func (run *tesseractRun) kill() { _ = run.cmd.Process.Kill() }

// read returns the table of a picture's words.
func (run *tesseractRun) read(ctx context.Context, picture []byte) (string, error) {
	defer context.AfterFunc(ctx, run.kill)()
	_, _ = run.input.Write(picture) // The exit status says why it failed.
	_ = run.input.Close()
	<-run.ended
	if run.err != nil {
		return "", action.Errorf(action.Failed, "tesseract failed: %v %s", run.err, action.Shorten(run.complaint.String(), 300)).Then("use a screenshot")
	}
	return run.table.String(), nil
}
