package browser

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/snappy"
)

// maxOrigins bounds those that are remembered. The earlier ones' storage has long been on the disk by then.
const maxOrigins = 5000

// noteOrigin remembers an origin whose localStorage may not be on the disk yet. The caller holds the lock.
func (b *Browser) noteOrigin(origin string) {
	if b.origins == nil || len(b.origins) > maxOrigins {
		b.origins = map[string]bool{}
	}
	if strings.HasPrefix(origin, "http") {
		b.origins[origin] = true
	}
}

// itemKey matches the start of an item's key in the database of localStorage. That of a frame in another site's page has a ^.
var itemKey = regexp.MustCompile(`_(https?://[\w.:\[\]-]+)\x00`)

// storageOrigins returns all the origins that may have localStorage. The protocol cannot list
// them, so they are taken from the keys in the browser's LevelDB. Some may have been emptied since.
func (b *Browser) storageOrigins() ([]string, error) {
	found := map[string]bool{}
	b.mu.Lock()
	maps.Copy(found, b.origins)
	b.mu.Unlock()

	folder := filepath.Join(b.Profile, "Default", "Local Storage", "leveldb")
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		kind := filepath.Ext(entry.Name())
		if kind != ".log" && kind != ".ldb" {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if errors.Is(err, fs.ErrNotExist) { // It has just been merged into another.
			return b.storageOrigins()
		}
		if err != nil {
			return nil, err
		}
		if kind == ".ldb" {
			data = tableKeys(data)
		}
		for _, match := range itemKey.FindAllSubmatch(data, -1) {
			found[string(match[1])] = true
		}
	}
	return slices.Sorted(maps.Keys(found)), nil
}

// tableKeys joins the keys of a LevelDB table. One that is still being written has none, and the file that it is made from has them.
func tableKeys(table []byte) (keys []byte) {
	const footerBytes = 48
	if len(table) < footerBytes {
		return nil
	}
	footer := bytes.NewBuffer(table[len(table)-footerBytes:])
	tableBlock(table, footer) // The first handle is that of the filters.
	eachEntry(tableBlock(table, footer), func(_, handle []byte) {
		eachEntry(tableBlock(table, bytes.NewBuffer(handle)), func(key, _ []byte) { keys = append(keys, key...) })
	})
	return keys
}

// tableBlock reads an offset and a size from handle, and returns that block. A byte after it says whether it is compressed.
func tableBlock(table []byte, handle *bytes.Buffer) []byte {
	offset, _ := binary.ReadUvarint(handle)
	size, err := binary.ReadUvarint(handle)
	if err != nil || offset > uint64(len(table)) || size >= uint64(len(table))-offset {
		return nil
	}
	block := table[offset : offset+size]
	if table[offset+size] == 1 {
		block, _ = snappy.Decode(nil, block)
	}
	return block
}

// eachEntry visits those of a block. Each key starts with a part of the one before it, and the block ends with a counted list of offsets.
func eachEntry(block []byte, visit func(key, value []byte)) {
	if len(block) < 4 {
		return
	}
	listBytes := 4 * (uint64(binary.LittleEndian.Uint32(block[len(block)-4:])) + 1)
	if listBytes > uint64(len(block)) {
		return
	}
	var key []byte
	for rest := bytes.NewBuffer(block[:uint64(len(block))-listBytes]); rest.Len() > 0; {
		shared, _ := binary.ReadUvarint(rest)
		own, _ := binary.ReadUvarint(rest)
		size, err := binary.ReadUvarint(rest)
		if err != nil || shared > uint64(len(key)) || max(own, size) > uint64(rest.Len()) {
			return
		}
		key = append(key[:shared], rest.Next(int(own))...)
		visit(key, rest.Next(int(size)))
	}
}
