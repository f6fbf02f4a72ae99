package fleet

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	// maxListing bounds the memory that one disk's list of files takes, and fileCost is a file's share beside its names.
	maxListing, fileCost = 256 << 20, 160
	packageList          = "/var/lib/dpkg/status"
)

// diff compares a snapshot with a computer, or with another snapshot.
func (f *Fleet) diff(ctx context.Context, r *action.SnapshotRequest, room int) (*action.Reply, error) {
	name, other := r.Name, "snapshot "+r.To
	var after backend.Disk
	var afterBackend backend.Snapshotter
	if r.To != "" && name != "" {
		to, b, release, err := f.borrow(ctx, r.To)
		if err != nil {
			return nil, err
		}
		defer release()
		after.Snapshot, afterBackend = to.ID, b
	} else if r.To != "" {
		return nil, action.Errorf(action.Invalid, "to needs a snapshot to be compared with").Then("give name")
	} else {
		var c *computer
		var err error
		if name, c, err = f.pair(ctx, r); err != nil {
			return nil, err
		}
		record := f.recordOf(c)
		if afterBackend, err = f.snapshotter(record.Backend); err != nil {
			return nil, err
		}
		after.Machine, other = record.Spec.ID, "computer "+c.name
	}
	s, b, release, err := f.borrow(ctx, name)
	if err != nil {
		return nil, err
	}
	defer release()
	var was, is contents
	var group sync.WaitGroup
	group.Go(func() { was = readContents(ctx, b, backend.Disk{Snapshot: s.ID}, r.Path) })
	is = readContents(ctx, afterBackend, after, r.Path)
	if group.Wait(); was.err != nil || is.err != nil {
		return nil, cmp.Or(was.err, is.err)
	}
	files := diffFiles(was.files, is.files)
	var packages []action.Difference
	if was.packages != nil && is.packages != nil {
		packages = diffPackages(was.packages, is.packages)
	}
	reply := snapshotReply(s, "From snapshot %s to %s: %s in files, %d in packages.", s.Name, other, action.Plural(len(files), "difference"), len(packages))
	if r.Path != "" {
		reply = snapshotReply(s, "From snapshot %s to %s: %s under %s.", s.Name, other, action.Plural(len(files), "difference"), action.Quote(r.Path))
	} else if was.packages == nil || is.packages == nil {
		reply.Notef("Packages were not compared, since %s cannot be read.", packageList)
	}
	room -= 500
	result := &action.Diff{}
	var used int
	result.Packages, used = fitting(packages, room/2)
	result.Files, _ = fitting(files, room-used)
	result.LeftOut = len(packages) + len(files) - len(result.Packages) - len(result.Files)
	reply.Result.(*action.SnapshotResult).Diff = result
	return reply, nil
}

// fitting returns as many of the first differences as fit in room bytes of text.
func fitting(all []action.Difference, room int) (some []action.Difference, used int) {
	some = []action.Difference{}
	for _, d := range all {
		size := len(d.Text()) + len("package \n")
		if used+size > room {
			break
		}
		some, used = append(some, d), used+size
	}
	return some, used
}

// contents is what a diff reads of one disk.
type contents struct {
	files map[string]backend.File
	// packages holds versions by name. It is nil if they were not read.
	packages map[string]string
	err      error
}

func readContents(ctx context.Context, b backend.Snapshotter, disk backend.Disk, folder string) contents {
	c := contents{files: map[string]backend.File{}}
	under, size := strings.TrimSuffix(path.Clean("/"+folder), "/")+"/", 0
	c.err = b.Walk(ctx, disk, func(file backend.File) error {
		if !strings.HasPrefix(file.Path+"/", under) || strings.HasPrefix(file.Path+"/", link.StateDir+"/") {
			return nil
		}
		if size += fileCost + len(file.Path) + len(file.Target); size > maxListing {
			return action.Errorf(action.LimitExceeded, "a disk has too many files to compare: over %d", len(c.files)).Then("give path to compare one folder")
		}
		c.files[file.Path] = file
		return nil
	})
	if folder == "" {
		if status, err := readFile(ctx, b, disk, packageList, 64<<20); err == nil {
			c.packages = installedPackages(string(status))
		}
	}
	return c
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

func diffPackages(was, is map[string]string) (all []action.Difference) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(is))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		before, had := was[name]
		after, has := is[name]
		switch {
		case !had:
			all = append(all, action.Difference{Kind: action.Added, Name: name, Detail: action.Quote(after)})
		case !has:
			all = append(all, action.Difference{Kind: action.Deleted, Name: name, Detail: action.Quote(before)})
		case before != after:
			all = append(all, action.Difference{Kind: action.Changed, Name: name, Detail: action.Quote(before) + " to " + action.Quote(after)})
		}
	}
	return all
}

// diffFiles lists a folder that came or went as one difference, and the user's own files first.
func diffFiles(was, is map[string]backend.File) []action.Difference {
	all := append(onlyIn(is, was, action.Added), onlyIn(was, is, action.Deleted)...)
	for name, before := range was {
		if after, has := is[name]; has && howChanged(before, after) != "" {
			all = append(all, action.Difference{Kind: action.Changed, Name: shownName(after), Detail: howChanged(before, after)})
		}
	}
	slices.SortFunc(all, func(a, b action.Difference) int {
		return cmp.Or(interest(a.Name)-interest(b.Name), strings.Compare(a.Name, b.Name))
	})
	return all
}

func onlyIn(these, others map[string]backend.File, kind string) (all []action.Difference) {
	alone := func(name string) bool {
		_, here := these[name]
		_, there := others[name]
		return here && !there
	}
	within := map[string]int{}
	for name, file := range these {
		if !alone(name) {
			continue
		}
		top := name
		for alone(path.Dir(top)) && top != "/" {
			top = path.Dir(top)
		}
		if within[top] += 0; !file.Mode.IsDir() {
			within[top]++
		}
	}
	for name, count := range within {
		d := action.Difference{Kind: kind, Name: shownName(these[name])}
		if these[name].Mode.IsDir() {
			d.Detail = action.Plural(count, "file")
		}
		all = append(all, d)
	}
	return all
}

func shownName(file backend.File) string {
	if file.Mode.IsDir() {
		return action.Shorten(file.Path, 300) + "/"
	}
	return action.Shorten(file.Path, 300)
}

func howChanged(was, is backend.File) string {
	var how []string
	if was.Mode != is.Mode {
		how = append(how, fmt.Sprintf("%v to %v", was.Mode, is.Mode))
	}
	if was.UID != is.UID || was.GID != is.GID {
		how = append(how, fmt.Sprintf("owner %d:%d to %d:%d", was.UID, was.GID, is.UID, is.GID))
	}
	switch kind := is.Mode.Type(); {
	case kind != was.Mode.Type():
	case kind == fs.ModeSymlink && was.Target != is.Target:
		how = append(how, "now a link to "+action.Quote(action.Shorten(is.Target, 200)))
	case kind == 0 && was.Size != is.Size:
		how = append(how, fmt.Sprintf("%d to %d bytes", was.Size, is.Size))
	case kind == 0 && !was.Modified.Equal(is.Modified):
		how = append(how, "written")
	}
	return strings.Join(how, ", ")
}

// interest ranks a path: work first, then settings and software, and last what programs write by themselves.
func interest(name string) int {
	under := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	}
	switch {
	case under(link.Workspace + "/"):
		return 0
	case under(link.UserHome+"/.cache/", link.UserHome+"/.config/chromium/", "/var/", "/tmp/"):
		return 3
	case under(link.UserHome+"/", "/etc/"):
		return 1
	}
	return 2
}
