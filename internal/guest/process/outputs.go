//go:build linux || windows

package process

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// keptOutput bounds the files of commands that have been read to their end. It holds both streams of the latest.
const keptOutput = 2 * spillLimit

// outputFolder holds the output that was too long for a result.
type outputFolder struct {
	path  string
	limit int64

	mu sync.Mutex
	// open names the files that commands still write.
	open map[string]bool
}

func newOutputFolder(path string) *outputFolder {
	return &outputFolder{path: path, limit: keptOutput, open: map[string]bool{}}
}

// create makes a file whose name ends in the stream's.
func (o *outputFolder) create(stream string) (*os.File, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	err := os.MkdirAll(o.path, 0o755)
	if err != nil {
		return nil, err
	}
	f, err := os.CreateTemp(o.path, "*."+stream)
	if err != nil {
		return nil, err
	}
	handOver(f)
	o.open[filepath.Base(f.Name())] = true
	return f, nil
}

// close ends the writing of a file. One that is kept pushes the oldest out.
func (o *outputFolder) close(f *os.File, keep bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	_ = f.Close()
	name := filepath.Base(f.Name())
	if keep {
		info, err := os.Stat(f.Name())
		if err == nil {
			o.trim(o.limit - info.Size())
		}
	} else {
		_ = os.Remove(f.Name())
	}
	delete(o.open, name)
}

// trim deletes the oldest closed files, until the rest fit the room.
func (o *outputFolder) trim(room int64) {
	entries, _ := os.ReadDir(o.path) // The computer's user may have deleted it.
	var closed []fs.FileInfo
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && !o.open[entry.Name()] {
			closed = append(closed, info)
		}
	}
	slices.SortFunc(closed, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })

	for _, info := range closed {
		room -= info.Size()
		if room < 0 {
			_ = os.Remove(filepath.Join(o.path, info.Name()))
		}
	}
}
