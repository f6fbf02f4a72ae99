package docker

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// bootPath is a script that is written before each boot, with what may differ from the last.
const bootPath = "/.cubicle/boot.sh"

// Start boots the machine's container, which outlives this process.
func (b *Backend) Start(ctx context.Context, spec backend.Spec) (backend.Machine, error) {
	found := backend.Machine{ID: spec.ID}
	m, err := b.machine(spec.ID)
	if err != nil {
		return found, err
	}
	s, err := b.wake(ctx, nil)
	if err != nil {
		return found, err
	}
	c, err := s.inspect(ctx, m)
	if err == nil && !c.State.Running && !c.State.Paused {
		m, err = b.boot(ctx, s, m, spec)
	}
	if err != nil {
		return found, err
	}
	return backend.Machine{ID: spec.ID, Running: true, Suspended: c.State.Paused, Isolation: m.Isolation}, nil
}

func (b *Backend) boot(ctx context.Context, s session, m machine, spec backend.Spec) (_ machine, err error) {
	if m.Shape != shape(spec) {
		if m, err = b.reshape(ctx, s, m, spec); err != nil {
			return m, err
		}
	}
	if err := b.installAgent(ctx, s, ""); err != nil {
		return m, err
	}
	can, err := s.info(ctx)
	if err != nil {
		return m, err
	}
	// Podman's API lacks this call before version 5.1. The limits are then those of the container's making.
	if err := s.Do(ctx, "POST /containers/"+m.Container+"/update", limits(spec, object{}, can), nil); unlessMissing(err) != nil {
		return m, err
	}
	err = s.Do(ctx, "PUT /containers/"+m.Container+"/archive?path=/", tarOf(map[string][]byte{
		bootPath[1:]:     bootScript(spec, can),
		"etc/machine-id": fmt.Appendf(nil, "%.16x\n", sha256.Sum256([]byte(spec.ID))),
	}, 0o644), nil)
	if err != nil {
		return m, err
	}
	c, err := s.inspect(ctx, m)
	if err != nil {
		return m, err
	}
	m.Isolation = isolation(c, can)
	if err := write(b.recordPath(machinesDir, spec.ID), m); err != nil {
		return m, err
	}
	if err := s.Do(context.WithoutCancel(ctx), "POST /containers/"+m.Container+"/start", nil, nil); err != nil {
		return m, action.Errorf(action.Failed, "the machine did not start: %s", action.AsError(err).Message).Then("run `cubicle doctor`")
	}
	if err := s.checkFolders(ctx, m, spec.Mounts); err != nil {
		return m, errors.Join(err, s.halt(context.WithoutCancel(ctx), m))
	}
	return m, nil
}

// reshape moves a stopped machine's files into a container with another host name or other mounts.
func (b *Backend) reshape(ctx context.Context, s session, m machine, spec backend.Spec) (machine, error) {
	if _, err := s.mounts(spec.Mounts); err != nil {
		return m, err
	}
	image := s.diskImage(spec.ID)
	if err := s.commit(ctx, m, image); err != nil {
		return m, err
	}
	if err := b.place(ctx, s, spec, image); err != nil {
		return m, err
	}
	return b.machine(spec.ID)
}

func bootScript(spec backend.Spec, can info) []byte {
	quote := func(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
	// Engines allow anything from a thousand open files to a billion, and fail a start that asks for more than they have.
	script := fmt.Appendf(nil, "ulimit -n 65536 2>/dev/null || ulimit -n \"$(ulimit -Hn)\"\nexport TZ=%s\n", quote(backend.TimeZone()))
	if spec.ScreenWidth > 0 && spec.ScreenHeight > 0 {
		script = fmt.Appendf(script, "export %s=%dx%d\n", link.ScreenVariable, spec.ScreenWidth, spec.ScreenHeight)
	}
	if can.PidsLimit {
		script = fmt.Appendf(script, "export %s=1\n", link.SharedIDsVariable)
	}
	for _, m := range spec.Mounts {
		if m.Volume != "" && m.Writable {
			script = fmt.Appendf(script, "chown %[1]d:%[1]d %s\n", link.UserID, quote(m.Target))
		}
	}
	return script
}

// Rename needs a privilege that guest root could take over, so it is only for a machine that nobody has used.
func (b *Backend) Rename(ctx context.Context, spec backend.Spec) error {
	s, m, err := b.reach(ctx, spec.ID)
	if err != nil {
		return err
	}
	code, err := s.Run(ctx, m.Container, engine.Command{User: "0", Privileged: true, Cmd: []string{"/bin/sh", "-ec",
		`hostname "$0"; echo "$0" >/etc/hostname; printf '127.0.1.1\t%s\n' "$0" >>/etc/hosts`, backend.HostName(spec.Name)}})
	if err != nil || code != 0 {
		return cmp.Or[error](err, action.Errorf(action.Failed, "setting the host name ended with exit code %d", code))
	}
	return nil
}
