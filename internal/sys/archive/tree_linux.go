package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"golang.org/x/sys/unix"
)

// Source says where a copy gets one file from.
type Source int

// A file is copied, or is a hard link to the donor's file or to the original.
const (
	Copied Source = iota
	FromDonor
	FromOriginal
)

// TreeCopy keeps all that an overlay's layer can hold: every kind of file, owners, modes,
// times, extended attributes, hard links and holes. It follows no link, and copes with any depth.
type TreeCopy struct {
	// Part is [Everything], [Hollow] or a path in the tree.
	Part string
	// Eager has the disk write large files at once. That slows the copy, and leaves less for a sync after it.
	Eager bool
	// MaxPath, if set, refuses a longer path, and so bounds how many folders are open.
	MaxPath int
	// Donor is a tree whose files may be linked to, or "".
	Donor string
	// Choose, if set, is asked about each regular file and symbolic link. donor is nil if that tree has nothing at its path.
	Choose func(original, donor *unix.Stat_t) Source
	// Made, which Choose needs, hears of each such file, with its inode in the copy.
	Made func(original *unix.Stat_t, inode uint64)
	// Skip, if set, says which folders are left empty. A name starts with a slash.
	Skip func(folder string) bool
}

// Run empties the folder to and fills it, and returns the room that takes. With "" for that folder it only
// measures, and passes over what goes meanwhile.
func (t TreeCopy) Run(ctx context.Context, from, to string) (used int64, _ error) {
	old, err := os.ReadDir(to)
	for _, e := range old {
		err = errors.Join(err, os.RemoveAll(path.Join(to, e.Name())))
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	c := treeCopy{TreeCopy: t, ctx: ctx, root: to, linked: map[uint64]string{}}
	err = c.entry(location{unix.AT_FDCWD, from}, location{unix.AT_FDCWD, to}, location{unix.AT_FDCWD, t.Donor}, "")
	return c.used, cmp.Or(ctx.Err(), err)
}

type treeCopy struct {
	TreeCopy
	ctx  context.Context
	root string
	// linked holds the first name of each inode that has several.
	linked map[uint64]string
	used   int64
}

// location is a name in an open folder, so paths stay short. Without a name it is nowhere.
type location struct {
	dir  int
	name string
}

func (p location) path() string {
	if p.dir == unix.AT_FDCWD {
		return p.name
	}
	return fmt.Sprintf("/proc/self/fd/%d/%s", p.dir, p.name)
}

func (p location) stat() (*unix.Stat_t, error) {
	var stat unix.Stat_t
	if err := unix.Fstatat(p.dir, p.name, &stat, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		return nil, err
	}
	return &stat, nil
}

// open returns nil for a location that is nowhere.
func (p location) open() (*os.File, error) {
	if p.name == "" {
		return nil, nil
	}
	fd, err := unix.Openat(p.dir, p.name, unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), p.name), nil
}

func inside(dir *os.File, name string) location {
	if dir == nil {
		return location{unix.AT_FDCWD, ""}
	}
	return location{int(dir.Fd()), name}
}

func (c *treeCopy) measuring() bool { return c.root == "" }

func (c *treeCopy) wants(name string) bool {
	return c.Part == Everything || c.Part == Hollow || strings.HasPrefix(c.Part+"/", name+"/") || strings.HasPrefix(name, c.Part+"/")
}

// entry copies the file that has this name in the tree.
func (c *treeCopy) entry(from, to, donor location, name string) error {
	was, err := from.stat()
	switch {
	case err != nil:
		return about(name, err)
	case c.MaxPath > 0 && len(name) > c.MaxPath:
		return about(name, unix.ENAMETOOLONG)
	case was.Mode&unix.S_IFMT == unix.S_IFDIR:
		c.used += was.Blocks * 512
		if err := c.folder(from, to, donor, name); err != nil || c.measuring() {
			return err
		}
		return about(name, dress(from.path(), to.path(), was))
	}

	if first, seen := c.linked[was.Ino]; seen {
		if c.measuring() {
			return nil
		}
		if err := unix.Linkat(unix.AT_FDCWD, c.root+first, to.dir, to.name, 0); !errors.Is(err, unix.ENAMETOOLONG) {
			return about(name, err)
		}
	} else if was.Nlink > 1 {
		c.linked[was.Ino] = name
	}
	return about(name, c.leaf(from, to, donor, was))
}

