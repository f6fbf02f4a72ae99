//go:build unix

package vm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"runtime"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/unattend"
	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// A Windows machine has no vminit. Its agent listens on a port, to which QEMU forwards a port of the host's loopback.

// What a Windows disk's folder has beside the changes. The keys never change, and go with every copy, since saved memory holds one.
const (
	// variablesFile is the firmware's own storage.
	variablesFile = "variables.fd"
	keysFile      = "door.json"
	discFile      = "door.iso"
)

const (
	windowsLeastMiB = 2048
	// windowsBootTime allows for emulation, and for a disk that is checked after a crash.
	windowsBootTime = 20 * time.Minute
	shutDownTime    = 2 * time.Minute
	// attemptTime bounds one try to reach the agent. QEMU takes a connection whether or not the guest does.
	attemptTime = 10 * time.Second
)

// linkKeys is the daemon's side of the link's TLS.
type linkKeys struct {
	Key  wstls.Key `json:"key"`
	Peer string    `json:"peer"`
}

// newLinkKeys stores the daemon's keys beside a disk, and returns the machine's.
func (d disk) newLinkKeys() (wstls.Secret, error) {
	daemon, machine := wstls.NewKey(), wstls.NewKey()
	return wstls.Secret{Key: machine, Peer: daemon.Public()}, atomicfile.WriteJSONUnsynced(d.path(keysFile), linkKeys{daemon, machine.Public()})
}

func (m *machine) isWindows() bool { return backend.Exists(m.disk().path(keysFile)) }

// WindowsAgent implements [backend.WindowsMaker].
func (b *Backend) WindowsAgent(id string) (string, error) {
	if m, err := b.machine(id); err != nil || !m.isWindows() {
		return "", err
	}
	return backend.AgentFor(b.opts.Agent, "windows", runtime.GOARCH)
}

// fillWindows makes a new machine's disk, over an installed image.
func (b *Backend) fillWindows(ctx context.Context, d disk, image string) error {
	secret, err := d.newLinkKeys()
	if err != nil {
		return err
	}
	_, err = output(ctx, "qemu-img", "create", "-q", "-f", "qcow2", d.path(changesFile), windowsDiskSize)
	return errors.Join(err, unattend.WriteDisc(d.path(discFile), unattend.DoorFiles(secret)),
		copyFile(ctx, b.path("images", image, variablesFile), d.path(variablesFile)),
		atomicfile.WriteJSONUnsynced(d.path(diskRecordFile), diskRecord{Version: formatVersion, Image: image}))
}

// bootWindows returns once the agent answers.
func (m *machine) bootWindows(ctx context.Context, host Host, image string, h hardware, picture string) error {
	if h.MemoryMiB < windowsLeastMiB {
		return action.Errorf(action.Unsupported, "Windows does not run in %d MiB", h.MemoryMiB).Then("give it 2 GiB or more, as in 2c4g")
	}
	mon, err := m.launch(ctx, host.QEMU, h, image)
	if err == nil {
		mon.close()
		err = m.awaitAgent(ctx, windowsBootTime)
	}
	if err == nil || ctx.Err() != nil {
		return err
	}
	return action.Errorf(action.Failed, "Windows did not boot: %v%s", err, m.lastPicture(ctx, picture)).Then("restore a snapshot or reset the computer")
}

// awaitAgent waits until the agent answers, and leaves a link that it has alone.
func (m *machine) awaitAgent(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("its agent did not answer within %s", limit))
	defer cancel()
	return m.retryAgent(ctx, func(ctx context.Context, c wstls.Client) error { return c.Boot(ctx, nil) })
}

func (m *machine) dialAgent(ctx context.Context) (conn net.Conn, _ error) {
	err := m.retryAgent(ctx, func(ctx context.Context, c wstls.Client) (err error) {
		conn, err = c.Link(ctx, nil)
		return err
	})
	return conn, err
}

// retryAgent tries until it succeeds, for as long as QEMU runs.
func (m *machine) retryAgent(ctx context.Context, try func(context.Context, wstls.Client) error) error {
	var keys linkKeys
	if err := atomicfile.ReadJSON(m.disk().path(keysFile), &keys); err != nil {
		return err
	}
	for m.pid() != 0 {
		port, err := os.ReadFile(m.path(portFile))
		if err != nil {
			return err
		}
		once, cancel := context.WithTimeout(ctx, attemptTime)
		err = try(once, wstls.Client{URL: "http://127.0.0.1:" + string(port), Key: keys.Key, Peer: keys.Peer})
		cancel()
		if err == nil {
			return nil
		}
		if err := poll.Sleep(ctx, 250*time.Millisecond); err != nil {
			return err
		}
	}
	return m.complaint(errors.New("the machine has switched itself off"))
}

// shutDown presses the power button until QEMU has ended. Windows overlooks a press while it starts.
func (m *machine) shutDown(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it did not shut down within %s", limit))
	defer cancel()
	for pressed := (time.Time{}); m.pid() != 0; time.Sleep(50 * time.Millisecond) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if time.Since(pressed) > 10*time.Second {
			pressed = time.Now()
			_ = m.command(ctx, "system_powerdown", nil) // QEMU may end before it answers.
		}
	}
	return nil
}

// photograph saves the screen as a PNG file. It needs nothing from the guest.
func (m *machine) photograph(ctx context.Context, to string) error {
	const name = "screen.png"
	err := m.command(ctx, "screendump", map[string]any{"filename": name, "format": "png"})
	return cmp.Or(err, os.Rename(m.path(name), to))
}

// lastPicture returns the words that point to the screen of a machine that has failed, if it still has one.
func (m *machine) lastPicture(ctx context.Context, to string) string {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), wakeTime)
	defer cancel()
	if err := m.photograph(ctx, to); err != nil {
		slog.Warn("a failed machine's screen was not saved", "error", err)
		return ""
	}
	return "; " + to + " shows its screen"
}
