package backend

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestWhatLingersEndsOnceAfterItsLastUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const linger = 5 * time.Second
		var locks Locks
		ended := 0
		use := func() (release func()) {
			release = locks.Use("one", linger)
			lock := locks.Lock("one")
			defer lock.Unlock()
			lock.WhenIdle = func() { ended++ }
			return release
		}
		wantAfter := func(wait time.Duration, want int) {
			t.Helper()
			time.Sleep(wait)
			synctest.Wait()
			defer locks.Lock("one").Unlock()
			if ended != want {
				t.Fatalf("it has ended %d times, want %d", ended, want)
			}
		}

		first, second := use(), use()
		first()
		locks.Close()
		wantAfter(2*linger, 0)

		// Each use starts the wait again.
		second()
		wantAfter(linger-time.Second, 0)
		use()()
		wantAfter(linger-time.Second, 0)
		wantAfter(time.Second, 1)

		use()()
		locks.Close()
		wantAfter(0, 2)
		wantAfter(2*linger, 2)
	})
}
