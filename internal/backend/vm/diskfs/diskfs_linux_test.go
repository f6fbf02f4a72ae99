package diskfs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

const tree = `mkdir -p tree/w/many tree/w/a/b; cd tree/w
	for n in $(seq 300); do echo $n >many/a-rather-long-name-$n; done
	for n in $(seq 0 2 40); do echo run $n | dd of=runs bs=4096 seek=$n conv=notrunc status=none; done
	seq 30000 >plain; ln plain hard; ln -s plain short; ln -s $(printf 'x%.0s' $(seq 200)) long; mkfifo fifo; : >empty
	truncate -s 5M hollow; chmod 2750 a; cd ../..
	mkfs.ext4 -q -b 4096 -I 256 -O none,has_journal,ext_attr,dir_index,filetype,extent,flex_bg,sparse_super,large_file,huge_file -d tree disk 16M`

func sh(t testing.TB, dir string, stdin io.Reader, script string) string {
	t.Helper()
	cmd := exec.Command("sh", "-ec", "PATH=$PATH:/usr/sbin:/sbin\n"+script)
	cmd.Dir, cmd.Stdin = dir, stdin
	said, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return string(said)
}

func newDisk(t testing.TB) (dir string, disk []byte) {
	dir = t.TempDir()
	if sh(t, dir, nil, "command -v mkfs.ext4 || :") == "" {
		testbed.Unavailable(t, "mkfs.ext4 is missing: install the package e2fsprogs")
	}
	sh(t, dir, nil, tree)
	disk, err := os.ReadFile(filepath.Join(dir, "disk"))
	if err != nil {
		t.Fatal(err)
	}
	return dir, disk
}

func TestTarGetsBackWhatWentIn(t *testing.T) {
	dir, disk := newDisk(t)
	var packed bytes.Buffer
	files, err := Open(bytes.NewReader(disk))
	if err == nil {
		err = files.Pack(t.Context(), "/w", &packed)
	}
	if err != nil || packed.Len() > 2<<20 {
		t.Fatalf("%d bytes were packed: %v", packed.Len(), err)
	}
	sh(t, dir, &packed, "mkdir out; tar -xpf - -C out")
	const describe = `find w -printf '%p %y %m %n %l %Ts\n' | sort; find w -type f | sort | xargs cksum`
	got, want := sh(t, dir, nil, "cd out; "+describe), sh(t, dir, nil, "cd tree; "+describe)
	if got != want || !strings.Contains(got, "w/many/a-rather-long-name-300") {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// touched notes which parts of a disk are read.
type touched struct {
	*bytes.Reader
	parts [][2]int64
}

func (d *touched) ReadAt(p []byte, at int64) (int, error) {
	d.parts = append(d.parts, [2]int64{at, int64(min(len(p), 128))})
	return d.Reader.ReadAt(p, at)
}

// readAll reads a disk in each way. Errors are for the caller to judge.
func readAll(t testing.TB, disk io.ReaderAt) error {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	files, err := Open(disk)
	if err != nil {
		return err
	}
	_, err = files.ReadFile(ctx, "/w/runs", backend.SmallFile)
	err = errors.Join(err, files.Walk(ctx, func(backend.File) error { return nil }), files.Pack(ctx, "/w", &bounded{left: 32 << 20}))
	if ctx.Err() != nil {
		t.Fatal("it hung")
	}
	return err
}

// bounded stands for a reader that has had enough.
type bounded struct{ left int }

func (b *bounded) Write(p []byte) (int, error) {
	b.left -= len(p)
	if b.left < 0 {
		return 0, io.ErrShortWrite
	}
	return len(p), nil
}

// FuzzExt4 damages a real file system where it is read. Each four bytes of the input pick a block, a part of it, a byte and its value.
func FuzzExt4(f *testing.F) {
	dir, _ := newDisk(f)
	// An unfinished transaction, so that the journal is read too.
	sh(f, dir, nil, `printf 'jo\njw -b 3000,3001 -r 3002 /dev/zero\njc\n' | debugfs -w -f - disk`)
	disk, err := os.ReadFile(filepath.Join(dir, "disk"))
	whole := &touched{Reader: bytes.NewReader(disk)}
	if err := cmp.Or(err, readAll(f, whole)); err != nil {
		f.Fatal(err)
	}
	// Most files are alike, so the bytes are picked by block, and files' contents are left out.
	blocks := map[int64][][2]int64{}
	for _, part := range whole.parts {
		if head := disk[part[0]:]; head[0] < '0' || head[0] > '9' || !bytes.Contains(head[:8], []byte("\n")) {
			blocks[part[0]/blockSize] = append(blocks[part[0]/blockSize], part)
		}
	}
	numbers := slices.Sorted(maps.Keys(blocks))
	random := rand.NewChaCha8([32]byte{})
	for n := range 300 {
		seed := make([]byte, 4*(1+n%100))
		_, _ = random.Read(seed)
		f.Add(seed)
	}

	f.Fuzz(func(t *testing.T, edits []byte) {
		for ; len(edits) >= 4; edits = edits[4:] {
			parts := blocks[numbers[int(edits[0])%len(numbers)]]
			part := parts[int(edits[1])%len(parts)]
			at := part[0] + int64(edits[2])%part[1]
			was := disk[at]
			defer func() { disk[at] = was }()
			disk[at] = edits[3]
		}
		_ = readAll(t, bytes.NewReader(disk))
	})
}

// FuzzQcow2 takes any file for a machine's changes. What reads must read the same in one piece as in two.
func FuzzQcow2(f *testing.F) {
	const cluster = 4096
	// A header, a table of tables, a table with a written and a zeroed cluster, and that cluster's first byte.
	seed := make([]byte, 3*cluster+1)
	copy(seed, "QFI\xfb\x00\x00\x00\x03")
	be.PutUint32(seed[20:], 12)
	for at, value := range map[int]uint64{24: 4 * cluster, 40: cluster, cluster: 2 * cluster, 2 * cluster: 3 * cluster, 2*cluster + 8: 1} {
		be.PutUint64(seed[at:], value)
	}
	f.Add(seed, int64(0))
	f.Add(seed, int64(math.MaxInt64-1))
	under := bytes.NewReader(bytes.Repeat([]byte("image"), cluster))

	f.Fuzz(func(t *testing.T, changes []byte, at int64) {
		disk, err := Overlay(bytes.NewReader(changes), under)
		if err != nil {
			return
		}
		whole, parts := make([]byte, 3*cluster), make([]byte, 3*cluster)
		if _, err := disk.ReadAt(whole, at); err != nil {
			return
		}
		_, first := disk.ReadAt(parts[:100], at)
		_, second := disk.ReadAt(parts[100:], at+100)
		if err := errors.Join(first, second); err != nil || !bytes.Equal(whole, parts) {
			t.Errorf("in two parts it reads otherwise: %v", err)
		}
	})
}
