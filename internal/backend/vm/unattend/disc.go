package unattend

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// A disc is ISO 9660 with Joliet, and has only a root folder. These are its sectors. Each pair is for those two trees.
const (
	firstDescriptor = 16
	firstPathTable  = 19 // Each tree has one in either byte order.
	firstRoot       = 23
	firstFile       = 25
)

// WriteDisc writes a CD's image of a dozen files at the most, whose names are short and ASCII.
func WriteDisc(path string, files map[string][]byte) error {
	head := make([]byte, firstFile*sector)
	names, end := slices.Sorted(maps.Keys(files)), firstFile
	starts := map[string]int{}
	for _, name := range names {
		starts[name], end = end, end+(len(files[name])+sector-1)/sector
	}
	for tree, spell := range []func(string) []byte{func(s string) []byte { return []byte(strings.ToUpper(s)) }, ucs2} {
		root, table := firstRoot+tree, firstPathTable+2*tree
		folder := slices.Concat(record([]byte{0}, root, sector, true), record([]byte{1}, root, sector, true))
		for _, name := range names {
			folder = append(folder, record(spell(name+";1"), starts[name], len(files[name]), false)...)
		}
		if len(folder) > sector {
			return fmt.Errorf("%d files do not fit in a disc's folder", len(files))
		}
		copy(head[root*sector:], folder)
		copy(head[table*sector:], []byte{1, 0, byte(root), 0, 0, 0, 1, 0})
		copy(head[(table+1)*sector:], []byte{1, 0, 0, 0, 0, byte(root), 0, 1})

		d := head[(firstDescriptor+tree)*sector:][:sector]
		copy(d, []byte{byte(1 + tree), 'C', 'D', '0', '0', '1', 1})
		copy(d[8:72], bytes.Repeat(spell(" "), 64))
		copy(d[40:], spell("CUBICLE"))
		copy(d[80:], both32(end))
		copy(d[88:], []string{"", "%/E"}[tree])
		copy(d[120:], slices.Concat(both16(1), both16(1), both16(sector), both32(10)))
		d[140], d[151] = byte(table), byte(table+1)
		copy(d[156:], folder[:34])
		copy(d[190:813], bytes.Repeat(spell(" "), 623))
		copy(d[813:], strings.Repeat("0000000000000000\x00", 4)) // No dates are given.
		d[881] = 1
	}
	copy(head[(firstDescriptor+2)*sector:], "\xffCD001\x01")

	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(head)
	for _, name := range names {
		if err == nil {
			_, err = file.WriteAt(files[name], int64(starts[name])*sector)
		}
	}
	return errors.Join(err, file.Truncate(int64(end)*sector), file.Close())
}

// record is one entry of a folder.
func record(name []byte, start, size int, isFolder bool) []byte {
	r := slices.Concat([]byte{0, 0}, both32(start), both32(size), []byte{120, 1, 1, 0, 0, 0, 0}, []byte{0, 0, 0}, both16(1), []byte{byte(len(name))}, name)
	r = append(r, make([]byte, len(r)%2)...)
	r[0] = byte(len(r))
	if isFolder {
		r[25] = 2
	}
	return r
}

func ucs2(ascii string) (wide []byte) {
	for _, c := range []byte(ascii) {
		wide = append(wide, 0, c)
	}
	return wide
}

func both16(n int) []byte {
	return binary.BigEndian.AppendUint16(binary.LittleEndian.AppendUint16(nil, uint16(n)), uint16(n))
}

func both32(n int) []byte {
	return binary.BigEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, uint32(n)), uint32(n))
}
