package daemon

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	startTime   = exitTime + time.Minute
	maxLogBytes = 8 << 20
)

// ensure returns a connection to a daemon that suits, draining one that does not. A new daemon
// gets this client's settings, but for the keys in own.
func (c *Client) ensure(ctx context.Context, own []string, suits func(*action.DaemonStatus) bool) (*connection, error) {
	if conn, err := c.dial(ctx); err == nil {
		if suits(conn.status) {
			return conn, nil
		}
		_ = conn.Close()
	}
	unlock, err := lockFile(ctx, c.cfg.Home, startLock, startTime)
	if err != nil {
		return nil, err
	}
	defer unlock()
	// Whoever held the lock may have done the work.
	switch conn, err := c.dial(ctx); {
	case err == nil && suits(conn.status):
		return conn, nil
	case err == nil:
		if err := c.dismiss(ctx, conn, "exit"); err != nil {
			return nil, err
		}
	case action.Is(err, action.Timeout):
		return nil, action.Errorf(action.Unavailable, "the daemon runs, but does not answer").
			Then("end it (its pid is in %s); computers keep running", LogPath(c.cfg.Home))
	}
	return c.spawn(ctx, own)
}

// dismiss tells a daemon to leave, and waits until it has.
func (c *Client) dismiss(ctx context.Context, conn *connection, how string) error {
	_, failure := conn.ask(ctx, how)
	_ = conn.Close()
	unlock, err := lockFile(ctx, c.cfg.Home, runLock, exitTime)
	if err != nil {
		return errors.Join(failure, err)
	}
	unlock()
	if how == "exit" {
		return nil // It has gone, however that came about.
	}
	return failure
}

// Renew makes sure that the daemon is this build with these settings. Computers keep running.
func (c *Client) Renew(ctx context.Context) error {
	self, err := Self()
	if err != nil {
		return err
	}
	conn, err := c.ensure(ctx, nil, func(s *action.DaemonStatus) bool { return s.Build == self.Build && len(c.differences(s)) == 0 })
	if err != nil {
		return err
	}
	return conn.Close()
}

// Down stops every computer and the daemon. Computers outlive a daemon that was
// killed, so if none runs it starts one to stop them.
func (c *Client) Down(ctx context.Context) error {
	if _, err := os.Stat(LogPath(c.cfg.Home)); err != nil && c.Status(ctx) == nil {
		return nil // No daemon was ever started here.
	}
	conn, err := c.ensure(ctx, nil, func(*action.DaemonStatus) bool { return true })
	if err != nil {
		return err
	}
	// With this lock held, no other client starts a daemon before this one has gone.
	unlock, err := lockFile(ctx, c.cfg.Home, startLock, startTime)
	if err != nil {
		return errors.Join(err, conn.Close())
	}
	defer unlock()
	return c.dismiss(ctx, conn, "down")
}

// spawn starts a daemon and connects to it. The caller holds the start lock.
func (c *Client) spawn(ctx context.Context, own []string) (*connection, error) {
	agent, err := InstallAgent(c.cfg.Home)
	if err != nil {
		return nil, err
	}
	log, start, err := openLog(LogPath(c.cfg.Home))
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	cmd := exec.CommandContext(context.WithoutCancel(ctx), agent.Path, "daemon")
	cmd.Env, cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = daemonEnv(c.cfg, own), c.cfg.Home, log, log, detached()
	if err := cmd.Start(); err != nil {
		return nil, action.Errorf(action.NotReady, "the daemon did not start: %v", err).Then("put CUBICLE_HOME on a file system that lets programs run")
	}
	ctx, cancel := context.WithTimeout(ctx, startTime)
	defer cancel()
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	for {
		if conn, err := c.dial(ctx); err == nil {
			return conn, nil
		}
		select {
		case status := <-exited:
			said, _ := io.ReadAll(io.NewSectionReader(log, start, 4<<10))
			return nil, action.Errorf(action.NotReady, "the daemon did not start (%v):\n%s", status, strings.TrimSpace(string(said))).
				Then("`cubicle doctor` checks the host; the log is %s", log.Name())
		default:
		}
		if err := poll.Sleep(ctx, 4*time.Millisecond); err != nil {
			return nil, err
		}
	}
}

// openLog opens the log for appending, and returns its size. A large one is set aside first.
func openLog(path string) (*os.File, int64, error) {
	var size int64
	if info, err := os.Stat(path); err == nil {
		if size = info.Size(); size > maxLogBytes && os.Rename(path, path+".old") == nil {
			size = 0
		}
	}
	log, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR|os.O_APPEND, 0o600)
	return log, size, err
}

// daemonEnv hands a client's flags and variables on to the daemon, but for its
// dry run and kill switch, which must not outlive it and silence other clients.
func daemonEnv(cfg *config.Config, own []string) []string {
	env := append(os.Environ(), config.Variable("home")+"="+cfg.Home, config.Variable("cache")+"="+cfg.Cache)
	for key, value := range cfg.Overrides {
		if !slices.Contains(own, key) {
			env = append(env, config.Variable(key)+"="+value)
		}
	}
	return slices.DeleteFunc(env, func(pair string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(pair), "=")
		return name == config.Variable("dry_run") || name == config.Variable("kill_switch") || strings.HasPrefix(name, config.WindowsPrefix)
	})
}
