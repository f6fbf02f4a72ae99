//go:build unix

package vm

import (
	"context"
	"io"
	"os"
	"path"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/diskfs"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/vminit"
)

var errNTFS = action.Errorf(action.Unsupported, "the files of a Windows disk cannot be read from outside").
	Then("copy them out of the running computer with `cubicle cp`")

// Walk reads the disk's blocks in this process, so the host's kernel never mounts what a guest has written.
func (b *Backend) Walk(ctx context.Context, of backend.Disk, visit func(backend.File) error) error {
	return b.view(ctx, of, func(files *diskfs.FS) error { return files.Walk(ctx, visit) })
}

// Pack keeps holes and attributes, and follows no link on the way to file.
func (b *Backend) Pack(ctx context.Context, of backend.Disk, file string, w io.Writer) error {
	file, err := backend.PackPath(file)
	if err != nil {
		return err
	}
	return b.view(ctx, of, func(files *diskfs.FS) error { return files.Pack(ctx, file, w) })
}

// ReadImage implements [backend.ImageReader].
func (b *Backend) ReadImage(ctx context.Context, id string, paths ...string) (map[string]string, error) {
	if err := b.images.Do(ctx, func() error { return b.pin(ctx, id) }); err != nil {
		return nil, err
	}
	found := map[string]string{}
	return found, b.readDisk(id, "", func(files *diskfs.FS) error {
		for _, file := range paths {
			text, err := files.ReadFile(ctx, path.Join("/", file), backend.SmallFile)
			if err == nil {
				found[file] = string(text)
			} else if !action.Is(err, action.NotFound) {
				return err
			}
		}
		return nil
	})
}

func (b *Backend) view(ctx context.Context, of backend.Disk, read func(*diskfs.FS) error) error {
	d, err := b.flushed(ctx, of)
	if err != nil {
		return err
	}
	record, err := d.record()
	if err != nil {
		return err
	}
	return b.readDisk(record.Image, d.path(changesFile), read)
}

// readDisk gives read the files of an image, under the changes at changesPath if there is such a file.
func (b *Backend) readDisk(id, changesPath string, read func(*diskfs.FS) error) error {
	if b.isWindowsImage(id) {
		return errNTFS
	}
	image, err := os.Open(b.path("images", id, imageFile))
	if err != nil {
		return err
	}
	defer image.Close()
	var blocks io.ReaderAt = image
	if changes, err := os.Open(changesPath); err == nil {
		defer changes.Close()
		if blocks, err = diskfs.Overlay(changes, image); err != nil {
			return err
		}
	} else if !os.IsNotExist(err) {
		return err
	}
	files, err := diskfs.Open(blocks)
	if err != nil {
		return err
	}
	return read(files)
}

// flushed returns a disk's folder, after asking a guest that runs on it to write out what it has cached.
func (b *Backend) flushed(ctx context.Context, of backend.Disk) (disk, error) {
	if of.Snapshot != "" {
		return b.snapshot(of.Snapshot)
	}
	m, err := b.machine(of.Machine)
	if err != nil {
		return "", err
	}
	err = m.change.Do(ctx, func() error {
		if now := m.status(); now.Running && !now.Suspended && !m.isWindows() {
			_, _ = m.ask(ctx, vminit.Request{Op: vminit.OpFlush}, holdTime) // Without it, the disk is read as it is.
		}
		return nil
	})
	return m.disk(), err
}
