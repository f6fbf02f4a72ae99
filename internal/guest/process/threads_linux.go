package process

import (
	"os"
	"runtime"
	"sync"

	"github.com/cubicle-computer/cubicle/internal/link"
)

// ReserveThreads makes spare threads where commands share the agent's limit on processes. A fork bomb takes all
// that is left of it, and Go's runtime crashes if it cannot make a thread. It never ends an idle one.
func ReserveThreads() {
	const spare = 16
	if os.Getenv(link.SharedIDsVariable) == "" {
		return
	}
	var locked sync.WaitGroup
	locked.Add(spare)
	for range spare {
		go func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			locked.Done()
			locked.Wait()
		}()
	}
	locked.Wait()
}
