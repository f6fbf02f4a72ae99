package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/daemon"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// Small files stand in for the binaries here. e2e/install runs this machine's packages.
func TestEachPackageHasItsBinaryAndItsGuests(t *testing.T) {
	for _, program := range []string{"dpkg-deb", "python3", "sha256sum"} {
		if _, err := exec.LookPath(program); err != nil {
			testbed.Unavailable(t, "it needs "+program)
		}
	}
	testbed.NodeProgram(t, "tsc")
	r := release{version: "1.2.3", source: "../..", out: t.TempDir(), binaries: map[platform]string{}}
	for _, p := range platforms {
		r.binaries[p] = filepath.Join(t.TempDir(), "binary")
		os.WriteFile(r.binaries[p], []byte(p.String()), 0o600)
	}
	if err := r.pack(); err != nil {
		t.Fatal(err)
	}
	const unzip, untar = `python3 -m zipfile -e "$0" .`, `tar xf "$0"`
	for name, c := range map[string]struct{ unpack, want string }{
		"cubicle-1.2.3-darwin-arm64.tar.gz": {untar, "cubicle=darwin-arm64 cubicle-linux-amd64=linux-amd64 cubicle-linux-arm64=linux-arm64"},
		"cubicle-1.2.3-windows-amd64.zip":   {unzip, "cubicle-linux-amd64=linux-amd64 cubicle-linux-arm64=linux-arm64 cubicle.exe=windows-amd64"},
		"cubicle_1.2.3_amd64.deb": {
			`dpkg-deb -x "$0" .`,
			"cubicle=linux-amd64 cubicle-linux-arm64=linux-arm64 cubicle-windows-amd64.exe=windows-amd64",
		},
		"cubicle-computer-linux-arm64-1.2.3.tgz":        {untar, "cubicle=linux-arm64 cubicle-linux-amd64=linux-amd64"},
		"cubicle_computer-1.2.3-py3-none-win_arm64.whl": {unzip, "cubicle-linux-amd64=linux-amd64 cubicle-linux-arm64=linux-arm64 cubicle.exe=windows-arm64"},
	} {
		cmd := exec.CommandContext(t.Context(),
			"sh", "-ec", c.unpack+`; find . -type f -name 'cubicle*' | LC_ALL=C sort | while read -r f; do echo "${f##*/}=$(cat "$f")"; done`,
			filepath.Join(r.out, name))
		cmd.Dir = t.TempDir()
		if got, err := cmd.CombinedOutput(); strings.Join(strings.Fields(string(got)), " ") != c.want {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
	check := exec.CommandContext(t.Context(), "sha256sum", "--check", "SHA256SUMS")
	check.Dir = r.out
	if said, err := check.CombinedOutput(); err != nil || strings.Count(string(said), ": OK") != 6+2+7+6+2 {
		t.Errorf("%v\n%s", err, said)
	}
	// e2e/sdk installs and runs these.
	for _, sdk := range []string{"cubicle-computer-sdk-" + daemon.Release + ".tgz", "cubicle_sdk-" + daemon.Release + "-py3-none-any.whl"} {
		if _, err := os.Stat(filepath.Join(r.out, sdk)); err != nil {
			t.Errorf("each SDK's manifest in sdk/ must have the release's number: %v", err)
		}
	}
	if r.pack() == nil {
		t.Error("it packed into a folder that holds another release")
	}
}

func TestTheRegistryEntryNamesThesePackages(t *testing.T) {
	var entry struct {
		Name, Description, Version string
		Packages                   []struct{ Identifier, Version string }
	}
	text, _ := os.ReadFile("../../server.json")
	if err := json.Unmarshal(text, &entry); err != nil || entry.Name != registered || entry.Version != daemon.Release ||
		len(entry.Description) > 100 || len(entry.Packages) != 2 {
		t.Errorf("%v: %+v", err, entry)
	}
	for _, p := range entry.Packages {
		if p.Identifier != packageName || p.Version != daemon.Release {
			t.Errorf("%+v", p)
		}
	}
	if readme, _ := os.ReadFile("../../packaging/README.md"); !strings.Contains(string(readme), "mcp-name: "+registered+" ") {
		t.Error("the wheel's description does not claim the registry's name")
	}
}
