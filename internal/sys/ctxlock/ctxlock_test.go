package ctxlock

import (
	"context"
	"errors"
	"testing"
)

func TestAWaiterLeavesWithItsContext(t *testing.T) {
	var m Mutex
	gone := errors.New("gone")
	ctx, cancel := context.WithCancelCause(t.Context())
	err := m.Do(ctx, func() error {
		m.TryDo(func() { t.Error("the mutex was held twice") })
		go cancel(gone)
		return m.Lock(ctx)
	})
	free := false
	m.TryDo(func() { free = true })
	if !errors.Is(err, gone) || !free {
		t.Errorf("got %v, want the context's cause and a free mutex", err)
	}
}
