package local

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

// Start boots the machine under a holder, a process that outlives this one.
func (b *Backend) Start(ctx context.Context, spec backend.Spec) error {
	return b.whileRunning(ctx, spec.ID, func(m machine, r *run) error {
		if r != nil {
			return nil
		}
		return b.boot(ctx, m, spec)
	})
}

func (b *Backend) boot(ctx context.Context, m machine, spec backend.Spec) error {
	d, err := b.bootableDisk(m)
	if err != nil {
		return err
	}
	if err := m.halt(ctx); err != nil {
		return err
	}
	if backend.Exists(m.path(savedDir)) {
		if err := b.runPrivileged(ctx, "clearing a restore that was cut off", "run", "rm", "-rf", "--", m.path(savedDir)); err != nil {
			return err
		}
	}
	if err := b.prepareMounts(ctx, spec.Mounts, d.IDs); err != nil {
		return err
	}
	// Listening first lets the agent's first attempt succeed. The old listener may hold dead connections.
	b.hangUp(spec.ID)
	if _, err := b.listen(m); err != nil {
		return err
	}
	request := holdRequest{
		Spec: spec, IDs: d.IDs, Dir: string(m), Base: b.base(d.Image, d.IDs),
		Agent: b.opts.Agent, Runc: backend.FindTool("runc"), Volumes: b.path("volumes"), TimeZone: backend.TimeZone(),
		AppArmorProfile: doctor.GuestProfile(),
	}
	var complaint string
	for _, scope := range scopeChoices() {
		request.Scoped = scope != nil
		if complaint, err = b.launchHolder(ctx, m, scope, request); err != nil {
			return err
		}
		if run, err := m.booted(ctx); err != nil || run != nil {
			return err
		}
		if err := m.halt(ctx); err != nil {
			return err
		}
	}
	b.hangUp(spec.ID)
	return action.Errorf(action.Failed, "the machine did not start: %s%s", complaint, m.consoleTail()).Then("run `cubicle doctor`")
}

// bootableDisk reads the record of a disk that this host and this user can boot.
func (b *Backend) bootableDisk(m machine) (disk, error) {
	d, err := m.disk()
	if err := cmp.Or(err, needTools("runc")); err != nil {
		return d, err
	}
	ids, err := HostIDs()
	if err != nil {
		return d, err
	}
	if ids != d.IDs {
		return d, action.Errorf(action.NotReady, "this disk belongs to the id range %d:%d, but this user's is %d:%d", d.IDs.UID, d.IDs.GID, ids.UID, ids.GID).
			Then("run Cubicle as the user who made the computer, with the same first range in /etc/subuid and /etc/subgid")
	}
	info, err := os.Stat(b.opts.Agent)
	if err != nil {
		return d, action.Errorf(action.NotReady, "the agent's binary is missing: %v", err).Then("run `cubicle up`")
	}
	if info.Mode()&0o005 != 0o005 {
		return d, action.Errorf(action.NotReady, "guests cannot run %s, whose mode is %04o", b.opts.Agent, info.Mode().Perm()).
			Then("run `chmod 755` on it")
	}
	return d, nil
}

// launchHolder returns once the holder has booted the machine or given up, with whatever it had to say.
// The lock is taken here, so that the machine counts as held even if this process dies now.
func (b *Backend) launchHolder(ctx context.Context, m machine, scope []string, r holdRequest) (string, error) {
	lock, err := m.takeHoldLock(ctx)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	said, says, err := os.Pipe()
	if err != nil {
		return "", err
	}
	defer said.Close()
	argv := slices.Concat(scope, []string{b.opts.Agent, hidden, "detach", "hold", encode(r)})
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Stderr, cmd.ExtraFiles = "/", says, []*os.File{lock}
	cmd.Env = holderEnv()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	err = cmd.Start()
	_ = says.Close()
	if err != nil {
		return "", err
	}
	go cmd.Wait() //nolint:errcheck // A failure shows as a machine that has not booted.
	defer context.AfterFunc(ctx, func() { _ = said.Close() })()
	text, _ := io.ReadAll(said)
	return string(bytes.TrimSpace(text)), ctx.Err()
}

// holderEnv leaves out the operator's secrets, and variables such as NOTIFY_SOCKET that runc would act on.
func holderEnv() []string {
	env := []string{"GOMAXPROCS=2"}
	for _, name := range []string{"PATH", "USER", "HOME", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "GOCOVERDIR"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}
