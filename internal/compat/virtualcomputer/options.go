package virtualcomputer

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// Options are what a client entry's variables and flags set.
type Options struct {
	// ID is the computer's id, as results give it.
	ID string
	// Desktop is the mode of a computer that has none yet.
	Desktop bool
	// Network, if false, cuts the computer off when this server first uses it.
	Network bool
	// Lifecycle lets the model switch the mode and the network.
	Lifecycle bool
	// Timeout, in seconds, and OutputLimit, in bytes, bound a command.
	Timeout, OutputLimit int
	Shell                string
	// Instruction replaces the description of terminal_execute, and MoreInstruction is added to it.
	Instruction, MoreInstruction string
	// Size is that of a new computer, if it is not the operator's default.
	Size string
	// BeforeLaunch, if set, can refuse to make the computer.
	BeforeLaunch func(context.Context) error
}

// DefaultID is the computer's id where none is given.
const DefaultID = "agent-workstation"

const bash = "/bin/bash"

// Defaults returns the options of an entry that sets nothing.
func Defaults() Options {
	return Options{ID: DefaultID, Desktop: true, Network: true, Timeout: 120, OutputLimit: 2 << 20, Shell: bash}
}

// ReadVariables applies the environment, which beats the flags.
func (o *Options) ReadVariables(lookup func(string) (string, bool)) error {
	if id, set := lookup("COMPUTER_ID"); set {
		o.ID = strings.ToLower(strings.TrimSpace(id))
	}
	if _, err := ComputerName(o.ID); err != nil {
		return err
	}
	for name, into := range map[string]*bool{"DESKTOP_ENVIRONMENT": &o.Desktop, "NETWORK_ACCESS": &o.Network, "EXPOSE_LIFECYCLE_TOOLS": &o.Lifecycle} {
		switch text, _ := lookup(name); strings.ToLower(strings.TrimSpace(text)) {
		case "":
		case "1", "true", "yes", "on":
			*into = true
		case "0", "false", "no", "off":
			*into = false
		default:
			return action.Errorf(action.Invalid, "%s cannot be %s", name, action.Quote(text)).Then("give true or false")
		}
	}
	return nil
}

var idForm = regexp.MustCompile(`^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$`)

// ComputerName returns Cubicle's name for the computer with an id. That is the id, unless it is too long for a name.
func ComputerName(id string) (string, error) {
	const longest = 40
	switch {
	case !idForm.MatchString(id):
		return "", action.Errorf(action.Invalid, "%s cannot be a COMPUTER_ID", action.Quote(action.Shorten(id, 70))).
			Then("give 1 to 63 letters, digits and hyphens, with no hyphen at either end")
	case len(id) > longest:
		return fmt.Sprintf("%s-%.4x", id[:longest-9], sha256.Sum256([]byte(id))), nil
	}
	return id, nil
}
