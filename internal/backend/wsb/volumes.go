package wsb

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/backend"
)

// volumePrefix keeps a volume's name, such as nul, from being that of a device.
const volumePrefix = "v-"

// Volumes implements [backend.Mounter].
func (b *Backend) Volumes(context.Context) ([]string, error) {
	all, err := backend.Names(b.path("volumes"))
	for i, name := range all {
		all[i] = strings.TrimPrefix(name, volumePrefix)
	}
	return all, err
}

// DeleteVolume implements [backend.Mounter].
func (b *Backend) DeleteVolume(_ context.Context, name string) error {
	return os.RemoveAll(b.path("volumes", volumePrefix+name))
}

// Usage measures the volumes, which are all that outlasts a Sandbox.
func (b *Backend) Usage(ctx context.Context) (uses []backend.Use, _ error) {
	names, err := b.Volumes(ctx)
	for _, name := range names {
		bytes := backend.FolderBytes(b.path("volumes", volumePrefix+name))
		uses = append(uses, backend.Use{Kind: backend.UseVolume, ID: name, Bytes: bytes})
	}
	return uses, cmp.Or(err, ctx.Err())
}
