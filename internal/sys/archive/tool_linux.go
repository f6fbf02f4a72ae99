package archive

import (
	"context"
	"fmt"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// Tool does a job on a disk that no agent runs on, as a backend asks with the arguments:
//
//	copy FROM TO PART   see [TreeCopy]. It prints the bytes used, and then syncs a whole copy
//	pack PATH           see [PackExactly]
//	sync                flushes every file system
func Tool(args []string, out io.Writer) error {
	switch {
	case len(args) == 4 && args[0] == "copy":
		used, err := TreeCopy{Part: args[3], Eager: true}.Run(context.Background(), args[1], args[2])
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintln(out, used)
		if args[3] != Everything {
			return nil
		}
		return SyncAll(args[2])
	case len(args) == 2 && args[0] == "pack":
		return PackExactly(out, args[1])
	case len(args) == 1 && args[0] == "sync":
		unix.Sync()
		return nil
	}
	return fmt.Errorf("unknown job %q", args)
}

// SyncAll flushes the file system that holds path.
func SyncAll(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	return os.NewSyscallError("syncfs", unix.Syncfs(int(dir.Fd())))
}
