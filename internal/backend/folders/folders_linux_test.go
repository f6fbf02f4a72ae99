package folders

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

const machine, first, second = "0123456789ab", "111111111111", "222222222222"

// rig runs the real scripts, on a folder that stands for a machine's root.
type rig struct {
	*Store
	t    *testing.T
	root string
}

func newRig(t *testing.T) rig {
	r := rig{&Store{Dir: t.TempDir(), MaxBytes: 1 << 20}, t, t.TempDir()}
	r.Run = func(ctx context.Context, _ string, argv []string, in io.Reader, out io.Writer) error {
		for i := 4; i < len(argv); i++ {
			if path.IsAbs(argv[i]) {
				argv[i] = path.Join(r.root, argv[i])
			}
		}
		var said, wrote bytes.Buffer
		cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = in, &wrote, &said
		if cmd.Run() != nil {
			return errors.New(said.String())
		}
		_, err := out.Write(bytes.ReplaceAll(wrote.Bytes(), []byte(r.root), nil))
		return err
	}
	r.sh(`mkdir -p home/agent workspace/d; cd workspace; echo one >d/f; ln d/f hard; ln -s /etc soft; mkfifo fifo; ` +
		`truncate -s 1T sparse; chmod 4750 hard; echo >"$(printf 'o\n\377')"`)
	r.must(r.Save(t.Context(), machine, first, nil))
	return r
}

func (r rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) sh(script string) string {
	r.t.Helper()
	out, err := exec.CommandContext(r.t.Context(), "sh", "-ec", `cd "$0"; `+script, r.root).CombinedOutput()
	if err != nil {
		r.t.Fatalf("%v: %s", err, out)
	}
	return strings.TrimSpace(string(out))
}

func (r rig) walk(disk backend.Disk) map[string]string {
	files := map[string]string{}
	r.must(r.Walk(r.t.Context(), disk, func(f backend.File) error { files[f.Path] = fmt.Sprint(f); return nil }))
	return files
}

func TestARestoreThatIsCutOffIsFinishedLater(t *testing.T) {
	r := newRig(t)
	saved := r.walk(backend.Disk{Snapshot: first})
	if live := r.walk(backend.Disk{Machine: machine}); !maps.Equal(live, saved) {
		t.Errorf("the machine has %q\nits new snapshot has %q", live, saved)
	}
	r.sh(`rm -r workspace/*; echo later >home/agent/later`)
	run := r.Run
	r.Run = func(ctx context.Context, id string, argv []string, in io.Reader, out io.Writer) error {
		if in != nil && argv[4] == "/workspace" {
			return nil // The connection broke, and no error came.
		}
		return run(ctx, id, argv, in, out)
	}
	if err := r.Restore(t.Context(), backend.Spec{ID: machine, Snapshot: first}, second); !action.Is(err, action.Unavailable) {
		t.Fatalf("got %v", err)
	}
	r.Run = run
	r.must(r.DeleteSnapshot(t.Context(), first))
	if got := r.walk(backend.Disk{Machine: machine}); len(got) != 9 || !maps.Equal(got, saved) {
		t.Errorf("the machine has %q\nthe snapshot had %q", got, saved)
	}
	r.sh(`echo new >workspace/new`)
	r.must(r.ApplyRestore(t.Context(), machine))
	if got := r.sh(`cat workspace/hard workspace/new`); got != "one\nnew" {
		t.Errorf("got %q", got)
	}

	var packed bytes.Buffer
	r.must(r.Pack(t.Context(), backend.Disk{Snapshot: second}, "/home/agent/later", &packed))
	in := tar.NewReader(&packed)
	head, err := in.Next()
	r.must(err)
	if body, _ := io.ReadAll(in); head.Name != "later" || string(body) != "later\n" {
		t.Errorf("what was replaced has %s: %q", head.Name, body)
	}
	for _, disk := range []backend.Disk{{Snapshot: second}, {Machine: machine}} {
		if err := r.Pack(t.Context(), disk, "/workspace/none", io.Discard); !action.Is(err, action.NotFound) {
			t.Errorf("a missing file of %v gave %v", disk, err)
		}
	}
}

func TestADamagedSnapshotCostsNoFiles(t *testing.T) {
	r := newRig(t)
	r.must(os.Truncate(r.path(snapshotsDir, first), 300))
	if err := r.Restore(t.Context(), backend.Spec{ID: machine, Snapshot: first}, second); err == nil || r.sh("cat workspace/hard") != "one" {
		t.Errorf("got %v", err)
	}
}

func TestWhatAGuestSendsIsBounded(t *testing.T) {
	tarOf := func(heads ...tar.Header) string {
		var packed strings.Builder
		out := tar.NewWriter(&packed)
		for _, head := range heads {
			_ = out.WriteHeader(&head)
		}
		return packed.String() + ending
	}
	top := tar.Header{Name: "agent/", Typeflag: tar.TypeDir}
	r := newRig(t)
	for says, sent := range map[string]string{
		"outside the folder": tarOf(top, tar.Header{Name: "agent/../../etc/passwd"}),
		"behind a link":      tarOf(top, tar.Header{Name: "agent/l", Typeflag: tar.TypeSymlink, Linkname: "/etc"}, tar.Header{Name: "agent/l/x"}),
		"damaged":            strings.Repeat("junk", 500) + ending,
		"more than 1":        strings.Repeat("x", 2<<20),
	} {
		r.Run = func(_ context.Context, _ string, _ []string, _ io.Reader, out io.Writer) error {
			_, err := io.WriteString(out, sent)
			return err
		}
		if err := r.Save(t.Context(), machine, second, nil); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
		if left, _ := os.ReadDir(r.path(snapshotsDir, "")); len(left) != 1 {
			t.Errorf("%v is left", left)
		}
	}
}
