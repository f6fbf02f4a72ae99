package image

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"github.com/cubicle-computer/cubicle/action"
)

// OCI is a container image, in a registry or in a tarball as `docker save` writes.
type OCI struct {
	Reference, Tarball string
	// stamp tells one content of the tarball from the next.
	stamp string
}

// findOCI reads the image of a template in dir.
func findOCI(dir, image string) (*OCI, error) {
	if !strings.HasSuffix(strings.ToLower(image), ".tar") {
		_, err := name.ParseReference(image)
		return &OCI{Reference: image}, err
	}
	if !filepath.IsAbs(image) {
		image = filepath.Join(dir, image)
	}
	info, err := os.Stat(image)
	if err != nil {
		return nil, err
	}
	return &OCI{Tarball: image, stamp: fmt.Sprint(info.Size(), info.ModTime().UnixNano())}, nil
}

func (o *OCI) open(ctx context.Context) (v1.Image, error) {
	if o.Tarball != "" {
		return tarball.ImageFromPath(o.Tarball, nil)
	}
	ref, err := name.ParseReference(o.Reference)
	if err != nil {
		return nil, err
	}
	platform := remote.WithPlatform(v1.Platform{OS: "linux", Architecture: runtime.GOARCH})
	return remote.Image(ref, append(access(ctx), platform)...)
}

// WriteRoot writes the image to a tar file, as one root file system fitted out to be a computer.
func (o *OCI) WriteRoot(ctx context.Context, archive string, progress func(stage string, done float64)) error {
	progress("fetching the OCI image", 0.05)
	err := o.writeRoot(ctx, archive, progress)
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return action.Errorf(action.Failed, "the OCI image %s cannot be used: %.500s", o.Reference+o.Tarball, err.Error()).
		Then("check the image in the template's %s; a private registry takes `docker login`", ownFile)
}

// flatten writes the image's layers as one tar stream, and returns its variables.
func (o *OCI) flatten(ctx context.Context, to io.Writer) (env []string, _ error) {
	img, err := o.open(ctx)
	if err != nil {
		return nil, err
	}
	config, err := img.ConfigFile()
	if err != nil {
		return nil, err
	}
	if config.OS != "linux" || config.Architecture != runtime.GOARCH {
		return nil, fmt.Errorf("it is for %s/%s, and computers here are linux/%s", config.OS, config.Architecture, runtime.GOARCH)
	}
	flat := mutate.Extract(img)
	defer flat.Close()
	defer context.AfterFunc(ctx, func() { _ = flat.Close() })()
	_, err = io.Copy(to, flat)
	return config.Config.Env, err
}

func (o *OCI) writeRoot(ctx context.Context, archive string, progress func(string, float64)) error {
	spool, err := os.Create(archive + ".layers")
	if err != nil {
		return err
	}
	defer func() { _, _ = spool.Close(), os.Remove(spool.Name()) }()
	env, err := o.flatten(ctx, spool)
	if err != nil {
		return err
	}
	progress(stageSetup, 0.8)
	root, err := readRoot(spool)
	if err == nil {
		err = root.fitOut(env)
	}
	if err != nil {
		return err
	}
	file, err := os.Create(archive)
	if err != nil {
		return err
	}
	return errors.Join(root.write(file), file.Sync(), file.Close())
}
