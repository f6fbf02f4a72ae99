package vm

import (
	"bytes"
	"image/png"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// An installation that succeeds needs an agent, and is in e2e/wine.
func TestAWindowsInstallationThatFailsSaysWhyAndLeavesNothing(t *testing.T) {
	needQEMU(t)
	dir := t.TempDir()
	b, err := New(Options{HostOptions: backend.HostOptions{Home: t.TempDir(), Cache: t.TempDir(), Agent: dir + "/cubicle"}, Emulate: true})
	must(t, err)
	fails := func(code action.Code, why string, progress backend.Progress) {
		t.Helper()
		_, err := b.Prepare(t.Context(), "windows", false, progress)
		if !action.Is(err, code) || !strings.Contains(action.AsError(err).Message+action.AsError(err).Next, why) {
			t.Fatalf("got %v, want %s: %s", err, code, why)
		}
		if backend.Exists(b.installMachine().dir) || b.currentWindows() != "" {
			t.Fatal("the installation has left something")
		}
	}
	fails(action.NotReady, "set windows_iso", nil)
	b.opts.Windows.ISO = testbed.WindowsISO(t, dir, testbed.Edition{Name: "Windows 11 Pro", ID: "Professional"})
	fails(action.NotReady, "cubicle-windows-amd64.exe", nil)
	self, _ := os.Executable()
	must(t, os.Symlink(self, backend.Sibling(b.opts.Agent, "windows", "amd64")))
	b.freeDisk = func(string) (int64, bool) { return 3 << 30, true }
	fails(action.LimitExceeded, "has 3 free", nil)
	b.freeDisk = func(string) (int64, bool) { return 0, false }

	b.opts.Windows.InstallTime = time.Millisecond
	fails(action.Timeout, "raise windows_install_timeout", nil)
	picture, _ := os.ReadFile(b.path(installPicture))
	if _, err := png.Decode(bytes.NewReader(picture)); err != nil {
		t.Errorf("the picture of its screen: %v", err)
	}

	b.opts.Windows.InstallTime = time.Minute
	var network, port string
	fails(action.Failed, "Windows was not installed", func(stage string, _ float64) {
		m := b.installMachine()
		if mon, err := m.openQMP(t.Context()); err == nil && stage == "booting from the ISO" {
			noted, _ := os.ReadFile(m.path(portFile))
			port = string(noted)
			mon.do("human-monitor-command", map[string]any{"command-line": "info network"}, &network)
			mon.close()
			m.endQEMU(t.Context())
		}
	})
	if strings.Count(network, "type=user") != 1 || !strings.Contains(network, "restrict=on") || !regexp.MustCompile(`^[1-9]\d+$`).MatchString(port) {
		t.Errorf("QEMU forwards port %q, and has the network\n%s", port, network)
	}
}
