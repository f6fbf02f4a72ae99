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
	"github.com/cubicle-computer/cubicle/internal/archive"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/docker/engine"
	"github.com/cubicle-computer/cubicle/internal/link"
)

var listCommand = []string{link.AgentPath, "guest", "list"}

// view gives use a container that has the disk's files. A snapshot's is made for the purpose, and lists them if it is started.
func (b *Backend) view(ctx context.Context, disk backend.Disk, use func(session, machine) error) error {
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
	if disk.Snapshot == "" {
		return use(s, m)
	}
	// If a crash leaves the container, it goes with the snapshot.
	m.Container = s.name("view-" + randomHex(6))
	ctx = context.WithoutCancel(ctx)
	err = s.Do(ctx, "POST /containers/create?name="+m.Container, object{
		"Image": s.snapshotImage(disk.Snapshot), "Entrypoint": listCommand[:1], "Cmd": listCommand[1:], "NetworkDisabled": true,
		"Labels":     map[string]string{homeLabel: s.home, machineLabel: disk.Snapshot},
		"HostConfig": object{"NetworkMode": "none", "Mounts": []object{s.agentMount(true)}, "LogConfig": object{"Type": "none"}},
	}, nil)
	if err != nil {
		return err
	}
	defer b.dropAgent(ctx, s)
	return cmp.Or(use(s, m), s.remove(ctx, m.Container))
}

// Walk has the agent's binary list the disk. Where nothing can run, it reads an export of the whole disk, which is slow.
func (b *Backend) Walk(ctx context.Context, disk backend.Disk, visit func(backend.File) error) error {
	return b.view(ctx, disk, func(s session, m machine) error {
		c, err := s.inspect(ctx, m)
		if err == nil {
			err = b.installAgent(ctx, s, c.Image)
		}
		if err != nil {
			return err
		}
		container := "/containers/" + m.Container
		switch {
		case disk.Snapshot != "":
			output, err := s.Open(ctx, "POST "+container+"/attach?stream=1&stdout=1", nil)
			if err != nil {
				return err
			}
			defer output.Close()
			if err := s.Do(ctx, "POST "+container+"/start", nil, nil); err != nil {
				return err
			}
			return readFiles(engine.Unframe(output), true, visit)
		case c.State.Running && !c.State.Paused:
			output, err := s.Attach(ctx, m.Container, engine.Command{User: "0", Cmd: listCommand})
			if err != nil {
				return err
			}
			defer output.Close()
			defer context.AfterFunc(ctx, func() { _ = output.Close() })()
			return readFiles(output, true, visit)
		}
		export, err := s.Open(ctx, "GET "+container+"/export", nil)
		if err != nil {
			return err
		}
		defer export.Close()
		return readFiles(export, false, visit)
	})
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

// Pack has the engine pack a path. It resolves links within the disk.
func (b *Backend) Pack(ctx context.Context, disk backend.Disk, file string, w io.Writer) error {
	if !path.IsAbs(file) || path.Clean(file) == "/" {
		return action.Errorf(action.Invalid, "%q is not an absolute path below the root", file)
	}
	return b.view(ctx, disk, func(s session, m machine) error {
		packed, err := s.Open(ctx, "GET /containers/"+m.Container+"/archive?path="+url.QueryEscape(path.Clean(file)), nil)
		if err != nil {
			return err
		}
		defer packed.Close()
		_, err = io.Copy(w, packed)
		return err
	})
}
