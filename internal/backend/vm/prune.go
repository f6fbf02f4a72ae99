//go:build unix

package vm

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/image"
)

// Usage counts a template's states with its image.
func (b *Backend) Usage(ctx context.Context) (uses []backend.Use, _ error) {
	states := map[string]int64{}
	for _, state := range b.states() {
		record, _ := state.record()
		states[record.Image] += backend.FolderBytes(string(state))
	}
	for _, kind := range [][2]string{{"machines", backend.UseMachine}, {"snapshots", backend.UseSnapshot}, {"images", backend.UseImage}} {
		for _, d := range b.folders(kind[0]) {
			if id := filepath.Base(string(d)); filepath.Ext(id) == "" {
				uses = append(uses, backend.Use{Kind: kind[1], ID: id, Bytes: backend.FolderBytes(string(d)) + states[id]})
			}
		}
	}
	return uses, ctx.Err()
}

// Prune also deletes the templates' states, but for the one last used.
func (b *Backend) Prune(ctx context.Context) error {
	err := b.collectImages(ctx)
	b.booting.TryDo(func() {
		if all := b.states(); len(all) > 0 {
			latest, _ := all[0].record()
			b.dropStates(latest.Agent, 1)
		}
	})
	return err
}

// collectImages deletes the images that no disk needs and that new machines would not get.
func (b *Backend) collectImages(ctx context.Context) error {
	return b.images.Do(ctx, func() (err error) {
		needed := map[string]bool{b.currentWindows(): true}
		for _, d := range b.disks() {
			record, err := d.record()
			if err != nil && !action.Is(err, action.NotFound) {
				return nil // It may need any of them.
			}
			needed[record.Image] = true
		}
		pinned := image.List(b.path("images"))
		if len(pinned) == 0 {
			return nil
		}
		for _, recipe := range image.Recipes(b.opts.Home, b.opts.Packages) {
			needed[string(b.current(recipe))] = true
		}
		for _, id := range pinned {
			if !needed[string(id)] {
				err = errors.Join(err, disk(b.path("images", string(id))).remove())
			}
		}
		for _, state := range b.states() {
			if record, failure := state.record(); failure == nil && !needed[record.Image] {
				err = errors.Join(err, os.RemoveAll(string(state)))
			}
		}
		return err
	})
}
