package action

import (
	"cmp"
	"fmt"
	"strings"
)

// Env holds variables as NAME=value. An object of names and values is read too.
type Env []string

func (e Env) check() error {
	for _, pair := range e {
		if name, _, ok := strings.Cut(pair, "="); !ok || name == "" || strings.ContainsRune(pair, 0) || strings.ContainsAny(name, " \t\n") {
			return Errorf(Invalid, "%q is not a variable", Shorten(name, 40)).Then("write each as NAME=value")
		}
	}
	return nil
}

// Exec runs a command.
var Exec = Define[ExecRequest, Output](Verb{Name: "exec", Core: true, Guest: true,
	Summary: "Run a bash command, an argv, or code, as user agent (who has sudo) in /workspace. Often quicker than the screen. " +
		"Desktop apps open on the screen. After 45 s, or at once with background, it goes on as a job for wait and process."})

// ExecRequest holds the arguments of [Exec].
type ExecRequest struct {
	Command    string   `json:"command,omitempty"`
	Argv       []string `json:"argv,omitempty"`
	Code       string   `json:"code,omitempty"`
	Language   string   `json:"language,omitempty" enum:"python,node,bash,powershell" doc:"Of code"`
	Cwd        string   `json:"cwd,omitempty"`
	Env        Env      `json:"env,omitempty" doc:"NAME=value"`
	Secrets    []string `json:"secrets,omitempty" doc:"Names of secrets, to set as variables"`
	Stdin      string   `json:"stdin,omitempty"`
	Background bool     `json:"background,omitempty"`
	Autostart  bool     `json:"autostart,omitempty" doc:"A job that starts again at each boot, restore and fork, until killed"`
	Timeout    Seconds  `json:"timeout_s,omitempty" doc:"Then kill it and its children"`
	On
}

// Validate implements [Request].
func (r *ExecRequest) Validate() error {
	switch {
	case count(r.Command != "", len(r.Argv) > 0, r.Code != "") != 1:
		return Errorf(Invalid, "exec runs exactly one of command, argv and code").Then("give one of them")
	case r.Code != "" && r.Language == "":
		return Errorf(Invalid, "code needs a language").Then("give language: python, node, bash or powershell")
	case r.Code == "" && r.Language != "" && r.Language != "bash" && r.Language != "powershell":
		return Errorf(Invalid, "language goes with code").Then("put the %s program in code", r.Language)
	case strings.ContainsRune(r.Command+r.Cwd+strings.Join(r.Argv, ""), 0):
		return Errorf(Invalid, "the command holds a NUL character").Then("pass such data through stdin or a file")
	}
	return cmp.Or(r.Env.check(), checkSecretVariables(r.Secrets), r.Timeout.check("timeout_s"))
}

// Output is the state of a command, with what it printed since it was last read.
type Output struct {
	// Job is set if the command outlived the call that started it.
	Job     string `json:"job,omitempty"`
	Running bool   `json:"running,omitempty"`
	// ExitCode is 128 plus the signal's number if a signal ended the command.
	ExitCode int    `json:"exit_code"`
	Signal   string `json:"signal,omitempty"`
	TimedOut bool   `json:"timed_out,omitempty"`
	// OutOfMemory says that the command was killed, and that the kernel ended a process for want of memory while it ran.
	OutOfMemory bool   `json:"out_of_memory,omitempty"`
	Stdout      string `json:"stdout"`
	Stderr      string `json:"stderr"`
}

// Status says in a few words how the command stands.
func (o *Output) Status() string {
	switch {
	case o.Running:
		return "running"
	case o.TimedOut:
		return "timed out, and was killed with its children"
	case o.OutOfMemory:
		return "ended by SIGKILL, as memory ran out: use less, or stop the computer and start it with a larger size"
	case o.Signal != "":
		return "ended by " + o.Signal
	}
	return fmt.Sprint("exit code ", o.ExitCode)
}

// Text implements [Result].
func (o *Output) Text() string {
	var out lines
	out.add(o.Stdout)
	out.add(ifSet("[stderr]\n%s", o.Stderr))
	if o.Running {
		out.addf("[running as job %s: use wait or process]", o.Job)
	} else {
		out.addf("[%s]", o.Status())
	}
	return out.String()
}

// Process manages jobs.
var Process = Define[ProcessRequest, ProcessResult](Verb{Name: "process", Core: true, Guest: true,
	Summary: "Manage the jobs that exec started: list them, read new output, write text to stdin, or kill one with its children."})

// ProcessRequest holds the arguments of [Process].
type ProcessRequest struct {
	Action     string `json:"action" arg:"required" enum:"list,read,write,kill"`
	Job        string `json:"job,omitempty"`
	Text       string `json:"text,omitempty"`
	CloseStdin bool   `json:"close_stdin,omitempty"`
	Follow     bool   `json:"follow,omitempty" arg:"extra" doc:"For read: wait up to 30 s for output, and give its next part, uncut. The job runs until the last"`
	On
}

// Validate implements [Request].
func (r *ProcessRequest) Validate() error {
	switch {
	case r.Action != "list" && r.Job == "":
		return Errorf(Invalid, "%s needs a job", r.Action).Then("give job; action=list shows them")
	case (r.Action == "read" || r.Action == "write") && jobKind(r.Job) != "":
		return errNoCommand(r.Job)
	case r.Follow && r.Action != "read":
		return Errorf(Invalid, "follow does not go with %s", r.Action).Then("leave it out, or use read")
	case r.Action == "write" && r.Text == "" && !r.CloseStdin:
		return Errorf(Invalid, "there is nothing to write").Then("give text or close_stdin")
	}
	return nil
}

// Job is one row of a list of jobs.
type Job struct {
	ID      string `json:"id"`
	PID     int    `json:"pid"`
	Command string `json:"command"`
	Status  string `json:"status"`
	Seconds int    `json:"seconds"`
	// Autostart says that it starts again at each boot.
	Autostart bool `json:"autostart,omitempty"`
}

// ProcessResult holds the list of jobs, or one job's output.
type ProcessResult struct {
	Jobs   []Job   `json:"jobs,omitempty"`
	Output *Output `json:"output,omitempty"`
}

// Text implements [Result].
func (r *ProcessResult) Text() string {
	if r.Output != nil {
		return r.Output.Text()
	}
	var out lines
	for _, j := range r.Jobs {
		out.addf("%s (pid %d, %d s, %s%s): %s", j.ID, j.PID, j.Seconds, j.Status, choose(j.Autostart, ", autostart", ""), Quote(j.Command))
	}
	return cmp.Or(out.String(), "There are no jobs.")
}

// Attach runs a command with its streams joined to the caller's.
var Attach = Define[AttachRequest, Output](Verb{Name: "attach", Guest: true, Streams: true,
	Summary: "Run a program with its input and output joined to the caller's, on a terminal if asked. It ends when the caller leaves."})

// AttachRequest holds the arguments of [Attach].
type AttachRequest struct {
	Argv     []string      `json:"argv,omitempty" doc:"Default: a login shell"`
	Cwd      string        `json:"cwd,omitempty"`
	Env      Env           `json:"env,omitempty" doc:"NAME=value"`
	Terminal *TerminalSize `json:"terminal,omitempty" doc:"Run on a terminal of this size"`
	Timeout  Seconds       `json:"timeout_s,omitempty" doc:"Default: none"`
	On
}

// Validate implements [Request].
func (r *AttachRequest) Validate() error { return cmp.Or(r.Env.check(), r.Timeout.check("timeout_s")) }
