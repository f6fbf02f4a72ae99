package debian

import (
	"bufio"
	"context"
	"encoding/base64"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// scriptTime bounds one script. Emulation is about 20 times slower than the host.
const scriptTime = 40 * time.Minute

// machine is a login session of an ordinary user on the disk of scripts/debian-disk.sh.
type machine struct {
	*testing.T
	shell   net.Conn
	replies *bufio.Reader
}

// diskFolder skips a test that was not given the disk.
func diskFolder(t *testing.T) string {
	folder := os.Getenv("CUBICLE_TEST_DEBIAN")
	if folder == "" || runtime.GOARCH != "amd64" {
		testbed.Unavailable(t, "it needs an amd64 host, and a disk: run `make test-debian`")
	}
	return folder
}

// boot starts the machine, which has no network device, on a copy of the disk that ends with it. Each of files is copied into ~/given.
func boot(t *testing.T, disk string, files map[string]string) machine {
	dir := t.TempDir()
	console := filepath.Join(dir, "console")
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(dir, "shell")})
	must(t, err)
	defer listener.Close()

	args := []string{
		"-accel", "tcg", "-machine", "q35", "-m", "4G", "-nodefaults", "-display", "none", "-no-reboot", "-serial", "file:" + console,
		"-kernel", filepath.Join(disk, "kernel"), "-initrd", filepath.Join(disk, "initrd"),
		"-append", "root=/dev/disk/by-id/virtio-root rw console=ttyS0 quiet mitigations=off panic=-1",
		"-device", "virtio-rng", "-device", "virtio-serial",
		"-chardev", "socket,id=shell,path=" + listener.Addr().String(), "-device", "virtserialport,chardev=shell,name=shell",
	}
	args = append(args, drive("root", filepath.Join(disk, "root.ext4"), "snapshot=on")...)
	for name, path := range files {
		args = append(args, drive(name, path, "readonly=on")...)
	}
	qemu := exec.CommandContext(context.Background(), "qemu-system-x86_64", args...)
	qemu.Stderr = os.Stderr
	qemu.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	must(t, qemu.Start())
	t.Cleanup(func() {
		qemu.Process.Kill()
		qemu.Wait()
		if t.Failed() {
			text, _ := os.ReadFile(console)
			t.Logf("the console ends:\n%s", text[max(0, len(text)-4000):])
		}
	})

	must(t, listener.SetDeadline(time.Now().Add(time.Minute)))
	shell, err := listener.Accept()
	must(t, err)
	t.Cleanup(func() { shell.Close() })
	m := machine{t, shell, bufio.NewReader(shell)}
	m.readLine() // The session says when it is ready.
	for name, path := range files {
		info, err := os.Stat(path)
		must(t, err)
		m.sh(fmt.Sprintf("mkdir -p given; sudo head -c %d /dev/disk/by-id/virtio-%[2]s >given/%[2]s; chmod 755 given/%[2]s", info.Size(), name))
	}
	return m
}

// drive shows a file as /dev/disk/by-id/virtio-NAME.
func drive(name, path, option string) []string {
	return []string{
		"-drive", fmt.Sprintf("if=none,format=raw,id=%s,%s,file=%s", name, option, strings.ReplaceAll(path, ",", ",,")),
		"-device", fmt.Sprintf("virtio-blk,drive=%s,serial=%[1]s", name),
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (m machine) readLine() string {
	m.Helper()
	must(m.T, m.shell.SetDeadline(time.Now().Add(scriptTime)))
	line, err := m.replies.ReadString('\n')
	must(m.T, err)
	return strings.TrimSuffix(line, "\n")
}

// try runs a bash script in the user's home, with the installed program on the PATH.
func (m machine) try(script string) (output string, ok bool) {
	m.Helper()
	const environment = "export PATH=~/.cubicle/bin:$PATH CUBICLE_TEMPLATE=headless CUBICLE_NETWORK=off CUBICLE_POOL=0 BROWSER=none\n"
	began := time.Now()
	_, err := fmt.Fprintln(m.shell, base64.StdEncoding.EncodeToString([]byte(environment+script)))
	must(m.T, err)
	status, encoded, _ := strings.Cut(m.readLine(), " ")
	decoded, err := base64.StdEncoding.DecodeString(encoded)
	must(m.T, err)
	m.Logf("$ %s\n%s[status %s after %s]", script, decoded, status, time.Since(began).Round(time.Second))
	return strings.TrimSpace(string(decoded)), status == "0"
}

// sh runs a script that has to succeed.
func (m machine) sh(script string) string {
	m.Helper()
	output, ok := m.try(script)
	if !ok {
		m.Fatal("the script failed")
	}
	return output
}

// expect runs a script that has to succeed and print want.
func (m machine) expect(script, want string) {
	m.Helper()
	got := m.sh(script)
	if got != want {
		m.Errorf("got %q, want %q", got, want)
	}
}

// refused runs a script that has to fail, and say why.
func (m machine) refused(script, why string) {
	m.Helper()
	output, ok := m.try(script)
	if ok || !strings.Contains(output, why) {
		m.Errorf("want a failure with %q", why)
	}
}
