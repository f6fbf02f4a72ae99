package daemon

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/transport/socket"
	"github.com/cubicle-computer/cubicle/internal/sys/ctxlock"
)

// Client calls a home's daemon, and starts one whenever there is none.
type Client struct {
	cfg *config.Config
	// warn hears of each setting that the running daemon does not share.
	warn func(string)
	// turn is held to read or replace the connection.
	turn ctxlock.Mutex
	conn *connection
}

type connection struct {
	*link.Session
	status *action.DaemonStatus
}

// serves reports whether the daemon still takes calls. One that is leaving refuses them all, and the next daemon will take them.
func (c *connection) serves(ctx context.Context) bool {
	_, err := c.ask(ctx, "status")
	return !action.Is(err, action.Unavailable)
}

// NewClient makes a client. It connects at its first call.
func NewClient(cfg *config.Config, warn func(string)) *Client {
	return &Client{cfg: cfg, warn: warn}
}

// Close hangs up. The daemon stays.
func (c *Client) Close() {
	_ = c.turn.Lock(context.Background()) // That context never ends.
	defer c.turn.Unlock()
	if c.conn != nil {
		_ = c.conn.Close()
	}
}

// Do implements [action.Handler]. It calls again only if nothing can have been changed.
func (c *Client) Do(ctx context.Context, call *action.Call) (*action.Reply, error) {
	began := time.Now()
	sent := *call
	sent.Actor.DryRun = sent.Actor.DryRun || c.cfg.DryRun
	var spent *connection
	for tries := 1; ; tries++ {
		conn, err := c.connection(ctx, spent, call.Actor)
		if err != nil {
			return nil, err
		}
		sent.Actor.Strict, sent.Actor.Allowed = c.cfg.Strictness(conn.status.Settings), c.cfg.Allowance()
		sent.Budget = call.Budget.Left(began)
		reply, err := conn.Do(ctx, &sent)
		if !action.Is(err, action.Unavailable) || call.Streams != nil || tries == 3 || conn.serves(ctx) {
			return reply, err
		}
		spent = conn
	}
}

// connection returns a connection that is alive, and is not spent.
func (c *Client) connection(ctx context.Context, spent *connection, actor action.Actor) (*connection, error) {
	if err := c.turn.Lock(ctx); err != nil {
		return nil, err
	}
	defer c.turn.Unlock()
	if c.conn != nil && c.conn != spent && !c.conn.IsClosed() {
		return c.conn, nil
	}
	// The old connection is left for its daemon to close, since other calls may still be on it.
	conn, err := c.ensure(ctx, c.cfg.Safety.Carried, func(s *action.DaemonStatus) bool { return !newer(Release, s.Release) })
	if err != nil {
		return nil, err
	}
	c.conn = conn
	for _, key := range c.differences(conn.status) {
		// An operator's backend travels with the call.
		if c.cfg.Stated(key) && !c.carries(key) && (key != "backend" || actor.Backend == "") {
			c.warn(fmt.Sprintf("the running daemon has %s = %s, not %s; `cubicle up` applies the new value",
				key, action.Quote(conn.status.Settings[key]), action.Quote(c.cfg.Values()[key])))
		}
	}
	return conn, nil
}

// carries reports whether a setting of this client's holds for its calls, whatever the daemon has.
func (c *Client) carries(key string) bool {
	s := c.cfg.Safety
	return key == "approval" && s.Approval == config.On || key == "bypass_approval" && !s.Bypass || key == "require_presence" && s.RequirePresence ||
		slices.Contains(s.Carried, key)
}

// differences lists the settings in which a daemon differs from one that this client would start.
func (c *Client) differences(s *action.DaemonStatus) []string {
	mine := c.cfg.Values()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(mine)), func(key string) bool {
		// A client's own dry run and kill switch travel with its calls.
		return mine[key] == s.Settings[key] || key == "dry_run" && c.cfg.DryRun || key == "kill_switch" && c.cfg.Safety.KillSwitch
	})
}

// dial connects to the daemon that runs now.
func (c *Client) dial(ctx context.Context) (*connection, error) {
	path, release, err := socketPath(c.cfg.Home)
	if err != nil {
		return nil, err
	}
	defer release()
	stream, err := socket.Dial(ctx, path)
	if err != nil {
		return nil, err
	}
	conn := &connection{Session: link.Client(stream)}
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	if conn.status, err = conn.ask(ctx, "status"); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

func (c *connection) ask(ctx context.Context, what string) (*action.DaemonStatus, error) {
	reply, err := c.Do(ctx, &action.Call{Verb: action.Daemon, Request: &action.DaemonRequest{Action: what}, Actor: action.Actor{Name: "cli", Operator: true}})
	if err != nil {
		return nil, err
	}
	status, ok := reply.Result.(*action.DaemonStatus)
	if !ok {
		return nil, action.Errorf(action.Failed, "the daemon did not describe itself")
	}
	return status, nil
}

// Status describes the daemon, or returns nil if none runs. It starts none.
func (c *Client) Status(ctx context.Context) *action.DaemonStatus {
	conn, err := c.dial(ctx)
	if err != nil {
		return nil
	}
	_ = conn.Close()
	return conn.status
}
