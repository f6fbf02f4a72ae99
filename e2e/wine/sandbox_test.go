//go:build linux

package wine_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/guest/network"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// linuxHost is the Linux build with the Windows one beside it, as a release has them. Its folder is first on PATH.
func linuxHost(t *testing.T, settings ...string) (_ *pc, folder string) {
	needWine(t)
	folder = t.TempDir()
	t.Cleanup(func() {
		endGuest()
		must(t, wipeGuest())
		testbed.Tool(t, "", "wine", "reg", "add", `HKCU\Software\Microsoft\Windows\CurrentVersion\Internet Settings`,
			"/v", "ProxyEnable", "/t", "REG_DWORD", "/d", "0", "/f")
	})
	bed := testbed.Bare(t, append(settings, "PATH="+folder+":"+os.Getenv("PATH"))...)
	testbed.Tool(t, folder, "cp", bed.Binary, "cubicle")
	bed.Binary = filepath.Join(folder, "cubicle")
	return &pc{t: t, bed: bed}, folder
}

// addWindowsAgent shows that the doctor misses it until then.
func (p *pc) addWindowsAgent() {
	p.fails("a binary for windows/amd64, and there is none", "doctor")
	must(p.t, os.Symlink(testbed.Build(p.t, []string{"CGO_ENABLED=0", "GOOS=windows"}), filepath.Join(filepath.Dir(p.bed.Binary), "cubicle-windows-amd64.exe")))
}

// fails runs a command that has to fail, and say why.
func (p *pc) fails(why string, args ...string) {
	p.t.Helper()
	if r := p.bed.Run(args...); r.Code == 0 || !strings.Contains(r.Stdout+r.Stderr, why) {
		p.t.Errorf("cubicle %q is not refused with %q: %+v", args, why, r)
	}
}

// killDaemon leaves the computers running, as a crash does.
func (p *pc) killDaemon() {
	pid := p.bed.DaemonPID()
	must(p.t, syscall.Kill(pid, syscall.SIGKILL))
	p.eventually("the daemon's end", func() bool { return syscall.Kill(pid, 0) != nil })
}

// fetchAsGuest asks the guest's proxy for a port of the host, and returns the status. Wine's loopback is the test's own.
func fetchAsGuest(t *testing.T, port int) int {
	client := http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: network.ProxyAddress})}}
	answer, err := client.Get(fmt.Sprint("http://host.cubicle.internal:", port))
	must(t, err)
	defer answer.Body.Close()
	io.Copy(io.Discard, answer.Body)
	return answer.StatusCode
}

