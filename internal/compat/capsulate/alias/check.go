package alias

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// checkAgain is the time between two tries of a check that no event announces.
const checkAgain = 250 * time.Millisecond

// check fails unless one thing holds.
type check struct {
	Element   *Selector   `json:"element,omitempty"`
	Present   *bool       `json:"present,omitempty"`
	Window    string      `json:"window,omitempty"`
	Exec      []string    `json:"exec,omitempty"`
	ExitCode  int         `json:"exitCode,omitempty"`
	File      string      `json:"file,omitempty"`
	Contains  string      `json:"contains,omitempty"`
	Pixel     *pixelCheck `json:"pixel,omitempty"`
	TimeoutMS int         `json:"timeoutMs,omitempty"`
}

type pixelCheck struct {
	At
	Color     string `json:"color" arg:"required"`
	Tolerance int    `json:"tolerance,omitempty"`
}

// probe tries a check once, and returns why it does not hold, or "".
type probe func(context.Context, *Caller) (string, error)

func (o *check) Plan(after action.After) (*Plan, error) {
	onDesktop, absent := o.Element != nil || o.Window != "", o.Present != nil && !*o.Present
	subjects := 0
	for _, given := range []bool{onDesktop, len(o.Exec) > 0, o.File != "", o.Pixel != nil} {
		if given {
			subjects++
		}
	}
	switch {
	case subjects != 1:
		return nil, action.Errorf(action.Invalid, "check takes exactly one of element, window, exec, file and pixel").Then("give one")
	case o.Contains != "" && (onDesktop || o.Pixel != nil):
		return nil, action.Errorf(action.Invalid, "contains goes with exec or file").Then("for an element, give its text")
	case absent && !onDesktop:
		return nil, action.Errorf(action.Invalid, "present goes with element or window").Then("leave it out")
	case o.ExitCode != 0 && len(o.Exec) == 0:
		return nil, action.Errorf(action.Invalid, "exitCode goes with exec").Then("leave it out")
	case onDesktop:
		return o.onDesktop(absent).Plan(after)
	case o.File != "":
		return o.poll(&action.ReadFileRequest{Path: o.File}, o.file)
	case o.Pixel == nil:
		return o.poll(command(o.Exec), o.exec)
	}
	if _, ok := parseColour(o.Pixel.Color); !ok {
		return nil, action.Errorf(action.Invalid, "pixel.color cannot be %q", action.Shorten(o.Pixel.Color, 40)).Then("give one such as #ff8000")
	}
	return o.poll(nil, o.Pixel.probe)
}

func (o *check) onDesktop(absent bool) *WaitFor {
	wait := &WaitFor{Condition: "window", TimeoutMS: &o.TimeoutMS}
	if o.Element != nil {
		wait.Condition, wait.Selector = "present", *o.Element
	}
	wait.Window = cmp.Or(o.Window, wait.Window)
	if absent {
		wait.Condition = "absent"
	}
	return wait
}

func (o *check) poll(first action.Request, try probe) (*Plan, error) {
	return &Plan{first, func(ctx context.Context, c *Caller) (*Outcome, error) {
		for began := time.Now(); ; {
			why, err := try(ctx, c)
			if err != nil {
				return nil, err
			}
			spent := time.Since(began).Milliseconds()
			out := &Outcome{Value: waited{Met: why == "", WaitedMS: spent}}
			switch {
			case why == "":
				out.Text = "It holds."
				return out, nil
			case spent >= int64(o.TimeoutMS):
				out.Unmet = action.Errorf(action.Failed, "the check does not hold: %s", why).Then("mend the cause, or give timeoutMs to wait for it")
				return out, nil
			}
			if err := poll.Sleep(ctx, checkAgain); err != nil {
				return nil, err
			}
		}
	}}, InRange("timeoutMs", &o.TimeoutMS, 0, longestWait)
}

func (o *check) exec(ctx context.Context, c *Caller) (string, error) {
	out, err := Ask[*action.Output](ctx, c, command(o.Exec))
	if err != nil {
		return "", err
	}
	printed := action.Quote(action.Shorten(out.Stdout+out.Stderr, 300))
	switch {
	case out.ExitCode != o.ExitCode:
		return fmt.Sprintf("the exit code is %d, not %d, and the output is %s", out.ExitCode, o.ExitCode, printed), nil
	case !holds(out.Stdout+out.Stderr, o.Contains):
		return fmt.Sprintf("there is no %s in the output %s", action.Quote(o.Contains), printed), nil
	}
	return "", nil
}

// holds reports whether text has part in it, whatever their line ends.
func holds(text, part string) bool {
	return strings.Contains(strings.ReplaceAll(text, "\r\n", "\n"), strings.ReplaceAll(part, "\r\n", "\n"))
}

func (o *check) file(ctx context.Context, c *Caller) (string, error) {
	r := action.ReadFileRequest{Path: atHome(o.File), Encoding: "text"}
	if o.Contains == "" {
		r.Encoding, r.Limit = "base64", 1
	}
	for tail := ""; ; {
		part, err := Ask[*action.ReadFileResult](ctx, c, new(r))
		if action.Is(err, action.NotFound) {
			return action.AsError(err).Message, nil
		}
		if err != nil {
			return "", err
		}
		text := tail + part.Content
		if holds(text, o.Contains) {
			return "", nil
		}
		if part.Next <= r.Offset {
			return fmt.Sprintf("there is no %s in %s", action.Quote(o.Contains), action.Quote(part.Path)), nil
		}
		r.Offset, tail = part.Next, text[max(len(text)-2*len(o.Contains), 0):]
	}
}

func (p *pixelCheck) probe(ctx context.Context, c *Caller) (string, error) {
	seen, err := Ask[*action.LookResult](ctx, c, &action.LookRequest{Show: "pixel", X: &p.X, Y: &p.Y})
	if err != nil {
		return "", err
	}
	got, _ := parseColour(seen.Content)
	want, _ := parseColour(p.Color)
	for i := range got {
		if max(got[i]-want[i], want[i]-got[i]) > p.Tolerance {
			return fmt.Sprintf("the pixel at %d,%d is %s, not %s", p.X, p.Y, seen.Content, p.Color), nil
		}
	}
	return "", nil
}
