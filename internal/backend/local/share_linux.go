package local

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// Only root can make an idmapped mount of a host's folder. An ordinary user's
// folder is opened to the guest's user with POSIX access lists instead.

// aclEntry is the kernel's posix_acl_xattr_entry.
type aclEntry struct {
	Tag, Perm uint16
	ID        uint32
}

const (
	aclVersion                                      = 2
	aclOwner, aclUser, aclGroup, aclMask, aclOthers = 0x01, 0x02, 0x04, 0x10, 0x20
	aclAccess, aclDefault                           = "system.posix_acl_access", "system.posix_acl_default"
	permWrite, permAll, noOneID                     = 2, 7, ^uint32(0)
)

// share gives guest the owner's rights to the operator's files in a folder, without
// writing unless writable. It leaves alone a file whose mode gives those already.
func share(ctx context.Context, dir *os.File, guest int, writable bool) error {
	root, err := os.OpenRoot(fdPath(int(dir.Fd())))
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || !e.IsDir() && !e.Type().IsRegular() {
			return ctx.Err()
		}
		file, err := root.OpenFile(name, os.O_RDONLY|unix.O_NONBLOCK, 0)
		if err != nil {
			return ctx.Err() // What the operator cannot read is not shared.
		}
		defer file.Close()
		if err := shareFile(file, uint32(guest), writable); err != nil {
			return fmt.Errorf("giving the guest's user access to %s: %w", name, err)
		}
		return ctx.Err()
	})
}

func shareFile(file *os.File, guest uint32, writable bool) error {
	info, err := file.Stat()
	if err != nil || info.Sys().(*syscall.Stat_t).Uid != uint32(os.Geteuid()) {
		return err
	}
	mode := uint16(info.Mode().Perm())
	rights := mode >> 6
	if !writable {
		rights &^= permWrite
	}
	if mode&rights != rights {
		err = grant(file, aclAccess, mode, rights, guest)
	}
	if err == nil && writable && info.IsDir() {
		// Each side can then change what the other makes.
		err = grant(file, aclDefault, mode, permAll, guest, uint32(os.Geteuid()))
		// A file system without lists, such as WSL's drives, can still be open to all by its modes.
		if errors.Is(err, unix.EOPNOTSUPP) && mode&permAll == permAll {
			return nil
		}
	}
	return err
}

// grant adds users to one of a file's lists, which starts from mode if there is none.
func grant(file *os.File, list string, mode, rights uint16, users ...uint32) error {
	entries := []aclEntry{{aclOwner, mode >> 6, noOneID}, {aclGroup, mode >> 3 & permAll, noOneID}, {aclOthers, mode & permAll, noOneID}}
	data := make([]byte, 4096)
	n, err := unix.Fgetxattr(int(file.Fd()), list, data)
	if err == nil {
		entries = make([]aclEntry, (n-4)/8)
		_, err = binary.Decode(data[4:n], binary.LittleEndian, entries)
	}
	if err != nil && !errors.Is(err, unix.ENODATA) {
		return err
	}
	mask := mode >> 3 & permAll
	if i := slices.IndexFunc(entries, func(e aclEntry) bool { return e.Tag == aclMask }); i >= 0 {
		mask = entries[i].Perm
	}
	entries = slices.DeleteFunc(entries, func(e aclEntry) bool { return e.Tag == aclMask || e.Tag == aclUser && slices.Contains(users, e.ID) })
	for i, e := range entries {
		if e.Tag != aclOwner && e.Tag != aclOthers {
			entries[i].Perm &= mask // The wider mask must give nobody else more.
		}
	}
	entries = append(entries, aclEntry{aclMask, mask | rights, noOneID})
	for _, user := range users {
		entries = append(entries, aclEntry{aclUser, rights, user})
	}
	slices.SortFunc(entries, func(a, b aclEntry) int { return cmp.Or(cmp.Compare(a.Tag, b.Tag), cmp.Compare(a.ID, b.ID)) })
	if data, err = binary.Append(binary.LittleEndian.AppendUint32(nil, aclVersion), binary.LittleEndian, entries); err != nil {
		return err
	}
	return unix.Fsetxattr(int(file.Fd()), list, data, 0)
}
