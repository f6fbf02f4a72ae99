package link

import (
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// A guest keeps an autostart job on its disk, and the job's variables only in a sealed form that it cannot open.
// At a boot it answers [Configure] with those forms, and the daemon calls again with [Settings.Unsealed].

// SealedPrefix starts the item that the daemon adds to the end of such a job's variables. The sealed form follows it.
const SealedPrefix = "CUBICLE_SEALED="

// CutSealed parts a job's variables from their sealed form.
func CutSealed(env action.Env) (_ action.Env, sealed string) {
	if len(env) == 0 {
		return nil, ""
	}
	sealed, found := strings.CutPrefix(env[len(env)-1], SealedPrefix)
	if !found {
		return env, ""
	}
	return env[:len(env)-1], sealed
}

// Configured is the answer to [Configure].
type Configured struct {
	action.Done
	// Sealed holds the variables that jobs wait for. If there are any, the computer is not ready yet.
	Sealed []string `json:"sealed,omitempty"`
}

// Unsealed holds a job's variables, or says why it cannot have them.
type Unsealed struct {
	Env     action.Env `json:"env,omitempty"`
	Problem string     `json:"problem,omitempty"`
}
