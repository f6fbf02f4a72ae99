package docker

import (
	"archive/tar"
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"path"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

// A snapshot is an image that was committed from a machine's container. It is whole once it has a record.

func (s session) snapshotImage(id string) string { return repository(s.name("snapshot")) + ":" + id }

// diskImage is a new name for an image under a machine's container.
func (s session) diskImage(id string) string {
	return repository(s.name("disk")) + ":" + id + "-" + randomHex(4)
}

// Save commits the machine's container.
func (b *Backend) Save(ctx context.Context, id, snapshot string, _ func()) error {
	m, err := b.machine(id)
	if err := cmp.Or(err, checkID(snapshot)); err != nil {
		return err
	}
	if b.checkSnapshot(snapshot) == nil {
		return action.Errorf(action.Exists, "there is a snapshot %s already", snapshot)
	}
	s, err := b.wake(ctx, nil)
	if err == nil {
		err = s.commit(ctx, m, s.snapshotImage(snapshot))
	}
	if err != nil {
		return err
	}
	return write(b.recordPath(snapshotsDir, snapshot), struct{}{})
}

func (b *Backend) checkSnapshot(id string) error {
	if err := checkID(id); err != nil {
		return err
	}
	err := read(b.recordPath(snapshotsDir, id), &struct{}{})
	if errors.Is(err, fs.ErrNotExist) {
		return action.Errorf(action.NotFound, "there is no snapshot %s", id)
	}
	return err
}

// placeSnapshot names the snapshot's image anew, since the engine would not delete the last name of one in use.
func (b *Backend) placeSnapshot(ctx context.Context, s session, spec backend.Spec) error {
	if err := b.checkSnapshot(spec.Snapshot); err != nil {
		return err
	}
	image := s.diskImage(spec.ID)
	if err := s.Do(ctx, "POST /images/"+s.snapshotImage(spec.Snapshot)+"/tag?"+repoAndTag(image), nil, nil); err != nil {
		return err
	}
	return b.place(ctx, s, spec, image)
}

// Restore saves the machine's disk, and then gives the machine a container of the snapshot.
func (b *Backend) Restore(ctx context.Context, spec backend.Spec, replaced string) error {
	if err := b.checkSnapshot(spec.Snapshot); err != nil {
		return err
	}
	if err := b.Save(ctx, spec.ID, replaced, nil); err != nil {
		return err
	}
	s, err := b.find(ctx)
	if err != nil {
		return err
	}
	return b.placeSnapshot(ctx, s, spec)
}

// Snapshots needs no engine.
func (b *Backend) Snapshots(context.Context) ([]string, error) { return b.names(snapshotsDir), nil }

// DeleteSnapshot removes the image's name. The engine keeps the layers that others need.
func (b *Backend) DeleteSnapshot(ctx context.Context, snapshot string) error {
	if checkID(snapshot) != nil || !b.used() {
		return nil
	}
	s, err := b.wake(ctx, nil)
	if err != nil {
		return err
	}
	if err := errors.Join(forget(b.recordPath(snapshotsDir, snapshot)), s.sweep(ctx, snapshot, "", "")); err != nil {
		return err
	}
	return unlessMissing(s.Do(ctx, "DELETE /images/"+s.snapshotImage(snapshot), nil, nil))
}

// view passes on the engine's reply to a request about a container that has the disk's files.
func (b *Backend) view(ctx context.Context, disk backend.Disk, request string, use func(io.Reader) error) error {
	m, err := b.machine(disk.Machine)
	if disk.Snapshot != "" {
		err = b.checkSnapshot(disk.Snapshot)
	}
	if err != nil {
		return err
	}
	s, err := b.wake(ctx, nil)
	if err != nil {
		return err
	}
	if disk.Snapshot != "" {
		// This container never runs. If a crash leaves it, it goes with the snapshot.
		m.Container = s.name("view-" + randomHex(6))
		err := s.Do(context.WithoutCancel(ctx), "POST /containers/create?name="+m.Container, object{"Image": s.snapshotImage(disk.Snapshot),
			"Labels": map[string]string{homeLabel: s.home, machineLabel: disk.Snapshot}, "HostConfig": object{"NetworkMode": "none"}}, nil)
		if err != nil {
			return err
		}
		defer func() { _ = s.remove(context.WithoutCancel(ctx), m.Container) }()
	}
	reply, err := s.Open(ctx, "GET /containers/"+m.Container+request, nil)
	if err != nil {
		return err
	}
	defer reply.Close()
	return use(reply)
}

// Walk reads an export of the whole disk, since the engine has no way to list files with their owners.
func (b *Backend) Walk(ctx context.Context, disk backend.Disk, visit func(backend.File) error) error {
	return b.view(ctx, disk, "/export", func(reply io.Reader) error {
		// Of a file with several names, only the first carries the size.
		sizes := map[string]int64{}
		for files := tar.NewReader(bufio.NewReaderSize(reply, 256<<10)); ; {
			h, err := files.Next()
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			f := backend.File{Path: path.Join("/", h.Name), Mode: h.FileInfo().Mode(), UID: h.Uid, GID: h.Gid, Size: h.Size, Modified: h.ModTime}
			switch h.Typeflag {
			case tar.TypeSymlink:
				f.Target = h.Linkname
			case tar.TypeLink:
				f.Size = sizes[h.Linkname]
			case tar.TypeReg:
				sizes[h.Name] = h.Size
			}
			if err := visit(f); err != nil {
				return err
			}
		}
	})
}

// Pack has the engine pack a path. It resolves links within the disk.
func (b *Backend) Pack(ctx context.Context, disk backend.Disk, file string, w io.Writer) error {
	if !path.IsAbs(file) || path.Clean(file) == "/" {
		return action.Errorf(action.Invalid, "%q is not an absolute path below the root", file)
	}
	return b.view(ctx, disk, "/archive?path="+url.QueryEscape(path.Clean(file)), func(reply io.Reader) error {
		_, err := io.Copy(w, reply)
		return err
	})
}
