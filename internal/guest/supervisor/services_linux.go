package supervisor

import (
	"cmp"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/guest/process"
	"github.com/cubicle-computer/cubicle/internal/guest/session"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// service is a program that the desktop cannot do without.
type service struct {
	name string
	argv []string
	env  []string
	// leftovers are files that would keep it from starting after a hard stop, and needs are sockets that it waits for.
	leftovers, needs []string
}

func startDesktop() {
	_ = os.Mkdir(filepath.Dir(session.XSocket), 0o777)
	_ = os.Chmod(filepath.Dir(session.XSocket), 0o777|os.ModeSticky)
	for _, s := range []service{
		{name: "x", leftovers: []string{session.XSocket, "/tmp/.X1-lock", vncSocket}, argv: []string{
			"Xtigervnc", session.Display, "-geometry", cmp.Or(os.Getenv(link.ScreenVariable), "1280x800"), "-depth", "24", "-dpi", "96",
			"-nolisten", "tcp", "-noreset", "-s", "0",
			"-rfbport", "-1", "-rfbunixpath", vncSocket, "-SecurityTypes", "None", "-AlwaysShared",
			// A viewer's paste would otherwise unselect the text that it is to replace, and each selection would go to their clipboard.
			"-SetPrimary=0", "-SendPrimary=0"}},
		{name: "bus", leftovers: []string{session.BusSocket}, argv: []string{"dbus-daemon", "--session", "--nofork", "--nopidfile", "--address=" + session.Bus}},
		{name: "session", needs: []string{session.XSocket, session.BusSocket}, argv: []string{link.SessionPath}, env: []string{namelessManager()}},
	} {
		go s.keepAlive()
	}
}

func (s service) keepAlive() {
	pidFile := filepath.Join(link.RunDir, s.name+".pid")
	if text, err := os.ReadFile(pidFile); err == nil {
		pid, _ := strconv.Atoi(string(text))
		awaitEnd(pid) // An earlier supervisor started it.
	}
	for pace := new(backoff); ; pace.wait() {
		for _, path := range s.leftovers {
			_ = os.Remove(path)
		}
		for _, socket := range s.needs {
			session.AwaitSocket(socket)
		}
		slog.Warn("a part of the desktop ended", "service", s.name, "error", s.run(pidFile))
	}
}

func (s service) run(pidFile string) error {
	cmd, err := process.Command(s.argv, "", append(session.Env(), s.env...))
	if err != nil {
		return err
	}
	log, err := os.Create(filepath.Join("/tmp", "cubicle-"+s.name+".log"))
	if err == nil {
		defer func() { _ = log.Close() }()
		cmd.Stdout, cmd.Stderr = log, log
	}
	if _, err := process.Spawn(cmd); err != nil {
		return err
	}
	_ = os.WriteFile(pidFile, []byte(strconv.Itoa(cmd.Process.Pid)), 0o644)
	return cmd.Wait()
}

// awaitEnd waits for a process that is not our child.
func awaitEnd(pid int) {
	fd, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return
	}
	defer func() { _ = unix.Close(fd) }()
	for err = unix.EINTR; err == unix.EINTR; { //nolint:errorlint // A bare errno.
		_, err = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, -1)
	}
}

// backoff paces the restarts of something that keeps failing.
type backoff struct {
	delay time.Duration
	last  time.Time
}

func (b *backoff) wait() {
	if time.Since(b.last) > 10*time.Second {
		b.delay = 0
	}
	time.Sleep(b.delay)
	b.delay, b.last = min(2*b.delay+20*time.Millisecond, 3*time.Second), time.Now()
}
