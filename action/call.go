package action

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"
)

// Handler carries out calls. The client, the gate, the fleet and the guest agent all have this shape.
type Handler func(ctx context.Context, call *Call) (*Reply, error)

// Call is one use of a verb.
type Call struct {
	Verb    *Verb
	Request Request
	Actor   Actor
	Budget  Budget
	// Progress, if set, hears how a long call is going.
	Progress func(Progress)
	// Pace and Show are set while someone watches the screen. Show hears of the call's input as it is made.
	Pace string
	Show func(Gesture)
	// Prompt is set by a caller that can put a question to its person. It must not wait for the answer.
	Prompt func(Question)
	// Streams is set for the verbs that stream.
	Streams *Streams
}

// Report passes on progress if anyone listens.
func (c *Call) Report(stage string, done float64) {
	if c.Progress != nil {
		c.Progress(Progress{stage, done})
	}
}

// Actor says who calls.
type Actor struct {
	// Name goes into the journal, as "cli" or "mcp:CLIENT".
	Name string `json:"name"`
	// Operator is true for the person who runs Cubicle, and never for a tool call.
	Operator bool `json:"operator,omitempty"`
	// Person is set for someone at the console, and tells them from the others there. It is no secret.
	Person string `json:"person,omitempty"`
	// Grant is set for a caller over HTTP. The private socket needs none.
	Grant *Grant `json:"grant,omitempty"`
	// DryRun asks that this caller's changes be checked and recorded, and not carried out.
	DryRun bool `json:"dry_run,omitempty"`
	// Strict holds the gates that this caller's own settings add.
	Strict Strictness `json:"strict,omitzero"`
	// Allowed holds what the operator has allowed this caller, in its entry. Only the private socket carries it.
	Allowed Allowance `json:"allowed,omitzero"`
	// Backend is the one that an operator asks for, for what this call makes.
	Backend string `json:"backend,omitempty"`
}

// Budget is what the caller's side can take.
type Budget struct {
	// Patience bounds the call: longer work goes on as a job. Zero waits for the end.
	Patience time.Duration `json:"patience_ns,omitempty"`
	// TextBytes bounds the result's text. Zero means [Limits.OutputBytes].
	TextBytes int `json:"text_bytes,omitempty"`
}

// After returns the budget that is left for late effects beside a reply: enough, at least, to say that there are some.
func (b Budget) After(reply *Reply) Budget {
	if b.TextBytes > 0 {
		b.TextBytes = max(b.TextBytes-len(reply.Text()), 600)
	}
	return b
}

// Left takes the time since began, which was spent on starting or connecting, off the caller's patience.
func (b Budget) Left(began time.Time) Budget {
	if spent := time.Since(began); b.Patience > 0 && spent > 10*time.Millisecond {
		b.Patience = max(b.Patience-spent, min(b.Patience, time.Second))
	}
	return b
}

// CoreBudget fits the time-outs and output caps of common MCP clients.
var CoreBudget = Budget{Patience: 45 * time.Second, TextBytes: 9000}

// Progress is one report on a long call.
type Progress struct {
	Stage string `json:"stage"`
	// Done runs from 0 to 1.
	Done float64 `json:"done"`
}

// Streams are the byte streams of a call. Any may be nil.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
	Resize   <-chan TerminalSize
}

// TerminalSize is measured in characters.
type TerminalSize struct {
	Rows uint16 `json:"rows"`
	Cols uint16 `json:"cols"`
}

// Reply is the answer to a call that succeeded.
type Reply struct {
	// Result has the verb's result type. It is nil after a dry run.
	Result Result `json:"result,omitempty"`
	// Target is the element that the call acted on, as it was resolved.
	Target *Element `json:"target,omitempty"`
	// Effect is what the call changed on the screen. It is nil if the call did not wait.
	Effect *Effect `json:"effect,omitempty"`
	// Earlier is what changed between the previous reply and this call.
	Earlier *Effect `json:"earlier,omitempty"`
	Image   *Image  `json:"image,omitempty"`
	// Seen is what a replay of the call would need, and Repairs what this replay found changed.
	Seen    *Seen    `json:"seen,omitempty"`
	Repairs []Repair `json:"repairs,omitempty"`
	// Frame identifies the screen's pixels after the effect.
	Frame string   `json:"frame,omitempty"`
	Notes []string `json:"notes,omitempty"`
	// Network holds the destinations that the computer asked for during the call.
	Network []Host `json:"network,omitempty"`
	// Scrubbed names the secrets whose values were taken out of this reply.
	Scrubbed []string `json:"scrubbed,omitempty"`
	// Password says that the call's text or keys were for a password field, so that no record may hold them.
	Password bool `json:"password,omitempty"`
	// DryRun says that the call was checked and recorded, and not carried out.
	DryRun bool `json:"dry_run,omitempty"`
}

// Notef adds a remark to the reply.
func (r *Reply) Notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// Text is the reply as a model or a person reads it.
func (r *Reply) Text() string {
	var out lines
	if r.DryRun {
		out.add("DRY RUN: nothing was done. The operator has switched on dry run.")
	}
	if r.Earlier != nil {
		out.add("Before this call:\n" + indent(r.Earlier.Text()))
	}
	if r.Result != nil {
		out.add(r.Result.Text())
	}
	out.add(textOf(r.Effect))
	out.add(textOf(r.Image))
	out.add(r.Notes...)
	// A file's last line end is a part of it.
	if file, ok := r.Result.(*ReadFileResult); ok && len(out) <= 1 && len(r.Notes) == 0 && r.Earlier == nil {
		return file.Content
	}
	return out.String()
}

// Done is the result of a verb that has only to say what it did.
type Done struct {
	Summary string `json:"summary"`
}

// Donef makes a [Done].
func Donef(format string, args ...any) *Done { return &Done{fmt.Sprintf(format, args...)} }

// Text implements [Result].
func (d *Done) Text() string { return d.Summary }

// lines joins the parts of a text that are not empty.
type lines []string

func (l *lines) add(parts ...string) {
	for _, part := range parts {
		part = strings.TrimRight(part, "\r\n")
		if part != "" {
			*l = append(*l, part)
		}
	}
}

func (l *lines) addf(format string, args ...any) { l.add(fmt.Sprintf(format, args...)) }

func (l lines) String() string { return strings.Join(l, "\n") }

// indent moves a text's lines to the right. An empty text stays empty.
func indent(s string) string { return ifSet("  %s", strings.ReplaceAll(s, "\n", "\n  ")) }
