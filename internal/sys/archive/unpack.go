package archive

import (
	"archive/tar"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// Unpack reads what [Pack] wrote: into dest if that is a folder, or else under
// that name. A folder merges with one that is there. Each file appears whole or
// not at all, and nothing is written outside the one item.
func Unpack(r io.Reader, dest string) (Stats, error) { return UnpackNamed(r, dest, "") }

// UnpackNamed is [Unpack] for a sender that is not trusted to choose the item's
// name: inside a folder dest, the item is called name.
func UnpackNamed(r io.Reader, dest, name string) (Stats, error) {
	in := tar.NewReader(uncut{r})
	top, err := in.Next()
	if errors.Is(err, io.EOF) {
		err = malformed("it is empty")
	}
	if err != nil {
		return Stats{}, explain(err)
	}
	item := path.Clean(top.Name)
	if name == "" {
		name = item
	}
	for _, n := range []string{item, name} {
		if !filepath.IsLocal(n) || n == "." || filepath.Base(n) != n {
			return Stats{}, malformed("it starts with " + action.Quote(n))
		}
	}
	if info, err := os.Stat(dest); err != nil || !info.IsDir() {
		if top.Typeflag != tar.TypeDir && dest != "" && os.IsPathSeparator(dest[len(dest)-1]) {
			return Stats{}, action.Errorf(action.NotFound, "there is no folder %s", dest).Then("make it first, or give a file's name")
		}
		dest = filepath.Clean(dest)
		dest, name = filepath.Dir(dest), filepath.Base(dest)
	}
	stats := Stats{Path: filepath.Join(dest, name)}
	parent, err := os.OpenRoot(dest)
	if err != nil {
		return stats, err
	}
	defer func() { _ = parent.Close() }()
	switch top.Typeflag {
	case tar.TypeReg:
		if err = place(parent, name, top, in, &stats); err == nil {
			if _, err = in.Next(); err == nil {
				err = malformed("it holds more than one item")
			} else if errors.Is(err, io.EOF) {
				err = nil
			}
		}
	case tar.TypeDir:
		err = unpackFolder(parent, name, top, in, &stats)
	default:
		err = malformed("it starts with neither a file nor a folder")
	}
	return stats, explain(err)
}

func unpackFolder(parent *os.Root, name string, top *tar.Header, in *tar.Reader, stats *Stats) error {
	if err := makeFolder(parent, name); err != nil {
		return err
	}
	root, err := parent.OpenRoot(name)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	prefix := path.Clean(top.Name) + "/"
	top.Name = "."
	folders := []*tar.Header{top}
	for {
		head, err := in.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		below, inside := strings.CutPrefix(path.Clean(head.Name), prefix)
		if !inside || !filepath.IsLocal(below) {
			return malformed(action.Quote(head.Name) + " lies outside its one folder")
		}
		head.Name = filepath.FromSlash(below)
		switch head.Typeflag {
		case tar.TypeDir:
			folders = append(folders, head)
			err = makeFolder(root, head.Name)
		case tar.TypeReg, tar.TypeSymlink:
			err = place(root, head.Name, head, in, stats)
		default:
			err = malformed(action.Quote(below) + " is no file, folder or symbolic link")
		}
		if err != nil {
			return err
		}
	}
	// Folders get their modes last, since one may be read-only.
	for _, head := range slices.Backward(folders) {
		if err := stamp(root, head.Name, head); err != nil {
			return err
		}
	}
	return nil
}

func makeFolder(root *os.Root, name string) error {
	info, err := root.Lstat(name)
	switch {
	case err != nil:
		return root.Mkdir(name, 0o755)
	case !info.IsDir():
		return action.Errorf(action.Exists, "%s is there already, and is no folder", action.Quote(name)).Then("remove it, or copy to another name")
	case info.Mode().Perm()&0o700 != 0o700:
		return root.Chmod(name, info.Mode().Perm()|0o700)
	}
	return nil
}

// place writes a file or link beside its final name, and renames it once it is whole.
func place(root *os.Root, name string, head *tar.Header, body io.Reader, stats *Stats) (err error) {
	if info, err := root.Lstat(name); err == nil && !info.Mode().IsRegular() && info.Mode()&fs.ModeSymlink == 0 {
		return action.Errorf(action.Exists, "%s is there already, and is no file", action.Quote(name)).Then("remove it, or copy to another name")
	}
	part := filepath.Join(filepath.Dir(name), ".cubicle-"+rand.Text())
	if head.Typeflag == tar.TypeSymlink {
		err = root.Symlink(head.Linkname, part)
	} else {
		err = writeFile(root, part, head, body)
	}
	if err == nil {
		err = root.Rename(part, name)
	}
	if err != nil {
		_ = root.Remove(part)
		return err
	}
	stats.Files++
	stats.Bytes += head.Size
	return nil
}

func writeFile(root *os.Root, name string, head *tar.Header, body io.Reader) error {
	f, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, body)
	if err := errors.Join(err, f.Close()); err != nil {
		return err
	}
	return stamp(root, name, head)
}

// stamp sets the time and the permission bits, but never setuid or setgid.
func stamp(root *os.Root, name string, head *tar.Header) error {
	if err := root.Chtimes(name, head.ModTime, head.ModTime); err != nil {
		return err
	}
	return root.Chmod(name, fs.FileMode(head.Mode).Perm())
}

// uncut makes the stream's end an error. A whole archive ends with a trailer
// before that, and tar alone would take a cut between two files for the end.
type uncut struct{ r io.Reader }

func (u uncut) Read(p []byte) (int, error) {
	n, err := u.r.Read(p)
	switch {
	case err != io.EOF:
		return n, err
	case n > 0:
		return n, nil
	}
	return 0, io.ErrUnexpectedEOF
}

func malformed(why string) error {
	return action.Errorf(action.Invalid, "the archive is refused: %s", why)
}

func explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return action.Errorf(action.Failed, "the copy was cut off; no file was left half written").Then("copy again")
	}
	return err
}
