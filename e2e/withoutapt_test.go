//go:build linux

package e2e_test

import (
	"cmp"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// debianBase is made like debian:trixie-slim: the same set of packages, and its source as a stanza.
func debianBase(t *testing.T) v1.Image {
	t.Helper()
	keyring, err := image.Cache(t.TempDir()).TrustBundledKeys()
	if err != nil {
		t.Fatal(err)
	}
	mirror := cmp.Or(os.Getenv("CUBICLE_MIRROR"), "http://deb.debian.org/debian")
	cmd := exec.CommandContext(t.Context(), "unshare", "--mount", "mmdebstrap", "--quiet", "--mode=root", "--variant=minbase", "--format=tar",
		"--skip=check/signed-by", "--keyring="+keyring, `--aptopt=APT::Sandbox::User "root"`,
		`--customize-hook=cd "$1/etc/apt" && rm sources.list apt.conf.d/99mmdebstrap && `+
			`printf 'Types: deb\nURIs: %s\nSuites: trixie\nComponents: main\n' "$MIRROR" >sources.list.d/debian.sources`,
		image.Suite, "-", mirror)
	cmd.Env = append(os.Environ(), "MIRROR="+mirror)
	cmd.Stderr = os.Stderr
	root, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	img, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{OS: "linux", Architecture: runtime.GOARCH, RootFS: v1.RootFS{Type: "layers"}})
	if err == nil {
		img, err = mutate.AppendLayers(img, static.NewLayer(root, types.DockerUncompressedLayer))
	}
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// withoutApt runs the script $3 as a user who exists only in this mount namespace, where Debian's tools cannot be run.
const withoutApt = `
	chmod 755 .; install -m 755 "$1" cubicle; install -d -o 61236 -g 61236 'a home'
	{ cat /etc/passwd; echo "visitor:x:61236:61236::/:/bin/sh"; } >passwd
	echo visitor:1500200000:65536 >subid; chmod 644 passwd subid
	mount --bind passwd /etc/passwd; mount --bind subid /etc/subuid; mount --bind subid /etc/subgid
	for program in mmdebstrap apt apt-get dpkg dpkg-deb; do mount --bind /dev/null "$(command -v $program)"; done
	exec setpriv --reuid 61236 --regid 61236 --clear-groups env -i PATH="$PWD:/usr/bin:/bin" HOME="$PWD/a home" http_proxy="${http_proxy:-}" \
		CUBICLE_TEMPLATE=headless CUBICLE_NETWORK=off CUBICLE_POOL=0 BROWSER=none REGISTRY="$2" sh -ec "$3"`

func TestAnOrdinaryUserWithoutApt(t *testing.T) {
	if os.Geteuid() != 0 {
		testbed.Unavailable(t, "it needs root, to hide the host's apt")
	}
	b := testbed.New(t)
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	address := server.Listener.Addr().String()
	for repository, img := range map[string]v1.Image{"debian": debianBase(t), "other": tinyImage(t, "other")} {
		tag, err := name.NewTag(address + "/" + repository)
		if err == nil {
			err = remote.Write(tag, img)
		}
		if err != nil {
			t.Fatal(err)
		}
	}

	dir := t.TempDir()
	os.Chmod(filepath.Dir(dir), 0o755)
	cmd := exec.CommandContext(t.Context(), "unshare", "--mount", "sh", "-ec", withoutApt, "sh", b.Binary, address, `
		trap 'cubicle rm --all --yes --purge; cubicle down' EXIT
		cubicle doctor
		for base in absent other; do
			if CUBICLE_DOCKER_BASE=$REGISTRY/$base cubicle up; then exit 1; fi
		done
		CUBICLE_DOCKER_BASE=$REGISTRY/debian cubicle up
		cubicle exec -- sh -ec 'sudo id -un; stat -c "%n is of %U, %a" /usr/bin/sudo /workspace /tmp; node -p 6*7; python -c "print(7*7)"; cat /etc/resolv.conf
			test ! -e /tmp/recipe; dpkg --audit'
		cubicle install dev
		cubicle exec -- sh -c 'echo "make is $(command -v make)"'
		test ! -e "$HOME"/.cache/cubicle/v1/builds/*/tmp`)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	t.Logf("%s", out)
	if err != nil {
		t.Error(err)
	}
	testbed.Has(t, string(out), "/absent cannot be used", "the base image is not Debian trixie", "installing packages", "default: running",
		"make is /usr/bin/make",
		"root\n/usr/bin/sudo is of root, 4755\n/workspace is of agent, 755\n/tmp is of root, 1777\n42\n49\nnameserver 127.0.0.1\n")
}
