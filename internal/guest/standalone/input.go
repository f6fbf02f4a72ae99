package standalone

import (
	"context"
	"image"
	"sync"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// sharedInput lets viewers and the agent use one [desktop.Input], an event at a time.
type sharedInput struct {
	desktop.Input
	mu sync.Mutex
}

func (s *sharedInput) Move(to image.Point) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Input.Move(to)
}

func (s *sharedInput) Button(b desktop.Button, down bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Input.Button(b, down)
}

func (s *sharedInput) Key(ctx context.Context, key string, down bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.Input.Key(ctx, key, down)
}

func (s *sharedInput) Type(ctx context.Context, text string) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.Input.Type(ctx, text)
}

func (s *sharedInput) Flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.Input.Flush()
}

func (s *sharedInput) Release() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.Input.Release()
}
