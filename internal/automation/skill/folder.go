package skill

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// maxFolderBytes bounds all that is read of a folder or an archive, whatever sizes it claims.
const maxFolderBytes = maxFileBytes + maxSpecBytes + maxPageBytes

// File is one file of a [Folder].
type File struct {
	Path string
	Data []byte
}

// Folder is a skill's files in memory. Each path is relative, has slashes, and stays inside.
type Folder struct {
	Files []File
	bytes int
}

// litter is what file managers and tools leave in a folder.
func litter(name string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return c == '/' || c == '\\' }), func(part string) bool {
		return slices.Contains([]string{"__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".git", "__pycache__"}, part) || strings.HasPrefix(part, "._")
	})
}

func (f *Folder) add(name string, mode fs.FileMode, open func() (io.ReadCloser, error)) error {
	if mode.IsDir() || strings.HasSuffix(name, `\`) || litter(name) {
		return nil
	}
	clean, err := cleanPath(name)
	switch {
	case err != nil:
		return err
	case !mode.IsRegular():
		return action.Errorf(action.Invalid, "%s is a link or a device", action.Quote(clean)).Then("a skill holds only plain files")
	case len(f.Files) >= maxFiles+2:
		return errTooBig()
	}
	r, err := open()
	if err != nil {
		return unreadable(err)
	}
	data, err := io.ReadAll(io.LimitReader(r, int64(maxFolderBytes-f.bytes+1)))
	if err := errors.Join(err, r.Close()); err != nil {
		return unreadable(err)
	}
	f.bytes += len(data)
	if f.bytes > maxFolderBytes {
		return errTooBig()
	}
	f.Files = append(f.Files, File{clean, data})
	return nil
}

func unreadable(err error) error {
	return action.Errorf(action.Invalid, "the skill cannot be read: %v", err).Then("give a folder with a SKILL.md, or a whole zip of one without a password")
}

// ReadFolder reads a skill's folder from a disk.
func ReadFolder(root fs.FS) (*Folder, error) {
	f := &Folder{}
	return f, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return unreadable(err)
		case entry.IsDir() && litter(name):
			return fs.SkipDir
		}
		return f.add(name, entry.Type(), func() (io.ReadCloser, error) { return root.Open(name) })
	})
}

// ReadZip reads a skill's folder from an archive.
func ReadZip(data []byte) (*Folder, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // add judges the paths, once they have slashes.
		return nil, unreadable(err)
	}
	f := &Folder{}
	for _, entry := range archive.File {
		if err := f.add(entry.Name, entry.Mode(), entry.Open); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// readTar reads what a guest sent of a folder, or of one file that is an archive.
func readTar(data []byte) (*Folder, error) {
	f, r := &Folder{}, tar.NewReader(bytes.NewReader(data))
	for {
		head, err := r.Next()
		switch {
		case errors.Is(err, io.EOF) && len(f.Files) == 1 && strings.EqualFold(path.Ext(f.Files[0].Path), ".zip"):
			return ReadZip(f.Files[0].Data)
		case errors.Is(err, io.EOF):
			return f, nil
		case err != nil:
			return nil, unreadable(err)
		}
		if err := f.add(head.Name, head.FileInfo().Mode(), func() (io.ReadCloser, error) { return io.NopCloser(r), nil }); err != nil {
			return nil, err
		}
	}
}

// Zip returns the folder as an archive.
func (f *Folder) Zip() ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, file := range f.Files {
		part, err := w.CreateHeader(&zip.FileHeader{Name: file.Path, Method: zip.Deflate, Modified: Now()})
		if err == nil {
			_, err = part.Write(file.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}
