//go:build unix

package vm

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	// installPicture shows the installation's screen as it was last seen.
	installPicture = "windows-install.png"
	// bootedBytes of the ISO have been read only once its prompt has been answered. A key after that might press Cancel.
	bootedBytes = 16 << 20
	// stallTime without a read or a write means that Setup waits for an answer.
	stallTime = 15 * time.Minute
)

var errInstallTime = errors.New("its time ran out")

// attendSetup follows an installation until the agent has found its desktop, and then shuts the machine down.
func (m *machine) attendSetup(ctx context.Context, agentPath string, limit time.Duration, picture string, progress backend.Progress) error {
	agent, err := link.ReadAgent(agentPath)
	if err != nil {
		return err
	}
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w after %s", errInstallTime, limit))
		defer cancel()
	}
	watching, stop := context.WithCancelCause(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() { stop(m.watchSetup(watching, picture, progress)) })
	for err = m.handshake(watching, agent); err != nil && watching.Err() == nil && m.pid() != 0; err = m.handshake(watching, agent) {
		time.Sleep(time.Second) // The desktop may not be there yet.
	}
	if err != nil && watching.Err() != nil {
		err = context.Cause(watching)
	}
	stop(nil)
	watcher.Wait()
	if err != nil {
		return err
	}
	progress.Report("shutting the new Windows down", 0.97)
	return m.shutDown(ctx, windowsBootTime)
}

// handshake does what the daemon will: it greets the agent, and has it make the desktop ready.
func (m *machine) handshake(ctx context.Context, agent link.Agent) error {
	conn, err := m.dialAgent(ctx)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	session, err := link.Greet(conn, agent)
	if err != nil {
		return err
	}
	defer session.Close()
	_, err = session.Do(ctx, &action.Call{Verb: link.Configure, Request: &link.Settings{Limits: action.DefaultLimits}})
	return err
}

// watchSetup answers the boot prompt, and reports progress by the drives' traffic. It returns only with the reason to give up.
func (m *machine) watchSetup(ctx context.Context, picture string, progress backend.Progress) error {
	var last traffic
	for moved, shown := time.Now(), (time.Time{}); ; {
		now, err := m.nudge(ctx)
		if err == nil && now != last {
			last, moved = now, time.Now()
		}
		if time.Since(moved) > stallTime {
			return fmt.Errorf("nothing has happened for %s, so Setup probably waits for an answer", stallTime)
		}
		if time.Since(shown) > 2*time.Second {
			shown = time.Now()
			_ = m.photograph(ctx, picture) // The next may work.
			progress.Report(last.stage())
		}
		if err := poll.Sleep(ctx, 500*time.Millisecond); err != nil {
			return err
		}
	}
}

// traffic counts the bytes read from the ISO, and those written to the disk.
type traffic struct{ read, written int64 }

func (t traffic) stage() (string, float64) {
	switch gibibytes := float64(t.written) / (1 << 30); {
	case t.written > 0:
		return fmt.Sprintf("installing Windows: %.0f GiB written", gibibytes), 0.05 + 0.9*gibibytes/(gibibytes+10)
	case t.read < bootedBytes:
		return "booting from the ISO", 0.01
	}
	return "loading Windows Setup", 0.03
}

// nudge presses a key if the ISO may still be asking for one.
func (m *machine) nudge(ctx context.Context) (t traffic, _ error) {
	mon, err := m.openQMP(ctx)
	if err != nil {
		return t, err
	}
	defer mon.close()
	var drives []struct {
		Device string `json:"qdev"`
		Stats  struct {
			Read    int64 `json:"rd_bytes"`
			Written int64 `json:"wr_bytes"`
		}
	}
	if err := mon.do("query-blockstats", nil, &drives); err != nil {
		return t, err
	}
	for _, d := range drives {
		if strings.HasSuffix(d.Device, "source") {
			t.read = d.Stats.Read
		} else if strings.HasSuffix(d.Device, "system") {
			t.written = d.Stats.Written
		}
	}
	if t.read >= bootedBytes || t.written > 0 {
		return t, nil
	}
	return t, mon.do("send-key", map[string]any{"keys": []any{map[string]string{"type": "qcode", "data": "ret"}}}, nil)
}
