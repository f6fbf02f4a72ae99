//go:build unix

package vm

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// formatVersion covers every record, the layout of the folders, and the devices that QEMU is given.
const formatVersion = 1

// What a disk's folder holds.
const (
	diskRecordFile = "disk.json"
	// changesFile lies over the image. A disk that was never started has none.
	changesFile = "changes.qcow2"
	// memoryFile never changes, so copies of a disk share it. It counts only beside its record.
	memoryFile, memoryRecordFile = "memory", "memory.json"
)

// disk is the folder of a machine's disk, a snapshot or a template's state. Memory is there only while it matches the changes.
type disk string

type diskRecord struct {
	Version int    `json:"version"`
	Image   string `json:"image"`
	// Agent is the build that a template's state holds.
	Agent string `json:"agent,omitempty"`
}

func (d disk) path(name string) string { return filepath.Join(string(d), name) }

func (d disk) record() (diskRecord, error) {
	const cure = "restore that file from a backup, or delete its computer or snapshot"
	records := backend.Records[diskRecord]{Dir: filepath.Dir(string(d)), Suffix: "/" + diskRecordFile, Version: formatVersion, Cure: cure}
	return records.Get(filepath.Base(string(d)))
}

func (d disk) hasMemory() bool { return backend.Exists(d.path(memoryRecordFile)) }

// forgetMemory must have returned before the changes are written to again.
func (d disk) forgetMemory() error {
	err := os.Remove(d.path(memoryRecordFile))
	_ = os.Remove(d.path(memoryFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return errors.Join(err, atomicfile.Sync(string(d)))
}

// make has fill write the folder under another name, so that it is whole or absent even after a power cut.
func (d disk) make(fill func(disk) error) error {
	part := d.part()
	err := errors.Join(d.remove(), os.MkdirAll(string(part), 0o700))
	if err == nil {
		err = fill(part)
	}
	if err == nil {
		err = part.sync()
	}
	if err == nil {
		err = os.Rename(string(part), string(d))
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(string(part)))
	}
	return atomicfile.Sync(filepath.Dir(string(d)))
}

func (d disk) part() disk { return d + ".part" }

// remove takes the folder away in one step, and needs no free room.
func (d disk) remove() error {
	part := string(d.part())
	if err := os.RemoveAll(part); err != nil {
		return err
	}
	if err := os.Rename(string(d), part); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.RemoveAll(part)
}

func (d disk) sync() error {
	entries, err := os.ReadDir(string(d))
	for _, e := range entries {
		err = errors.Join(err, atomicfile.Sync(d.path(e.Name())))
	}
	return errors.Join(err, atomicfile.Sync(string(d)))
}

func (d disk) copyTo(ctx context.Context, to disk) error {
	if _, err := d.record(); err != nil {
		return err
	}
	shared := []string{diskRecordFile}
	if backend.Exists(d.path(keysFile)) {
		shared = append(shared, keysFile, discFile)
		if err := copyFile(ctx, d.path(variablesFile), to.path(variablesFile)); err != nil {
			return err
		}
	}
	for _, name := range []string{memoryFile, memoryRecordFile} {
		if d.hasMemory() && backend.Exists(d.path(name)) {
			shared = append(shared, name)
		}
	}
	for _, name := range shared {
		if os.Link(d.path(name), to.path(name)) != nil {
			if err := copyFile(ctx, d.path(name), to.path(name)); err != nil {
				return err
			}
		}
	}
	if !backend.Exists(d.path(changesFile)) {
		return nil
	}
	return copyFile(ctx, d.path(changesFile), to.path(changesFile))
}

// copyFile shares blocks where the file system can.
func copyFile(ctx context.Context, from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	for err == nil {
		if _, err = io.CopyN(target, source, 64<<20); err == nil {
			err = ctx.Err()
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return errors.Join(err, target.Close())
}
