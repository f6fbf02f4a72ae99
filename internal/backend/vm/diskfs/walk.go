package diskfs

import (
	"cmp"
	"context"
	"io/fs"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

const (
	// maxPath is the longest path that a program can open. What lies deeper is left out.
	maxPath = 4095
	// maxFolderBlocks bounds what one reading takes in of folders: 1 GiB, or millions of names.
	maxFolderBlocks = 1 << 30 / blockSize
)

// reading is one pass over the file system.
type reading struct {
	*FS
	ctx context.Context
	// seen has the folders' blocks that were read. None may come twice, which rules out cycles.
	seen map[int64]bool
}

// entries visits a folder's. An indexed folder hides its index in unused entries, so it reads like any other.
func (r reading) entries(folder inode, visit func(name string, number uint32) error) error {
	extents, err := r.extents(folder)
	if err != nil {
		return err
	}
	for _, e := range extents {
		for number := e.physical; number < e.physical+e.count; number++ {
			if r.seen[number] || len(r.seen) > maxFolderBlocks {
				return damaged("its folders form a cycle, or are too many")
			}
			r.seen[number] = true
			block, err := r.read(number, 0, blockSize)
			for ; err == nil && len(block) >= 8; err = cmp.Or(err, r.ctx.Err()) {
				child, size, length := le.Uint32(block), int(le.Uint16(block[4:])), int(block[6])
				if size < 8+length || size > len(block) {
					return damaged("a folder is malformed")
				}
				if name := string(block[8 : 8+length]); child != 0 && name != "" && name != "." && name != ".." && !strings.ContainsAny(name, "/\x00") {
					err = visit(name, child)
				}
				block = block[size:]
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// descend visits a file, and then all that lies under it.
func (r reading) descend(path string, number uint32, visit func(backend.File, uint32, inode) error) error {
	n, err := r.inode(number)
	if err != nil || len(path) > maxPath || n.links() == 0 {
		return err
	}
	file := backend.File{Path: path, Mode: n.mode(), UID: n.uid(), GID: n.gid(), Size: n.size(), Modified: n.modified()}
	if file.Mode&fs.ModeSymlink != 0 {
		if file.Target, err = r.target(n); err != nil {
			return err
		}
	}
	if err := visit(file, number, n); err != nil || !file.Mode.IsDir() {
		return err
	}
	return r.entries(n, func(name string, child uint32) error { return r.descend(path+"/"+name, child, visit) })
}

// find follows no link.
func (r reading) find(path string) (uint32, error) {
	number := uint32(rootInode)
	for part := range strings.SplitSeq(path[1:], "/") {
		folder, err := r.inode(number)
		number = 0
		if err == nil && folder.mode().IsDir() {
			err = r.entries(folder, func(name string, child uint32) error {
				if name == part {
					number = child
				}
				return nil
			})
		}
		if err != nil {
			return 0, err
		}
		if number == 0 {
			return 0, action.Errorf(action.NotFound, "the disk has no %s", path)
		}
	}
	return number, nil
}

// Walk visits every file but the root.
func (f *FS) Walk(ctx context.Context, visit func(backend.File) error) error {
	return reading{f, ctx, map[int64]bool{}}.descend("", rootInode, func(file backend.File, _ uint32, _ inode) error {
		if file.Path == "" {
			return nil
		}
		return visit(file)
	})
}

// ReadFile counts anything but a regular file of at most limit bytes as missing.
func (f *FS) ReadFile(ctx context.Context, path string, limit int64) ([]byte, error) {
	number, err := reading{f, ctx, map[int64]bool{}}.find(path)
	if err != nil {
		return nil, err
	}
	n, err := f.inode(number)
	if err != nil {
		return nil, err
	}
	if !n.mode().IsRegular() || n.size() > limit {
		return nil, action.Errorf(action.NotFound, "%s is no file of at most %d bytes", path, limit)
	}
	extents, err := f.extents(n)
	data := make([]byte, n.size())
	for _, e := range extents {
		if err == nil {
			_, err = f.disk.ReadAt(data[e.logical*blockSize:min((e.logical+e.count)*blockSize, n.size())], e.physical*blockSize)
		}
	}
	return data, err
}
