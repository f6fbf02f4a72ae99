//go:build linux

package e2e_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func (d desk) shIn(computer, script string) string {
	d.t.Helper()
	return d.bed.Must("exec", "-c", computer, "--", "bash", "-ec", script)
}

func snapshotNames(b *testbed.Bed) (names []string) {
	var list struct{ Result action.SnapshotResult }
	b.JSON(&list, "snapshot", "list")
	for _, s := range list.Result.Snapshots {
		names = append(names, s.Name)
	}
	return names
}

// finished waits for a snapshot call that has become a job.
func (d desk) finished(text string) string {
	d.t.Helper()
	job := regexp.MustCompile(`goes on as job (\S+)\.`).FindStringSubmatch(text)
	for job != nil {
		if answer := d.Call("wait", testbed.Args{"until": "job", "job": job[1]}); !strings.HasPrefix(answer.Text, "timeout:") {
			return answer.Text
		}
	}
	return text
}

func TestSnapshots(t *testing.T) {
	t.Parallel()
	bed := testbed.New(t, headlessDefault, "CUBICLE_NETWORK=a.test,b.test")
	d := desk{bed.MCP(), bed, t}
	step := func(name string, test func(t *testing.T, d desk)) {
		t.Run(name, func(t *testing.T) { test(t, desk{d.With(t), bed.With(t), t}) })
	}
	d.sh(`echo one >notes; echo bye >old; echo key >~/.token; ln notes hard; mkfifo fifo; truncate -s 1G sparse
		sudo install -m 4755 -o 77 /dev/null setuid; sudo touch /opt/tool; rm ~/.bashrc`)
	testbed.Has(t, d.do("snapshot", "action", "save", "name", " Clean "), "as snapshot clean", "Memory is not kept")

	step("bad input", func(t *testing.T, d desk) {
		d.refused("already_exists", "snapshot", "action", "save", "name", "clean")
		d.refused("invalid_argument", "snapshot", "action", "save", "name", "../up")
		d.refused("invalid_argument", "snapshot", "action", "fork", "count", 1000)
		d.refused("already_exists", "snapshot", "action", "fork", "as", "default")
		d.refused("not_found", "snapshot", "action", "save", "computer", "nobody")
		testbed.Has(t, d.refused("not_found", "snapshot", "action", "restore", "name", "claen"), "clean")
		if names := snapshotNames(d.bed); !slices.Equal(names, []string{"clean"}) {
			t.Errorf("the snapshots are %v", names)
		}
	})
	step("diff", func(t *testing.T, d desk) {
		d.sh(`echo two >>notes; rm old; chmod 600 fifo; mkdir -p new/DEBIAN; touch new/a
			printf 'Package: hello\nVersion: 1.2\nArchitecture: all\nMaintainer: t\nDescription: t\n' >new/DEBIAN/control
			dpkg-deb -b new /tmp/hello.deb; sudo dpkg -i /tmp/hello.deb; for n in $(seq 900); do touch /tmp/many-$n; done`)
		text := d.do("snapshot", "action", "diff")
		testbed.Has(t, text, `package added "hello" ("1.2")`, `changed "/workspace/notes" (4 to 8 bytes)`, `deleted "/workspace/old"`,
			`added "/workspace/new/" (2 files)`, `"/workspace/fifo" (prw-r--r-- to prw-------)`, "more left out")
		if len(text) > 10_000 || strings.Contains(text, "setuid") {
			t.Errorf("the diff has %d bytes:\n%s", len(text), text)
		}
		testbed.Has(t, d.do("snapshot", "action", "diff", "path", "/opt"), "0 differences")
	})
	step("restore", func(t *testing.T, d desk) {
		job := func() string {
			return regexp.MustCompile(`job (j\d+)`).FindStringSubmatch(d.do("exec", "command", "sleep 600", "background", true))[1]
		}
		d.bed.Must("network", "set", "a.test")
		used := []string{job()}
		testbed.Has(t, d.do("snapshot", "action", "restore", "name", "clean"), "before-restore-1", "Memory is not kept")
		testbed.Has(t, d.sh("cat notes old; hostname"), "one\nbye\ndefault\n")
		testbed.Has(t, d.bed.Must("network"), "a.test")
		used = append(used, job())
		d.sh("sudo rm -r /var/lib/cubicle")
		d.do("snapshot", "action", "restore", "name", "before-restore-1")
		testbed.Has(t, d.sh("cat notes"), "one\ntwo\n")
		if used = append(used, job()); used[0] == used[1] || used[2] == used[0] || used[2] == used[1] {
			t.Errorf("a job id came twice: %v", used)
		}
		d.refused("not_found", "process", "action", "read", "job", used[0])
		testbed.Has(t, d.bed.Must("snapshot", "diff", "clean", "before-restore-1"), `deleted "/workspace/old"`)
	})
	step("what restores replaced goes only on request", func(t *testing.T, d desk) {
		testbed.Has(t, d.bed.Must("prune"), "snapshot before-restore-2, made by a restore on 20", "--before-restore")
		testbed.Has(t, d.bed.Run("prune", "--before-restore", "7").Stderr, "with its unit")
		d.bed.Must("snapshot", "template", "before-restore-2")
		d.bed.Must("prune", "--before-restore", "0.5D")
		if names := snapshotNames(d.bed); len(names) != 3 {
			t.Errorf("the snapshots are %v", names)
		}
		removed, _, _ := strings.Cut(d.bed.Must("prune", "--before-restore", "0"), "On the disk")
		testbed.Has(t, removed, "snapshot before-restore-1")
		if !slices.Equal(snapshotNames(d.bed), []string{"before-restore-2", "clean"}) {
			t.Errorf("the snapshots are %v", snapshotNames(d.bed))
		}
		d.bed.Must("snapshot", "delete", "before-restore-2")
	})
	step("a save is of one moment", func(t *testing.T, d desk) {
		d.do("exec", "background", true, "command", `head -c 30M /dev/urandom >m; for ((n = 1; ; n++)); do echo $n >>a; echo $n >>z; done`)
		d.do("wait", "until", "file", "value", "z")
		d.do("snapshot", "action", "fork", "as", "moment")
		if gap := d.shIn("moment", `echo $(( $(wc -l <a) - $(wc -l <z) ))`); gap != "0\n" && gap != "1\n" {
			t.Errorf("two files that are written in turn are %s lines apart", gap)
		}
		d.sh(`n=$(wc -l <a); until [ $(wc -l <a) -gt $n ]; do sleep 0.01; done`)
		d.bed.Must("rm", "moment")
	})
	step("a snapshot outlives its computer, and keeps its latest policy", func(t *testing.T, d desk) {
		d.bed.Must("rm", "default")
		testbed.Has(t, d.refused("not_found", "snapshot", "action", "restore", "name", "clean"), "fork with as=default")
		testbed.Has(t, d.do("snapshot", "action", "fork", "name", "clean", "count", 2, "as", "twin"), "twin-1, twin-2")
		d.shIn("twin-1", "echo mine >notes")
		testbed.Has(t, d.shIn("twin-2", "cat notes; hostname"), "one\ntwin-2\n")
		if policy := d.bed.Must("network", "twin-2"); !strings.Contains(policy, "a.test") || strings.Contains(policy, "b.test") {
			t.Errorf("the fork's policy is %s", policy)
		}
		d.do("snapshot", "action", "save", "computer", "twin-1", "name", "twin")
		d.refused("ambiguous", "snapshot", "action", "restore", "name", "twin")
		d.bed.Must("rm", "twin-1", "twin-2")
	})
	step("template", func(t *testing.T, d desk) {
		d.bed.Must("snapshot", "template", "clean")
		if use := d.bed.Must("prune"); !regexp.MustCompile(`snapshot +clean`).MatchString(use) {
			t.Errorf("the snapshot's room is not shown:\n%s", use)
		}
		killDaemon(t, d.bed)
		d.bed.Must("launch", "fresh", "--template", "Clean")
		testbed.Has(t, d.shIn("fresh", "cat notes; ls /opt"), "one\ntool\n")
		d.shIn("fresh", "echo spoilt >notes; touch extra; sudo rm /opt/tool")
		d.bed.Must("reset", "fresh")
		testbed.Has(t, d.shIn("fresh", "test ! -e extra; cat notes; ls /opt; hostname"), "one\ntool\nfresh\n")
		testbed.Has(t, d.refused("not_found", "computer", "action", "launch", "template", "other"), "clean")
		d.refused("permission_denied", "snapshot", "action", "delete", "name", "clean")
	})
	step("export and import", func(t *testing.T, d desk) {
		file := filepath.Join(t.TempDir(), "work.cubicle")
		testbed.Has(t, d.bed.Must("snapshot", "export", "clean", file), "holds credentials")
		testbed.Has(t, d.bed.Run("snapshot", "export", "twin", file).Stderr, "already_exists")
		if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
			t.Fatalf("the export is %v (%v)", info, err)
		}
		d.bed.Must("snapshot", "import", file, "--as", "moved")
		const list = `find ~ /workspace ! -type d -printf '%p %y %m %U %s %Ts\n' | sort; stat -c %h hard; cat notes ~/.token`
		if got, want := d.shIn("moved", list), d.shIn("fresh", list); got != want {
			t.Errorf("the import has\n%s\nwant\n%s", got, want)
		}
		testbed.Has(t, d.bed.Run("snapshot", "import", file, "--as", "moved").Stderr, "already_exists")
		data, _ := os.ReadFile(file)
		data[100] ^= 1
		os.WriteFile(file, data, 0o600)
		testbed.Has(t, d.bed.Run("snapshot", "import", file, "--as", "broken").Stderr, "refused, and nothing was made")
		if all := d.bed.Must("ls"); strings.Contains(all, "broken") {
			t.Errorf("a damaged file made a computer:\n%s", all)
		}
		d.lacks(d.bed.Must("snapshot", "delete", "clean"), "Memory")
		d.refused("not_found", "computer", "action", "launch", "template", "clean")
		testbed.Has(t, d.shIn("fresh", "cat notes"), "one")
	})
}

