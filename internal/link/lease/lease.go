// Package lease tells a daemon whether a seat on the same host runs, through two files in the seat's folder.
package lease

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
	"github.com/cubicle-computer/cubicle/internal/sys/filelock"
)

const (
	lockName, statusName = "lock", "seat.json"
	version              = 1
	// patience lets a seat that is being replaced end first.
	patience = 3 * time.Second
)

// Status is what a seat says of itself. Its JSON form only grows.
type Status struct {
	Version int `json:"version"`
	PID     int `json:"pid"`
	// Screen is WIDTHxHEIGHT.
	Screen string `json:"screen"`
	// Lacks lists what the desktop has not got.
	Lacks []Lack `json:"lacks,omitempty"`
}

// Lack is something that a seat works without, but less well.
type Lack struct {
	Name   string `json:"name"`
	Detail string `json:"detail"`
	Cure   string `json:"cure"`
}

// Take holds a folder until release is called, or the process ends.
func Take(folder string) (release func(), _ error) {
	ctx, cancel := context.WithTimeoutCause(context.Background(), patience, errors.New("another seat uses the folder "+folder))
	defer cancel()
	return filelock.Lock(ctx, filepath.Join(folder, lockName))
}

// Held reports whether a seat holds a folder.
func Held(folder string) bool { return filelock.Held(filepath.Join(folder, lockName)) }

// Publish says that this process, which holds the folder, is ready.
func Publish(folder string, s Status) error {
	s.Version, s.PID = version, os.Getpid()
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, statusName), data, 0o600)
}

// Read returns what the latest seat has published, or nothing.
func Read(folder string) (s Status) {
	_ = atomicfile.ReadJSON(filepath.Join(folder, statusName), &s) // One that is missing or half written says nothing.
	return s
}

// Forget removes the process id of a seat that has ended, which may be another's by now.
func Forget(folder string) { _ = os.Remove(filepath.Join(folder, statusName)) }
