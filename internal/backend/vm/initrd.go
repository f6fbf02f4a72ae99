//go:build unix

package vm

import (
	"bytes"
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"os"
	"path"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend/vm/diskfs"
)

const folderMode, programMode = 0o040755, 0o100755

// addToInitrd appends a file of root's in the "newc" form of cpio, which is what the kernel unpacks.
func addToInitrd(archive *bytes.Buffer, name string, mode int, body []byte) {
	pad := func() { archive.Write(make([]byte, -archive.Len()&3)) }
	archive.WriteString("070701")
	// The inode, mode, owner, group, links, time, size, four device numbers, the name's size and a checksum.
	for _, field := range []int{0, mode, 0, 0, 1, 0, len(body), 0, 0, 0, 0, len(name) + 1, 0} {
		fmt.Fprintf(archive, "%08x", field)
	}
	archive.WriteString(name + "\x00")
	pad()
	archive.Write(body)
	pad()
}

// writeInitrd adds the agent to an image's modules, as the first process. So every boot has the latest.
func (b *Backend) writeInitrd(ctx context.Context, to, image, agent string) error {
	start, err := os.ReadFile(b.path("images", image, modulesFile))
	binary, agentErr := os.ReadFile(agent)
	if err := errors.Join(err, agentErr); err != nil {
		return err
	}
	archive := bytes.NewBuffer(start)
	if err := b.addLibraries(ctx, archive, image, binary); err != nil {
		return action.Errorf(action.NotReady, "this cubicle needs a C library, which the image does not give it: %v", err).
			Then("run `cubicle up`, which builds a static one")
	}
	addToInitrd(archive, "init", programMode, binary)
	addToInitrd(archive, "TRAILER!!!", 0, nil)
	return os.WriteFile(to, archive.Bytes(), 0o600)
}

// addLibraries gives a binary from a plain `go build` the image's C library, which it also uses as the agent.
func (b *Backend) addLibraries(ctx context.Context, archive *bytes.Buffer, image string, binary []byte) error {
	program, err := elf.NewFile(bytes.NewReader(binary))
	if err != nil || program.Section(".interp") == nil {
		return err
	}
	loader, loaderErr := io.ReadAll(program.Section(".interp").Open())
	names, namesErr := program.ImportedLibraries()
	if err := errors.Join(loaderErr, namesErr); err != nil {
		return err
	}
	return b.readDisk(image, "", func(files *diskfs.FS) error {
		for _, name := range append(names, string(bytes.Trim(loader, "/\x00"))) {
			code, err := files.ReadFile(ctx, thisArch.libraries+path.Base(name), 16<<20)
			if err != nil {
				return err
			}
			if path.Dir(name) == "." {
				name = "lib/" + name
			}
			addToInitrd(archive, path.Dir(name), folderMode, nil)
			addToInitrd(archive, name, programMode, code)
		}
		return nil
	})
}
