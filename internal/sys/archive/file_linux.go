package archive

import (
	"errors"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// extents leaves out a file's holes.
func extents(file *os.File, size int64) (all []Extent, _ error) {
	for at := int64(0); at < size; {
		start, err := file.Seek(at, unix.SEEK_DATA)
		if errors.Is(err, unix.ENXIO) {
			break
		}
		if err == nil {
			at, err = file.Seek(start, unix.SEEK_HOLE)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, Extent{start, at - start})
	}
	return all, nil
}

// attributes returns a file's extended attributes, without following a link. SELinux gives each place its own label.
func attributes(path string) (map[string]string, error) {
	read := func(call func([]byte) (int, error)) (string, error) {
		size, err := call(nil)
		if err != nil || size == 0 {
			return "", err
		}
		text := make([]byte, size)
		size, err = call(text)
		return string(text[:max(size, 0)]), err
	}
	names, err := read(func(to []byte) (int, error) { return unix.Llistxattr(path, to) })
	if errors.Is(err, unix.ENOTSUP) {
		return nil, nil
	}
	all := map[string]string{}
	for name := range strings.SplitSeq(names, "\x00") {
		if err == nil && name != "" && name != "security.selinux" {
			all[name], err = read(func(to []byte) (int, error) { return unix.Lgetxattr(path, name, to) })
		}
	}
	return all, err
}

// openPlain neither follows a link nor waits at a FIFO, should one have taken the file's place.
func openPlain(path string, flags int) (*os.File, error) {
	return os.OpenFile(path, flags|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0o600)
}
