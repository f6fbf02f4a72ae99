package folders

import (
	"archive/tar"
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/fleet/export"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const (
	// copyTime bounds one script, however slowly a guest sends.
	copyTime = time.Hour
	// ending follows the output of a script that has succeeded. A connection that breaks can look like an exit.
	ending = "cubicle-folders-end"

	// attributes leaves out SELinux's labels, which belong to one machine.
	attributes = `--xattrs --xattrs-include='user.*' --xattrs-include=security.capability --xattrs-include='system.posix_acl_*'`
	// tar exits with 1 when a file changes under it.
	packScript = `[ -e "$1/$2" ] || [ -L "$1/$2" ] || return 0
tar --create --file=- --directory "$1" --format=posix --pax-option=delete=atime,delete=ctime --sparse --numeric-owner \
	` + attributes + ` --warning=no-file-ignored --warning=no-file-changed --add-file="$2" || [ $? = 1 ]`
	unpackScript = `mkdir -p "$1"; find "$1" -mindepth 1 -delete
tar --extract --file=- --directory "${1%/*}/" --numeric-owner --same-owner --same-permissions ` + attributes + ` --warning=no-timestamp
sync --file-system "$1"`
	// Files go while a computer runs, so find's failure is none.
	listScript = `find "$@" ! -type s -printf '%y %m %U %G %s %T@\0%p\0%l\0' 2>/dev/null || :`
)

// script runs sh in a machine, and returns how many bytes it wrote to out.
func (s *Store) script(ctx context.Context, machine, text string, args []string, in io.Reader, out io.Writer) (int64, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer time.AfterFunc(copyTime, func() {
		cancel(action.Errorf(action.Timeout, "the computer's files were not copied within %v", copyTime).Then("stop the computer, and try again"))
	}).Stop()
	w := &withheld{to: out, limit: s.MaxBytes, fail: cancel}
	argv := append([]string{"sh", "-ec", "work() {\n" + text + "\n}; work \"$@\"; printf " + ending, "sh"}, args...)
	switch err := s.Run(ctx, machine, argv, in, w); {
	case ctx.Err() != nil:
		return 0, context.Cause(ctx)
	case err != nil:
		return 0, err
	case string(w.tail) != ending:
		return 0, action.Errorf(action.Unavailable, "the copy of the computer's files was cut off").Then("try again")
	}
	return w.sent, nil
}

// withheld passes on all but the last bytes, which should be the ending.
type withheld struct {
	to          io.Writer
	tail        []byte
	sent, limit int64
	fail        context.CancelCauseFunc
}

func (w *withheld) Write(p []byte) (_ int, err error) {
	w.tail = append(w.tail, p...)
	n := max(len(w.tail)-len(ending), 0)
	w.sent += int64(n)
	if w.sent > w.limit {
		err = action.Errorf(action.LimitExceeded, "the computer sent more than %s for one folder", action.ByteCount(w.limit)).
			Then("delete files in its home or workspace")
	} else if n > 0 {
		_, err = w.to.Write(w.tail[:n])
	}
	w.tail = append(w.tail[:0], w.tail[n:]...)
	if err != nil {
		w.fail(err)
	}
	return len(p), err
}

// sparing writes a file, and stops short of the disk's reserve.
type sparing struct {
	file              *os.File
	reserve, unproven int64
}

func (s *sparing) Write(p []byte) (int, error) {
	s.unproven += int64(len(p))
	if s.unproven > 8<<20 {
		s.unproven = 0
		if free, known := backend.FreeDisk(filepath.Dir(s.file.Name())); known && free < s.reserve {
			return 0, action.Errorf(action.LimitExceeded, "the host's disk is down to its reserve of %s (disk_reserve)", action.ByteCount(s.reserve)).
				Then("delete a snapshot, or files in the computer's home or workspace")
		}
	}
	return s.file.Write(p)
}

func (s *Store) packMachine(ctx context.Context, machine, name string, w io.Writer) error {
	n, err := s.script(ctx, machine, packScript, []string{path.Dir(name), path.Base(name)}, nil, w)
	if err == nil && n == 0 {
		return errNoFile(name)
	}
	return err
}

func (s *Store) unpack(ctx context.Context, machine string, folder export.Folder) error {
	packed, err := folder.Open()
	if err != nil {
		return err
	}
	defer packed.Close()
	_, err = s.script(ctx, machine, unpackScript, []string{folder.Path}, packed, io.Discard)
	return err
}

func (s *Store) walkMachine(ctx context.Context, machine string, visit func(backend.File) error) error {
	ctx, cancel := context.WithCancel(ctx)
	listing, list := io.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, err := s.script(ctx, machine, listScript, []string{link.UserHome, link.Workspace}, nil, list)
		list.CloseWithError(err)
	}()
	defer func() {
		cancel()
		_ = listing.Close()
		<-ended
	}()
	// A scanner bounds the length of a field.
	fields := bufio.NewScanner(listing)
	fields.Split(func(data []byte, _ bool) (int, []byte, error) {
		if field, _, whole := bytes.Cut(data, []byte{0}); whole {
			return len(field) + 1, field, nil
		}
		return 0, nil, nil
	})
	for entry := []string(nil); fields.Scan(); {
		if entry = append(entry, fields.Text()); len(entry) < 3 {
			continue
		}
		file, ok := listed(entry[0], entry[1], entry[2])
		if !ok {
			return action.Errorf(action.Failed, "the computer's list of its files is malformed").Then("stop the computer, and try again")
		}
		if err := visit(file); err != nil {
			return err
		}
		entry = nil
	}
	return fields.Err()
}

// kinds gives tar's letter for each of find's. Any other is a regular file.
var kinds = map[string]byte{"d": tar.TypeDir, "l": tar.TypeSymlink, "p": tar.TypeFifo, "b": tar.TypeBlock, "c": tar.TypeChar}

// listed reads one entry of listScript's output.
func listed(facts, name, target string) (_ backend.File, ok bool) {
	// The time has a fraction of ten digits.
	words := strings.Fields(strings.Replace(facts, ".", " ", 1))
	if ok = len(words) == 7 && path.IsAbs(name); !ok {
		return backend.File{}, false
	}
	number := func(i, base int) int64 {
		n, err := strconv.ParseInt(words[i], base, 64)
		ok = ok && err == nil
		return n
	}
	head := tar.Header{Typeflag: kinds[words[0]], Mode: number(1, 8) & 0o7777}
	file := backend.File{Path: path.Clean(name), Mode: head.FileInfo().Mode(), Target: target,
		UID: int(number(2, 10)), GID: int(number(3, 10)), Modified: time.Unix(number(5, 10), number(6, 10)/10)}
	if file.Mode.IsRegular() {
		file.Size = number(4, 10)
	}
	return file, ok
}
