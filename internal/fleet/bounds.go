package fleet

import (
	"bytes"
	"context"
	"fmt"
	"image"
	_ "image/gif" // The formats that models take.
	_ "image/jpeg"
	_ "image/png"
	"io"
	"time"

	_ "golang.org/x/image/webp"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// The guest agent keeps to a call's budget itself. These bounds are for one that does not.
const (
	// patienceGrace lets an answer that was sent at the last moment arrive.
	patienceGrace = 3 * time.Second
	// answerTime is allowed on top of the time that a request asks for.
	answerTime = 2 * time.Minute
	// inputTime allows for long typing, and for waiting behind another caller's.
	inputTime = 15 * time.Minute

	textSlack          = 16 << 10
	maxErrorCharacters = 8000

	maxImageSide, maxImageBytes             = 16384, 32 << 20
	maxBudgetImageSide, maxBudgetImageBytes = 2000, 1 << 20
)

// send makes a call to a guest. Only the gate holds a call back, so a guest that claims a dry run has failed.
func send(ctx context.Context, session *link.Session, call *action.Call) (*action.Reply, error) {
	reply, err := session.Do(ctx, call)
	if err != nil {
		return nil, boundError(err)
	}
	if reply.DryRun {
		return nil, action.Errorf(action.Failed, "the computer's answer to %s claimed a dry run, and was dropped", call.Verb.Name).
			Then("check the computer's state before you repeat it")
	}
	return reply, nil
}

// Control makes one of the daemon's own calls to a guest.
func Control(ctx context.Context, session *link.Session, verb *action.Verb, r action.Request, limit time.Duration) (*action.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return send(ctx, session, &action.Call{Verb: verb, Request: r})
}

// RunInGuest runs a program of the daemon's own. If that fails, the error holds the end of what it complained of.
func RunInGuest(ctx context.Context, session *link.Session, in io.Reader, out io.Writer, argv ...string) error {
	var complaints tail
	streams := &action.Streams{In: in, Out: out, Err: &complaints}
	reply, err := send(ctx, session, &action.Call{Verb: action.Attach, Request: &action.AttachRequest{Argv: argv, Cwd: "/"}, Streams: streams})
	if err != nil {
		return err
	}
	if output, _ := reply.Result.(*action.Output); output == nil || output.ExitCode != 0 {
		return action.Errorf(action.Failed, "%s", bytes.ToValidUTF8(bytes.TrimSpace(complaints), nil))
	}
	return nil
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = (*t)[max(len(*t)-1500, 0):]
	return len(p), nil
}

// callGuest makes a call, and bounds the time, text and pixels that it takes.
func callGuest(ctx context.Context, session *link.Session, call action.Call, limits action.Limits) (*action.Reply, error) {
	if limit := timeLimit(&call, limits); limit > 0 {
		late := action.Errorf(action.Unavailable, "the computer did not answer in time").Then("call again; if it stays silent, stop it")
		if call.Op().Class != action.Read {
			late = action.Errorf(action.OutcomeUnknown, "%s did not finish in time and was cancelled, so it may be partly done", call.Verb.Name).
				Then("check the computer's state before you repeat it")
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, late)
		defer cancel()
	}
	if report := call.Progress; report != nil {
		call.Progress = func(p action.Progress) {
			report(action.Progress{Stage: action.Shorten(p.Stage, 200), Done: min(max(p.Done, 0), 1)})
		}
	}
	reply, err := send(ctx, session, &call)
	if err != nil {
		return nil, err
	}
	// Output and errors each get the budget, and an effect comes on top.
	if size, limit := len(reply.Text()), 2*limits.TextBytes(call.Budget)+textSlack; size > limit {
		return nil, action.Errorf(action.Failed, "the computer's answer to %s broke the rules (%d bytes of text; the most is %d) and was dropped",
			call.Verb.Name, size, limit).
			Then("check the computer's state before you repeat it")
	}
	if reply.Image != nil {
		if err := checkImage(reply.Image, call.Budget); err != nil {
			reply.Image = nil
			reply.Notef("The image was left out: %v.", err)
		}
	}
	return reply, nil
}

// timeLimit returns zero for a call that lasts as long as its caller stays.
func timeLimit(call *action.Call, limits action.Limits) time.Duration {
	if call.Budget.Patience > 0 {
		return call.Budget.Patience + patienceGrace
	}
	asked := call.TimeAsked(limits)
	switch {
	case call.Verb.Streams && asked == 0:
		return 0
	case call.Op().Class == action.Input:
		return asked + inputTime
	}
	return asked + answerTime
}

// checkImage reads an image's header, and trusts that over what the guest said of it.
func checkImage(img *action.Image, budget action.Budget) error {
	side, size := maxImageSide, maxImageBytes
	if budget.TextBytes > 0 {
		side, size = maxBudgetImageSide, maxBudgetImageBytes
	}
	header, format, err := image.DecodeConfig(bytes.NewReader(img.Data))
	switch {
	case err != nil:
		return fmt.Errorf("it cannot be read (%w)", err)
	case max(header.Width, header.Height) > side || len(img.Data) > size:
		return fmt.Errorf("it has %dx%d pixels and %d bytes, and the most is %d a side and %d bytes; ask for a smaller scale or region",
			header.Width, header.Height, len(img.Data), side, size)
	}
	img.MIME, img.Width, img.Height = "image/"+format, header.Width, header.Height
	return nil
}

// boundError cuts an error that a guest may have written, and gives it a code that exists.
func boundError(err error) *action.Error {
	e := action.AsError(err)
	return &action.Error{
		Code:    e.Code.Known(),
		Message: action.Shorten(e.Message, maxErrorCharacters),
		Next:    action.Shorten(e.Next, maxErrorCharacters/4),
		Frame:   action.Shorten(e.Frame, 64),
	}
}
