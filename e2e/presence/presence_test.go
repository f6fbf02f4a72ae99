// Package presence_test installs the real face library, and shows it faces through Chromium's fake camera. Those cases are in page.ts.
package presence_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/policy/presence"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// wanted leaves out the bulk of the packages.
var wanted = regexp.MustCompile(`^(package\.json|LICENSE|dist/human\.esm\.js|dist/.*\.wasm|models/(blazeface|face).*)$`)

// pack makes an npm package of one that package.json has installed.
func pack(t *testing.T, name string, tampered bool) []byte {
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
	archive, folder := tar.NewWriter(zip), os.DirFS(filepath.Join(testbed.Root(), "node_modules", name))
	err := fs.WalkDir(folder, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !wanted.MatchString(path) {
			return err
		}
		data, err := fs.ReadFile(folder, path)
		if tampered && strings.HasSuffix(path, ".js") {
			data = append(data, ';')
		}
		archive.WriteHeader(&tar.Header{Name: "package/" + path, Mode: 0o644, Size: int64(len(data))})
		archive.Write(data)
		return err
	})
	if err != nil {
		testbed.Unavailable(t, "it needs "+name+": run `npm ci`, or `make test`")
	}
	archive.Close()
	zip.Close()
	return packed.Bytes()
}

// registry serves the packages on loopback. It returns npm's settings for that, and a count of the downloads.
func registry(t *testing.T) (env []string, downloads *atomic.Int32) {
	downloads = &atomic.Int32{}
	answers := map[string][]byte{}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".tgz") {
			downloads.Add(1)
		}
		w.Write(answers[r.URL.Path])
	}))
	address := "http://" + server.Listener.Addr().String()
	for _, pkg := range presence.Packages {
		name, version, _ := strings.Cut(pkg[1:], "@")
		name = "@" + name
		answers["/"+name+".tgz"] = pack(t, name, false)
		answers["/"+name], _ = json.Marshal(testbed.Args{"name": name, "versions": testbed.Args{
			version: testbed.Args{"name": name, "version": version, "dist": testbed.Args{"tarball": address + "/" + name + ".tgz"}}}})
	}
	server.Start()
	t.Cleanup(server.Close)
	own := t.TempDir()
	return []string{"npm_config_registry=" + address, "npm_config_noproxy=127.0.0.1", "npm_config_cache=" + own,
		"npm_config_userconfig=" + filepath.Join(own, "user"), "npm_config_globalconfig=" + filepath.Join(own, "global")}, downloads
}

func TestPresence(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("npm"); err != nil {
		testbed.Unavailable(t, "it needs npm: run `make test`")
	}
	bed := testbed.New(t, "CUBICLE_TEMPLATE=headless", "WINDOWS_COMPUTER_USE_MCP_ENABLE_FACE=1", "CUBICLE_APPROVAL=on", "CUBICLE_REQUIRE_PRESENCE=1",
		"CUBICLE_TEST_CAMERA="+filepath.Join(t.TempDir(), "camera.mjpeg"))
	npm, downloads := registry(t)
	bed.Env = append(slices.DeleteFunc(bed.Env, func(pair string) bool { return strings.HasPrefix(strings.ToLower(pair), "npm_config_") }), npm...)

	refused := func(r testbed.Result, says string) {
		t.Helper()
		if r.Code == 0 || !strings.Contains(r.Stderr, says) || presence.Installed(bed.Home) {
			t.Fatalf("want a refusal that says %q, and nothing installed: %+v", says, r)
		}
	}
	packed := t.TempDir()
	refused(bed.With(t, "PATH="+packed).Run("presence", "install"), "npm is not on PATH")
	refused(bed.Run("presence", "install", "--from", packed), "cannot be read")
	archives := map[string]string{"vladmandic-human-3.3.6.tgz": "@vladmandic/human", "tensorflow-tfjs-backend-wasm-4.22.0.tgz": "@tensorflow/tfjs-backend-wasm"}
	for file, name := range archives {
		if err := os.WriteFile(filepath.Join(packed, file), pack(t, name, true), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	refused(bed.Run("presence", "install", "--from", packed), "dist/human.esm.js is missing from the packages, or is not the file that Cubicle pins")

	bed.Start()
	bed.Browse("e2e/presence/page.ts")
	if downloads.Load() == 0 {
		t.Error("the library did not come from the registry that npm was set to")
	}
}
