package snapshot

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	// maxListing bounds the memory that one disk's list of files takes, and fileCost is a file's share beside its names.
	maxListing, fileCost = 256 << 20, 160
	packageList          = "/var/lib/dpkg/status"
	// inventoryFormat is the version of an inventory.
	inventoryFormat = 1
)

// diff compares a snapshot with a computer, or with another snapshot.
func (ss *Snapshots) diff(ctx context.Context, call *action.Call, r *action.SnapshotRequest) (*action.Reply, error) {
	if r.To == "" {
		s, c, err := ss.pinWithComputer(ctx, call.Actor, r)
		if err != nil {
			return nil, err
		}
		defer s.release()
		return ss.diffWith(ctx, call, s, "computer "+c.Name, r.Path, func() (inventory, error) { return ss.readComputer(ctx, c, r.Path) })
	}
	if r.Name == "" {
		return nil, action.Errorf(action.Invalid, "to needs a snapshot to be compared with").Then("give name")
	}
	to, err := ss.pin(ctx, call.Actor, r.To)
	if err != nil {
		return nil, err
	}
	defer to.release()
	s, err := ss.pin(ctx, call.Actor, r.Name)
	if err != nil {
		return nil, err
	}
	defer s.release()
	return ss.diffWith(ctx, call, s, "snapshot "+to.Name, r.Path, func() (inventory, error) { return to.read(ctx, r.Path) })
}

// diffWith reads a folder of a snapshot and of another disk at the same time, and compares them.
func (ss *Snapshots) diffWith(ctx context.Context, call *action.Call, s pinned, other, folder string, read func() (inventory, error)) (*action.Reply, error) {
	var was inventory
	var wasErr error
	var group sync.WaitGroup
	group.Go(func() { was, wasErr = s.read(ctx, folder) })
	is, err := read()
	group.Wait()
	if err := cmp.Or(wasErr, err); err != nil {
		return nil, err
	}

	files, packages := compare(was, is)
	where := fmt.Sprintf("in files, %d in packages", len(packages))
	if folder != "" {
		where = "under " + action.Quote(folder)
	}
	reply, result := ss.reply(s.Snapshot, nil, "From snapshot %s to %s: %s %s.", s.Name, other, action.Plural(len(files), "difference"), where)
	if folder == "" && (was.Packages == nil || is.Packages == nil) {
		reply.Notef("Packages were not compared, since %s cannot be read.", packageList)
	}
	result.Diff = fitDiff(files, packages, len(files)+len(packages), ss.fleet.Limits.TextBytes(call.Budget)-500)
	return reply, nil
}

func (p pinned) read(ctx context.Context, folder string) (inventory, error) {
	return readInventory(ctx, p.backend, backend.Disk{Snapshot: p.ID}, folder)
}

func (ss *Snapshots) readComputer(ctx context.Context, c *fleet.Computer, folder string) (inventory, error) {
	b, err := ss.fleet.Snapshotter(c.Record().Backend)
	if err != nil {
		return inventory{}, err
	}
	return readInventory(ctx, b, backend.Disk{Machine: c.Record().Spec.ID}, folder)
}

// inventory lists a disk without copying it. [Snapshots.TakeStock] stores it as a gob.
type inventory struct {
	Format int
	Files  map[string]backend.File
	// Packages holds versions by name. It is nil if they were not read.
	Packages map[string]string
}

func readInventory(ctx context.Context, b backend.Snapshotter, disk backend.Disk, folder string) (inventory, error) {
	found := inventory{Format: inventoryFormat, Files: map[string]backend.File{}}
	under, size := strings.TrimSuffix(path.Clean("/"+folder), "/")+"/", 0
	err := b.Walk(ctx, disk, func(file backend.File) error {
		if !strings.HasPrefix(file.Path+"/", under) || strings.HasPrefix(file.Path+"/", link.StateDir+"/") {
			return nil
		}
		size += fileCost + len(file.Path) + len(file.Target)
		if size > maxListing {
			return action.Errorf(action.LimitExceeded, "a disk has too many files to compare: over %d", len(found.Files)).Then("give path to compare one folder")
		}
		found.Files[file.Path] = file
		return nil
	})
	if folder == "" {
		if status, err := fleet.ReadFile(ctx, b, disk, packageList, 64<<20); err == nil {
			found.Packages = installedPackages(string(status))
		}
	}
	return found, err
}

// installedPackages reads dpkg's status file.
func installedPackages(status string) map[string]string {
	versions := map[string]string{}
	for paragraph := range strings.SplitSeq(status, "\n\n") {
		field := func(name string) string {
			_, rest, _ := strings.Cut("\n"+paragraph, "\n"+name+": ")
			value, _, _ := strings.Cut(rest, "\n")
			return action.Shorten(value, 100)
		}
		if strings.HasSuffix(field("Status"), " installed") {
			versions[field("Package")] = field("Version")
		}
	}
	return versions
}
