package worker

import (
	"os"
	"os/exec"

	"github.com/cubicle-computer/cubicle/internal/guest/process"
)

// startWithPipes gives the browser its ends of the pipes as descriptors 3 and 4.
func startWithPipes(cmd *exec.Cmd, in, out *os.File) error {
	cmd.ExtraFiles = []*os.File{in, out}
	_, err := process.Spawn(cmd)
	return err
}
