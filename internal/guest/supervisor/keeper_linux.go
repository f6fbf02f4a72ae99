package supervisor

import (
	"context"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/process"
	"github.com/cubicle-computer/cubicle/internal/guest/session"
	"github.com/cubicle-computer/cubicle/internal/guest/worker"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// workerKeeper is the supervisor's end of the worker: it starts it, again and again, and passes calls to it.
type workerKeeper struct {
	mu   sync.Mutex
	peer *link.Session
	// started is closed, and replaced, whenever there is a new session.
	started   chan struct{}
	settings  *action.Call
	lastInput time.Time
}

func keepWorker() *workerKeeper {
	k := &workerKeeper{started: make(chan struct{})}
	go func() {
		for pace := new(backoff); ; pace.wait() {
			slog.Warn("the worker ended", "error", k.run())
		}
	}()
	return k
}

func (k *workerKeeper) run() error {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	ours, theirs := os.NewFile(uintptr(pair[0]), "worker"), os.NewFile(uintptr(pair[1]), "supervisor")
	conn, err := net.FileConn(ours)
	_ = ours.Close()
	if err != nil {
		_ = theirs.Close()
		return err
	}
	peer := link.Client(conn)
	defer func() { _ = peer.Close() }()
	cmd := &exec.Cmd{Path: os.Args[0], Args: []string{os.Args[0], "guest", "worker"}, Dir: "/", Env: session.Env(), Stdin: theirs, Stderr: os.Stderr}
	cmd.Env = append(cmd.Env, link.SharedIDsVariable+"="+os.Getenv(link.SharedIDsVariable))
	_, err = process.Spawn(cmd)
	_ = theirs.Close()
	if err != nil {
		return err
	}

	k.mu.Lock()
	settings := k.settings
	k.mu.Unlock()
	if settings != nil {
		_, _ = peer.Do(context.Background(), settings) // The calls that follow report what is wrong.
	}
	k.mu.Lock()
	close(k.started)
	k.peer, k.started = peer, make(chan struct{})
	k.mu.Unlock()
	return cmd.Wait()
}

func (k *workerKeeper) do(ctx context.Context, call *action.Call) (*action.Reply, error) {
	for expired := time.After(worker.ReadyLimit); ; {
		k.mu.Lock()
		peer, started := k.peer, k.started
		if call.Op().Class == action.Input {
			k.lastInput = time.Now()
		}
		k.mu.Unlock()
		if peer != nil {
			select {
			case <-peer.Closed():
			default:
				return peer.Do(ctx, call)
			}
		}
		select {
		case <-started:
		case <-expired:
			return nil, action.Errorf(action.Unavailable, "the guest agent's worker does not start").Then("see what is wrong with exec, or stop and start the computer")
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// configure passes settings on, and keeps them for the next worker.
func (k *workerKeeper) configure(ctx context.Context, call *action.Call) (*action.Reply, error) {
	k.mu.Lock()
	k.settings = &action.Call{Verb: call.Verb, Request: call.Request}
	k.mu.Unlock()
	return k.do(ctx, call)
}

// earlier fetches the late effects of an input, for a call that the worker has not seen.
func (k *workerKeeper) earlier(ctx context.Context, budget action.Budget) *action.Effect {
	k.mu.Lock()
	recent := time.Since(k.lastInput) < 2*desktop.LateLimit
	k.mu.Unlock()
	if !recent {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	reply, err := k.do(ctx, &action.Call{Verb: link.Earlier, Request: &link.Nothing{}, Budget: budget})
	if err != nil {
		return nil
	}
	return reply.Earlier
}

// letGo releases what a caller that is now lost was holding down.
func (k *workerKeeper) letGo() {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	_, _ = k.do(ctx, &action.Call{Verb: link.LetGo, Request: &link.Nothing{}}) // A new worker lets go too.
}
