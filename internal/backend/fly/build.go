package fly

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	registry  = "registry.fly.io/"
	buildTime = 45 * time.Minute
)

// Prepare sets up the account, and has Fly's builder build the template unless it has for this app.
func (b *Backend) Prepare(ctx context.Context, template string, rebuild bool, progress backend.Progress) (string, error) {
	recipe, err := image.FindRecipe(b.opts.Home, template, b.opts.Packages)
	if err != nil {
		return "", err
	}
	if recipe.OCI != nil {
		return "", action.Errorf(action.Unsupported, "the template %s is an OCI image, and Fly builds only recipes", template).
			Then("use headless or desktop, with fly_image for another Debian base")
	}
	progress.Report("setting up Fly", 0)
	name, err := b.app(ctx)
	if err != nil {
		return "", err
	}
	base := cmp.Or(b.opts.Image, image.DockerBase)
	key := name + " " + base + " " + recipe.Key()
	app, err := b.remembered()
	if err != nil || app.Images[key] != "" && !rebuild {
		return app.Images[key], err
	}
	built, err := b.build(ctx, name, base, recipe, progress)
	if err != nil {
		return "", err
	}
	return built, b.changeImages(func(images map[string]string) { images[key] = built })
}

// changeImages edits the images that the home remembers. [Backend.Prepare] builds again any that is taken out.
func (b *Backend) changeImages(change func(images map[string]string)) error {
	b.settingUp.Lock()
	defer b.settingUp.Unlock()
	app, err := b.remembered()
	if err != nil {
		return err
	}
	change(app.Images)
	return b.apps().Put(appName, app)
}

func (b *Backend) agent(ctx context.Context) (link.Agent, error) {
	path, err := b.GuestAgent(ctx)
	if err != nil {
		return link.Agent{}, err
	}
	return link.ReadAgent(path)
}

// build deploys nothing. The image's tag is never used again, and names the agent in it.
func (b *Backend) build(ctx context.Context, app, base string, recipe image.Recipe, progress backend.Progress) (string, error) {
	agent, err := b.agent(ctx)
	if err != nil {
		return "", err
	}
	cli, err := b.CLI(ctx)
	if err == nil {
		err = os.MkdirAll(b.path(), 0o700)
	}
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(b.path(), "build-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	if err := layOut(dir, app, agent.Path, recipe); err != nil {
		return "", err
	}
	bounded, cancel := context.WithTimeout(ctx, buildTime)
	defer cancel()
	progress.Report("building on Fly", 0.01)
	tag := recipe.Key() + "-" + agent.Build + "-" + strings.ToLower(rand.Text()[:6])
	log := image.NewInstallLog(progress.Report)
	err = b.flyctl(bounded, cli, dir, log, log, "deploy", "--app", app, "--config", "fly.toml", "--remote-only", "--build-only", "--push", "--no-cache",
		"--image-label", tag, "--build-arg", "BASE="+base)
	if err == nil || ctx.Err() != nil {
		return registry + app + ":" + tag, context.Cause(ctx)
	}
	path, said := b.path("build-"+recipe.Template+".log"), b.scrub(log.String())
	_ = os.WriteFile(path, []byte(said), 0o600) // The error has the gist of it.
	return "", action.Errorf(action.Failed, "Fly did not build the %s image (%v): %s",
		recipe.Template, err, strings.ToValidUTF8(said[max(len(said)-600, 0):], "")).
		Then("read %s, then run `cubicle image build %s`", path, recipe.Template)
}

// layOut writes the build's context.
func layOut(dir, app, agent string, recipe image.Recipe) (err error) {
	files := recipe.DockerContext()
	files["Dockerfile"] = fmt.Appendf(nil, "%sCOPY --chmod=755 cubicle %s\n", files["Dockerfile"], link.AgentPath)
	files["fly.toml"] = fmt.Appendf(nil, "app = %q\n", app)
	if files["cubicle"], err = os.ReadFile(agent); err != nil {
		return err
	}
	for name, data := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600)); err != nil {
			return err
		}
	}
	// These modes become the image's, whatever the operator's umask.
	return filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if d.IsDir() {
			return os.Chmod(path, 0o755)
		}
		return os.Chmod(path, 0o644)
	})
}
