package backend

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

const (
	// cleanWait is how long a caller waits for a deletion, and closeWait how long a process that is leaving does.
	cleanWait = 3 * time.Second
	closeWait = 20 * time.Second
)

// Cleaner lets a slow deletion go on after its caller has. Its zero value is ready. What it is given must be work that a later process takes up again.
type Cleaner struct {
	once    sync.Once
	life    context.Context
	cancel  context.CancelFunc
	working sync.WaitGroup
}

func (c *Cleaner) init() { c.life, c.cancel = context.WithCancel(context.Background()) }

// Start begins work. The channel gives its error.
func (c *Cleaner) Start(work func(context.Context) error) <-chan error {
	c.once.Do(c.init)
	done := make(chan error, 1)
	c.working.Go(func() {
		err := work(c.life)
		if err != nil {
			slog.Warn("a deletion failed", "error", err)
		}
		done <- err
	})
	return done
}

// Do begins work, and returns its error if it ends within a few seconds.
func (c *Cleaner) Do(work func(context.Context) error) error {
	select {
	case err := <-c.Start(work):
		return err
	case <-time.After(cleanWait):
		return nil
	}
}

// Close gives what is under way a while to finish, and then ends it.
func (c *Cleaner) Close() {
	c.once.Do(c.init)
	defer time.AfterFunc(closeWait, c.cancel).Stop()
	c.working.Wait()
}
