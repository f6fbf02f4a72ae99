//go:build linux

package e2e_test

import (
	"bufio"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestAPlainBuildWorksAndUpInstallsAStaticOne(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, headlessDefault)
	// Like the binary of `go run`, this one is deleted once it has run.
	plain := b.With(t)
	plain.Binary = filepath.Join(t.TempDir(), "cubicle")
	if out, err := exec.CommandContext(t.Context(), "cp", testbed.Build(t, []string{"CGO_ENABLED=1"}), plain.Binary).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	linksLibraries := func(binary string) bool { return exec.CommandContext(t.Context(), "ldd", binary).Run() == nil }
	if !linksLibraries(plain.Binary) {
		t.Fatal("the plain build is static already")
	}
	plain.Sh("echo kept > file")
	before := b.DaemonPID()

	var up struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
			Env     map[string]string
		}
	}
	plain.With(t, "CUBICLE_RATE_LIMIT=500", "KUBECONFIG=/from/up").JSON(&up, "up", "--yes")
	os.Remove(plain.Binary)
	entry := up.MCPServers["cubicle"]
	if info, err := buildinfo.ReadFile(entry.Command); err != nil {
		t.Fatal(err)
	} else if linksLibraries(entry.Command) {
		t.Errorf("the installed binary links libraries: %v", info.Settings)
	}
	if b.DaemonPID() == before {
		t.Error("up did not replace a daemon with other settings")
	}

	// An MCP client runs the entry with next to no environment, and with no daemon up.
	b.Must("down")
	client := b.With(t)
	client.Binary, client.Env = entry.Command, []string{"PATH=/usr/bin:/bin"}
	client.Env = append(client.Env, "CUBICLE_NETWORK=off")
	for name, value := range entry.Env {
		client.Env = append(client.Env, name+"="+value)
	}
	testbed.Has(t, client.MCP(entry.Args[1:]...).Must("exec", testbed.Args{"command": "cat file"}).Text, "kept")
	testbed.Has(t, b.Must("--json", "version"), `"rate_limit": "500"`)
	daemonEnv, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", b.DaemonPID()))
	if !strings.Contains(string(daemonEnv), "KUBECONFIG=/from/up") {
		t.Error("the client's daemon lacks a variable that up had")
	}
}

// The fault is a host without Debian's keys, in a mount namespace. Its cure writes only to the test's cache.
func TestUpAsksBeforeACure(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, "CUBICLE_BACKEND=local")
	if os.Geteuid() != 0 {
		testbed.Unavailable(t, "it needs root, to hide the host's keyring")
	}
	b.Must("image", "build", "headless")
	b.Must("down")
	for _, answer := range []string{"\r", "no\r", "yep\r", "\x04", "\x03", " Y \r"} {
		cache := t.TempDir()
		cmd := exec.CommandContext(t.Context(), "unshare", "--mount", "sh", "-ec",
			`[ ! -e "$1" ] || mount --bind /dev/null "$1"; exec "$0" up --template headless`, b.Binary, image.HostKeyring)
		cmd.Env = b.With(t, "CUBICLE_CACHE="+cache).Env
		terminal, err := pty.Start(cmd)
		if err != nil {
			t.Fatal(err)
		}
		screen := bufio.NewReader(terminal)
		var asked string
		for err == nil && !strings.HasSuffix(asked, "[y/N]") {
			var more string
			more, err = screen.ReadString(']')
			asked += more
		}
		testbed.Has(t, asked, "FAIL  Debian keyring", "Cure: ", "Apply this cure? [y/N]")
		terminal.WriteString(answer)
		rest, _ := io.ReadAll(screen)
		cmd.Wait()
		terminal.Close()
		yes := strings.Contains(answer, "Y")
		if cured := image.KnowsSuite(filepath.Join(cache, "v1/debian-keyring.gpg")); cured != yes || cmd.ProcessState.Success() != yes {
			t.Errorf("after %q the cure was applied: %v, and up ended with %v:\n%s", answer, cured, cmd.ProcessState, rest)
		}
		if yes {
			testbed.Has(t, string(rest), "Wrote Debian's archive keys", "default: running")
		} else if answer != "\x03" {
			testbed.Has(t, string(rest), "this host cannot run computers yet")
		}
	}
}

// The compiler is held back until the image is there, so up can only end if it does both at once.
func TestUpFromACheckoutBuildsTheImageWhileItCompiles(t *testing.T) {
	t.Parallel()
	tools, cache := t.TempDir(), t.TempDir()
	b := testbed.New(t, "CUBICLE_CACHE="+cache)
	template := putTemplate(t, b, "tiny/template.json", `{"image": "tiny.tar"}`)
	tag, _ := name.NewTag("tiny")
	compiler, err := exec.LookPath("go")
	const waitingGo = `#!/bin/sh
		case "$*" in */prepare) exec "$COMPILER" "$@" ;; esac
		echo "$1 $CGO_ENABLED" >>"$0.log"
		timeout 300 sh -c 'until [ -e "$CUBICLE_CACHE"/v1/images/*/rootfs.tar ]; do sleep 0.1; done' && exec "$COMPILER" "$@"`
	err = errors.Join(err,
		tarball.WriteToFile(filepath.Join(filepath.Dir(template), "tiny.tar"), tag, tinyImage(t, "hello")),
		os.WriteFile(filepath.Join(tools, "go"), []byte(waitingGo), 0o755))
	if err != nil {
		t.Fatal(err)
	}

	// `go run` would put the real compiler first on the PATH.
	var out []byte
	for _, args := range [][]string{{compiler, "build", "-o", tools, "./cmd/up"}, {filepath.Join(tools, "up"), "--yes", "--template", "tiny"}} {
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Dir = testbed.Root()
		cmd.Env = b.With(t, "PATH="+tools+":"+os.Getenv("PATH"), "COMPILER="+compiler, "CGO_ENABLED=").Env
		out, err = cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	if !strings.Contains(string(out), "The image is ready") {
		t.Errorf("nothing was said of the image during the compilation: %s", out)
	}
	compiles, _ := os.ReadFile(filepath.Join(tools, "go.log"))
	wantText(t, string(compiles), "build 0\n")
	b.Binary = filepath.Join(b.Home, "bin", "cubicle")
	wantText(t, inComputer(b, "default", "greet"), "hello")
}
