package archive

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"golang.org/x/sys/unix"
)

// CopyTree makes the folder to a copy of the folder from, or of a part of it, and returns the room that the
// original takes. It keeps all that an overlay's layer can hold: every kind of file, owners, modes,
// times, extended attributes, hard links and holes. It follows no link, and copes with any depth.
func CopyTree(from, to, part string) (used int64, _ error) {
	old, err := os.ReadDir(to)
	for _, e := range old {
		err = errors.Join(err, os.RemoveAll(path.Join(to, e.Name())))
	}
	if err != nil {
		return 0, err
	}
	c := treeCopy{root: to, part: part, linked: map[uint64]string{}}
	err = c.entry(from, to, "")
	return c.used, err
}

type treeCopy struct {
	root, part string
	// linked holds the first name of each inode that has several.
	linked map[uint64]string
	used   int64
}

func (c *treeCopy) wants(name string) bool {
	return c.part == Everything || c.part == Hollow || strings.HasPrefix(c.part+"/", name+"/") || strings.HasPrefix(name, c.part+"/")
}

// entry copies the file that has this name in the tree.
func (c *treeCopy) entry(from, to, name string) error {
	var was unix.Stat_t
	err := unix.Lstat(from, &was)
	kind := was.Mode & unix.S_IFMT
	if err == nil && was.Nlink > 1 && kind != unix.S_IFDIR {
		if first, seen := c.linked[was.Ino]; !seen {
			c.linked[was.Ino] = name
		} else if err := unix.Link(c.root+first, to); !errors.Is(err, unix.ENAMETOOLONG) {
			return about(name, err)
		}
	}
	c.used += was.Blocks * 512
	switch {
	case err != nil:
	case kind == unix.S_IFDIR:
		if err := c.folder(from, to, name); err != nil {
			return err
		}
	case kind == unix.S_IFREG:
		err = c.file(from, to, was.Size)
	case kind == unix.S_IFLNK:
		var target string
		if target, err = os.Readlink(from); err == nil {
			err = os.Symlink(target, to)
		}
	default:
		err = unix.Mknod(to, was.Mode, int(was.Rdev))
	}
	if err == nil {
		err = dress(from, to, &was)
	}
	return about(name, err)
}

func about(name string, err error) error {
	if err == nil {
		return nil
	}
	if inner := errors.Unwrap(err); inner != nil {
		err = inner // Its path is no use to a reader.
	}
	return fmt.Errorf("%.200q: %w", name, err)
}

func (c *treeCopy) folder(from, to, name string) error {
	if err := os.Mkdir(to, 0o700); err != nil && name != "" {
		return about(name, err)
	}
	source, err := openPlain(from, unix.O_DIRECTORY)
	if err != nil {
		return about(name, err)
	}
	defer source.Close()
	target, err := openPlain(to, unix.O_DIRECTORY)
	if err != nil {
		return about(name, err)
	}
	defer target.Close()
	children, err := source.Readdirnames(0)
	// Paths through the open folders stay short.
	within := func(dir *os.File, child string) string { return fmt.Sprintf("/proc/self/fd/%d/%s", dir.Fd(), child) }
	for _, child := range children {
		if err == nil && c.wants(name+"/"+child) {
			err = c.entry(within(source, child), within(target, child), name+"/"+child)
		}
	}
	return err
}

func (c *treeCopy) file(from, to string, size int64) error {
	target, err := openPlain(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL)
	if err != nil {
		return err
	}
	if size > 0 && c.part != Hollow {
		err = copyData(target, from, size)
	}
	return errors.Join(err, target.Truncate(size), target.Close())
}

func copyData(target *os.File, from string, size int64) error {
	source, err := openPlain(from, os.O_RDONLY)
	if err != nil {
		return err
	}
	defer source.Close()
	data, err := extents(source, size)
	for _, e := range data {
		_, first := source.Seek(e.At, io.SeekStart)
		_, second := target.Seek(e.At, io.SeekStart)
		if err := errors.Join(first, second); err != nil {
			return err
		}
		if _, err := io.CopyN(target, source, e.Size); err != nil {
			return err
		}
		// The disk can begin now, so that a sync at the end has less to wait for.
		_ = unix.SyncFileRange(int(target.Fd()), e.At, e.Size, unix.SYNC_FILE_RANGE_WRITE)
	}
	return err
}

// dress gives the owner first, since that clears setuid bits and capabilities.
func dress(from, to string, was *unix.Stat_t) error {
	all, err := attributes(from)
	if err := errors.Join(err, unix.Lchown(to, int(was.Uid), int(was.Gid))); err != nil {
		return err
	}
	for name, value := range all {
		if err := unix.Lsetxattr(to, name, []byte(value), 0); err != nil {
			return err
		}
	}
	if was.Mode&unix.S_IFMT != unix.S_IFLNK {
		if err := unix.Chmod(to, was.Mode&0o7777); err != nil {
			return err
		}
	}
	return unix.UtimesNanoAt(unix.AT_FDCWD, to, []unix.Timespec{was.Atim, was.Mtim}, unix.AT_SYMLINK_NOFOLLOW)
}
