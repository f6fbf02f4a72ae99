package files

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// List answers [action.ListFiles] with about budget bytes of text.
func List(req *action.ListFilesRequest, budget int, shared Shared) (*action.Folder, error) {
	path := Resolve(cmp.Or(strings.TrimSpace(req.Path), "."))
	if err := shared.check(path); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, Explain(path, err)
	}
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return !shared.shows(filepath.Join(path, entry.Name())) })
	folder := &action.Folder{Path: path, Entries: make([]action.File, len(entries))}
	for i, entry := range entries {
		file := action.File{Name: entry.Name(), Kind: "other"}
		if info, err := os.Stat(filepath.Join(path, file.Name)); err == nil {
			file.Modified = info.ModTime()
			if info.IsDir() {
				file.Kind = "directory"
			} else if info.Mode().IsRegular() {
				file.Kind, file.Size = "file", info.Size()
			}
		}
		folder.Entries[i] = file
	}
	order := func(f action.File) string {
		if f.Kind == "directory" {
			return "0" + strings.ToLower(f.Name)
		}
		return "1" + strings.ToLower(f.Name)
	}
	slices.SortStableFunc(folder.Entries, func(a, b action.File) int { return cmp.Compare(order(a), order(b)) })
	for i, file := range folder.Entries {
		budget -= len(file.Name) + 40
		if budget < 0 {
			folder.Entries, folder.Omitted = folder.Entries[:i], len(folder.Entries)-i
			break
		}
	}
	return folder, nil
}
