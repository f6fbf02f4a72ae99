package kubernetes

import (
	"context"
	"log/slog"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/image"
)

// lookupLife is how long the warm pool goes by what the registry last said.
const lookupLife = time.Minute

type lookup struct {
	image string
	err   error
	at    time.Time
}

// Prepare builds nothing. It returns the image that `cubicle image push` last put in the repository.
func (b *Backend) Prepare(ctx context.Context, template string, rebuild bool, _ backend.Progress) (string, error) {
	if rebuild {
		return "", action.Errorf(action.Unsupported, "a cluster builds no image").Then("run `cubicle image push %s --rebuild` on a Linux host", template)
	}
	found, err := b.lookUp(ctx, template)
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	b.images.Store(template, lookup{found, err, time.Now()})
	return found, err
}

// Current asks the registry once a minute at most.
func (b *Backend) Current(template string) (string, error) {
	stored, _ := b.images.Load(template)
	if last, known := stored.(lookup); known && time.Since(last.at) < lookupLife {
		return last.image, last.err
	}
	return b.Prepare(context.Background(), template, false, nil)
}

func (b *Backend) lookUp(ctx context.Context, template string) (string, error) {
	if _, err := image.FindRecipe(b.opts.Home, template, nil); err != nil {
		return "", err
	}
	repository, err := image.ParseRepository(b.opts.Images)
	if err != nil {
		return "", err
	}
	pinned, err := repository.Find(ctx, template)
	if !action.Is(err, action.Unavailable) {
		return pinned, err
	}
	// Nodes often have a way in that the daemon lacks.
	slog.Debug("an image goes by its tag", "template", template, "error", err)
	return repository.Latest(template), nil
}
