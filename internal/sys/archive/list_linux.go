package archive

import (
	"archive/tar"
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

// List writes a listing of the file system at root, without what is mounted in it and without sockets.
func List(w io.Writer, root string) error {
	top, err := os.Stat(root)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriterSize(w, 64<<10)
	out := tar.NewWriter(buffer)
	err = filepath.Walk(root, func(file string, info fs.FileInfo, err error) error {
		// Files go while a computer runs, and paths can be too long to open.
		if err != nil || file == root || info.Mode()&fs.ModeSocket != 0 {
			return nil //nolint:nilerr // See above.
		}
		var target string
		if info.Mode()&fs.ModeSymlink != 0 {
			target, _ = os.Readlink(file)
		}
		head, err := tar.FileInfoHeader(nameless{info}, target)
		if err != nil {
			return err
		}
		head.Name, head.Format = file, tar.FormatPAX
		head.AccessTime, head.ChangeTime = time.Time{}, time.Time{}
		head.Size, head.PAXRecords = 0, map[string]string{SizeRecord: strconv.FormatInt(head.Size, 10)}
		if err := out.WriteHeader(head); err != nil {
			return err
		}
		if info.IsDir() && info.Sys().(*syscall.Stat_t).Dev != top.Sys().(*syscall.Stat_t).Dev {
			return fs.SkipDir
		}
		return nil
	})
	if err != nil {
		return err
	}
	return errors.Join(out.WriteHeader(&tar.Header{Name: ListEnd}), out.Close(), buffer.Flush())
}

// nameless keeps tar from looking up owners' names.
type nameless struct{ fs.FileInfo }

func (nameless) Uname() (string, error) { return "", nil }
func (nameless) Gname() (string, error) { return "", nil }
