package files

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/action"
)

// slashedDrive is how a drive's path comes out of a URL, or of code that roots every path at a slash.
var slashedDrive = regexp.MustCompile(`^[/\\][A-Za-z]:([/\\]|$)`)

// plain undoes what a path picks up on its way here, such as the quotes of Explorer's "Copy as path".
func plain(path string) string {
	if len(path) > 1 && path[0] == '"' && path[len(path)-1] == '"' {
		path = path[1 : len(path)-1]
	}
	if slashedDrive.MatchString(path) {
		path = path[1:]
	}
	return path
}

// absolute gives no drive a current folder but its root, and takes a path with no drive to be on the workspace's.
func absolute(path string) string {
	switch drive := filepath.VolumeName(path); {
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	case drive != "":
		return filepath.Join(drive+`\`, path[len(drive):])
	case path != "" && os.IsPathSeparator(path[0]):
		return filepath.Join(filepath.VolumeName(Workspace)+`\`, path)
	}
	return filepath.Join(Workspace, path)
}

// rename outwaits a virus scanner or an indexer, which opens each new file for a moment.
func rename(from, to string) error {
	for pause := 5 * time.Millisecond; ; pause *= 2 {
		err := os.Rename(from, to)
		if !errors.Is(err, windows.ERROR_ACCESS_DENIED) && !errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
			return err
		}
		if pause > 400*time.Millisecond {
			// The caller could write to both files, so "access denied" is about an open handle too.
			return windows.ERROR_SHARING_VIOLATION
		}
		time.Sleep(pause)
	}
}

func explainSystem(path string, err error) error {
	quoted := action.Quote(path)
	switch {
	case errors.Is(err, windows.ERROR_SHARING_VIOLATION), errors.Is(err, windows.ERROR_LOCK_VIOLATION), errors.Is(err, windows.ERROR_USER_MAPPED_FILE):
		return action.Errorf(action.Unavailable, "another program has %s open, and Windows keeps it for that program; it is unchanged", quoted).
			Then("close it in that program, or use another name")
	case errors.Is(err, windows.ERROR_INVALID_NAME), errors.Is(err, windows.ERROR_FILENAME_EXCED_RANGE):
		return action.Errorf(action.Invalid, "Windows does not allow the name %s", quoted).Then(`keep each part under 256 characters, and leave out < > : " | ? *`)
	case errors.Is(err, windows.ERROR_DISK_FULL), errors.Is(err, windows.ERROR_HANDLE_DISK_FULL):
		return action.Errorf(action.LimitExceeded, "the disk is full, so %s was not written", quoted).Then("delete some files")
	case errors.Is(err, windows.ERROR_NOT_READY):
		return action.Errorf(action.NotFound, "the drive of %s is empty", quoted).Then("choose another drive")
	}
	notFolder := errors.Is(err, windows.ERROR_DIRECTORY) || errors.Is(err, windows.ERROR_PATH_NOT_FOUND)
	if info, missing := os.Stat(path); missing == nil && info.Mode().IsRegular() && notFolder {
		return action.Errorf(action.Invalid, "%s is a file, not a folder", quoted).Then("use read_file")
	}
	return nil
}

// checkName refuses a new file's name that Windows would take for something else: a stream of another file, or the name without its end.
func checkName(path string) error {
	if name := filepath.Base(path); strings.ContainsAny(name, `<>:"|?*`) {
		return windows.ERROR_INVALID_NAME
	} else if !filepath.IsLocal(name) || strings.TrimRight(name, ". ") != name {
		return action.Errorf(action.Invalid, "Windows does not allow the name %s: it is a device's, or ends in a dot or a space", action.Quote(name)).
			Then("choose another name")
	}
	return nil
}
