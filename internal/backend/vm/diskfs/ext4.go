package diskfs

import (
	"archive/tar"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"time"
)

const (
	blockSize, inodeSize, descriptorSize = 4096, 256, 32
	rootInode, journalInode              = 2, 8
	// maxExtents bounds the memory that one file's map takes.
	maxExtents = 4 << 20
)

// FS is a file system that is read as it would be after its next mount.
type FS struct {
	disk           io.ReaderAt
	inodesPerGroup uint32
	// replayed has the blocks that the journal holds newer copies of.
	replayed map[int64]logged
}

// Open reads the superblock and the journal.
func Open(disk io.ReaderAt) (*FS, error) {
	f := &FS{disk: disk}
	super, err := f.read(0, 1024, 1024)
	if err != nil {
		return nil, err
	}
	// filetype, needs_recovery, extent and flex_bg.
	const known = 0x2 | 0x4 | 0x40 | 0x200
	f.inodesPerGroup = le.Uint32(super[0x28:])
	switch {
	case le.Uint16(super[0x38:]) != 0xef53 || f.inodesPerGroup == 0:
		return nil, damaged("it holds no ext4 file system")
	case le.Uint32(super[0x18:]) != 2 || le.Uint16(super[0x58:]) != inodeSize || le.Uint32(super[0x60:])&^known != 0:
		return nil, damaged("its file system has features that Cubicle did not give it")
	}
	return f, f.replay()
}

// read returns a part of one block.
func (f *FS) read(block int64, from, size int) ([]byte, error) {
	entry, newer := f.replayed[block]
	if newer {
		block = entry.block
	}
	data := make([]byte, size)
	if _, err := f.disk.ReadAt(data, block*blockSize+int64(from)); err != nil {
		return nil, damaged(fmt.Sprintf("block %d: %v", block, err))
	}
	if entry.escaped && from == 0 {
		be.PutUint32(data, journalMagic)
	}
	return data, nil
}

// inode is one as it lies on the disk.
type inode []byte

func (f *FS) inode(number uint32) (inode, error) {
	group, index := int64((number-1)/f.inodesPerGroup), int64((number-1)%f.inodesPerGroup)
	descriptor, err := f.read(1+group*descriptorSize/blockSize, int(group*descriptorSize%blockSize), descriptorSize)
	if err != nil {
		return nil, err
	}
	return f.read(int64(le.Uint32(descriptor[8:]))+index*inodeSize/blockSize, int(index*inodeSize%blockSize), inodeSize)
}

// mode leaves the reading of the bits to package tar, whose are the same.
func (n inode) mode() fs.FileMode { return (&tar.Header{Mode: int64(le.Uint16(n))}).FileInfo().Mode() }

func (n inode) uid() int { return int(le.Uint16(n[0x2:])) | int(le.Uint16(n[0x78:]))<<16 }

func (n inode) gid() int { return int(le.Uint16(n[0x18:])) | int(le.Uint16(n[0x7a:]))<<16 }

func (n inode) links() int { return int(le.Uint16(n[0x1a:])) }

// size is cut to what extents can map.
func (n inode) size() int64 {
	return min(int64(le.Uint32(n[0x4:]))|int64(le.Uint16(n[0x6c:]))<<32, blockSize<<32)
}

func (n inode) modified() time.Time {
	seconds, extra := int64(int32(le.Uint32(n[0x10:]))), int64(le.Uint32(n[0x88:]))
	return time.Unix(seconds+extra&3<<32, extra>>2)
}

// inline holds the root of the extent tree, or a short link's target.
func (n inode) inline() []byte { return n[0x28:0x64] }

// extent is a run of a file's blocks that have been written.
type extent struct{ logical, physical, count int64 }

// extents returns them in order, without overlaps.
func (f *FS) extents(n inode) (all []extent, _ error) {
	var next int64
	var descend func(node []byte, limit int) error
	descend = func(node []byte, limit int) error {
		entries, depth := int(le.Uint16(node[2:])), int(le.Uint16(node[6:]))
		// Only the root may be empty, so that each step gets further or fails.
		if le.Uint16(node) != 0xf30a || 12+12*entries > len(node) || depth > limit || entries == 0 && len(node) == blockSize || len(all) > maxExtents {
			return damaged("a file's map of blocks is malformed")
		}
		for i := range entries {
			entry := node[12+12*i:]
			if depth > 0 {
				child, err := f.read(int64(le.Uint32(entry[4:])), 0, blockSize)
				if err == nil {
					err = descend(child, depth-1)
				}
				if err != nil {
					return err
				}
				continue
			}
			const unwritten = 1 << 15
			e := extent{int64(le.Uint32(entry)), int64(le.Uint32(entry[8:])), int64(le.Uint16(entry[4:]))}
			if e.logical < next || e.count == 0 {
				return damaged("a file's blocks overlap")
			}
			next = e.logical + e.count
			if e.count > unwritten {
				next, e.count = next-unwritten, 0
			}
			all = append(all, e)
		}
		return nil
	}
	err := descend(n.inline(), 5)
	return slices.DeleteFunc(all, func(e extent) bool { return e.count == 0 || e.logical*blockSize >= n.size() }), err
}

// target returns where a symbolic link points.
func (f *FS) target(n inode) (string, error) {
	if n.size() < int64(len(n.inline())) {
		return string(n.inline()[:n.size()]), nil
	}
	extents, err := f.extents(n)
	if err != nil || len(extents) == 0 || n.size() > blockSize {
		return "", damaged("a link has no target")
	}
	text, err := f.read(extents[0].physical, 0, int(n.size()))
	return string(text), err
}

// attributes returns the extended attributes that tar carries as they are.
func (f *FS) attributes(n inode) (map[string]string, error) {
	const magic = 0xea020000
	found := map[string]string{}
	collect := func(entries, values []byte) {
		for len(entries) >= 16 && le.Uint32(entries) != 0 {
			name, from, size := int(entries[0]), int64(le.Uint16(entries[2:])), int64(le.Uint32(entries[8:]))
			if 16+name > len(entries) || from+size > int64(len(values)) {
				return
			}
			if prefix := map[byte]string{1: "user.", 6: "security."}[entries[1]]; prefix != "" {
				found[prefix+string(entries[16:16+name])] = string(values[from : from+size])
			}
			entries = entries[min((16+name+3)&^3, len(entries)):]
		}
	}
	if start := 128 + int(le.Uint16(n[0x80:])); start+4 <= inodeSize && le.Uint32(n[start:]) == magic {
		collect(n[start+4:], n[start+4:])
	}
	if number := le.Uint32(n[0x68:]); number != 0 {
		block, err := f.read(int64(number), 0, blockSize)
		if err != nil {
			return nil, err
		}
		collect(block[32:], block)
	}
	return found, nil
}
