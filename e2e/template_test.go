//go:build linux

package e2e_test

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func putTemplate(t *testing.T, b *testbed.Bed, file, text string) string {
	t.Helper()
	path := filepath.Join(b.Home, "templates", file)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o755)); err != nil {
		t.Fatal(err)
	}
	return path
}

// tinyImage has this host's sh and cat, and neither bash, tini nor a user. Its second layer deletes a file.
func tinyImage(t *testing.T, greeting string) v1.Image {
	t.Helper()
	layer := func(files map[string]string) v1.Layer {
		var data bytes.Buffer
		archive := tar.NewWriter(&data)
		for path, text := range files {
			archive.WriteHeader(&tar.Header{Name: path[1:], Mode: 0o755, Size: int64(len(text))})
			io.WriteString(archive, text)
		}
		archive.Close()
		return static.NewLayer(data.Bytes(), types.DockerUncompressedLayer)
	}
	base := map[string]string{"/deleted": "x"}
	libraries, _ := exec.Command("ldd", "/bin/sh", "/bin/cat", "/bin/sleep", "/bin/hostname").Output()
	for _, path := range regexp.MustCompile(`/[^\s:]+`).FindAllString(string(libraries), -1) {
		data, _ := os.ReadFile(path)
		base[path] = string(data)
	}
	img, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{OS: "linux", Architecture: runtime.GOARCH, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{Env: []string{"PATH=/opt/tools:/bin", "MADE_BY=image"}}})
	if err == nil {
		img, err = mutate.AppendLayers(img, layer(base), layer(map[string]string{"/.wh.deleted": "", "/opt/tools/greet": "#!/bin/sh\necho " + greeting}))
	}
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestOCITemplatesAndAChangeUnderAWarmPool(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, "CUBICLE_TEMPLATE=tiny", "CUBICLE_POOL=1", "DOCKER_CONFIG="+t.TempDir(), "CUBICLE_CACHE="+t.TempDir())
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	tag, err := name.NewTag(strings.TrimPrefix(server.URL, "http://") + "/tiny:1")
	if err != nil || remote.Write(tag, tinyImage(t, "old")) != nil {
		t.Fatal("the image was not pushed", err)
	}

	putTemplate(t, b, "Tiny/template.json", `{"image": "`+tag.String()+`-missing"}`)
	testbed.Has(t, b.Run("launch", "a").Stderr, "cannot be used", "MANIFEST_UNKNOWN")
	putTemplate(t, b, "Tiny/template.json", `{"imge": "x"}`)
	testbed.Has(t, b.Run("launch", "a").Stderr+b.Must("catalog"), `unknown field "imge"`, "tiny: cannot be used")
	path := putTemplate(t, b, "Tiny/template.json", "\uFEFF{\r\n\"image\": \" "+tag.String()+"\"\r\n}\r\n")
	b.Must("launch", "a")
	const probe = "test ! -e /deleted; echo $MADE_BY $USER $(greet) >note; cat note"
	wantText(t, inComputer(b, "a", probe), "image agent old")
	testbed.Has(t, b.Run("install", "-c", "a", "dev").Stderr, "bundles need Debian 13")

	awaitWarm(t, b)
	if err := tarball.WriteToFile(filepath.Dir(path)+"/new.tar", tag, tinyImage(t, "new")); err != nil {
		t.Fatal(err)
	}
	putTemplate(t, b, "Tiny/template.json", `{"image": "new.tar"}`)
	b.Must("launch", "b")
	wantText(t, inComputer(b, "b", probe), "image agent new")
	testbed.Soon(t, "a warm computer of the new image alone", func() bool {
		b.Must("prune")
		return strings.Contains(b.Must("catalog"), "1 warm") && len(disks(b, "computer")) == 3
	})
	b.Must("launch", "c")
	wantText(t, inComputer(b, "c", "greet; hostname"), "new\nc")

	// The old image stays for as long as a computer has it.
	b.Must("prune", "--all")
	b.Must("stop", "a")
	wantText(t, inComputer(b, "a", "greet"), "old")
	b.Must("reset", "a")
	wantText(t, inComputer(b, "a", "greet"), "new")
	b.Must("purge", "a") // What the reset has kept has the old image too.
	b.Must("prune", "--all")
	if images, cached := disks(b, "image"), disks(b, "cached"); len(images) != 1 || len(cached) > 1 {
		t.Errorf("the home keeps %v, and the cache %v", images, cached)
	}
}

// It builds an image, once for each cache.
func TestOwnRecipe(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	putTemplate(t, b, "own/template.json", `{"from": "Headless", "packages": ["jq"]}`)
	putTemplate(t, b, "own/files/usr/local/bin/answer", "#!/bin/sh\njq -n 6*7\n")
	putTemplate(t, b, "own/files/workspace/notes.txt", "notes")
	putTemplate(t, b, "own/setup.sh", "\uFEFFanswer >/etc/answer\r\nid -un >>/etc/answer\r\n")
	testbed.Has(t, b.Must("catalog"), "own: headless, plus jq, files, setup.sh")
	b.Must("launch", "a", "-t", "own")
	wantText(t, inComputer(b, "a", "cat /etc/answer; stat -c %U notes.txt ~/.bashrc /usr/local/bin; stat -c %a /; ls /var/tmp"),
		"42\nroot\nagent\nagent\nroot\n755")
}
