package local

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
	"github.com/cubicle-computer/cubicle/internal/sys/filelock"
)

type unpackRequest struct {
	Archive, Target string
	// Pool is a flat folder in the cache with a hard link to each regular file,
	// named by its place in the archive. With it, a second home links and copies nothing.
	// Unlike a tree, it can be deleted by a user who does not own the files.
	Pool string
	// Built, if it is set, is the folder that the archive was just packed from. Its files are moved, which spares writing and deleting them.
	Built string
	Shift int
}

type unpacker struct {
	unpackRequest
	root *os.Root
	// dir is the folder of the last entry. Archives list a folder's entries together.
	dir     *os.File
	dirName string
	// from is the finished pool, and into the one being filled. Either may be nil.
	from, into *os.File
	built      *os.File
	wrote      bool
}

// unpack makes Target appear whole, or not at all.
func unpack(r unpackRequest) error {
	partial := r.Target + ".new"
	if err := os.RemoveAll(partial); err != nil {
		return err
	}
	if err := os.MkdirAll(partial, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(partial)
	if err != nil {
		return err
	}
	u := &unpacker{unpackRequest: r, root: root}
	u.built, _ = os.Open(r.Built)
	if u.from, _ = os.Open(r.Pool); u.from == nil {
		// No pool is filled if the cache is read-only, or another process is filling it.
		_ = os.MkdirAll(filepath.Dir(r.Pool), 0o755)
		if unlock, err := filelock.TryLock(r.Pool + ".lock"); err == nil {
			defer unlock()
			u.into = newPool(r.Pool)
			defer os.Remove(r.Pool + ".lock")
		}
	}
	if err := u.extract(); err != nil {
		_ = os.RemoveAll(partial)
		return err
	}
	if u.wrote {
		if err := unix.Syncfs(int(u.dir.Fd())); err != nil {
			return os.NewSyscallError("syncfs", err)
		}
	}
	if u.into != nil {
		_ = os.Rename(u.into.Name(), r.Pool)
	}
	if err := os.Rename(partial, r.Target); err != nil {
		return err
	}
	return atomicfile.Sync(filepath.Dir(r.Target))
}

// newPool returns an empty folder to fill, or nil. The folder is private, for it holds setuid programs.
func newPool(pool string) *os.File {
	partial := pool + ".new"
	if backend.Exists(pool) || os.RemoveAll(partial) != nil || os.Mkdir(partial, 0o700) != nil {
		return nil
	}
	dir, _ := os.Open(partial)
	return dir
}

func (u *unpacker) extract() error {
	file, err := os.Open(u.Archive)
	if err != nil {
		return err
	}
	defer file.Close()
	var dirs []*tar.Header
	archive := tar.NewReader(file)
	for n := 0; ; n++ {
		h, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return fmt.Errorf("%s is damaged, so delete its folder: %w", u.Archive, err)
		}
		if err := u.entry(h, archive, strconv.Itoa(n)); err != nil {
			return fmt.Errorf("%s: %w", h.Name, err)
		}
		if h.Typeflag == tar.TypeDir {
			dirs = append(dirs, h)
		}
	}
	if len(dirs) == 0 {
		return fmt.Errorf("%s is empty, so delete its folder", u.Archive)
	}
	// Folders come last, since making their entries changes their times.
	for _, h := range slices.Backward(dirs) {
		dir, name, err := u.locate(h.Name)
		if err == nil {
			err = u.describe(dir, name, h)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", h.Name, err)
		}
	}
	return nil
}

// locate opens an entry's folder, which is sure to lie inside the target.
func (u *unpacker) locate(entry string) (dir int, name string, err error) {
	entry = path.Clean(entry)
	if !filepath.IsLocal(entry) {
		return 0, "", errors.New("the path leaves the image")
	}
	if parent := path.Dir(entry); parent != u.dirName {
		next, err := u.root.Open(parent)
		if err != nil {
			return 0, "", err
		}
		_ = u.dir.Close()
		u.dir, u.dirName = next, parent
	}
	return int(u.dir.Fd()), path.Base(entry), nil
}

func (u *unpacker) entry(h *tar.Header, body io.Reader, pooled string) error {
	dir, name, err := u.locate(h.Name)
	if err != nil || name == "." {
		return err
	}
	poolable := h.Typeflag == tar.TypeReg || h.Typeflag == tar.TypeSymlink
	if poolable && u.from != nil && unix.Linkat(int(u.from.Fd()), pooled, dir, name, 0) == nil {
		return nil
	}
	moved := false
	switch h.Typeflag {
	case tar.TypeDir:
		return unix.Mkdirat(dir, name, 0o700)
	case tar.TypeLink:
		return u.root.Link(h.Linkname, h.Name)
	case tar.TypeSymlink:
		err = unix.Symlinkat(h.Linkname, dir, name)
	case tar.TypeReg:
		u.wrote = true
		moved = u.built != nil && unix.Renameat(int(u.built.Fd()), h.Name, dir, name) == nil
		if !moved {
			err = writeAt(dir, name, body)
		}
	default:
		// runc supplies the devices.
		return nil
	}
	// A file that was moved is as the archive describes it.
	if err == nil && (!moved || u.Shift != 0) {
		err = u.describe(dir, name, h)
	}
	if err == nil && u.into != nil {
		// This fails if the cache is on another file system. Homes then copy.
		_ = unix.Linkat(dir, name, int(u.into.Fd()), pooled, 0)
	}
	return err
}

func writeAt(dir int, name string, body io.Reader) error {
	fd, err := unix.Openat(dir, name, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, 0o600)
	if err != nil {
		return err
	}
	f := os.NewFile(uintptr(fd), name)
	_, err = io.Copy(f, body)
	return errors.Join(err, f.Close())
}

// describe sets owner, mode, file capabilities and time, in that order: a change of owner clears the next two.
func (u *unpacker) describe(dir int, name string, h *tar.Header) error {
	if err := unix.Fchownat(dir, name, h.Uid+u.Shift, h.Gid+u.Shift, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		return err
	}
	if h.Typeflag != tar.TypeSymlink {
		if err := unix.Fchmodat(dir, name, uint32(h.Mode&0o7777), 0); err != nil {
			return err
		}
	}
	for key, value := range h.PAXRecords {
		if attr, _ := strings.CutPrefix(key, "SCHILY.xattr."); attr == "security.capability" {
			if err := unix.Lsetxattr(fdPath(dir)+"/"+name, attr, []byte(value), 0); err != nil {
				return err
			}
		}
	}
	t := unix.NsecToTimespec(h.ModTime.UnixNano())
	return unix.UtimesNanoAt(dir, name, []unix.Timespec{t, t}, unix.AT_SYMLINK_NOFOLLOW)
}

// fdPath names an open file by a short path that has no special characters.
func fdPath(fd int) string { return "/proc/self/fd/" + strconv.Itoa(fd) }