// maxLinks stays under ext4's 65,000 names for one file.
const maxLinks = 60000

// leaf links to or copies anything but a folder.
func (c *treeCopy) leaf(from, to, donor location, was *unix.Stat_t) error {
	kind := was.Mode & unix.S_IFMT
	shareable := c.Choose != nil && (kind == unix.S_IFREG || kind == unix.S_IFLNK)
	if shareable {
		other, _ := donor.stat()
		source := c.Choose(was, other)
		if source == FromOriginal {
			donor, other = from, was
		}
		// If the link fails, a copy will do.
		if source != Copied && other.Nlink+was.Nlink < maxLinks && (c.measuring() || unix.Linkat(donor.dir, donor.name, to.dir, to.name, 0) == nil) {
			c.Made(was, other.Ino)
			return nil
		}
	}
	c.used += was.Blocks * 512
	if c.measuring() {
		return nil
	}

	var err error
	switch kind {
	case unix.S_IFREG:
		err = c.file(from.path(), to.path(), was.Size)
	case unix.S_IFLNK:
		var target string
		if target, err = os.Readlink(from.path()); err == nil {
			err = os.Symlink(target, to.path())
		}
	default:
		err = unix.Mknod(to.path(), was.Mode, int(was.Rdev))
	}
	if err == nil {
		err = dress(from.path(), to.path(), was)
	}
	if err != nil || !shareable {
		return err
	}
	made, err := to.stat()
	if err == nil {
		c.Made(was, made.Ino)
	}
	return err
}

func (c *treeCopy) folder(from, to, donor location, name string) error {
	if !c.measuring() {
		if err := unix.Mkdirat(to.dir, to.name, 0o700); err != nil && name != "" {
			return about(name, err)
		}
	}
	if c.Skip != nil && c.Skip(name) {
		return nil
	}
	source, err := from.open()
	if err != nil {
		return about(name, err)
	}
	defer source.Close()
	target, err := to.open()
	if err != nil {
		return about(name, err)
	}
	defer target.Close()
	other, _ := donor.open() // It may have no such folder.
	defer other.Close()

	children, err := source.Readdirnames(0)
	for _, child := range children {
		if err != nil || c.ctx.Err() != nil {
			break
		}
		if c.wants(name + "/" + child) {
			err = c.entry(inside(source, child), inside(target, child), inside(other, child), name+"/"+child)
		}
		if c.measuring() {
			err = nil
		}
	}
	return err
}

func (c *treeCopy) file(from, to string, size int64) error {
	target, err := openPlain(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL)
	if err != nil {
		return err
	}
	if size > 0 && c.Part != Hollow {
		err = c.copyData(target, from, size)
	}
	return errors.Join(err, target.Truncate(size), target.Close())
}

func (c *treeCopy) copyData(target *os.File, from string, size int64) error {
	source, err := openPlain(from, os.O_RDONLY)
	if err != nil {
		return err
	}
	defer source.Close()
	if unix.IoctlFileClone(int(target.Fd()), int(source.Fd())) == nil {
		return nil // The file system shares blocks.
	}
	data, err := extents(source, size)
	for _, e := range data {
		_, first := source.Seek(e.At, io.SeekStart)
		_, second := target.Seek(e.At, io.SeekStart)
		if err := errors.Join(first, second); err != nil {
			return err
		}
		const piece, large = 32 << 20, 256 << 10
		for done := int64(0); done < e.Size; done += piece {
			n, err := io.CopyN(target, source, min(piece, e.Size-done))
			if err := cmp.Or(err, c.ctx.Err()); err != nil {
				return err
			}
			if c.Eager && n >= large {
				_ = unix.SyncFileRange(int(target.Fd()), e.At+done, n, unix.SYNC_FILE_RANGE_WRITE)
			}
		}
	}
	return err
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
