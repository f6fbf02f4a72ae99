package process

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
)

// heritageVariable names the descriptor from which a new agent reads its [Heritage]. That is in memory, since output may hold secrets.
const heritageVariable = "CUBICLE_HERITAGE"

const heritageVersion = 1

// Heritage is what an agent leaves to the one that takes its place in the same process.
type Heritage struct {
	Version int          `json:"version"`
	Halted  bool         `json:"halted"`
	Jobs    []carriedJob `json:"jobs"`
	// children are those that the process had when this agent began.
	children []int
}

type carriedJob struct {
	ID       string        `json:"id"`
	Title    string        `json:"title"`
	Started  time.Time     `json:"started"`
	Ended    time.Time     `json:"ended"`
	Deadline time.Time     `json:"deadline"`
	PID      int           `json:"pid"`
	Mark     uint64        `json:"mark"`
	Secret   bool          `json:"secret"`
	Status   action.Output `json:"status"`
	Recent   []byte        `json:"recent"`
	// Unread has the two outputs, and Pipes their descriptors and then the input's. A closed pipe is 0.
	Unread [2][]byte `json:"unread"`
	Pipes  [3]int    `json:"pipes"`
}

// Become runs another agent in this process, whose children the jobs thus stay. It returns only if that fails.
// Jobs with autostart are left for the new agent to start again.
func (r *Runner) Become(argv ...string) error {
	r.mu.Lock()
	jobs := slices.Clone(r.jobs)
	heritage := Heritage{Version: heritageVersion, Halted: r.settings.Halted}
	r.mu.Unlock()
	for _, j := range jobs {
		if !j.autostart.Load() {
			heritage.Jobs = append(heritage.Jobs, j.carry())
		}
	}
	if err := discardOutputs(); err != nil {
		slog.Warn("some programs lose their output", "error", err)
	}

	err := heritage.exec(argv)
	for _, j := range jobs {
		if j.running() {
			j.family.pause(heritage.Halted)
		}
	}
	return err
}

func (h *Heritage) exec(argv []string) error {
	fd, err := unix.MemfdCreate("heritage", 0)
	if err != nil {
		return err
	}
	file := os.NewFile(uintptr(fd), "heritage")
	defer func() { _ = file.Close() }()
	err = json.NewEncoder(file).Encode(h)
	_, rewinding := file.Seek(0, io.SeekStart)
	if err = errors.Join(err, rewinding); err != nil {
		return err
	}
	h.setPipeFlags(0)
	return unix.Exec(argv[0], argv, append(os.Environ(), heritageVariable+"="+strconv.Itoa(fd)))
}

func (h *Heritage) setPipeFlags(flags int) {
	for _, j := range h.Jobs {
		for _, fd := range j.Pipes {
			if fd != 0 {
				_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETFD, flags) // It fails only for a closed descriptor.
			}
		}
	}
}

// carry pauses a job, so that it neither prints nor ends while no agent looks, and takes its pipes and its unread output.
func (j *job) carry() carriedJob {
	c := carriedJob{PID: j.family.PID, Mark: j.family.mark, Title: j.title, Started: j.started, Deadline: j.deadline}
	if j.running() {
		j.family.pause(true)
		if !slices.Contains(j.family.members(), j.family.PID) {
			j.await(context.Background(), graceTime)
			j.family.pause(false)
		}
	}
	if j.running() {
		c.Pipes = j.pipes.giveUp()
	}

	j.mu.Lock()
	defer j.mu.Unlock()
	c.ID, c.Status, c.Ended, c.Recent = j.id, j.status, j.ended, j.recent
	c.Secret = j.stdout.folder == nil
	for i, stream := range []*capture{&j.stdout, &j.stderr} {
		text := stream.take(2*stream.keep, false)
		c.Unread[i] = append([]byte(text), stream.head...)
		stream.release()
	}
	return c
}

