package docker

import (
	"archive/tar"
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"path"
	"regexp"
	"strconv"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
)

var listCommand = []string{link.AgentPath, "guest", "list"}

// view gives use a container that is made for the purpose, from a part of some files. If it is started it runs command.
func (b *Backend) view(ctx context.Context, s session, id string, from files, part string, command []string, use func(container string) error) error {
	request := object{"Image": from.image, "Entrypoint": command[:1], "Cmd": command[1:]}
	name, err := b.makePassing(ctx, s, "view", id, request, object{"Mounts": []object{s.agentMount(true)}, "LogConfig": object{"Type": "none"}})
	if err != nil {
		return err
	}
	lasting := context.WithoutCancel(ctx)
	defer b.dropAgent(lasting, s)
	if err = b.installAgent(ctx, s, from.image); err == nil {
		err = b.fill(ctx, s, id, machine{Container: name}, from.layer, part)
	}
	if err == nil {
		err = use(name)
	}
	return cmp.Or(err, s.remove(lasting, name))
}

// viewSnapshot runs a command over a part of a snapshot's files.
func (b *Backend) viewSnapshot(ctx context.Context, id, part string, command []string, read func(io.Reader) error) error {
	s, err := b.wake(ctx)
	if err != nil {
		return err
	}
	from, err := b.snapshotFiles(ctx, s, id)
	if err != nil {
		return err
	}
	return b.view(ctx, s, id, from, part, command, func(container string) error { return s.runOnce(ctx, container, read) })
}

// Walk has the agent's binary list the disk. Where nothing can run, it reads an export of the whole disk, which is slow.
func (b *Backend) Walk(ctx context.Context, disk backend.Disk, visit func(backend.File) error) error {
	read := func(listing io.Reader) error { return readFiles(listing, true, visit) }
	if disk.Snapshot != "" {
		return b.viewSnapshot(ctx, disk.Snapshot, archive.Hollow, listCommand, read)
	}
	s, m, c, err := b.reach(ctx, disk.Machine, b.wake)
	if err == nil {
		err = b.installAgent(ctx, s, c.Image)
	}
	switch {
	case err != nil:
		return err
	case c.State.Running && !c.State.Paused:
		output, err := s.Attach(ctx, m.Container, engine.Command{User: "0", Cmd: listCommand})
		if err != nil {
			return err
		}
		defer output.Close()
		defer context.AfterFunc(ctx, func() { _ = output.Close() })()
		return read(output)
	case c.layer() != nil:
		err := b.view(ctx, s, disk.Machine, files{c.Image, c.layer()}, archive.Hollow, listCommand,
			func(container string) error { return s.runOnce(ctx, container, read) })
		if !errors.Is(err, errNoLayer) {
			return err
		}
	}
	return s.Stream(ctx, "GET /containers/"+m.Container+"/export", nil, func(export io.Reader) error { return readFiles(export, false, visit) })
}

// notOnDisk matches what each boot covers or writes.
var notOnDisk = regexp.MustCompile(`^/(dev|proc|sys|run|\.cubicle|\.dockerenv|tmp/\.X11-unix|etc/(hostname|hosts|resolv\.conf|machine-id))(/|$)`)

// readFiles reads a listing or a plain tar stream.
func readFiles(r io.Reader, listing bool, visit func(backend.File) error) error {
	// Of a file with several names, only the first carries the size.
	sizes := map[string]int64{}
	for files := tar.NewReader(bufio.NewReaderSize(r, 256<<10)); ; {
		h, err := files.Next()
		switch {
		case listing && err == nil && h.Name == archive.ListEnd, !listing && errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return action.Errorf(action.Failed, "the list of the disk's files broke off: %v", err).Then("stop the computer, and try again")
		}
		f := backend.File{Path: path.Join("/", h.Name), Mode: h.FileInfo().Mode(), UID: h.Uid, GID: h.Gid, Modified: h.ModTime}
		switch {
		case h.Typeflag == tar.TypeSymlink:
			f.Target = h.Linkname
		case listing:
			f.Size, _ = strconv.ParseInt(h.PAXRecords[archive.SizeRecord], 10, 64)
		default:
			f.Size = cmp.Or(h.Size, sizes[h.Linkname])
			sizes[h.Name] = f.Size
		}
		if notOnDisk.MatchString(f.Path) {
			continue
		}
		if err := visit(f); err != nil {
			return err
		}
	}
}

// Pack keeps a snapshot's holes and attributes.
func (b *Backend) Pack(ctx context.Context, disk backend.Disk, file string, w io.Writer) error {
	return backend.PackFrom(file, w, func(file string, read func(io.Reader) error) error {
		command := []string{link.AgentPath, "guest", "disk", "pack", file}
		if disk.Snapshot != "" {
			return b.viewSnapshot(ctx, disk.Snapshot, file, command, read)
		}

		s, m, c, err := b.reach(ctx, disk.Machine, b.wake)
		if err != nil {
			return err
		}
		// Docker packs a machine's files quickly, and keeps no holes or attributes. Podman would give them all to root.
		if !s.Version.Podman() || c.layer() == nil {
			return s.archive(ctx, m.Container, file, read)
		}
		return b.view(ctx, s, disk.Machine, files{c.Image, c.layer()}, file, command, func(container string) error { return s.runOnce(ctx, container, read) })
	})
}

func (s session) archive(ctx context.Context, container, file string, read func(io.Reader) error) error {
	return s.Stream(ctx, "GET /containers/"+container+"/archive?path="+url.QueryEscape(file), nil, read)
}

// ReadImage reads from a container of the image that never runs.
func (b *Backend) ReadImage(ctx context.Context, image string, paths ...string) (map[string]string, error) {
	s, err := b.wake(ctx)
	if err != nil {
		return nil, err
	}
	found := map[string]string{}
	return found, b.view(ctx, s, "image", files{image: imageName(image)}, "", listCommand, func(container string) (err error) {
		for _, file := range paths {
			err = errors.Join(err, backend.UnlessMissing(s.archive(ctx, container, file, func(packed io.Reader) error {
				entries := tar.NewReader(packed)
				if head, err := entries.Next(); err != nil || head.Typeflag != tar.TypeReg || head.Size > backend.SmallFile {
					return err
				}
				text, err := io.ReadAll(entries)
				found[file] = string(text)
				return err
			})))
		}
		return err
	})
}
