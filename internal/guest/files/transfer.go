package files

import (
	"archive/tar"
	"io"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
)

// Upload answers [action.Upload].
func Upload(req *action.UploadRequest, streams *action.Streams) (*action.Done, error) {
	path := Resolve(req.Path)
	unpack := archive.Unpack
	if req.Write {
		unpack = writeOnlyFile
	}
	stats, err := unpack(streams.In, path)
	return copied(path, stats, err)
}

// writeOnlyFile takes the content of a tar stream's first entry, and nothing else about it.
func writeOnlyFile(stream io.Reader, path string) (archive.Stats, error) {
	entries := tar.NewReader(stream)
	header, err := entries.Next()
	if err != nil || header.Typeflag != tar.TypeReg {
		return archive.Stats{}, action.Errorf(action.Invalid, "the stream does not start with a file").Then("send one file as a tar stream, or leave write out")
	}
	return archive.Stats{Path: path, Files: 1, Bytes: header.Size}, replaceFrom(path, entries)
}

func copied(path string, stats archive.Stats, err error) (*action.Done, error) {
	if err != nil {
		return nil, Explain(path, err)
	}
	return action.Donef("Copied %s, %s: %s", action.Plural(stats.Files, "file"), action.Plural(int(stats.Bytes), "byte"), stats.Path), nil
}
