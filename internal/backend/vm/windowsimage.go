//go:build unix

package vm

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/unattend"
	"github.com/cubicle-computer/cubicle/internal/image"
)

// A Windows image is a folder with these files and a [variablesFile]. It holds the operator's licence, so it is never in the shared cache.
const (
	windowsFile  = "windows.qcow2"
	firmwareFile = "firmware.fd"
	passwordFile = "password"

	// windowsDiskSize is the least that Windows 11 takes.
	windowsDiskSize = "64G"
	// installRoom is about what an installation writes.
	installRoom = 20 << 30
	// sourceLink, in the installing machine's folder, leads to the operator's ISO, whose path may have commas.
	sourceLink = "source.iso"
)

func (b *Backend) isWindowsImage(id string) bool {
	return image.ID(id).Valid() && backend.Exists(b.path("images", id, windowsFile))
}

func (w Windows) key() string {
	return fmt.Sprintf("%s-%.6x", backend.WindowsTemplate, sha256.Sum256(fmt.Appendf(nil, "%q %q", w.ISO, w.Edition)))
}

// currentWindows returns the latest installation with these settings, or "". The ISO is not needed again, so with none set any will do.
func (b *Backend) currentWindows() (newest string) {
	w := b.opts.Windows
	for _, id := range image.List(b.path("images")) {
		age := func(id string) string { return id[len(w.key()):] }
		if b.isWindowsImage(string(id)) && (w.ISO == "" || id.Key() == w.key()) && (newest == "" || age(string(id)) > age(newest)) {
			newest = string(id)
		}
	}
	return newest
}

// WindowsImage names what new Windows computers get: an installed image, or else the edition that would be installed.
func (b *Backend) WindowsImage() (string, error) {
	if id := b.currentWindows(); id != "" {
		return id + " is installed", nil
	}
	choice, err := b.chooseWindows()
	return fmt.Sprintf("%s (%s) will be installed from %s", choice.Name, choice.Language, b.opts.Windows.ISO), err
}

func (b *Backend) chooseWindows() (unattend.Choice, error) {
	w := b.opts.Windows
	if w.ISO == "" {
		return unattend.Choice{}, action.Errorf(action.NotReady, "Windows is installed from the operator's own ISO, and none is set").
			Then("set windows_iso to an x64 ISO of Windows 10 or 11, and run `cubicle up --backend vm`")
	}
	return unattend.Choose(w.ISO, w.Edition, w.KeyFile)
}

func (b *Backend) prepareWindows(ctx context.Context, rebuild bool, progress backend.Progress) (id string, _ error) {
	if id = b.currentWindows(); id != "" && !rebuild {
		return id, nil
	}
	err := b.installing.Do(ctx, func() error {
		m := b.installMachine()
		err := m.discard(ctx)
		if err == nil {
			err = b.install(ctx, m, progress)
		}
		if err == nil {
			id = string(image.NewID(b.opts.Windows.key()))
			err = cmp.Or(os.Remove(m.disk().path(discFile)), os.Remove(m.disk().path(keysFile)), m.disk().sync(), os.MkdirAll(b.path("images"), 0o700))
		}
		if err == nil {
			err = os.Rename(string(m.disk()), b.path("images", id))
		}
		return cmp.Or(err, m.discard(context.WithoutCancel(ctx)))
	})
	return id, err
}

// installMachine is where Windows is installed. The caller holds b.installing.
func (b *Backend) installMachine() *machine { return &machine{dir: b.path("installs", "windows")} }

// install leaves m switched off, with Windows and the agent on its disk.
func (b *Backend) install(ctx context.Context, m *machine, progress backend.Progress) error {
	choice, err := b.chooseWindows()
	if err != nil {
		return err
	}
	host, err := b.examined(ctx)
	if err != nil {
		return err
	}
	code, variables, err := Firmware(host.QEMU)
	if err != nil {
		return err
	}
	agent, err := backend.AgentFor(b.opts.Agent, "windows", runtime.GOARCH)
	if err != nil {
		return err
	}
	if free, known := b.freeDisk(b.opts.Home); known && free < installRoom {
		return action.Errorf(action.LimitExceeded, "Windows needs %d GiB, and the disk of %s has %d free", installRoom>>30, b.opts.Home, free>>30).
			Then("free some room")
	}
	progress.Report("preparing to install "+choice.Name, 0)
	err = m.replaceDisk(func(d disk) error {
		// The end meets the rules of an edition that wants several kinds of character.
		password := rand.Text() + "-a1"
		secret, err := d.newLinkKeys()
		binary, readErr := os.ReadFile(agent)
		files, filesErr := unattend.SetupFiles(choice, password, binary, secret)
		_, diskErr := output(ctx, "qemu-img", "create", "-q", "-f", "qcow2", d.path(windowsFile), windowsDiskSize)
		return errors.Join(err, readErr, filesErr, diskErr, unattend.WriteDisc(d.path(discFile), files),
			copyFile(ctx, code, d.path(firmwareFile)), copyFile(ctx, variables, d.path(variablesFile)),
			os.WriteFile(d.path(passwordFile), []byte(password+"\n"), 0o600), os.Symlink(b.opts.Windows.ISO, m.path(sourceLink)))
	}, "")
	if err != nil {
		return err
	}
	mon, err := m.launch(ctx, host.QEMU, hardware{host.Platform, shape{CPUs: 2, MemoryMiB: 4096, Screen: "1280x800"}, true}, "")
	if err == nil {
		mon.close()
		err = m.attendSetup(ctx, agent, b.opts.Windows.InstallTime, b.path(installPicture), progress)
	}
	if err == nil || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	kind, next := action.Failed, "remove the cause, and run `cubicle image build windows --backend vm`"
	if errors.Is(err, errInstallTime) {
		kind, next = action.Timeout, "if Setup was still at work, raise windows_install_timeout; otherwise "+next
	}
	return action.Errorf(kind, "Windows was not installed: %v%s", err, m.lastPicture(ctx, b.path(installPicture))).Then("%s", next)
}
