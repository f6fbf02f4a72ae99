package snapshot

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// compare lists the differences between two disks. Packages are compared only if both lists were read.
func compare(was, is inventory) (files, packages []action.Difference) {
	if was.Packages != nil && is.Packages != nil {
		packages = diffPackages(was.Packages, is.Packages)
	}
	return diffFiles(was.Files, is.Files), packages
}

// fitDiff shows as many differences as fit in room bytes of text, and counts the rest of total as left out.
func fitDiff(files, packages []action.Difference, total, room int) *action.Diff {
	var diff action.Diff
	var used int
	diff.Packages, used = fitting(packages, room/2)
	diff.Files, _ = fitting(files, room-used)
	diff.LeftOut = total - len(diff.Packages) - len(diff.Files)
	return &diff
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
		count := within[top]
		if !file.Mode.IsDir() {
			count++
		}
		within[top] = count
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
	case kind == 0 && !was.SameTime(is):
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
