package apps

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
	"github.com/cubicle-computer/cubicle/internal/guest/process"
)

// Start implements [desktop.Programs].
func (p Programs) Start(target, kind string, arguments ...string) (*desktop.Launch, error) {
	env := p.Env()
	argv, what, err := p.resolve(strings.TrimSpace(target), kind, env)
	if err != nil {
		return nil, err
	}
	return launch(append(argv, arguments...), what, env)
}

func start(cmd *exec.Cmd) error {
	if _, err := process.Spawn(cmd); err != nil {
		return err
	}
	process.Expendable(cmd.Process.Pid)
	return nil
}

// namelessFile returns a file that vanishes when its last user closes it.
func namelessFile() (*os.File, error) {
	f, err := os.CreateTemp("", "cubicle-open-")
	if err == nil {
		_ = os.Remove(f.Name())
	}
	return f, err
}

// ReadText implements [desktop.Programs].
func (p Programs) ReadText(ctx context.Context, f picture.Frame) ([]desktop.Word, error) {
	return p.tesseract(ctx, "tesseract", f)
}

// resolve returns the command that opens a target, and the target's name for a reader.
func (p Programs) resolve(target, kind string, env []string) (argv []string, what string, err error) {
	if kind == "url" || kind == "" && urlForm.MatchString(target) {
		return []string{"gio", "open", target}, action.Quote(target), nil
	}
	path := files.Resolve(target)
	info, missing := os.Stat(path)
	if kind == "app" || kind == "" && !strings.ContainsAny(target, "/~") {
		menu := menuEntries()
		if argv, name := menu.find(target); argv != nil {
			return argv, action.Quote(name), nil
		}
		if words := splitWords(target); len(words) > 0 && missing != nil && process.Find(words[0], env) != "" {
			return words, action.Quote(target), nil
		}
		if err := p.lacking(action.BundleOfApp(target), target); err != nil && missing != nil {
			return nil, "", err
		}
		if missing != nil {
			return nil, "", action.Errorf(action.NotFound, "%s is no app, program or file", action.Quote(target)).
				Then("give a URL with its scheme, a path, or one of these apps: %s", strings.Join(menu.names(), ", "))
		}
	}
	if missing != nil {
		return nil, "", files.Explain(path, missing)
	}
	if kind != "file" && info.Mode().IsRegular() && info.Mode()&0o111 != 0 && (kind == "app" || strings.Contains(path, "/bin/")) {
		return []string{path}, action.Quote(path), nil
	}
	if err := p.lacking(action.BundleOfFile(path), path); err != nil && !info.IsDir() && !opens(path, env) {
		return nil, "", err
	}
	return []string{"gio", "open", path}, action.Quote(path), nil
}

// opens reports whether some application takes files like this one.
func opens(path string, env []string) bool {
	const script = `test -n "$(xdg-mime query default "$(xdg-mime query filetype "$0")" | grep -v -i -e mousepad -e chromium -e ristretto)"`
	cmd, err := process.Command([]string{"sh", "-c", script, path}, "", env)
	if err == nil {
		_, err = process.Spawn(cmd)
	}
	return err == nil && cmd.Wait() == nil
}

// lacking returns an error if it takes a bundle to open target, and that is not installed.
func (p Programs) lacking(b *action.Bundle, target string) error {
	if b == nil || p.NoBundles || !slices.ContainsFunc(b.Packages, func(name string) bool {
		lists, _ := filepath.Glob("/var/lib/dpkg/info/" + name + "[.:]*list")
		return len(lists) == 0
	}) {
		return nil
	}
	return action.Errorf(action.NotFound, "%s needs the %s bundle (%s), which is not installed", action.Quote(target), b.Name, b.Summary).
		Then("call computer with action=install and bundle=%s", b.Name)
}

// Busy implements [desktop.Programs].
func (Programs) Busy(pids []int, since time.Time) bool {
	var uptime unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_BOOTTIME, &uptime)
	const tick = 10 * time.Millisecond
	cutoff := time.Duration(uptime.Nano()) - time.Since(since) - tick
	all := process.All()
	running := slices.ContainsFunc(all, func(s process.Stat) bool {
		if s.State != 'R' && s.State != 'D' {
			return slices.Contains(pids, s.PID) && hasRunningThread(s.PID)
		}
		terminalsShell := s.Session == s.PID && slices.Contains(pids, s.Parent)
		return s.Started >= cutoff || slices.Contains(pids, s.PID) || terminalsShell || len(pids) > 0 && relays(s.PID)
	})
	return running || stirs(slices.DeleteFunc(all, func(s process.Stat) bool { return s.Started < cutoff }))
}

// stirs reports whether any of some processes runs within a moment. One that takes turns with another, as a plug-in does with its host, is often seen asleep.
func stirs(processes []process.Stat) bool {
	if len(processes) == 0 {
		return false
	}
	runs := func() (all []byte) {
		for _, s := range processes {
			counts, _ := os.ReadFile("/proc/" + strconv.Itoa(s.PID) + "/schedstat")
			all = append(all, counts...)
		}
		return all
	}
	before := runs()
	time.Sleep(20 * time.Millisecond)
	return !bytes.Equal(before, runs())
}

func hasRunningThread(pid int) bool {
	threads, _ := filepath.Glob("/proc/" + strconv.Itoa(pid) + "/task/*/stat")
	return slices.ContainsFunc(threads, func(path string) bool {
		stat, _ := os.ReadFile(path)
		return bytes.HasPrefix(stat[bytes.LastIndexByte(stat, ')')+1:], []byte(" R"))
	})
}

// relays reports whether a process is one through which an application's answer to an input has to pass.
func relays(pid int) bool {
	name, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/comm")
	return slices.Contains([]string{"xfwm4", "openbox", "dbus-daemon"}, strings.TrimSpace(string(name)))
}
