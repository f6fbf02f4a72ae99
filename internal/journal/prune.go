package journal

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// pruneIfDue is driven by writes and not by a clock, so an idle daemon never wakes.
func (j *Journal) pruneIfDue() {
	due := j.unpruned.Load() > j.keep.Bytes/16 || time.Since(time.Unix(j.prunedAt.Load(), 0)) > time.Hour
	if !due || !j.pruning.CompareAndSwap(false, true) {
		return
	}
	j.unpruned.Store(0)
	j.prunedAt.Store(time.Now().Unix())
	j.background.Go(func() {
		defer j.pruning.Store(false)
		if err := j.prune(context.Background(), time.Now()); err != nil {
			slog.Error("the journal was not pruned", "error", err)
		}
	})
}

// prune drops what is too old, and then each computer's oldest, until it is within
// its size. Entries may take a quarter of that, and frames the rest.
func (j *Journal) prune(ctx context.Context, now time.Time) error {
	oldest := now.Add(-j.keep.Age)
	_, err := j.db.ExecContext(ctx, `DELETE FROM entries WHERE id IN (
		SELECT id FROM (SELECT id, at, sum(octet_length(entry)) OVER (PARTITION BY computer ORDER BY id DESC) AS bytes FROM entries)
		WHERE at < ? OR bytes > ?)`, oldest.Unix(), j.keep.Bytes/4)
	folders, _ := os.ReadDir(j.frames) // There is none before the first frame.
	for _, folder := range folders {
		err = errors.Join(err, pruneFrames(filepath.Join(j.frames, folder.Name()), oldest, j.keep.Bytes/4*3))
	}
	return err
}

func pruneFrames(folder string, oldest time.Time, room int64) error {
	entries, err := os.ReadDir(folder)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		room -= file.Size()
		if room < 0 || file.ModTime().Before(oldest) {
			err = errors.Join(err, os.Remove(filepath.Join(folder, file.Name())))
		}
	}
	return err
}
