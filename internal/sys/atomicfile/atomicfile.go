// Package atomicfile replaces files in one step, so that a crash or a power cut leaves the old contents or the new.
package atomicfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Write replaces a file. The folders that it has to make are private.
func Write(path string, content io.Reader, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return replace(path, copyOf(content, mode), os.Rename)
}

// Fill replaces a file, in a folder that exists, with a private one that write has filled. If write fails, nothing changes.
func Fill(path string, write func(*os.File) error) error { return replace(path, write, os.Rename) }

func copyOf(content io.Reader, mode fs.FileMode) func(*os.File) error {
	return func(f *os.File) error {
		_, err := io.Copy(f, content)
		return errors.Join(err, f.Chmod(mode))
	}
}

func replace(path string, write func(*os.File) error, rename func(from, to string) error) error {
	folder := filepath.Dir(path)
	f, err := os.CreateTemp(folder, ".new-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(f.Name()) }()
	if err := write(f); err != nil {
		_ = f.Close()
		return err
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	if err := rename(f.Name(), path); err != nil || runtime.GOOS == "windows" { // Windows syncs no folder.
		return err
	}
	dir, err := os.Open(folder)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// WritePrivate replaces a file with one for its owner alone.
func WritePrivate(path string, data []byte) error { return Write(path, bytes.NewReader(data), 0o600) }

// WriteJSON is [WritePrivate] for a value.
func WriteJSON(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return WritePrivate(path, data)
}

// ReadJSON reads what [WriteJSON] wrote.
func ReadJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
