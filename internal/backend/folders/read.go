package folders

import (
	"archive/tar"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet/export"
)

// Walk visits the home and the workspace only.
func (s *Store) Walk(ctx context.Context, disk backend.Disk, visit func(backend.File) error) error {
	if disk.Snapshot == "" {
		if err := s.ApplyRestore(ctx, disk.Machine); err != nil {
			return err
		}
		return s.walkMachine(ctx, disk.Machine, visit)
	}
	return s.read(ctx, disk.Snapshot, func(saved *export.File) error {
		// A hard link has the size of an earlier file. Names are hashed, so that long ones take no more memory.
		sizes := map[[sha256.Size]byte]int64{}
		for _, folder := range saved.Folders {
			err := entries(folder, func(name string, head *tar.Header, _ io.Reader) error {
				file := backend.File{Path: name, Mode: head.FileInfo().Mode(), UID: head.Uid, GID: head.Gid, Size: head.Size, Modified: head.ModTime}
				switch head.Typeflag {
				case tar.TypeSymlink:
					file.Target = head.Linkname
				case tar.TypeLink:
					file.Size = sizes[sha256.Sum256([]byte(head.Linkname))]
				default:
					sizes[sha256.Sum256([]byte(head.Name))] = head.Size
				}
				return visit(file)
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Pack finds, in a snapshot, only what lies in the home or the workspace.
func (s *Store) Pack(ctx context.Context, disk backend.Disk, name string, w io.Writer) error {
	name, err := backend.PackPath(name)
	if err != nil {
		return err
	}
	if disk.Snapshot == "" {
		if err := s.ApplyRestore(ctx, disk.Machine); err != nil {
			return err
		}
		return s.packMachine(ctx, disk.Machine, name, w)
	}
	return s.read(ctx, disk.Snapshot, func(saved *export.File) error {
		for _, folder := range saved.Folders {
			if strings.HasPrefix(name, folder.Path+"/") {
				return packPart(folder, name, w)
			}
			if name == folder.Path {
				packed, err := folder.Open()
				if err != nil {
					return err
				}
				_, err = io.Copy(w, packed)
				return errors.Join(err, packed.Close())
			}
		}
		return errNoFile(name)
	})
}

func packPart(folder export.Folder, part string, w io.Writer) error {
	out, found := tar.NewWriter(w), false
	within := func(name string) (string, bool) {
		return strings.TrimPrefix(name, path.Dir(part)+"/"), strings.HasPrefix(name+"/", part+"/")
	}
	err := entries(folder, func(name string, head *tar.Header, body io.Reader) (err error) {
		var inside bool
		if head.Name, inside = within(name); !inside {
			return nil
		}
		if head.Typeflag == tar.TypeLink {
			if head.Linkname, inside = within(path.Join(path.Dir(folder.Path), head.Linkname)); !inside {
				return action.Errorf(action.Unsupported, "%s is a hard link to a file elsewhere", action.Quote(name)).Then("take all of %s", folder.Path)
			}
		}
		found = true
		if head.Typeflag == tar.TypeGNUSparse {
			head.Typeflag = tar.TypeReg
		}
		head.Format = tar.FormatPAX
		if err = out.WriteHeader(head); err == nil {
			_, err = io.Copy(out, body)
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case !found:
		return errNoFile(part)
	}
	return out.Close()
}

// entries visits a folder's tar, giving each entry's absolute path.
func entries(folder export.Folder, visit func(name string, head *tar.Header, body io.Reader) error) error {
	packed, err := folder.Open()
	if err != nil {
		return err
	}
	defer packed.Close()
	for in := tar.NewReader(packed); ; {
		head, err := in.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(path.Join(path.Dir(folder.Path), head.Name), head, in)
		}
		if err != nil {
			return err
		}
	}
}

func (s *Store) read(ctx context.Context, snapshot string, use func(*export.File) error) error {
	if err := backend.CheckIDs(snapshot); err != nil {
		return err
	}
	file, err := os.Open(s.path(snapshotsDir, snapshot))
	if errors.Is(err, fs.ErrNotExist) {
		return errNoSnapshot(snapshot)
	} else if err != nil {
		return err
	}
	defer file.Close()
	saved, err := check(ctx, file)
	if err != nil {
		return err
	}
	return use(saved)
}

func check(ctx context.Context, file *os.File) (*export.File, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	saved, err := export.Check(ctx, file, info.Size())
	if action.Is(err, action.Invalid) {
		err = action.Errorf(action.Failed, "the copy of the home and the workspace is not sound (%s)", action.AsError(err).Message).
			Then("remove the cause and save again, or use another snapshot")
	}
	return saved, err
}

func errNoFile(name string) error {
	return action.Errorf(action.NotFound, "there is no %s", action.Quote(name))
}
