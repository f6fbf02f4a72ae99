package daemon

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link/transport/socket"
	"github.com/cubicle-computer/cubicle/internal/sys/filelock"
)

const (
	// runLock is held by the daemon, for as long as it runs.
	runLock = "run.lock"
	// startLock is held by the client that starts or replaces the daemon.
	startLock = "start.lock"
)

// LogPath returns the file that a home's daemon logs to.
func LogPath(home string) string { return filepath.Join(home, "daemon.log") }

// privateFolder holds the socket and the locks. Its mode is what keeps other users out.
func privateFolder(home string) (string, error) {
	folder := filepath.Join(home, "daemon")
	err := makeHome(home)
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err == nil {
		err = socket.Private(folder)
	}
	if err != nil {
		return "", action.Errorf(action.NotReady, "the home %s cannot be used: %v", home, err).Then("set CUBICLE_HOME to a folder of your own")
	}
	return folder, nil
}

// socketPath returns a path to the socket that is valid until release. A socket's
// address holds about 100 bytes, so a long home is reached through an open descriptor.
func socketPath(home string) (path string, release func(), _ error) {
	folder, err := privateFolder(home)
	if err != nil {
		return "", nil, err
	}
	if path = filepath.Join(folder, "sock"); len(path) < 100 || runtime.GOOS == "windows" {
		return path, func() {}, nil
	}
	if runtime.GOOS != "linux" {
		return "", nil, action.Errorf(action.Invalid, "the home's path is too long for a socket: %s", home).Then("set CUBICLE_HOME to a shorter one")
	}
	f, err := os.Open(folder)
	if err != nil {
		return "", nil, err
	}
	return fmt.Sprintf("/proc/self/fd/%d/sock", f.Fd()), func() { _ = f.Close() }, nil
}

// lockFile takes a lock that ends with the process.
func lockFile(ctx context.Context, home, name string, patience time.Duration) (unlock func(), _ error) {
	folder, err := privateFolder(home)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(folder, name)
	ctx, cancel := context.WithTimeoutCause(ctx, patience,
		action.Errorf(action.Unavailable, "another Cubicle process holds %s, and does not let go", path).Then("see %s", LogPath(home)))
	defer cancel()
	return filelock.Lock(ctx, path)
}
