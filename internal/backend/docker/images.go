package docker

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/image"
)

// templates is the repository of built images, which all homes share. Their tags are their ids.
const templates = "cubicle"

// repository names localhost as the registry, so that no engine looks for a missing image on a public one.
func repository(name string) string { return "localhost/" + name }

func imageName(id string) string { return repository(templates) + ":" + id }

// tags returns a repository's tags, sorted.
func (s session) tags(ctx context.Context, name string) (tags []string, _ error) {
	var images []struct{ RepoTags []string }
	err := s.Do(ctx, "GET /images/json?filters="+url.QueryEscape(`{"reference":["`+repository(name)+`"]}`), nil, &images)
	for _, i := range images {
		for _, full := range i.RepoTags {
			if tag, ok := strings.CutPrefix(full, repository(name)+":"); ok {
				tags = append(tags, tag)
			}
		}
	}
	slices.Sort(tags)
	return slices.Compact(tags), err
}

// dropImages removes the chosen images of a repository, but for those that a container needs.
func (s session) dropImages(ctx context.Context, name string, chosen func(tag string) bool) error {
	tags, err := s.tags(ctx, name)
	for _, tag := range tags {
		if !chosen(tag) {
			continue
		}
		if err := s.Do(ctx, "DELETE /images/"+repository(name)+":"+tag, nil, nil); !action.Is(err, action.Exists) && backend.UnlessMissing(err) != nil {
			return err
		}
	}
	return err
}

// recipe returns a template's recipe, and the key of its images.
func (b *Backend) recipe(template string) (image.Recipe, string, error) {
	r, err := image.FindRecipe(b.opts.Home, template, b.opts.Packages)
	keyed := r
	if b.opts.Base != "" && r.OCI == nil {
		keyed.Script = slices.Concat(r.Script, []byte(b.opts.Base))
	}
	return r, keyed.Key(), err
}

// newest returns the engine's latest image with a key, or "".
func (s session) newest(ctx context.Context, key string) (newest image.ID, _ error) {
	tags, err := s.tags(ctx, templates)
	for _, tag := range tags {
		if id := image.ID(tag); id.Key() == key {
			newest = id
		}
	}
	return newest, err
}

// cached returns the cache's latest image with a key, if the engine can run it.
func (b *Backend) cached(s session, key string) image.ID {
	if s.Version.Arch != runtime.GOARCH {
		return ""
	}
	return image.Cache(b.opts.Cache).Newest(key)
}

// Current returns the image that a new machine would get, or "" if the engine has none yet, or is stopped.
func (b *Backend) Current(template string) (string, error) {
	_, key, err := b.recipe(template)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	s, err := b.find(ctx)
	if err != nil {
		return "", nil //nolint:nilerr // Prepare starts the engine, or says why it cannot.
	}
	id, err := s.newest(ctx, key)
	if id < b.cached(s, key) {
		id = ""
	}
	return string(id), err
}

// Prepare finds the template's image in the engine, imports it from the cache, or builds it.
func (b *Backend) Prepare(ctx context.Context, template string, rebuild bool, progress backend.Progress) (string, error) {
	recipe, key, err := b.recipe(template)
	if err != nil {
		return "", err
	}
	s, err := b.wakeReporting(ctx, progress)
	if err != nil {
		return "", err
	}
	// This is cheaper to learn before a build than after it.
	if _, err := backend.AgentFor(b.opts.Agent, "linux", s.Version.Arch); err != nil {
		return "", err
	}
	id, err := s.newest(ctx, key)
	switch cached := b.cached(s, key); {
	case err != nil:
	case recipe.OCI != nil && (rebuild || id == "" && cached == ""):
		id = image.NewID(key)
		err = b.importOCI(ctx, s, recipe.OCI, id, progress)
	case rebuild || id == "" && cached == "":
		id = image.NewID(key)
		err = b.build(ctx, s, recipe, id, progress)
	case cached > id:
		id = cached
		progress.Report("importing the image", 0.5)
		err = s.importImage(ctx, image.Cache(b.opts.Cache).Archive(id), imageName(string(id)))
	}
	if err != nil {
		return "", err
	}
	return string(id), b.images.Put(string(id), imageRecord{template})
}

type imageRecord struct {
	Template string `json:"template"`
}

func (s session) importImage(ctx context.Context, archive, name string) error {
	// Podman never deletes its copy of an upload, so it is asked to read the archive where it lies. It may not see it.
	if s.Version.Podman() {
		err := s.Follow(ctx, "POST /images/create?fromSrc="+url.QueryEscape(archive)+"&"+repoAndTag(name), nil, func(string) {})
		if err == nil || ctx.Err() != nil {
			return err
		}
	}
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	return s.Follow(ctx, "POST /images/create?fromSrc=-&"+repoAndTag(name), file, func(string) {})
}

// importOCI goes round the engine's own pull, so that an image is fitted out the same on every backend.
func (b *Backend) importOCI(ctx context.Context, s session, oci *image.OCI, id image.ID, progress backend.Progress) error {
	if s.Version.Arch != runtime.GOARCH {
		return action.Errorf(action.Unsupported, "OCI images are fetched for this host's CPU, %s, and the engine has %s", runtime.GOARCH, s.Version.Arch).
			Then("use a template that is built from packages")
	}
	scratch, err := os.MkdirTemp(b.opts.Home, "oci-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	archive := filepath.Join(scratch, "rootfs.tar")
	if err := oci.WriteRoot(ctx, archive, progress.Report); err != nil {
		return err
	}
	return s.importImage(ctx, archive, imageName(string(id)))
}

func repoAndTag(name string) string {
	repo, tag, _ := strings.Cut(name, ":")
	return url.Values{"repo": {repo}, "tag": {tag}}.Encode()
}

func (s session) tag(ctx context.Context, image, name string) error {
	return s.Do(ctx, "POST /images/"+image+"/tag?"+repoAndTag(name), nil, nil)
}
