package browser

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// storage.ldb is a compressed table that Chromium wrote.
func TestOriginsAreFoundInTheBrowsersTables(t *testing.T) {
	table, err := os.ReadFile("testdata/storage.ldb")
	if err != nil {
		t.Fatal(err)
	}
	b := &Browser{Profile: t.TempDir()}
	folder := filepath.Join(b.Profile, "Default", "Local Storage", "leveldb")
	os.MkdirAll(folder, 0o700)
	os.WriteFile(filepath.Join(folder, "1.ldb"), table, 0o600)
	os.WriteFile(filepath.Join(folder, "2.ldb"), table[:len(table)/2], 0o600)
	os.WriteFile(filepath.Join(folder, "3.log"), []byte("_http://[::1]:81\x00\x01a _https://frame.test/^0https://top.test\x00\x01a"), 0o600)

	got, err := b.storageOrigins()
	want := []string{"http://[::1]:81", "https://site10.example.test", "https://site11.example.test", "https://site8.example.test", "https://site9.example.test"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
