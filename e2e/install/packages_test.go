//go:build linux

// Package install_test installs Cubicle outside the checkout, in each way that users can.
package install_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// sh runs a script in a folder, with $1 as the checkout. It has to succeed.
func sh(t *testing.T, dir, script string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-ec", script, "sh", testbed.Root()}, args...)...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func TestPackages(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, "CUBICLE_TEMPLATE=headless")
	dir := t.TempDir()
	sh(t, dir, `go run -C "$1" ./scripts/dist -own "$2" -o "$PWD/dist"; cd dist; sha256sum --check --quiet SHA256SUMS`, b.Binary)
	packed := func(pattern string) string {
		found, _ := filepath.Glob(filepath.Join(dir, "dist", pattern))
		if len(found) != 1 {
			t.Fatalf("%s matches %v", pattern, found)
		}
		return found[0]
	}

	t.Run("npx, uvx and the Debian package start the server", func(t *testing.T) {
		b := b.With(t, "npm_config_cache="+t.TempDir(), "npm_config_update_notifier=false", "UV_CACHE_DIR="+t.TempDir())
		b.Start()
		sh(t, dir, `dpkg-deb --extract "$2" deb`, packed("*.deb"))
		for name, argv := range map[string][]string{
			"npx": {"npx", "--offline", "--yes", "-p", packed("cubicle-computer-[0-9]*.tgz"), "-p", packed("cubicle-computer-linux-*.tgz"), "cubicle-computer"},
			"uvx": {testbed.Conda(t, "uvx", "uv"), "--offline", "--from", packed("cubicle_computer-*.whl"), "cubicle-computer"},
			"deb": {filepath.Join(dir, "deb/usr/bin/cubicle"), "mcp"},
		} {
			cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
			cmd.Dir, cmd.Env = dir, b.Env
			client := testbed.Connect(t, cmd)
			client.Must("write_file", testbed.Args{"path": "by", "content": name})
			client.Session.Close()
			if got := b.Sh("cat by"); got != name {
				t.Errorf("through %s, the file holds %q", name, got)
			}
		}
	})

	t.Run("an ordinary user installs from the archive and from git", func(t *testing.T) {
		b := b.With(t)
		b.Must("image", "build", "desktop")
		job := testbed.Bundle(t, "e2e/mainjob/mainjob.ts", "--platform=node", "--format=esm",
			`--banner:js=import { createRequire } from "node:module"; const require = createRequire(import.meta.url);`)
		os.WriteFile(filepath.Join(dir, "mainjob.mjs"), job, 0o644)
		// The user's own Go would have to fetch and compile every module again. Go's cache goes by
		// a package's path too, so the clone is mounted over the checkout, for this command alone.
		sh(t, dir, `git clone -q "file://$1" clone; export CGO_ENABLED=0 GOBIN=$PWD/from-git
			unshare --map-root-user --mount sh -ec 'mount --bind clone "$0"; go install -C "$0" ./cmd/cubicle' "$1"; rm -rf clone`)
		out := asOrdinaryUser(t, b, dir, ordinaryDay)
		// curl words its failure by whether the reset came before or after it had seen the connection open.
		for _, want := range []string{"is up", "mcpServers", "curl: (", "the network is off", "user namespace", "\nfrom ",
			"archive: Привет, 世界", "git: Привет, 世界", "kept: Привет, 世界", "destroyed"} {
			if !strings.Contains(out, want) {
				t.Errorf("%q is not in:\n%s", want, out)
			}
		}
	})
}

const ordinaryDay = `
	trap 'cubicle rm --all --yes; cubicle down; cubicle __local enter run rm -rf ~/.cubicle' EXIT
	export PATH="$HOME/.cubicle/bin:$PATH" CUBICLE_NETWORK=off CUBICLE_POOL=0
	job() {
		server=$(node -p 'require("./.cursor/mcp.json").mcpServers.cubicle.command')
		node ../mainjob.mjs "$server" letter.txt "Привет, 世界" >transcript || { cat transcript; exit 1; }
		echo "$1: $(cubicle exec cat letter.txt)"
	}
	cd
	tar xf ../dist/*.tar.gz
	./cubicle-*/cubicle up --yes
	rm -r cubicle-*
	cubicle connect cursor
	job archive

	echo "from $(id -un)" >note
	cubicle cp note default:
	cubicle exec sudo cp note /etc/note
	cubicle exec curl -sS host.cubicle.internal:1 || true
	cubicle down

	../from-git/cubicle up --yes
	cmp ../from-git/cubicle .cubicle/bin/cubicle
	cubicle exec cat /etc/note
	echo "kept: $(cubicle exec cat letter.txt)"
	cubicle reset default
	job git
	cubicle ls`

// asOrdinaryUser runs a script with dir/home as its home. As root, it makes an account that exists only in a mount namespace of its own.
func asOrdinaryUser(t *testing.T, b *testbed.Bed, dir, script string) string {
	t.Helper()
	if os.Geteuid() != 0 {
		return sh(t, dir, `mkdir home; exec env -i PATH="$PATH" HOME="$PWD/home" CUBICLE_CACHE="$2" sh -ec "$3"`, b.Cache, script)
	}
	if _, err := exec.LookPath("newuidmap"); err != nil {
		testbed.Unavailable(t, "newuidmap is missing: install the package uidmap")
	}
	return sh(t, dir, `exec unshare --mount sh -ec "$2" sh "$3" "$4"`, `
		chmod 755 ..; chmod -R go+rX .; install -d -m 700 -o 61235 home; mkdir cache
		mount --bind -o ro "$1" cache
		{ cat /etc/passwd; echo "visitor:x:61235:61235::$PWD/home:/bin/sh"; } >passwd
		echo visitor:1500100000:65536 >subid; chmod 644 passwd subid
		mount --bind passwd /etc/passwd; mount --bind subid /etc/subuid; mount --bind subid /etc/subgid
		install "$(node -p process.execPath)" node
		exec setpriv --reuid 61235 --regid 61235 --clear-groups env -i PATH="/usr/bin:/bin:$PWD" HOME="$PWD/home" \
			CUBICLE_CACHE="$PWD/cache" CUBICLE_MIRROR="$CUBICLE_MIRROR" sh -ec "$2"`, b.Cache, script)
}
