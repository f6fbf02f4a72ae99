//go:build linux

package wine_test

import (
	"bytes"
	"fmt"
	"image/png"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/link/transport/wstls"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// qemuBesideWine is the real QEMU, whose forward gets the number of the door that Wine keeps. As UDP, it leaves Wine that port.
const qemuBesideWine = `#!/bin/bash
exec %s "${@/hostfwd=tcp:127.0.0.1:0-/hostfwd=udp:127.0.0.1:%d-}"
`

// insertDisc waits for a machine's disc, and gives its files to Wine as D:.
func (p *pc) insertDisc(machine string) (files string) {
	var found []string
	p.eventually("a disc", func() bool {
		found, _ = filepath.Glob(filepath.Join(p.bed.Home, "vm", machine, "disk", "door.iso"))
		return len(found) > 0
	})
	files = p.t.TempDir()
	for name := range strings.FieldsSeq(string(testbed.Tool(p.t, "", "isoinfo", "-J", "-f", "-i", found[0]))) {
		content := testbed.Tool(p.t, "", "isoinfo", "-J", "-x", name, "-i", found[0])
		must(p.t, os.WriteFile(filepath.Join(files, strings.TrimSuffix(name, ";1")), content, 0o755))
	}
	drive := filepath.Join(os.Getenv("CUBICLE_TEST_WINE"), "dosdevices", "d:")
	os.Remove(drive)
	must(p.t, os.Symlink(files, drive))
	p.t.Cleanup(func() { os.Remove(drive) })
	return files
}

// begin starts a command, and returns what waits for its success and gives all that it said.
func (p *pc) begin(args ...string) (finish func() string) {
	var said bytes.Buffer
	cmd := p.bed.Command(args...)
	cmd.Stdout, cmd.Stderr = &said, &said
	must(p.t, cmd.Start())
	return func() string {
		if err := cmd.Wait(); err != nil {
			p.t.Fatalf("cubicle %q: %v\n%s", args, err, &said)
		}
		return said.String()
	}
}

// QEMU boots a stand-in from the ISO, while Wine does what the disc tells Windows to do at logon.
func TestWindowsIsInstalledInAVirtualMachine(t *testing.T) {
	needWine(t)
	qemu, err := exec.LookPath("qemu-system-x86_64")
	if err != nil {
		testbed.Unavailable(t, err.Error())
	}
	// The stand-in needs little of the room that a real Windows is promised, and this machine may not have it.
	roomy := t.TempDir()
	testbed.Tool(t, "", "mount", "-t", "tmpfs", "-o", "size=64g", "tmpfs", roomy)
	t.Cleanup(func() { testbed.Tool(t, "", "umount", "--lazy", roomy) })
	t.Setenv("CUBICLE_CACHE", roomy)
	source := filepath.Join(t.TempDir(), "my, downloads")
	must(t, os.Mkdir(source, 0o755))
	iso := testbed.WindowsISO(t, source, testbed.Edition{Name: "Windows 11 Home", ID: "Core"}, testbed.Edition{Name: "Windows 11 Pro", ID: "Professional"})
	p, folder := linuxHost(t, "CUBICLE_BACKEND=vm", "CUBICLE_TEMPLATE=windows", "CUBICLE_VM_EMULATE=true", "CUBICLE_WINDOWS_INSTALL_TIMEOUT=5m")
	must(t, os.WriteFile(filepath.Join(folder, filepath.Base(qemu)), fmt.Appendf(nil, qemuBesideWine, qemu, wstls.Port), 0o755))
	p.fails("set windows_iso", "doctor")
	p.bed.Env = append(p.bed.Env, "CUBICLE_WINDOWS_ISO="+iso)
	p.addWindowsAgent()
	p.has(p.bed.Run("doctor").Stdout, "Windows 11 Pro (en-US) will be installed", "OVMF", "there is a binary for windows/amd64")

	finish := p.begin("image", "build", "windows")
	disc := p.insertDisc("installs/windows")
	// element reads the file's UTF-8 or UTF-16, all of which is ASCII.
	element := func(file, name string) string {
		text, _ := os.ReadFile(filepath.Join(disc, file))
		return regexp.MustCompile("<" + name + ">(.*?)<").FindStringSubmatch(strings.ReplaceAll(string(text), "\x00", ""))[1]
	}
	commandLine := strings.Fields(element("autounattend.xml", "CommandLine"))
	if said, err := inGuest(commandLine...).CombinedOutput(); err != nil || bytes.Contains(said, []byte("not installed")) {
		t.Fatalf("the first logon: %v\n%s", err, said)
	}
	task := append([]string{element("task.xml", "Command")}, strings.Fields(element("task.xml", "Arguments"))...)
	logOn := func() {
		cmd := inGuest(task...)
		must(t, cmd.Start())
		go cmd.Wait()
	}
	p.eventually("the stand-in's blue screen, which shows that it got its key", func() bool {
		saved, _ := os.ReadFile(filepath.Join(p.bed.Home, "vm", "windows-install.png"))
		screen, err := png.Decode(bytes.NewReader(saved))
		if err != nil {
			return false
		}
		red, _, blue, _ := screen.At(640, 400).RGBA()
		return red == 0 && blue > 0
	})
	logOn()
	p.has(finish(), "booting from the ISO", "image is ready")
	endGuest()

	// The ISO is not needed again.
	must(t, os.Remove(iso))
	finish = p.begin("launch", "default")
	p.insertDisc("machines/*")
	logOn()
	finish()
	p.agent = p.bed.MCP()
	p.has(p.do("computer", "action", "status"), "restricted network")
	p.do("write_file", "path", "note.txt", "content", "kept")
	p.holds(`C:\workspace\note.txt`, "kept")
	if status := fetchAsGuest(t, 1); status != http.StatusForbidden {
		t.Errorf("with the network off, the proxy answers %d", status)
	}
	p.refused("runs Windows", "computer", "action", "install", "bundle", "dev")

	p.bed.Must("snapshot", "save", "saved")
	p.fails("cannot be read from outside", "snapshot", "diff", "saved")
	p.bed.Must("rm", "--purge", "default", "--yes")
	if said := p.bed.Must("--json", "snapshot", "fork", "saved", "--as", "default"); !regexp.MustCompile(`"memory_kept": ?true`).MatchString(said) {
		t.Errorf("QEMU did not load the memory: %s", said)
	}
	p.has(p.do("exec", "argv", []string{"cmd", "/c", "type note.txt"}), "kept")
}
