package local

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
)

// A link costs several times what a stat does. So a save leaves a large folder empty if nothing under it has changed
// since the donor was saved, and the links are made after it has returned. Until then the snapshot's pendingFile names
// those folders, and whatever reads the snapshot or deletes its donor makes the links first.

const (
	// foldersFile holds the fingerprints that the machine's folders had at the save. It only spares work.
	foldersFile = "folders.json"
	pendingFile = "pending.json"
	// largeFolder counts files.
	largeFolder = 256
	// longestFolder leaves room in a path for the snapshot's own.
	longestFolder = 1024
)

type savedFolders struct {
	Version      int                            `json:"version"`
	Fingerprints map[string]archive.Fingerprint `json:"fingerprints"`
}

type pendingLinks struct {
	Version int      `json:"version"`
	Machine string   `json:"machine"`
	Donor   string   `json:"donor"`
	Folders []string `json:"folders"`
}

// skipUnchanged has a save's copy leave out the large folders that its donor has. It returns the machine's fingerprints, and a list that the copy fills.
func (r copyRequest) skipUnchanged(ctx context.Context, c *archive.TreeCopy, old index, mapped mappedFiles) (savedFolders, *pendingLinks) {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_REALTIME_COARSE, &now) // At zero, nothing is steady.
	own, files := archive.Fingerprints(ctx, r.Machine.path(upperDir), largeFolder, func(file *unix.Stat_t) bool {
		return file.Ctim.Nano() < now.Nano() && file.Ctim.Nano()%int64(time.Second) != 0 && !mapped.has(file.Ino)
	})

	donor := machine(filepath.Dir(c.Donor))
	pending := &pendingLinks{Version: formatVersion, Machine: r.Machine.id(), Donor: donor.id()}
	var saved savedFolders
	// The index of a save that skips folders keeps the files that are gone, until they are half of it.
	usable := c.Donor != "" && len(old.Files) > 0 && len(old.Files) < 2*files && !backend.Exists(donor.path(pendingFile))
	if usable && atomicfile.ReadJSON(donor.path(foldersFile), &saved) == nil && saved.Version == formatVersion {
		c.Skip = func(folder string) bool {
			fingerprint, known := own[folder]
			if !known || fingerprint != saved.Fingerprints[folder] || len(folder) > longestFolder {
				return false
			}
			pending.Folders = append(pending.Folders, folder)
			return true
		}
	}
	return savedFolders{formatVersion, own}, pending
}

// readPending returns nil for a snapshot that has all its links.
func (m machine) readPending() (*pendingLinks, error) {
	var pending pendingLinks
	err := atomicfile.ReadJSON(m.path(pendingFile), &pending)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil || pending.Version != formatVersion:
		return nil, action.Errorf(action.Failed, "%s is damaged, or of a later release", m.path(pendingFile)).Then("delete the snapshot")
	}
	return &pending, nil
}

// linkLayer is a privileged job. It can be cut off and run again.
func linkLayer(ctx context.Context, r copyRequest) (int64, error) {
	pending, err := r.Snapshot.readPending()
	if pending == nil {
		return 0, err
	}
	c := treeCopy("")
	c.Choose = func(_, _ *unix.Stat_t) archive.Source { return archive.FromOriginal }
	c.Made = func(*unix.Stat_t, uint64) {}
	donor, err := filepath.EvalSymlinks(filepath.Join(r.snapshots(), pending.Donor, upperDir))
	if err != nil {
		return 0, err
	}
	for _, folder := range pending.Folders {
		// A guest's link must not lead out of the layer.
		if found, _ := filepath.EvalSymlinks(donor + folder); found != donor+folder {
			return 0, fmt.Errorf("snapshot %s has no folder %.200q", pending.Donor, folder)
		}
		if _, err := c.Run(ctx, donor+folder, r.Snapshot.path(upperDir)+folder); err != nil {
			return 0, err
		}
	}
	if err := archive.SyncAll(string(r.Snapshot)); err != nil {
		return 0, err
	}
	return 0, errors.Join(os.Remove(r.Snapshot.path(pendingFile)), atomicfile.Sync(string(r.Snapshot)))
}

// pendingSnapshots returns those that wait for links, and that are chosen. One whose list cannot be read is asked about with an empty one.
func (b *Backend) pendingSnapshots(chosen func(id string, pending pendingLinks) bool) (found []machine) {
	ids, _ := backend.Names(b.path("snapshots"))
	for _, id := range ids {
		s := machine(b.path("snapshots", id))
		pending, err := s.readPending()
		if pending != nil && chosen(id, *pending) || err != nil && chosen(id, pendingLinks{}) {
			found = append(found, s)
		}
	}
	return found
}

// finishLinks makes the pending links of these snapshots, and of those that were saved of these machines. With no ids, it makes all.
func (b *Backend) finishLinks(ctx context.Context, ids ...string) error {
	waiting := b.pendingSnapshots(func(id string, pending pendingLinks) bool {
		return len(ids) == 0 || slices.Contains(ids, id) || slices.Contains(ids, pending.Machine)
	})
	if len(waiting) == 0 {
		return nil
	}
	return b.linking.Do(ctx, func() error { return b.link(ctx, waiting) })
}

// link runs linkLayer on each snapshot. The caller holds b.linking.
func (b *Backend) link(ctx context.Context, snapshots []machine) (err error) {
	for _, s := range snapshots {
		_, linkErr := b.onLayer(ctx, "link", copyRequest{Snapshot: s})
		err = errors.Join(err, linkErr)
	}
	return err
}

// saveLinked runs saveLayer. If the donor was deleted before it could be known as one, it saves again.
func (b *Backend) saveLinked(ctx context.Context, r copyRequest) error {
	for {
		if _, err := b.onLayer(ctx, "save", r); err != nil {
			return err
		}
		if !backend.Exists(r.Snapshot.path(pendingFile)) {
			return nil
		}
		lost := false
		err := b.linking.Do(ctx, func() error {
			pending, err := r.Snapshot.readPending()
			lost = pending != nil && !backend.Exists(b.path("snapshots", pending.Donor, diskFile))
			if lost {
				return os.Remove(r.Snapshot.path(pendingFile))
			}
			return err
		})
		if err != nil || !lost {
			return err
		}
	}
}
