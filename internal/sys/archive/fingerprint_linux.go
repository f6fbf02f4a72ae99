package archive

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"runtime"
	"sync"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"
)

// Fingerprint stands for the inode and the ctime of a folder and of all that is under it. While it is the same, nothing there has changed.
type Fingerprint [sha256.Size]byte

// Fingerprints returns those of a tree's folders that hold at least minFiles files, by their names as [TreeCopy.Skip] gets them.
// It also counts the tree's files. A folder has none if something under it cannot be read, has several names, or is not steady,
// or if its name is no UTF-8, which a list in JSON would change.
func Fingerprints(ctx context.Context, root string, minFiles int, steady func(*unix.Stat_t) bool) (_ map[string]Fingerprint, files int) {
	s := &scan{ctx: ctx, minFiles: minFiles, steady: steady, found: map[string]Fingerprint{}}
	s.workers.SetLimit(2 * runtime.NumCPU())
	var top subtree
	s.folder(location{unix.AT_FDCWD, root}, "", &top)
	return s.found, top.files
}

type scan struct {
	ctx      context.Context
	minFiles int
	steady   func(*unix.Stat_t) bool
	workers  errgroup.Group

	mu    sync.Mutex
	found map[string]Fingerprint
}

// subtree is what a folder's scan gives its parent.
type subtree struct {
	sum   Fingerprint
	files int
	valid bool
}

func (s *scan) folder(at location, name string, result *subtree) {
	if len(name) > unix.PathMax || s.ctx.Err() != nil {
		return
	}
	dir, err := at.open()
	if err != nil {
		return
	}
	defer dir.Close()
	children, err := dir.Readdirnames(0)
	result.valid = err == nil

	var record []byte
	var folders []*subtree
	var pending sync.WaitGroup
	for _, child := range append(children, ".") {
		var stat unix.Stat_t
		place := inside(dir, child)
		err := unix.Fstatat(place.dir, child, &stat, unix.AT_SYMLINK_NOFOLLOW)
		isFolder := stat.Mode&unix.S_IFMT == unix.S_IFDIR
		result.valid = result.valid && err == nil && s.steady(&stat) && (isFolder || stat.Nlink == 1)
		record = binary.LittleEndian.AppendUint64(record, stat.Ino)
		record = binary.LittleEndian.AppendUint64(record, uint64(stat.Ctim.Nano()))
		if !isFolder {
			result.files++
		}
		if !isFolder || child == "." {
			continue
		}

		inner := new(subtree)
		folders = append(folders, inner)
		pending.Add(1)
		visit := func() error {
			defer pending.Done()
			s.folder(place, name+"/"+child, inner)
			return nil
		}
		if !s.workers.TryGo(visit) {
			_ = visit()
		}
	}
	pending.Wait()

	for _, inner := range folders {
		record = append(record, inner.sum[:]...)
		result.files += inner.files
		result.valid = result.valid && inner.valid
	}
	result.sum = sha256.Sum256(record)
	if result.valid && result.files >= s.minFiles && name != "" && utf8.ValidString(name) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.found[name] = result.sum
	}
}
