package atomicfile

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// WriteProgram replaces a program, also while it runs. Anyone may enter the folders that it has to make.
func WriteProgram(path string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return replace(path, copyOf(content, 0o755), replaceRunning)
}

// replaceRunning relies on Windows letting a program that runs be moved, though not replaced or removed.
func replaceRunning(from, to string) error {
	if err := os.Rename(from, to); err == nil || runtime.GOOS != "windows" {
		return err
	}
	dir, prefix := filepath.Dir(to), filepath.Base(to)+".old"
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = os.Remove(filepath.Join(dir, entry.Name())) // It stays for as long as it runs.
		}
	}
	aside := filepath.Join(dir, prefix+"-"+rand.Text())
	if err := os.Rename(to, aside); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	err := os.Rename(from, to)
	if err != nil {
		_ = os.Rename(aside, to)
	}
	return err
}
