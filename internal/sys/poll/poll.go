// Package poll waits for as long as a context lasts.
package poll

import (
	"context"
	"time"
)

// Sleep returns after a time, or earlier with the cause of the context's end.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
