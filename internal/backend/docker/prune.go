package docker

import (
	"context"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

// Usage asks the engine what this home's machines, volumes, snapshots and images take.
func (b *Backend) Usage(ctx context.Context) (uses []backend.Use, _ error) {
	if !b.used() {
		return nil, nil
	}
	s, err := b.find(ctx)
	if err != nil {
		return nil, err
	}
	var all struct {
		Containers []listed
		Volumes    []volume
		Images     []struct {
			RepoTags         []string
			Size, SharedSize int64
		}
	}
	if err := s.Do(ctx, "GET /system/df", nil, &all); err != nil {
		return nil, err
	}
	for _, id := range names(b.machines) {
		m, _ := b.machine(id)
		if at := slices.IndexFunc(all.Containers, func(c listed) bool { return c.name() == m.Container }); at >= 0 {
			uses = append(uses, backend.Use{Kind: backend.UseMachine, ID: id, Bytes: all.Containers[at].SizeRw})
		}
	}
	for _, v := range all.Volumes {
		if name, ok := strings.CutPrefix(v.Name, s.volume("")); ok {
			uses = append(uses, backend.Use{Kind: backend.UseVolume, ID: name, Bytes: max(v.UsageData.Size, 0)})
		}
	}
	for _, id := range names(b.snapshots) {
		if record, _ := b.snapshot(id); record.Layer || record.Bytes > 0 {
			uses = append(uses, backend.Use{Kind: backend.UseSnapshot, ID: id, Bytes: record.Bytes})
			continue
		}
		for _, i := range all.Images {
			// What other images share with it would not be freed with it.
			if isNamed(i.RepoTags, s.snapshotImage(id)) {
				uses = append(uses, backend.Use{Kind: backend.UseSnapshot, ID: id, Bytes: i.Size - max(i.SharedSize, 0)})
			}
		}
	}
	for _, id := range names(b.images) {
		for _, i := range all.Images {
			if isNamed(i.RepoTags, imageName(id)) {
				uses = append(uses, backend.Use{Kind: backend.UseImage, ID: id, Bytes: i.Size})
			}
		}
	}
	return uses, nil
}

// isNamed looks for an image's name in a report of disk use, where Podman gives only the tag.
func isNamed(repoTags []string, name string) bool {
	_, tag, _ := strings.Cut(name, ":")
	return slices.Contains(repoTags, name) || slices.Contains(repoTags, tag)
}

// Prune removes the images that this home has asked for and would no longer get. The engine
// keeps those that any container needs, and the layers under any snapshot.
func (b *Backend) Prune(ctx context.Context) error {
	if !b.used() {
		return nil
	}
	s, err := b.find(ctx)
	if err != nil {
		return err
	}
	var stale []string
	for _, id := range names(b.images) {
		record, err := b.images.Get(id)
		if err != nil {
			continue // The doctor names it.
		}
		// A template that is gone has no current image.
		_, key, _ := b.recipe(record.Template)
		current, err := s.newest(ctx, key)
		if err != nil {
			return err
		}
		// A snapshot or a fork gives the image a second name, and the engine would then let the first go.
		var known struct{ RepoTags []string }
		if err := s.Do(ctx, "GET /images/"+imageName(id)+"/json", nil, &known); backend.UnlessMissing(err) != nil {
			return err
		}
		if string(current) != id && len(known.RepoTags) < 2 {
			stale = append(stale, id)
		}
	}
	if err := s.dropImages(ctx, templates, func(tag string) bool { return slices.Contains(stale, tag) }); err != nil {
		return err
	}
	left, err := s.tags(ctx, templates)
	for _, id := range stale {
		if err == nil && !slices.Contains(left, id) {
			err = b.images.Delete(id)
		}
	}
	return err
}
