package action

import (
	"cmp"
	"encoding/base64"
	"strings"
	"time"
)

func checkPath(path string) error {
	if strings.TrimSpace(path) == "" || strings.ContainsRune(path, 0) {
		return Errorf(Invalid, "%q is not a path", path).Then("give one that is absolute, or relative to the workspace")
	}
	return nil
}

// ReadFile reads a file.
var ReadFile = Define[ReadFileRequest, ReadFileResult](Verb{Name: "read_file", Core: true, Guest: true,
	Summary: "Read a text file by lines, see an image, or list a folder. Relative paths start at /workspace."})

// ReadFileRequest holds the arguments of [ReadFile].
type ReadFileRequest struct {
	Path     string `json:"path" arg:"required"`
	Offset   int    `json:"offset,omitempty" doc:"First line, from 1"`
	Limit    int    `json:"limit,omitempty" doc:"Lines"`
	Encoding string `json:"encoding,omitempty" enum:"text,base64" doc:"With base64, offset and limit count bytes"`
	On
}

// Validate implements [Request].
func (r *ReadFileRequest) Validate() error {
	return cmp.Or(checkPath(r.Path), between("offset", r.Offset, 0, 1<<50), between("limit", r.Limit, 0, 1<<50))
}

// ReadFileResult holds a part of a file, or all of it.
type ReadFileResult struct {
	Path    string `json:"path"`
	Size    int64  `json:"size"`
	Content string `json:"content"`
	// Folder says that Content lists one.
	Folder bool `json:"folder,omitempty"`
	// Next is the offset to go on from, if there is more.
	Next int `json:"next,omitempty"`
}

// Text implements [Result].
func (r *ReadFileResult) Text() string { return r.Content }

// WriteFile writes a file.
var WriteFile = Define[WriteFileRequest, Written](Verb{Name: "write_file", Core: true, Guest: true,
	Summary: "Write a file in one atomic step, making its folders."})

// WriteFileRequest holds the arguments of [WriteFile].
type WriteFileRequest struct {
	Path     string `json:"path" arg:"required"`
	Content  string `json:"content" arg:"required"`
	Encoding string `json:"encoding,omitempty" enum:"text,base64"`
	Append   bool   `json:"append,omitempty"`
	On
}

// Validate implements [Request].
func (r *WriteFileRequest) Validate() error { return checkPath(r.Path) }

// Bytes decodes the content.
func (r *WriteFileRequest) Bytes() ([]byte, error) {
	if r.Encoding != "base64" {
		return []byte(r.Content), nil
	}
	data, err := base64.StdEncoding.DecodeString(r.Content)
	if err != nil {
		return nil, Errorf(Invalid, "content is not base64: %v", err).Then("use the standard alphabet, with padding")
	}
	return data, nil
}

// size is the length of what [WriteFileRequest.Bytes] returns.
func (r *WriteFileRequest) size() int {
	if r.Encoding != "base64" {
		return len(r.Content)
	}
	padding := strings.Count(r.Content, "=") + strings.Count(r.Content, "\n") + strings.Count(r.Content, "\r")
	return base64.RawStdEncoding.DecodedLen(len(r.Content) - padding)
}

// Written says what a write or an edit did.
type Written struct {
	Path    string `json:"path"`
	Bytes   int    `json:"bytes"`
	Summary string `json:"summary"`
	// Replacements counts the places that an edit changed.
	Replacements int `json:"replacements,omitempty"`
}

// Text implements [Result].
func (w *Written) Text() string { return w.Summary }

// EditFile replaces text in a file.
var EditFile = Define[EditFileRequest, Written](Verb{Name: "edit_file", Core: true, Guest: true,
	Summary: "Replace exact text in a file. It must occur once, unless replace_all is set."})

// EditFileRequest holds the arguments of [EditFile].
type EditFileRequest struct {
	Path       string `json:"path" arg:"required"`
	OldText    string `json:"old_text" arg:"required"`
	NewText    string `json:"new_text" arg:"required"`
	ReplaceAll bool   `json:"replace_all,omitempty"`
	On
}

// Validate implements [Request].
func (r *EditFileRequest) Validate() error {
	if r.OldText == "" {
		return Errorf(Invalid, "old_text is empty").Then("give the text to replace, or use write_file")
	}
	return checkPath(r.Path)
}

// Upload copies files into a computer.
var Upload = Define[UploadRequest, Done](Verb{Name: "upload", Guest: true, Streams: true,
	Summary: "Unpack a tar stream that holds one file or folder: into path if that is a folder, or else under that name."})

// UploadRequest holds the arguments of [Upload].
type UploadRequest struct {
	Path  string `json:"path" arg:"required"`
	Write bool   `json:"write,omitempty" doc:"The stream has one file, whose content is written as write_file would: folders are made, and a mode or a link stays"`
	On
}

// Validate implements [Request].
func (r *UploadRequest) Validate() error { return checkPath(r.Path) }

// Download copies files out of a computer.
var Download = Define[DownloadRequest, Done](Verb{Name: "download", Guest: true, Streams: true,
	Summary: "Send one file or folder as a tar stream."})

// DownloadRequest holds the arguments of [Download].
type DownloadRequest struct {
	Path string `json:"path" arg:"required"`
	On
}

// Validate implements [Request].
func (r *DownloadRequest) Validate() error { return checkPath(r.Path) }

// ListFiles lists a folder for a program.
var ListFiles = Define[ListFilesRequest, Folder](Verb{Name: "list_files", Guest: true,
	Summary: "List a folder: its folders first, then the rest, each by name."})

// ListFilesRequest holds the arguments of [ListFiles].
type ListFilesRequest struct {
	Path string `json:"path,omitempty" doc:"Default: /workspace"`
	Reading
}

// Folder holds a folder's entries.
type Folder struct {
	Path    string `json:"path"`
	Entries []File `json:"entries"`
	// Omitted counts the entries that did not fit.
	Omitted int `json:"omitted,omitempty"`
}

// File is one entry of a folder. A link counts as what it points to.
type File struct {
	Name string `json:"name"`
	// Kind is directory, file or other.
	Kind     string    `json:"kind"`
	Size     int64     `json:"size"`
	Modified time.Time `json:"modified,omitzero"`
}

// Text implements [Result].
func (f *Folder) Text() string {
	var out lines
	for _, entry := range f.Entries {
		out.addf("%s %s, %s", entry.Kind, Quote(entry.Name), Plural(int(entry.Size), "byte"))
	}
	if f.Omitted > 0 {
		out.addf("Left out: %d more.", f.Omitted)
	}
	return out.String()
}
