package image

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

func recipe(t *testing.T, template string, extra ...string) Recipe {
	t.Helper()
	r, err := NewRecipe(template, extra)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestOnlyDesktopsHaveASession(t *testing.T) {
	for _, template := range Templates() {
		r := recipe(t, template.Name)
		_, session := r.Files[link.SessionPath[1:]]
		if session != template.Desktop || slices.Contains(r.Packages, "chromium") != template.Desktop || !slices.Contains(r.Packages, "tini") {
			t.Errorf("%s: session %v, packages %v", template.Name, session, r.Packages)
		}
		if id := NewID(r.Key()); id.Key() != r.Key() {
			t.Errorf("%s does not carry the key %s", id, r.Key())
		}
	}
}

// Xfce and Chromium silently ignore a file that they cannot parse.
func TestSettingsParse(t *testing.T) {
	for name, data := range recipe(t, "desktop").Files {
		var err error
		switch path.Ext(name) {
		case ".xml", ".menu", ".svg":
			err = xml.Unmarshal(data, new(struct{}))
		case ".json":
			err = json.Unmarshal(data, new(any))
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestKeyFollowsContent(t *testing.T) {
	plain, extra := recipe(t, "headless"), recipe(t, "headless", "jq", "bc")
	if extra.Key() == plain.Key() {
		t.Error("extra packages leave the key as it is")
	}
	if same := recipe(t, "headless", " BC\r", "jq", "git", "jq"); same.Key() != extra.Key() {
		t.Errorf("order, case, spaces or repeats change the key: %v", same.Packages)
	}
	before := plain.Key()
	plain.Files["etc/pip.conf"] = nil
	if plain.Key() == before {
		t.Error("a changed file leaves the key as it is")
	}
	for _, bad := range []string{"", "a b", "jq,bc", "--help", "./x.deb", "?essential"} {
		if _, err := NewRecipe("headless", []string{bad}); !action.Is(err, action.Invalid) {
			t.Errorf("%q gave %v", bad, err)
		}
	}
}

func TestKnowsSuite(t *testing.T) {
	whole, err := Cache(t.TempDir()).TrustBundledKeys()
	if err != nil || !KnowsSuite(whole) {
		t.Errorf("the bundled keys are not known: %v", err)
	}
	old := filepath.Join(t.TempDir(), "old.gpg")
	if err := os.WriteFile(old, bytes.Join(bundledKeys()[1:], nil), 0o600); err != nil {
		t.Fatal(err)
	}
	if KnowsSuite(old) || KnowsSuite(old+".absent") {
		t.Error("a keyring without the archive key passes")
	}
}

func TestMeter(t *testing.T) {
	const log = `I: running apt-get update...
Get:1 trixie InRelease
0 upgraded, 1 newly installed, 0 to remove and 0 not upgraded.
Unpacking dpkg (1) ...
Setting up dpkg (1) ...
I: fetching 2 packages
Get:1 http://mirror.test/tini.deb
I: installing remaining packages inside the chroot...
0 upgraded, 2 newly installed, 0 to remove and 0 not upgraded.
Get:1 trixie/main amd64 git
Unpacking git (1) ...
Unpacking tini (1) ...
Setting up git (1) ...
Setting up tini (1) ...
I: running --customize-hook in shell: sh -c 'x'
I: creating tarball...`
	var m meter
	var stages []string
	for line := range strings.Lines(log) {
		before := m.done
		m.read(line)
		counted := strings.HasPrefix(line, "Unpacking") || strings.HasPrefix(line, "Setting") || strings.Contains(line, ".deb")
		if m.done < before || m.done > 1 || counted && m.done == before {
			t.Errorf("%q moved progress from %v to %v", line, before, m.done)
		}
		stages = append(stages, m.stage)
	}
	if want := []string{stageLists, stageBase, stageDownload, stageInstall, stageSetup, stagePack}; !slices.Equal(slices.Compact(stages), want) {
		t.Errorf("got stages %q", stages)
	}
}

func TestCause(t *testing.T) {
	for log, want := range map[string]string{
		"Reading\nE: Unable to locate package nope\nE: setup failed: apt-get\n":      "E: Unable to locate package nope",
		"Err:1 trixie Release\n  404  Not Found\nE: no Release file\n":               "Err:1 trixie Release 404 Not Found",
		"dpkg: error processing archive a.deb:\n No space left on device\nE: dpkg\n": "dpkg: error processing archive a.deb: No space left on device",
		"cannot make namespaces\n": "cannot make namespaces",
	} {
		if got := cause(log); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
