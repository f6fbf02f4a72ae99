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

// Until calls check until it is done or fails, or ctx ends. It always calls it once.
// The pause starts at interval, and grows with the wait to 20 times that or 2 s.
func Until(ctx context.Context, interval time.Duration, check func() (done bool, _ error)) error {
	longest := max(interval, min(20*interval, 2*time.Second))
	began := time.Now()
	for {
		done, err := check()
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx) // The check was cut off.
		}
		if done || err != nil {
			return err
		}
		if err := Sleep(ctx, min(interval+time.Since(began)/20, longest)); err != nil {
			return err
		}
	}
}

// Within reports whether a condition came to hold before limit had passed or ctx ended.
func Within(ctx context.Context, limit, interval time.Duration, holds func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return Until(ctx, interval, func() (bool, error) { return holds(), nil }) == nil || holds()
}
