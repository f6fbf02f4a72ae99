package image

import (
	"archive/tar"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/internal/link"
)

// rootFS is a flattened OCI image, by absolute path.
type rootFS map[string]*entry

type entry struct {
	tar.Header
	body io.ReaderAt
}

func readRoot(archive *os.File) (rootFS, error) {
	if _, err := archive.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	root := rootFS{}
	for entries := tar.NewReader(archive); ; {
		h, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return root, nil
		}
		if err != nil {
			return nil, err
		}
		at, err := archive.Seek(0, io.SeekCurrent)
		if err != nil {
			return nil, err
		}
		// A computer has 65536 ids.
		h.Uid, h.Gid = min(max(h.Uid, 0), 65534), min(max(h.Gid, 0), 65534)
		root[path.Join("/", h.Name)] = &entry{*h, io.NewSectionReader(archive, at, h.Size)}
	}
}

// resolve follows the image's own links in a path.
func (r rootFS) resolve(name string) string {
	hops := 0
	var follow func(string) string
	follow = func(name string) string {
		if name == "/" {
			return name
		}
		name = path.Join(follow(path.Dir(name)), path.Base(name))
		e := r[name]
		hops++
		if e == nil || e.Typeflag != tar.TypeSymlink || hops > 255 {
			return name
		}
		if path.IsAbs(e.Linkname) {
			return follow(path.Clean(e.Linkname))
		}
		return follow(path.Join(path.Dir(name), e.Linkname))
	}
	return follow(name)
}

func (r rootFS) has(name string) bool { return r[r.resolve(name)] != nil }

func (r rootFS) read(name string) string {
	e := r[r.resolve(name)]
	if e == nil || e.body == nil {
		return ""
	}
	text, _ := io.ReadAll(io.NewSectionReader(e.body, 0, e.Size))
	return string(text)
}

// put replaces a file, or a link in its place.
func (r rootFS) put(name string, mode int64, text string) {
	header := tar.Header{Typeflag: tar.TypeReg, Mode: mode, Size: int64(len(text)), ModTime: time.Now()}
	r[path.Join(r.resolve(path.Dir(name)), path.Base(name))] = &entry{header, strings.NewReader(text)}
}

func folder(mode int64, owner int) *entry {
	return &entry{Header: tar.Header{Typeflag: tar.TypeDir, Mode: mode, Uid: owner, Gid: owner, ModTime: time.Now()}}
}

// fitOut adds what the backends and the guest agent expect of every image.
func (r rootFS) fitOut(env []string) error {
	if !r.has("/bin/sh") {
		return errors.New("it has no /bin/sh")
	}
	if !r.has(link.Init[0]) {
		// A shell reaps orphans too.
		r.put(link.Init[0], 0o755, "#!/bin/sh\nshift 2\nexec \"$@\"\n")
	}
	if !r.has("/bin/bash") && !r.has("/usr/bin/bash") && !r.has("/usr/local/bin/bash") {
		r.put("/bin/bash", 0o755, "#!/bin/sh\n[ \"$1\" = --login ] && shift && set -- -l \"$@\"\nexec /bin/sh \"$@\"\n")
	}
	// The first line with an id gives its name, so a user who had 1000 can stay.
	r.put("/etc/passwd", 0o644, link.User+":*:1000:1000::"+link.UserHome+":/bin/bash\n"+r.read("/etc/passwd"))
	r.put("/etc/group", 0o644, link.User+":x:1000:\n"+r.read("/etc/group"))
	r.put("/etc/sudoers.d/agent", 0o440, link.User+" ALL=(ALL) NOPASSWD:ALL\n")
	r.put("/etc/resolv.conf", 0o644, "nameserver 127.0.0.1\n")
	r.put(link.ImageEnvPath, 0o644, strings.Join(env, "\x00"))
	for _, name := range []string{"/etc/hostname", "/etc/hosts", "/etc/machine-id"} {
		r.put(name, 0o644, "")
	}
	for name, dir := range map[string]*entry{
		link.UserHome: folder(0o755, link.UserID), link.Workspace: folder(0o755, link.UserID), "/tmp": folder(0o1777, 0),
		path.Dir(link.AgentPath): folder(0o755, 0), path.Dir(link.SocketPath): folder(0o755, 0),
	} {
		r[r.resolve(name)] = dir
	}
	return nil
}

// write puts each folder before its entries, and hard links after all else.
func (r rootFS) write(to io.Writer) error {
	r["/"] = folder(0o755, 0)
	for _, name := range slices.Collect(maps.Keys(r)) {
		for dir := path.Dir(name); r[dir] == nil; dir = path.Dir(dir) {
			r[dir] = folder(0o755, 0)
		}
	}
	archive, names := tar.NewWriter(to), slices.Sorted(maps.Keys(r))
	for _, links := range []bool{false, true} {
		for _, name := range names {
			e := r[name]
			if (e.Typeflag == tar.TypeLink) != links || links && r[path.Join("/", e.Linkname)] == nil {
				continue
			}
			e.Name, e.Format, e.Uname, e.Gname = "."+name, tar.FormatPAX, "", ""
			if links {
				e.Linkname = "." + path.Join("/", e.Linkname)
			}
			if err := archive.WriteHeader(&e.Header); err != nil {
				return err
			}
			if e.Typeflag != tar.TypeReg {
				continue
			}
			if _, err := io.Copy(archive, io.NewSectionReader(e.body, 0, e.Size)); err != nil {
				return err
			}
		}
	}
	return archive.Close()
}
