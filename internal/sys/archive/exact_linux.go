package archive

import (
	"archive/tar"
	"bufio"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// PackExactly writes a file or folder as GNU tar would with --format=posix, --sparse, --xattrs and --numeric-owner.
// Names start with the path's last part. It writes nothing if the path is missing, or lies behind a link.
func PackExactly(w io.Writer, path string) error {
	parent := filepath.Dir(path)
	if _, err := os.Lstat(path); err != nil {
		return nil //nolint:nilerr // See above.
	}
	if resolved, err := filepath.EvalSymlinks(parent); err != nil || resolved != parent {
		return err
	}
	out, linked := bufio.NewWriterSize(w, 256<<10), map[uint64]string{}
	err := filepath.Walk(path, func(file string, info fs.FileInfo, err error) error {
		if err != nil || info.Mode()&fs.ModeSocket != 0 {
			return err
		}
		target, _ := os.Readlink(file)
		head, err := tar.FileInfoHeader(nameless{info}, target)
		if err != nil {
			return err
		}
		head.Name, head.Format, head.PAXRecords = strings.TrimPrefix(file[len(parent):], "/"), tar.FormatPAX, map[string]string{}
		all, err := attributes(file)
		if err != nil {
			return err
		}
		for name, value := range all {
			head.PAXRecords["SCHILY.xattr."+strings.NewReplacer("%", "%25", "=", "%3D").Replace(name)] = value
		}
		switch stat := info.Sys().(*syscall.Stat_t); {
		case info.IsDir():
			head.Name += "/"
		case linked[stat.Ino] != "":
			head.Typeflag, head.Linkname, head.Size = tar.TypeLink, linked[stat.Ino], 0
		case stat.Nlink > 1:
			linked[stat.Ino] = head.Name
		}
		return packExact(out, head, file)
	})
	if err != nil {
		return err
	}
	_, _ = out.Write(make([]byte, 2*tarBlock)) // Flush has its error.
	return out.Flush()
}

func packExact(out *bufio.Writer, head *tar.Header, path string) error {
	if head.Size == 0 {
		return tar.NewWriter(out).WriteHeader(head)
	}
	file, err := openPlain(path, os.O_RDONLY)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := extents(file, head.Size)
	if err != nil {
		return err
	}
	return WriteSparse(out, head, data, func(i int) (io.Reader, error) {
		return io.NewSectionReader(file, data[i].At, data[i].Size), nil
	})
}
