package archive

import (
	"fmt"
	"io"

	"golang.org/x/sys/unix"
)

// Tool does a job on a disk that no agent runs on, as a backend asks with the arguments:
//
//	copy FROM TO PART   see [CopyTree]. It prints the bytes used, and then syncs a whole copy
//	pack PATH           see [PackExactly]
//	sync                flushes every file system
func Tool(args []string, out io.Writer) error {
	switch {
	case len(args) == 4 && args[0] == "copy":
		used, err := CopyTree(args[1], args[2], args[3])
		if err != nil {
			return err
		}
		if _, _ = fmt.Fprintln(out, used); args[3] != Everything {
			return nil
		}
		dir, err := unix.Open(args[2], unix.O_DIRECTORY, 0)
		if err != nil {
			return err
		}
		defer unix.Close(dir)
		return unix.Syncfs(dir)
	case len(args) == 2 && args[0] == "pack":
		return PackExactly(out, args[1])
	case len(args) == 1 && args[0] == "sync":
		unix.Sync()
		return nil
	}
	return fmt.Errorf("unknown job %q", args)
}