func TestWindowsSandbox(t *testing.T) {
	open, files := t.TempDir(), t.TempDir()
	at := func(name string) string { return filepath.Join(files, name) }
	put := func(name, content string) {
		must(t, os.MkdirAll(filepath.Dir(at(name)), 0o755))
		must(t, os.WriteFile(at(name), []byte(content), 0o755))
	}
	put("R&D in/order.txt", "twelve")
	put("out/.keep", "")
	put("tools/greet.cmd", "@echo hello from the tools\r\n")
	put("setup.cmd", "echo it broke\nexit 3\n")
	var hits atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { hits.Add(1) }))
	defer site.Close()
	port := site.Listener.Addr().(*net.TCPAddr).Port
	rule := fmt.Sprint("host.cubicle.internal:", port)

	p, folder := linuxHost(t, "CUBICLE_BACKEND=wsb", "FAKE_WSB="+open, "CUBICLE_TEST_WINE="+os.Getenv("CUBICLE_TEST_WINE"),
		"CUBICLE_WSB_TOOLS="+at("tools"), "CUBICLE_WSB_SETUP="+at("setup.cmd"))
	sandboxes := func() []string { all, _ := filepath.Glob(filepath.Join(open, "*")); return all }
	p.fails("needs a Windows host", "doctor")
	self, _ := os.Executable()
	must(t, os.Symlink(self, filepath.Join(folder, "wsb")))
	p.addWindowsAgent()
	p.has(p.bed.Must("doctor"), `C:\Cubicle\tools`)
	p.agent = p.bed.MCP()

	p.run("a Sandbox of the operator's own is left alone", func(p *pc) {
		theirs := filepath.Join(open, "theirs")
		must(p.t, os.WriteFile(theirs, nil, 0o600))
		p.fails("wsb stop --id theirs", "doctor")
		p.fails("one Sandbox at a time", "launch", "second")
		must(p.t, os.Remove(theirs))
	})
	p.run("a set-up script that fails leaves no Sandbox", func(p *pc) {
		p.fails("it broke", "launch", "broken")
		if left := sandboxes(); len(left) > 0 {
			p.t.Errorf("%q is left", left)
		}
	})

	put("setup.cmd", "\ufeffecho ready> C:\\workspace\\setup.txt\n")
	p.has(p.bed.Must("launch", "default", "--size", "2c3g", "--folder", at("R&D in")+":/mnt/in", "--folder", at("out")+":/mnt/out:rw"), "a stop discards")
	p.run("folders, tools and the desktop", func(p *pc) {
		if c, err := readSandbox(sandboxes()[0]); err != nil || c.Networking != "Disable" || c.ClipboardRedirection != "Disable" ||
			c.AudioInput != "Disable" || c.ProtectedClient != "Enable" || c.MemoryInMB != 3072 {
			p.t.Errorf("the Sandbox has %+v (%v)", c, err)
		}
		p.has(p.do("read_file", "path", "setup.txt"), "ready")
		p.has(p.do("exec", "argv", []string{"greet"}), "hello from the tools")
		p.has(p.do("read_file", "path", "/mnt/in/order.txt"), "twelve")
		p.agent.Call("write_file", testbed.Args{"path": "/mnt/in/order.txt", "content": "none"})
		if kept, _ := os.ReadFile(at("R&D in/order.txt")); string(kept) != "twelve" {
			p.t.Errorf("a read-only folder's file now holds %q", kept)
		}
		// This goes round the mailbox's ring several times.
		large := make([]byte, 3<<20)
		rand.Read(large)
		put("large", string(large))
		p.bed.Must("cp", at("large"), "default:/mnt/out/large")
		if got, _ := os.ReadFile(at("out/large")); !bytes.Equal(got, large) {
			p.t.Errorf("a writable folder got other bytes, and %d of %d", len(got), len(large))
		}
		p.do("open", "target", "notepad")
		p.sees("Notepad")
		p.do("type", "text", "Grüße 日本")
		p.sees("Grüße 日本")
	})
	p.run("the network policy holds", func(p *pc) {
		p.has(p.do("exec", "argv", []string{"cmd", "/c", "echo %HTTPS_PROXY%"}), network.ProxyAddress)
		if status := fetchAsGuest(p.t, port); status != http.StatusForbidden || hits.Load() != 0 {
			p.t.Errorf("with the network off: status %d, and %d requests came", status, hits.Load())
		}
		p.bed.Must("network", "default", "allow", rule)
		if status := fetchAsGuest(p.t, port); status != http.StatusOK || hits.Load() != 1 {
			p.t.Errorf("with the host allowed: status %d, and %d requests came", status, hits.Load())
		}
	})
	p.run("it outlives the daemon, and has no second", func(p *pc) {
		p.killDaemon()
		p.has(p.bed.Must("do", "look"), "Grüße 日本")
		p.fails("computer default has it", "launch", "second")
		p.fails("wsb", "snapshot", "save", "kept")
	})
	p.run("a closed window gives way to a new Sandbox", func(p *pc) {
		p.bed.Must("do", "write_file", "path=note", "content=x")
		must(p.t, fakeWSB(open, "stop", []string{"--id", filepath.Base(sandboxes()[0])}))
		p.eventually("a new Sandbox", func() bool { return p.bed.Run("do", "read_file", "path=setup.txt").Code == 0 })
		p.fails("note", "do", "read_file", "path=note")
	})

	p.bed.Must("rm", "--all", "--yes")
	p.bed.Must("down")
	if left := sandboxes(); len(left) > 0 {
		t.Fatalf("%q is left", left)
	}
	p.bed.Env = append(p.bed.Env, "CUBICLE_WSB_AIR_GAP=true", "CUBICLE_NETWORK="+rule, "FAKE_WSB_SKIPS_LOGON=1")
	p.agent = p.bed.MCP()
	p.run("an air gap, in a Sandbox that skips its logon command", func(p *pc) {
		p.fails("air-gapped", "launch", "online", "--network", rule)
		p.fails("air-gapped", "launch", "writer", "--folder", at("out")+":/mnt/out:rw")
		p.has(p.do("read_file", "path", "setup.txt"), "ready")
		p.has(p.do("computer", "action", "status"), "air gap")
		p.fails("air-gapped", "network", "default", "allow", rule)
		p.agent.Call("computer", testbed.Args{"action": "network", "network": "on"})
		if status := fetchAsGuest(p.t, port); status != http.StatusForbidden || hits.Load() != 1 {
			p.t.Errorf("status %d, and %d requests came", status, hits.Load())
		}
	})
}
