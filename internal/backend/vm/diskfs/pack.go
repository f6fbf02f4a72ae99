package diskfs

import (
	"archive/tar"
	"bufio"
	"cmp"
	"context"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/archive"
)

// maxPacked bounds the data in one archive: more than a disk holds means that files share blocks.
const maxPacked = 1 << 40

// packer writes a tar stream. It uses tar.Writer for headers only, since that cannot write holes.
type packer struct {
	reading
	out *bufio.Writer
	// names has the first name of each file that has several.
	names  map[uint32]string
	packed int64
}

// Pack writes the file or folder at a clean absolute path as [backend.Snapshotter] says. It leaves out sockets and devices.
func (f *FS) Pack(ctx context.Context, top string, w io.Writer) error {
	p := &packer{reading: reading{f, ctx, map[int64]bool{}}, out: bufio.NewWriterSize(w, 256<<10), names: map[uint32]string{}}
	number, err := p.find(top)
	if err != nil {
		return err
	}
	if err := p.descend(path.Base(top), number, p.add); err != nil {
		return err
	}
	return cmp.Or(tar.NewWriter(p.out).Close(), p.out.Flush())
}

func (p *packer) add(file backend.File, number uint32, n inode) error {
	head := &tar.Header{Name: file.Path, Mode: int64(le.Uint16(n) & 0o7777), Uid: file.UID, Gid: file.GID, ModTime: file.Modified,
		Linkname: file.Target, Format: tar.FormatPAX, PAXRecords: map[string]string{}}
	attributes, err := p.attributes(n)
	if err != nil {
		return err
	}
	for name, value := range attributes {
		if !strings.ContainsAny(name, "=\x00") {
			head.PAXRecords["SCHILY.xattr."+name] = value
		}
	}
	switch kind := file.Mode.Type(); {
	case kind == fs.ModeDir:
		head.Typeflag, head.Name = tar.TypeDir, head.Name+"/"
	case kind == fs.ModeSymlink:
		head.Typeflag = tar.TypeSymlink
	case kind == fs.ModeNamedPipe:
		head.Typeflag = tar.TypeFifo
	case kind != 0:
		return nil
	case p.names[number] != "":
		head.Typeflag, head.Linkname = tar.TypeLink, p.names[number]
	default:
		if n.links() > 1 {
			p.names[number] = file.Path
		}
		head.Typeflag = tar.TypeReg
		return p.addData(head, n)
	}
	return tar.NewWriter(p.out).WriteHeader(head)
}

func (p *packer) addData(head *tar.Header, n inode) error {
	extents, err := p.extents(n)
	if err != nil {
		return err
	}
	head.Size = n.size()
	data := make([]archive.Extent, len(extents))
	for i, e := range extents {
		data[i] = archive.Extent{At: e.logical * blockSize, Size: min(e.count*blockSize, head.Size-e.logical*blockSize)}
		p.packed += data[i].Size
	}
	if p.packed > maxPacked {
		return damaged("its files hold more than it can")
	}
	return archive.WriteSparse(p.out, head, data, func(i int) (io.Reader, error) {
		return io.NewSectionReader(p.disk, extents[i].physical*blockSize, data[i].Size), p.ctx.Err()
	})
}
