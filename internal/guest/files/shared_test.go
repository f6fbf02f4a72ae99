//go:build unix

package files

import (
	"archive/tar"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

func TestASharedFolderHidesDotfilesAndWhatLiesOutside(t *testing.T) {
	home := t.TempDir()
	site := filepath.Join(home, ".site") // The folder's own name may have a dot.
	for _, name := range []string{"key", ".site-2/page", ".site/page", ".site/.env", ".site/.git/config", ".site/sub/inner", ".site/sub/.token"} {
		os.MkdirAll(filepath.Dir(filepath.Join(home, name)), 0o755)
		os.WriteFile(filepath.Join(home, name), []byte(name), 0o644)
	}
	for name, target := range map[string]string{"alias": "page", "env": ".env", "out": "../key", "up": home, "twin": "../.site-2", ".alias": "page"} {
		os.Symlink(target, filepath.Join(site, name))
	}
	shared := Shared(site)

	for name, served := range map[string]bool{
		"page": true, "alias": true, "sub/inner": true,
		".env": false, ".git/config": false, "sub/.token": false, ".alias": false, "env": false, "out": false, "up": false, "up/key": false, "twin/page": false,
	} {
		var out bytes.Buffer
		_, err := shared.Download(&action.DownloadRequest{Path: filepath.Join(site, name)}, &action.Streams{Out: &out})
		if (err == nil) != served || !served && (out.Len() > 0 || !action.Is(err, action.NotFound)) {
			t.Errorf("%s: %d bytes and %v, want served to be %v", name, out.Len(), err, served)
		}
	}

	folder, err := List(&action.ListFilesRequest{Path: site}, 9000, shared)
	if err != nil {
		t.Fatal(err)
	}
	var listed []string
	for _, entry := range folder.Entries {
		listed = append(listed, entry.Name)
	}
	if !slices.Equal(listed, []string{"sub", "alias", "page"}) {
		t.Errorf("the list has %v", listed)
	}
	if _, err := List(&action.ListFilesRequest{Path: filepath.Join(site, "up")}, 9000, shared); !action.Is(err, action.NotFound) {
		t.Errorf("listing through a link gave %v", err)
	}

	var whole bytes.Buffer
	if _, err := shared.Download(&action.DownloadRequest{Path: site}, &action.Streams{Out: &whole}); err != nil {
		t.Fatal(err)
	}
	var packed []string
	archive := tar.NewReader(&whole)
	for head, err := archive.Next(); err == nil; head, err = archive.Next() {
		packed = append(packed, head.Name)
	}
	if !slices.Equal(packed, []string{".site", ".site/alias", ".site/page", ".site/sub", ".site/sub/inner"}) {
		t.Errorf("the archive has %v", packed)
	}
}
