package local

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/sys/atomicfile"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

// index only spares copies: one that is missing, damaged or out of date costs a whole copy, and nothing else.
type index struct {
	Version int
	// Sources are the snapshots that the machine was saved as or restored from, the latest first.
	Sources []string
	// Files goes by the inodes of the machine's files.
	Files twins
}

// twins packs itself, since gob takes longer over a large map than a scan of those files does.
type twins map[uint64]twin

const twinBytes = 24

func (t twins) GobEncode() ([]byte, error) {
	data := make([]byte, 0, twinBytes*len(t))
	for inode, other := range t {
		data = binary.LittleEndian.AppendUint64(data, inode)
		data = binary.LittleEndian.AppendUint64(data, uint64(other.Ctime))
		data = binary.LittleEndian.AppendUint64(data, other.Inode)
	}
	return data, nil
}

func (t *twins) GobDecode(data []byte) error {
	*t = make(twins, len(data)/twinBytes)
	for ; len(data) >= twinBytes; data = data[twinBytes:] {
		(*t)[binary.LittleEndian.Uint64(data)] = twin{int64(binary.LittleEndian.Uint64(data[8:])), binary.LittleEndian.Uint64(data[16:])}
	}
	return nil
}

// twin is a snapshot's file that equals a machine's, for as long as the latter has this ctime. No guest can set a ctime, unlike an mtime.
type twin struct {
	Ctime int64
	Inode uint64
}

func readIndex(dir string) (found index) {
	data, err := os.ReadFile(filepath.Join(dir, indexFile))
	if err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(&found) != nil || found.Version != formatVersion {
		return index{}
	}
	return found
}

// next starts the index that follows a save as, or a restore from, a snapshot.
func (x index) next(snapshot machine) index {
	older := slices.DeleteFunc(slices.Clone(x.Sources), func(id string) bool { return id == snapshot.id() })
	sources := append([]string{snapshot.id()}, older[:min(len(older), maxSources)]...)
	return index{Version: formatVersion, Sources: sources, Files: make(map[uint64]twin, len(x.Files))}
}

// equal reports whether a machine's file is known to equal a snapshot's.
func (x index) equal(own, saved *unix.Stat_t) bool {
	return own != nil && saved != nil && x.Files[own.Ino] == twin{own.Ctim.Nano(), saved.Ino} && own.Size == saved.Size && own.Mtim == saved.Mtim
}

// donor returns the layer of the latest source that is left, or "". Each source was there when the index was written,
// so an inode's number in one cannot have been used again since.
func (x index) donor(snapshots string) string {
	for _, id := range x.Sources {
		s := machine(filepath.Join(snapshots, id))
		if d, err := s.disk(); err == nil && d.StagedAs != id && !backend.Exists(s.path(savedDir)) {
			return s.path(upperDir)
		}
	}
	return ""
}

// write leaves out the files that could change and keep their ctime: through a mapping, within the same tick of the kernel's clock,
// or the same second on a file system that counts those.
func (x index) write(dir string, mapped mappedFiles) error {
	var newest int64
	for _, t := range x.Files {
		newest = max(newest, t.Ctime)
	}
	var now unix.Timespec
	poll.Within(context.Background(), 20*time.Millisecond, time.Millisecond, func() bool {
		return unix.ClockGettime(unix.CLOCK_REALTIME_COARSE, &now) != nil || now.Nano() > newest
	})
	maps.DeleteFunc(x.Files, func(inode uint64, t twin) bool {
		return t.Ctime >= now.Nano() || t.Ctime%int64(time.Second) == 0 || mapped.has(inode)
	})
	return x.writeAs(filepath.Join(dir, indexFile))
}

func (x index) writeAs(file string) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(x); err != nil {
		return err
	}
	return atomicfile.WriteUnsynced(file, data.Bytes())
}

// mappedFile lists the files that a held guest's processes have mapped as shared memory. A write through such a mapping may leave the ctime as it is.
const mappedFile = "mapped.json"

type mapping struct {
	Path  string
	Inode uint64
}

// noteMapped runs in the daemon, since an ordinary user's jobs may not look into a guest's processes.
func (m machine) noteMapped() error {
	var r run
	if err := atomicfile.ReadJSON(m.path(runFile), &r); err != nil {
		return err
	}
	var all []mapping
	for _, pid := range r.guests() {
		table, err := os.ReadFile(fmt.Sprintf("/proc/%d/maps", pid))
		if errors.Is(err, fs.ErrPermission) {
			return err
		}
		for line := range strings.Lines(string(table)) {
			// Address, rights, offset, device, inode and path.
			fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 6)
			if len(fields) == 6 && strings.HasSuffix(fields[1], "s") {
				inode, _ := strconv.ParseUint(fields[4], 10, 64)
				all = append(all, mapping{strings.TrimLeft(fields[5], " "), inode})
			}
		}
	}
	return atomicfile.WriteJSONUnsynced(m.path(mappedFile), all)
}

// mappedFiles holds inodes. If they are not known, every file counts as mapped.
type mappedFiles struct {
	inodes  map[uint64]bool
	unknown bool
}

func (m mappedFiles) has(inode uint64) bool { return m.unknown || m.inodes[inode] }

func (r copyRequest) mappedFiles() mappedFiles {
	var all []mapping
	unknown := r.Waiting && atomicfile.ReadJSON(r.Machine.path(mappedFile), &all) != nil
	// The inode may be the overlay's own, and the file may have lost its path, so both count.
	inodes := map[uint64]bool{}
	for _, mapped := range all {
		inodes[mapped.Inode] = true
		var file unix.Stat_t
		if unix.Lstat(r.Machine.path(upperDir)+mapped.Path, &file) == nil {
			inodes[file.Ino] = true
		}
	}
	return mappedFiles{inodes, unknown}
}
