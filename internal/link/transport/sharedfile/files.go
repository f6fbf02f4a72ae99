package sharedfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"unsafe"
)

const (
	// block is the unit of every read and write, as Windows demands of a file that is not cached.
	block    = 4096
	ringSize = 1 << 20
	fileSize = block + ringSize
	// version is "CUBMBOX1".
	version = 0x31584f424d425543
)

// head is a file's first block, followed there by its CRC-32.
type head struct {
	Version uint64
	// Self names this end of one connection, and Peer the other.
	Self, Peer uint64
	// Sent and Taken count the bytes put into this file's ring, and read from the other's.
	Sent, Taken uint64
	Beats       uint64
	// Closed says that Sent is final, and that nothing more is read.
	Closed bool
}

// files is an end's hold on the folder, for one connection.
type files struct {
	root       *os.Root
	own, other *os.File
	host       bool
	// ring is a copy of this end's, from which whole blocks are written.
	ring, scratch []byte
}

func openFiles(dir string, host bool) (_ *files, err error) {
	f := &files{host: host, ring: aligned(ringSize), scratch: aligned(chunkSize + 2*block)}
	if !host {
		if f.own, err = os.OpenFile(filepath.Join(dir, guestFile), os.O_RDWR|uncached, 0); err == nil {
			f.other, err = os.OpenFile(filepath.Join(dir, hostFile), os.O_RDONLY|uncached, 0)
		}
	} else if f.root, err = openFolder(dir); err == nil {
		if f.own, err = openPlain(f.root, hostFile); err == nil {
			f.other, err = openPlain(f.root, guestFile)
		}
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("the mailbox cannot be opened: %w", err), f.close())
	}
	return f, nil
}

func openFolder(dir string) (*os.Root, error) {
	seen, err := os.Lstat(dir)
	if err != nil {
		return nil, err
	}
	if seen.Mode().Type() != fs.ModeDir {
		return nil, fmt.Errorf("%s is no plain folder", dir)
	}
	parent, err := os.OpenRoot(filepath.Dir(dir))
	if err != nil {
		return nil, err
	}
	defer parent.Close()
	return parent.OpenRoot(filepath.Base(dir))
}

// openPlain refuses a link, also one that takes the file's place meanwhile. Opened for writing too, a FIFO does not block.
func openPlain(root *os.Root, name string) (*os.File, error) {
	seen, err := root.Lstat(name)
	if err != nil {
		return nil, err
	}
	if seen.Mode().IsRegular() {
		file, err := root.OpenFile(name, os.O_RDWR, 0)
		if err != nil {
			return nil, err
		}
		if opened, err := file.Stat(); err == nil && os.SameFile(seen, opened) {
			return file, nil
		}
		_ = file.Close()
	}
	return nil, fmt.Errorf("%s is no plain file", name)
}

func (f *files) close() (err error) {
	for _, file := range []*os.File{f.own, f.other} {
		if file != nil {
			err = errors.Join(err, file.Close())
		}
	}
	if f.root != nil {
		err = errors.Join(err, f.root.Close())
	}
	return err
}

// sweep gives back the room that a guest has taken in the folder. What the guest holds open waits for the next sweep.
func (f *files) sweep() {
	for _, file := range []*os.File{f.own, f.other} {
		if info, err := file.Stat(); err == nil && info.Size() > fileSize {
			_ = file.Truncate(fileSize)
		}
	}
	dir, err := f.root.Open(".")
	if err != nil {
		return
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(1000)
	for _, name := range names {
		if name != hostFile && name != guestFile {
			_ = f.root.RemoveAll(name)
		}
	}
}

func (f *files) writeHead(h head) error {
	h.Version = version
	page := f.scratch[:block]
	clear(page)
	n, _ := binary.Encode(page, binary.LittleEndian, h) // A head fits.
	binary.LittleEndian.PutUint32(page[n:], crc32.ChecksumIEEE(page[:n]))
	_, err := f.own.WriteAt(page, 0)
	return err
}

// readHead reports a head as not whole if there is none yet, or if it is being written.
func (f *files) readHead() (h head, whole bool, _ error) {
	page := f.scratch[:block]
	if _, err := f.other.ReadAt(page, 0); err != nil {
		return h, false, fmt.Errorf("the mailbox cannot be read: %w", err)
	}
	n, _ := binary.Decode(page, binary.LittleEndian, &h)
	return h, h.Version == version && binary.LittleEndian.Uint32(page[n:]) == crc32.ChecksumIEEE(page[:n]), nil
}

// put writes data at a position of the stream.
func (f *files) put(position uint64, data []byte) error {
	for at := int(position % ringSize); len(data) > 0; at = 0 {
		n := copy(f.ring[at:], data)
		from, to := blocks(at, n)
		if _, err := f.own.WriteAt(f.ring[from:to], int64(block+from)); err != nil {
			return err
		}
		data = data[n:]
	}
	return nil
}

// take reads the first of the bytes that wait at a position of the other's stream.
func (f *files) take(position, waiting uint64) ([]byte, error) {
	at := int(position % ringSize)
	n := min(int(min(waiting, chunkSize)), ringSize-at)
	from, to := blocks(at, n)
	if _, err := f.other.ReadAt(f.scratch[:to-from], int64(block+from)); err != nil {
		return nil, fmt.Errorf("the mailbox cannot be read: %w", err)
	}
	return append([]byte(nil), f.scratch[at-from:][:n]...), nil
}

// blocks widens a span to whole blocks.
func blocks(at, n int) (from, to int) { return at &^ (block - 1), (at + n + block - 1) &^ (block - 1) }

func aligned(size int) []byte {
	room := make([]byte, size+block)
	return room[-uintptr(unsafe.Pointer(&room[0]))&(block-1):][:size]
}
