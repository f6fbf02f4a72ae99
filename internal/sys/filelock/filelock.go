// Package filelock makes processes take turns, by locks on files. A lock ends with its process.
package filelock

import (
	"cmp"
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// ErrLocked says that someone else holds a lock.
var ErrLocked = errors.New("the lock is held")

// TryLock locks a file, which it makes if need be, or fails with [ErrLocked].
// The caller must keep unlock: the garbage collector would close the file.
func TryLock(path string) (unlock func(), _ error) { return tryLock(path, os.O_RDWR|os.O_CREATE) }

func tryLock(path string, flag int) (unlock func(), _ error) {
	lock := flock.New(path, flock.SetFlag(flag))
	got, err := lock.TryLock()
	if !got {
		return nil, cmp.Or(err, ErrLocked)
	}
	return func() { _ = lock.Unlock() }, nil
}

// Lock is [TryLock], but waits for as long as ctx lasts.
func Lock(ctx context.Context, path string) (unlock func(), _ error) {
	err := poll.Until(ctx, 3*time.Millisecond, func() (_ bool, err error) {
		unlock, err = TryLock(path)
		if errors.Is(err, ErrLocked) {
			return false, nil
		}
		return true, err
	})
	return unlock, err
}

// probing keeps one call of Held from taking another for the holder.
var probing sync.Mutex

// Held reports whether a file is locked. It takes a free lock for a moment, so holders must use [Lock].
func Held(path string) bool {
	probing.Lock()
	defer probing.Unlock()
	unlock, err := tryLock(path, os.O_RDWR)
	if err == nil {
		unlock()
	}
	return errors.Is(err, ErrLocked)
}
