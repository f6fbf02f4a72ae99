package standalone

import (
	"os"
	"os/exec"
)

// become starts another build, to take this one's place once it has ended.
func become(path string) error {
	cmd := exec.Command(path, os.Args[1:]...)
	cmd.Stderr = os.Stderr
	return cmd.Start()
}
