package local

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// The real mmdebstrap meets a mirror that first hangs, and then has nothing.
func TestBuildInterruptedThenFailing(t *testing.T) {
	cache := filepath.Join(t.TempDir(), "a cache")
	b := newBackend(t, cache)
	_, err := image.Cache(cache).TrustBundledKeys()
	must(t, err)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	buildFiles := func() []string {
		found, _ := filepath.Glob(cache + "/v1/builds/*/tmp")
		return found
	}
	building := make(chan map[int]string, 1)
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if ctx.Err() == nil {
			processes := descendants(os.Getpid(), map[int]string{})
			if err := b.Prune(ctx); err != nil || buildFiles() == nil {
				t.Errorf("pruning took the files of a build under way, or failed: %v", err)
			}
			building <- processes
			interrupt()
			<-r.Context().Done()
		}
		http.NotFound(w, r)
	}))
	defer mirror.Close()
	b.opts.Mirror = mirror.URL

	if _, err := b.Prepare(ctx, "headless", false, nil); !errors.Is(err, context.Canceled) {
		t.Fatalf("an interrupted build gave %v", err)
	}
	for pid, born := range <-building {
		testbed.Soon(t, "the build's processes end", func() bool { return pid == os.Getpid() || !alive(pid, born) })
	}
	if buildFiles() == nil {
		t.Error("the interrupted build left nothing to prune")
	}
	must(t, b.Prune(t.Context()))
	if left := buildFiles(); left != nil {
		t.Errorf("pruning left %v", left)
	}

	_, err = b.Prepare(t.Context(), "headless", false, nil)
	if !action.Is(err, action.Failed) || !strings.Contains(err.Error(), "404") || !strings.Contains(err.Error(), "build.log") {
		t.Errorf("got %v, want the cause and the log", err)
	}
	if id, err := b.Current("headless"); id != "" || err != nil {
		t.Errorf("failed builds left the image %q, %v", id, err)
	}
	if left := buildFiles(); left != nil {
		t.Errorf("failed builds left %v", left)
	}
}
