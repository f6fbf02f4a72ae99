package filelock

import (
	"context"
	"errors"
	"path/filepath"
	"testing"
)

func TestOneHolderAtATime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	unlock, err := Lock(t.Context(), path)
	if err != nil || !Held(path) {
		t.Fatalf("the first lock is not held: %v", err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Lock(ended, path); !errors.Is(err, context.Canceled) {
		t.Errorf("a second lock gave %v", err)
	}
	unlock()
	if Held(path) || Held(path+".missing") {
		t.Error("a free lock counts as held")
	}
}
