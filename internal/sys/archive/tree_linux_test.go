package archive

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const oddTree = `mkdir -p top/sub other; cd top; echo a >one; ln one sub/two; ln -s /etc soft; mkfifo fifo; : >empty; echo b >$'odd\n\xff'
	truncate -s 1G hole; truncate -s 20G "sparse, with a name $(printf %0120d 0)"
	for at in 0 7 9000; do printf data | dd of="$(echo sparse*)" bs=1M seek=$at conv=notrunc status=none; done
	truncate -s 5000 tail; echo end >>tail; chmod 2750 sub; touch -d 2001-02-03T04:05:06.789 one`

const describeTree = `cd top; find . -printf '%p %y %m %n %l %T@\n' | sort; stat -c '%s %b' hole sparse*; cksum one tail
	dd if="$(echo sparse*)" bs=1M skip=9000 count=1 status=none | cksum`

func bash(t *testing.T, dir, script string, stdin []byte) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bash", "-ec", script)
	cmd.Dir, cmd.Stdin = dir, bytes.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

func TestATreeIsCopiedAndPackedExactly(t *testing.T) {
	from, copied, unpacked := t.TempDir(), t.TempDir(), t.TempDir()
	bash(t, from, oddTree, nil)
	want := bash(t, from, describeTree, nil)
	var packed bytes.Buffer
	if err := PackExactly(&packed, filepath.Join(from, "top")); err != nil || packed.Len() > 1<<20 {
		t.Fatalf("packed as %d bytes (%v)", packed.Len(), err)
	}
	bash(t, unpacked, "tar -xpf -", packed.Bytes())

	// This path is too long to open.
	const deep = `cd other; for n in {1..30}; do d=$(printf %0200d $n); mkdir -p $d; cd $d; done; `
	bash(t, from, deep+"echo deep >f; ln f g", nil)
	if _, err := (TreeCopy{Part: Everything, Eager: true}).Run(t.Context(), from, copied); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{copied, unpacked} {
		if got := bash(t, dir, describeTree, nil); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
	if got := bash(t, copied, deep+"cat f g", nil); got != "deep\ndeep\n" {
		t.Errorf("the deep files hold %q", got)
	}

	if _, err := (TreeCopy{Part: "/top/sub", Eager: true}).Run(t.Context(), from, copied); err != nil {
		t.Fatal(err)
	}
	if got := strings.Fields(bash(t, copied, "find .", nil)); strings.Join(got, " ") != ". ./top ./top/sub ./top/sub/two" {
		t.Errorf("a part was copied as %v", got)
	}
}
