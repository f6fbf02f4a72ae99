package files

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
)

// changing keeps two edits of one file from losing one of them.
var changing sync.Mutex

// Write answers [action.WriteFile].
func Write(req *action.WriteFileRequest) (*action.Written, error) {
	data, err := req.Bytes()
	if err != nil {
		return nil, err
	}
	path, verb := Resolve(req.Path), "Wrote"
	if strings.HasSuffix(filepath.ToSlash(req.Path), "/") {
		return nil, action.Errorf(action.Invalid, "%s names a folder", action.Quote(req.Path)).Then("add the file's name")
	}
	changing.Lock()
	defer changing.Unlock()
	if req.Append && req.Encoding != "base64" {
		err = checkAppend(path, req.Content)
	}
	if err != nil {
		return nil, Explain(path, err)
	}
	if req.Append {
		verb, err = "Appended", appendTo(path, data)
	} else {
		err = Replace(path, data)
	}
	if err != nil {
		return nil, Explain(path, err)
	}
	return &action.Written{Path: path, Bytes: len(data), Summary: fmt.Sprintf("%s %s to %s.", verb, action.Plural(len(data), "byte"), path)}, nil
}

// destination follows links to the file that a write to path changes, and makes
// its folders. The info is nil if there is no file yet.
func destination(path string) (string, fs.FileInfo, error) {
	if err := checkName(path); err != nil {
		return "", nil, err
	}
	const maxLinks = 40
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.EvalSymlinks(filepath.Dir(path))
			target = filepath.Join(dir, target)
		}
		path = target
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return path, nil, os.MkdirAll(filepath.Dir(path), 0o777)
	case err != nil:
		return "", nil, err
	}
	return path, info, regular(path, info)
}

// Replace writes a file so that a reader sees the old content or the new, never
// a part. A file that exists keeps its mode, and a link to it stays a link.
func Replace(path string, data []byte) error { return replaceFrom(path, bytes.NewReader(data)) }

func replaceFrom(path string, content io.Reader) error {
	path, old, err := destination(path)
	if err != nil {
		return err
	}
	if old != nil {
		// A rename would pass over the file's own permissions.
		probe, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		_ = probe.Close()
	}
	f, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".cubicle-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		err = f.Chmod(old.Mode())
	}
	_, writeErr := io.Copy(f, content)
	if err = errors.Join(err, writeErr, f.Sync(), f.Close()); err == nil {
		err = rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
	}
	return err
}

func appendTo(path string, data []byte) error {
	path, old, err := destination(path)
	if err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	if _, err = f.Write(data); err != nil && old != nil {
		_ = f.Truncate(old.Size())
	}
	return errors.Join(err, f.Sync(), f.Close())
}
