package archive

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

func TestAFingerprintHoldsUntilSomethingUnderItChanges(t *testing.T) {
	for change, want := range map[string]string{
		`cat a/deep/f; touch top`:                                     "/a /a/deep /b",
		`cp -p a/deep/f was; echo 2 >a/deep/f; touch -r was a/deep/f`: "/b",
		`chmod 700 a/deep`:                                            "/b",
		`mv a/deep/f a/deep/g`:                                        "/b",
		`mv a x; mv b a; mv x b`:                                      "",
		`ln b/f elsewhere`:                                            "/a /a/deep",
		`truncate -s 7 b/f`:                                           "/a /a/deep",
	} {
		root := t.TempDir()
		run := func(script string) {
			cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
			cmd.Dir = root
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%s: %v\n%s", script, err, out)
			}
		}
		scan := func() map[string]Fingerprint {
			found, _ := Fingerprints(t.Context(), root, 1, func(file *unix.Stat_t) bool { return file.Size != 7 })
			return found
		}
		run(`mkdir -p a/deep b/deep empty; echo 1 | tee a/deep/f >b/f; touch made`)
		before := scan()
		made, _ := os.Stat(root + "/made")
		poll.Within(t.Context(), time.Minute, time.Millisecond, func() bool {
			os.WriteFile(root+"/now", []byte("1"), 0o600)
			now, _ := os.Stat(root + "/now")
			return now.ModTime().After(made.ModTime())
		})

		run(change)
		after := scan()
		if _, kept := after["/b"]; kept && (strings.HasPrefix(change, "ln") || strings.HasPrefix(change, "truncate")) {
			t.Errorf("after %s the folder still has a fingerprint", change)
		}
		maps.DeleteFunc(after, func(folder string, sum Fingerprint) bool { return before[folder] != sum })
		if got := strings.Join(slices.Sorted(maps.Keys(after)), " "); got != want {
			t.Errorf("after %s these are unchanged: %q, want %q", change, got, want)
		}
	}
}