func TestSnapshotsSurviveAKilledDaemon(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, headlessDefault)
	b.Sh("head -c 20M /dev/urandom >big; sha256sum big >sum; echo base >state")
	began := time.Now()
	b.Must("snapshot", "save", "base")
	span, random := 2*time.Since(began), rand.New(rand.NewPCG(1, 2))
	for round := range 9 {
		state := fmt.Sprint("round-", round)
		b.Sh("echo " + state + " >state")
		before := snapshotNames(b)
		args := [][]string{{"save", state}, {"restore", "base"}, {"fork", "base", "--as", "copy"}}[round%3]
		cmd := b.Command(append([]string{"snapshot"}, args...)...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(random.Int64N(int64(span))))
		killDaemon(t, b)
		acknowledged := cmd.Wait() == nil

		has := strings.TrimSpace(b.Sh("sha256sum --quiet -c sum && cat state"))
		made := slices.DeleteFunc(snapshotNames(b), func(name string) bool { return slices.Contains(before, name) })
		t.Logf("%v: acknowledged %v, the computer has %s, new snapshots %v", args, acknowledged, has, made)
		if len(made) == 0 && (has != state || acknowledged && args[0] != "fork") {
			t.Fatal("work was lost")
		}
		want := "base"
		if len(made) > 0 {
			b.Must("snapshot", "fork", made[0], "--as", "copy")
			b.Must("snapshot", "delete", made[0])
			want = state
		}
		if strings.Contains(b.Must("ls"), "copy") {
			testbed.Has(t, b.Must("exec", "-c", "copy", "--", "sh", "-c", "sha256sum -c sum && cat state"), want)
			b.Must("rm", "--purge", "copy")
		}
		for _, kind := range []string{"machines", "snapshots"} {
			if left, _ := os.ReadDir(filepath.Join(b.Home, "local", kind)); len(left) > 1 {
				t.Fatalf("%s holds %v", kind, left)
			}
		}
	}
}

