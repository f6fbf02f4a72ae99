package docker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// bootPath is a script that is written before each boot, with what may differ from the last.
const bootPath = "/.cubicle/boot.sh"

// Start boots the machine's container, which outlives this process.
func (b *Backend) Start(ctx context.Context, spec backend.Spec) error {
	s, m, c, err := b.reach(ctx, spec.ID, b.wake)
	if err != nil || c.State.Running || c.State.Paused {
		return err
	}

	if m.HostName != backend.HostName(spec.Name) || m.Mounts != digest(spec.Mounts) || m.Filter != filter {
		if m, err = b.reshape(ctx, s, m, spec); err != nil {
			return err
		}
	}
	if err := b.installAgent(ctx, s, ""); err != nil {
		return err
	}
	can, err := s.info(ctx)
	if err != nil {
		return err
	}
	// Podman's API lacks this call before version 5.1. The limits are then those of the container's making.
	if err := s.Do(ctx, "POST /containers/"+m.Container+"/update", limits(spec, object{}, can), nil); backend.UnlessMissing(err) != nil {
		return err
	}
	err = s.Do(ctx, "PUT /containers/"+m.Container+"/archive?path=/", tarOf(map[string][]byte{
		bootPath[1:]:     bootScript(spec, can),
		"etc/machine-id": []byte(spec.MachineID() + "\n"),
	}, 0o644), nil)
	if err != nil {
		return err
	}
	c, err = s.inspect(ctx, m)
	if err != nil {
		return err
	}
	m.Isolation = isolation(c, can)
	if err := b.machines.Put(spec.ID, m); err != nil {
		return err
	}
	if err := s.Do(context.WithoutCancel(ctx), "POST /containers/"+m.Container+"/start", nil, nil); err != nil {
		return action.Errorf(action.Failed, "the machine did not start: %s", action.AsError(err).Message).Then("run `cubicle doctor`")
	}
	if err := s.checkFolders(ctx, m, spec.Mounts); err != nil {
		return errors.Join(err, s.halt(context.WithoutCancel(ctx), m))
	}
	return nil
}

// reshape moves a stopped machine's files into a container with another host name, other mounts or a newer filter.
func (b *Backend) reshape(ctx context.Context, s session, m machine, spec backend.Spec) (machine, error) {
	if _, err := s.mounts(spec.Mounts); err != nil {
		return m, err
	}
	c, err := s.inspect(ctx, m)
	if err != nil {
		return m, err
	}
	image := s.diskImage(spec.ID)
	err = errNoLayer
	if c.layer() != nil {
		if err = s.tag(ctx, c.Image, image); err == nil {
			err = b.place(ctx, s, spec, files{image, c.layer()})
		}
	}
	if errors.Is(err, errNoLayer) {
		image = s.diskImage(spec.ID)
		_, err = b.commit(ctx, s, spec.ID, spec.ID, m, image)
		if err == nil {
			err = b.place(ctx, s, spec, files{image: image})
		}
	}
	if err != nil && (m.Mounts != digest(spec.Mounts) || ctx.Err() != nil) {
		return m, err
	}
	if err != nil {
		// Neither is worth keeping someone from their files.
		slog.Warn("a machine may keep its old host name and filter", "id", spec.ID, "error", err)
	}
	return b.machine(spec.ID)
}

func bootScript(spec backend.Spec, can info) []byte {
	quote := func(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
	// Engines allow anything from a thousand open files to a billion, and fail a start that asks for more than they have.
	script := fmt.Appendf(nil, "ulimit -n 65536 2>/dev/null || ulimit -n \"$(ulimit -Hn)\"\nexport TZ=%s\n", quote(backend.TimeZone()))
	// Without a network, current engines write neither of these files.
	script = fmt.Appendf(script, "%s >/etc/hosts\nhostname >/etc/hostname\ntouch -d 2025-01-01 /etc/hosts /etc/hostname\n", hostsCommand(spec))
	if screen := spec.Screen(); screen != "" {
		script = fmt.Appendf(script, "export %s=%s\n", link.ScreenVariable, screen)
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

func hostsCommand(spec backend.Spec) string {
	return `printf '` + backend.HostsFile(backend.HostName(spec.Name)) + `'`
}

// Rename runs a second container among the machine's processes, with the capability that the machine
// lacks. Guest root could take that container over, so this is only for a machine that nobody has used.
func (b *Backend) Rename(ctx context.Context, spec backend.Spec) error {
	s, m, c, err := b.reach(ctx, spec.ID, b.find)
	if err != nil {
		return err
	}
	script := `nsenter --target 1 --uts hostname "$0"; cd /proc/1/root/etc; echo "$0" >hostname; ` + hostsCommand(spec) + " >hosts"
	request := object{"Image": c.Image, "Entrypoint": []string{"/bin/sh"}, "Cmd": []string{"-ec", script, backend.HostName(spec.Name)}, "User": "0:0"}
	namer, err := b.makePassing(ctx, s, "namer", spec.ID, request, object{"PidMode": "container:" + m.Container, "CapAdd": []string{"SYS_ADMIN", "SYS_PTRACE"}})
	if err != nil {
		return err
	}
	var ended struct{ StatusCode int }
	if err = s.Do(ctx, "POST /containers/"+namer+"/start", nil, nil); err == nil {
		err = s.Do(ctx, "POST /containers/"+namer+"/wait", nil, &ended)
	}
	if err == nil && ended.StatusCode != 0 {
		err = action.Errorf(action.Failed, "the machine did not take its new name%s", s.consoleTail(ctx, machine{Container: namer}))
	}
	return errors.Join(err, s.remove(context.WithoutCancel(ctx), namer))
}
