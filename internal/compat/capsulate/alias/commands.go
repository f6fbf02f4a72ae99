package alias

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// Vars holds environment variables by name.
type Vars map[string]string

// Env converts to the form that requests take.
func (v Vars) Env() (env action.Env) {
	for _, name := range slices.Sorted(maps.Keys(v)) {
		env = append(env, name+"="+atHome(v[name]))
	}
	return env
}

func command(argv []string) *action.ExecRequest { return &action.ExecRequest{Argv: Each(argv, atHome)} }

type output struct {
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
	ExitCode int    `json:"exitCode"`
	TimedOut bool   `json:"timedOut,omitempty"`
}

// execute takes any exit code for a result, and not for a failure.
func execute(r *action.ExecRequest, timeout float64) *Plan {
	r.Timeout = action.Seconds(timeout)
	return Then(r, func(_ context.Context, _ *Caller, reply *action.Reply) (*Outcome, error) {
		o := reply.Result.(*action.Output)
		out := &Outcome{Value: output{o.Stdout, o.Stderr, o.ExitCode, o.TimedOut}, Text: o.Text()}
		if o.TimedOut {
			out.Unmet = action.Errorf(action.Timeout, "the command timed out").Then("give a larger timeoutSec")
		}
		return out, nil
	})
}

// Exec runs a program.
type Exec struct {
	Command    []string `json:"command" arg:"required" doc:"The program and its arguments. No shell reads them"`
	Cwd        string   `json:"cwd,omitempty" doc:"Default /workspace"`
	TimeoutSec float64  `json:"timeoutSec,omitempty" doc:"Default 120"`
}

// Plan implements [Op].
func (o *Exec) Plan(after action.After) (*Plan, error) {
	return (&execStep{Cmd: o.Command, Cwd: o.Cwd, TimeoutSec: o.TimeoutSec}).Plan(after)
}

type execStep struct {
	Cmd        []string `json:"cmd" arg:"required"`
	Cwd        string   `json:"cwd,omitempty"`
	Env        Vars     `json:"env,omitempty"`
	TimeoutSec float64  `json:"timeoutSec,omitempty"`
}

func (o *execStep) Plan(action.After) (*Plan, error) {
	if len(o.Cmd) == 0 {
		return nil, action.Errorf(action.Invalid, "the command is empty").Then("give the program and its arguments as a list")
	}
	r := command(o.Cmd)
	r.Cwd, r.Env = atHome(o.Cwd), o.Env.Env()
	return execute(r, o.TimeoutSec), nil
}

// RunCode runs a snippet.
type RunCode struct {
	Code       string  `json:"code" arg:"required"`
	Lang       string  `json:"lang,omitempty" enum:"python,node,bash,powershell" doc:"Default bash, or on Windows powershell"`
	TimeoutSec float64 `json:"timeoutSec,omitempty" doc:"Default 120"`
}

// Plan implements [Op].
func (o *RunCode) Plan(action.After) (*Plan, error) {
	if o.Lang == "" {
		return execute(&action.ExecRequest{Command: atHome(o.Code)}, o.TimeoutSec), nil
	}
	return execute(&action.ExecRequest{Code: atHome(o.Code), Language: o.Lang}, o.TimeoutSec), nil
}

// WriteFile writes a text file.
type WriteFile struct {
	Path    string `json:"path" arg:"required"`
	Content string `json:"content" arg:"required"`
}

// Plan implements [Op].
func (o *WriteFile) Plan(after action.After) (*Plan, error) {
	return (&writeStep{Path: o.Path, Content: &o.Content}).Plan(after)
}

type writeStep struct {
	Path       string  `json:"path" arg:"required"`
	Content    *string `json:"content,omitempty"`
	ContentB64 *string `json:"contentB64,omitempty"`
}

func (o *writeStep) Plan(action.After) (*Plan, error) {
	if (o.Content == nil) == (o.ContentB64 == nil) {
		return nil, action.Errorf(action.Invalid, "write_file takes exactly one of content and contentB64").Then("give one")
	}
	r := &action.WriteFileRequest{Path: atHome(o.Path), Content: *cmp.Or(o.Content, o.ContentB64)}
	if o.ContentB64 != nil {
		r.Encoding = "base64"
	}
	return Single(r, func(w *action.Written) any { return Object{"path": w.Path, "bytesWritten": w.Bytes} }), nil
}

// ReadFile reads a text file.
type ReadFile struct {
	Path string `json:"path" arg:"required"`
}

// Plan implements [Op].
func (o *ReadFile) Plan(action.After) (*Plan, error) {
	return Single(&action.ReadFileRequest{Path: atHome(o.Path), Encoding: "text"}, func(r *action.ReadFileResult) any { return r.Content }), nil
}

// readStep also reads a file that is not text.
type readStep struct {
	Path     string `json:"path" arg:"required"`
	MaxBytes int    `json:"maxBytes,omitempty"`
}

func (o *readStep) Plan(action.After) (*Plan, error) {
	r := &action.ReadFileRequest{Path: atHome(o.Path), Encoding: "text"}
	return &Plan{r, func(ctx context.Context, c *Caller) (*Outcome, error) {
		field := "content"
		file, err := Ask[*action.ReadFileResult](ctx, c, r)
		if action.Is(err, action.Unsupported) {
			field = "contentB64"
			file, err = Ask[*action.ReadFileResult](ctx, c, &action.ReadFileRequest{Path: r.Path, Encoding: "base64", Limit: o.MaxBytes})
		}
		if err != nil {
			return nil, err
		}
		content := file.Content
		if field == "content" && o.MaxBytes > 0 && len(content) > o.MaxBytes {
			content = strings.ToValidUTF8(content[:o.MaxBytes], "")
		}
		return &Outcome{
			Value: Object{"path": file.Path, "size": file.Size, field: content, "truncated": file.Next > 0 || content != file.Content},
			Text:  content,
		}, nil
	}}, InRange("maxBytes", &o.MaxBytes, 0, 1<<31-1)
}
