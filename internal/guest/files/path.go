// Package files reads and writes a computer's files, as the computer's user.
package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// Explain gives a failure at path its code and next step.
func Explain(path string, err error) error {
	if _, ok := errors.AsType[*action.Error](err); ok {
		return err
	}
	if e := explainSystem(path, err); e != nil {
		return e
	}
	quoted := action.Quote(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		e := action.Errorf(action.NotFound, "there is no %s", quoted)
		entries, _ := os.ReadDir(filepath.Dir(path))
		if len(entries) == 0 {
			return e.Then("check the path: its folder is missing or empty")
		}
		names := make([]string, len(entries))
		for i, entry := range entries {
			names[i] = entry.Name()
		}
		return e.Then("the nearest name in its folder is %s; read_file on a folder lists it", action.Quote(action.Nearest(filepath.Base(path), names)))
	case errors.Is(err, fs.ErrPermission) && Home != link.UserHome:
		return action.Errorf(action.Denied, "this desktop's user may not do that to %s", quoted).
			Then("check that it is not read-only, or choose a path in %s", Workspace)
	case errors.Is(err, fs.ErrPermission):
		return action.Errorf(action.Denied, "the user agent may not do that to %s", quoted).Then("use exec with sudo")
	case errors.Is(err, syscall.EISDIR):
		return action.Errorf(action.Invalid, "%s is a folder", quoted).Then("name a file in it")
	case errors.Is(err, syscall.ENOTDIR):
		return action.Errorf(action.Invalid, "a part of %s is a file, not a folder", quoted).Then("choose another path")
	case errors.Is(err, syscall.ENOSPC):
		return action.Errorf(action.LimitExceeded, "the disk is full, so %s was not written", quoted).Then("delete some files")
	}
	return action.Errorf(action.Failed, "%s: %v", quoted, err)
}

// regular refuses a pipe or a device, on which a call could block for ever.
func regular(path string, info fs.FileInfo) error {
	switch {
	case info.IsDir():
		return syscall.EISDIR
	case !info.Mode().IsRegular():
		return action.Errorf(action.Unsupported, "%s is a pipe, socket or device", action.Quote(path)).Then("use exec")
	}
	return nil
}
