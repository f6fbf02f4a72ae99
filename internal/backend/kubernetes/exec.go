package kubernetes

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/client-go/util/exec"
	"k8s.io/klog/v2"
	"k8s.io/streaming/pkg/httpstream"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// flushTime is how long a link that was closed may take to deliver what was written to it.
const flushTime = 30 * time.Second

// Dial reaches the agent through the standard streams of a relay in the Pod.
// They pass through the API server and the kubelet, so the Pod needs no network.
func (b *Backend) Dial(ctx context.Context, id string) (conn net.Conn, _ error) {
	m, c, err := b.reach(id)
	if err != nil {
		return nil, err
	}
	var failure error
	err = poll.Until(ctx, pollInterval, func() (bool, error) {
		p, err := c.pod(ctx, m)
		switch {
		case action.Is(err, action.Unavailable) && ctx.Err() == nil:
			// Every link drops when the API server restarts, and the guests' jobs need theirs back.
			failure = err
			return false, nil
		case err != nil:
			return true, err
		case p.UID == "" || p.role() != computerRole:
			return true, action.Errorf(action.Unavailable, "the machine has no Pod").Then("start the computer")
		case p.ended() != "":
			return true, action.Errorf(action.Unavailable, "the machine's Pod has ended: %s", p.ended()).
				Then("call again, which starts another with the same home and workspace")
		}
		conn, err = c.relay(ctx, m)
		if ctx.Err() == nil {
			failure = err
		}
		// Waiting cures no lack of rights.
		if action.Is(err, action.Denied) {
			return true, err
		}
		return conn != nil, nil
	})
	if err != nil && conn != nil {
		_ = conn.Close()
	}
	if errors.Is(err, context.DeadlineExceeded) {
		timeout := action.Errorf(action.Timeout, "the Pod's agent has not connected")
		if failure != nil {
			timeout.Message += ": " + action.AsError(failure).Message
		}
		return nil, timeout.Then("stop the computer, and start it again")
	} else if err != nil {
		return nil, err
	}
	return conn, nil
}

// relay returns once the agent has connected to a new relay. ctx bounds only that.
func (c *cluster) relay(ctx context.Context, m machine) (net.Conn, error) {
	ours, theirs := net.Pipe()
	stream, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	ended := make(chan error, 1)
	go func() {
		defer hangUp()
		ended <- c.exec(stream, m, []string{link.AgentPath, "guest", "relay"}, theirs, theirs)
		_ = theirs.Close()
	}()
	keep := context.AfterFunc(ctx, hangUp)
	err := link.AwaitRelay(ours)
	if !keep() || err != nil {
		hangUp()
		_ = ours.Close()
		return nil, <-ended
	}
	return relayed{ours, hangUp}, nil
}

type relayed struct {
	net.Conn
	hangUp func()
}

// Close ends the relay's input, upon which it leaves.
func (r relayed) Close() error {
	time.AfterFunc(flushTime, r.hangUp)
	return r.Conn.Close()
}

// exec runs a program as root in the machine's Pod. Once ctx has ended, it may return while a write to out is under way.
func (c *cluster) exec(ctx context.Context, m machine, argv []string, in io.Reader, out io.Writer) error {
	r := c.request(http.MethodPost, m.pod()+"/exec").Param("container", guestContainer).
		Param("stdin", strconv.FormatBool(in != nil)).Param("stdout", "true").Param("stderr", "true")
	for _, word := range argv {
		r.Param("command", word)
	}
	socket, err := remotecommand.NewWebSocketExecutor(c.config, http.MethodGet, r.URL().String())
	if err != nil {
		return err
	}
	spdy, err := remotecommand.NewSPDYExecutor(c.config, http.MethodPost, r.URL())
	if err != nil {
		return err
	}
	cannotUpgrade := func(err error) bool { return httpstream.IsUpgradeFailure(err) || httpstream.IsHTTPSProxyError(err) }
	either, err := remotecommand.NewFallbackExecutor(socket, spdy, cannotUpgrade)
	if err != nil {
		return err
	}
	var said firstWords
	complaints := &revocable{to: &said}
	// Its logger would report each link that ends as an error.
	err = either.StreamWithContext(klog.NewContext(ctx, klog.Logger{}), remotecommand.StreamOptions{Stdin: in, Stdout: out, Stderr: complaints})
	complaints.revoke()
	var exit exec.CodeExitError
	switch {
	case err == nil || ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.As(err, &exit):
		return action.Errorf(action.Failed, "a program in the Pod ended with code %d: %s", exit.Code, action.Quote(strings.TrimSpace(string(said)))).
			Then("remove the cause, and try again")
	}
	code := action.Unavailable
	// client-go gives a refused upgrade as the server's text alone.
	if strings.Contains(err.Error(), "is forbidden") {
		code = action.Denied
	}
	return action.Errorf(code, "the cluster ran no program in the Pod %s: %s", m.name(), action.Shorten(err.Error(), 1000)).
		Then("try again; `cubicle doctor --backend kubernetes` checks the daemon's rights")
}

// firstWords keeps the start of what is written to it.
type firstWords []byte

func (w *firstWords) Write(p []byte) (int, error) {
	*w = append(*w, p[:min(len(p), 1000-len(*w))]...)
	return len(p), nil
}
