package unattend

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"strings"
)

// Windows' ISOs keep their files in UDF 1.02 (ECMA-167), and only a note in ISO 9660.

const sector = 2048

// The tags of descriptors.
const (
	tagAnchor    = 2
	tagPartition = 5
	tagVolume    = 6
	tagFileSet   = 256
	tagName      = 257
	tagFile      = 261
)

var (
	errShort   = errors.New("it ends too soon, as an unfinished download does")
	errDamaged = errors.New("its UDF file system is damaged, or not of the kind that Microsoft writes")
)

func u16(b []byte) int64 { return int64(binary.LittleEndian.Uint16(b)) }
func u32(b []byte) int64 { return int64(binary.LittleEndian.Uint32(b)) }

func readAt(r io.ReaderAt, offset int64, size int) ([]byte, error) {
	data := make([]byte, size)
	switch n, err := r.ReadAt(data, offset); {
	case n == size:
		return data, nil
	case errors.Is(err, io.EOF):
		return nil, errShort
	default:
		return nil, err
	}
}

type udf struct {
	iso io.ReaderAt
	// start is the partition's first sector, and root counts from there.
	start, root int64
}

func openUDF(iso io.ReaderAt) (*udf, error) {
	if first, _ := readAt(iso, 16*sector, 6); first == nil || string(first[1:]) != "CD001" && string(first[1:]) != "BEA01" {
		return nil, errors.New("it is no ISO image")
	}
	u := &udf{iso: iso}
	anchor, err := u.descriptor(256, tagAnchor)
	if err != nil {
		return nil, errors.New("it has no UDF file system, as every Windows ISO has, so it holds something else")
	}
	var length, fileSet int64
	for i := range min(u32(anchor[16:])/sector, 64) {
		switch d, err := readAt(iso, (u32(anchor[20:])+i)*sector, sector); {
		case err != nil:
			return nil, err
		case u16(d) == tagPartition:
			u.start, length = u32(d[188:]), u32(d[192:])
		case u16(d) == tagVolume:
			fileSet = u32(d[252:])
		}
	}
	set, err := u.descriptor(fileSet, tagFileSet)
	if err != nil {
		return nil, err
	}
	u.root = u32(set[404:])
	_, err = readAt(iso, (u.start+length-1)*sector, 1)
	return u, err
}

func (u *udf) descriptor(block, tag int64) ([]byte, error) {
	d, err := readAt(u.iso, (u.start+block)*sector, sector)
	if err == nil && u16(d) != tag {
		return nil, errDamaged
	}
	return d, err
}

// open finds a file by a path of ASCII names, in any case.
func (u *udf) open(path ...string) (io.ReaderAt, error) {
	file, err := u.file(u.root)
	for _, name := range path {
		var block int64
		if err == nil {
			block, err = find(file, name)
		}
		if err == nil {
			file, err = u.file(block)
		}
	}
	return file, err
}

func find(folder *io.SectionReader, name string) (block int64, _ error) {
	list, err := readAt(folder, 0, int(min(folder.Size(), 4<<20)))
	if err != nil {
		return 0, err
	}
	const fixed, deleted = 38, 4
	for len(list) >= fixed {
		from := fixed + int(u16(list[36:]))
		to := from + int(list[19])
		if u16(list) != tagName || to > len(list) {
			return 0, errDamaged
		}
		// A name's first byte says whether its characters have one byte or two.
		if to > from && list[18]&deleted == 0 && strings.EqualFold(string(bytes.ReplaceAll(list[from+1:to], []byte{0}, nil)), name) {
			return u32(list[24:]), nil
		}
		list = list[min((to+3)&^3, len(list)):]
	}
	return 0, os.ErrNotExist
}

func (u *udf) file(block int64) (*io.SectionReader, error) {
	entry, err := u.descriptor(block, tagFile)
	if err != nil {
		return nil, err
	}
	size, from := int64(binary.LittleEndian.Uint64(entry[56:])), 176+u32(entry[168:])
	to, kind := from+u32(entry[172:]), u16(entry[34:])&7
	const long, inline = 1, 3 // Pieces are listed in 8 bytes each, or in 16, or the entry holds the content itself.
	switch {
	case to > sector || size < 0 || kind > long && kind != inline:
		return nil, errDamaged
	case kind == inline:
		return io.NewSectionReader(bytes.NewReader(entry), from, to-from), nil
	}
	var parts extents
	for ; from+8 <= to; from += 8 << kind {
		parts = append(parts, io.NewSectionReader(u.iso, (u.start+u32(entry[from+4:]))*sector, u32(entry[from:])&(1<<30-1)))
	}
	return io.NewSectionReader(parts, 0, size), nil
}

// extents are a file's pieces, each under 1 GiB.
type extents []*io.SectionReader

func (e extents) ReadAt(p []byte, offset int64) (done int, _ error) {
	for _, part := range e {
		if offset < part.Size() {
			want := int(min(int64(len(p)-done), part.Size()-offset))
			n, err := part.ReadAt(p[done:done+want], offset)
			done += n
			if n < want || done == len(p) {
				return done, err
			}
		}
		offset = max(offset-part.Size(), 0)
	}
	return done, io.EOF
}
