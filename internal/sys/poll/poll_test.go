package poll

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestAWaitEndsWithTheCheckOrTheContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		late, broken := errors.New("late"), errors.New("broken")
		ctx, cancel := context.WithTimeoutCause(t.Context(), time.Minute, late)
		defer cancel()

		calls := 0
		third := func() (bool, error) {
			calls++
			return calls == 3, nil
		}
		if err := Until(ctx, time.Millisecond, third); err != nil || calls != 3 {
			t.Errorf("got %v after %d calls", err, calls)
		}
		if err := Until(ctx, time.Millisecond, func() (bool, error) { return false, broken }); !errors.Is(err, broken) {
			t.Errorf("a failed check gave %v", err)
		}
		if Within(ctx, time.Second, time.Millisecond, func() bool { return false }) {
			t.Error("what never holds held")
		}
		if err := Until(ctx, time.Millisecond, func() (bool, error) { return false, nil }); !errors.Is(err, late) {
			t.Errorf("an endless wait gave %v", err)
		}
	})
}
