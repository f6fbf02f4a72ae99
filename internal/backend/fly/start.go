package fly

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// sentAgent is where a Machine keeps an agent that is newer than its image.
const sentAgent = "/.cubicle/sent"

// setupScript gives a root that persists what a container's runtime would. A name that cannot be set stops no boot.
const setupScript = `for dir in /run /dev/shm /tmp/.X11-unix; do
	mkdir -p $dir; mountpoint -q $dir || mount -t tmpfs -o mode=1777,nosuid,nodev tmpfs $dir
done
chmod 755 /run; mkdir -p -m 1777 /run/lock; mkdir -p ` + link.RunDir + `
[ ! -x ` + sentAgent + ` ] || ln -sf ` + sentAgent + ` ` + link.NewAgentPath + `
set +e
hostname %[1]s; echo %[1]s >/etc/hostname; echo %[2]s >/etc/machine-id
grep -q '^127.0.1.1.%[1]s$' /etc/hosts || printf '\n127.0.1.1\t%[1]s\n' >>/etc/hosts
true`

func bootOf(spec backend.Spec) *wstls.Boot {
	return &wstls.Boot{
		Setup: fmt.Sprintf(setupScript, backend.HostName(spec.Name), spec.MachineID()),
		Init:  link.Init,
		Env:   append(link.BootEnv(backend.TimeZone(), spec.Screen()), "TINI_SUBREAPER=1", link.OpenNetworkVariable+"=1"),
	}
}

// Start attaches to the Machine if it runs. One that fails to boot is stopped, so that it costs nothing.
func (b *Backend) Start(ctx context.Context, spec backend.Spec) error {
	if err := b.ApplyRestore(ctx, spec.ID); err != nil {
		return err
	}
	lock := b.locks.Lock(spec.ID)
	defer lock.Unlock()
	r, err := b.machines().Get(spec.ID)
	if err != nil {
		return err
	}
	if r.Boot != nil {
		m, err := b.get(ctx, r)
		if err != nil || m.State == "started" {
			return err
		}
	}

	lock.WhenIdle = nil
	err = b.boot(ctx, r, spec)
	if err != nil {
		if err := b.powerOff(context.WithoutCancel(ctx), r); err != nil {
			slog.Warn("a Fly Machine that did not boot was not stopped", "machine", r.Machine, "error", err)
		}
	}
	return err
}

func (b *Backend) boot(ctx context.Context, r *record, spec backend.Spec) error {
	r.Size, r.Host = b.sizeOf(spec), backend.HostName(spec.Name)
	r.Rounded = int64(r.Size.MemoryMB)<<20 > spec.MemoryBytes
	if r.Machine != "" {
		if err := b.reshape(ctx, r); err != nil {
			return err
		}
	}
	if err := b.powerOn(ctx, r); err != nil {
		return err
	}
	b.outage.End()
	if err := b.sendAgent(ctx, r); err != nil {
		return err
	}
	r.Boot = bootOf(spec)
	if err := b.keep(r); err != nil {
		return err
	}
	return b.client(r).Boot(ctx, r.Boot)
}

// sendAgent spares the link's bootstrap an upload, which on a slow line would outlast its time limit.
func (b *Backend) sendAgent(ctx context.Context, r *record) error {
	agent, err := b.agent(ctx)
	if err != nil || strings.Contains(cmp.Or(r.Agent, r.Image), agent.Build) {
		return err
	}
	binary, err := os.Open(agent.Path)
	if err != nil {
		return err
	}
	defer binary.Close()
	r.Agent = agent.Build
	return b.client(r).Run(ctx, []string{"sh", "-ec", `cat >$0.part; chmod 755 $0.part; sync $0.part; mv $0.part $0`, sentAgent}, binary, io.Discard)
}

// Dial asks the API only if the listener does not answer.
func (b *Backend) Dial(ctx context.Context, id string) (conn net.Conn, err error) {
	stopped := action.Errorf(action.Unavailable, "the Fly Machine is stopped").
		Then("start the computer; on a trial account, Fly stops each Machine after 5 minutes")
	last := "its agent has not connected"
	ctx, cancel := context.WithTimeout(ctx, startTime)
	defer cancel()
	err = poll.Until(ctx, pollInterval, func() (bool, error) {
		r, err := b.machines().Get(id)
		if err != nil {
			return true, err
		} else if r.Boot == nil {
			return true, stopped
		}
		if conn, err = b.client(r).Link(ctx, r.Boot); !action.Is(err, action.Unavailable) {
			return true, err
		}
		last = action.AsError(err).Message
		m, err := b.get(ctx, r)
		if m.resting() {
			return true, stopped
		} else if action.Is(err, action.Unavailable) {
			err = nil // The host's own network may be coming back.
		}
		return false, err
	})
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = action.Errorf(action.Timeout, "the Fly Machine runs, but %s", last).Then("stop the computer, and start it again")
	}
	return conn, err
}
