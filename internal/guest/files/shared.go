package files

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
)

// Shared is the folder that a caller's link is for, or "" if the caller may see every file.
// A shared folder gives out no dotfile, and nothing that a link in it leads out to.
type Shared string

// SharedWith returns the bound of a caller.
func SharedWith(actor action.Actor) Shared {
	if actor.Grant == nil {
		return ""
	}
	return Shared(actor.Grant.Folder)
}

// shows reports whether a path lies in the folder and is not hidden, both as it is written and where it leads.
func (s Shared) shows(path string) bool {
	if s == "" {
		return true
	}
	folder, folderErr := filepath.EvalSymlinks(string(s))
	target, targetErr := filepath.EvalSymlinks(path)
	return cmp.Or(folderErr, targetErr) == nil && visibleIn(string(s), path) && visibleIn(folder, target)
}

// check answers for a hidden file as for one that is not there.
func (s Shared) check(path string) error {
	if s.shows(path) {
		return nil
	}
	return action.Errorf(action.NotFound, "the shared folder has no such file").Then("open the link itself, which lists what there is")
}

// Download answers [action.Download] with what the folder shows.
func (s Shared) Download(req *action.DownloadRequest, streams *action.Streams) (*action.Done, error) {
	path := Resolve(req.Path)
	if err := s.check(path); err != nil {
		return nil, err
	}
	stats, err := archive.PackSome(streams.Out, path, func(below string) bool { return s.shows(filepath.Join(path, below)) })
	return copied(path, stats, err)
}

func visibleIn(folder, path string) bool {
	below, err := filepath.Rel(folder, path)
	// The way out of the folder, "..", starts with a dot too.
	return err == nil && (below == "." || !slices.ContainsFunc(strings.Split(below, string(filepath.Separator)), isDotfile))
}

func isDotfile(name string) bool { return strings.HasPrefix(name, ".") }
