package image

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
)

// scripted has a shell script in place of mmdebstrap, which the local backend's tests run for real.
func scripted(t *testing.T, cache Cache, script string) Builder {
	t.Helper()
	if _, err := cache.TrustBundledKeys(); err != nil {
		t.Fatal(err)
	}
	return Builder{Cache: cache, AsRoot: func(ctx context.Context, argv ...string) *exec.Cmd {
		if argv[0] != "sh" {
			return exec.CommandContext(ctx, argv[0], argv[1:]...)
		}
		return exec.CommandContext(ctx, "sh", "-ec", `cd "$WORK"; `+script)
	}}
}

func TestConcurrentBuildsRunOnceAndAllSeeProgress(t *testing.T) {
	cache, r := Cache(t.TempDir()), recipe(t, "headless")
	b := scripted(t, cache, `echo x >>runs; echo 'I: creating tarball...'; until [ -e go ]; do sleep 0.01; done; touch image/rootfs.tar`)
	var ids [3]ID
	var saw, done sync.WaitGroup
	saw.Add(len(ids))
	for i := range ids {
		done.Go(func() {
			seen := sync.OnceFunc(saw.Done)
			defer seen()
			var stages []string
			id, err := b.Build(t.Context(), r, "", func(stage string, _ float64) {
				stages = append(stages, stage)
				if stage == stagePack {
					seen()
				}
			})
			ids[i] = id
			if err != nil || !slices.Contains(stages, stagePack) {
				t.Errorf("builder %d: %v, after %q", i, err, stages)
			}
		})
	}
	saw.Wait()
	if id := cache.Newest(r.Key()); id != "" {
		t.Errorf("%s is offered before it is finished", id)
	}
	if err := os.WriteFile(cache.path("builds", r.Key(), "go"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	done.Wait()
	runs, _ := os.ReadFile(cache.path("builds", r.Key(), "runs"))
	if id := cache.Newest(r.Key()); string(runs) != "x\n" || id == "" || ids != [3]ID{id, id, id} {
		t.Errorf("runs %q gave %v, and the cache has %q", runs, ids, id)
	}
}

func TestRebuildReplacesOnlyOnSuccess(t *testing.T) {
	cache, r := Cache(t.TempDir()), recipe(t, "headless")
	build := func(after ID, script string) (ID, error) {
		return scripted(t, cache, script).Build(t.Context(), r, after, func(string, float64) {})
	}
	first, err := build("", "echo 1 >image/rootfs.tar")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := build(first, "echo half >image/rootfs.tar; exit 1"); err == nil || cache.Newest(r.Key()) != first {
		t.Errorf("a failed rebuild gave %v and left %q", err, cache.Images())
	}
	second, err := build(first, "echo 2 >>image/rootfs.tar")
	if data, _ := os.ReadFile(cache.Archive(second)); err != nil || string(data) != "2\n" || second == first || len(cache.Images()) != 1 {
		t.Errorf("a rebuild gave %q, %v, and left %q", data, err, cache.Images())
	}
}
