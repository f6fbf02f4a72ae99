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
	if err := rename(f.Name(), path); err != nil {
		return err
	}
	return Sync(folder)
}

// Sync makes a file, or the names in a folder, outlast a power cut. On Windows, which syncs no folder, it does nothing.
func Sync(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

// WriteUnsynced replaces a private file without waiting for the disk. It is for one writer, and for what a power cut makes stale.
func WriteUnsynced(path string, data []byte) error {
	if err := os.WriteFile(path+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

// WriteJSONUnsynced is [WriteUnsynced] for a value.
func WriteJSONUnsynced(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return WriteUnsynced(path, data)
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
