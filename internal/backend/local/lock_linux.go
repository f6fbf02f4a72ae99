package local

import (
	"context"
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// The hold lock is no filelock: it belongs to an open file that passes to the holder, and it is
// tested without being taken. Holders outlive upgrades, so its kind cannot change.

// takeHoldLock waits for the last holder's lock to end. Closing the file releases this process's share of it.
func (m machine) takeHoldLock(ctx context.Context) (*os.File, error) {
	f, err := os.OpenFile(m.path(holdLock), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	err = poll.Until(ctx, pollInterval, func() (bool, error) {
		err := unix.FcntlFlock(f.Fd(), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK})
		if errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES) {
			return false, nil
		}
		return true, os.NewSyscallError("lock the disk", err)
	})
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// held reports whether a holder has the machine's disk.
func (m machine) held() bool {
	f, err := os.Open(m.path(holdLock))
	if err != nil {
		return false
	}
	defer f.Close()
	lock := unix.Flock_t{Type: unix.F_WRLCK}
	return unix.FcntlFlock(f.Fd(), unix.F_OFD_GETLK, &lock) == nil && lock.Type != unix.F_UNLCK
}

const pollInterval = 3 * time.Millisecond
