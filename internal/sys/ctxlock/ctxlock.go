// Package ctxlock has a mutex whose wait ends with a context.
package ctxlock

import (
	"context"
	"sync"
)

// Mutex is unlocked in its zero value. It must not be copied.
type Mutex struct {
	once sync.Once
	held chan struct{}
}

func (m *Mutex) slot() chan struct{} {
	m.once.Do(func() { m.held = make(chan struct{}, 1) })
	return m.held
}

// Lock waits for the mutex, or returns the cause of the context's end without it.
func (m *Mutex) Lock(ctx context.Context) error {
	select {
	case m.slot() <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Unlock releases the mutex, from any goroutine.
func (m *Mutex) Unlock() { <-m.slot() }

// Do runs work with the mutex held.
func (m *Mutex) Do(ctx context.Context, work func() error) error {
	if err := m.Lock(ctx); err != nil {
		return err
	}
	defer m.Unlock()
	return work()
}

// TryDo runs work with the mutex held, unless someone else holds it.
func (m *Mutex) TryDo(work func()) {
	select {
	case m.slot() <- struct{}{}:
		defer m.Unlock()
		work()
	default:
	}
}
