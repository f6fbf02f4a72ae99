// Package archive moves files and folders: as tar streams, as listings, and as exact copies of a layer.
package archive

import (
	"archive/tar"
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cubicle-computer/cubicle/action"
)

// Stats says what was packed or unpacked.
type Stats struct {
	// Path is where the file or folder is on this side.
	Path string
	// Files counts regular files and symbolic links.
	Files int
	Bytes int64
}

// Pack writes the file or folder at path. It follows path itself if that is a
// symbolic link, keeps the links below it, and leaves out sockets, pipes and devices.
func Pack(w io.Writer, path string) (Stats, error) {
	return PackSome(w, path, func(string) bool { return true })
}

// PackSome is [Pack] for the entries that keep accepts, by their paths below path.
func PackSome(w io.Writer, path string, keep func(below string) bool) (Stats, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return Stats{}, err
	}
	stats := Stats{Path: path}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return stats, err
	case !info.IsDir() && !info.Mode().IsRegular():
		return stats, action.Errorf(action.Invalid, "%s is neither a file nor a folder", path)
	case filepath.Dir(path) == path:
		return stats, action.Errorf(action.Invalid, "the root folder cannot be copied").Then("name a folder in it")
	}
	source, err := filepath.EvalSymlinks(path)
	if err != nil {
		return stats, err
	}
	buffer := bufio.NewWriterSize(w, 256<<10)
	out := tar.NewWriter(buffer)
	err = filepath.WalkDir(source, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		below, err := filepath.Rel(source, file)
		if err != nil {
			return err
		}
		switch kept := keep(below); {
		case !kept && entry.IsDir():
			return fs.SkipDir
		case !kept:
			return nil
		}
		return packEntry(out, file, filepath.ToSlash(filepath.Join(filepath.Base(path), below)), entry, &stats)
	})
	if err == nil {
		err = out.Close()
	}
	if err == nil {
		err = buffer.Flush()
	}
	return stats, err
}

func packEntry(out *tar.Writer, file, name string, entry fs.DirEntry, stats *Stats) error {
	info, err := entry.Info()
	if err != nil {
		return err
	}
	head := &tar.Header{Name: name, Mode: int64(info.Mode().Perm()), ModTime: info.ModTime(), Format: tar.FormatPAX}
	switch {
	case info.IsDir():
		head.Typeflag = tar.TypeDir
		return out.WriteHeader(head)
	case info.Mode()&fs.ModeSymlink != 0:
		head.Typeflag = tar.TypeSymlink
		if head.Linkname, err = os.Readlink(file); err != nil {
			return err
		}
		stats.Files++
		return out.WriteHeader(head)
	case !info.Mode().IsRegular():
		return nil
	}
	f, err := os.Open(file)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	head.Typeflag, head.Size = tar.TypeReg, info.Size()
	if err := out.WriteHeader(head); err != nil {
		return err
	}
	if _, err := io.CopyN(out, f, head.Size); errors.Is(err, io.EOF) {
		return fmt.Errorf("%s shrank while it was being copied", file)
	} else if err != nil {
		return err
	}
	stats.Files++
	stats.Bytes += head.Size
	return nil
}
