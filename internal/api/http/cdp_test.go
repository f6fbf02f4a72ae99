package httpapi

import (
	"archive/tar"
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
)

func TestADownloadIsWrittenOnlyWherePlaywrightExpectsIt(t *testing.T) {
	s := New(Options{Do: func(_ context.Context, call *action.Call) (*action.Reply, error) {
		archive := tar.NewWriter(call.Streams.Out)
		archive.WriteHeader(&tar.Header{Name: "file", Size: 3})
		archive.Write([]byte("new"))
		return &action.Reply{Result: &action.Done{}}, archive.Close()
	}})
	const id, taken = "0a1b2c3d-0000-4000-8000-000000000001", "0a1b2c3d-0000-4000-8000-000000000002"
	temp := t.TempDir()
	own, other, linked := filepath.Join(temp, "playwright-artifacts-Ab12Cd"), filepath.Join(temp, "other"), filepath.Join(temp, "playwright-artifacts-linked")
	os.Mkdir(own, 0o700)
	os.Mkdir(other, 0o700)
	os.Symlink(other, linked)
	os.WriteFile(filepath.Join(own, taken), []byte("old"), 0o600)

	for _, c := range []struct{ folder, name, want string }{
		{own, id, "new"},
		{own, taken, "old"},
		{own, "script.sh", ""},
		{own, "../" + id, ""},
		{other, id, ""},
		{linked, id, ""},
		{filepath.Join(temp, "playwright-artifacts-absent"), id, ""},
	} {
		d := &downloads{server: s, request: &request{Request: httptest.NewRequest(http.MethodGet, "/", nil), by: &access.Credential{}}}
		d.FromScript([]byte(`{"id":1,"method":"Browser.setDownloadBehavior","params":{"downloadPath":` + action.JSON(c.folder) + `}}`))
		d.FromBrowser([]byte(`{"method":"Browser.downloadProgress","params":{"state":"completed","filePath":"/tmp/a","guid":"` + c.name + `"}}`))
		if got, _ := os.ReadFile(filepath.Join(c.folder, c.name)); string(got) != c.want {
			t.Errorf("%s in %s holds %q, want %q", c.name, c.folder, got, c.want)
		}
	}
}