func TestSignInOnceThenForkAndUndo(t *testing.T) {
	t.Parallel()
	bed := testbed.New(t, testbed.Toolkits)
	bed.Start()
	d := desk{bed.MCP(), bed, t}
	site, err := os.ReadFile("testdata/signin/server.py")
	if err != nil {
		t.Fatal(err)
	}
	d.do("write_file", "path", "server.py", "content", string(site))
	visit := func(computer string) string {
		t.Helper()
		d.do("exec", "computer", computer, "command", "python3 server.py", "background", true)
		d.do("wait", "computer", computer, "until", "port", "value", "8000", "timeout_s", 40)
		d.do("open", "computer", computer, "target", "http://localhost:8000/")
		return d.do("look", "computer", computer)
	}
	const signedIn, remembered = "Signed in as ada", "Storage holds ada"
	testbed.Has(t, visit("default"), "Signed out", "Storage holds null")
	d.do("type", "name", "User", "role", "textbox", "text", "ada", "submit", true)
	d.do("wait", "until", "text", "value", signedIn)
	d.do("snapshot", "action", "save", "name", "signed-in")

	testbed.Has(t, d.finished(d.do("snapshot", "action", "fork", "name", "signed-in", "count", 5)), "5 running computers")
	bed.Must("rm", "default")
	var page string
	for n := 1; n <= 5; n++ {
		fork := fmt.Sprint("fork-", n)
		page = visit(fork)
		testbed.Has(t, page, signedIn, remembered)
		testbed.Has(t, d.shIn(fork, "hostname"), fork)
		if n < 5 {
			bed.Must("rm", fork)
		}
	}

	d.Call("exec", testbed.Args{"computer": "fork-5", "command": "sudo rm -rf /usr"})
	if bed.Run("exec", "-c", "fork-5", "--", "/usr/bin/true").Code == 0 {
		t.Fatal("the computer was not wrecked")
	}
	testbed.Has(t, d.finished(d.do("snapshot", "action", "diff", "computer", "fork-5")), `deleted "/usr/"`)
	testbed.Has(t, d.finished(d.do("snapshot", "action", "restore", "computer", "fork-5", "name", "signed-in")), "Restored fork-5")
	restored := visit("fork-5")
	testbed.Has(t, restored, signedIn, remembered)
	refs := regexp.MustCompile(`\[e\d+\]`)
	for _, ref := range refs.FindAllString(page, -1) {
		if strings.Contains(restored, ref) {
			t.Errorf("the ref %s names something new after the restore", ref)
		}
	}

	file := filepath.Join(t.TempDir(), "signed-in.cubicle")
	bed.Must("snapshot", "export", "signed-in", file)
	bed.Must("snapshot", "import", file, "--as", "moved")
	testbed.Has(t, visit("moved"), signedIn, remembered)
	bed.Must("rm", "moved")

	// The snapshot was of a desktop with X and the browser running. A hard stop leaves the same locks behind.
	if testbed.Backend() == "local" {
		holders, _ := filepath.Glob(filepath.Join(bed.Home, "local/machines/*/run.json"))
		var holder struct{ PID int }
		text, _ := os.ReadFile(holders[0])
		if err := json.Unmarshal(text, &holder); err != nil || holder.PID <= 1 {
			t.Fatalf("%s: %v", text, err)
		}
		syscall.Kill(holder.PID, syscall.SIGKILL)
		testbed.Soon(t, "the hard stop", func() bool { return strings.Contains(bed.Must("ls"), "stopped") })
		testbed.Has(t, visit("fork-5"), "Storage holds")
	}
}
