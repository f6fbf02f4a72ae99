package bundle

import (
	"archive/tar"
	"bufio"
	"context"
	_ "embed"
	"fmt"
	"io"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/fleet"
	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/store"
)

//go:embed apt.sh
var aptScript string

const (
	// aptDir is where a guest gets its part of Debian's archives.
	aptDir = "/var/cache/cubicle-bundle"
	// The guest says which packages it lacks, so these bound what it can have fetched.
	maxPackages, maxPackageBytes = 1500, 2 << 30
	installTime                  = time.Hour
)

// installation puts bundles into a guest that may have no network: the host fetches
// Debian's lists and packages, and the guest's apt checks and installs them.
type installation struct {
	*fleet.Config
	record  store.Computer
	session *link.Session
	job     *dispatch.Job
}

// openArchives fetches the lists of the archives that the computer's bundles come from.
func (in installation) openArchives(ctx context.Context) (*image.Archives, error) {
	var built map[string]string
	// An OCI image is a stranger's work, and may name any address.
	recipe, err := image.FindRecipe(in.Home, in.record.Spec.Template, nil)
	if reader, ok := in.Backends[in.record.Backend].(backend.ImageReader); ok && in.Mirror.URL == "" && err == nil && recipe.OCI == nil {
		built, err = reader.ReadImage(ctx, in.record.Spec.Image, image.SourceFiles...)
		if backend.UnlessMissing(err) != nil {
			return nil, err
		}
	}
	return in.Mirror.Open(ctx, built)
}

func (in installation) install(ctx context.Context, bundles []action.Bundle) error {
	ctx, cancel := context.WithTimeout(ctx, installTime)
	defer cancel()
	var packages []string
	settings := map[string]string{}
	for _, b := range bundles {
		packages = append(packages, b.Packages...)
		for name, text := range b.Files {
			if own, inHome := strings.CutPrefix(name, "~/"); inHome {
				settings["home/"+own] = text
			} else {
				settings["files/"+name] = text
			}
		}
	}
	var present bool
	if err := in.step(ctx, "check", packages, nil, nil, func(line string) { present = line == "present" }); err != nil || present {
		return err
	}
	in.job.Report("reading Debian's package lists", 0.05)
	archives, err := in.openArchives(ctx)
	if err != nil {
		return err
	}
	var sources strings.Builder
	for _, suite := range archives.Suites {
		fmt.Fprintf(&sources, "deb file:%s/%s %[2]s main\n", aptDir, suite)
	}
	var wanted []string
	err = in.step(ctx, "plan", packages, archives.Lists, map[string]string{"sources.list": sources.String()}, func(line string) {
		if rest, ok := strings.CutPrefix(line, "'file:"+aptDir+"/"); ok && len(wanted) <= maxPackages {
			name, _, _ := strings.Cut(rest, "'")
			name, _ = url.PathUnescape(name) // Fetch refuses what is left of a bad one.
			wanted = append(wanted, name)
		}
	})
	if err != nil {
		return err
	}
	debs, err := in.fetch(ctx, archives, wanted)
	if err != nil {
		return err
	}
	return in.step(ctx, "install", packages, debs, settings, func(line string) {
		if fields := strings.Split(line, ":"); len(fields) > 3 && fields[0] == "pmstatus" {
			if percent, err := strconv.ParseFloat(fields[2], 64); err == nil && percent >= 0 && percent <= 100 {
				in.job.Report("installing packages", 0.4+0.006*percent)
			}
		}
	})
}

func (in installation) fetch(ctx context.Context, archives *image.Archives, wanted []string) (map[string]string, error) {
	tooMuch := action.Errorf(action.LimitExceeded, "the computer asks for over %d packages or %s", maxPackages, action.ByteCount(maxPackageBytes))
	if len(wanted) > maxPackages {
		return nil, tooMuch
	}
	paths := make([]string, len(wanted))
	var fetched, total atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for i, name := range wanted {
		group.Go(func() (err error) {
			if paths[i], err = archives.Fetch(ctx, name); err != nil {
				return err
			}
			if info, err := os.Stat(paths[i]); err == nil && total.Add(info.Size()) > maxPackageBytes {
				return tooMuch
			}
			in.job.Report("downloading packages", 0.15+0.25*float64(fetched.Add(1))/float64(len(wanted)))
			return nil
		})
	}
	err := group.Wait()
	debs := map[string]string{}
	for i, name := range wanted {
		debs[name] = paths[i]
	}
	return debs, err
}

// step runs a part of apt.sh as root, with some of the host's files and some texts as a tar stream.
func (in installation) step(ctx context.Context, name string, packages []string, files, texts map[string]string, each func(line string)) error {
	stdin, feed := io.Pipe()
	printed, stdout := io.Pipe()
	var group errgroup.Group
	group.Go(func() error { return feed.CloseWithError(pack(feed, files, texts)) })
	group.Go(func() error {
		for lines := bufio.NewScanner(printed); lines.Scan(); {
			each(lines.Text())
		}
		_, _ = io.Copy(io.Discard, printed) // A line that is too long must not cut an installation off.
		return printed.Close()
	})
	err := fleet.RunInGuest(ctx, in.session, stdin, stdout, append([]string{"sh", "-c", aptScript, "apt.sh", aptDir, name}, packages...)...)
	_ = stdin.Close()
	_ = stdout.Close()
	_ = group.Wait()
	return err
}

func pack(to io.Writer, files, texts map[string]string) error {
	archive := tar.NewWriter(to)
	add := func(name string, size int64, body io.Reader) error {
		if err := archive.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: size, ModTime: time.Now().Add(-time.Minute)}); err != nil {
			return err
		}
		_, err := io.Copy(archive, body)
		return err
	}
	for name, text := range texts {
		if err := add(name, int64(len(text)), strings.NewReader(text)); err != nil {
			return err
		}
	}
	for name, path := range files {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		info, err := file.Stat()
		if err == nil {
			err = add(name, info.Size(), file)
		}
		_ = file.Close()
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