// giveUp stops reading, and returns a copy of each descriptor that is still open.
func (p *pipes) giveUp() (fds [3]int) {
	for i, file := range []*os.File{p.outputs[0], p.outputs[1], p.stdin} {
		raw, err := file.SyscallConn()
		if err != nil {
			continue
		}
		// It fails for a pipe that the program has closed.
		_ = raw.Control(func(fd uintptr) {
			copied, _ := unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 3)
			fds[i] = max(copied, 0)
		})
	}
	p.finish()
	for _, output := range p.outputs {
		openOutputs.Delete(output)
		_ = output.Close()
	}
	return fds
}

// discardOutputs lets the programs that are no jobs outlast this agent. Each of their outputs gets a reader that discards it,
// and that keeps their input open. A program would otherwise end at its next word, or at the end of its input.
func discardOutputs() (err error) {
	for output, p := range openOutputs.Range {
		reader := exec.Command("cat")
		reader.Env = []string{}
		reader.Stdin, reader.ExtraFiles = output.(*os.File), []*os.File{p.(*pipes).stdin}
		_, failure := Spawn(reader)
		err = errors.Join(err, failure)
	}
	return err
}

// Inherit reads what an earlier agent has left, if any. It comes before this one starts any program, which would get the pipes.
func Inherit() *Heritage {
	h := &Heritage{}
	fd, err := strconv.Atoi(os.Getenv(heritageVariable))
	if err != nil {
		return h
	}
	_ = os.Unsetenv(heritageVariable)
	file := os.NewFile(uintptr(fd), "heritage")
	err = errors.Join(json.NewDecoder(file).Decode(h), file.Close())
	if err != nil || h.Version != heritageVersion {
		slog.Error("the earlier agent's jobs cannot be taken over", "version", h.Version, "error", err)
		h = &Heritage{}
	}
	h.setPipeFlags(unix.FD_CLOEXEC)
	for _, p := range All() {
		if p.Parent == os.Getpid() {
			h.children = append(h.children, p.PID)
		}
	}
	return h
}

// Adopt takes over an earlier agent's jobs, and reaps its other children as they end.
func (r *Runner) Adopt(h *Heritage) {
	r.settings.Halted = h.Halted
	for _, c := range h.Jobs {
		isChild := slices.Contains(h.children, c.PID)
		if c.Status.Running && !isChild {
			c.Status, c.Ended = action.Output{ExitCode: -1}, time.Now()
			c.Unread[1] = append(c.Unread[1], "It ended while the guest agent was replaced, so its exit code is unknown.\n"...)
		}
		if c.Status.Running {
			h.children = slices.DeleteFunc(h.children, func(pid int) bool { return pid == c.PID })
		}
		r.adopt(c, h.Halted)
	}
	for _, pid := range h.children {
		go func() { _, _ = child(pid).Wait() }() // Nobody asks how it ended.
	}
}

func child(pid int) *os.Process {
	found, _ := os.FindProcess(pid) // It never fails on Linux.
	return found
}

func (r *Runner) adopt(c carriedJob, halted bool) {
	j := r.newJob(c.Title, c.Secret)
	j.started, j.ended, j.deadline = c.Started, c.Ended, c.Deadline
	j.family = Family{c.PID, c.Mark}
	j.status, j.recent = c.Status, c.Recent
	j.stdout.add(c.Unread[0])
	j.stderr.add(c.Unread[1])
	for i, to := range []*capture{&j.stdout, &j.stderr} {
		if c.Pipes[i] != 0 {
			j.pipes.read(i, os.NewFile(uintptr(c.Pipes[i]), to.stream), jobWriter{j, to})
		}
	}
	if c.Pipes[2] != 0 {
		j.pipes.stdin = os.NewFile(uintptr(c.Pipes[2]), "stdin")
	}

	r.register(j, c.ID)
	if !c.Status.Running {
		close(j.done)
		return
	}
	r.watch(j, &exec.Cmd{Process: child(c.PID)})
	j.family.pause(halted)
}
