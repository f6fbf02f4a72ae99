package mcpserver

import (
	"context"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
)

// heartbeat is the longest that a call stays silent. Some clients renew their time-out at each notification.
const heartbeat = 5 * time.Second

// progress sends one call's notifications.
type progress struct {
	send func(*mcp.ProgressNotificationParams)

	mu      sync.Mutex
	last    mcp.ProgressNotificationParams
	timer   *time.Timer
	stopped bool
}

func newProgress(ctx context.Context, session *mcp.ServerSession, token any, a *asker) *progress {
	p := &progress{
		// A client that has left misses nothing.
		send: func(params *mcp.ProgressNotificationParams) {
			if a == nil || !a.ended.Load() {
				_ = session.NotifyProgress(ctx, params)
			}
		},
		last: mcp.ProgressNotificationParams{ProgressToken: token, Total: 100, Message: "working"},
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(heartbeat, func() { p.report(action.Progress{}) })
	return p
}

func (p *progress) report(now action.Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stopped {
		return
	}
	// The protocol wants every value above the one before.
	p.last.Progress = max(100*now.Done, p.last.Progress+0.001)
	p.last.Total = max(p.last.Total, p.last.Progress)
	if now.Stage != "" {
		p.last.Message = now.Stage
	}
	params := p.last
	p.send(&params)
	p.timer.Reset(heartbeat)
}

func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
	p.timer.Stop()
}
