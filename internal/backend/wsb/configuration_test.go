package wsb

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

func folder(t *testing.T, elem ...string) string {
	t.Helper()
	path := filepath.Join(elem...)
	if err := os.MkdirAll(path, 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

// configured returns the XML, with RUN for the run's folder.
func configured(t *testing.T, settings Config, memory int64, mounts ...backend.Mount) (string, error) {
	b := &Backend{opts: settings, home: t.TempDir()}
	run := filepath.Dir(folder(t, b.path("runs", "one", "agent")))
	folder(t, run, "mailbox")
	text, err := b.configure(backend.Spec{MemoryBytes: memory, Mounts: mounts}, run, nil)
	return strings.ReplaceAll(text, run+string(filepath.Separator), "RUN/"), err
}

func refused(t *testing.T, why string, err error) {
	t.Helper()
	if err == nil || action.AsError(err).Next == "" || !strings.Contains(action.AsError(err).Message, why) {
		t.Errorf("got %v, want %q and a next step", err, why)
	}
}

func TestEverySwitchIsWritten(t *testing.T) {
	const closed = `<Configuration><vGPU>Disable</vGPU><Networking>Disable</Networking><ClipboardRedirection>Disable</ClipboardRedirection>` +
		`<AudioInput>Disable</AudioInput><VideoInput>Disable</VideoInput><PrinterRedirection>Disable</PrinterRedirection>` +
		`<ProtectedClient>Disable</ProtectedClient><MemoryInMB>4096</MemoryInMB><MappedFolders>` +
		`<MappedFolder><HostFolder>RUN/agent</HostFolder><SandboxFolder>C:\Cubicle\agent</SandboxFolder><ReadOnly>true</ReadOnly></MappedFolder>` +
		`<MappedFolder><HostFolder>RUN/mailbox</HostFolder><SandboxFolder>C:\Cubicle\mailbox</SandboxFolder><ReadOnly>false</ReadOnly></MappedFolder>` +
		`</MappedFolders><LogonCommand><Command>C:\Cubicle\agent\cubicle.exe guest logon C:\Cubicle\agent</Command></LogonCommand></Configuration>`
	for element, settings := range map[string]Config{
		"none": {}, "vGPU": {VGPU: true}, "ClipboardRedirection": {Clipboard: true}, "ProtectedClient": {ProtectedClient: true},
	} {
		want := strings.Replace(closed, "<"+element+">Disable", "<"+element+">Enable", 1)
		if got, err := configured(t, settings, 4<<30); got != want {
			t.Errorf("with %+v, got\n%s (%v), want\n%s", settings, got, err, want)
		}
	}
}

func TestAFoldersNameStaysText(t *testing.T) {
	host := folder(t, t.TempDir(), `R&D "é" <Networking>Enable<`, "Networking> 100%")
	text, err := configured(t, Config{}, 2<<30, backend.Mount{Host: host, Target: "/mnt/a&amp;b 日本"},
		backend.Mount{Host: host, Target: "/home/agent/out", Writable: true})
	var got struct {
		Networking []string
		Folders    []mapping `xml:"MappedFolders>MappedFolder"`
	}
	if err != nil || xml.Unmarshal([]byte(text), &got) != nil {
		t.Fatal(text, err)
	}
	want := []mapping{{host, `C:\mnt\a&amp;b 日本`, true}, {host, `C:\Users\WDAGUtilityAccount\out`, false}}
	if !slices.Equal(got.Folders[2:], want) || !slices.Equal(got.Networking, []string{"Disable"}) {
		t.Errorf("read back as %+v", got)
	}
}

func TestWhatCannotHoldIsRefused(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct{ why, host, target string }{
		{"can have no folder", dir, "/mnt/nul.txt"}, {"can have no folder", dir, "/mnt/a:b"}, {"can have no folder", dir, "/Cubicle./x"},
		{"would overlap", dir, "/cubicle/AGENT"}, {"would overlap", dir, "/Users"}, {"would overlap", dir, "/windows/x"},
		{"no such folder", filepath.Join(dir, "gone"), "/mnt/x"},
		{"for a variable", folder(t, dir, "%TEMP%"), "/mnt/x"},
		{"XML cannot hold", folder(t, dir, "a\x01b"), "/mnt/x"},
	} {
		_, err := configured(t, Config{}, 2<<30, backend.Mount{Host: c.host, Target: c.target})
		refused(t, c.why, err)
	}
	_, err := configured(t, Config{}, 1<<30)
	refused(t, "1024 MiB", err)
	_, err = configured(t, Config{AirGap: true, Clipboard: true}, 2<<30)
	refused(t, "no clipboard", err)
	_, err = configured(t, Config{AirGap: true}, 2<<30, backend.Mount{Volume: "notes", Target: "/mnt/notes", Writable: true})
	refused(t, "is writable", err)
}

func TestAHostWithoutSandboxLearnsWhy(t *testing.T) {
	for why, host := range map[string]windows{
		"needs a Windows host": {}, "Home and Server": {26100, "CoreSingleLanguage", false}, "build 22631": {22631, "Professional", true},
		"switched off": {26100, "Professional", false}, "not on PATH": {26200, "Enterprise", true},
	} {
		refused(t, why, host.whyMissing())
	}
}

func TestTheDevStackMapsOnlyTools(t *testing.T) {
	top, _ := filepath.EvalSymlinks(t.TempDir())
	var path []string
	for _, program := range []string{"Git/cmd/git", "Git/cmd/git.exe", "nodejs/node", "WindowsApps/python", "me/stray"} {
		path = append(path, folder(t, top, filepath.Dir(program)))
		os.WriteFile(filepath.Join(top, program), nil, 0o700)
	}
	t.Setenv("PATH", strings.Join(path, string(os.PathListSeparator)))
	t.Setenv("HOME", filepath.Join(top, "me"))
	stackOf := func(settings Config) (stack, error) {
		b := &Backend{opts: settings, home: folder(t, top, "data", "cubicle")}
		return b.stack()
	}
	s, err := stackOf(Config{DevStack: []string{"git", "node"}})
	want := []mapping{{filepath.Join(top, "Git"), `C:\Cubicle\stack\git`, true}, {filepath.Join(top, "nodejs"), `C:\Cubicle\stack\node`, true}}
	if !slices.Equal(s.folders, want) || !slices.Equal(s.path, []string{`C:\Cubicle\stack\git\cmd`, `C:\Cubicle\stack\node`}) {
		t.Errorf("got %+v (%v)", s, err)
	}
	for why, settings := range map[string]Config{
		"Store's stand-in": {DevStack: []string{"python"}}, "not on the host's PATH": {DevStack: []string{"cargo"}},
		"no program's name": {DevStack: []string{"../node"}}, "your own files": {DevStack: []string{"stray"}},
		"or Cubicle's": {Tools: filepath.Join(top, "data")}, "as a script": {Setup: filepath.Join(top, "nodejs", "node")},
		"cannot be read": {Setup: filepath.Join(top, "gone.ps1")},
	} {
		_, err := stackOf(settings)
		refused(t, why, err)
	}
}

func TestAScriptIsTheSameHoweverItWasSaved(t *testing.T) {
	const script = "echo é\r\necho 日本\r\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(script)
	for name, want := range map[string]string{"a.PS1": "\ufeff" + script, "a b.bat": "@chcp 65001 >nul\r\n" + script} {
		for _, saved := range []string{script, "\ufeff" + script, strings.ReplaceAll(script, "\r", ""), wide} {
			var s stack
			path := filepath.Join(t.TempDir(), name)
			os.WriteFile(path, []byte(saved), 0o600)
			if err := s.addScript(path); err != nil || string(s.script) != want {
				t.Errorf("%s, saved as %q, becomes %q (%v)", name, saved, s.script, err)
			}
		}
	}
}

func TestAVolumeIsMeasuredUntilItIsDeleted(t *testing.T) {
	b := &Backend{home: t.TempDir()}
	mapped, err := b.mount(backend.Mount{Volume: "notes", Target: "/mnt/notes"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	os.WriteFile(filepath.Join(folder(t, mapped.HostFolder, "deep"), "note"), []byte("kept"), 0o600)
	for _, want := range [][]backend.Use{{{Kind: backend.UseVolume, ID: "notes", Bytes: 4}}, nil} {
		if got, err := b.Usage(t.Context()); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %+v (%v), want %+v", got, err, want)
		}
		if err := b.DeleteVolume(t.Context(), "notes"); err != nil {
			t.Fatal(err)
		}
	}
}
