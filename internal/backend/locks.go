package backend

import (
	"sync"
	"time"
)

// Locks has a lock for each machine of a backend that must start something to reach a stopped machine's files.
// What it starts lingers for the next step of a restore or a diff. The zero value is ready.
type Locks struct{ byID sync.Map }

// MachineLock is held to change one machine.
type MachineLock struct {
	sync.Mutex
	// WhenIdle, if set, ends what was started for the files alone. It is called once, with the lock held.
	WhenIdle func()
	users    int
	idle     *time.Timer
}

// Lock returns a machine's lock, held.
func (l *Locks) Lock(id string) *MachineLock {
	stored, _ := l.byID.LoadOrStore(id, new(MachineLock))
	m := stored.(*MachineLock)
	m.Lock()
	return m
}

// Use keeps a machine from being idle until linger after the call of release.
func (l *Locks) Use(id string, linger time.Duration) (release func()) {
	m := l.Lock(id)
	defer m.Unlock()
	m.users++
	return func() {
		m.Lock()
		defer m.Unlock()
		if m.idle != nil {
			m.idle.Stop()
		}
		m.users--
		if m.WhenIdle != nil {
			m.idle = time.AfterFunc(linger, m.endIfIdle)
		}
	}
}

// Delete drops the lock of a machine that is destroyed.
func (l *Locks) Delete(id string) { l.byID.Delete(id) }

// Close ends all that lingers.
func (l *Locks) Close() {
	for _, m := range l.byID.Range {
		m.(*MachineLock).endIfIdle()
	}
}

func (m *MachineLock) endIfIdle() {
	m.Lock()
	defer m.Unlock()
	if m.WhenIdle != nil && m.users == 0 {
		m.WhenIdle()
		m.WhenIdle = nil
	}
}
