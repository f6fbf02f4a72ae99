package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAFillThatFailsLeavesTheOldFileAlone(t *testing.T) {
	path, failure := filepath.Join(t.TempDir(), "file"), errors.New("cut off")
	if err := WritePrivate(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := Fill(path, func(f *os.File) error {
		f.WriteString("part")
		return failure
	})
	kept, _ := os.ReadFile(path)
	if all, _ := os.ReadDir(filepath.Dir(path)); !errors.Is(err, failure) || string(kept) != "old" || len(all) != 1 {
		t.Errorf("%v, and %q among %v", err, kept, all)
	}
}
