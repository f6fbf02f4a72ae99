package docker

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/url"
	"os"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/image"
)

// build has the engine build a recipe, over the engine's own network.
func (b *Backend) build(ctx context.Context, s session, r image.Recipe, id image.ID, progress backend.Progress) error {
	base := cmp.Or(b.opts.Base, image.DockerBase)
	args, _ := json.Marshal(map[string]string{"BASE": base, "MIRROR": b.opts.Mirror})
	// The engine's cache of steps would hold back Debian's updates.
	query := url.Values{"t": {imageName(string(id))}, "buildargs": {string(args)}, "nocache": {"1"}, "forcerm": {"1"}}
	log := image.NewInstallLog(progress.Report)
	progress.Report("fetching the base image", 0.01)
	err := s.Follow(ctx, "POST /build?"+query.Encode(), tarOf(r.DockerContext(), 0o644), func(text string) { _, _ = io.WriteString(log, text) })
	if err == nil || ctx.Err() != nil {
		return err
	}
	path := b.path("build-" + r.Template + ".log")
	_ = os.WriteFile(path, []byte(log.String()), 0o600) // The error has the gist of it.
	if !strings.Contains(log.String(), "COPY dpkg.cfg") {
		return action.Errorf(action.Failed, "the engine did not get the base image %s: %s", base, action.AsError(err).Message).
			Then("pull it yourself, or set docker_base to a Debian %s image that the engine has", image.Suite)
	}
	return action.Errorf(action.Failed, "building the %s image failed: %s", r.Template, log.Cause()).
		Then("read %s, then run `cubicle image build %s`", path, r.Template)
}
