package files

import (
	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
)

// Upload answers [action.Upload].
func Upload(req *action.UploadRequest, streams *action.Streams) (*action.Done, error) {
	path := Resolve(req.Path)
	stats, err := archive.Unpack(streams.In, path)
	return copied(path, stats, err)
}

// Download answers [action.Download].
func Download(req *action.DownloadRequest, streams *action.Streams) (*action.Done, error) {
	path := Resolve(req.Path)
	stats, err := archive.Pack(streams.Out, path)
	return copied(path, stats, err)
}

func copied(path string, stats archive.Stats, err error) (*action.Done, error) {
	if err != nil {
		return nil, Explain(path, err)
	}
	return action.Donef("Copied %s, %s: %s", action.Plural(stats.Files, "file"), action.Plural(int(stats.Bytes), "byte"), stats.Path), nil
}
